#pragma once

#include "formats/map_file.hpp"

namespace sightline {

inline constexpr long long maxGridSide = 16384;

/// Reads a Moving AI .map file.
Result<GridSource> parseMovingAiMap(std::string_view text);

/// The cells ".", "G" and "S" as a few large rectangles. Cell (column, row) starts at X = column, Z = row.
Result<Mesh> meshOfGrid(const GridSource& grid);

} // namespace sightline
