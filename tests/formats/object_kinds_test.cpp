#include "app_support/sessions.hpp"
#include "script/map_fields.hpp"

namespace sightline {
namespace {

/// A kind that only this test has, to show that its list of fields is all that the reader and the writer need.
struct Beacon {
    std::string id;
    Vec3 at;
    std::optional<double> range;
    bool isLit = true;
};

} // namespace

template <>
struct Descriptor<Beacon> {
    static constexpr std::tuple fields{
        field::Point{"at", &Beacon::at},
        field::Limit{"range", &Beacon::range, {}},
        field::Flag{"lit", &Beacon::isLit, {}},
    };
};

namespace test {
namespace {

TEST(ObjectKinds, AListOfFieldsIsEnoughToReadAndWriteANewKind) {
    for (const std::string text :
         {R"({"id": "b", "at": [1, 2, 3]})", R"({"id": "b", "at": [1, 2, 3], "range": 4.5, "lit": false})"}) {
        const Json read = valueOf(parseJson(text));
        JsonObject object({read, ""});
        Json written;
        addMapObject(written, readMapObject<Beacon>(object, "b"));
        EXPECT_EQ(oneLine(written), text);
    }
}

TEST(ObjectKinds, EveryControlHasAPlaceOfItsOwnInTheInspector) {
    forEachKind([]<class Item>(KindTag<Item>) {
        std::vector<std::size_t> positions;
        forEachField<Item>([&](const auto& field) {
            if constexpr (requires { field.control; }) {
                positions.push_back(field.control.position);
            }
        });
        std::ranges::sort(positions);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            EXPECT_EQ(positions[i], i) << Descriptor<Item>::name;
        }
    });
}

} // namespace
} // namespace test
} // namespace sightline
