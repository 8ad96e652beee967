#include "bake/seams.hpp"

#include "geometry/portable_order.hpp"

namespace sightline {
namespace {

/// A place along a rim, in whole steps of about half a skin. Rounding to these keeps the pieces of a rim from being too
/// short to have a direction.
using Tick = std::int64_t;

struct Ticks {
    Tick from = 0;
    Tick to = 0;

    [[nodiscard]] bool holds(const Ticks& part) const { return from <= part.from && part.to <= to; }
};

/// A stretch of a crossing that is closed to the bodies with one height or one climb.
struct Closure {
    Ticks ticks;
    double limit = 0;
};

/// A stretch of another rim that faces this one, in this one's frame.
struct Partner {
    Vec3 from;
    Vec3 to;
    FloorKind kind;
    Ticks ticks{};
    std::vector<Closure> tooLow{};
    std::vector<Closure> tooHigh{};

    [[nodiscard]] Vec3 at(double x) const { return lerp(from, to, (x - from.x) / (to.x - from.x)); }

    /// Keeps the part between two planes. Returns false if none is left.
    bool keepBetween(double Vec3::*axis, double low, double high) {
        const double change = to.*axis - from.*axis;
        if (change == 0) {
            return from.*axis >= low && from.*axis <= high;
        }
        const double first = (low - from.*axis) / change;
        const double second = (high - from.*axis) / change;
        const double enters = std::max(0.0, std::min(first, second));
        const double leaves = std::min(1.0, std::max(first, second));
        std::tie(from, to) = std::pair(lerp(from, to, enters), lerp(from, to, leaves));
        return enters < leaves;
    }
};

struct Stretch {
    /// Where it ends, as a share of the rim.
    double end = 1;
    const Partner* partner = nullptr;
    std::optional<Crossing> crossing{};
    bool isBarred = false;
};

/// Joins the closures of one limit that touch, so that a wall of many triangles splits a rim only at its ends.
void merge(std::vector<Closure>& closures) {
    portable::sort(closures, {}, [](const Closure& one) { return std::pair(one.limit, one.ticks.from); });
    std::vector<Closure> merged;
    for (const Closure& one : closures) {
        if (!merged.empty() && merged.back().limit == one.limit && merged.back().ticks.to >= one.ticks.from) {
            merged.back().ticks.to = std::max(merged.back().ticks.to, one.ticks.to);
        } else {
            merged.push_back(one);
        }
    }
    closures = std::move(merged);
}

/// Finds what can be crossed to from one rim.
class RimSurvey {
public:
    RimSurvey(const FloorMesh& mesh, const Scenery& scenery, const Limits& limits, DirectedEdge rim)
        : mesh_(mesh), scenery_(scenery), limits_(limits), tolerances_(limits.tolerances()),
          frame_(mesh.vertices()[rim.from], mesh.vertices()[rim.to]), kind_(kindAlong(rim)),
          lastTick_(std::max<Tick>(1, std::llround(2 * frame_.length() / tolerances_.skin))),
          tick_(frame_.length() / static_cast<double>(lastTick_)),
          mostRise_(std::max(limits.climbs().back() + tolerances_.slack,
                             tolerances_.flush + tolerances_.stride * limits.steepestGradient())) {}

    [[nodiscard]] Bounds reach() const {
        return frame_.toWorld(Bounds{{0, -mostRise_, 0}, {frame_.length(), mostRise_, tolerances_.stride}});
    }

