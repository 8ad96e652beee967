#include "generated_levels.hpp"

#include "app_support/sessions.hpp"
#include "bake/bake.hpp"
#include "support/raw_levels.hpp"

namespace sightline::test {
namespace {

double rollingHeight(Vec2 at) {
    return 4 * std::sin(0.07 * at.x) * std::cos(0.05 * at.z) + 1.5 * std::sin(0.19 * at.x + 0.13 * at.z);
}

Polygon anyRock(Random& random, double side, double least, double most) {
    const Vec2 centre = random.pointIn({{3, 3}, {side - 3, side - 3}});
    const Vec2 half = random.pointIn({{least, least}, {most, most}});
    const double angle = random.between(0, pi);
    Polygon outline = rectangle(-half.x, -half.z, half.x, half.z);
    std::ranges::for_each(outline, [&](Vec2& corner) { corner = centre + rotated(corner, angle); });
    return outline;
}

/// Four steep faces that meet at a peak.
void addBoulder(Mesh& mesh, const Polygon& base) {
    const auto peak = static_cast<std::uint32_t>(mesh.vertices.size());
    const Vec2 centre = boxOf(base).centre();
    mesh.vertices.push_back(atHeight(centre, rollingHeight(centre) + 8));
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
        mesh.vertices.push_back(atHeight(base[corner], rollingHeight(base[corner]) - 0.5));
        mesh.faces.push_back({{peak, peak + 1 + (corner + 1) % 4, peak + 1 + corner}});
    }
}

/// Its ground floor is at height 0, and has a door with steps up to it.
Mesh house() {
    Mesh mesh;
    addBlock(mesh, {{0, 0}, {7, 7}}, -3, 0);
    for (const Box& wall : {Box{{0, 0}, {0.2, 7}}, Box{{6.8, 0}, {7, 7}}, Box{{0, 6.8}, {7, 7}}, Box{{0, 0}, {3, 0.2}},
                            Box{{4.2, 0}, {7, 0.2}}}) {
        addBlock(mesh, wall, 0, 6);
    }
    addBlock(mesh, {{3, 0}, {4.2, 0.2}}, 2.2, 6);
    addBlock(mesh, {{1.4, 0.2}, {6.8, 6.8}}, 2.8, 3);
    for (int step = 0; step < 15; ++step) {
        addBlock(mesh, {{0.2, 1.5 + 0.28 * step}, {1.4, 6.8}}, 0.2 * step, 0.2 * (step + 1));
    }
    for (int step = 1; step <= 5; ++step) {
        addBlock(mesh, {{3, -0.3 * step}, {4.2, 0}}, -3, -0.2 * step);
    }
    return mesh;
}

/// An ellipsoid of 128 triangles, half sunk in the ground.
void addProp(Mesh& mesh, Vec3 centre, double radius, double height) {
    constexpr int steps = 8;
    const auto at = [&](int ring, int slice) {
        const double latitude = pi * (static_cast<double>(ring) / steps - 0.5);
        return centre + atHeight(rotated({radius * std::cos(latitude), 0}, -2 * pi * slice / steps),
                                 height * std::sin(latitude));
    };
    for (int ring = 0; ring < steps; ++ring) {
        for (int slice = 0; slice < steps; ++slice) {
            addPolygon(mesh, {at(ring, slice), at(ring, slice + 1), at(ring + 1, slice + 1), at(ring + 1, slice)});
        }
    }
}

} // namespace

Mesh millionTriangleTown() {
    constexpr double side = 240;
    const auto ground = [](Vec2 at) { return rollingHeight(at) / 2 + 0.04 * std::sin(3 * at.x) * std::sin(2 * at.z); };
    Mesh town;
    addPatch(town, {{0, 0}, {side, side}}, 0.5, ground);
    std::ranges::for_each(town.faces, [](MeshFace& face) { std::ranges::reverse(face.vertices); });
    Random random(1);
    const Mesh one = house();
    for (int plot = 0; plot < 400; ++plot) {
        const std::div_t place = std::div(plot, 20);
        const Vec2 centre{6.0 + 12 * place.rem, 6.0 + 12 * place.quot};
        const double angle = random.between(0, 2 * pi);
        for (const MeshFace& face : one.faces) {
            std::vector<Vec3> corners;
            for (const std::uint32_t vertex : face.vertices) {
                const Vec3 own = one.vertices[vertex];
                corners.push_back(
                    atHeight(centre + rotated(xz(own) - Vec2{3.5, 3.5}, angle), own.y + ground(centre) + 0.8));
            }
            addPolygon(town, corners);
        }
    }
    for (int prop = 0; prop < 4000; ++prop) {
        const Vec2 centre = random.pointIn({{1, 1}, {side - 1, side - 1}});
        const Vec2 size = random.pointIn({{0.15, 0.1}, {0.7, 1.8}});
        addProp(town, atHeight(centre, ground(centre)), size.x, size.z);
    }
    return town;
}

LoadedMap bakedTerrain(int side) {
    LoadedMap map;
    map.name = "terrain";
    addPatch(map.scenery, {{0, 0}, Vec2{1, 1} * side}, 1, rollingHeight);
    // A bake takes only the faces that look upwards.
    std::ranges::for_each(map.scenery.faces, [](MeshFace& face) { std::ranges::reverse(face.vertices); });
    Random random(1);
    for (int count = 0; count < side * side / 250; ++count) {
        addBoulder(map.scenery, anyRock(random, side, 1, 2));
    }
    map.mesh = valueOf(bake(map.scenery, {})).mesh;
    return map;
}

LoadedMap weightedTiles(int side) {
    constexpr std::size_t patch = 12;
    const auto tiles = static_cast<std::size_t>(side);
    Random random(1);
    std::vector<std::vector<double>> knots(tiles / patch + 2, std::vector<double>(tiles / patch + 2));
    for (std::vector<double>& row : knots) {
        std::ranges::generate(row, [&] { return random.between(0, 1); });
    }
    const auto noiseAt = [&](std::size_t x, std::size_t z) {
        const auto along = [&](const std::vector<double>& row) {
            return std::lerp(row[x / patch], row[x / patch + 1], static_cast<double>(x % patch) / patch);
        };
        return std::lerp(along(knots[z / patch]), along(knots[z / patch + 1]), static_cast<double>(z % patch) / patch);
    };
    constexpr std::string_view letterByTwentieth = "mmmmmmddd.......####";
    GridSource grid{std::vector(tiles, std::string(tiles, '.')), {{'m', "swamp"}, {'d', "sand"}}};
    for (std::size_t z = 0; z < tiles; ++z) {
        for (std::size_t x = 0; x < tiles; ++x) {
            grid.rows[z][x] = letterByTwentieth[static_cast<std::size_t>(20 * noiseAt(x, z))];
        }
    }
    MapFile file;
    file.surface = std::move(grid);
    file.contents.regions = {{"sand", {{{"distance", 1.5}}, {}}}, {"swamp", {{{"distance", 3}}, {}}}};
    return valueOf(loadSurface("tiles", std::move(file)));
}

LoadedMap hillsWithRocks(int side) {
    LoadedMap map;
    map.name = "hills";
    addPatch(map.mesh, {{0, 0}, Vec2{1, 1} * side}, 1, rollingHeight);
    Random random(1);
    std::vector<Polygon> rocks(static_cast<std::size_t>(side * side / 164));
    std::ranges::generate(rocks, [&] { return anyRock(random, side, 0.7, 0.7); });
    map.file.contents = withObstacles(rocks);
    return map;
}

} // namespace sightline::test
