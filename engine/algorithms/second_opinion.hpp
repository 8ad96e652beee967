#pragma once

#include "inspect/algorithm.hpp"

// What another search can say about a search's result.
namespace sightline {

/// Compares a finished search's cost with that of a fresh run of an algorithm that finds the best route.
Result<std::string> verifyAgainst(const AlgorithmChoice& reference, const SearchSetting& setting, Searcher& checked,
                                  bool mayBeCheaper = false);

/// Empty unless the status is a failure.
std::string reasonOnGrid(Status status, std::size_t cellsReached);

/// If the graph has no route either, its diagnosis says more. But it may have a way where the cells have none.
Failure explainFailureOnGrid(const SearchSetting& setting, Searcher& failed);

} // namespace sightline
