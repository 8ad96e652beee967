#include "formats/loader.hpp"

#include <sightline/read_map.hpp>

namespace sightline {

Result<MapData> readMap(const std::filesystem::path& path) {
    return loadMap(path).map([](LoadedMap map) {
        return MapData{std::move(map.mesh), std::move(map.file.contents), std::move(map.file.agents),
                       std::move(map.warnings)};
    });
}

} // namespace sightline
