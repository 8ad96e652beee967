#include "fuzz_targets/targets.hpp"
#include "support/audit.hpp"

namespace sightline::test {
namespace {

/// Points lie on a lattice, so that corners meet and sides line up as often as they can.
class Choices {
public:
    explicit Choices(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool isSpent() const { return rest_.empty(); }

    unsigned below(unsigned count) {
        const unsigned byte = rest_.empty() ? 0 : static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
        return byte % count;
    }

    Vec2 corner() { return {2.0 * below(23) - 2, 2.0 * below(23) - 2}; }
    Vec3 point() { return {1.0 * below(41), 3.0 * below(2), 1.0 * below(41)}; }

    Area area() {
        Area area{.y = 3.0 * below(2)};
        const unsigned corners = 2 + below(4);
        for (unsigned i = 0; i < corners; ++i) {
            area.outline.push_back(corner());
        }
        if (corners == 2) {
            area.outline = rectangle(area.outline[0].x, area.outline[0].z, area.outline[1].x, area.outline[1].z);
        }
        return area;
    }

private:
    std::string_view rest_;
};

/// An edit may be refused, as one whose outline crosses itself is.
Result<> edit(World& world, Choices& choices) {
    const std::string id = std::to_string(choices.below(4));
    switch (choices.below(8)) {
    case 0:
        return world.removeObstacle(id);
    case 1:
        return world.removeZone(id);
    case 2:
        return world.removeLink(id);
    case 3:
        return world.setZone({id, std::array{"swamp", "road", "vault"}[choices.below(3)], choices.area()});
    case 4:
        return world.setLink({.id = id,
                              .from = choices.point(),
                              .to = choices.point(),
                              .costs = {{"distance", choices.below(20)}},
                              .oneWay = choices.below(2) == 1});
    default:
        return world.setObstacle({id, choices.area()});
    }
}

} // namespace

void fuzzEdits(const std::string& bytes) {
    Choices choices(std::string_view(bytes).substr(0, 120));
    const Mesh mesh = choices.below(2) == 1 ? twoFloors() : squareFloor(40, 20);
    MapContents contents = withRegions();
    contents.graph = {choices.below(8) == 7, 20, {}};
    World world = build(mesh, contents);
    Search search = begin(world, {choices.point(), choices.point(), {0.5 * choices.below(3)}, 3.0 * choices.below(2)});
    while (!choices.isSpent()) {
        const unsigned action = choices.below(8);
        if (action == 0) {
            search.moveStart(choices.point());
        } else {
            std::ignore = edit(world, choices);
        }
        search.advance(action == 1 ? choices.below(12) : Search::toTheEnd);
        if (const std::string fault = choices.isSpent() ? audit(search, mesh) : audit(search); !fault.empty()) {
            throw std::logic_error(fault);
        }
    }
}

} // namespace sightline::test
