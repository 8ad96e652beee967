// Reads Wavefront OBJ files in one pass. tinyobjloader reads only their material files. Given an OBJ file, it takes
// "nan" and typing errors for 0, gives no line numbers, and does not round decimals correctly, which would open tiny
// gaps between a mesh and the outlines in its map file.
#include "formats/mesh/obj_reader.hpp"

#include "formats/map/region_names.hpp"
#include "formats/mesh/mesh_formats.hpp"
#include "formats/mesh/surface_export.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "surface/surface_builder.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>
#include <sstream>

namespace sightline {
namespace {

/// Whether the format has this statement, though it says nothing that a walkable surface needs.
bool isIgnoredStatement(std::string_view keyword) {
    static const std::vector<std::string_view> others =
        words("vt vn vp vw s l p t mg cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con bevel "
              "c_interp d_interp lod usemap maplib shadow_obj trace_obj ctech stech call csh");
    return std::ranges::find(others, keyword) != others.end();
}

class ObjReader {
public:
    ObjReader(std::string_view text, const std::map<std::string, Region>& definedRegions, const NodeChoice& nodes)
        : lines_(text), defined_(definedRegions), model_{{}, {}, NodeFilter(nodes)},
          namer_(model_.mesh, definedRegions) {}

    Result<ObjModel> read() {
        while (const auto statement = nextStatement()) {
            if (const auto done = readStatement(*statement); !done) {
                return lines_.fail(done.error().message);
            }
        }
        // A face may use a vertex that comes later in the file, so this can only be checked at the end.
        if (highestIndex_ > static_cast<long long>(model_.mesh.vertices.size())) {
            return failure("line " + std::to_string(lineOfHighestIndex_) + ": the face uses vertex " +
                           std::to_string(highestIndex_) + ", but the file has only " +
                           std::to_string(model_.mesh.vertices.size()));
        }
        return std::move(model_);
    }

private:
    /// What becomes of a run of faces that share their object, groups and material.
    struct Run {
        bool isRead = true;
        std::optional<std::uint32_t> region;
    };

    /// A backslash joins a line to the next.
    std::optional<std::string> nextStatement() {
        const auto first = lines_.nextWithContent();
        if (!first) {
            return std::nullopt;
        }
        std::string statement(*first);
        while (statement.ends_with('\\')) {
            statement.back() = ' ';
            statement += trimmed(lines_.next().value_or(""));
        }
        return statement;
    }

    Result<> readStatement(std::string_view statement) {
        const std::vector<std::string_view> parts = words(statement.substr(0, statement.find('#')));
        if (parts.empty()) {
            return {};
        }
        const std::string_view keyword = parts.front();
        if (keyword == "f") {
            ++faceCount_;
        }
        if (std::max(model_.mesh.vertices.size(), faceCount_) > maxMeshItems) {
            return failure(tooManyMeshItems());
        }
        if (keyword == "v") {
            return readVertex(std::span(parts).subspan(1));
        }
        if (keyword == "f") {
            return readFace(std::span(parts).subspan(1));
        }
        // In a name, "#" starts no comment: 3ds Max calls its materials "Material #1" and so on.
        const std::string_view name = trimmed(statement.substr(keyword.size()));
        if (keyword == "mtllib") {
            model_.materialFiles.emplace_back(name);
        } else if (keyword == "usemtl") {
            material_ = name;
            run_.reset();
        } else if (keyword == "o") {
            object_ = name;
            run_.reset();
        } else if (keyword == "g") {
            setGroups(name);
            run_.reset();
        } else if (!isIgnoredStatement(keyword)) {
            return failure(quote(keyword) + " is not an OBJ statement");
        }
        return {};
    }

    Result<> readVertex(std::span<const std::string_view> numbers) {
        if (numbers.size() < 3) {
            return failure("a vertex needs 3 coordinates, but this has " + std::to_string(numbers.size()));
        }
        std::array<double, 3> xyz{};
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const auto number = parseNumber(numbers[i]);
            if (!number) {
                return failure(quote(numbers[i]) + " is not a finite number");
            }
            if (i < xyz.size()) {
                xyz[i] = *number;
            }
        }
        model_.mesh.vertices.push_back({xyz[0], xyz[1], xyz[2]});
        return {};
    }

    Result<> readFace(std::span<const std::string_view> corners) {
        if (corners.size() < 3) {
            return failure("a face needs 3 corners, but this has " + std::to_string(corners.size()));
        }
        if (!run_) {
            run_ = beginRun();
        }
        MeshFace face{{}, run_->region};
        const auto count = static_cast<long long>(model_.mesh.vertices.size());
        for (const std::string_view corner : corners) {
            const auto index = parseInteger(corner.substr(0, corner.find('/')));
            if (!index || *index == 0 || *index < -count) {
                return failure("the face's corner " + quote(corner) + " is not the number of a vertex");
            }
            if (*index > highestIndex_) {
                highestIndex_ = *index;
                lineOfHighestIndex_ = lines_.number();
            }
            // Vertices are numbered from 1, and a negative number counts back from the latest.
            face.vertices.push_back(static_cast<std::uint32_t>(*index > 0 ? *index - 1 : count + *index));
        }
        if (run_->isRead) {
            model_.mesh.faces.push_back(std::move(face));
        }
        return {};
    }

