#pragma once

#include <sightline/search.hpp>

namespace sightline {

/// What a search was asked and what it found, in one stretch of work. A debugger can run it again from this.
struct SearchTurn {
    Query query;
    /// The same for as long as the search lives, and for its copies.
    std::uint64_t identity = 0;
    /// The same until it starts afresh.
    std::uint64_t lineage = 0;
    /// Since it last started afresh, and in this turn.
    std::size_t totalSteps = 0;
    std::size_t steps = 0;
    Status status = Status::Pending;
    double graphCost = 0;
    /// 0 if it was not timed.
    double micros = 0;
};

} // namespace sightline
