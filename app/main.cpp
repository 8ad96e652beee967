#include "cli/command_line.hpp"
#include <iostream>
using namespace sightline;
Result<cli::ExitStatus> cli::runRender(const Options&, const Console&) {
    return failure("x");
}
int main(int c, char** v) {
    return (int)cli::run({v + 1, v + c}, {std::cout, std::cerr}, {});
}