    /// By the format, "g a b" puts faces in two groups, but exporters also write it for one group named "a b". Both
    /// readings are kept, so that either name can be chosen or be a region.
    void setGroups(std::string_view line) {
        groups_.assign(1, "");
        for (const std::string_view name : words(line)) {
            if (!groups_.front().empty()) {
                groups_.front() += ' ';
            }
            groups_.front() += name;
            groups_.emplace_back(name);
        }
    }

    Run beginRun() {
        std::vector<std::string> names = groups_;
        names.push_back(object_);
        std::erase(names, "");
        NodeFilter::Standing standing = model_.nodes.root();
        for (const std::string& name : names | std::views::reverse) {
            standing = model_.nodes.child(standing, name);
            model_.nodes.noteName(name);
        }
        if (!model_.nodes.takes(standing)) {
            return {false, {}};
        }
        for (const std::string& name : names) {
            if (!definedRegionFor(name, defined_).empty()) {
                return {true, namer_.regionFor(material_, name)};
            }
        }
        return {true, namer_.regionFor(material_, names.empty() ? "" : names.front())};
    }

    LineReader lines_;
    const std::map<std::string, Region>& defined_;
    ObjModel model_;
    RegionNamer namer_;
    /// Those that are left out count too.
    std::size_t faceCount_ = 0;
    long long highestIndex_ = 0;
    std::size_t lineOfHighestIndex_ = 0;
    std::string material_;
    std::string object_;
    /// The whole of the last "g" line, then each of its words.
    std::vector<std::string> groups_;
    /// Nothing until the run's first face, so that a group with no faces adds no name and no region.
    std::optional<Run> run_;
};

/// The vertices of what was left out must not count towards the mesh's size.
void dropUnusedVertices(Mesh& mesh) {
    std::vector<std::optional<std::uint32_t>> numbers(mesh.vertices.size());
    std::vector<Vec3> used;
    for (MeshFace& face : mesh.faces) {
        for (std::uint32_t& vertex : face.vertices) {
            if (!numbers[vertex]) {
                numbers[vertex] = static_cast<std::uint32_t>(used.size());
                used.push_back(mesh.vertices[vertex]);
            }
            vertex = *numbers[vertex];
        }
    }
    mesh.vertices = std::move(used);
}

/// `statement` is what follows `mtllib`. It is one name with spaces in it if there is such a file, and else several.
void readMaterialColours(const std::filesystem::path& folder, std::string statement, MeshModel& model) {
    std::ranges::replace(statement, '\\', '/');
    std::error_code ignored;
    std::vector<std::string_view> names{statement};
    if (!std::filesystem::exists(folder / statement, ignored)) {
        names = words(statement);
    }
    bool hasReadAny = false;
    for (const std::string_view name : names) {
        const std::filesystem::path path = pathFrom(folder, std::string(name));
        model.inputs.push_back(path);
        if (!std::filesystem::is_regular_file(path, ignored)) {
            continue;
        }
        if (const auto text = readTextFile(path)) {
            MaterialLibrary library = parseMaterials(*text);
            model.colours.merge(library.colours);
            for (const std::string& texture : library.textures) {
                model.inputs.push_back(pathFrom(path.parent_path(), texture));
            }
            hasReadAny = true;
        }
    }
    if (!hasReadAny) {
        model.warnings.push_back("the material file " + quote(statement) +
                                 " cannot be read, so its colours are not used");
    }
}

} // namespace

Result<ObjModel> parseObj(std::string_view text, const std::map<std::string, Region>& definedRegions,
                          const NodeChoice& nodes) {
    auto model = ObjReader(text, definedRegions, nodes).read();
    if (model && nodes != NodeChoice{}) {
        dropUnusedVertices(model->mesh);
    }
    return model;
}

Result<MeshModel> parseObjWithMaterials(const std::string& text, const std::filesystem::path& folder,
                                        const std::map<std::string, Region>& definedRegions, const NodeChoice& nodes) {
    return parseObj(text, definedRegions, nodes).map([&](ObjModel obj) {
        MeshModel model{std::move(obj.mesh), {}, {}, {}, std::move(obj.nodes)};
        // Any other comment that begins with the same word is only a comment.
        if (text.starts_with(std::string(objTuningMark) + '{')) {
            model.tuning = text.substr(objTuningMark.size(), text.find('\n') - objTuningMark.size());
        }
        for (const std::string& statement : obj.materialFiles) {
            readMaterialColours(folder, statement, model);
        }
        return model;
    });
}

MaterialLibrary parseMaterials(const std::string& text) {
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    std::istringstream stream(text);
    std::string ignored;
    tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
    MaterialLibrary library;
    for (const tinyobj::material_t& material : materials) {
        const Rgb colour = toRgb({material.diffuse[0], material.diffuse[1], material.diffuse[2]});
        // Black is what the library reports for a material with no colour.
        if (colour != 0) {
            library.colours[std::string(trimmed(material.name))] = colour;
        }
        library.textures.insert(library.textures.end(),
                                {material.ambient_texname, material.diffuse_texname, material.specular_texname,
                                 material.specular_highlight_texname, material.bump_texname,
                                 material.displacement_texname, material.alpha_texname, material.reflection_texname,
                                 material.roughness_texname, material.metallic_texname, material.sheen_texname,
                                 material.emissive_texname, material.normal_texname});
    }
    std::erase(library.textures, "");
    return library;
}

} // namespace sightline
