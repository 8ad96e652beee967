#include "platform/terminal.hpp"

#include <unistd.h>

namespace sightline {

int runInTerminal(std::span<char* const> arguments, int (*program)(std::vector<std::string>)) {
    return program({arguments.begin() + 1, arguments.end()});
}

bool isStandardErrorATerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

} // namespace sightline
