#include "search/tightest_gap.hpp"

namespace sightline {
namespace {

class GapFinder {
public:
    GapFinder(const Terrain& terrain, double widest) : terrain_(terrain), width_(widest) {}

    void inspectLeg(const Place& from, Vec2 to) {
        const std::span<const Segment> found = meter_.solidsNear(terrain_, from, to, width_);
        const std::vector<Segment> solids(found.begin(), found.end());
        for (const Segment& first : solids) {
            for (const Segment& second : solids) {
                if (first.box().grown(width_).overlaps(second.box())) {
                    inspect(from, to, {first.from, nearestPoint(second, first.from)});
                }
            }
        }
    }

    [[nodiscard]] const std::optional<Gap>& gap() const { return gap_; }

private:
    void inspect(const Place& from, Vec2 to, const Segment& across) {
        const Surface& surface = terrain_.surface();
        const Segment leg{from.point, to};
        const double width = distance(across.from, across.to);
        if (width >= width_ || width <= surface.hairline() ||
            squaredDistance(leg, across) > surface.hairline() * surface.hairline()) {
            return;
        }
        // It is a true gap if a disc fills it, on the floor that the leg is on.
        const auto crossing =
            headFor(surface, from, leg.at(std::clamp(crossingParameter(leg, across).value_or(0), 0.0, 1.0)));
        const auto beside = crossing ? headFor(surface, crossing->end, across.at(0.5)) : std::nullopt;
        const auto middle = beside ? std::optional(beside->end) : std::nullopt;
        if (middle && footingAt(terrain_, meter_, *middle, {0.499 * width, ~solidGate}) == Footing::Free &&
            touchesBothEnds(*middle, across)) {
            const double y = surface.height(*middle);
            gap_ = Gap{atHeight(across.from, y), atHeight(across.to, y)};
            width_ = width;
        }
    }

    /// A long leg passes near the solids of several floors, and two of those make no gap.
    bool touchesBothEnds(const Place& middle, const Segment& across) {
        const double slack = 0.01 * distance(across.from, across.to);
        const std::span<const Segment> solids = meter_.solidsNear(terrain_, middle, middle.point, 51 * slack);
        return std::ranges::all_of(std::array{across.from, across.to}, [&](Vec2 end) {
            return std::ranges::any_of(
                solids, [&](const Segment& solid) { return squaredDistance(solid, end) < slack * slack; });
        });
    }

    const Terrain& terrain_;
    ClearanceMeter meter_;
    double width_;
    std::optional<Gap> gap_;
};

} // namespace

std::optional<Gap> tightestGap(const Terrain& terrain, std::span<const Waypoint> route, double widest) {
    // Looking for narrow gaps first keeps the number of solids to compare small.
    for (const double share : {1.0 / 16, 1.0 / 4, 1.0}) {
        GapFinder finder(terrain, widest * share);
        for (std::size_t i = 1; i < route.size(); ++i) {
            if (!route[i].link.valid()) {
                finder.inspectLeg(route[i - 1].view.place(), route[i].view.point);
            }
        }
        if (finder.gap()) {
            return finder.gap();
        }
    }
    return std::nullopt;
}

} // namespace sightline
