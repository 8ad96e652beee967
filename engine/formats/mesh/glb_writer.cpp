#include "formats/mesh/glb_writer.hpp"

#include "geometry/vector_math.hpp"

#include <tiny_gltf.h>

#include <sstream>

namespace sightline {
namespace {

tinygltf::Value gltfValueOf(const Json& json) {
    if (json.is_object()) {
        tinygltf::Value::Object object;
        for (const auto& [key, item] : json.items()) {
            object[key] = gltfValueOf(item);
        }
        return tinygltf::Value(std::move(object));
    }
    if (json.is_array()) {
        tinygltf::Value::Array array;
        std::transform(json.begin(), json.end(), std::back_inserter(array), gltfValueOf);
        return tinygltf::Value(std::move(array));
    }
    if (json.is_string()) {
        return tinygltf::Value(json.get<std::string>());
    }
    return json.is_boolean() ? tinygltf::Value(json.get<bool>()) : tinygltf::Value(json.get<double>());
}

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
    const auto linear = [&](unsigned shift) { return std::pow((colour >> shift & 0xFFU) / 255.0, 2.2); };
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
    if (regions.contains(name)) {
        node.extras = gltfValueOf(regions.at(name));
    }
    return append(model.nodes, node);
}

} // namespace

std::string glbBytes(std::span<const ExportedSurface::Part> parts, const Json& tuning) {
    tinygltf::Model model;
    model.asset.generator = "Sightline " SIGHTLINE_VERSION;
    model.buffers.emplace_back();
    tinygltf::Node root;
    root.name = "surface";
    root.extras = gltfValueOf(Json{{"sightline", tuning}});
    for (const ExportedSurface::Part& part : parts) {
        root.children.push_back(addPart(model, part, tuning.value("regions", Json::object())));
    }
    model.scenes.emplace_back().nodes = {append(model.nodes, root)};
    model.defaultScene = 0;
    std::ostringstream bytes;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, bytes, false, true);
    return std::move(bytes).str();
}

} // namespace sightline
