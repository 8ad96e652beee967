#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

// Which algorithm searches a trip, as a map file, a script or the command line gives it.
namespace sightline {

class Algorithm;

/// What an algorithm searches: the visibility graph, or the cells of a grid or a tile map.
enum class SearchSpace : std::uint8_t { Graph, Grid };

enum class Heuristic : std::uint8_t { Manhattan, Octile, Euclidean, Zero };
/// Which of the open cells with the lowest priority is taken.
enum class TieBreak : std::uint8_t { Newest, Oldest, LowestH };

/// The words for these in files and on the command line, in the order of their values.
inline constexpr std::array<std::string_view, 4> heuristicNames{"manhattan", "octile", "euclidean", "zero"};
inline constexpr std::array<std::string_view, 3> tieBreakNames{"newest", "oldest", "lowest-h"};
/// For people.
inline constexpr std::array<std::string_view, 4> heuristicTitles{"Manhattan", "octile", "Euclidean", "zero"};

struct GridOptions {
    static constexpr double maxWeight = 100;

    bool hasDiagonals = true;
    /// A diagonal may pass one wall's corner. It may never pass between two.
    bool cutsCorners = false;
    Heuristic heuristic = Heuristic::Octile;
    /// Multiplies H.
    double weight = 1;
    TieBreak ties = TieBreak::Newest;

    friend bool operator==(const GridOptions&, const GridOptions&) = default;
};

/// All the algorithms for a space, with its default first. algorithms/registry.cpp has the list.
const std::vector<const Algorithm*>& algorithmsFor(SearchSpace space);
/// Their names, in the same order.
std::vector<std::string_view> algorithmNamesFor(SearchSpace space);

/// Null if there is none of that name.
const Algorithm* findAlgorithm(SearchSpace space, std::string_view name);

struct AlgorithmChoice {
    /// Never null.
    const Algorithm* algorithm = algorithmsFor(SearchSpace::Graph).front();
    /// Only an algorithm for grids reads these.
    GridOptions grid{};

    static AlgorithmChoice defaultFor(SearchSpace space) { return {algorithmsFor(space).front()}; }

    [[nodiscard]] bool isOnGrid() const;

    friend bool operator==(const AlgorithmChoice&, const AlgorithmChoice&) = default;
};

} // namespace sightline
