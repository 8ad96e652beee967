#include "algorithms/grid_search.hpp"
#include "app_support/sessions.hpp"
#include "debugger/replay_runner.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

class Tiled : public testing::Test {
protected:
    /// Four cells by three. `tiles` goes in the tileset, and `more` after the ground layer.
    Result<LoadedMap> load(const std::string& tiles = "", const std::string& more = "") {
        return loadMap(folder.write(
            "a.tmx", "<map " + shape +
                         R"( width="4" height="3"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16">)" +
                         tiles + R"(</tileset><layer name="ground" width="4" height="3">)" + data + "</layer>" + more +
                         "</map>"));
    }

    static double areaOfMap(LoadedMap map) { return valueOf(buildWorld(map)).summary().area; }
    static std::string withProperty(const std::string& name, const std::string& value) {
        return R"(<properties><property name=")" + name + R"(" value=")" + value + R"("/></properties>)";
    }

    TemporaryFolder folder;
    std::string shape = R"(orientation="orthogonal" tilewidth="16" tileheight="16")";
    std::string data = R"(<data encoding="csv">1,2,1,1, 1,2,1,1, 1,1,1,1</data>)";
};

TEST_F(Tiled, EachWayOfMarkingWallsIsUnderstoodAndNamed) {
    folder.write("rock.tx", R"(<template><object width="16" height="32">)" + withProperty("collides", "true") +
                                "</object></template>");
    const std::vector<std::array<std::string, 3>> ways{
        {R"(<tile id="1">)" + withProperty("Collides", "true") + "</tile>", "", "\"collides\""},
        {R"(<tile id="1">)" + withProperty("blocked", "1") + "</tile>", "", "\"blocked\""},
        {R"(<tile id="1">)" + withProperty("walkable", "false") + "</tile>", "", "property \"walkable\""},
        {R"(<tile id="0">)" + withProperty("walkable", "true") + "</tile>", "", "the lack of"},
        {R"(<tile id="1"><objectgroup><object width="9" height="9"/></objectgroup></tile>)", "", "collision shapes"},
        {"",
         R"(<group><layer name="Collision" visible="0" width="4" height="3"><data encoding="csv">0,1,0,0,0,1,0,0,0,0,0,0</data></layer></group>)",
         "layer \"Collision\""},
        {"",
         R"(<objectgroup name="collisions"><object x="18" y="2"><polyline points="0,0 0,28"/></object></objectgroup>)",
         "layer \"collisions\""},
        {"", R"(<objectgroup name="things"><object template="rock.tx" x="16" y="0"/></objectgroup>)",
         "object property"}};
    for (const auto& [tiles, more, report] : ways) {
        LoadedMap map = valueOf(load(tiles, more));
        EXPECT_THAT(map.wallReport, HasSubstr(report));
        EXPECT_EQ(areaOfMap(map), 10) << report;
        EXPECT_TRUE(valueOf(buildWorld(map)).floorHeights({1.5, 1.5}).empty()) << report;
    }
    EXPECT_THAT(valueOf(load()).wallReport, HasSubstr("no walls"));
}

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
    const std::string walls = R"(<tile id="1">)" + withProperty("collides", "true") + "</tile>";
    const Mesh expected = valueOf(load(walls)).mesh;
    for (const char* encoded :
         {R"(<data encoding="base64">AQAAAAIAAAABAAAAAQAAAAEAAAACAAAAAQAAAAEAAAABAAAAAQAAAAEAAAABAAAA</data>)",
          R"(<data encoding="base64" compression="zlib">eJxjZGBgYAJiRiSMzkfGAAGwAA8=</data>)",
          R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgAmJGJIzOR8YAq3J19jAAAAA=</data>)",
          R"(<data encoding="base64" compression="zstd">KLUv/SAwnQAASAEAAAACAAAAAQMAgIOZCGy4Iw==</data>)",
          R"(<data encoding="csv"><chunk x="0" y="2" width="4" height="1">1,1,1,1</chunk>
                                   <chunk x="0" y="0" width="4" height="2">1,2147483650,1,1,1,268435458,1,1</chunk></data>)"}) {
        data = encoded;
        EXPECT_EQ(valueOf(load(walls)).mesh.vertices, expected.vertices) << encoded;
    }
}

