#include "formats/files.hpp"
#include "formats/text.hpp"
#include "formats/tiled_data.hpp"
#include "formats/tiled_fields.hpp"
#include "formats/tiled_geometry.hpp"
#include "formats/tiled_tileset.hpp"
#include "formats/tiled_xml.hpp"

namespace sightline {
namespace {

constexpr std::uint32_t tileNumberMask = 0x0FFFFFFF;
constexpr std::size_t maxTiledCells = std::size_t{4096} * 4096;

/// What a layer takes from the groups that it is in.
struct LayerContext {
    Vec2 shift;
    /// 0 if it is hidden.
    double opacity = 1;
    /// Why all that is on it is wall. Empty if it is not.
    std::string wallMark;
};

LayerContext within(const LayerContext& outer, JsonObject& layer) {
    bool isVisible = true;
    layer.read("visible", isVisible);
    const std::string name = textOr(layer, "name");
    const WallProperty property = wallPropertyOf(layer);
    const bool isWall = property.name.empty()
                            ? lowerCase(name).find("colli") != std::string::npos || lowerCase(name) == "blocked"
                            : property.isWall;
    return {outer.shift + Vec2{numberOr(layer, "offsetx", 0), numberOr(layer, "offsety", 0)},
            isVisible ? outer.opacity * numberOr(layer, "opacity", 1) : 0,
            isWall ? "the layer " + quote(name) : outer.wallMark};
}

class TiledReader {
public:
    TiledReader(JsonObject root, std::filesystem::path folder)
        : root_(std::move(root)), folder_(std::move(folder)), geometry_(root_) {}

    TileMap read(Warnings& warnings) {
        map_.lattice = geometry_.lattice();
        map_.viewPitch = geometry_.viewPitch();
        for (const JsonValue& tileset : root_.itemsOf("tilesets")) {
            map_.inputs.merge(tilesets_.emplace_back(tileset, folder_).inputs());
        }
        std::ranges::stable_sort(tilesets_, {}, &Tileset::firstGid);
        readLayers(root_, {});
        measureLattice();
        for (const Solid& solid : solids_) {
            cover(solid);
        }
        std::set<std::filesystem::path> pictures;
        for (const TileKind& kind : map_.kinds) {
            if (std::error_code ignored; pictures.insert(kind.image.path).second &&
                                         !std::filesystem::is_regular_file(kind.image.path, ignored)) {
                warnings.push_back("the image " + quote(kind.image.path.filename().string()) +
                                   " cannot be read, so its tiles are drawn as colours");
            }
        }
        return std::move(map_);
    }

private:
    struct Solid {
        std::string mark;
        Polygon outline;
        bool isLine = false;
    };

    std::uint32_t kindFor(const Tileset& tileset, std::uint32_t gid) {
        const auto [entry, isNew] = kindNumbers_.try_emplace({&tileset, gid & tileNumberMask}, map_.kinds.size());
        if (isNew) {
            map_.kinds.push_back(tileset.kindOf(gid & tileNumberMask));
        }
        return entry->second;
    }

    std::uint32_t kindFor(std::uint32_t gid, const JsonValue& place) {
        const auto after = std::ranges::upper_bound(tilesets_, gid & tileNumberMask, {}, &Tileset::firstGid);
        if (after == tilesets_.begin()) {
            place.fail("no tileset has the tile " + std::to_string(gid & tileNumberMask));
        }
        return kindFor(*std::prev(after), gid);
    }

