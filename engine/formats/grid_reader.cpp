#include "formats/grid_reader.hpp"

#include "formats/text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

constexpr std::string_view walkableCells = ".GS";
constexpr std::string_view allCells = ".GS@OTW#";

struct GridSize {
    std::size_t width = 0;
    std::size_t height = 0;
};

Result<GridSize> readHeader(LineReader& lines) {
    GridSize size;
    while (const auto line = lines.nextWithContent()) {
        const std::vector<std::string_view> parts = words(*line);
        const std::string key = lowerCase(parts.front());
        if (key == "map" && parts.size() == 1) {
            if (size.width == 0 || size.height == 0) {
                return lines.fail(R"(the header must give "height" and "width" before "map")");
            }
            return size;
        }
        if (key == "height" || key == "width") {
            const auto value = parts.size() == 2 ? parseInteger(parts[1]) : std::nullopt;
            if (!value || *value < 1 || *value > maxGridSide) {
                return lines.fail(fmt::format("{} must give a whole number from 1 to {}", quote(*line), maxGridSide));
            }
            (key == "width" ? size.width : size.height) = static_cast<std::size_t>(*value);
        } else if (key != "type") {
            return lines.fail(R"(expected "type", "height", "width" or "map", but found )" + quote(*line));
        }
    }
    return failure(R"(this is not a Moving AI map: it has no header that ends in a "map" line)");
}

/// The first and the one-past-last column of a run of walkable cells.
using Run = std::pair<std::size_t, std::size_t>;

std::vector<Run> runsOf(std::string_view row) {
    std::vector<Run> runs;
    for (std::size_t begin = row.find_first_of(walkableCells); begin != std::string_view::npos;) {
        runs.emplace_back(begin, std::min(row.find_first_not_of(walkableCells, begin), row.size()));
        begin = row.find_first_of(walkableCells, runs.back().second);
    }
    return runs;
}

void addRectangle(Mesh& mesh, const Run& run, std::size_t firstRow, std::size_t endRow) {
    MeshFace& face = mesh.faces.emplace_back();
    for (const auto& [column, row] : {std::pair{run.first, firstRow}, std::pair{run.second, firstRow},
                                      std::pair{run.second, endRow}, std::pair{run.first, endRow}}) {
        face.vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({static_cast<double>(column), 0, static_cast<double>(row)});
    }
}

std::optional<std::string> findStrangeCell(std::string_view row) {
    const std::size_t column = row.find_first_not_of(allCells);
    if (column == std::string_view::npos) {
        return std::nullopt;
    }
    return fmt::format("column {} starts with {}, but a cell is one of {}", column + 1, quote(row.substr(column)),
                       quote(allCells));
}

} // namespace

Result<GridSource> parseMovingAiMap(std::string_view text) {
    LineReader lines(text);
    const auto size = readHeader(lines);
    if (!size) {
        return failure(size.error().message);
    }
    GridSource grid;
    while (const auto line = lines.next()) {
        const std::string_view row = trimmed(*line);
        if (row.empty()) {
            continue;
        }
        if (grid.rows.size() == size->height) {
            return lines.fail(fmt::format("there are more than the {} rows that the header promises", size->height));
        }
        if (const auto fault = findStrangeCell(row)) {
            return lines.fail(*fault);
        }
        if (row.size() != size->width) {
            return lines.fail(fmt::format("the row has {} cells, but the header promises {}", row.size(), size->width));
        }
        grid.rows.emplace_back(row);
    }
    if (grid.rows.size() < size->height) {
        return lines.fail(
            fmt::format("the map ends after {} rows, but the header promises {}", grid.rows.size(), size->height));
    }
    return grid;
}

Result<Mesh> meshOfGrid(const GridSource& grid) {
    Mesh mesh;
    // Each run grows downwards for as long as the next row has the very same run.
    std::map<Run, std::size_t> firstRows;
    for (std::size_t row = 0; row <= grid.rows.size(); ++row) {
        const std::string_view cells = row < grid.rows.size() ? grid.rows[row] : std::string_view{};
        if (const auto fault = findStrangeCell(cells)) {
            return failure(fmt::format("row {} of the grid: {}", row + 1, *fault));
        }
        std::map<Run, std::size_t> growing;
        for (const Run& run : runsOf(cells)) {
            const auto above = firstRows.extract(run);
            growing[run] = above ? above.mapped() : row;
        }
        for (const auto& [run, firstRow] : firstRows) {
            addRectangle(mesh, run, firstRow, row);
        }
        firstRows = std::move(growing);
    }
    if (mesh.faces.empty()) {
        return failure(R"(nothing is walkable: no cell is ".", "G" or "S")");
    }
    return mesh;
}

} // namespace sightline
