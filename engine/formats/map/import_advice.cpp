#include "formats/map/import_advice.hpp"

#include "formats/mesh/mesh_file.hpp"
#include "geometry/vector_math.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// The share of the area that slopes by no more than this, if the axis were up.
double shareWithin(const Mesh& mesh, double degrees, double Vec3::*axis) {
    double within = 0;
    double total = 0;
    for (const MeshFace& face : mesh.faces) {
        const Vec3 normal = normalOf(mesh, face);
        total += length(normal);
        if (std::abs(normal.*axis) >= portable::cos(degrees * pi / 180) * length(normal)) {
            within += length(normal);
        }
    }
    return total > 0 ? within / total : 0;
}

double extentOf(const Mesh& mesh, double Vec3::*axis) {
    const auto [low, high] = std::ranges::minmax(mesh.vertices, {}, axis);
    return high.*axis - low.*axis;
}

MeshSource& sourceOf(MapFile& map) {
    return std::get<MeshSource>(map.surface);
}

std::optional<Advice> adviseAxis(const Mesh& mesh, UpAxis up) {
    // Whichever axis was wrongly chosen as up, the true one lies along Z once the mesh has been turned.
    const double level = shareWithin(mesh, 30, &Vec3::y);
    const double other = shareWithin(mesh, 30, &Vec3::z);
    const double slimness = extentOf(mesh, &Vec3::y) / extentOf(mesh, &Vec3::z);
    if (other <= 1.2 * level || slimness <= 1 || (other < 3 * level && slimness < 1.5)) {
        return std::nullopt;
    }
    const char* words = "The level seems to stand on its side.";
    if (up == UpAxis::Y) {
        return Advice{words, "Use Z as up", [](MapFile& map) { sourceOf(map).up = UpAxis::Z; }};
    }
    return Advice{words, "Use Y as up", [](MapFile& map) { sourceOf(map).up = UpAxis::Y; }};
}

std::optional<Advice> adviseScale(const Mesh& mesh, double scale) {
    const double across = std::max(extentOf(mesh, &Vec3::x), extentOf(mesh, &Vec3::z));
    if (across == 0 || (across >= 1 && across <= 1500)) {
        return std::nullopt;
    }
    const double better = across < 1 ? scale * 100 : scale / 100;
    return Advice{fmt::format("The level is {:.5g} across, so its unit may not be the metre.", across),
                  fmt::format("Scale by {:g}", better), [better](MapFile& map) { sourceOf(map).scale = better; }};
}

std::optional<Advice> adviseSlope(const Mesh& mesh, MapFile& map) {
    const double notWalls = shareWithin(mesh, 85, &Vec3::y);
    if (!sourceOf(map).bake && notWalls < 0.85) {
        return Advice{fmt::format("{:.0f}% of the mesh is wall, so it looks like a level and not its walkable surface.",
                                  100 * (1 - notWalls)),
                      "Bake it", [](MapFile& changed) {
                          sourceOf(changed).bake = BakeSettings::forAPerson();
                          changed.contents.maxSlope = MapContents{}.maxSlope;
                      }};
    }
    const double walkable = shareWithin(mesh, slopeLimitOf(map), &Vec3::y);
    const double gentle = shareWithin(mesh, 45, &Vec3::y);
    const bool isTooStrict = walkable < gentle / 2;
    if (!isTooStrict && walkable - shareWithin(mesh, 60, &Vec3::y) < 0.1) {
        return std::nullopt;
    }
    return Advice{isTooStrict ? "The slope limit leaves out most of the floor."
                              : "Much of the surface is steeper than 60°.",
                  "Limit the slope to 45°", [](MapFile& changed) { slopeLimitOf(changed) = 45; }};
}

std::optional<Advice> adviseClimb(const std::optional<BakeSettings>& bake) {
    if (!bake || bake->climb <= 1.5 * bake->personsClimb()) {
        return std::nullopt;
    }
    const double better = bake->personsClimb();
    return Advice{
        fmt::format("With a climb of {:g}, agents walk over tables. A person of this height climbs about {:g}.",
                    bake->climb, better),
        fmt::format("Climb {:g}", better), [better](MapFile& map) { bakeSettingsOf(map)->climb = better; }};
}

} // namespace

std::optional<Advice> adviseImport(const Mesh& upright, MapFile map) {
    if (upright.faces.empty() || !std::holds_alternative<MeshSource>(map.surface)) {
        return std::nullopt;
    }
    if (auto advice = adviseAxis(upright, sourceOf(map).up)) {
        return advice;
    }
    if (auto advice = adviseScale(upright, sourceOf(map).scale)) {
        return advice;
    }
    if (auto advice = adviseSlope(upright, map)) {
        return advice;
    }
    return adviseClimb(sourceOf(map).bake);
}

} // namespace sightline
