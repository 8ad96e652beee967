#include "app_support/command.hpp"
#include "support/temporary_folder.hpp"

#include <sightline/read_map.hpp>

namespace sightline::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The names by which a map file finds its mesh, the mesh's parts and their regions.
class Names : public testing::Test {
protected:
    std::string mapWith(const std::string& regions, const std::string& surface = "") {
        return folder.write("a.sightline.json", R"({"format": "sightline", "version": 1, "regions": {)" + regions +
                                                    R"(}, "surface": {"mesh": "a.obj")" + surface + "}}");
    }

    static std::string region(const std::string& name) { return '"' + name + R"(": {"costs": {"distance": 2}})"; }

    const std::string square = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf -4 -3 -2 -1\n";
    TemporaryFolder folder;
};

TEST_F(Names, TheFirstThatTheMapDefinesIsTheRegion) {
    folder.write("a.obj", "o Bog.002\ng wet east\nusemtl mud.001\n" + square);
    const auto regionsWith = [&](const std::string& regions) {
        return valueOf(loadMap(mapWith(regions))).mesh.regionNames;
    };
    EXPECT_THAT(regionsWith(""), ElementsAre("mud.001"));
    EXPECT_THAT(regionsWith(region("Bog")), ElementsAre("Bog"));
    EXPECT_THAT(regionsWith(region("Bog") + ',' + region("east")), ElementsAre("east"));
    EXPECT_THAT(regionsWith(region("east") + ',' + region("mud")), ElementsAre("mud"));
    EXPECT_THAT(regionsWith(region("mud.001") + ',' + region("mud")), ElementsAre("mud.001"));
    folder.write("a.obj", "usemtl mud.5\n" + square);
    EXPECT_THAT(regionsWith(region("mud")), ElementsAre("mud.5"));
}

TEST_F(Names, OneLatinByteDoesNotRenameTheRegionsOfAUtf8File) {
    folder.write("a.obj", "# \xA9 1999\nusemtl forêt\n" + square);
    EXPECT_THAT(valueOf(loadMap(mapWith(region("forêt")))).mesh.regionNames, ElementsAre("forêt"));
}

TEST_F(Names, ARegionThatMatchesNothingIsAWarningFromEveryCommand) {
    folder.write("a.obj", "usemtl Vault\n" + square);
    const std::string map = mapWith(R"("vault": {"costs": {"distance": 1}, "requires": {"key": 1}})");
    const std::string plan = R"({"op": "plan", "from": [1, 1], "to": [3, 3]})";
    const auto warns = testing::AllOf(HasSubstr(R"(the region "vault", so it locks nothing)"), HasSubstr(R"("Vault")"));
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"info", map},
             {"check", map},
             {"path", map, "--from", "1,1", "--to", "3,3"},
             {"replay", map, folder.write("a.jsonl", plan)},
             {"convert", map, folder / "graph.json"},
             {"render", map, "-o", folder / "a.png", "--width", "64", "--height", "64"}}) {
        const Command command(arguments);
        EXPECT_EQ(command.status, 0) << arguments[0];
        EXPECT_THAT(command.err, warns) << arguments[0];
    }
    EXPECT_THAT(valueOf(readMap(map)).warnings, ElementsAre(warns));
    const std::string zone =
        R"({"op": "add_zone", "id": "z", "region": "vault", "outline": [[3, 0], [4, 0], [4, 1]], "y": 0})";
    EXPECT_EQ(Command({"replay", map, folder.write("a.jsonl", plan + '\n' + zone)}).err, "");
}

TEST_F(Names, ObjectsCanBeChosenOrSkipped) {
    const std::string obj =
        folder.write("a.obj", "o Level\n" + square + "o NavMesh\nv 1 1 1\nv 1 1 3\nv 3 1 1\nf 5 6 7\n");
    const auto areaFrom = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"info", "--json"});
        const Command command(arguments);
        EXPECT_EQ(command.err, "");
        return command.objects().at(0).at("area").get<double>();
    };
    EXPECT_THAT(Command({"info", obj}).err, HasSubstr(R"("NavMesh" seems to be a navmesh)"));
    EXPECT_EQ(areaFrom({"--node", "NavMesh", obj}), 2);
    EXPECT_EQ(areaFrom({obj, "--skip-node", "NavMesh"}), 16);
    EXPECT_EQ(areaFrom({obj, "--node", "NavMesh", "--node", "Level"}), 18);
    const MapFile file =
        valueOf(loadMap(mapWith("", R"(, "nodes": ["NavMesh", "Level"], "skip_nodes": ["Level"])"))).file;
    expectDone(saveMapFile(file, folder / "b.sightline.json"));
    EXPECT_EQ(areaFrom({folder / "b.sightline.json"}), 2);
    EXPECT_THAT(errorOf(loadMap(mapWith("", R"(, "nodes": ["navmesh"])"))),
                testing::AllOf(HasSubstr("a.obj"), HasSubstr(R"("navmesh"; the file has: "Level", "NavMesh")")));
    EXPECT_THAT(valueOf(loadMap(mapWith("", R"(, "skip_nodes": ["gone"])"))).warnings, ElementsAre(HasSubstr("gone")));
}

TEST_F(Names, PathsInALinkedFileAreRelativeToTheRealOne) {
    const auto mesh = std::filesystem::canonical(folder.write("a.obj", square));
    const auto decoy = std::filesystem::canonical(folder.write("links/a.obj", square));
    const auto link = folder / "links/b.sightline.json";
    std::filesystem::create_symlink(mapWith(""), link);
    const auto meshOf = [](const std::filesystem::path& path) {
        return std::get<MeshSource>(valueOf(loadMap(path)).file.surface).path;
    };
    EXPECT_EQ(meshOf(link), mesh);
    expectDone(saveMapFile(valueOf(loadMap(link)).file, link));
    EXPECT_EQ(meshOf(folder / "a.sightline.json"), mesh);
    std::filesystem::remove(mesh);
    EXPECT_EQ(meshOf(link), decoy);

    folder.write("t.tsx", "<tileset/>");
    std::filesystem::create_symlink(folder.write("t.tmx", R"(<map orientation="orthogonal" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="t.tsx"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>)"),
                                    folder / "links/t.tmx");
    EXPECT_EQ(valueOf(loadMap(folder / "links/t.tmx")).mesh.faces.size(), 1U);
}

} // namespace
} // namespace sightline::test
