#pragma once

#include "inspect/algorithm_choice.hpp"

#include <optional>
#include <set>
#include <string>

// What a line of a lesson says, shows and asks.
namespace sightline {

/// Something on the screen that a page can hide. `Numbers` are those of the nodes that are in a queue.
enum class Part : std::uint8_t { Map, Graph, Search, Numbers, Tables, Timeline, Inspector, Code, Options };
inline constexpr std::array<std::string_view, 9> partNames{"map",      "graph",     "search", "numbers", "tables",
                                                           "timeline", "inspector", "code",   "options"};
using Parts = std::set<Part>;

/// The student clicks the node that each step takes.
struct QuizScript {
    static constexpr std::size_t mostSteps = 200;

    std::size_t steps = mostSteps;
    /// The figures of that node that they then type, such as "F".
    std::vector<std::string> values{};
};

/// A question whose answer is one of the search's figures.
struct AskScript {
    std::string words;
    /// As it would stand between braces.
    std::string figure;
    /// The figure is read this many steps after the page's own.
    std::size_t stepsLater = 0;
    std::string hint{};
};

/// What a lesson shows once an operation is done. All its texts may quote figures, as in "{cost=10.6}".
struct PageScript {
    std::string words;
    std::string heading{};
    std::string formula{};
    /// Something for the student to do.
    std::string task{};
    /// The labels of nodes or cells.
    std::vector<std::string> highlights{};
    /// The page hides what its lesson does and the first of these, but not the second.
    Parts hidden{};
    Parts shown{};
    std::optional<QuizScript> quiz{};
    std::vector<AskScript> asks{};
    /// Whether the visibility graph is drawn over a grid search.
    bool compares = false;
    /// The algorithm that runs beside the lesson's.
    std::optional<AlgorithmChoice> versus{};
};

} // namespace sightline
