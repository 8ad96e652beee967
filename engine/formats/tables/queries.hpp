#pragma once

#include "formats/tables/loose_point.hpp"

#include <sightline/search.hpp>

#include <array>

namespace sightline {

struct QueryRow {
    std::size_t line = 0;
    LoosePoint from;
    LoosePoint to;
    /// The columns and rows of the map that a scenario says it is for.
    std::optional<std::array<double, 2>> mapSize{};
};

/// Reads a Moving AI scenario, or a table whose header names `sx sy gx gy` or `sx sy sz gx gy gz`.
Result<std::vector<QueryRow>> parseQueries(std::string_view text);

} // namespace sightline
