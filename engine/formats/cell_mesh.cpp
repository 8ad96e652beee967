#include "formats/cell_mesh.hpp"

#include "formats/mesh_file.hpp"

namespace sightline {
namespace {

/// Cells of one region, side by side.
struct CellRun {
    int begin = 0;
    int end = 0;
    std::string region;

    friend auto operator<=>(const CellRun&, const CellRun&) = default;
};

std::vector<CellRun> runsOf(const Lattice& lattice, int row, const std::function<const std::string*(Cell)>& regionOf) {
    std::vector<CellRun> runs;
    for (Cell cell{lattice.first.column, row}; lattice.contains(cell); ++cell.column) {
        const std::string* region = regionOf(cell);
        if (region != nullptr && !runs.empty() && runs.back().end == cell.column && runs.back().region == *region) {
            ++runs.back().end;
        } else if (region != nullptr) {
            runs.push_back({cell.column, cell.column + 1, *region});
        }
    }
    return runs;
}

} // namespace

Mesh meshOfCells(const Lattice& lattice, const std::function<const std::string*(Cell)>& regionOf) {
    Mesh mesh;
    const std::map<std::string, Region> none;
    RegionNamer namer(mesh, none);
    const auto addFace = [&](const Polygon& outline, const std::string& region) {
        MeshFace& face = mesh.faces.emplace_back(MeshFace{{}, namer.regionFor(region, "")});
        for (const Vec2 corner : outline) {
            face.vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(atHeight(corner, 0));
        }
    };
    for (std::size_t index = 0; lattice.layout != Lattice::Layout::Square && index < lattice.size(); ++index) {
        if (const std::string* region = regionOf(lattice.cellOf(index))) {
            addFace(lattice.outlineOf(lattice.cellOf(index)), *region);
        }
    }
    // Each run grows downwards for as long as the next row has the very same run.
    std::map<CellRun, int> firstRows;
    for (int row = lattice.first.row;
         lattice.layout == Lattice::Layout::Square && row <= lattice.first.row + lattice.rows; ++row) {
        std::map<CellRun, int> growing;
        for (const CellRun& run : runsOf(lattice, row, regionOf)) {
            const auto above = firstRows.extract(run);
            growing[run] = above ? above.mapped() : row;
        }
        for (const auto& [run, top] : firstRows) {
            const auto corner = [](int x, int z) { return Vec2{static_cast<double>(x), static_cast<double>(z)}; };
            addFace({corner(run.begin, top), corner(run.end, top), corner(run.end, row), corner(run.begin, row)},
                    run.region);
        }
        firstRows = std::move(growing);
    }
    return mesh;
}

} // namespace sightline
