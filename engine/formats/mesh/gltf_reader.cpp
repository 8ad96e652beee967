#include "formats/mesh/mesh_formats.hpp"

#include "formats/map/region_names.hpp"
#include "formats/mesh/gltf_primitive.hpp"
#include "platform/files.hpp"
#include "script/json_reader.hpp"
#include "surface/surface_builder.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <ranges>

namespace sightline {
namespace {

/// A part that has the wrong count of numbers is left out.
glm::dmat4 matrixOf(std::span<const double> translation, std::span<const double> xyzw, std::span<const double> scale) {
    glm::dmat4 matrix(1);
    if (translation.size() == 3) {
        matrix = glm::translate(matrix, glm::make_vec3(translation.data()));
    }
    if (xyzw.size() == 4) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
    }
    if (scale.size() == 3) {
        matrix = glm::scale(matrix, glm::make_vec3(scale.data()));
    }
    return matrix;
}

glm::dmat4 matrixOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }
    return matrixOf(node.translation, node.rotation, node.scale);
}

std::vector<int> rootsOf(const tinygltf::Model& gltf) {
    if (const tinygltf::Scene* scene = itemAt(gltf.scenes, std::max(gltf.defaultScene, 0))) {
        return scene->nodes;
    }
    // Without a scene, every node that has no parent is a root.
    std::vector<int> roots(gltf.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::set<int> children;
    for (const tinygltf::Node& node : gltf.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    std::erase_if(roots, [&](int node) { return children.contains(node); });
    return roots;
}

/// Where a node puts the copies of its mesh, in its own space. Without EXT_mesh_gpu_instancing there is one.
Result<std::vector<glm::dmat4>> instancesOf(const tinygltf::Node& node, GltfAccessors& accessors) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) {
        return std::vector{glm::dmat4(1)};
    }
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    constexpr std::array names{"TRANSLATION", "ROTATION", "SCALE"};
    constexpr std::array<std::size_t, 3> widths{3, 4, 3};
    std::array<std::vector<double>, 3> parts;
    std::optional<std::size_t> count;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (!attributes.Has(names[part])) {
            continue;
        }
        auto numbers = accessors.read(indexIn(attributes, names[part]),
                                      widths[part] == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
        if (!numbers) {
            return failure(numbers.error().message);
        }
        if (count && numbers->size() != *count * widths[part]) {
            return failure("the attributes of its instances differ in length");
        }
        count = numbers->size() / widths[part];
        parts[part] = std::move(*numbers);
    }
    if (count > maxMeshItems / 3) {
        return failure(tooManyMeshItems());
    }
    std::vector<glm::dmat4> instances;
    for (std::size_t i = 0; i < count.value_or(1); ++i) {
        const auto of = [&](std::size_t part) -> std::span<const double> {
            if (parts[part].empty()) {
                return {};
            }
            return std::span(parts[part]).subspan(i * widths[part], widths[part]);
        };
        instances.push_back(matrixOf(of(0), of(1), of(2)));
    }
    return instances;
}

class SceneFlattener {
public:
    SceneFlattener(const tinygltf::Model& gltf, const std::map<std::string, Region>& regions, const NodeChoice& nodes)
        : gltf_(gltf), accessors_(gltf), regions_(regions), namer_(model_.mesh, regions) {
        model_.nodes = NodeFilter(nodes);
    }

    Result<MeshModel> run() {
        if (const auto walked = walkScene(); !walked) {
            return failure(walked.error().message);
        }
        for (const SceneNode& node : scene_) {
            if (const auto added = addNode(node); !added) {
                return failure(placeOf(node.index), added.error());
            }
        }
        for (const tinygltf::Node& node : gltf_.nodes) {
            if (node.extras.Has("sightline") && node.extras.Get("sightline").Has("format")) {
                model_.tuning = parseJson(node.extras_json_string).value_or(Json::object())["sightline"].dump();
            }
        }
        // Children come after their parents, so one pass back finds every node with a mesh beneath it.
        for (const SceneNode& node : scene_ | std::views::reverse) {
            if (node.leadsToMesh) {
                model_.nodes.noteName(nameOf(node.index));
                scene_[node.parent].leadsToMesh = true;
            }
        }
        return std::move(model_);
    }

private:
    struct SceneNode {
        int index = 0;
        /// Its position in `scene_`. A root is its own parent.
        std::size_t parent = 0;
        glm::dmat4 matrix{1};
        NodeFilter::Standing standing;
        /// The region that this node's name stands for, or else that of its nearest ancestor that has one.
        std::string region;
        bool leadsToMesh = false;
    };

    static std::string placeOf(int node) { return "nodes[" + std::to_string(node) + ']'; }

    /// A node's name, or its mesh's name if the node has none.
    [[nodiscard]] std::string nameOf(int index) const {
        const tinygltf::Node& node = *itemAt(gltf_.nodes, index);
        const tinygltf::Mesh* mesh = itemAt(gltf_.meshes, node.mesh);
        if (node.name.empty() && mesh != nullptr) {
            return mesh->name;
        }
        return node.name;
    }

