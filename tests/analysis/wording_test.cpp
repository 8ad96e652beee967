#include "analysis/wording.hpp"

#include "analysis/gap_table.hpp"
#include "analysis/storeys.hpp"
#include "analysis/sweep.hpp"
#include "app_support/sessions.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

TEST(Wording, NamesSortAsPeopleSortThem) {
    std::vector<std::string> names{"tile 10", "tile 2", "tile", "tile 02", "arch"};
    std::ranges::sort(names, comesBefore);
    EXPECT_EQ(names.front(), "arch");
    EXPECT_EQ(names[1], "tile");
    EXPECT_EQ(names.back(), "tile 10");
    EXPECT_NE(comesBefore("tile 2", "tile 02"), comesBefore("tile 02", "tile 2")) << "or a map would lose one";
}

TEST(Wording, AMessageLosesItsPointsButNotItsNames) {
    EXPECT_EQ(withoutCoordinates(R"(obstacle "at (1, 2, 3) 0.12345" seals the way at (55.8042, 0, 37))"),
              R"(obstacle "at (1, 2, 3) 0.12345" seals the way)");
    EXPECT_EQ(withoutCoordinates("the gap at (26, 3, 28.3) admits radius 1.2987"), "the gap admits radius 1.299");
}

TEST(Wording, WhoPassesIsSaidTheShorterWay) {
    using Names = std::vector<std::string>;
    EXPECT_EQ(whoPasses(Names{"a", "b"}, Names{}), "all");
    EXPECT_EQ(whoPasses(Names{}, Names{"a", "b"}), "nobody");
    EXPECT_EQ(whoPasses(Names{"a", "b"}, Names{"c"}), "not c");
    EXPECT_EQ(whoPasses(Names{"a"}, Names{"b", "c"}), "a only");
}

std::string sweepSummary(const std::vector<Polygon>& solids) {
    Sweep sweep(trip({2, 0, 10}, {18, 0, 10}), {"", 1.5});
    sweep.work(build(squareFloor(20, 10), withObstacles(solids)), Deadline::never());
    return sweep.summary();
}

TEST(Sweeps, SayWhereTheRouteFlipsEvenRoundAThinPost) {
    EXPECT_THAT(sweepSummary({rectangle(9, 0, 11, 9.55), rectangle(9.9, 10.45, 10.1, 10.65)}), HasSubstr("0.4"));
    EXPECT_THAT(sweepSummary({rectangle(9, 0, 11, 12)}), HasSubstr("same way"));
}

TEST(Sweeps, SayWhereThereIsNoRoute) {
    EXPECT_THAT(sweepSummary({rectangle(9, -1, 11, 21)}),
                testing::AllOf(HasSubstr("no route"), testing::Not(HasSubstr("same way"))));
    EXPECT_THAT(sweepSummary({rectangle(9, -1, 11, 19)}), testing::AllOf(HasSubstr("no route"), HasSubstr("0.5")));
}

TEST(Storeys, AreTheLevelFloorsAndEachCutShowsItsOwn) {
    const auto session = openSample("outpost");
    const Storeys storeys(SurfaceView(session->world()), session->map());
    EXPECT_THAT(storeys.heights(), testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 3.0, 4.0}));
    for (std::size_t storey = 0; storey < 2; ++storey) {
        EXPECT_GT(storeys.cutAbove(storey), storeys.heights()[storey]);
        EXPECT_LT(storeys.cutAbove(storey), storeys.heights()[storey + 1]);
        EXPECT_EQ(storeys.shownBy(storeys.cutAbove(storey)), storey);
    }
    EXPECT_FALSE(storeys.shownBy(infinity));
}

} // namespace
} // namespace sightline::test