    void readLayers(JsonObject& parent, const LayerContext& outer) {
        for (const JsonValue& item : parent.itemsOf("layers")) {
            JsonObject layer(item);
            const LayerContext context = within(outer, layer);
            if (const std::string image = textOr(layer, "image"); !image.empty()) {
                map_.inputs.insert(pathFrom(folder_, image));
            }
            for (const JsonValue& chunk : layer.itemsOf("chunks")) {
                JsonObject block(chunk);
                readBlock(layer, block,
                          {integerIn(block, "x", -Lattice::maxSide, Lattice::maxSide),
                           integerIn(block, "y", -Lattice::maxSide, Lattice::maxSide)},
                          context);
            }
            if (layer.find("data") && !isEmptyInfiniteLayer(layer)) {
                readBlock(layer, layer, {}, context);
            }
            for (const JsonValue& object : layer.itemsOf("objects")) {
                readObject(object, context);
            }
            readLayers(layer, context);
        }
    }

    bool isEmptyInfiniteLayer(JsonObject& layer) {
        const auto infinite = root_.find("infinite");
        const Json& data = layer.require("data").json();
        return infinite && (infinite->json() == "1" || infinite->json() == true) &&
               (data.is_string() ? data.get<std::string>().find_first_not_of(" \t\n") == std::string::npos
                                 : data.empty());
    }

    void readBlock(JsonObject& layer, JsonObject& block, Cell first, const LayerContext& context) {
        Lattice cells = Lattice::squares(integerIn(block, "width", 0, Lattice::maxSide - std::max(first.column, 0)),
                                         integerIn(block, "height", 0, Lattice::maxSide - std::max(first.row, 0)));
        cells.first = first;
        cellsRead_ += cells.size();
        if (cellsRead_ > maxTiledCells) {
            block.value().fail("the layers have more than the limit of " + std::to_string(maxTiledCells) +
                               " cells in all");
        }
        const JsonValue data = block.require("data");
        const std::vector<std::uint32_t> gids =
            decodeTiles(data, textOr(layer, "encoding"), textOr(layer, "compression"), cells.size());
        for (std::size_t index = 0; index < gids.size(); ++index) {
            if ((gids[index] & tileNumberMask) == 0) {
                continue;
            }
            const Cell cell = cells.cellOf(index);
            const std::uint32_t kind = kindFor(gids[index], data);
            map_.tiles.push_back({cell, kind});
            if (!context.wallMark.empty()) {
                map_.covered[context.wallMark].push_back(cell);
            }
            if (context.opacity > 0) {
                map_.sprites.push_back({kind,
                                        geometry_.cornersOfTile(cell, map_.kinds[kind], gids[index], context.shift),
                                        context.opacity});
            }
        }
    }

    /// Fills in what the object leaves to its template. Returns the template's tileset, if its tile is the one shown.
    const Tileset* applyTemplate(Json& object, const JsonValue& reference) {
        const std::filesystem::path path = pathFrom(folder_, reference.text());
        if (!templates_.contains(path)) {
            const Json json = loadTiledDocument(path, reference);
            JsonObject file({json, path.filename().string()});
            const auto tileset = file.find("tileset");
            templates_[path] = {JsonObject(file.require("object")).value().json(),
                                tileset ? std::optional<Tileset>(std::in_place, *tileset, path.parent_path())
                                        : std::nullopt};
            map_.inputs.insert(path);
            if (tileset) {
                map_.inputs.merge(templates_[path].second->inputs());
            }
        }
        const auto& [base, tileset] = templates_.at(path);
        const bool ownsTile = object.contains("gid");
        JsonObject own({object, reference.path()});
        const bool ownsWallProperty = !wallPropertyOf(own).name.empty();
        for (const auto& [key, value] : base.items()) {
            if (!object.contains(key) || (key == "properties" && !ownsWallProperty)) {
                object[key] = value;
            }
        }
        return tileset && !ownsTile ? &*tileset : nullptr;
    }

