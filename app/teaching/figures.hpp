#pragma once

#include "debugger/debugger.hpp"

// The figures that a lesson can quote, and ask for.
namespace sightline {

/// The moment that is shown.
struct FigureSource {
    Debugger* debugger = nullptr;
    /// The search that runs beside it, if one does.
    Debugger* other = nullptr;
};

/// The request is "name" or "name subject". With "=value" after it, the figure must agree to as many decimals as that
/// value has.
Result<double> figureFor(std::string_view request, const FigureSource& source);

/// Replaces each request in braces with its figure. "{{" is a brace.
Result<std::string> fillInFigures(std::string_view words, const FigureSource& source);

/// A node's label, or "next" or "last" for the node that the next step takes or the last one took. On a grid, "start"
/// and "goal" are their cells.
std::optional<NodeNumber> nodeMeantBy(std::string_view subject, const Debugger& debugger);

} // namespace sightline