    void consider(DirectedEdge other) {
        const Vec3 from = frame_.toLocal(mesh_.vertices()[other.to]);
        const Vec3 to = frame_.toLocal(mesh_.vertices()[other.from]);
        // It must run the other way, to within 60 degrees.
        if (to.x - from.x <= length(xz(to - from)) / 2) {
            return;
        }
        // Each partner is wholly above the rim or wholly not, so that it is clear which side is the top of the step.
        const double level = tolerances_.flush / 2;
        for (const auto& [low, high] : {std::pair{-mostRise_, level}, {level, mostRise_}}) {
            Partner partner{from, to, {}};
            if (!partner.keepBetween(&Vec3::z, tolerances_.slack / 10, tolerances_.stride) ||
                !partner.keepBetween(&Vec3::x, 0, frame_.length()) || !partner.keepBetween(&Vec3::y, low, high)) {
                continue;
            }
            partner.ticks = {std::llround(partner.from.x / tick_), std::llround(partner.to.x / tick_)};
            if (partner.ticks.from < partner.ticks.to) {
                stretchToEnds(partner);
                partner.kind = kindAlong(other);
                closeWhereLow(partner);
                closeWhereHigh(partner);
                partners_.push_back(std::move(partner));
            }
        }
    }

    /// The stretches' partners are no longer valid once the survey is gone.
    [[nodiscard]] std::vector<Stretch> stretches() const {
        const std::vector<Tick> cuts = allCuts();
        std::vector<Stretch> found;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            Stretch next = bestOver({cuts[i - 1], cuts[i]});
            next.end = static_cast<double>(cuts[i]) / static_cast<double>(lastTick_);
            if (found.empty() || !extend(found.back(), next)) {
                found.push_back(next);
            }
        }
        return found;
    }

private:
    [[nodiscard]] const FloorKind& kindAlong(DirectedEdge rim) const {
        return mesh_.kind(mesh_.faces()[mesh_.faceAlong(rim)].kind);
    }

    /// Round the corner of a step, the lower rim is a skin longer than the upper one. That is not worth a vertex.
    void stretchToEnds(Partner& partner) const {
        constexpr Tick mostTicks = 3;
        if (partner.ticks.to - partner.ticks.from < 4 * mostTicks) {
            return;
        }
        if (partner.ticks.from <= mostTicks) {
            partner.from = partner.at(0);
            partner.ticks.from = 0;
        }
        if (partner.ticks.to >= lastTick_ - mostTicks) {
            partner.to = partner.at(frame_.length());
            partner.ticks.to = lastTick_;
        }
    }

    static bool extend(Stretch& last, const Stretch& next) {
        if (last.crossing && next.crossing) {
            if (last.partner != next.partner || last.crossing->kind.footing != next.crossing->kind.footing) {
                return false;
            }
            last.crossing->rise = {std::min(last.crossing->rise.low, next.crossing->rise.low),
                                   std::max(last.crossing->rise.high, next.crossing->rise.high)};
        } else if (last.crossing || next.crossing) {
            return false;
        }
        last.end = next.end;
        last.isBarred = last.isBarred || next.isBarred;
        return true;
    }

    /// More than the room that a bridge needs, and less than a floor always has.
    [[nodiscard]] double margin() const { return 0.6 * tolerances_.skin; }

    void close(const Facet& facet, double limit, std::vector<Closure>& closures) const {
        if (!facet.empty()) {
            const auto [first, last] = std::ranges::minmax(facet.corners(), {}, &Vec3::x);
            closures.push_back({{std::llround(std::floor((first.x - margin()) / tick_)),
                                 std::llround(std::ceil((last.x + margin()) / tick_))},
                                limit});
        }
    }

    /// The space above the gap and a little to each side of it.
    [[nodiscard]] Bounds spaceOver(const Partner& partner, double before, double beyond) const {
        return {{partner.from.x - margin(), std::min({0.0, partner.from.y, partner.to.y}), -before},
                {partner.to.x + margin(), std::max({0.0, partner.from.y, partner.to.y}) + limits_.heights().back(),
                 std::max(partner.from.z, partner.to.z) + beyond}};
    }

    static bool isAbove(const Partner& partner) { return partner.from.y + partner.to.y > 0; }

    /// Closes the stretches where something stands in the gap or hangs over it.
    void closeWhereLow(Partner& partner) const {
        const auto overTop = [&](Vec3 point) { return point.y - (isAbove(partner) ? partner.at(point.x).y : 0); };
        frame_.forEachFacetIn(scenery_, spaceOver(partner, margin(), margin()), [&](Facet facet) {
            facet.keep([&](Vec3 point) { return overTop(point) - tolerances_.stepOver; });
            facet.keep([&](Vec3 point) { return partner.at(point.x).z + margin() - point.z; });
            for (const double height : limits_.heights()) {
                const auto isUnder = [&](Vec3 point) { return height - tolerances_.flush - overTop(point); };
                close(Facet(facet).keep(isUnder), height, partner.tooLow);
            }
        });
        merge(partner.tooLow);
    }

