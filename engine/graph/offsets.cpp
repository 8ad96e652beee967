#include "graph/offsets.hpp"

#include "geometry/tolerances.hpp"

namespace sightline {
namespace {

constexpr double maxPieceAngle = pi / 4;
/// A right angle that has been turned and rounded is often a little more, and should not gain a node by that.
constexpr double pieceSlack = 0.01;

struct Interval {
    double low = 0;
    double high = infinity;

    [[nodiscard]] bool isEmpty() const { return low > high; }
};

Interval both(const Interval& a, const Interval& b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

/// The radii r at which `direction.at(r)` does not point against the normal.
Interval whereNotAgainst(const OffsetPoint& direction, Vec2 normal, double slack) {
    const double constant = dot(direction.origin, normal) + slack;
    const double slope = dot(direction.offset, normal) + tangentSlack;
    if (constant >= 0) {
        return {0, slope >= 0 ? infinity : -constant / slope};
    }
    if (slope > 0) {
        return {-constant / slope, infinity};
    }
    constexpr Interval none{1, 0};
    return none;
}

/// The radii at which the end accepts the direction, one interval for each way round the corner.
std::array<Interval, 2> acceptedRadii(const EdgeEnd& end, const OffsetPoint& direction, double slack) {
    std::array<Interval, 2> ways;
    for (std::size_t way = 0; way < 2; ++way) {
        ways[way] = whereNotAgainst(direction, end.sideNormals[way], slack);
        if (end.mustBeTangent && !ways[way].isEmpty()) {
            ways[way] = both(ways[way], whereNotAgainst(direction, end.sideNormals[1 - way] * -1, slack));
        }
    }
    return ways;
}

double angleOf(Vec2 origin, Vec2 from, Vec2 to) {
    return std::abs(angleBetween(from - origin, to - origin));
}

FaceId faceAtBearing(const Viewpoint& view, double bearing) {
    for (const Sector& sector : view.sectors) {
        bearing -= angleOf(view.point, sector.cone.right, sector.cone.left);
        if (bearing <= 0) {
            return sector.face;
        }
    }
    return view.sectors.back().face;
}

} // namespace

std::vector<Node> makeNodes(const Site& site) {
    const Viewpoint& view = site.view;
    if (site.kind != SiteKind::Corner) {
        Node node;
        node.position.origin = view.point;
        node.face = view.surfacePoint().face;
        node.isLinkEnd = site.kind == SiteKind::LinkEnd;
        return {node};
    }
    const double turn = std::max(0.0, site.angle - pi);
    const double pieces = std::max(1.0, std::ceil(turn / maxPieceAngle - pieceSlack));
    const double half = turn / pieces / 2;
    const Vec2 wall = normalized(view.sectors.front().cone.right - view.point);
    std::vector<Node> nodes(static_cast<std::size_t>(pieces));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const double fromNormal = static_cast<double>(2 * i + 1) * half;
        Node& node = nodes[i];
        node.bearing = pi / 2 + fromNormal;
        node.position = {view.point, rotated(leftOf(wall), fromNormal) * (1 / portable::cos(half))};
        node.sideNormals = {rotated(leftOf(wall), fromNormal - half), rotated(leftOf(wall), fromNormal + half)};
        node.face = faceAtBearing(view, node.bearing);
    }
    return nodes;
}

std::optional<double> leastUsefulRadius(const EdgeEnd& a, const EdgeEnd& b) {
    const OffsetPoint forward{b.position.origin - a.position.origin, b.position.offset - a.position.offset};
    const double slack = tangentSlack * (std::abs(forward.origin.x) + std::abs(forward.origin.z));
    const Interval roomy{0, std::min(a.room, b.room) / squeezeShare};
    std::optional<double> least;
    for (const Interval& atA : acceptedRadii(a, forward, slack)) {
        if (both(atA, roomy).isEmpty()) {
            continue;
        }
        for (const Interval& atB : acceptedRadii(b, {forward.origin * -1, forward.offset * -1}, slack)) {
            if (const Interval useful = both(both(atA, atB), roomy); !useful.isEmpty()) {
                least = std::min(least.value_or(infinity), useful.low);
            }
        }
    }
    return least;
}

std::optional<double> bearingOf(const Site& site, FaceId face, Vec2 towards) {
    const Vec2 origin = site.view.point;
    double bearing = 0;
    for (const Sector& sector : site.view.sectors) {
        if (sector.face == face && coneContains(origin, sector.cone, towards)) {
            return bearing + angleOf(origin, sector.cone.right, towards);
        }
        bearing += angleOf(origin, sector.cone.right, sector.cone.left);
    }
    return std::nullopt;
}

} // namespace sightline
