#include "formats/map/baked_file.hpp"

#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/mesh_fields.hpp"
#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

constexpr std::string_view formatName = "sightline-baked";
constexpr std::array<std::string_view, 4> flawNames{"missing_floor", "off_the_ground", "obstructed", "open_seam"};

BakedSurface readBaked(const Json& json) {
    JsonObject root({json, ""});
    if (const JsonValue format = root.require("format"); format.json() != formatName) {
        format.failExpecting(quote(formatName));
    }
    if (const JsonValue version = root.require("version"); version.number() != bakedFormatVersion) {
        version.fail("this Sightline reads only version " + std::to_string(bakedFormatVersion));
    }
    BakedSurface surface;
    surface.stamp = {root.require("level").text(), root.require("settings").text()};
    surface.mesh = weldedMeshIn(root);
    for (std::size_t flaw = 0; flaw < flawNames.size(); ++flaw) {
        if (const auto places = root.find(std::string(flawNames[flaw]))) {
            surface.report.flaws[static_cast<BakeFlaw>(flaw)] = pointsIn(*places);
        }
    }
    std::ranges::transform(root.itemsOf("warnings"), std::back_inserter(surface.warnings), &JsonValue::text);
    return surface;
}

} // namespace

std::string_view nameOf(BakeFlaw flaw) {
    return flawNames[static_cast<std::size_t>(flaw)];
}

std::string bakedFileText(const BakedSurface& surface) {
    const Mesh& mesh = surface.mesh;
    Json root{{"format", formatName},
              {"version", bakedFormatVersion},
              {"level", surface.stamp.level},
              {"settings", surface.stamp.settings},
              {"materials", mesh.regionNames}};
    if (!surface.warnings.empty()) {
        root["warnings"] = surface.warnings;
    }
    for (const auto& [flaw, places] : surface.report.flaws) {
        root[std::string(nameOf(flaw))] = toJson(places);
    }
    addWeldedMesh(root, mesh);
    return oneLine(root) + '\n';
}

Result<BakedSurface> parseBakedFile(std::string_view text) {
    return parseJson(text)
        .and_then([](const Json& json) { return catchJsonFault([&] { return readBaked(json); }); })
        .and_then([](BakedSurface surface) { return validate(surface.mesh).map([&] { return std::move(surface); }); });
}

Result<BakedSurface> readBakedFile(const std::filesystem::path& path) {
    return readTextFile(shownName(path)).and_then([&](const std::string& text) -> Result<BakedSurface> {
        auto surface = parseBakedFile(text);
        if (!surface) {
            return failure(shownName(path), surface.error());
        }
        return surface;
    });
}

Result<> saveBakedFile(const BakedSurface& surface, const std::filesystem::path& path) {
    if (!hasEnding(path, bakedFileEnding)) {
        return failure(shownName(path) + ": the name of a baked surface must end in " + std::string(bakedFileEnding));
    }
    return writeFileAtomically(path, bakedFileText(surface));
}

std::filesystem::path usualBakedPath(const std::filesystem::path& map) {
    std::string name = absolutePath(map).string();
    name.resize(name.size() - (hasEnding(map, mapFileEnding) ? mapFileEnding.size() : map.extension().string().size()));
    return name.append(bakedFileEnding);
}

} // namespace sightline
