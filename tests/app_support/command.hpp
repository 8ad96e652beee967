#pragma once

#include "app_support/sessions.hpp"
#include "cli/command_line.hpp"
#include "script/json_reader.hpp"

#include <sstream>

namespace sightline::test {

/// One run of the command line.
struct Command {
    explicit Command(std::vector<std::string> arguments) {
        std::ostringstream printed;
        std::ostringstream complained;
        status = static_cast<int>(cli::run(std::move(arguments), {printed, complained},
                                           [](const cli::Options&) { return failure("no editor here"); }));
        out = printed.str();
        err = complained.str();
    }

    [[nodiscard]] std::vector<Json> objects() const {
        std::vector<Json> parsed;
        std::istringstream lines(out);
        for (std::string line; std::getline(lines, line);) {
            parsed.push_back(valueOf(parseJson(line)));
        }
        return parsed;
    }

    int status = 0;
    std::string out;
    std::string err;
};

} // namespace sightline::test
