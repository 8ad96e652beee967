#pragma once

#include "script/json_writer.hpp"

#include <filesystem>

namespace sightline::test {

/// Times Sightline and Detour in turn, on one core. docs/performance.md says what each figure covers.
Json duel(const std::filesystem::path& map, const std::filesystem::path& queries);

/// A folder's Moving AI maps as Markdown tables, with geometric means. With `chart`, also draws the ratios as SVG.
void reportDuels(const std::filesystem::path& folder, const std::filesystem::path& chart);

} // namespace sightline::test
