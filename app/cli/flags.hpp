#pragma once

#include "cli/commands.hpp"

#include <CLI/CLI.hpp>

// The flags that several commands share.
namespace sightline::cli {

/// Throws a validation error unless it is finite, and 0 or more.
double numberFor(const std::string& flag, const std::string& text);

template <class Target>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Target& target, const std::string& help) {
    return command.add_option_function<std::string>(
        flag, [flag, &target](const std::string& text) { target = numberFor(flag, text); }, help);
}

/// The target takes the position of the name that is given.
template <class Target>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, Target& target,
                       std::span<const std::string_view> choices, const std::string& help) {
    const std::vector<std::string> names(choices.begin(), choices.end());
    const auto store = [names, &target](const std::string& name) {
        target = static_cast<Target>(std::ranges::find(names, name) - names.begin());
    };
    return command.add_option_function<std::string>(flag, store, help)->check(CLI::IsMember(names))->type_name("");
}

/// A command with a MAP, --json and the import flags.
CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& help, Options& options);

void addImportFlags(CLI::App& command, Options& options);
void addBodyFlags(CLI::App& command, Options& options);
/// The body's flags, and the agent's radius, weights and access.
void addProfileFlags(CLI::App& command, Options& options);
void addSnapFlag(CLI::App& command, Options& options);
/// All that says who travels, and how the route is searched for.
void addAgentFlags(CLI::App& command, Options& options);
/// Returns --from.
CLI::Option* addEnds(CLI::App& command, Options& options);

} // namespace sightline::cli
