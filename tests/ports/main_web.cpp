// The command line on the browser's build of the engine, so that Node.js can run the same checks as the desktop.
#include "cli/command_line.hpp"

#include <iostream>

int main(int count, char** arguments) {
    using namespace sightline;
    const auto noEditor = [](const cli::Options&) -> Result<> { return failure("the editor runs only in a page"); };
    return static_cast<int>(cli::run({arguments + 1, arguments + count}, {std::cout, std::cerr, false}, noEditor));
}
