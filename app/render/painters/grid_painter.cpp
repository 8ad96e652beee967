#include "document/grid_edits.hpp"
#include "inspect/figure_text.hpp"
#include "render/painters/painters.hpp"
#include "render/typeface.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

std::vector<Vec3> cornersOfCell(const Lattice& lattice, Cell cell, double share = 1) {
    std::vector<Vec3> corners;
    std::ranges::transform(lattice.shape, std::back_inserter(corners),
                           [&](Vec2 corner) { return atHeight(lattice.middleOf(cell) + corner * share, 0); });
    return corners;
}

void paintParentArrow(DrawList& list, Vec3 from, Vec3 parent, const Pen& pen) {
    const Vec2 along = normalized(xz(parent - from));
    const Vec3 tip = from + atHeight(along * 0.15, 0);
    list.stroke(from - atHeight(along * 0.13, 0), tip, pen);
    list.line(
        Kind::Stroke,
        std::array{tip - atHeight(rotated(along, 0.6) * 0.11, 0), tip, tip - atHeight(rotated(along, -0.6) * 0.11, 0)},
        pen);
}

/// The score at the top, and its two parts at the bottom left and right. A small cell has room for the score alone.
void paintScores(DrawList& list, Vec3 middle, const CellPicture& cell, double pixels, bool isSquare) {
    const Colour ink = Colour::of(0xFFFFFF);
    const int decimals = pixels < 90 ? 1 : 2;
    const double spread = isSquare ? 1 : 0.62;
    const bool hasRoom = pixels * spread >= 40;
    if (cell.score) {
        list.text(middle, {0, -0.29 * pixels * spread}, scoreText(*cell.score, decimals),
                  pixels * (hasRoom ? 0.28 * spread : 0.36), ink, 0.5);
    }
    if (hasRoom && cell.parts) {
        const auto [left, right] = *cell.parts;
        const double width = Typeface::get().layOut(scoreText(left, decimals) + scoreText(right, decimals)).width;
        const double height = std::min(0.22, 0.72 / width) * pixels * spread;
        list.text(middle, Vec2{-0.41, 0.3} * (pixels * spread), scoreText(left, decimals), height, ink, 0);
        list.text(middle, Vec2{0.41, 0.3} * (pixels * spread), scoreText(right, decimals), height, ink, 1);
    }
}

/// The tiles cover the floor, so its regions and the walls are laid over them.
void paintTileOverlay(DrawList& list, const Workspace& workspace, const TileMap& tiles, const Palette& palette) {
    const WorldView world = workspace.world();
    const SurfaceView surface = world.surface();
    IdVector<RegionId, Colour> colours;
    for (const RegionId region : world.regions()) {
        colours.add(colourOfRegion(workspace, palette, region).faded(0.5));
    }
    for (const FaceId face : surface.faces()) {
        if (const RegionFacts region = world.region(surface.region(face)); region.isDefined) {
            list.polygon(Kind::Decal, surface.corners(face), colours[surface.region(face)],
                         region.isRestricted ? Finish::Hatched : Finish::Unlit);
        }
    }
    std::vector<bool> isDone(tiles.lattice.size());
    for (const TileMap::Placed& tile : tiles.tiles) {
        if (!tiles.lattice.contains(tile.cell) || isDone[tiles.lattice.indexOf(tile.cell)]) {
            continue;
        }
        isDone[tiles.lattice.indexOf(tile.cell)] = true;
        // Where collision shapes cut a cell, the floor's own outline shows them.
        const std::vector<Vec3> inner = cornersOfCell(tiles.lattice, tile.cell, tiles.lattice.hasCutCells ? 0.9 : 0);
        if (std::ranges::none_of(inner, [&](Vec3 point) { return surface.project(point).has_value(); })) {
            list.polygon(Kind::Decal, cornersOfCell(tiles.lattice, tile.cell), palette.wallCell.faded(0.5),
                         Finish::Unlit);
        }
    }
}

} // namespace

void outlineCell(DrawList& list, const Lattice& lattice, Cell cell, const Pen& pen, double share) {
    std::vector<Vec3> corners = cornersOfCell(lattice, cell, share);
    corners.push_back(corners.front());
    list.line(Kind::Stroke, corners, pen);
}