    /// Closes the stretches where the top of a step is too shallow for a foot, because a higher step or a wall rises
    /// behind it. That is what keeps a skirting board from halving a step.
    void closeWhereHigh(Partner& partner) const {
        const double rise = std::max(std::abs(partner.from.y), std::abs(partner.to.y));
        if (rise < 2 * tolerances_.flush) {
            return;
        }
        const double before = isAbove(partner) ? 0 : tolerances_.foothold;
        const double beyond = isAbove(partner) ? tolerances_.foothold : 0;
        const auto overFoot = [&](Vec3 point) { return point.y - (isAbove(partner) ? 0 : partner.at(point.x).y); };
        frame_.forEachFacetIn(scenery_, spaceOver(partner, before, beyond), [&](Facet facet) {
            facet.keep([&](Vec3 point) { return partner.at(point.x).z + beyond - point.z; });
            for (const double climb : limits_.climbs()) {
                const double bottom = std::max(climb + tolerances_.slack, rise + slopeAllowance());
                const auto isOver = [&](Vec3 point) { return overFoot(point) - bottom; };
                const auto isUnder = [&](Vec3 point) { return bottom + tolerances_.stepOver - overFoot(point); };
                close(Facet(facet).keep(isOver).keep(isUnder), climb, partner.tooHigh);
            }
        });
        merge(partner.tooHigh);
    }

    /// How much a walkable floor can rise within a foothold.
    [[nodiscard]] double slopeAllowance() const {
        return tolerances_.flush + tolerances_.foothold * std::min(1.0, limits_.steepestGradient());
    }

    [[nodiscard]] std::vector<Tick> allCuts() const {
        std::vector<Tick> cuts{0, lastTick_};
        for (const Partner& partner : partners_) {
            const auto add = [&](Tick tick) { cuts.push_back(std::clamp(tick, partner.ticks.from, partner.ticks.to)); };
            add(partner.ticks.from);
            add(partner.ticks.to);
            for (const std::vector<Closure>* closures : {&partner.tooLow, &partner.tooHigh}) {
                for (const Closure& closure : *closures) {
                    add(closure.ticks.from);
                    add(closure.ticks.to);
                }
            }
            for (const double climb : limits_.climbs()) {
                if (Partner part{partner.from, partner.to, {}}; part.keepBetween(&Vec3::y, -climb, climb)) {
                    add(std::llround(part.from.x / tick_));
                    add(std::llround(part.to.x / tick_));
                }
            }
        }
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
        return cuts;
    }

    /// The crossing to the nearest partner that some body can step to.
    [[nodiscard]] Stretch bestOver(const Ticks& ticks) const {
        const double from = static_cast<double>(ticks.from) * tick_;
        const double to = static_cast<double>(ticks.to) * tick_;
        Stretch best;
        double least = infinity;
        for (const Partner& partner : partners_) {
            if (!partner.ticks.holds(ticks)) {
                continue;
            }
            const Vec3 middle = partner.at((from + to) / 2);
            if (middle.z >= least) {
                continue;
            }
            const Footing footing = footingOver(partner, ticks);
            if (limits_.admitsAny(footing)) {
                const auto [low, high] = std::minmax({partner.at(from).y, partner.at(to).y});
                const FloorKind kind{std::max(kind_.region, partner.kind.region), limits_.rounded(footing)};
                best = {.partner = &partner, .crossing = Crossing{kind, {low, high}}};
                least = middle.z;
            } else if (!best.crossing) {
                best.isBarred = true;
            }
        }
        return best;
    }

