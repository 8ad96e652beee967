#include "app_support/sessions.hpp"
#include "formats/gltf_reader.hpp"
#include "formats/json_reader.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

template <class Number>
std::string bytesOf(std::vector<Number> numbers) {
    const auto bytes = std::as_bytes(std::span(numbers));
    std::string text;
    std::ranges::transform(bytes, std::back_inserter(text), [](std::byte byte) { return static_cast<char>(byte); });
    return text;
}

/// A unit square as a strip of normalised shorts, padded to a stride of 8, in a child of a turned and scaled node.
class Gltf : public testing::Test {
protected:
    Result<MeshModel> asText() {
        json["buffers"][0]["uri"] = "the%20data.bin";
        folder.write("the data.bin", buffer);
        return parseGltf(json.dump(), folder / "", {});
    }

    [[nodiscard]] std::string asBinary() const {
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto words = [](std::vector<std::uint32_t> numbers) { return bytesOf(std::move(numbers)); };
        const auto size = [](const std::string& bytes) { return static_cast<std::uint32_t>(bytes.size()); };
        return "glTF" + words({2, 28 + size(text) + size(buffer), size(text), 0x4E4F534A}) + text +
               words({size(buffer), 0x004E4942}) + buffer;
    }

    TemporaryFolder folder;
    std::string buffer = bytesOf<std::uint16_t>({0, 0, 0, 0, 0, 0, 65535, 0, 65535, 0, 0, 0, 65535, 0, 65535, 0, 3, 0});
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_mesh_quantization"],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "translation": [10, 2, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [4, 1, 3]},
                  {"mesh": 0, "name": "hall", "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"name": "bog", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 32, "byteStride": 8}, {"buffer": 0, "byteOffset": 32, "byteLength": 2},
                        {"buffer": 0, "byteOffset": 16, "byteLength": 6}],
        "buffers": [{"byteLength": 36}]})");
};

TEST_F(Gltf, NodesPlaceQuantisedPositionsInBothContainers) {
    const MeshModel binary = valueOf(parseGltf(asBinary(), {}, {}));
    EXPECT_EQ(binary.mesh.vertices, valueOf(asText()).mesh.vertices);
    // (1, 0, 1) is moved to (2, 0, 1), scaled to (8, 0, 3), and turned a quarter to (3, 0, -8).
    EXPECT_LT(distance(binary.mesh.vertices.at(3), {13, 2, -8}), 1e-9);
    EXPECT_NEAR(build(binary.mesh).summary().area, 12, 1e-9);
    EXPECT_EQ(binary.mesh.regionNames, std::vector<std::string>{"bog"});
    EXPECT_EQ(binary.colours.at("bog"), 0xFF0000U);
}

TEST_F(Gltf, FloorsFaceUpEvenWhenMirrored) {
    for (const int mirror : {4, -4}) {
        json["nodes"][0]["scale"][0] = mirror;
        const Mesh mesh = valueOf(asText()).mesh;
        ASSERT_EQ(mesh.faces.size(), 2U);
        EXPECT_GT(std::min(normalOf(mesh, mesh.faces[0]).y, normalOf(mesh, mesh.faces[1]).y), 0);
    }
}

TEST_F(Gltf, SparseValuesReplaceDenseOnes) {
    json["accessors"][0]["sparse"] = Json::parse(
        R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 2}})");
    const Mesh mesh = valueOf(asText()).mesh;
    EXPECT_EQ(mesh.vertices.at(3), mesh.vertices.at(2));
}

TEST_F(Gltf, FaultsAreNamed) {
    const Json sound = json;
    for (const auto& [pointer, value, part] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/accessors/0/count", 5, "accessors[0]"},
             {"/accessors/0/count", 30000001, "more than 30000000 vertices"},
             {"/accessors/0/byteOffset", 4000000000, "accessors[0]"},
             {"/bufferViews/0/byteLength", 400, "buffer view 0"},
             {"/nodes/1/children", Json::array({0}), "nodes[0]"},
             {"/nodes/1/mesh", 7, "nodes[1]"},
             {"/extensionsRequired/0", "KHR_draco_mesh_compression", "KHR_draco_mesh_compression"}}) {
        json = sound;
        json[Json::json_pointer(pointer)] = value;
        EXPECT_THAT(errorOf(asText()), testing::HasSubstr(part));
    }
    json = sound;
    const std::string whole = asBinary();
    for (std::size_t length = 0; length < whole.size(); length += 7) {
        EXPECT_FALSE(parseGltf(whole.substr(0, length), {}, {}));
    }
}

} // namespace
} // namespace sightline::test
