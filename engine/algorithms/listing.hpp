#pragma once

#include "inspect/algorithm.hpp"

namespace sightline {

/// Pseudo-code in which each line says when it is run, so that algorithms with different lines can share an `explain`.
template <class Role>
using Listing = std::vector<std::pair<Role, std::string_view>>;

template <class Role>
std::vector<std::string_view> codeOf(const Listing<Role>& listing) {
    std::vector<std::string_view> lines;
    for (const auto& [role, text] : listing) {
        lines.push_back(text);
    }
    return lines;
}

/// Adds the lines that have this role to those that the step ran.
template <class Role>
void light(Explanation& explanation, const Listing<Role>& listing, Role role) {
    for (std::size_t line = 0; line < listing.size(); ++line) {
        if (listing[line].first == role) {
            explanation.lines.push_back(line);
        }
    }
}

} // namespace sightline