    void readObject(const JsonValue& item, const LayerContext& outer) {
        Json merged = item.json();
        const auto reference = JsonObject(item).find("template");
        const Tileset* tileset = reference ? applyTemplate(merged, *reference) : nullptr;
        JsonObject object({merged, item.path()});
        const WallProperty property = wallPropertyOf(object);
        std::string mark = property.name.empty() ? outer.wallMark
                           : property.isWall     ? "the object property " + quote(property.name)
                                                 : "";
        Polygon outline = geometry_.outlineOfObject(object, outer.shift);
        if (const auto number = object.find("gid")) {
            const std::uint32_t gid = gidOf(*number);
            const std::uint32_t kind = tileset != nullptr ? kindFor(*tileset, gid) : kindFor(gid, *number);
            const std::array<Vec2, 4> corners = geometry_.cornersOfObject(object, map_.kinds[kind], gid, outer.shift);
            outline.assign(corners.begin(), corners.end());
            mark = mark.empty() && property.name.empty() ? map_.kinds[kind].wallMark : mark;
            map_.sprites.push_back({kind, corners, merged.value("visible", Json(true)) == true ? outer.opacity : 0});
        }
        if (!mark.empty()) {
            solids_.push_back({mark, std::move(outline), object.find("polyline").has_value()});
        }
    }

    void measureLattice() {
        if (map_.tiles.empty()) {
            throw JsonFault("nothing is walkable: the map has no tiles");
        }
        const auto [left, right] =
            std::ranges::minmax(map_.tiles, {}, [](const TileMap::Placed& tile) { return tile.cell.column; });
        const auto [top, bottom] =
            std::ranges::minmax(map_.tiles, {}, [](const TileMap::Placed& tile) { return tile.cell.row; });
        map_.lattice.first = {left.cell.column, top.cell.row};
        map_.lattice.columns = right.cell.column - left.cell.column + 1;
        map_.lattice.rows = bottom.cell.row - top.cell.row + 1;
        if (map_.lattice.size() > maxTiledCells) {
            throw JsonFault("its tiles are spread over more than the limit of " + std::to_string(maxTiledCells) +
                            " cells");
        }
    }

    /// Blocks the cells whose middles are inside it. One that is too thin to hold any blocks those that it runs
    /// through.
    void cover(const Solid& solid) {
        const Lattice& lattice = map_.lattice;
        const auto holdsMiddle = [&](Cell cell) {
            return containment(solid.outline, lattice.middleOf(cell)) == Containment::Inside;
        };
        const auto runsThrough = [&](Cell cell) {
            const Box inner = Box{lattice.middleOf(cell), lattice.middleOf(cell)}.grown(
                0.499 * std::min(lattice.pitch.x, lattice.pitch.z));
            for (std::size_t side = 0; side < solid.outline.size() - (solid.isLine ? 1 : 0); ++side) {
                if (meets(sideOf(solid.outline, side), inner)) {
                    return true;
                }
            }
            return false;
        };
        const std::vector<Cell> near = lattice.cellsNear(boxOf(solid.outline));
        const bool isThin = solid.isLine || std::ranges::none_of(near, holdsMiddle);
        std::ranges::copy_if(near, std::back_inserter(map_.covered[solid.mark]),
                             [&](Cell cell) { return isThin ? runsThrough(cell) : holdsMiddle(cell); });
    }

    JsonObject root_;
    std::filesystem::path folder_;
    TiledGeometry geometry_;
    std::vector<Tileset> tilesets_;
    std::map<std::filesystem::path, std::pair<Json, std::optional<Tileset>>> templates_;
    std::map<std::pair<const Tileset*, std::uint32_t>, std::uint32_t> kindNumbers_;
    std::vector<Solid> solids_;
    std::size_t cellsRead_ = 0;
    TileMap map_;
};

} // namespace

bool isTiledFile(const std::filesystem::path& path) {
    return hasEnding(path, ".tmx") || hasEnding(path, ".tmj") ||
           (hasEnding(path, ".json") && !hasEnding(path, mapFileEnding));
}

Result<TileMap> parseTileMap(std::string_view text, const std::filesystem::path& folder, Warnings& warnings) {
    return parseTiledDocument(text).and_then([&](const Json& json) {
        return catchJsonFault([&] { return TiledReader(JsonObject({json, ""}), folder).read(warnings); });
    });
}

} // namespace sightline
