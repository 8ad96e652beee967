#include "search/spatial/best_goal.hpp"
#include "search/spatial/connection_memo.hpp"
#include "surface/surface_builder.hpp"

#include <sightline/spatial_query.hpp>

namespace sightline {
namespace {

/// SplitMix64 (Steele, Lea and Flood, 2014). It is quick to seed, and seeds that are close give unrelated numbers.
class SplitMix {
public:
    explicit SplitMix(std::uint64_t seed) : state_(seed) {}

    /// From 0 up to 1.
    double next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
    }

private:
    std::uint64_t state_;
};

} // namespace

/// What a SpatialQuery holds.
class SpatialQueryState {
public:
    SpatialQueryState(Planner planner, QueryFilter filter)
        : planner_(std::move(planner)), graph_(planner_.world(), std::move(filter)),
          version_(planner_.world().log().version()) {
        graph_.refresh();
    }

    /// Catches up with the world's edits. The graph has no goal.
    AgentGraph& graph() {
        if (const auto now = world().log().version(); std::exchange(version_, now) != now) {
            graph_.refresh();
            memo_.clear();
            if (graph_.filter().isOutOfDate()) {
                graph_.setFilter(graph_.filter().renewed(world()));
            }
        }
        return graph_;
    }
    LegPricer& pricer() { return graph().pricer(); }
    [[nodiscard]] const WorldState& world() const { return planner_.world(); }
    [[nodiscard]] const Surface& surface() const { return world().surface(); }
    DiscCaster& caster() { return caster_; }

    bool isFree(const SurfacePoint& place) {
        return placementAt(world().terrain(), pricer().meter(), place, pricer().filter().limits()) == Placement::Free;
    }

    /// As for the start of a search, which forgives an error of up to the weld distance.
    std::optional<SurfacePoint> standingAt(Vec3 point) {
        const auto projected = world().project(point);
        // Rounding can carry a point over the edge of a bridge. A disc is never that near to it.
        if (projected && isFree(*projected) &&
            (pricer().radius() > 0 ||
             std::abs(surface().height(*projected) - point.y) <= world().contents().weldDistance)) {
            return projected;
        }
        placeEnd(probe_, point, 0, pricer());
        return probe_.isFree() ? probe_.place : std::nullopt;
    }

    /// A target that is far off the map is brought nearer along the same line, so that nothing overflows.
    [[nodiscard]] std::optional<Vec2> targetFor(const SurfacePoint& from, Vec3 to) const {
        const Vec2 step = xz(to) - from.point;
        const double span = std::max(std::abs(step.x), std::abs(step.z));
        const double most = 2 * surface().bounds().longerSide();
        if (!std::isfinite(step.x) || !std::isfinite(step.z)) {
            return std::nullopt;
        }
        return span > most ? from.point + step * (most / span) : xz(to);
    }

    std::optional<CastStop> cast(Vec3 from, Vec3 to) {
        const auto projected = world().project(from);
        const auto aim = projected ? targetFor(*projected, to) : std::nullopt;
        if (auto stop = aim ? caster_.castIfFree(pricer(), *projected, *aim) : std::nullopt) {
            return stop;
        }
        const auto start = standingAt(from);
        const auto target = start ? targetFor(*start, to) : std::nullopt;
        return target ? std::optional(caster_.cast(pricer(), *start, *target)) : std::nullopt;
    }

    bool connects(Vec3 from, Vec3 to, double snap) {
        const auto start = exactlyAt(from);
        if (const auto goal = start ? exactlyAt(to) : std::nullopt) {
            return memo_.connects(planner_, pricer(), *start, *goal);
        }
        // Where an end snaps to can depend on the other end, so only a search can tell.
        Query query = planner_.query();
        query.from = from;
        query.to = to;
        query.snap = snap;
        return planner_.restart(query) && planner_.advance(Search::toTheEnd) == Status::Found;
    }

