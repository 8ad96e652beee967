#include "formats/gltf_reader.hpp"

#include "formats/files.hpp"
#include "formats/gltf_accessor.hpp"
#include "formats/json_reader.hpp"
#include "formats/text.hpp"
#include "surface/surface_builder.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace sightline {
namespace {

/// The JSON of a GLB file, once its header is known to be truthful.
Result<std::string> jsonChunkOf(const std::string& glb) {
    std::array<std::uint32_t, 5> header{};
    std::memcpy(header.data(), glb.data(), std::min(glb.size(), sizeof(header)));
    const auto [magic, version, length, chunkLength, chunkType] = header;
    if (glb.size() < sizeof(header) || length > glb.size() || chunkLength > glb.size() - sizeof(header)) {
        return failure("the file is cut short: its header promises " + std::to_string(length) + " bytes, but it has " +
                       std::to_string(glb.size()));
    }
    if (version != 2) {
        return failure("it is glTF version " + std::to_string(version) + ", but only version 2 is read");
    }
    return glb.substr(sizeof(header), chunkLength);
}

/// Our own parser goes first: it gives the place of a syntax error, and refuses nesting that would overflow the stack.
Result<> checkJson(const std::string& text) {
    return parseJson(text).and_then([](const Json& json) {
        return catchJsonFault([&] {
                   for (const JsonValue& extension : JsonObject({json, ""}).itemsOf("extensionsRequired")) {
                       const std::string name = extension.text();
                       if (name != "KHR_mesh_quantization" && name.find("_materials_") == std::string::npos &&
                           name.find("_texture_") == std::string::npos && name.find("_lights_") == std::string::npos) {
                           extension.fail(quote(name) +
                                          " is not supported; export again without it, and with no compression");
                       }
                   }
                   return true;
               })
            .map([](bool) {});
    });
}

/// Notes each file that is asked for.
tinygltf::FsCallbacks plainFilesOnly(std::vector<std::filesystem::path>& asked) {
    return {[](const std::string& path, void* list) {
                // tinygltf also tries the working folder, where a file of the same name is another model's.
                if (path.starts_with("./")) {
                    return false;
                }
                static_cast<std::vector<std::filesystem::path>*>(list)->push_back(absolutePath(path));
                std::error_code ignored;
                return std::filesystem::is_regular_file(path, ignored);
            },
            [](const std::string& path, void*) { return path; },
            [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void*) {
                return readBinaryFile(path)
                    .map([&](const std::string& bytes) { out->assign(bytes.begin(), bytes.end()); })
                    .map_error([&](const Error& cause) { *error = cause.message; })
                    .has_value();
            },
            nullptr, &asked};
}

Result<tinygltf::Model> loadModel(const std::string& bytes, const std::filesystem::path& folder,
                                  std::vector<std::filesystem::path>& inputs) {
    const bool isBinary = bytes.starts_with("glTF");
    const auto text = isBinary ? jsonChunkOf(bytes) : decodeText(bytes);
    if (const auto checked = text.and_then(checkJson); !checked) {
        return failure(checked.error().message);
    }
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(plainFilesOnly(inputs));
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    const std::vector<unsigned char> binary(bytes.begin(), isBinary ? bytes.end() : bytes.begin());
    try {
        if (isBinary ? loader.LoadBinaryFromMemory(&model, &error, &ignored, binary.data(),
                                                   static_cast<unsigned>(binary.size()), folder)
                     : loader.LoadASCIIFromString(&model, &error, &ignored, text->data(),
                                                  static_cast<unsigned>(text->size()), folder)) {
            return model;
        }
    } catch (const std::logic_error& fault) {
        error = fault.what();
    }
    return failure("it is not valid glTF 2: " + std::string(split(error, '\n').front()));
}

glm::dmat4 matrixOf(const tinygltf::Node& node) {
    glm::dmat4 matrix = node.matrix.size() == 16 ? glm::make_mat4(node.matrix.data()) : glm::dmat4(1);
    if (node.translation.size() == 3) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const std::vector<double>& xyzw = node.rotation; xyzw.size() == 4) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
    }
    return node.scale.size() == 3 ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

/// The positions in the index list of one triangle's corners.
std::array<std::size_t, 3> cornersOfTriangle(int mode, std::size_t number) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return {number, number + 1 + number % 2, number + 2 - number % 2};
    }
    return mode == TINYGLTF_MODE_TRIANGLE_FAN ? std::array<std::size_t, 3>{number + 1, number + 2, 0}
                                              : std::array{3 * number, 3 * number + 1, 3 * number + 2};
}

class SceneFlattener {
public:
    SceneFlattener(const tinygltf::Model& gltf, const std::map<std::string, Region>& regions)
        : gltf_(gltf), namer_(model_.mesh, regions) {}

    Result<MeshModel> run() {
        std::vector<std::pair<int, glm::dmat4>> waiting;
        for (const int root : roots()) {
            waiting.emplace_back(root, 1);
        }
        std::set<int> seen;
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const auto [index, parent] = waiting[next];
            const tinygltf::Node* node = itemAt(gltf_.nodes, index);
            const std::string name = "nodes[" + std::to_string(index) + ']';
            if (node == nullptr || !seen.insert(index).second) {
                return failure(name + " is missing, or is in the scene twice");
            }
            const glm::dmat4 matrix = parent * matrixOf(*node);
            if (const auto added = addNode(*node, matrix); !added) {
                return failure(name, added.error());
            }
            for (const int child : node->children) {
                waiting.emplace_back(child, matrix);
            }
        }
        return std::move(model_);
    }