    [[nodiscard]] Footing footingOver(const Partner& partner, const Ticks& ticks) const {
        const auto xAt = [&](double share) {
            return std::lerp(static_cast<double>(ticks.from), static_cast<double>(ticks.to), share) * tick_;
        };
        const Vec3 middle = partner.at(xAt(0.5));
        const double rise = std::abs(middle.y);
        Footing footing{std::min(kind_.footing.headroom, partner.kind.footing.headroom),
                        portable::atan2(std::max(0.0, rise - tolerances_.flush), middle.z) * 180 / pi, rise};
        for (const Closure& closure : partner.tooLow) {
            if (closure.ticks.holds(ticks)) {
                footing.headroom = std::min(footing.headroom, closure.limit - tolerances_.slack);
            }
        }
        for (const Closure& closure : partner.tooHigh) {
            if (closure.ticks.holds(ticks)) {
                footing.step = std::max(footing.step, closure.limit + 2 * tolerances_.slack);
            }
        }
        if (rise >= 2 * tolerances_.flush) {
            double least = infinity;
            for (const double share : {0.5, 0.2, 0.8}) {
                least = least > 0 ? std::min(least, stepFromBehind(partner, xAt(share))) : 0;
            }
            footing.step = std::max(footing.step, least);
        }
        return footing;
    }

    /// The height of a step from a foothold back from its foot. That is more than the step's own if its foot is only a
    /// ledge.
    [[nodiscard]] double stepFromBehind(const Partner& partner, double x) const {
        const Vec3 far = partner.at(x);
        const double top = std::max(far.y, 0.0);
        const double foot = std::min(far.y, 0.0);
        const double z = isAbove(partner) ? -tolerances_.foothold : far.z + tolerances_.foothold;
        const double start = top + slopeAllowance();
        const auto hit =
            scenery_.firstHit(frame_.toWorld(Vec3{x, start, z}), frame_.toWorld(Vec3{x, foot - mostRise_, z}));
        // With no ground there, the ledge cannot be reached from that side, and so is no way round a high step.
        const double ground = hit ? frame_.toLocal(hit->point).y : foot;
        return ground < foot - slopeAllowance() ? top - ground : 0;
    }

    const FloorMesh& mesh_;
    const Scenery& scenery_;
    const Limits& limits_;
    const BakeTolerances& tolerances_;
    RimFrame frame_;
    FloorKind kind_;
    Tick lastTick_;
    double tick_;
    double mostRise_;
    std::vector<Partner> partners_;
};

} // namespace

Bounds RimFrame::toWorld(const Bounds& local) const {
    Bounds bounds;
    for (const double x : {local.low.x, local.high.x}) {
        for (const double z : {local.low.z, local.high.z}) {
            bounds.include({toWorld(Vec3{x, local.low.y, z}), toWorld(Vec3{x, local.high.y, z})});
        }
    }
    return bounds;
}

std::vector<Seam> findSeams(FloorMesh& mesh, const Scenery& scenery, const Limits& limits, const Workers& workers) {
    workers.beginStage("Baking: finding steps and gaps");
    const std::vector<DirectedEdge> rims = mesh.rims(workers);
    const BoundingTree tree = treeOf(mesh, rims, workers);
    std::vector<std::vector<Stretch>> stretches(rims.size());
    inParallel(rims.size(), 64, workers, [&](std::size_t i) {
        RimSurvey survey(mesh, scenery, limits, rims[i]);
        tree.forEachOverlapping(survey.reach(), [&](std::uint32_t other) { survey.consider(rims[other]); });
        stretches[i] = survey.stretches();
    });

    std::vector<Seam> seams;
    for (std::size_t i = 0; i < rims.size(); ++i) {
        DirectedEdge rest = rims[i];
        double done = 0;
        for (const Stretch& stretch : stretches[i]) {
            const VertexId end = stretch.end < 1 ? mesh.splitRim(rest, (stretch.end - done) / (1 - done)) : rest.to;
            seams.push_back({{std::exchange(rest.from, end), end}, stretch.crossing, stretch.isBarred});
            done = stretch.end;
        }
    }
    return seams;
}

} // namespace sightline
