#pragma once

#include "geometry/gap.hpp"
#include "inspect/repair.hpp"

namespace sightline {

/// Why a search found no route.
struct Failure {
    struct Cause {
        std::string reason;
        std::optional<Vec3> place;
    };

    /// The smallest change that would open a way.
    Cause cause;
    /// Each would open a way too, but is a larger change or a longer way round.
    std::vector<Cause> otherWays{};
    Route partialRoute{};
};

/// A search in progress, by any algorithm. It follows the world's edits: one that cannot repair itself starts again.
class Searcher {
public:
    Searcher() = default;
    Searcher(const Searcher&) = delete;
    Searcher(Searcher&&) = delete;
    Searcher& operator=(const Searcher&) = delete;
    Searcher& operator=(Searcher&&) = delete;
    virtual ~Searcher() = default;

    // These mean what they do in Search.
    virtual Result<> restart(const Query& query) = 0;
    virtual void moveStart(Vec3 position) = 0;
    virtual Result<> moveGoal(Vec3 position) {
        Query moved = query();
        moved.to = position;
        return restart(moved);
    }
    virtual Status advance(std::size_t steps) = 0;
    virtual Route route() = 0;
    virtual Route partialRoute() { return {}; }
    virtual std::string reason() = 0;
    /// The same, with the place that it is about, if that is known.
    virtual Failure::Cause reasonAndPlace() { return {reason(), std::nullopt}; }
    [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }
    [[nodiscard]] virtual Effort effort() const = 0;

    [[nodiscard]] virtual const Query& query() const = 0;
    /// Whether the last `advance` saw the start and the world as they are now.
    [[nodiscard]] virtual bool isCurrent() const = 0;
    /// How many nodes the whole space has.
    virtual std::size_t countNodes() = 0;

    /// What the advances since the last call have reused of the search as it was then. The first call gives zeros.
    virtual Reuse takeReuse() { return {}; }
    /// Makes `scratch-all` price only the nodes of the start's sub-graph, as the paper's baseline does.
    virtual void priceOwnSubGraphOnly() {}
    /// Keeps it from gaining by what other searches on its world have learned, as a recorded search never does.
    virtual void keepHeuristicSteady() {}

    /// Catches up with the world, takes at most this many steps, and returns all that it did.
    virtual Trace record(std::size_t steps) = 0;
    /// Goes back to a moment of one of its algorithm's traces. The world must be as it was then.
    virtual Result<> resume(const Trace& trace, std::size_t step) = 0;
    /// Goes on from its algorithm's values on another world, as if edits had led from that one to this. Returns false
    /// if it cannot.
    virtual bool carryOver(const Snapshot& /*earlier*/) { return false; }
    /// Takes on the progress of a search for the same query on the same world, if it can use it.
    virtual void takeOver(Search& /*other*/) {}

    /// A rule that should hold between any two steps and does not, in words.
    virtual std::optional<std::string> findBrokenInvariant() { return std::nullopt; }
    /// Checks the result against another algorithm's, and returns what it found, in words.
    virtual Result<std::string> verify() = 0;
    /// The search must have ended with no route. It can be slow.
    virtual Failure explainFailure() = 0;
    /// The narrowest gap on the found route, if one is narrow enough to be of interest.
    virtual std::optional<Gap> tightestGap() { return std::nullopt; }
};

} // namespace sightline
