#include "search/diagnosis/gaps.hpp"

namespace sightline {
namespace {

class GapFinder {
public:
    explicit GapFinder(const WorldState& world, AccessMask barrier = 0)
        : terrain_(world.terrain()), erosion_(world.contents().erodedBy) {
        meter_.setBarrier(barrier);
    }

    std::vector<Segment> solidsNear(const SurfacePoint& from, Vec2 to, double widest) {
        const std::span<const Segment> found =
            meter_.solidsNear(terrain_, from, to, std::max(0.0, widest - 2 * erosion_));
        return {found.begin(), found.end()};
    }

    [[nodiscard]] double widthOf(const Segment& across) const {
        return distance(across.from, across.to) + 2 * erosion_;
    }

    /// Returns the gap if `across` really is one: a disc with it as diameter fits there, and touches a solid at both
    /// ends. `on` is a surface point on the segment, and says which floor is meant.
    std::optional<Gap> confirm(const SurfacePoint& on, const Segment& across) {
        const double span = distance(across.from, across.to);
        if (span <= terrain_.surface().epsilon()) {
            return std::nullopt;
        }
        const auto middle = raycastTo(terrain_.surface(), on, across.at(0.5));
        if (!middle || placementAt(terrain_, meter_, middle->end, {0.499 * span, ~solidBit}) != Placement::Free ||
            !touchesBothEnds(middle->end, across)) {
            return std::nullopt;
        }
        const double y = terrain_.surface().height(middle->end);
        return Gap{atHeight(across.at(-erosion_ / span), y), atHeight(across.at(1 + erosion_ / span), y)};
    }

    /// Replaces `tightest` with any narrower gap that the leg crosses.
    void inspectLeg(const SurfacePoint& from, Vec2 to, double widest, std::optional<Gap>& tightest) {
        const Surface& surface = terrain_.surface();
        const Segment leg{from.point, to};
        const auto widthToBeat = [&] { return tightest ? tightest->width() : widest; };
        const std::vector<Segment> solids = solidsNear(from, to, widthToBeat());
        for (const Segment& first : solids) {
            for (const Segment& second : solids) {
                const Segment across{first.from, nearestPoint(second, first.from)};
                if (widthOf(across) >= widthToBeat() ||
                    squaredDistance(leg, across) > surface.epsilon() * surface.epsilon()) {
                    continue;
                }
                const auto cast =
                    raycastTo(surface, from, leg.at(std::clamp(crossingParameter(leg, across).value_or(0), 0.0, 1.0)));
                if (const auto gap = confirm(cast ? cast->end : from, across)) {
                    tightest = gap;
                }
            }
        }
    }

private:
    /// Whether both ends of the segment lie on solids of the middle's own floor. A long leg can pass near the solids of
    /// several floors, and two solids on different floors make no gap.
    bool touchesBothEnds(const SurfacePoint& middle, const Segment& across) {
        const double slack = 0.01 * distance(across.from, across.to);
        const std::span<const Segment> solids = meter_.solidsNear(terrain_, middle, middle.point, 51 * slack);
        return std::ranges::all_of(std::array{across.from, across.to}, [&](Vec2 end) {
            return std::ranges::any_of(
                solids, [&](const Segment& solid) { return squaredDistance(solid, end) < slack * slack; });
        });
    }

    const Terrain& terrain_;
    double erosion_;
    ClearanceMeter meter_;
};

} // namespace

std::vector<Gap> oneForEachDoorway(const WorldState& world, std::span<const Gap> gaps) {
    ClearanceMeter meter;
    // Two doorways side by side are as close as the two ends of one, but have a pillar between them.
    const auto isInSight = [&](const Gap& one, const Gap& other) {
        const auto from = world.surface().project(one.middle());
        return from && meter.isClear(world.terrain(), *from, xz(other.middle()), smallestRadius(world.surface()));
    };
    std::vector<Box> boxes;
    std::ranges::transform(gaps, std::back_inserter(boxes),
                           [](const Gap& gap) { return Box::around(xz(gap.from), xz(gap.to)); });
    const BoxIndex index(boxes);
    std::vector<bool> isRepeat(gaps.size());
    std::vector<Gap> kept;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (isRepeat[i]) {
            continue;
        }
        const Gap& gap = kept.emplace_back(gaps[i]);
        index.forEachOverlapping(boxes[i].grown(1.5 * gap.width()), [&](std::uint32_t other) {
            isRepeat[other] = isRepeat[other] || (distance(gaps[other].middle(), gap.middle()) < 1.5 * gap.width() &&
                                                  isInSight(gap, gaps[other]));
        });
    }
    return kept;
}

std::optional<Gap> tightestGap(const WorldState& world, std::span<const Waypoint> route, double widest,
                               AccessMask barrier) {
    GapFinder finder(world, barrier);
    std::optional<Gap> tightest;
    // Looking for narrow gaps first keeps the number of solids to compare small.
    for (const double width : {widest / 16, widest / 4, widest}) {
        if (tightest || width <= 0) {
            break;
        }
        for (std::size_t i = 1; i < route.size(); ++i) {
            if (!route[i].link.valid()) {
                finder.inspectLeg(route[i - 1].place, route[i].place.point, width, tightest);
            }
        }
    }
    return tightest;
}

std::vector<Gap> findAllGaps(const WorldState& world, double narrowest, double widest) {
    GapFinder finder(world);
    std::vector<Gap> gaps;
    world.graph().sites().forEach([&](SiteId, const Site& site) {
        if (site.kind != SiteKind::Corner) {
            return;
        }
        const SurfacePoint corner = site.view.surfacePoint();
        for (const Segment& solid : finder.solidsNear(corner, corner.point, widest)) {
            const Segment across{corner.point, nearestPoint(solid, corner.point)};
            const double width = finder.widthOf(across);
            if (width < narrowest || width >= widest) {
                continue;
            }
            if (const auto gap = finder.confirm(corner, across)) {
                gaps.push_back(*gap);
            }
        }
    });
    std::ranges::stable_sort(gaps, {}, &Gap::width);
    return gaps;
}

} // namespace sightline
