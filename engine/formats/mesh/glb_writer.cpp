#include "formats/mesh/glb_writer.hpp"

#include "geometry/vector_math.hpp"

#include <tiny_gltf.h>

#include <cstring>
#include <sstream>

namespace sightline {
namespace {

template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// Puts the numbers in the model's buffer, and returns the view of them.
template <class Number>
int addView(tinygltf::Model& model, const std::vector<std::array<Number, 3>>& triples, int target) {
    std::vector<unsigned char>& data = model.buffers.front().data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = std::span(triples).size_bytes();
    view.target = target;
    std::ranges::transform(std::as_bytes(std::span(triples)), std::back_inserter(data), std::to_integer<unsigned char>);
    return append(model.bufferViews, view);
}

int addPositions(tinygltf::Model& model, std::span<const Vec3> vertices) {
    tinygltf::Accessor accessor;
    accessor.minValues.assign(3, infinity);
    accessor.maxValues.assign(3, -infinity);
    std::vector<std::array<float, 3>> floats;
    for (const auto& [x, y, z] : vertices) {
        floats.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            accessor.minValues[axis] = std::min<double>(accessor.minValues[axis], floats.back()[axis]);
            accessor.maxValues[axis] = std::max<double>(accessor.maxValues[axis], floats.back()[axis]);
        }
    }
    accessor.bufferView = addView(model, floats, TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = TINYGLTF_TYPE_VEC3;
    accessor.count = floats.size();
    return append(model.accessors, accessor);
}

int addIndices(tinygltf::Model& model, const ExportedSurface::Part& part) {
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(model, part.triangles, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = 3 * part.triangles.size();
    return append(model.accessors, accessor);
}

int addMaterial(tinygltf::Model& model, const std::string& name, Rgb colour) {
    // Rounded, since the last bits of std::pow differ between platforms.
    const auto linear = [&](unsigned shift) {
        return std::round(1e8 * std::pow((colour >> shift & 0xFFU) / 255.0, 2.2)) / 1e8;
    };
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.baseColorFactor = {linear(16), linear(8), linear(0), 1};
    material.pbrMetallicRoughness.metallicFactor = 0;
    return append(model.materials, material);
}

int addPart(tinygltf::Model& model, const ExportedSurface::Part& part, const Json& regions) {
    std::string name = part.region;
    while (part.region.empty() && (name.empty() || regions.contains(name))) {
        name += name.empty() ? "open ground" : "_";
    }
    tinygltf::Mesh mesh;
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = addPositions(model, part.vertices);
    primitive.indices = addIndices(model, part);
    primitive.material = addMaterial(model, name, part.colour);
    mesh.name = name;
    tinygltf::Node node;
    // Godot makes a navigation mesh of a node with this ending.
    node.name = name + "-navmesh";
    node.mesh = append(model.meshes, mesh);
    return append(model.nodes, node);
}

/// TinyGLTF would write an empty object as null, so the extras are put into the GLB's JSON chunk afterwards.
std::string withExtras(std::string glb, const std::vector<Json>& extrasOfNodes) {
    constexpr std::size_t fileLengthAt = 8;
    constexpr std::size_t chunkLengthAt = 12;
    constexpr std::size_t chunkAt = 20;
    std::uint32_t oldLength = 0;
    std::memcpy(&oldLength, &glb[chunkLengthAt], sizeof oldLength);
    Json gltf = Json::parse(glb.substr(chunkAt, oldLength));
    for (std::size_t node = 0; node < extrasOfNodes.size(); ++node) {
        if (!extrasOfNodes[node].is_null()) {
            gltf["nodes"][node]["extras"] = extrasOfNodes[node];
        }
    }
    std::string chunk = gltf.dump();
    chunk.resize((chunk.size() + 3) / 4 * 4, ' ');
    glb.replace(chunkAt, oldLength, chunk);
    for (const auto& [at, size] : {std::pair{fileLengthAt, glb.size()}, {chunkLengthAt, chunk.size()}}) {
        const auto length = static_cast<std::uint32_t>(size);
        std::memcpy(&glb[at], &length, sizeof length);
    }
    return glb;
}

} // namespace

std::string glbBytes(std::span<const ExportedSurface::Part> parts, const Json& tuning) {
    tinygltf::Model model;
    model.asset.generator = "Sightline " SIGHTLINE_VERSION;
    model.buffers.emplace_back();
    tinygltf::Node root;
    root.name = "surface";
    const Json regions = tuning.value("regions", Json::object());
    std::vector<Json> extras;
    for (const ExportedSurface::Part& part : parts) {
        root.children.push_back(addPart(model, part, regions));
        extras.push_back(regions.value(part.region, Json()));
    }
    extras.push_back({{"sightline", tuning}});
    model.scenes.emplace_back().nodes = {append(model.nodes, root)};
    model.defaultScene = 0;
    std::ostringstream bytes;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, bytes, false, true);
    return withExtras(std::move(bytes).str(), extras);
}

} // namespace sightline