TEST_F(Tiled, CellsOfEveryShapeJoinAndAreNeighboursWhereTheyTouch) {
    const std::vector<std::pair<std::string, double>> shapes{
        {R"(orientation="isometric")", 1},
        {R"(orientation="staggered" staggeraxis="y" staggerindex="odd")", 1},
        {R"(orientation="staggered" staggeraxis="x" staggerindex="even")", 1},
        {R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even")", 0.375},
        {R"(orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd")", 0.375}};
    for (const auto& [attributes, cellArea] : shapes) {
        shape = attributes + R"( tilewidth="32" tileheight="16")";
        LoadedMap map = valueOf(load());
        const World world = valueOf(buildWorld(map));
        EXPECT_NEAR(world.summary().area, 12 * cellArea, 1e-8) << attributes;
        EXPECT_EQ(world.summary().islands, 1U);
        const Lattice& lattice = map.lattice.value();
        GridSearch search(valueOf(CellGraph::create(internalsOf(world), map.lattice.value(), {}, {false})));
        for (std::size_t pair = 0; pair < 144; ++pair) {
            const Cell from = lattice.cellOf(pair / 12);
            const Cell to = lattice.cellOf(pair % 12);
            ASSERT_EQ(lattice.cellAt(lattice.middleOf(to) + Vec2{0.1, -0.1}), to);
            const auto shared = std::ranges::count_if(lattice.outlineOf(from), [&](Vec2 corner) {
                return std::ranges::count(lattice.outlineOf(to), corner) > 0;
            });
            search.restart({atHeight(lattice.middleOf(from), 0), atHeight(lattice.middleOf(to), 0)});
            search.advance(Search::toTheEnd);
            EXPECT_EQ(search.route().points.size() == 2, shared == 2) << attributes << pair;
        }
    }
}

TEST_F(Tiled, FlagsFlipThePictureAndNotItsCell) {
    data = R"(<data encoding="csv">1,2147483649,536870913,1,1,1,1,1,1,1,1,1</data>)";
    const std::vector<Sprite> sprites = valueOf(load()).tiles->sprites;
    EXPECT_EQ(sprites[0].corners, (std::array<Vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}));
    EXPECT_EQ(sprites[1].corners, (std::array<Vec2, 4>{{{2, 0}, {1, 0}, {1, 1}, {2, 1}}}));
    EXPECT_EQ(sprites[2].corners, (std::array<Vec2, 4>{{{2, 0}, {2, 1}, {3, 1}, {3, 0}}}));
}

TEST_F(Tiled, RulesForTerrainsClassesAndTilesAreSavedAndRanked) {
    MapFile map =
        valueOf(load(R"(<tile id="1" type="pool"/><wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water"/>
        <wangtile tileid="1" wangid="0,2,0,2,0,2,0,1"/></wangset></wangsets>)"))
            .file;
    const auto reloaded = [&](const std::string& selector, const TileRule& rule) {
        std::get<MeshSource>(map.surface).tileRules[selector] = rule;
        return valueOf(loadMap(folder.write("a.sightline.json", mapFileText(map, folder / ""))));
    };
    EXPECT_EQ(areaOfMap(reloaded("terrain:Water", {true, ""})), 10);
    EXPECT_THAT(reloaded("class:pool", {false, "shallows"}).mesh.regionNames, testing::ElementsAre("shallows"));
    EXPECT_EQ(areaOfMap(reloaded("tile:t/1", {true, ""})), 10);
}

TEST_F(Tiled, FaultsAreNamed) {
    EXPECT_THAT(errorOf(load("", R"(<tileset firstgid="9" source="gone.tsx"/>)")), HasSubstr("gone.tsx"));
    EXPECT_THAT(errorOf(load("", "\n\n<layer>")), HasSubstr("line 3"));
    EXPECT_THAT(errorOf(load(R"(<tile id="1">)" + withProperty("collides", "sometimes") + "</tile>")),
                HasSubstr("sometimes"));
    EXPECT_THAT(valueOf(load(R"(<image source="gone.png"/>)")).warnings, testing::ElementsAre(HasSubstr("gone.png")));
    for (const auto& [bad, part] : {std::pair{R"(<data encoding="csv">1,1</data>)", "promise 12"},
                                    {R"(<data encoding="csv">1,x</data>)", "\"x\""},
                                    {R"(<data encoding="base64" compression="zlib">AAAA</data>)", "damaged"}}) {
        data = bad;
        EXPECT_THAT(errorOf(load()), testing::AllOf(HasSubstr("a.tmx"), HasSubstr(part)));
    }
}

TEST_F(Tiled, ATileObjectIsPlacedByItsTilesetsAlignment) {
    for (const auto& [alignment, cell] : std::vector<std::pair<std::string, Vec2>>{{"unspecified", {2.5, 0.5}},
                                                                                   {"topleft", {2.5, 1.5}},
                                                                                   {"topright", {1.5, 1.5}},
                                                                                   {"bottomright", {1.5, 0.5}}}) {
        LoadedMap map =
            valueOf(load("", R"(<tileset firstgid="9" tilewidth="16" tileheight="16" objectalignment=")" + alignment +
                                 R"("/><objectgroup name="collisions"><object gid="9" x="32" y="16"/></objectgroup>)"));
        EXPECT_EQ(areaOfMap(map), 11) << alignment;
        EXPECT_TRUE(valueOf(buildWorld(map)).floorHeights(cell).empty()) << alignment;
    }
}

TEST_F(Tiled, WallsInTheJsonOfOldVersionsAreNotTakenForFloor) {
    EXPECT_THAT(
        errorOf(loadMap(folder.write("old.tmj", R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": true}}}]})"))),
        HasSubstr("tileproperties"));
}

} // namespace
} // namespace sightline::test
