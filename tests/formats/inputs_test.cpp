#include "app_support/sessions.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

class Inputs : public testing::Test {
protected:
    /// Relative to the folder.
    [[nodiscard]] std::set<std::string> inputsOf(const std::string& name) const {
        std::set<std::string> names;
        for (const std::filesystem::path& path : valueOf(loadMap(folder / name)).inputs) {
            names.insert(path.lexically_relative(std::filesystem::canonical(folder / ".")).generic_string());
        }
        return names;
    }

    TemporaryFolder folder;
};

TEST_F(Inputs, OfAMapFileAreItselfItsMeshItsMaterialsAndTheirTextures) {
    folder.write("a.sightline.json", R"({"format": "sightline", "version": 1, "surface": {"mesh": "art/a.obj"}})");
    folder.write("art/a.obj", "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    folder.write("art/a.mtl", "newmtl grass\nmap_Kd -s 2 2 2 ..\\grass.png\n");
    EXPECT_THAT(inputsOf("a.sightline.json"),
                testing::UnorderedElementsAre("a.sightline.json", "art/a.obj", "art/a.mtl", "grass.png"));
}

TEST_F(Inputs, OfAGltfFileAreItsBuffersAndImages) {
    folder.write("a b.bin", "1234");
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a%20b.bin", "byteLength": 4}],
                               "images": [{"uri": "art/wall.png"}]})");
    EXPECT_THAT(inputsOf("a.gltf"), testing::UnorderedElementsAre("a.gltf", "a b.bin", "art/wall.png"));
}

TEST_F(Inputs, OfATiledMapAreItsTilesetsTemplatesAndPicturesEvenIfUnused) {
    folder.write("sets/a.tsx", R"(<tileset><image source="a.png"/></tileset>)");
    folder.write("sets/b.tsx", R"(<tileset><tile id="3"><image source="b.png"/></tile></tileset>)");
    folder.write("a.tx", R"(<template><tileset firstgid="1" source="sets/b.tsx"/><object/></template>)");
    folder.write("a.tmx", R"(<map orientation="orthogonal" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="sets/a.tsx"/><imagelayer><image source="sky.png"/></imagelayer>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>
        <objectgroup><object template="a.tx"/></objectgroup></map>)");
    EXPECT_THAT(inputsOf("a.tmx"), testing::UnorderedElementsAre("a.tmx", "sets/a.tsx", "sets/a.png", "sets/b.tsx",
                                                                 "sets/b.png", "a.tx", "sky.png"));
}

} // namespace
} // namespace sightline::test
