#include "formats/floors.hpp"

#include "formats/mesh_file.hpp"
#include "formats/text.hpp"
#include "geometry/box_index.hpp"
#include "geometry/convex.hpp"
#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

constexpr double flushDistance = 0.001;

/// A floor as seen from above.
struct FloorPlan {
    Polygon outline;
    /// None for an upright face.
    std::vector<Triangle> triangles;
    Vec3 anchor;
    Vec2 gradient;
    bool isPlanar = false;

    [[nodiscard]] Vec3 lifted(Vec2 point) const {
        return atHeight(point, anchor.y + dot(gradient, point - plan(anchor)));
    }
    [[nodiscard]] bool holds(Vec3 point) const { return std::abs(lifted(plan(point)).y - point.y) <= flushDistance; }
};

Result<FloorPlan> planOf(const FloorPolygon& floor) {
    if (floor.points.size() > maxFaceCorners) {
        return failure("floor " + quote(floor.id) + " has more than " + std::to_string(maxFaceCorners) + " corners");
    }
    FloorPlan seen{{}, {}, floor.points.front(), {}};
    Vec3 normal;
    for (std::size_t i = 0; i < floor.points.size(); ++i) {
        seen.outline.push_back(plan(floor.points[i]));
        normal =
            normal + cross(floor.points[i] - seen.anchor, floor.points[(i + 1) % floor.points.size()] - seen.anchor);
    }
    if (convexHull(seen.outline).size() < 3 || (normal != Vec3{} && std::abs(normal.y) < 1e-3 * length(normal))) {
        return seen;
    }
    const Polygon ring = tidied(seen.outline);
    const auto triples = normal == Vec3{} ? std::nullopt : triangulate(ring);
    if (!triples) {
        return failure("floor " + quote(floor.id) + " crosses itself when seen from above");
    }
    for (const auto& [a, b, c] : *triples) {
        seen.triangles.push_back({ring[a], ring[b], ring[c]});
    }
    seen.gradient = plan(normal) * (-1 / normal.y);
    seen.isPlanar = std::ranges::all_of(floor.points, [&](Vec3 point) { return seen.holds(point); });
    return seen;
}

bool startsOn(const FloorPolygon& ramp, const FloorPlan& level) {
    for (std::size_t i = 0; i < ramp.points.size(); ++i) {
        const Vec3 from = ramp.points[i];
        const Vec3 to = ramp.points[(i + 1) % ramp.points.size()];
        const auto meets = [&](const Triangle& triangle) {
            return clip(Segment{plan(from), plan(to)}, triangle).has_value();
        };
        if (level.holds(from) && level.holds(to) && std::ranges::any_of(level.triangles, meets)) {
            return true;
        }
    }
    return false;
}

bool cuts(const FloorPolygon& cutter, bool isLater, const FloorPlan& floor) {
    const bool isFlush = std::ranges::all_of(cutter.points, [&](Vec3 point) { return floor.holds(point); });
    return floor.isPlanar && (isFlush ? isLater : floor.gradient == Vec2{} && startsOn(cutter, floor));
}

/// Nothing if no hole touches the floor, which can then stay as it was drawn.
std::optional<std::vector<Polygon>> piecesLeft(const FloorPlan& floor, std::span<const Triangle> holes) {
    std::optional<std::vector<Polygon>> pieces;
    for (const Triangle& hole : holes) {
        if (std::ranges::none_of(floor.triangles, [&](const Triangle& part) { return interiorsOverlap(part, hole); })) {
            continue;
        }
        if (!pieces) {
            std::ranges::transform(floor.triangles, std::back_inserter(pieces.emplace()),
                                   [](const Triangle& part) { return Polygon(part.begin(), part.end()); });
        }
        for (Polygon& piece : std::exchange(*pieces, {})) {
            std::ranges::move(subtract(std::move(piece), hole), std::back_inserter(*pieces));
        }
    }
    return pieces;
}

} // namespace

Result<Mesh> meshOfFloors(const std::vector<FloorPolygon>& floors) {
    std::vector<FloorPlan> plans;
    std::vector<Box> boxes;
    for (const FloorPolygon& floor : floors) {
        auto seen = planOf(floor);
        if (!seen) {
            return failure(seen.error().message);
        }
        boxes.push_back(boxOf(seen->outline));
        plans.push_back(std::move(*seen));
    }
    const BoxIndex index(boxes);
    Mesh mesh;
    const std::map<std::string, Region> none;
    RegionNamer namer(mesh, none);
    for (std::size_t i = 0; i < floors.size(); ++i) {
        std::vector<Triangle> holes;
        index.forEachOverlapping(boxes[i], [&](std::uint32_t other) {
            if (other != i && cuts(floors[other], other > i, plans[i])) {
                holes.insert(holes.end(), plans[other].triangles.begin(), plans[other].triangles.end());
            }
        });
        const auto region = namer.regionFor(floors[i].region, "");
        const auto pieces = piecesLeft(plans[i], holes);
        if (!pieces) {
            addFace(mesh, floors[i].points, region);
        }
        for (const Polygon& piece : pieces.value_or(std::vector<Polygon>{})) {
            std::vector<Vec3> corners;
            std::ranges::transform(piece, std::back_inserter(corners),
                                   [&](Vec2 point) { return plans[i].lifted(point); });
            addFace(mesh, corners, region);
        }
    }
    return mesh;
}

} // namespace sightline
