#pragma once

#include "cli/commands.hpp"

#include <functional>

namespace sightline::cli {

/// Opens the editor on the map in the options, or on a sample if they have none.
using RunEditor = std::function<Result<>(const Options&)>;

/// Parses the arguments, which exclude the program's name, and runs the command.
ExitStatus run(std::vector<std::string> arguments, const Console& console, const RunEditor& runEditor);

} // namespace sightline::cli
