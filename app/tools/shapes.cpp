#include "tools/shapes.hpp"

#include "document/world_edits.hpp"

namespace sightline {
namespace {

bool isRectangle(const Polygon& outline) {
    const auto isSquare = [&](std::size_t corner) {
        const Vec2 in = normalized(outline[corner] - outline[(corner + 3) % 4]);
        return std::abs(dot(in, normalized(outline[(corner + 1) % 4] - outline[corner]))) < 1e-3;
    };
    return outline.size() == 4 && isSquare(0) && isSquare(1) && isSquare(2);
}

/// The lowest and the highest of the surface under the outline, or the area's own height if it covers nothing.
HeightRange heightsUnder(const Surface& surface, const Footprint& footprint, double fallback) {
    HeightRange range{infinity, -infinity};
    for (const FaceId face : footprint.faces) {
        for (const Vec2 point : clip(footprint.outline, surface.triangle(face))) {
            const double y = surface.height({face, point});
            range = {std::min(range.low, y), std::max(range.high, y)};
        }
    }
    return range.low <= range.high ? range : HeightRange{fallback, fallback};
}

} // namespace

Prism prismOf(const WorldState& world, const MapFile& map, ObjectKind kind, const std::string& id, const Area& area) {
    const Surface& surface = world.surface();
    const auto laid = world.obstacleIds().find(id);
    if (kind != ObjectKind::Obstacle) {
        return {area.outline, area.y, area.y};
    }
    const HeightRange ground = laid != world.obstacleIds().end()
                                   ? heightsUnder(surface, world.terrain().obstacles()[laid->second], area.y)
                                   : HeightRange{area.y, area.y};
    const auto height = map.looks.obstacleHeights.find(id);
    const double byDefault = std::min(surface.bounds().longerSide() / 40, 0.6 * boxOf(area.outline).longerSide());
    return {area.outline, ground.low,
            ground.high + (height != map.looks.obstacleHeights.end() ? height->second : byDefault)};
}

std::vector<Vec3> arcOf(Vec3 from, Vec3 to) {
    constexpr int pieces = 16;
    const double bow = distance(plan(from), plan(to)) / 5;
    std::vector<Vec3> points;
    for (int i = 0; i <= pieces; ++i) {
        const double t = static_cast<double>(i) / pieces;
        points.push_back(lerp(from, to, t) + Vec3{0, 4 * bow * t * (1 - t), 0});
    }
    return points;
}

std::vector<Handle> handlesOf(const WorldState& world, const MapFile& map, const ObjectRef& object, double pixelSize) {
    if (const Link* link = object.kind == ObjectKind::Link ? findById(map.contents.links, object.id) : nullptr) {
        return {{Handle::Kind::LinkEnd, 0, link->from}, {Handle::Kind::LinkEnd, 1, link->to}};
    }
    const Area* area = areaOf(map.contents, object);
    if (area == nullptr) {
        return {};
    }
    const Prism prism = prismOf(world, map, object.kind, object.id, *area);
    std::vector<Handle> handles;
    for (const Vec2 corner : prism.outline) {
        handles.push_back({Handle::Kind::Corner, handles.size(), atHeight(corner, prism.top)});
    }
    const Vec2 side = sideOf(prism.outline, 0).at(0.5);
    handles.push_back({Handle::Kind::Turn, 0,
                       atHeight(side + normalized(side - centreOf(prism.outline)) * (30 * pixelSize), prism.top)});
    return handles;
}

Vec3 centreOf(const MapContents& contents, const ObjectRef& object) {
    if (const Area* area = areaOf(contents, object)) {
        return atHeight(centreOf(area->outline), area->y);
    }
    const Link* link = findById(contents.links, object.id);
    return link != nullptr ? lerp(link->from, link->to, 0.5) : Vec3{};
}

double gridStepOf(const Surface& surface) {
    return std::pow(10, std::floor(std::log10(surface.bounds().longerSide() / 500)));
}

Vec2 rounded(Vec2 point, double step) {
    // Dividing by a whole number gives the double that the decimal would be read as; multiplying by 0.1 does not.
    const auto round = [&](double value) {
        return step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step;
    };
    return {round(point.x), round(point.z)};
}

Polygon withCornerAt(const Polygon& outline, std::size_t corner, Vec2 point) {
    Polygon moved = outline;
    moved[corner] = point;
    if (!isRectangle(outline)) {
        return moved;
    }
    const Vec2 fixed = outline[(corner + 2) % 4];
    for (const std::size_t beside : {(corner + 1) % 4, (corner + 3) % 4}) {
        const Vec2 axis = normalized(outline[beside] - fixed);
        const Vec2 foot = fixed + axis * dot(point - fixed, axis);
        // Along X or Z the coordinates are copied, so that the sides stay exactly straight.
        moved[beside] = {axis.z == 0 ? point.x : foot.x, axis.x == 0 ? point.z : foot.z};
    }
    return moved;
}

Polygon turned(const Polygon& outline, double radians) {
    const Vec2 centre = centreOf(outline);
    Polygon result;
    for (const Vec2 corner : outline) {
        result.push_back(centre + rotated(corner - centre, radians));
    }
    return result;
}

Vec2 centreOf(const Polygon& outline) {
    Vec2 sum;
    for (const Vec2 corner : outline) {
        sum = sum + (corner - outline.front());
    }
    return outline.front() + sum * (1 / static_cast<double>(outline.size()));
}

} // namespace sightline
