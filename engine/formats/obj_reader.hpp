#pragma once

#include "formats/map_file.hpp"

namespace sightline {

struct ObjModel {
    Mesh mesh;
    /// What follows each `mtllib`, which may be one name with spaces in it or several names.
    std::vector<std::string> materialFiles;
};

/// A face's region is its material's name, else its group's. If only the group is one of `definedRegions`, it wins.
Result<ObjModel> parseObj(std::string_view text, const std::map<std::string, Region>& definedRegions);

/// The diffuse colour of each material in a .mtl file.
std::map<std::string, Rgb> parseMaterialColours(const std::string& text);

} // namespace sightline