    /// The point itself, if it is on a floor and the agent can stand there.
    std::optional<SurfacePoint> exactlyAt(Vec3 point) {
        const auto place = world().project(point);
        if (place && std::abs(surface().height(*place) - point.y) <= world().contents().weldDistance &&
            isFree(*place)) {
            return place;
        }
        return std::nullopt;
    }

    /// Returns whether the agent can stand there.
    bool placeStart(Vec3 from, double snap) {
        graph().placeStart(from, snap);
        graph_.findStartCandidates();
        return graph_.start().isFree();
    }

    /// Draws places at random until the agent can get to one. Where that keeps failing, it draws them nearer.
    SurfacePoint randomPoint(const SurfacePoint& start, SplitMix random, double within) {
        constexpr int drawsForEachSize = 128;
        constexpr int mostHalvings = 24;
        const Vec3 from = surface().position(start);
        const Box& bounds = surface().bounds();
        double size = std::min(within, bounds.longerSide());
        for (int draw = 1; draw <= drawsForEachSize * mostHalvings; ++draw) {
            const auto along = [&](double Vec2::*axis) {
                return std::lerp(std::max(start.point.*axis - size, bounds.low.*axis),
                                 std::min(start.point.*axis + size, bounds.high.*axis), random.next());
            };
            const std::vector<SurfacePoint> floors = surface().floorsAt({along(&Vec2::x), along(&Vec2::z)});
            if (!floors.empty()) {
                const SurfacePoint& place =
                    floors[static_cast<std::size_t>(random.next() * static_cast<double>(floors.size()))];
                if (distance(surface().position(place), from) <= within && reaches(start, place)) {
                    return place;
                }
            }
            size /= draw % drawsForEachSize == 0 ? 2 : 1;
        }
        return start;
    }

private:
    /// Tries the cheapest tests first.
    bool reaches(const SurfacePoint& start, const SurfacePoint& place) {
        const bool isOnOwnIsland = surface().island(place.face) == surface().island(start.face);
        if ((!isOnOwnIsland && world().layout().links.size() == 0) || !isFree(place)) {
            return false;
        }
        return caster_.reaches(pricer(), start, place) || memo_.connects(planner_, pricer(), start, place);
    }

    Planner planner_;
    AgentGraph graph_;
    ChangeLog::Version version_;
    DiscCaster caster_;
    TripEnd probe_;
    ConnectionMemo memo_;
};

SpatialQuery::SpatialQuery(std::unique_ptr<SpatialQueryState> state) : state_(std::move(state)) {}
SpatialQuery::SpatialQuery(SpatialQuery&&) noexcept = default;
SpatialQuery& SpatialQuery::operator=(SpatialQuery&&) noexcept = default;
SpatialQuery::~SpatialQuery() = default;

Result<SpatialQuery> SpatialQuery::create(const World& world, const AgentProfile& agent) {
    return Planner::create(internalsOf(world), {{}, {}, agent}).map([](Planner planner) {
        QueryFilter filter = planner.graph().filter();
        return SpatialQuery(std::make_unique<SpatialQueryState>(std::move(planner), std::move(filter)));
    });
}

std::optional<GroundSample> SpatialQuery::groundAt(Vec3 point) {
    const WorldState& world = state_->world();
    const auto place = world.project(point);
    if (!place) {
        return std::nullopt;
    }
    const DetailMesh& detail = world.surface().detail();
    const SurfacePoint onDetail = world.surface().toDetail(*place);
    const ZoneFootprint* zone = world.terrain().topZoneAt(*place);
    const RegionId region = zone != nullptr ? zone->region : detail.face(onDetail.face).region;
    return GroundSample{detail.position(onDetail), world.costs().regions()[region].name,
                        zone != nullptr ? zone->id : "",
                        state_->pricer().filter().rate(world.terrain().groundAt(*place))};
}

