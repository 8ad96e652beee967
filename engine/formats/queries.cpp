#include "formats/queries.hpp"

#include "formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline {
namespace {

/// Splits at the separator, except within double quotes, which are dropped. A space stands for any run of blanks.
std::vector<std::string> cellsOf(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool isQuoted = false;
    for (const char letter : line) {
        const bool separates = !isQuoted && (letter == separator || (separator == ' ' && letter == '\t'));
        isQuoted = isQuoted != (letter == '"');
        if (separates && (separator != ' ' || !cells.back().empty())) {
            cells.emplace_back();
        } else if (!separates && letter != '"') {
            cells.back() += letter;
        }
    }
    for (std::string& cell : cells) {
        cell = std::string(trimmed(cell));
    }
    return cells;
}

/// A spreadsheet writes a failed formula with a "#" too, and that row must be refused rather than dropped.
bool isComment(std::string_view line) {
    constexpr std::array errors{"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                "#REF!",   "#VALUE!", "#SPILL!", "#ERROR!"};
    return line.starts_with('#') &&
           std::ranges::none_of(errors, [&](const char* error) { return line.starts_with(error); });
}

/// The next line with content. Blanks at its ends stay, since they may be the tabs of empty cells.
std::optional<std::string_view> nextRow(LineReader& lines) {
    while (const auto line = lines.next()) {
        if (line->find_first_not_of(" \t,;") != std::string_view::npos && !isComment(trimmed(*line))) {
            return line;
        }
    }
    return std::nullopt;
}

struct TableShape {
    char separator = ' ';
    std::size_t width = 0;
    /// Those of the start, then those of the goal.
    std::vector<std::size_t> columns;
};

Result<TableShape> readHeader(std::string_view line) {
    TableShape shape;
    const auto uses = [&](char separator) { return std::ranges::count(line, separator); };
    const char commonest = std::ranges::max({'\t', ';', ','}, {}, uses);
    shape.separator = uses(commonest) >= 3 ? commonest : ' ';
    const std::vector<std::string> names = cellsOf(lowerCase(line), shape.separator);
    shape.width = names.size();
    const bool hasHeights = std::ranges::count(names, "sz") + std::ranges::count(names, "gz") > 0;
    for (const std::string_view name : words(hasHeights ? "sx sy sz gx gy gz" : "sx sy gx gy")) {
        if (const auto count = std::ranges::count(names, name); count != 1) {
            return failure(fmt::format("the header {} {}; it needs sx sy gx gy, or sx sy sz gx gy gz",
                                       count == 0 ? "lacks the column" : "repeats the column", quote(name)));
        }
        shape.columns.push_back(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
    }
    return shape;
}

Result<std::vector<double>> numbersIn(std::span<const std::string> cells, std::span<const std::size_t> columns) {
    std::vector<double> numbers;
    for (const std::size_t column : columns) {
        if (column >= cells.size()) {
            return failure(fmt::format("the row has {} columns, but needs at least {}", cells.size(), column + 1));
        }
        const auto number = parseNumber(cells[column]);
        if (!number) {
            return failure(
                fmt::format("column {} is {}, which is not a finite number", column + 1, quote(cells[column])));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Result<std::vector<QueryRow>> readTable(LineReader& lines, const TableShape& shape) {
    // A decimal comma would shift every column after it, and so would a space in a name that comes before a point.
    const bool canShift =
        shape.separator == ',' || (shape.separator == ' ' && std::ranges::max(shape.columns) >= shape.columns.size());
    std::vector<QueryRow> rows;
    while (const auto line = nextRow(lines)) {
        const std::vector<std::string> cells = cellsOf(*line, shape.separator);
        if (canShift && cells.size() > shape.width && !cells[shape.width].empty()) {
            return lines.fail(fmt::format("the row has {} columns, but the header has {}", cells.size(), shape.width));
        }
        const auto numbers = numbersIn(cells, shape.columns);
        if (!numbers) {
            return lines.fail(numbers.error().message);
        }
        const std::size_t half = numbers->size() / 2;
        rows.push_back({lines.number(), loosePointOf(std::span(*numbers).first(half)),
                        loosePointOf(std::span(*numbers).last(half))});
    }
    return rows;
}

Result<std::vector<QueryRow>> readScenario(LineReader& lines) {
    constexpr std::size_t width = 9;
    std::vector<QueryRow> rows;
    while (const auto line = lines.nextWithContent()) {
        const std::vector<std::string> cells = cellsOf(*line, ' ');
        if (cells.size() < width) {
            return lines.fail(fmt::format("the row has {} columns, but a scenario's have {}", cells.size(), width));
        }
        // Counted from the end, because the map's name may have spaces in it.
        const std::size_t first = cells.size() - 5;
        const auto cell = numbersIn(cells, std::array{first, first + 1, first + 2, first + 3});
        if (!cell) {
            return lines.fail(cell.error().message);
        }
        const auto centre = [&](std::size_t i) { return LoosePoint{{(*cell)[i] + 0.5, (*cell)[i + 1] + 0.5}, {}}; };
        rows.push_back({lines.number(), centre(0), centre(2)});
    }
    return rows;
}

} // namespace

Result<std::vector<QueryRow>> parseQueries(std::string_view text) {
    LineReader lines(text);
    const auto header = nextRow(lines);
    if (!header) {
        return failure("the file is empty");
    }
    if (const auto first = words(*header); first.size() == 2 && lowerCase(first.front()) == "version") {
        return readScenario(lines);
    }
    const auto shape = readHeader(*header);
    return shape ? readTable(lines, *shape) : lines.fail(shape.error().message);
}

} // namespace sightline
