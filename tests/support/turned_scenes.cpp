#include "support/turned_scenes.hpp"

#include "support/audit.hpp"
#include "support/cell_oracle.hpp"

#include <fmt/format.h>

namespace sightline::test {
namespace {

constexpr int cells = LatticeScene::cells;

template <class Item, std::size_t Count>
Item oneOf(Random& random, const std::array<Item, Count>& items) {
    return items[static_cast<std::size_t>(random.below(Count))];
}

std::array<int, 2> anyCell(Random& random) {
    return {random.below(cells), random.below(cells)};
}

CellBlock anyBlock(Random& random, int longest) {
    const std::array low{random.below(cells + 1) - 1, random.below(cells + 1) - 1};
    return {low, {low[0] + 1 + random.below(longest), low[1] + 1 + random.below(longest)}};
}

void addFloors(Random& random, CellBlock block, int depth, bool hasRegions, std::vector<LatticeScene::Patch>& floors) {
    const std::size_t axis = block.high[0] - block.low[0] > block.high[1] - block.low[1] ? 0 : 1;
    if (const int length = block.high[axis] - block.low[axis]; depth > 0 && length > 1) {
        CellBlock rest = block;
        block.high[axis] = rest.low[axis] = block.low[axis] + 1 + random.below(length - 1);
        addFloors(random, block, depth - 1, hasRegions, floors);
        addFloors(random, rest, depth - 1, hasRegions, floors);
        return;
    }
    if (random.chance(0.2)) {
        block.high = {std::min(cells, block.high[0] + random.below(3)),
                      std::min(cells, block.high[1] + random.below(3))};
    }
    if (floors.empty() || random.chance(0.9)) {
        floors.push_back({block, hasRegions && random.chance(0.1) ? "vault" : ""});
    }
}

/// A world that should equal what a build gives. Its last few objects are added by edits, and an obstacle at `passing`
/// is added and removed again.
World buildByEdits(const Mesh& mesh, const MapContents& contents, const Area& passing) {
    MapContents first = contents;
    first.obstacles.resize(contents.obstacles.size() - std::min<std::size_t>(2, contents.obstacles.size()));
    first.zones.resize(contents.zones.size() - std::min<std::size_t>(1, contents.zones.size()));
    World world = build(mesh, first);
    bool isTaken = world.setObstacle({"passing", passing}).has_value();
    for (const Obstacle& obstacle : std::span(contents.obstacles).subspan(first.obstacles.size())) {
        isTaken = world.setObstacle(obstacle) && isTaken;
    }
    for (const Zone& zone : std::span(contents.zones).subspan(first.zones.size())) {
        isTaken = world.setZone(zone) && isTaken;
    }
    if (!world.removeObstacle("passing") || !isTaken) {
        throw std::runtime_error("an edit was refused");
    }
    return world;
}

/// One scene, as it was drawn and as it was placed.
class TurnedCheck {
public:
    explicit TurnedCheck(std::uint64_t seed)
        : random_(seed), scene_(LatticeScene::atRandom(random_)),
          transform_(SceneTransform::atRandom(random_)), upright_{.tilt = transform_.tilt},
          mesh_(scene_.mesh(transform_)),
          placed_(buildByEdits(mesh_, scene_.contents(transform_),
                               transform_.place(scene_.outlineOf(anyBlock(random_, 3))))),
          drawn_(build(scene_.mesh(upright_), scene_.contents(upright_))) {}

