#include "formats/tiled/tiled_tileset.hpp"

#include "formats/text.hpp"
#include "formats/tiled/tiled_shapes.hpp"
#include "formats/tiled/tiled_xml.hpp"
#include "platform/files.hpp"

#include <charconv>

namespace sightline {
namespace {

constexpr int largestTileNumber = 0x0FFFFFFF;
constexpr int largestPicture = 1 << 16;

std::optional<TileImage> imageOf(JsonObject& owner, const std::filesystem::path& folder) {
    const auto path = owner.find("image");
    if (!path) {
        return std::nullopt;
    }
    TileImage image{pathFrom(folder, path->text()), {}};
    if (const std::string colour = textOr(owner, "transparentcolor"); colour.size() >= 6) {
        const std::string_view digits = std::string_view(colour).substr(colour.size() - 6);
        std::from_chars(digits.data(), digits.data() + digits.size(), image.transparent.emplace(), 16);
    }
    return image;
}

std::optional<Vec2> alignmentOf(JsonObject& set) {
    constexpr std::array<std::string_view, 10> names{"bottomleft", "bottom",  "bottomright", "left",     "center",
                                                     "right",      "topleft", "top",         "topright", "unspecified"};
    const auto name = set.find("objectalignment");
    if (!name || name->text() == names.back()) {
        return std::nullopt;
    }
    const std::div_t place = std::div(static_cast<int>(name->among(names)), 3);
    return Vec2{place.rem / 2.0, place.quot / 2.0};
}

} // namespace

Tileset::Tileset(const JsonValue& reference, const std::filesystem::path& folder, const TiledProject& project)
    : project_(&project) {
    JsonObject entry(reference);
    firstGid_ = static_cast<std::uint32_t>(integerIn(entry, "firstgid", 1, largestTileNumber));
    if (const auto source = entry.find("source")) {
        path_ = pathFrom(folder, source->text());
        const Json json = loadTiledDocument(path_, *source);
        read(JsonObject({json, path_.filename().string()}), path_.parent_path());
    } else {
        read(entry, folder);
    }
}

void Tileset::read(JsonObject set, const std::filesystem::path& folder) {
    const auto pixels = [&](const std::string& key) { return integerIn(set, key, 0, largestPicture, 0); };
    plain_.name = textOr(set, "name");
    plain_.image = imageOf(set, folder).value_or(TileImage{});
    plain_.size = {1.0 * pixels("tilewidth"), 1.0 * pixels("tileheight")};
    plain_.columns = pixels("columns");
    plain_.margin = pixels("margin");
    plain_.spacing = pixels("spacing");
    if (const auto offset = set.find("tileoffset")) {
        JsonObject by(*offset);
        plain_.offset = {numberOr(by, "x", 0), numberOr(by, "y", 0)};
    }
    plain_.alignment = alignmentOf(set);
    plain_.fillsCell = textOr(set, "tilerendersize") == "grid";
    plain_.keepsAspect = textOr(set, "fillmode") == "preserve-aspect-fit";
    if (const auto value = set.find("grid")) {
        if (JsonObject grid(*value); textOr(grid, "orientation") == "isometric") {
            isometricGrid_ = {1.0 * integerIn(grid, "width", 1, largestPicture),
                              1.0 * integerIn(grid, "height", 1, largestPicture)};
        }
    }
    if (const auto old = set.find("tileproperties")) {
        old->fail("this is the JSON of Tiled before 1.2; save the map again with a later Tiled");
    }
    const std::vector<JsonValue> terrains = set.itemsOf("terrains");
    for (const JsonValue& tile : set.itemsOf("tiles")) {
        readTile(JsonObject(tile), folder, terrains);
    }
    for (const JsonValue& wangSet : set.itemsOf("wangsets")) {
        readTerrains(JsonObject(wangSet));
    }
}

TileKind& Tileset::entryFor(int number) {
    return special_.emplace(number, plain_).first->second;
}

void Tileset::readTile(JsonObject tile, const std::filesystem::path& folder, const std::vector<JsonValue>& terrains) {
    TileKind& kind = entryFor(integerIn(tile, "id", 0, largestTileNumber));
    kind.className = classOf(tile);
    if (const auto image = imageOf(tile, folder)) {
        kind.image = *image;
        kind.corner = {numberOr(tile, "x", 0), numberOr(tile, "y", 0)};
        kind.size = {numberOr(tile, "width", numberOr(tile, "imagewidth", kind.size.x)),
                     numberOr(tile, "height", numberOr(tile, "imageheight", kind.size.z))};
    }
    if (const auto group = tile.find("objectgroup")) {
        kind.shapes = readShapes(JsonObject(*group), kind.size);
    }
    const WallProperty property = project_->wallPropertyOf(tile, "tile", kind.className);
    kind.hasWallProperty = !property.name.empty();
    kind.isMarkedWalkable = property.name == "walkable" && !property.isWall;
    if (property.isWall) {
        kind.wallMark = "the tile property " + quote(property.name);
    } else if (!kind.hasWallProperty && !kind.shapes.empty()) {
        kind.wallMark = "the tiles' collision shapes";
    }
    if (const auto corners = tile.find("terrain")) {
        addTerrains(kind, *corners, terrains, 0);
    }
}

std::vector<CollisionShape> Tileset::readShapes(JsonObject group, Vec2 size) const {
    TiledProjection project = std::identity{};
    double top = 0;
    if (isometricGrid_) {
        project = isometricProjection(*isometricGrid_, 1);
        // An isometric grid lies at the bottom of the picture.
        top = size.z - isometricGrid_->z;
    }
    std::vector<CollisionShape> shapes;
    for (const JsonValue& item : group.itemsOf("objects")) {
        JsonObject object(item);
        CollisionShape shape = shapeOfObject(object, project);
        const WallProperty property = project_->wallPropertyOf(object, "object", classOf(object));
        // A point marks a place on the tile, such as where a lamp hangs.
        if (boxOf(shape.corners).longerSide() == 0 || (!property.name.empty() && !property.isWall)) {
            continue;
        }
        for (Vec2& corner : shape.corners) {
            corner = {corner.x / std::max(size.x, 1.0), (corner.z + top) / std::max(size.z, 1.0)};
        }
        shapes.push_back(std::move(shape));
    }
    return shapes;
}

void Tileset::readTerrains(JsonObject wangSet) {
    const std::vector<JsonValue> colours = wangSet.itemsOf("colors");
    for (const JsonValue& item : wangSet.itemsOf("wangtiles")) {
        JsonObject tile(item);
        addTerrains(entryFor(integerIn(tile, "tileid", 0, largestTileNumber)), tile.require("wangid"), colours, 1);
    }
}

/// The main terrain is the one that most of the corners and sides have. Of equals, it is the one defined later.
void Tileset::addTerrains(TileKind& kind, const JsonValue& numbers, const std::vector<JsonValue>& terrains,
                          int firstNumber) const {
    std::map<std::size_t, int> counts;
    for (const JsonValue& number : numbers.items()) {
        // Before Tiled 1.5 a Wang tile's id was one hexadecimal word, which is skipped.
        if (!number.json().is_number()) {
            continue;
        }
        const double position = number.number() - firstNumber;
        if (position >= 0 && position < static_cast<double>(terrains.size())) {
            ++counts[static_cast<std::size_t>(position)];
        }
    }
    const bool needsMain = kind.terrain.empty();
    int most = 0;
    for (const auto& [position, count] : counts) {
        JsonObject terrain(terrains[position]);
        const std::string name = textOr(terrain, "name");
        if (needsMain && count >= most) {
            kind.terrain = name;
            most = count;
        }
        if (!name.empty()) {
            kind.terrains.insert(name);
        }
        if (kind.wallMark.empty() && !kind.hasWallProperty &&
            project_->wallPropertyOf(terrain, "wangcolor", textOr(terrain, "class")).isWall) {
            kind.wallMark = "the terrain " + quote(name);
        }
    }
}

std::set<std::filesystem::path> Tileset::inputs() const {
    std::set<std::filesystem::path> paths{path_, plain_.image.path};
    for (const auto& [number, kind] : special_) {
        paths.insert(kind.image.path);
    }
    paths.erase("");
    return paths;
}

TileKind Tileset::kindOf(std::uint32_t gid) const {
    const auto number = static_cast<int>(gid - firstGid_);
    TileKind kind = special_.contains(number) ? special_.at(number) : plain_;
    kind.name += '/' + std::to_string(number);
    kind.number = number;
    return kind;
}

} // namespace sightline
