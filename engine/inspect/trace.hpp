#pragma once

#include "inspect/canvas.hpp"

#include <sightline/search.hpp>

#include <map>
#include <memory>
#include <span>

// The record of one run of a search, in terms that suit any algorithm.
namespace sightline {

/// A position in one trace's list of nodes.
using NodeSlot = std::uint32_t;
inline constexpr NodeSlot noSlot = noNode;

/// One of the things that can happen in an algorithm.
struct EventKind {
    /// A step begins with any but a detail, and its details follow. Upkeep is not counted as effort.
    enum class Role : std::uint8_t { Expansion, Pricing, Upkeep, Detail };

    /// Such as "a node settles".
    std::string_view words;
    Role role = Role::Detail;
    bool isOfferedAsBreakpoint = true;
};

struct TraceEvent {
    /// One of the algorithm's own, which last as long as the program.
    const EventKind* kind = nullptr;
    NodeSlot node = noSlot;
    NodeSlot via = noSlot;
    double before = 0;
    double after = 0;
};

/// A name and its value, for one row of a panel.
struct Fact {
    std::string name;
    std::string value;
};

/// What the inspector says of a node.
struct NodeCard {
    std::optional<Ink> ink;
    /// Such as "CLOSED, and in V".
    std::string state;
    std::vector<Fact> facts;
};

/// Numbers by the names under which a lesson can quote them.
using Figures = std::map<std::string, double>;

/// What an incremental search holds for a node.
struct NodeCosts {
    double g = infinity;
    double rhs = infinity;
};

class SearchRepair;
struct Trace;

/// The moment that is being painted.
struct Moment {
    const Trace* trace = nullptr;
    std::size_t step = 0;
    /// While the agent walks, it is no longer where the search began.
    bool isWalking = false;
    NodeNumber selected = noNode;
    /// Null unless the trace repairs an earlier search.
    const SearchRepair* repair = nullptr;
    /// How far the step's animation has got, from 0 to 1.
    double phase = 1;

    /// False at the result, where no step stands out.
    [[nodiscard]] bool isStepping() const;
    /// Those of the step that stands out, if one does.
    [[nodiscard]] std::span<const TraceEvent> shownEvents() const;
};

/// An algorithm's values between two steps. It never changes, and refers to no world.
class Snapshot {
public:
    Snapshot() = default;
    Snapshot(const Snapshot&) = delete;
    Snapshot(Snapshot&&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    Snapshot& operator=(Snapshot&&) = delete;
    virtual ~Snapshot() = default;

    /// The values once these events have happened.
    [[nodiscard]] virtual std::shared_ptr<const Snapshot> after(std::span<const TraceEvent> events) const = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;

    /// All the snapshots of a trace list the same nodes, whether or not the search has reached them yet.
    [[nodiscard]] virtual std::size_t nodeCount() const = 0;
    /// `noNode` for `noSlot`.
    [[nodiscard]] virtual NodeNumber nameAt(NodeSlot slot) const = 0;
    [[nodiscard]] virtual Vec3 positionAt(NodeSlot slot) const = 0;
    /// The node that this one's cost comes from, or `noSlot`.
    [[nodiscard]] virtual NodeSlot parentOf(NodeSlot slot) const = 0;
    /// Nothing for a node that is in none of the tables.
    [[nodiscard]] virtual std::optional<Ink> inkOf(NodeSlot slot) const = 0;
    /// What decides how soon the node is taken. Nothing unless it is in a queue.
    [[nodiscard]] virtual std::optional<double> priorityOf(NodeSlot slot) const = 0;
    /// Which of equals is taken, in words. Empty if a student cannot be expected to tell.
    [[nodiscard]] virtual std::string_view tieRule() const { return {}; }

    /// Only an algorithm that repairs its search has these.
    [[nodiscard]] virtual NodeCosts costsOf(NodeSlot /*slot*/) const { return {}; }

    /// For each of the algorithm's tables, its rows in order.
    [[nodiscard]] virtual std::vector<std::vector<NodeSlot>> rows() const = 0;
    /// `noSlot` stands for a node that the search never reaches.
    [[nodiscard]] virtual NodeCard cardOf(NodeSlot slot) const = 0;
    [[nodiscard]] virtual Figures figures() const = 0;
    [[nodiscard]] virtual Figures figuresOf(NodeSlot slot) const = 0;
    virtual void paint(Canvas& canvas, const Moment& moment) const = 0;
    /// The values that matter at that moment, the most important first.
    [[nodiscard]] virtual std::vector<PlaceTag> tagsAt(const Moment& /*moment*/) const { return {}; }

    [[nodiscard]] NodeSpot spotAt(NodeSlot slot) const { return {nameAt(slot), positionAt(slot)}; }
    /// `noSlot` if the node is not listed.
    [[nodiscard]] NodeSlot find(NodeNumber name) const;
    /// The node, then each one's parent, as far as that leads without repeating.
    [[nodiscard]] std::vector<NodeSlot> wayFrom(NodeSlot first) const;
};

/// All that happened from one plan, edit or move until the search stopped.
struct Trace {
    Query query;
    /// Where the search put the query's two ends.
    Vec3 start;
    Vec3 goal;
    /// What may be a surprise about those two.
    std::vector<std::string> warnings;

    /// The values before the first step.
    std::shared_ptr<const Snapshot> first;
    std::vector<TraceEvent> events;
    /// Where each step's events begin.
    std::vector<std::size_t> stepStarts;

    Status status = Status::Pending;
    Route route;
    double micros = 0;

    void setEvents(std::vector<TraceEvent> all);
    /// Makes it as if the search had been interrupted after this many steps.
    void cutAt(std::size_t step);

    [[nodiscard]] std::size_t stepCount() const { return stepStarts.size(); }
    /// Steps count from 1. Step 0 is the state before them, and has no events.
    [[nodiscard]] std::span<const TraceEvent> eventsOf(std::size_t step) const;
    /// After this many steps.
    [[nodiscard]] std::shared_ptr<const Snapshot> snapshotAt(std::size_t step) const;
    [[nodiscard]] Effort effortUpTo(std::size_t step) const;
    /// The memory that it holds.
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] std::size_t eventCountUpTo(std::size_t step) const;
};

} // namespace sightline
