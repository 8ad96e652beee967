#include "search/diagnosis/blockages.hpp"

#include "geometry/tolerances.hpp"
#include "search/diagnosis/causes.hpp"
#include "search/diagnosis/reachability.hpp"

namespace sightline {
namespace {

/// A change is ranked by the length of the route that it opens plus this many times its own size, and the lowest rank
/// is reported first. So a small crate in a distant doorway comes before the long wall that is straight ahead.
constexpr double weightOfSize = 4;
/// Once removing some obstacle or zone has opened a way, those that are more than this many times as large are taken to
/// be walls and not doors, and are not tried.
constexpr double wallRatio = 3;
constexpr std::size_t mostTrials = 40;
constexpr std::size_t mostOtherWays = 4;

struct Blockage {
    double rank = 0;
    Diagnosis diagnosis;
    TrialEdit edit;
};

bool isNearLinkEnd(const WorldState& world, const Box& box) {
    bool isNear = false;
    world.layout().links.forEach([&](LinkId, const PlacedLink& link) {
        isNear =
            isNear || std::ranges::any_of(link.ends, [&](const auto& end) { return end && box.contains(end->point); });
    });
    return isNear;
}

/// Whether no wall and no other obstacle reaches into the box.
bool standsAlone(const Terrain& terrain, const Box& box) {
    bool isAlone = terrain.obstacles().near(box).size() <= 1;
    terrain.surface().forEachFaceNear(box, [&](FaceId face) {
        for (std::size_t side = 0; isAlone && side < 3; ++side) {
            isAlone = terrain.surface().face(face).neighbours[side].valid() ||
                      !meets(terrain.surface().side(face, side), box);
        }
    });
    return isAlone;
}

class BlockageFinder {
public:
    explicit BlockageFinder(Planner& failed)
        : failed_(failed), world_(failed.world()), radius_(failed.query().agent.radius), edits_(trialEditsFor(failed)),
          trial_(failed), fromStart_(failed.graph()), toGoal_(failed.graph(), failed.state()) {
        meter_.setBarrier(failed.graph().filter().limits().barrier);
    }

    /// The ways that one change would open, best first.
    std::vector<Blockage> singleChanges() {
        std::vector<Blockage> ways;
        double largest = infinity;
        std::size_t trials = 0;
        for (const TrialEdit& edit : edits_) {
            const bool isWall = edit.footprint != nullptr && edit.size > largest;
            if (isWall || trials == mostTrials || !mayOpenAlone(edit)) {
                continue;
            }
            ++trials;
            trial_.apply(edit);
            const TrialRoute route = trial_.route(radius_);
            trial_.undo(edit);
            if (!route.exists()) {
                continue;
            }
            if (auto diagnosis = describeCause(failed_, edit, route)) {
                ways.push_back({route.length + weightOfSize * edit.size, std::move(*diagnosis), edit});
                if (edit.footprint != nullptr) {
                    largest = std::min(largest, wallRatio * edit.size);
                }
            }
        }
        addWidestGap(ways);
        std::ranges::stable_sort(ways, {}, &Blockage::rank);
        return ways;
    }

    /// For when no single change is enough: a set of changes that opens a way, and from which none can be left out.
    std::vector<Diagnosis> combinedChanges() {
        TrialRoute route = relax(radius_);
        if (!route.exists()) {
            const TrialRoute widest = trial_.widestRoute();
            if (!widest.exists()) {
                return {};
            }
            undoAll();
            route = relax(widest.radius);
        }
        // Most of the changes are nowhere near the route, and can all be taken back at once.
        undoWhere(
            [&](const TrialEdit& edit) {
                return edit.kind == TrialEdit::Kind::RemoveObstacle && !describeCause(failed_, edit, route);
            },
            route);
        for (const TrialEdit* each : std::vector(applied_.rbegin(), applied_.rend())) {
            undoWhere([&](const TrialEdit& edit) { return &edit == each; }, route);
        }
        std::vector<Diagnosis> changes;
        for (const TrialEdit* edit : applied_) {
            if (auto diagnosis = describeCause(failed_, *edit, route)) {
                changes.push_back(std::move(*diagnosis));
            }
        }
        if (route.radius < radius_) {
            trial_.route(route.radius);
            changes.push_back(describeNarrowGap(failed_, trial_.world(), route).diagnosis);
        }
        return changes;
    }

private:
    /// Returns false if the change alone cannot open a way, which is far quicker to tell than by trying it. An obstacle
    /// or a zone must border both on ground that the start reaches and on ground that leads to the goal.
    bool mayOpenAlone(const TrialEdit& edit) {
        if (edit.kind == TrialEdit::Kind::OpenLink) {
            const auto& [from, to] = world_.layout().links[world_.linkIds().at(edit.id)].ends;
            const auto isReached = [&](const std::optional<SurfacePoint>& end) {
                return end && fromStart_.reachesIsland(world_.surface().island(end->face));
            };
            return isReached(from) || isReached(to);
        }
        if (edit.footprint == nullptr) {
            return true;
        }
        const double margin = 1.1 * radius_ + touchingEpsilons * world_.surface().epsilon();
        const Box near = edit.footprint->box.grown(2 * margin);
        if (isNearLinkEnd(world_, near)) {
            return true;
        }
        return (world_.terrain().hasRestrictions() || !standsAlone(world_.terrain(), near)) &&
               borders(*edit.footprint, margin,
                       [&](const SurfacePoint& surfacePoint) { return toGoal_.leadsToGoal(surfacePoint); }) &&
               borders(*edit.footprint, margin,
                       [&](const SurfacePoint& surfacePoint) { return fromStart_.reaches(surfacePoint); });
    }