private:
    [[nodiscard]] std::vector<int> roots() const {
        if (const tinygltf::Scene* scene = itemAt(gltf_.scenes, std::max(gltf_.defaultScene, 0))) {
            return scene->nodes;
        }
        std::vector<int> orphans(gltf_.nodes.size());
        std::iota(orphans.begin(), orphans.end(), 0);
        std::set<int> children;
        for (const tinygltf::Node& node : gltf_.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        std::erase_if(orphans, [&](int node) { return children.contains(node); });
        return orphans;
    }

    Result<> addNode(const tinygltf::Node& node, const glm::dmat4& matrix) {
        const tinygltf::Mesh* mesh = itemAt(gltf_.meshes, node.mesh);
        if (mesh == nullptr) {
            return node.mesh < 0 ? Result<>{} : failure("its mesh is missing");
        }
        if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
            return failure("EXT_mesh_gpu_instancing is not supported; export again without GPU instances");
        }
        for (const tinygltf::Primitive& primitive : mesh->primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
                continue;
            }
            const auto region = namer_.regionFor(noteMaterial(primitive), node.name.empty() ? mesh->name : node.name);
            if (auto added = addPrimitive(primitive, matrix, region); !added) {
                return added;
            }
        }
        return {};
    }

    /// Returns its name.
    std::string noteMaterial(const tinygltf::Primitive& primitive) {
        const tinygltf::Material* material = itemAt(gltf_.materials, primitive.material);
        if (material == nullptr) {
            return "";
        }
        if (const std::vector<double>& linear = material->pbrMetallicRoughness.baseColorFactor; linear.size() >= 3) {
            model_.colours[material->name] =
                toRgb({std::pow(linear[0], 1 / 2.2), std::pow(linear[1], 1 / 2.2), std::pow(linear[2], 1 / 2.2)});
        }
        return material->name;
    }

    /// A few nodes, or one sparse accessor, can make more triangles than memory holds.
    [[nodiscard]] bool hasRoomFor(const tinygltf::Primitive& primitive) const {
        const auto countOf = [&](int index) {
            const tinygltf::Accessor* accessor = itemAt(gltf_.accessors, index);
            return accessor != nullptr ? accessor->count : 0;
        };
        const std::size_t vertices = countOf(primitive.attributes.at("POSITION"));
        const std::size_t corners = primitive.indices < 0 ? vertices : countOf(primitive.indices);
        return vertices <= maxMeshItems - model_.mesh.vertices.size() &&
               corners / (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) <= maxMeshItems - model_.mesh.faces.size();
    }

    Result<> addPrimitive(const tinygltf::Primitive& primitive, const glm::dmat4& matrix,
                          std::optional<std::uint32_t> region) {
        if (!hasRoomFor(primitive)) {
            return failure(tooManyMeshItems());
        }
        const auto positions = readAccessor(gltf_, primitive.attributes.at("POSITION"), TINYGLTF_TYPE_VEC3);
        auto indices = primitive.indices < 0 ? std::vector<double>{}
                                             : readAccessor(gltf_, primitive.indices, TINYGLTF_TYPE_SCALAR);
        if (!positions || !indices) {
            return failure((positions ? indices.error() : positions.error()).message);
        }
        Mesh& mesh = model_.mesh;
        const auto first = static_cast<double>(mesh.vertices.size());
        const std::size_t count = positions->size() / 3;
        if (primitive.indices < 0) {
            indices->resize(count);
            std::iota(indices->begin(), indices->end(), 0);
        }
        if (!std::ranges::all_of(*indices,
                                 [&](double index) { return index >= 0 && index < static_cast<double>(count); })) {
            return failure("a triangle uses a vertex that its mesh does not have");
        }
        for (std::size_t i = 0; i < count; ++i) {
            const glm::dvec4 placed = matrix * glm::dvec4(glm::make_vec3(&(*positions)[3 * i]), 1);
            mesh.vertices.push_back({placed.x, placed.y, placed.z});
        }
        const bool isMirrored = glm::determinant(matrix) < 0;
        for (std::size_t number = 0; std::ranges::max(cornersOfTriangle(primitive.mode, number)) < indices->size();
             ++number) {
            MeshFace& face = mesh.faces.emplace_back(MeshFace{{}, region});
            for (const std::size_t corner : cornersOfTriangle(primitive.mode, number)) {
                face.vertices.push_back(static_cast<std::uint32_t>(first + (*indices)[corner]));
            }
            std::swap(face.vertices[1], face.vertices[isMirrored ? 2 : 1]);
        }
        return {};
    }

    const tinygltf::Model& gltf_;
    MeshModel model_;
    RegionNamer namer_;
};

} // namespace

Result<MeshModel> parseGltf(const std::string& bytes, const std::filesystem::path& folder,
                            const std::map<std::string, Region>& definedRegions) {
    std::vector<std::filesystem::path> inputs;
    return loadModel(bytes, absolutePath(folder / "."), inputs)
        .and_then([&](const tinygltf::Model& gltf) { return SceneFlattener(gltf, definedRegions).run(); })
        .map([&](MeshModel model) {
            model.inputs = std::move(inputs);
            return model;
        });
}

} // namespace sightline