    std::string checkTrip(bool rebuilds, TurnedTally& tally) {
        const double radius = scene_.step * oneOf(random_, std::array{0.0, 0.0, 0.1, 0.3, 0.49, 0.6, 0.7, 0.99});
        const bool hasKey = random_.chance(0.2);
        const CellOracle oracle(scene_, radius, hasKey);
        const std::array from = anyOpenCell(oracle);
        const std::array to = anyOpenCell(oracle);
        const auto queryOn = [&](const SceneTransform& transform) {
            return Query{transform.place(scene_.middleOf(from)),
                         transform.place(scene_.middleOf(to)),
                         {radius, {}, {{"security", hasKey ? 2 : 0}}}};
        };
        Search search = begin(placed_, queryOn(transform_));
        const Outcome outcome{search.advance(), search.route()};
        ++tally.trips;
        if (outcome.status == Status::Found) {
            ++tally.routes;
        }

        std::string fault = oracle.faultOf(outcome, from, to, transform_);
        const Outcome drawn = findRoute(drawn_, queryOn(upright_));
        if (const std::string drawnFault = oracle.faultOf(drawn, from, to, upright_); !drawnFault.empty()) {
            fault = "as drawn, " + drawnFault;
        }
        if (fault.empty()) {
            fault = differenceFrom(drawn, outcome, radius);
        }
        if (fault.empty() && rebuilds) {
            fault = audit(search, mesh_);
        }
        if (fault.empty()) {
            return {};
        }
        return fmt::format("from cell {}, {} to {}, {} at a radius of {} cells: {}", from[0], from[1], to[0], to[1],
                           radius / scene_.step, fault);
    }

private:
    std::array<int, 2> anyOpenCell(const CellOracle& oracle) {
        std::array cell = anyCell(random_);
        for (int round = 0; round < 5 && !oracle.isOpen(cell); ++round) {
            cell = anyCell(random_);
        }
        return cell;
    }

    [[nodiscard]] std::string differenceFrom(const Outcome& drawn, const Outcome& placed, double radius) const {
        const auto isLocked = [](const LatticeScene::Patch& patch) { return !patch.region.empty(); };
        const bool hasRegions = !scene_.zones.empty() || std::ranges::any_of(scene_.floors, isLocked);
        // An agent that is wider than a cell can have two equally near points to board a ladder from. Beside locked
        // ground, its way depends on where the nodes along the border happen to fall.
        if (2 * radius > scene_.step && (!scene_.ladders.empty() || hasRegions)) {
            return {};
        }
        const double slack = 0.01 + drawn.route.cost * (hasRegions ? 0.25 : 0.005);
        if (drawn.status == placed.status && std::abs(drawn.route.cost - placed.route.cost) <= slack) {
            return {};
        }
        return fmt::format("its status is {} and its cost {}, but as drawn they are {} and {}",
                           static_cast<int>(placed.status), placed.route.cost, static_cast<int>(drawn.status),
                           drawn.route.cost);
    }

