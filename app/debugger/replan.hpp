#pragma once

#include "document/revision.hpp"
#include "formats/replay/replay_script.hpp"
#include "inspect/algorithm.hpp"
#include "inspect/repair.hpp"

namespace sightline {

struct WorldVersion;

/// One run of the search on the timeline, with what led to it.
struct Replan : Trace {
    /// What the user did.
    std::string cause;
    Revision revision;
    /// What was done to the world since the replan before. A recording is made of these.
    std::vector<Action> edits;
    std::shared_ptr<WorldVersion> version;
    /// The edges and faces of its world, if it is that version's first replan and so is charged for their memory.
    std::size_t worldSize = 0;
    AlgorithmChoice choice;
    /// Whether a `plan` began it, rather than a change to the search before it.
    bool isNewPlan = false;
    /// Null for a new plan.
    std::shared_ptr<const SearchRepair> repair{};
    /// Its number in the recording that it was played from, and the name of its search there.
    std::optional<std::size_t> logged{};
    std::string search{};
    /// How its result differs from the one that the recording expects. Empty if it does not.
    std::string mismatch{};

    [[nodiscard]] const Algorithm& algorithm() const { return *choice.algorithm; }
    /// Step 0 is the state that the plan, move or edit left.
    [[nodiscard]] Explanation explain(std::size_t step) const { return algorithm().explain(*this, step, cause); }

    /// Whether it is the one that ends a walk, with the agent on its goal and nothing to search for.
    [[nodiscard]] bool isArrival() const { return status == Status::Found && route.length < 1e-9; }

    /// Roughly how much memory keeping it takes.
    [[nodiscard]] std::size_t memory() const {
        constexpr std::size_t bytesPerEdit = 1024;
        constexpr std::size_t bytesPerEdgeOrFace = 150;
        return sizeof(Replan) + bytes() + (repair ? repair->bytes() : 0) + bytesPerEdit * edits.size() +
               bytesPerEdgeOrFace * worldSize;
    }
};

} // namespace sightline
