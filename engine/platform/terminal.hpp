#pragma once

#include <span>
#include <string>
#include <vector>

namespace sightline {

/// Calls `program` with the arguments after the program's own name. They, and all that it prints, are in UTF-8.
/// If nothing reads standard error, as when an icon was clicked on Windows, what it says there is shown in a box.
int runInTerminal(std::span<char* const> arguments, int (*program)(std::vector<std::string>));

/// Whether standard error goes to a terminal, where a line of progress can be written over, and not to a file or pipe.
bool isStandardErrorATerminal();

} // namespace sightline
