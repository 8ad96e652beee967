#pragma once

#include <string>
#include <vector>

// Tables for other programs to read. Whatever is in a cell stays text there.
namespace sightline {

/// The first row has the headings.
using TextTable = std::vector<std::vector<std::string>>;

std::string csvCell(const std::string& text);
std::string csvText(const TextTable& table);

/// On one line.
std::string markdownText(const std::string& text);
std::string markdownText(const TextTable& table);

} // namespace sightline
