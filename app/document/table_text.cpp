#include "document/table_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline {
namespace {

std::string rowText(std::vector<std::string> cells, std::string (*escape)(const std::string&), const char* between) {
    std::ranges::transform(cells, cells.begin(), escape);
    return fmt::format("{}", fmt::join(cells, between));
}

} // namespace

std::string csvCell(const std::string& text) {
    std::string cell;
    // A spreadsheet would run a cell that starts like a formula.
    if (text.find_first_of("=+-@\t\r") == 0) {
        cell += '\'';
    }
    for (const char letter : text) {
        if (letter == '"') {
            cell += '"';
        }
        cell += letter;
    }
    if (cell.find_first_of(",\"\n\r") != std::string::npos) {
        return '"' + cell + '"';
    }
    return cell;
}

std::string csvText(const TextTable& table) {
    std::string text;
    for (const std::vector<std::string>& row : table) {
        text += rowText(row, csvCell, ",") + '\n';
    }
    return text;
}

std::string markdownText(const std::string& text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("\\`*_[]<>|#&~$").find(letter) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return escaped;
}

std::string markdownText(const TextTable& table) {
    std::string text;
    for (const std::vector<std::string>& row : table) {
        text += "| " + rowText(row, markdownText, " | ") + " |\n";
        if (&row == &table.front()) {
            text += '|' + rowText(std::vector<std::string>(row.size(), "---"), markdownText, "|") + "|\n";
        }
    }
    return text;
}

} // namespace sightline