    Random random_;
    LatticeScene scene_;
    SceneTransform transform_;
    SceneTransform upright_;
    Mesh mesh_;
    World placed_;
    World drawn_;
};

} // namespace

SceneTransform SceneTransform::atRandom(Random& random) {
    SceneTransform transform;
    transform.mirrors = random.chance(0.5);
    if (random.chance(0.1)) {
        transform.angle = random.below(8) * pi / 4;
    } else {
        transform.angle = random.between(0, 2 * pi);
    }
    if (random.chance(0.3)) {
        transform.tilt = random.pointIn({{-0.3, -0.3}, {0.3, 0.3}});
    }
    const double far = oneOf(random, std::array{0.0, 10.0, 5000.0});
    // Two statements, because compilers evaluate a call's arguments in different orders.
    const double height = random.between(-far, far) / 10;
    transform.shift = atHeight(random.pointIn({{-far, -far}, {far, far}}), height);
    transform.decimals = oneOf(random, std::array{0, 4, 5, 6, 9});
    return transform;
}

Vec3 SceneTransform::place(Vec2 drawn) const {
    const Vec3 exact = atHeight(rotated({mirrors ? -drawn.x : drawn.x, drawn.z}, angle), dot(tilt, drawn)) + shift;
    if (decimals <= 0) {
        return exact;
    }
    const double scale = portable::powerOfTenBelow(2 * std::pow(10, decimals));
    const auto typed = [&](double number) { return std::round(number * scale) / scale; };
    return {typed(exact.x), typed(exact.y), typed(exact.z)};
}

Area SceneTransform::place(const Polygon& drawn) const {
    // On a slope an outline must cover the floor wherever it lies.
    Area area{.y = place(drawn.front()).y, .reach = 100};
    std::ranges::transform(drawn, std::back_inserter(area.outline), [&](Vec2 corner) { return xz(place(corner)); });
    return area;
}

Vec2 SceneTransform::drawnAt(Vec3 placed) const {
    const Vec2 unturned = rotated(xz(placed - shift), -angle);
    return {mirrors ? -unturned.x : unturned.x, unturned.z};
}

LatticeScene LatticeScene::atRandom(Random& random) {
    LatticeScene scene;
    scene.step = oneOf(random, std::array{0.7, 1.0, 1.2, 3.3});
    const bool hasRegions = random.chance(0.6);
    addFloors(random, {{0, 0}, {cells, cells}}, random.below(5), hasRegions, scene.floors);
    for (int count = random.below(14); count > 0; --count) {
        scene.boxes.push_back(anyBlock(random, 3));
    }
    if (hasRegions) {
        for (int count = random.below(7); count > 0; --count) {
            scene.zones.push_back(
                {anyBlock(random, 4), oneOf(random, std::array{"vault", "vault", "vault", "swamp", "road"})});
        }
    }
    for (int count = random.below(5) - 2; count > 0; --count) {
        scene.ladders.push_back({anyCell(random), anyCell(random), random.chance(0.5), random.chance(0.3)});
    }
    // An end over a hole would move to the floor's edge, which the cells do not show.
    std::erase_if(scene.ladders,
                  [&](const Ladder& ladder) { return !scene.hasFloorAt(ladder.from) || !scene.hasFloorAt(ladder.to); });
    return scene;
}

bool LatticeScene::hasFloorAt(std::array<int, 2> cell) const {
    return std::ranges::any_of(floors, [&](const Patch& floor) { return floor.block.holds(cell[0], cell[1]); });
}

Polygon LatticeScene::outlineOf(const CellBlock& block) const {
    return rectangle(block.low[0] * step, block.low[1] * step, block.high[0] * step, block.high[1] * step);
}

Mesh LatticeScene::mesh(const SceneTransform& transform) const {
    Mesh mesh{.regionNames = {"vault"}};
    for (const Patch& floor : floors) {
        MeshFace& face = mesh.faces.emplace_back();
        if (!floor.region.empty()) {
            face.region = 0U;
        }
        for (const Vec2 corner : outlineOf(floor.block)) {
            face.vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(transform.place(corner));
        }
    }
    return mesh;
}

MapContents LatticeScene::contents(const SceneTransform& transform) const {
    MapContents contents = withRegions();
    contents.graph.borderSpacing = 1.1 * step;
    for (const CellBlock& box : boxes) {
        contents.obstacles.push_back({std::to_string(contents.obstacles.size()), transform.place(outlineOf(box))});
    }
    for (const Patch& zone : zones) {
        contents.zones.push_back(
            {std::to_string(contents.zones.size()), zone.region, transform.place(outlineOf(zone.block))});
    }
    for (const Ladder& ladder : ladders) {
        contents.links.push_back({.id = std::to_string(contents.links.size()),
                                  .from = transform.place(middleOf(ladder.from)),
                                  .to = transform.place(middleOf(ladder.to)),
                                  .costs = {{"distance", 3 * step}},
                                  .requirements = ladder.isLocked ? NamedValues{{"security", 2}} : NamedValues{},
                                  .oneWay = ladder.isOneWay});
    }
    return contents;
}

std::string checkTurnedScene(std::uint64_t seed, TurnedTally& tally) {
    constexpr int trips = 6;
    TurnedCheck check(seed);
    for (int trip = 0; trip < trips; ++trip) {
        if (const std::string fault = check.checkTrip(trip == 0, tally); !fault.empty()) {
            return fmt::format("scene {}, {}", seed, fault);
        }
    }
    return {};
}

} // namespace sightline::test
