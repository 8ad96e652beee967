#include "graph/border_crossings.hpp"

namespace sightline {
namespace {

/// Nothing unless each passes clearly through the other. Where they only touch, there is a marker already.
std::optional<Vec2> clearCrossing(const Segment& a, const Segment& b, double epsilon) {
    const auto straddles = [&](const Segment& line, const Segment& other) {
        const Vec2 along = normalized(line.to - line.from);
        const auto [low, high] =
            std::minmax({cross(along, other.from - line.from), cross(along, other.to - line.from)});
        return low < -epsilon && high > epsilon;
    };
    if (!a.box().overlaps(b.box()) || !straddles(a, b) || !straddles(b, a)) {
        return std::nullopt;
    }
    const std::optional<double> t = crossingParameter(a, b);
    return t ? std::optional(a.at(*t)) : std::nullopt;
}

class CrossingFinder {
public:
    CrossingFinder(const Layout& layout, const Box& box, std::vector<Marker>& markers)
        : terrain_(layout.terrain), box_(box), markers_(markers) {}

    void crossZones(const ZoneFootprint& upper, const Segment& side) {
        terrain_.zones().forEachNear(side.box(), [&](const ZoneFootprint& lower) {
            if (lower.layer >= upper.layer || lower.heights.low > upper.heights.high + epsilon() ||
                lower.heights.high < upper.heights.low - epsilon()) {
                return;
            }
            for (std::size_t i = 0; i < lower.outline.size(); ++i) {
                add(upper, &lower, clearCrossing(side, sideOf(lower.outline, i), epsilon()));
            }
        });
    }

    /// It reads the detail mesh, because the cells differ between an edit and a rebuild.
    void crossMesh(const ZoneFootprint& zone, const Segment& side) {
        const DetailMesh& mesh = terrain_.surface().detail();
        const auto costsOf = [&](FaceId face) { return terrain_.groundOf(mesh.face(face).region).costs; };
        mesh.forEachFaceNear(side.box(), [&](FaceId face) {
            for (std::size_t i = 0; i < 3; ++i) {
                const FaceId beside = mesh.face(face).neighbours[i];
                if (beside.valid() && face < beside && costsOf(face) != costsOf(beside) && zone.coversDetail(face)) {
                    add(zone, nullptr, clearCrossing(side, mesh.side(face, i), epsilon()));
                }
            }
        });
    }

private:
    [[nodiscard]] double epsilon() const { return terrain_.surface().epsilon(); }

    /// Whether a third zone leaves the same ground all round the point. A heap of zones has very many such crossings.
    [[nodiscard]] bool isBuried(const ZoneFootprint& upper, const ZoneFootprint* lower, Vec2 point) const {
        bool isCovered = false;
        terrain_.zones().forEachNear({point, point}, [&](const ZoneFootprint& third) {
            isCovered = isCovered || (&third != &upper && &third != lower &&
                                      (third.layer > upper.layer || third.region == upper.region) &&
                                      containment(third.outline, point) == Containment::Inside);
        });
        return isCovered;
    }

    void add(const ZoneFootprint& upper, const ZoneFootprint* lower, std::optional<Vec2> point) {
        if (!point || !box_.contains(*point) || isBuried(upper, lower, *point)) {
            return;
        }
        for (const SurfacePoint& surfacePoint : surfacePointsOn(terrain_.surface(), upper, *point)) {
            markers_.push_back({surfacePoint});
        }
    }

    const Terrain& terrain_;
    Box box_;
    std::vector<Marker>& markers_;
};

} // namespace

void appendBorderCrossings(const Layout& layout, const Box& box, std::vector<Marker>& markers) {
    CrossingFinder finder(layout, box, markers);
    layout.terrain.zones().forEachNear(box, [&](const ZoneFootprint& zone) {
        for (std::size_t i = 0; i < zone.outline.size(); ++i) {
            if (const Segment side = sideOf(zone.outline, i); side.box().overlaps(box)) {
                finder.crossZones(zone, side);
                if (!layout.terrain.hasOneBareGround()) {
                    finder.crossMesh(zone, side);
                }
            }
        }
    });
}

} // namespace sightline
