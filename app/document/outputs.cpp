#include "document/outputs.hpp"

#include "document/colours.hpp"
#include "formats/mesh/surface_export.hpp"

#include "formats/replay/replay_script.hpp"
#include "platform/files.hpp"

namespace sightline {

namespace fs = std::filesystem;

Result<> checkMapOutput(const fs::path& path, std::span<const fs::path> inputs) {
    std::vector<fs::path> others(inputs.begin(), inputs.end());
    std::erase_if(others, [](const fs::path& input) { return hasEnding(input, mapFileEnding); });
    return checkNotAnInput(path, others);
}

Result<> checkRecordingOutput(const fs::path& script, std::span<const fs::path> inputs) {
    return checkNotAnInput(script, inputs).and_then([&] {
        return checkNotAnInput(shownName(mapPathOfRecording(script)), inputs);
    });
}

Result<> checkSurfaceOutput(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs,
                            bool replacesAny) {
    for (const std::filesystem::path& file : filesOfExport(path)) {
        if (auto isFree = checkNotAnInput(file, inputs); !isFree) {
            return isFree;
        }
        if (std::error_code ignored;
            file != path && !replacesAny && std::filesystem::exists(file, ignored) && !isExportedSurface(file)) {
            return failure(file.string() + ": it holds the materials of another mesh; choose another name");
        }
    }
    return {};
}

Result<Warnings> saveSurface(const World& world, const MapFile& map, const std::map<std::string, Rgb>& materials,
                             const std::optional<std::pair<std::string, AgentProfile>>& agent,
                             const std::filesystem::path& path) {
    const MapColours colours(map);
    ExportChoice choice;
    choice.colourOf = [&](const std::string& region) {
        const bool hasMaterials = materials.contains(region) && !map.looks.regionColours.contains(region);
        return hasMaterials ? materials.at(region) : colours.ofRegion(region);
    };
    if (agent) {
        std::tie(choice.agentName, choice.agent) = *agent;
    }
    return exportSurface(world, map, choice).and_then([&](const ExportedSurface& surface) {
        return saveExportedSurface(surface, path).map([&] { return surface.warnings; });
    });
}

} // namespace sightline
