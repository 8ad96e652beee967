#pragma once

#include "formats/mesh/node_choice.hpp"
#include "geometry/face_normal.hpp"

#include <array>
#include <span>

namespace sightline {

/// A mesh as its file has it.
struct MeshModel {
    Mesh mesh;
    /// By the material's name.
    std::map<std::string, Rgb> colours;
    Warnings warnings;
    /// The other files that it refers to.
    std::vector<std::filesystem::path> inputs;
    /// Has the names of its parts, and can check the choice among them.
    NodeFilter nodes;
    /// The text of the map file that an export of Sightline's carries. Empty for any other mesh.
    std::string tuning{};
};

/// Whether it is a 3D model, which may need turning, scaling or baking.
bool isModelFile(const std::filesystem::path& path);

/// Phrases for messages and help, made from the table in mesh_formats.hpp.
struct MeshFormatWords {
    /// Such as ".obj, .gltf, .glb".
    std::string endings;
    /// The formats that have parts to choose among, such as "glTF or OBJ".
    std::string formatsWithParts;
    /// Such as "glTF node or OBJ object".
    std::string parts;
};

MeshFormatWords meshFormatWords();

/// The endings of all the files that hold a map or a surface, for a file dialog.
std::vector<std::string> mapEndings();

/// Chooses the format by the file's ending. Errors name the file.
Result<MeshModel> readMeshFile(const std::filesystem::path& path, const std::map<std::string, Region>& definedRegions,
                               const NodeChoice& nodes = {});

/// Turns the mesh upright and scales it.
Result<> transform(Mesh& mesh, const MeshSource& source);

/// Adds a face with vertices of its own.
void addFace(Mesh& mesh, std::span<const Vec3> corners, std::optional<std::uint32_t> region);

/// From channels of 0 to 1.
Rgb toRgb(std::array<double, 3> channels);

/// Numbers the regions of a mesh as its faces are read.
class RegionNamer {
public:
    RegionNamer(Mesh& mesh, const std::map<std::string, Region>& defined) : mesh_(mesh), defined_(defined) {}

    /// The index of a face's region. A name that the map defines as a region comes before one that it does not, and
    /// otherwise the material comes before the group. Nothing if both names are empty.
    std::optional<std::uint32_t> regionFor(const std::string& material, const std::string& group);

private:
    Mesh& mesh_;
    const std::map<std::string, Region>& defined_;
    std::map<std::string, std::uint32_t> indices_;
};

} // namespace sightline