void paintRuling(DrawList& list, const Camera& camera, const Lattice& lattice, const Palette& palette) {
    const double pixels = 1 / camera.pixelSize();
    if (pixels < 10) {
        return;
    }
    for (const Cell cell : lattice.cellsNear(camera.visibleBox())) {
        std::vector<Vec3> corners = cornersOfCell(lattice, cell);
        // Its neighbours draw the other half.
        corners.resize(corners.size() / 2 + 1);
        list.hairline(corners, Colour{}.faded(0.3));
        const double height = std::min(0.5 * pixels, 11 + pixels / 12);
        const Vec3 middle = atHeight(lattice.middleOf(cell), 0);
        if (lattice.layout == Lattice::Layout::Square && pixels >= 20 && cell.row == lattice.first.row) {
            list.text(middle - Vec3{0, 0, 0.5}, {0, -0.7 * height}, std::to_string(cell.column), height, palette.wall,
                      0.5);
        }
        if (lattice.layout == Lattice::Layout::Square && pixels >= 20 && cell.column == lattice.first.column) {
            list.text(middle - Vec3{0.5, 0, 0}, {-0.4 * height, 0}, std::to_string(cell.row), height, palette.wall, 1);
        }
    }
}

void paintSearchedCell(DrawList& list, const Lattice& lattice, const CellPicture& cell, double pixels,
                       const Palette& palette) {
    const Colour colour = symbolOf(cell.ink, palette).colour;
    if (pixels < 12) {
        // The cells that are done with are faint, so that the ground's own colour can still be made out.
        list.polygon(Kind::Decal, cornersOfCell(lattice, cell.cell),
                     colour.faded(cell.ink == Ink::Closed || cell.ink == Ink::Kept ? 0.22 : 0.8), Finish::Unlit);
        return;
    }
    // The state goes round the edge, and leaves the middle to the ground's own colour.
    const std::vector<Vec3> outer = cornersOfCell(lattice, cell.cell, 1 - 1.5 / pixels);
    const std::vector<Vec3> inner =
        cornersOfCell(lattice, cell.cell, std::min(0.88, 1 - 5.5 / pixels) - (cell.ink == Ink::Highlight ? 0.08 : 0));
    for (std::size_t i = 0; i < outer.size(); ++i) {
        const std::size_t next = (i + 1) % outer.size();
        list.polygon(Kind::Decal, std::array{outer[i], outer[next], inner[next], inner[i]},
                     colour.faded(cell.ink == Ink::Closed ? 0.7 : 0.95), Finish::Unlit);
    }
    list.polygon(Kind::Decal, inner, colour.mixed({}, 0.7).faded(0.3), Finish::Unlit);
    if (cell.isRedone && pixels >= 24) {
        list.marker(lerp(inner[1], atHeight(lattice.middleOf(cell.cell), 0), 0.2), symbolOf(Ink::Redone, palette), 5);
    }
    const Vec3 middle = atHeight(lattice.middleOf(cell.cell), 0);
    if (pixels >= 18 && cell.parent) {
        paintParentArrow(list, middle, *cell.parent, {palette.ink.faded(0.85), std::clamp(pixels / 40, 1.0, 2.0)});
    }
    if (pixels >= 24) {
        paintScores(list, middle, cell, pixels, lattice.layout == Lattice::Layout::Square);
    }
}

void paintCells(DrawList& list, const Workspace& workspace, const TileAtlas& atlas, const Palette& palette) {
    const LoadedMap& source = *workspace.session().source();
    if (source.tiles && workspace.layers().scenery) {
        for (const Sprite& sprite : source.tiles->sprites) {
            if (const std::optional<Box>& place = atlas.places[sprite.kind]) {
                list.sprite(sprite.corners, *place, sprite.opacity);
            }
        }
        if (workspace.layers().regions) {
            paintTileOverlay(list, workspace, *source.tiles, palette);
        }
    }
    const GridSource* grid = gridOf(source.file);
    if (grid == nullptr || !source.lattice) {
        return;
    }
    for (std::size_t index = 0; index < source.lattice->size(); ++index) {
        if (const Cell cell = source.lattice->cellOf(index); cellOf(*grid, cell).isWall) {
            list.polygon(Kind::Solid, cornersOfCell(*source.lattice, cell), palette.wallCell, Finish::Unlit);
        }
    }
}

void paintPendingCells(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const Session& session = workspace.session();
    const GridSource* shown = gridOf(session.map());
    const GridSource* built = gridOf(session.source()->file);
    if (shown == nullptr || built == nullptr || !session.isPreviewing()) {
        return;
    }
    const Lattice& lattice = session.source()->lattice.value();
    for (std::size_t index = 0; index < lattice.size(); ++index) {
        const Cell cell = lattice.cellOf(index);
        if (const TileRule what = cellOf(*shown, cell); what != cellOf(*built, cell)) {
            const RegionId region = workspace.world().regionNamed(what.region);
            list.polygon(Kind::Decal, cornersOfCell(lattice, cell),
                         what.isWall ? palette.wallCell : colourOfRegion(workspace, palette, region), Finish::Unlit);
        }
    }
}

} // namespace sightline