std::optional<Vec3> SpatialQuery::nearestPoint(Vec3 point, double within) {
    if (!isInRange(point) || !(within >= 0)) {
        return std::nullopt;
    }
    const Surface& surface = state_->surface();
    if (const auto below = state_->world().project(point)) {
        const double drop = distance(surface.position(*below), point);
        const bool isFree = state_->isFree(*below);
        if (isFree && drop <= state_->world().contents().weldDistance) {
            return surface.position(*below);
        }
        // No place that is farther than this one is worth looking for.
        within = isFree ? std::min(within, drop) : within;
        // Over a slope, the nearest point is uphill of the one straight below.
        const auto closest = drop > state_->world().contents().weldDistance && !surface.isLevel(below->face)
                                 ? surface.closestPoint(point, std::min(within, drop))
                                 : std::nullopt;
        if (closest && state_->isFree(*closest)) {
            return surface.position(*closest);
        }
    }
    LegPricer& pricer = state_->pricer();
    const auto place =
        nearestFreePoint(state_->world().terrain(), pricer.meter(), point, within, pricer.filter().limits());
    return place ? std::optional(surface.position(*place)) : std::nullopt;
}

std::optional<Contact> SpatialQuery::nearestWall(Vec3 point, double within) {
    const auto place = state_->world().project(point);
    auto contact = place && within > 0 ? nearestSolid(state_->pricer(), *place, within) : std::nullopt;
    if (contact) {
        nameContact(state_->pricer(), *contact);
    }
    return contact;
}

std::optional<Raycast> SpatialQuery::raycast(Vec3 from, Vec3 to) {
    std::optional<CastStop> stop = state_->cast(from, to);
    if (!stop) {
        return std::nullopt;
    }
    if (stop->contact) {
        nameContact(state_->pricer(), *stop->contact);
    }
    return Raycast{state_->surface().position(stop->end), std::move(stop->contact)};
}

std::optional<Vec3> SpatialQuery::moveAlongSurface(Vec3 from, Vec3 to) {
    const auto start = state_->standingAt(from);
    const auto target = start ? state_->targetFor(*start, to) : std::nullopt;
    if (!start || !target) {
        return std::nullopt;
    }
    return state_->surface().position(state_->caster().slide(state_->pricer(), *start, *target));
}

bool SpatialQuery::connects(Vec3 from, Vec3 to, double snap) {
    return std::isfinite(snap) && snap >= 0 && state_->connects(from, to, snap);
}

std::optional<BestGoal> SpatialQuery::bestGoal(Vec3 from, std::span<const Vec3> goals, double snap) {
    if (!std::isfinite(snap) || snap < 0 || !state_->placeStart(from, snap)) {
        return std::nullopt;
    }
    return findBestGoal(state_->graph(), goals, snap);
}

std::optional<Vec3> SpatialQuery::randomPoint(Vec3 from, std::uint64_t seed, double within) {
    const auto start = state_->standingAt(from);
    if (!start || !(within >= 0)) {
        return std::nullopt;
    }
    return state_->surface().position(state_->randomPoint(*start, SplitMix(seed), within));
}

GraphDrawing SpatialQuery::graph() {
    ProfileGraph& profile = state_->graph().profile();
    GraphDrawing drawing;
    NodeSet listed;
    const auto indexOf = [&](NodeId node) {
        // For an agent of radius 0, a corner's nodes all stand on one spot.
        const NodeId shown = profile.takesPointArcs() ? state_->world().graph().node(node).leader : node;
        if (listed.add(shown)) {
            const Stance& stance = profile.stanceAt(shown);
            drawing.nodes.push_back(atHeight(stance.point, stance.height));
        }
        return listed.positionOf(shown).value();
    };
    state_->world().graph().edges().forEach([&](EdgeId id, const Edge& edge) {
        if (edge.fromRadius <= profile.radius() && profile.costOf(id) < infiniteCost) {
            drawing.edges.push_back({indexOf(edge.from), indexOf(edge.to)});
        }
    });
    return drawing;
}

} // namespace sightline
