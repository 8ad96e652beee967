#include "cli/command_line.hpp"
#include "platform/terminal.hpp"
#include "ui/shell/editor_window.hpp"

#include <iostream>

namespace sightline {
namespace {

int runProgram(std::vector<std::string> arguments) {
    const auto runEditor = [](const cli::Options& options) {
        return ui::runEditor(
            {options.map, options.import, options.textbook, options.followed, options.game, options.token});
    };
    const cli::Console console{std::cout, std::cerr, isStandardErrorATerminal()};
    try {
        return static_cast<int>(cli::run(std::move(arguments), console, runEditor));
    } catch (const std::bad_alloc&) {
        std::cerr << "sightline: there is not enough memory for this map\n";
    } catch (const std::exception& error) {
        std::cerr << "sightline: internal error: " << error.what() << '\n';
    }
    return static_cast<int>(cli::ExitStatus::BadInput);
}

} // namespace
} // namespace sightline

int main(int count, char** arguments) {
    return sightline::runInTerminal({arguments, static_cast<std::size_t>(count)}, sightline::runProgram);
}
