#include "support/scenes.hpp"

#include <stdexcept>

namespace sightline::test {
namespace {

template <class Value>
Value orThrow(Result<Value> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(*result);
    }
}

HeightField level(double y) {
    return [y](Vec2) { return y; };
}

Vec3 randomLinkEnd(Random& random, bool onLattice) {
    Vec2 point;
    if (onLattice) {
        point = {2.0 * random.below(21), 2.0 * random.below(21)};
    } else {
        point = random.pointIn({{0, 0}, {40, 40}});
    }
    return atHeight(point, 3.0 * random.below(2));
}

} // namespace

void addPatch(Mesh& mesh, const Box& box, double step, const HeightField& height, const std::string& region) {
    std::optional<std::uint32_t> name;
    if (!region.empty()) {
        name = static_cast<std::uint32_t>(mesh.regionNames.size());
        mesh.regionNames.push_back(region);
    }
    for (int column = 0; column < std::lround(box.size().x / step); ++column) {
        for (int row = 0; row < std::lround(box.size().z / step); ++row) {
            const Vec2 low = box.low + Vec2{column * step, row * step};
            mesh.faces.push_back({{}, name});
            for (const Vec2 corner : rectangle(low.x, low.z, low.x + step, low.z + step)) {
                mesh.faces.back().vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back(atHeight(corner, height ? height(corner) : 0));
            }
        }
    }
}

Mesh squareFloor(double size, double step) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {size, size}}, step);
    return mesh;
}

Mesh twoFloors() {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {40, 16}}, 4);
    for (const Box& box :
         {Box{{0, 16}, {4, 24}}, Box{{12, 16}, {28, 24}}, Box{{36, 16}, {40, 24}}, Box{{0, 24}, {8, 40}},
          Box{{8, 24}, {12, 28}}, Box{{8, 32}, {12, 40}}, Box{{12, 24}, {40, 40}}}) {
        addPatch(mesh, box, 4);
    }
    addPatch(mesh, {{4, 16}, {12, 24}}, 4, [](Vec2 point) { return 3 * (point.x - 4) / 8; });
    addPatch(mesh, {{12, 16}, {28, 24}}, 4, level(3));
    addPatch(mesh, {{16, 4}, {24, 16}}, 4, level(3));
    addPatch(mesh, {{28, 16}, {36, 24}}, 4, [](Vec2 point) { return 3 * (36 - point.x) / 8; });
    return mesh;
}

Mesh spiral(int turns) {
    Mesh mesh;
    for (int turn = 0; turn < turns; ++turn) {
        const double y = 4.0 * turn;
        addPatch(mesh, {{0, 0}, {4, 4}}, 4, level(y));
        addPatch(mesh, {{4, 0}, {8, 4}}, 4, [y](Vec2 point) { return y + (point.x - 4) / 4; });
        addPatch(mesh, {{8, 0}, {12, 4}}, 4, level(y + 1));
        addPatch(mesh, {{8, 4}, {12, 8}}, 4, [y](Vec2 point) { return y + 1 + (point.z - 4) / 4; });
        addPatch(mesh, {{8, 8}, {12, 12}}, 4, level(y + 2));
        addPatch(mesh, {{4, 8}, {8, 12}}, 4, [y](Vec2 point) { return y + 2 + (8 - point.x) / 4; });
        addPatch(mesh, {{0, 8}, {4, 12}}, 4, level(y + 3));
        addPatch(mesh, {{0, 4}, {4, 8}}, 4, [y](Vec2 point) { return y + 3 + (8 - point.z) / 4; });
    }
    return mesh;
}

Mesh rollingHills(std::uint64_t seed) {
    struct Hill {
        Vec2 top;
        double width;
    };
    Random random(seed);
    std::vector<Hill> hills(14);
    for (Hill& hill : hills) {
        hill = {random.pointIn({{0, 0}, {100, 100}}), random.between(6, 12)};
    }
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {100, 100}}, 4, [&](Vec2 point) {
        double y = 0;
        for (const Hill& hill : hills) {
            y += 1.2 * hill.width * std::exp(-std::pow(distance(point, hill.top) / hill.width, 2));
        }
        // The last bits of std::exp differ between platforms.
        return std::round(y * 1e6) / 1e6;
    });
    return mesh;
}

Polygon rectangle(double x0, double z0, double x1, double z1) {
    return {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}};
}

Polygon randomBox(Random& random, double size, bool onLattice) {
    if (onLattice) {
        const Vec2 low{2.0 * random.below(static_cast<int>(size) / 2), 2.0 * random.below(static_cast<int>(size) / 2)};
        const Vec2 high = low + Vec2{2.0 + 2 * random.below(4), 2.0 + 2 * random.below(4)};
        return rectangle(low.x, low.z, high.x, high.z);
    }
    const Vec2 centre = random.pointIn({{0, 0}, {size, size}});
    const Vec2 half = random.pointIn({{0.3, 1}, {3, 8}});
    const double angle = random.between(0, pi);
    Polygon box = rectangle(-half.x, -half.z, half.x, half.z);
    for (Vec2& corner : box) {
        corner = centre + rotated(corner, angle);
    }
    return box;
}

Area areaOf(Polygon outline, double y) {
    Area area;
    area.outline = std::move(outline);
    area.y = y;
    return area;
}

MapContents withObstacles(const std::vector<Polygon>& outlines) {
    MapContents contents;
    for (const Polygon& outline : outlines) {
        contents.obstacles.push_back({"box" + std::to_string(contents.obstacles.size()), areaOf(outline)});
    }
    return contents;
}

World build(const Mesh& mesh, const MapContents& contents) {
    return orThrow(World::build(mesh, contents));
}

Search begin(const World& world, const Query& query) {
    return orThrow(Search::begin(world, query));
}

Outcome findRoute(const World& world, const Query& query) {
    Search search = begin(world, query);
    const Status status = search.advance();
    return {status, search.route()};
}

Query trip(Vec3 from, Vec3 to, double radius) {
    return {from, to, {radius, {}, {}}};
}

MapContents withRegions() {
    MapContents contents;
    contents.costComponents = {"distance", "mud"};
    contents.regions = {{"swamp", {{{"distance", 1}, {"mud", 2}}, {}}},
                        {"road", {{{"distance", 0.5}}, {}}},
                        {"vault", {{{"distance", 1}}, {{"security", 2}}}}};
    return contents;
}

void editAtRandom(World& world, Random& random, bool onLattice, bool mixed) {
    int kind = 0;
    if (mixed) {
        kind = random.below(4);
    }
    const std::string id = std::to_string(random.below(kind < 2 ? 10 : 3));
    const bool removes = random.chance(0.25);
    const Polygon outline = randomBox(random, 40, onLattice);
    const Area area = areaOf(outline, 3.0 * random.below(2));
    if (kind < 2 && !(removes && world.removeObstacle(id))) {
        orThrow(world.setObstacle({id, area, !random.chance(0.1)}));
    } else if (kind == 2 && !(removes && world.removeZone(id))) {
        orThrow(
            world.setZone({id, std::array{"swamp", "road", "vault"}[static_cast<std::size_t>(random.below(3))], area}));
    } else if (kind == 3 && !(removes && world.removeLink(id))) {
        Link link;
        link.id = id;
        link.from = randomLinkEnd(random, onLattice);
        link.to = randomLinkEnd(random, onLattice);
        link.costs = {{"distance", random.between(0, 20)}};
        link.oneWay = random.chance(0.5);
        link.enabled = random.chance(0.8);
        orThrow(world.setLink(link));
    }
}

} // namespace sightline::test
