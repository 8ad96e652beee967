#include "app_support/sessions.hpp"
#include "formats/mesh/mesh_formats.hpp"
#include "platform/files.hpp"
#include "script/json_reader.hpp"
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

    /// Returns the index of a new accessor, in a buffer view of its own.
    std::size_t addFloats(const std::string& type, std::size_t count, const std::vector<float>& numbers) {
        const std::string bytes = bytesOf(numbers);
        json["accessors"].push_back(
            {{"bufferView", json["bufferViews"].size()}, {"componentType", 5126}, {"count", count}, {"type", type}});
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        json["buffers"][0]["byteLength"] = buffer.size();
        return json["accessors"].size() - 1;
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

TEST_F(Gltf, IntegersMayBeWrittenWithADecimalPoint) {
    const Mesh plain = valueOf(asText()).mesh;
    json["nodes"][1]["mesh"] = 0.0;
    json["meshes"][0]["primitives"][0]["mode"] = 5.0;
    json["bufferViews"][0]["byteStride"] = 8.0;
    json["buffers"][0]["byteLength"] = 36.0;
    const Mesh mesh = valueOf(asText()).mesh;
    EXPECT_EQ(mesh.vertices, plain.vertices);
    EXPECT_EQ(mesh.faces.size(), 2U);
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

TEST_F(Gltf, ExtensionsThatChangeNoGeometryAreAcceptedAndHiddenNodesAreRead) {
    json["extensionsRequired"] = {"KHR_node_visibility", "GODOT_single_root", "KHR_texture_basisu", "KHR_xmp_json_ld"};
    json["nodes"][1]["extensions"]["KHR_node_visibility"]["visible"] = false;
    EXPECT_NEAR(build(valueOf(asText()).mesh).summary().area, 12, 1e-9);
}

TEST_F(Gltf, OnlyItsJointsPlaceASkinnedMesh) {
    json["nodes"][1]["skin"] = 0;
    json["nodes"].push_back({{"translation", {0, 5, 0}}, {"children", {3}}});
    json["nodes"].push_back({{"translation", {8, 0, 0}}});
    json["scenes"][0]["nodes"].push_back(2);
    const std::size_t binds = addFloats(
        "MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1});
    json["skins"][0] = {{"joints", {2, 3}}, {"inverseBindMatrices", binds}};
    const std::size_t joints = addFloats("VEC4", 4, {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    const std::size_t weights = addFloats("VEC4", 4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0});
    json["meshes"][0]["primitives"][0]["attributes"].update({{"JOINTS_0", joints}, {"WEIGHTS_0", weights}});
    // The last is 0.75 of (1, 4, 1) and 0.25 of (10, 5, 2).
    EXPECT_EQ(valueOf(asText()).mesh.vertices,
              (std::vector<Vec3>{{0, 4, 0}, {0, 4, 1}, {10, 5, 0}, {3.25, 4.25, 1.25}}));
    json["skins"][0]["joints"] = {2};
    EXPECT_THAT(errorOf(asText()), testing::HasSubstr("a joint that its skin does not have"));
}

TEST_F(Gltf, MorphWeightsAndInstancesApply) {
    json["nodes"] = Json::parse(R"([{"mesh": 0, "translation": [0, 0, 100]}])");
    json["meshes"][0]["weights"] = {0.5};
    const std::size_t moves = addFloats("VEC3", 4, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0});
    json["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = moves;
    const std::size_t places = addFloats("VEC3", 2, {0, 0, 0, 10, 0, 0});
    const std::size_t scales = addFloats("VEC3", 2, {1, 1, 1, 2, 2, 2});
    json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {{"TRANSLATION", places},
                                                                               {"SCALE", scales}};
    const Mesh mesh = valueOf(asText()).mesh;
    ASSERT_EQ(mesh.faces.size(), 4U);
    EXPECT_EQ(mesh.vertices.at(3), (Vec3{1, 1, 101}));
    EXPECT_EQ(mesh.vertices.at(7), (Vec3{12, 2, 102}));
}

TEST_F(Gltf, ANodesNameStandsForAllBeneathIt) {
    json["nodes"][0]["name"] = "swamp.001";
    json["nodes"].push_back({{"mesh", 0}, {"name", "Nav Mesh"}});
    json["scenes"][0]["nodes"].push_back(2);
    const auto read = [&](const NodeChoice& nodes) {
        return valueOf(parseGltf(asBinary(), {}, {{"swamp", {}}}, nodes));
    };
    EXPECT_THAT(read({}).mesh.regionNames, testing::UnorderedElementsAre("bog", "swamp"));
    EXPECT_THAT(read({}).nodes.names(), testing::ElementsAre("Nav Mesh", "hall", "swamp.001"));
    EXPECT_NEAR(build(read({{"swamp.001"}, {}}).mesh).summary().area, 12, 1e-9);
    EXPECT_NEAR(build(read({{}, {"swamp.001"}}).mesh).summary().area, 1, 1e-9);
    EXPECT_NEAR(build(read({{"hall"}, {"swamp.001"}}).mesh).summary().area, 12, 1e-9);
}

/// The files are three squares of 8 in an L, one of them swamp, as glTF Transform and gltfpack compress them.
TEST_F(Gltf, DracoAndMeshoptAreDecodedAndTheirDamageIsNamed) {
    for (const auto& [name, word] : {std::pair{"yard-draco.glb", "Draco"}, {"yard-meshopt.glb", "meshopt"}}) {
        std::string bytes = valueOf(readBinaryFile(std::string(SIGHTLINE_TESTS "/fuzz/cases/gltf/") + name));
        MapContents contents;
        contents.regions["swamp"].costs = {{"distance", 5}};
        const World world = build(valueOf(parseGltf(bytes, {}, contents.regions)).mesh, contents);
        EXPECT_NEAR(world.summary().area, 192, 0.02) << name;
        Search search = valueOf(Search::begin(world, {{4, 0, 4}, {12, 0, 4}, {}}));
        ASSERT_EQ(search.advance(), Status::Found) << name;
        EXPECT_NEAR(search.route().cost, 4 + 5 * 4, 0.01) << name;
        std::fill(bytes.begin() + static_cast<std::ptrdiff_t>(bytes.find("BIN") + 4), bytes.end(), '\x55');
        EXPECT_THAT(errorOf(parseGltf(bytes, {}, {})), testing::HasSubstr(word + std::string(" data is damaged")));
    }
}

TEST_F(Gltf, VersionOneIsNamedEvenIfItDoesNotSaySo) {
    EXPECT_THAT(errorOf(parseGltf(R"({"meshes": {"floor": {}}, "scene": "main"})", {}, {})),
                testing::HasSubstr("glTF version 1"));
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
             {"/extensionsRequired/0", "ACME_bent_meshes", "ACME_bent_meshes"},
             {"/nodes/1/skin", 0, "its skin is missing"},
             {"/asset/version", "1.0", "glTF version \"1.0\""}}) {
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