    /// Whether the agent can stand beside the footprint at some point that passes the test.
    bool borders(const Footprint& footprint, double margin, const std::function<bool(const SurfacePoint&)>& test) {
        const auto [low, high] = footprint.heights;
        const Vec3 centre = atHeight(footprint.box.centre(), (low + high) / 2);
        const double within = length(atHeight(footprint.box.size(), high - low)) / 2 + 2 * margin;
        return low <= high &&
               nearestFreePoint(world_.terrain(), meter_, centre, within, failed_.graph().filter().limits(),
                                [&](const SurfacePoint& surfacePoint) {
                                    return isNearOutline(footprint.outline, surfacePoint.point, margin) &&
                                           test(surfacePoint);
                                });
    }

    void addWidestGap(std::vector<Blockage>& ways) {
        trial_.closeNarrowLinks(true);
        const TrialRoute route = trial_.widestRoute();
        if (route.exists()) {
            const GapDiagnosis gap = describeNarrowGap(failed_, trial_.world(), route);
            // Moving a wall of the mesh counts as removing an obstacle that spans half the map.
            double size = length(world_.surface().bounds().size()) / 2;
            for (const Footprint* solid : gap.solids) {
                if (solid != nullptr) {
                    size = std::min(size, length(solid->box.size()));
                }
            }
            // "The gap beside this obstacle is too narrow" says more than "this obstacle seals the way". So the gap
            // replaces those findings, and takes the best of their ranks.
            double rank = route.length + weightOfSize * size;
            std::erase_if(ways, [&](const Blockage& way) {
                const bool isSide = way.edit.kind == TrialEdit::Kind::RemoveObstacle &&
                                    std::ranges::any_of(gap.solids, [&](const Footprint* solid) {
                                        return solid != nullptr && solid->id == way.edit.id;
                                    });
                if (isSide) {
                    rank = std::min(rank, way.rank);
                }
                return isSide;
            });
            ways.push_back({rank, gap.diagnosis, {}});
        }
        trial_.closeNarrowLinks(false);
    }

    /// Makes ever larger changes until there is a route, or all are made.
    TrialRoute relax(double radius) {
        TrialRoute route = trial_.route(radius);
        for (auto next = edits_.begin(); !route.exists() && next != edits_.end();) {
            for (const double largest = 2 * next->size; next != edits_.end() && next->size <= largest; ++next) {
                trial_.apply(*next);
                applied_.push_back(&*next);
            }
            route = trial_.route(radius);
        }
        return route;
    }

    void undoAll() {
        for (const TrialEdit* edit : std::exchange(applied_, {})) {
            trial_.undo(*edit);
        }
    }

    /// Takes back the changes that pass the test, unless that leaves no route.
    void undoWhere(const std::function<bool(const TrialEdit&)>& isSpare, TrialRoute& route) {
        std::vector<const TrialEdit*> kept;
        std::vector<const TrialEdit*> spare;
        for (const TrialEdit* edit : applied_) {
            if (isSpare(*edit)) {
                spare.push_back(edit);
            } else {
                kept.push_back(edit);
            }
        }
        std::ranges::for_each(spare, [&](const TrialEdit* edit) { trial_.undo(*edit); });
        if (TrialRoute without = trial_.route(route.radius); without.exists()) {
            route = std::move(without);
            applied_ = std::move(kept);
        } else {
            std::ranges::for_each(spare, [&](const TrialEdit* edit) { trial_.apply(*edit); });
        }
    }

    Planner& failed_;
    const WorldState& world_;
    double radius_;
    std::vector<TrialEdit> edits_;
    TrialWorld trial_;
    Reachability fromStart_;
    GoalReachability toGoal_;
    ClearanceMeter meter_;
    std::vector<const TrialEdit*> applied_;
};

} // namespace

Diagnosis findBlockages(Planner& failed) {
    BlockageFinder finder(failed);
    if (std::vector<Blockage> ways = finder.singleChanges(); !ways.empty()) {
        Diagnosis best = std::move(ways.front().diagnosis);
        for (std::size_t i = 1; i < ways.size() && i <= mostOtherWays; ++i) {
            best.otherWays.push_back(std::move(ways[i].diagnosis));
        }
        return best;
    }
    const std::vector<Diagnosis> changes = finder.combinedChanges();
    if (changes.empty()) {
        return {Diagnosis::Cause::Unknown, "nothing that the agent can reach leads to the goal", std::nullopt};
    }
    Diagnosis all = changes.front();
    for (const Diagnosis& change : std::span(changes).subspan(1)) {
        all.reason += ", and " + change.reason;
        all.alsoNeeded.push_back(change);
    }
    if (changes.size() > 1) {
        all.reason = std::to_string(changes.size()) + " things shut the way: " + all.reason;
    }
    return all;
}

} // namespace sightline
