#include "tools/shapes.hpp"

#include "document/doors.hpp"
#include "script/world_edits.hpp"
#include "tools/snapping.hpp"

namespace sightline {
namespace {

bool isRectangle(const Polygon& outline) {
    const auto isSquare = [&](std::size_t corner) {
        const Vec2 in = normalized(outline[corner] - outline[(corner + 3) % 4]);
        return std::abs(dot(in, normalized(outline[(corner + 1) % 4] - outline[corner]))) < 1e-3;
    };
    return outline.size() == 4 && isSquare(0) && isSquare(1) && isSquare(2);
}

/// The lowest and the highest of the surface under an obstacle, or its own height if it covers nothing.
HeightRange heightsUnder(WorldView world, const Obstacle& obstacle) {
    const SurfaceView surface = world.surface();
    const FootprintView footprint = world.obstacleFootprint(obstacle.id).value_or(FootprintView{});
    HeightRange range{infinity, -infinity};
    for (const FaceId face : footprint.faces) {
        for (const Vec2 point : clip(footprint.outline, surface.triangle(face))) {
            const double y = surface.height({face, point});
            range = {std::min(range.low, y), std::max(range.high, y)};
        }
    }
    if (range.low > range.high) {
        return {obstacle.area.y, obstacle.area.y};
    }
    return range;
}

} // namespace

Prism prismOf(const Workspace& workspace, const Obstacle& obstacle) {
    const WorldView world = workspace.world();
    const Area& area = obstacle.area;
    const HeightRange ground = heightsUnder(world, obstacle);
    const std::map<std::string, double>& heights = workspace.session().map().looks.obstacleHeights;
    const double slenderness = isDoor(workspace.session().map(), {ObjectKind::Obstacle, obstacle.id}) ? 2 : 0.6;
    const double byDefault = std::min(world.surface().extent() / 40, slenderness * boxOf(area.outline).longerSide());
    const double height = heights.contains(obstacle.id) ? heights.at(obstacle.id) : byDefault;
    // A hole is drawn as a thin lid, since the floor's own triangles are still there.
    const double top = ground.high + (obstacle.isHole ? world.surface().extent() * 1e-3 : height);
    const double cut = workspace.camera().cutHeight - world.surface().extent() * 1e-4;
    return {area.outline, ground.low, std::max(ground.low, std::min(top, cut))};
}

std::vector<Vec3> drawnCornersOf(const Workspace& workspace, const ObjectRef& object) {
    const MapFile& map = workspace.session().map();
    std::vector<Vec3> corners = cornersOf(map, object);
    if (object.kind == ObjectKind::Obstacle && !corners.empty()) {
        const double top = prismOf(workspace, *findById(map.contents.obstacles, object.id)).top;
        std::ranges::for_each(corners, [&](Vec3& corner) { corner.y = top; });
    }
    return corners;
}

std::vector<Vec3> arcOf(Vec3 from, Vec3 to) {
    constexpr int pieces = 16;
    const double bow = distance(xz(from), xz(to)) / 5;
    std::vector<Vec3> points;
    for (int i = 0; i <= pieces; ++i) {
        const double t = static_cast<double>(i) / pieces;
        points.push_back(lerp(from, to, t) + Vec3{0, 4 * bow * t * (1 - t), 0});
    }
    return points;
}

std::vector<Handle> handlesOf(const Workspace& workspace, const ObjectRef& object) {
    const std::vector<Vec3> corners = drawnCornersOf(workspace, object);
    const double pixel = workspace.camera().pixelSize();
    std::vector<Handle> handles;
    if (!isPickable(workspace.session().map(), object)) {
        return handles;
    }
    handles.reserve(2 * corners.size() + 2);
    for (const Vec3 corner : corners) {
        handles.push_back(
            {object.kind == ObjectKind::Link ? Handle::Kind::LinkEnd : Handle::Kind::Corner, handles.size(), corner});
    }
    if (corners.size() < 3) {
        return handles;
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (const Vec3 next = corners[(i + 1) % corners.size()]; distance(corners[i], next) > 24 * pixel) {
            handles.push_back({Handle::Kind::Side, i, lerp(corners[i], next, 0.5)});
        }
    }
    if (object.kind == ObjectKind::Floor) {
        handles.push_back({Handle::Kind::Move, 0, centreOf(corners)});
    }
    const Vec3 side = lerp(corners[0], corners[1], 0.5);
    handles.push_back(
        {Handle::Kind::Turn, 0, side + atHeight(normalized(xz(side - centreOf(corners))) * (30 * pixel), 0)});
    return handles;
}

std::vector<Vec3> rectangleBetween(Vec3 corner, Vec2 opposite) {
    const auto [low, high] = Box::around(xz(corner), opposite);
    return {{low.x, corner.y, low.z}, {high.x, corner.y, low.z}, {high.x, corner.y, high.z}, {low.x, corner.y, high.z}};
}

std::vector<Vec3> withCornerAt(std::vector<Vec3> corners, std::size_t corner, Vec2 point, bool staysSquare) {
    const Polygon outline = outlineOf(corners);
    corners[corner] = atHeight(point, corners[corner].y);
    if (!staysSquare || !isRectangle(outline)) {
        return corners;
    }
    const Vec2 fixed = outline[(corner + 2) % 4];
    for (const std::size_t beside : {(corner + 1) % 4, (corner + 3) % 4}) {
        const Vec2 axis = normalized(outline[beside] - fixed);
        Vec2 foot = rounded(fixed + axis * dot(point - fixed, axis), 0);
        // Along X or Z the coordinates are copied, so that the sides stay exactly straight.
        if (axis.z == 0) {
            foot = {point.x, fixed.z};
        } else if (axis.x == 0) {
            foot = {fixed.x, point.z};
        }
        corners[beside] = atHeight(foot, corners[beside].y);
    }
    return corners;
}

std::vector<Vec3> withSideThrough(std::vector<Vec3> corners, std::size_t side, Vec2 point) {
    Vec3& from = corners[side];
    Vec3& to = corners[(side + 1) % corners.size()];
    const Vec2 across = normalized(leftOf(xz(to - from)));
    const Vec2 move = across * dot(point - xz(from), across);
    for (Vec3* end : {&from, &to}) {
        *end = atHeight(rounded(xz(*end) + move, 0), end->y);
    }
    return corners;
}

std::vector<Vec3> turned(std::vector<Vec3> corners, double radians, std::optional<Vec2> pivot) {
    const Vec2 centre = pivot.value_or(xz(centreOf(corners)));
    for (Vec3& corner : corners) {
        corner = atHeight(rounded(centre + rotated(xz(corner) - centre, radians), 0), corner.y);
    }
    return corners;
}

double angleOf(std::span<const Vec3> corners) {
    return std::round(angleBetween(xz(corners[1] - corners[0]), {1, 0}) * 180 / pi * 100) / 100 + 0.0;
}

std::vector<Vec3> withSize(std::vector<Vec3> corners, Vec2 size) {
    const OrientedBox box = OrientedBox::around(outlineOf(corners));
    for (Vec3& corner : corners) {
        const Vec2 away = xz(corner) - box.centre;
        const Vec2 along = box.axis * (dot(away, box.axis) * size.x / box.size.x);
        const Vec2 across = leftOf(box.axis) * (cross(box.axis, away) * size.z / box.size.z);
        corner = atHeight(rounded(box.centre + along + across, 0), corner.y);
    }
    return corners;
}

double riseOf(std::span<const Vec3> corners) {
    const auto [low, high] = std::ranges::minmax(corners, {}, &Vec3::y);
    return high.y - low.y;
}

std::vector<Vec3> withRise(std::vector<Vec3> corners, double rise) {
    const double foot = std::ranges::min(corners, {}, &Vec3::y).y;
    const double factor = rise / riseOf(corners);
    for (Vec3& corner : corners) {
        corner.y = corner.y == foot ? foot : rounded({foot + (corner.y - foot) * factor, 0}, 0).x;
    }
    return corners;
}

} // namespace sightline
