#pragma once

#include <sightline/world.hpp>

#include <cstdint>
#include <limits>
#include <optional>

namespace sightline {

class PartialSearch;
class Planner;

enum class Status : std::uint8_t { Pending, Found, NoPath, StartBlocked, GoalBlocked };

/// What a search keeps when the agent or the map moves, and when it prices the agent's own edges. All four find
/// the same cost; the first three are there to compare with.
enum class Replanner : std::uint8_t { ScratchAll, ScratchLazy, IncrementalAll, Incremental };

struct Query {
    /// Each lands on the floor that is vertically nearest.
    Vec3 from;
    Vec3 to;
    AgentProfile agent{};
    /// An end where the agent cannot stand moves to the nearest place, within this distance, where it can.
    /// A place on its own side of walls and obstacles comes first, and of those, one from which the trip can be made.
    double snap = 0;
    Replanner replanner = Replanner::Incremental;
    /// Whether the route's crossings of borders and creases slide to where it is cheapest. Without that, reading a
    /// route is quicker. It still follows the surface, and its cost is still its true cost.
    bool refine = true;
};

/// A route takes this link from `points[point]` to the next point.
struct LinkUse {
    std::string id;
    std::size_t point = 0;
};

struct Route {
    /// Follows the surface, with a point at each crease.
    std::vector<Vec3> points;
    std::vector<LinkUse> links;
    double length = 0;
    /// The true cost of `points`.
    double cost = 0;
    /// What the search minimised, before the route was refined.
    double graphCost = 0;
    /// Each component's share of `cost`, with its weight applied.
    NamedValues costByComponent;
};

/// One thing that keeps a trip from having a route.
struct NoRouteCause {
    enum class Kind : std::uint8_t {
        None,
        /// These four are about an end. The status says which.
        OffSurface,
        InObstacle,
        Cramped,
        ForbiddenGround,
        NarrowGap,
        NarrowLink,
        MissingAccess,
        OneWayLink,
        /// It is switched off, or has an end off the surface.
        UnusableLink,
        SealedByObstacle,
        SeparateFloors,
        /// Ground that is too low, too steep or too high a step for the agent's body.
        Barrier,
        Unknown
    };

    Kind kind = Kind::None;
    std::optional<Vec3> place{};
    /// The obstacle, zone, link or region that is to blame. A gap has those of the obstacles on its two sides.
    std::vector<std::string> ids{};
    /// For a narrow place, the radius of the widest agent that fits.
    std::optional<double> radiusLimit{};
    /// Mending all the causes that have the same number opens a way. Way 0 needs the smallest change.
    std::size_t way = 0;
};

/// Work done since the search began.
struct Effort {
    /// Nodes settled or retracted.
    std::size_t expanded = 0;
    std::size_t startEdgesPriced = 0;
};

/// A node of the graph, by the number that the editor shows.
using NodeNumber = std::uint32_t;
inline constexpr NodeNumber noNode = std::numeric_limits<NodeNumber>::max();
inline constexpr NodeNumber goalNumber = noNode - 1;

struct SearchEvent {
    enum class Kind : std::uint8_t {
        /// A step: the node's g fell to its rhs.
        Settled,
        /// A step: the node's g was too low, and went back to infinity.
        Retracted,
        /// A step: the edge from the start to the node was priced at `after`.
        Priced,
        /// Within a step or an edit: the start cannot see the node, so it has no edge to price.
        RuledOut,
        /// Within a step or an edit: the node's rhs, or the successor that gives it, changed.
        RhsChanged,
        /// Within a step or an edit: the cost from the start changed. It now goes by `via`.
        StartChanged
    };

    Kind kind = Kind::Settled;
    NodeNumber node = noNode;
    /// The next node on the way to the goal.
    NodeNumber via = noNode;
    double before = 0;
    double after = 0;
};

class SearchObserver {
public:
    SearchObserver() = default;
    SearchObserver(const SearchObserver&) = default;
    SearchObserver(SearchObserver&&) = default;
    SearchObserver& operator=(const SearchObserver&) = default;
    SearchObserver& operator=(SearchObserver&&) = default;
    virtual ~SearchObserver() = default;

    virtual void onEvent(const SearchEvent& event) = 0;
};

/// One agent's search for one goal. It can be run a few steps at a time, and repairs itself when the agent moves
/// or the world is edited. The world must outlive it.
class Search {
public:
    static constexpr std::size_t toTheEnd = std::numeric_limits<std::size_t>::max();

    /// Does no searching yet. Fails if the query makes no sense, as with a negative radius.
    [[nodiscard]] static Result<Search> begin(const World& world, const Query& query);

    Search(const Search& other);
    Search(Search&&) noexcept;
    Search& operator=(const Search& other);
    Search& operator=(Search&&) noexcept;
    ~Search();

    /// Starts afresh, and reuses the memory. If it fails, the old search stands.
    [[nodiscard]] Result<> restart(const Query& query);
    /// Tells the search where the agent is now. While it is pending, moving it every frame can keep it from ending.
    /// A position that is off the surface, or not finite, gives StartBlocked.
    void moveStart(Vec3 position);
    /// Gives the search another goal. It keeps the work that still leads there, so a goal that has moved a little needs
    /// few steps. An observer is not told of the values that this changes.
    void moveGoal(Vec3 position);

    /// Catches up with the world's edits, then takes at most this many steps.
    Status advance(std::size_t steps = toTheEnd, SearchObserver* observer = nullptr);

    /// Empty unless the last `advance` found a route, and nothing has changed since.
    [[nodiscard]] Route route();
    /// The same, in a route whose memory it reuses.
    void readRoute(Route& route);
    /// After a failure, the route to the reachable place that is nearest to the goal. Empty if the start is blocked.
    [[nodiscard]] Route partialRoute();
    /// Takes at most this many steps towards that route, to spread its work over several frames. Returns true once
    /// `partialRoute` has no more searching to do. If the search itself is pending or out of date, it advances that
    /// first. If the world is edited between two calls, the route is still valid, but may not end at the nearest place.
    bool advancePartialRoute(std::size_t steps);
    /// After a failure, its cause in words: the smallest change that would open a way, then the other ways that are
    /// shut. This tries changes on a copy of the world, and can take as long as many searches.
    [[nodiscard]] std::string reason();
    /// The same as data, and as slow. Empty unless the search has failed.
    [[nodiscard]] std::vector<NoRouteCause> causes();
    /// What may be a surprise about the ends, as the last `advance` placed them: one that lands more than 1 above or
    /// below its point, or that snaps through a wall.
    [[nodiscard]] std::vector<std::string> warnings() const;
    [[nodiscard]] Effort effort() const;

    /// What a live link calls this search. Each search should have a name of its own.
    void setName(std::string name) { name_ = std::move(name); }

private:
    friend class Planner;

    explicit Search(std::unique_ptr<Planner> planner);

    std::unique_ptr<Planner> planner_;
    std::unique_ptr<PartialSearch> partial_;
    std::string name_;
};

} // namespace sightline