    Result<> walkScene() {
        for (const int root : rootsOf(gltf_)) {
            scene_.push_back({root, scene_.size(), glm::dmat4(1), model_.nodes.root(), ""});
        }
        for (std::size_t next = 0; next < scene_.size(); ++next) {
            SceneNode here = scene_[next];
            const tinygltf::Node* node = itemAt(gltf_.nodes, here.index);
            if (node == nullptr || !positions_.emplace(here.index, next).second) {
                return failure(placeOf(here.index) + " is missing, or is in the scene twice");
            }
            const tinygltf::Mesh* mesh = itemAt(gltf_.meshes, node->mesh);
            here.matrix *= matrixOf(*node);
            here.standing = model_.nodes.child(here.standing, nameOf(here.index));
            here.leadsToMesh = mesh != nullptr;
            for (const std::string& name : {mesh != nullptr ? mesh->name : "", node->name}) {
                if (std::string region = definedRegionFor(name, regions_); !region.empty()) {
                    here.region = std::move(region);
                }
            }
            for (const int child : node->children) {
                scene_.push_back({child, next, here.matrix, here.standing, here.region});
            }
            scene_[next] = std::move(here);
        }
        return {};
    }

    Result<std::vector<glm::dmat4>> jointsOf(const tinygltf::Node& node) {
        if (node.skin < 0) {
            return {};
        }
        const tinygltf::Skin* skin = itemAt(gltf_.skins, node.skin);
        if (skin == nullptr) {
            return failure("its skin is missing");
        }
        const bool hasBinds = skin->inverseBindMatrices >= 0;
        const auto binds =
            hasBinds ? accessors_.read(skin->inverseBindMatrices, TINYGLTF_TYPE_MAT4) : std::vector<double>{};
        if (!binds) {
            return failure(binds.error().message);
        }
        if (hasBinds && binds->size() < 16 * skin->joints.size()) {
            return failure("its skin has fewer inverse bind matrices than joints");
        }
        std::vector<glm::dmat4> joints;
        for (const int joint : skin->joints) {
            if (!positions_.contains(joint)) {
                return failure("its joint " + placeOf(joint) + " is not in the scene");
            }
            const glm::dmat4 bind = hasBinds ? glm::make_mat4(&(*binds)[16 * joints.size()]) : glm::dmat4(1);
            joints.push_back(scene_[positions_.at(joint)].matrix * bind);
        }
        return joints;
    }

    Result<> addNode(const SceneNode& placed) {
        const tinygltf::Node& node = *itemAt(gltf_.nodes, placed.index);
        if (node.mesh < 0) {
            return {};
        }
        const tinygltf::Mesh* mesh = itemAt(gltf_.meshes, node.mesh);
        if (mesh == nullptr) {
            return failure("its mesh is missing");
        }
        if (!model_.nodes.takes(placed.standing)) {
            return {};
        }
        const auto joints = jointsOf(node);
        if (!joints) {
            return failure(joints.error().message);
        }
        const auto instances = instancesOf(node, accessors_);
        if (!instances) {
            return failure(instances.error().message);
        }
        const GltfPose pose{node.weights.empty() ? mesh->weights : node.weights, *joints};
        // glTF says that a skinned mesh ignores its node's transform, and is positioned by its joints alone.
        const glm::dmat4 matrix = joints->empty() ? placed.matrix : glm::dmat4(1);
        for (const tinygltf::Primitive& primitive : mesh->primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
                continue;
            }
            const auto triangles = readPrimitive(accessors_, primitive, pose);
            if (!triangles) {
                return failure(triangles.error().message);
            }
            if (!hasRoomFor(*triangles, instances->size())) {
                return failure(tooManyMeshItems());
            }
            const auto region =
                namer_.regionFor(noteMaterial(primitive), placed.region.empty() ? nameOf(placed.index) : placed.region);
            for (const glm::dmat4& instance : *instances) {
                addTriangles(*triangles, matrix * instance, region);
            }
        }
        return {};
    }

    /// Records the colour of the primitive's material, and returns the material's name.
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

    /// Instancing lets a small file make more triangles than memory holds, so this is checked before they are added.
    [[nodiscard]] bool hasRoomFor(const GltfTriangles& triangles, std::size_t copies) const {
        return copies * triangles.positions.size() <= maxMeshItems - model_.mesh.vertices.size() &&
               copies * triangles.corners.size() <= maxMeshItems - model_.mesh.faces.size();
    }

    void addTriangles(const GltfTriangles& triangles, const glm::dmat4& matrix, std::optional<std::uint32_t> region) {
        Mesh& mesh = model_.mesh;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const glm::dvec3& position : triangles.positions) {
            const glm::dvec4 placed = matrix * glm::dvec4(position, 1);
            mesh.vertices.push_back({placed.x, placed.y, placed.z});
        }
        const bool isMirrored = glm::determinant(matrix) < 0;
        for (const auto& [a, b, c] : triangles.corners) {
            if (isMirrored) {
                mesh.faces.push_back({{first + a, first + c, first + b}, region});
            } else {
                mesh.faces.push_back({{first + a, first + b, first + c}, region});
            }
        }
    }

    const tinygltf::Model& gltf_;
    GltfAccessors accessors_;
    const std::map<std::string, Region>& regions_;
    std::vector<SceneNode> scene_;
    /// Where each of the file's nodes is in `scene_`.
    std::map<int, std::size_t> positions_;
    MeshModel model_;
    RegionNamer namer_;
};

} // namespace

Result<MeshModel> parseGltf(const std::string& bytes, const std::filesystem::path& folder,
                            const std::map<std::string, Region>& definedRegions, const NodeChoice& nodes) {
    std::vector<std::filesystem::path> inputs;
    return loadGltf(bytes, absolutePath(folder / "."), inputs)
        .and_then([&](const tinygltf::Model& gltf) { return SceneFlattener(gltf, definedRegions, nodes).run(); })
        .map([&](MeshModel model) {
            model.inputs = std::move(inputs);
            return model;
        });
}

} // namespace sightline
