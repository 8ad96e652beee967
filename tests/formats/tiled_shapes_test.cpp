#include "app_support/command.hpp"
#include "debugger/replay_runner.hpp"
#include "inspect/algorithm.hpp"
#include "support/references.hpp"
#include "support/temporary_folder.hpp"

#include <fmt/format.h>

namespace sightline::test {
namespace {

/// Ten cells by ten of ground.
class TiledShapes : public testing::Test {
protected:
    static constexpr int side = 10;

    static std::string layerOf(const std::string& attributes, const std::map<Cell, std::uint32_t>& gids,
                               std::uint32_t elsewhere = 0) {
        std::vector<std::uint32_t> all(std::size_t{side} * side, elsewhere);
        for (const auto& [cell, gid] : gids) {
            all.at(Lattice::squares(side, side).indexOf(cell)) = gid;
        }
        return fmt::format(R"(<layer {} width="10" height="10"><data encoding="csv">{}</data></layer>)", attributes,
                           fmt::join(all, ","));
    }

    static std::string collisions(const std::string& objects) {
        return R"(<objectgroup name="Collisions">)" + objects + "</objectgroup>";
    }

    /// The corners are in sixteenths of a cell, which are pixels on the plain grid.
    static std::string objectThrough(const std::string& kind, const Polygon& pixels) {
        std::string points;
        for (const Vec2 corner : pixels) {
            points += fmt::format("{},{} ", corner.x, corner.z);
        }
        return fmt::format(R"(<object><{} points="{}"/></object>)", kind, points);
    }

    LoadedMap load(const std::string& more, bool isExact = false) {
        ImportOptions options;
        options.hasExactShapes = isExact;
        return valueOf(loadMap(folder.write("maps/a.tmx", "<map " + grid + R"( width="10" height="10">
            <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16"/>)" +
                                                              layerOf(groundAttributes, {}, 1) + more + "</map>"),
                               options));
    }

    /// Those whose middles have no floor.
    static std::set<Cell> wallsOf(LoadedMap map) {
        const World world = valueOf(buildWorld(map));
        std::set<Cell> walls;
        for (std::size_t index = 0; index < map.lattice->size(); ++index) {
            if (world.floorHeights(map.lattice->middleOf(map.lattice->cellOf(index))).empty()) {
                walls.insert(map.lattice->cellOf(index));
            }
        }
        return walls;
    }

    static double floorArea(LoadedMap map) { return valueOf(buildWorld(map)).summary().area; }

    /// By the graph, by the cells, and by the cells with corners cut. Those that are not found are empty.
    static std::vector<Route> routesOn(const LoadedMap& map, const World& world, Vec2 from, Vec2 to) {
        Search search = valueOf(Search::begin(world, {atHeight(from, 0), atHeight(to, 0), {}}));
        std::vector<Route> routes{search.advance() == Status::Found ? search.route() : Route{}};
        for (const bool cutsCorners : {false, true}) {
            const AlgorithmChoice choice{algorithmsFor(SearchSpace::Grid).front(), {true, cutsCorners}};
            const auto cells =
                valueOf(beginSearch(choice, {&world, &map.lattice.value()}, {atHeight(from, 0), atHeight(to, 0)}));
            cells->advance(Search::toTheEnd);
            routes.push_back(cells->route());
        }
        return routes;
    }

    TemporaryFolder folder;
    std::string grid = R"(orientation="orthogonal" tilewidth="16" tileheight="16")";
    std::string groundAttributes;
    /// Tile 9 is three cells square, with a shape in the middle of its left third.
    const std::string house =
        R"(<tile id="0"><objectgroup><object y="16" width="16" height="16"/></objectgroup></tile>)";
};

/// A line, a thin band or a broad shape with thin arms, from above the map to below it.
Polygon randomBarrier(Random& random, int kind) {
    const double step = std::array{16.0, 8.0, 1.0, 0.001}[static_cast<std::size_t>(random.below(4))];
    const auto snapped = [&](double pixels) { return step * std::round(pixels / step); };
    Polygon line{{snapped(random.between(48, 112)), -32}};
    while (line.back().z < 400) {
        line.push_back({line.back().x, line.back().z + snapped(random.between(16, 48))});
        line.push_back({snapped(random.between(48, 112)), line.back().z + (random.chance(0.5) && kind == 0 ? 0 : 16)});
    }
    Polygon outline = line;
    for (const Vec2 corner : kind == 0 ? Polygon{} : Polygon(line.rbegin(), line.rend())) {
        outline.push_back(corner + Vec2{kind == 2 && random.chance(0.3) ? 20.0 : 1.0 + random.below(4), 0});
    }
    return outline;
}

TEST_F(TiledShapes, NothingCrossesABarrierWhereverItLiesOnAnyGrid) {
    const std::array<std::string, 6> grids{
        grid,
        R"(orientation="oblique" skewx="5" skewy="-3" tilewidth="16" tileheight="16")",
        R"(orientation="isometric" tilewidth="32" tileheight="16")",
        R"(orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="16" tileheight="16")",
        R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd" tilewidth="16" tileheight="16")",
        R"(orientation="hexagonal" hexsidelength="15" staggeraxis="x" staggerindex="even" tilewidth="20" tileheight="17")"};
    for (std::uint64_t seed = 0; seed < 360; ++seed) {
        Random random(seed);
        grid = grids[seed % grids.size()];
        const int kind = random.below(3);
        const std::string barrier = objectThrough(kind == 0 ? "polyline" : "polygon", randomBarrier(random, kind));
        for (const bool isExact : {false, true}) {
            LoadedMap map = load(collisions(barrier), isExact);
            const World world = valueOf(buildWorld(map));
            const auto middle = [&](int column, int row) { return map.lattice->middleOf({column, row}); };
            for (const Route& route :
                 routesOn(map, world, middle(0, random.below(side)), middle(9, random.below(side)))) {
                ASSERT_TRUE(route.points.empty()) << seed << ' ' << isExact << barrier;
            }
            for (const Route& route : routesOn(map, world, middle(0, 0), middle(0, 9))) {
                ASSERT_FALSE(route.points.empty()) << seed << ' ' << isExact << barrier;
            }
        }
    }
}

TEST_F(TiledShapes, ExactShapesGiveTheShortestRoutesRoundThem) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        FlatScene scene{side, {}};
        std::string objects;
        for (int box = 0; box < 6; ++box) {
            const Vec2 place = random.pointIn({{0, 0}, {side, side}});
            const Vec2 size = random.pointIn({{0.1, 0.1}, {box < 2 ? 0.4 : 4.0, box < 3 ? 0.4 : 3.0}});
            const double degrees = random.chance(0.3) ? 0 : random.between(0, 360);
            Polygon& solid = scene.solids.emplace_back(rectangle(0, 0, size.x, size.z));
            std::ranges::for_each(solid, [&](Vec2& corner) { corner = place + rotated(corner, degrees * pi / 180); });
            objects += fmt::format(R"(<object x="{}" y="{}" width="{}" height="{}" rotation="{}"/>)", 16 * place.x,
                                   16 * place.z, 16 * size.x, 16 * size.z, degrees);
        }
        LoadedMap map = load(collisions(objects), true);
        const World world = valueOf(buildWorld(map));
        for (int trip = 0; trip < 4; ++trip) {
            const Vec2 from{0.5 + random.below(side), 0.5 + random.below(side)};
            const Vec2 to{0.5 + random.below(side), 0.5 + random.below(side)};
            if (from == to) {
                continue;
            }
            const double shortest = shortestLength(scene, from, to, 0);
            const std::vector<Route> routes = routesOn(map, world, from, to);
            ASSERT_EQ(routes[0].points.empty(), shortest == infinity) << seed;
            // Welding moves a corner by up to 0.001.
            ASSERT_NEAR(routes[0].length, shortest < infinity ? shortest : 0, 0.005) << seed;
            for (const Route& route : routes) {
                ASSERT_TRUE(route.points.empty() || clearanceOf(scene, route.points) > -0.002) << seed;
            }
            found += shortest < infinity ? 1 : 0;
        }
    }
    EXPECT_GT(found, 300);
}

TEST_F(TiledShapes, AShapeThatStopsJustShortOfAGridLineLeavesNoWallAlongIt) {
    LoadedMap map = load(collisions(R"(<object x="124" y="104" width="3.99" height="4"/>)"), true);
    const World world = valueOf(buildWorld(map));
    EXPECT_NEAR(routesOn(map, world, {6.5, 6.25}, {9.5, 6.25})[0].length, 3, 1e-9);
}

TEST_F(TiledShapes, NoFloorIsLostWhereACornerTouchesASlantingSide) {
    const std::array<Polygon, 2> outlines{
        Polygon{{4, 8}, {12, 8}, {16, 0}, {16, 8}, {8, 16}, {0, 8}, {0, 16}, {0, 0}, {12, 8}},
        Polygon{{0, 8}, {12, 0}, {0, 4}, {8, 0}, {4, 8}, {4, 16}, {0, 12}, {8, 0}}};
    LoadedMap map =
        load(collisions(objectThrough("polygon", outlines[0]) + objectThrough("polygon", outlines[1])), true);
    const World world = valueOf(buildWorld(map));
    for (int row = 0; row < 32; ++row) {
        for (int column = 0; column < 32; ++column) {
            const Vec2 pixel{column / 2.0 + 0.11, row / 2.0 + 0.17};
            const auto isNear = [&](const Polygon& outline) { return isNearOutline(outline, pixel, 0.05); };
            const auto holds = [&](const Polygon& outline) {
                return containment(outline, pixel) == Containment::Inside;
            };
            if (std::ranges::none_of(outlines, isNear)) {
                EXPECT_EQ(world.floorHeights(pixel * (1.0 / 16)).empty(), std::ranges::any_of(outlines, holds))
                    << column << ' ' << row;
            }
        }
    }
}

TEST_F(TiledShapes, ALineOnAGridLineIsAFenceBetweenOpenCells) {
    LoadedMap map = load(collisions(objectThrough("polyline", {{64, 0}, {64, 96}})));
    EXPECT_THAT(wallsOf(map), testing::IsEmpty());
    const std::vector<Route> routes = routesOn(map, valueOf(buildWorld(map)), {3.5, 0.5}, {4.5, 0.5});
    EXPECT_NEAR(routes[0].length, 2 * std::hypot(0.5, 5.5), 0.01);
    EXPECT_NEAR(routes[1].length, 13, 1e-9);
}

TEST_F(TiledShapes, ShapesThatMeetOnTheCellsMiddlesLeaveNoSeam) {
    EXPECT_EQ(wallsOf(load(collisions(R"(<object x="16" width="16" height="40"/>
                                         <object x="16" y="40" width="16" height="40"/>)"))),
              (std::set<Cell>{{1, 0}, {1, 1}, {1, 2}, {1, 3}, {1, 4}}));
}

TEST_F(TiledShapes, ALargeTilesShapeLiesWhereItIsDrawn) {
    const auto wallsWith = [&](const std::string& attributes, const std::string& inside, const std::string& placed) {
        return wallsOf(load(R"(<tileset firstgid="9" tilewidth="48" tileheight="48" )" + attributes + '>' + inside +
                            house + "</tileset>" + placed));
    };
    const auto tile = [](std::uint32_t flags) { return layerOf("", {{{2, 5}, 9 | flags}}); };
    const auto object = [](const std::string& attributes) {
        return R"(<objectgroup><object x="32" y="96" )" + attributes + "/></objectgroup>";
    };
    using Cells = std::set<Cell>;
    EXPECT_EQ(wallsWith("", "", tile(0)), (Cells{{2, 4}}));
    EXPECT_EQ(wallsWith("", "", tile(1U << 31U)), (Cells{{4, 4}}));
    EXPECT_EQ(wallsWith("", "", tile(1U << 29U)), (Cells{{3, 3}}));
    EXPECT_EQ(wallsWith("", R"(<tileoffset x="-16" y="32"/>)", tile(0)), (Cells{{1, 6}}));
    EXPECT_EQ(wallsWith("", "", layerOf(R"(visible="0" offsety="16")", {{{2, 5}, 9}})), (Cells{{2, 5}}));
    EXPECT_EQ(wallsWith(R"(tilerendersize="grid")", "", tile(0)), (Cells{{2, 5}}));
    EXPECT_EQ(wallsWith("", "", object(R"(gid="9")")), (Cells{{2, 4}}));
    EXPECT_EQ(wallsWith("", "", object(R"(gid="9" rotation="90")")), (Cells{{3, 6}}));
    EXPECT_EQ(wallsWith("", "", object(R"(gid="9" width="96" height="48")")), (Cells{{2, 4}, {3, 4}}));
    EXPECT_EQ(wallsWith(R"(fillmode="preserve-aspect-fit")", "", object(R"(gid="9" width="80" height="48")")),
              (Cells{{3, 4}}));
}

TEST_F(TiledShapes, AShapeOnAnIsometricTilesetsGridIsADiamond) {
    grid = R"(orientation="isometric" tilewidth="32" tileheight="16")";
    const std::string block = R"(<tileset firstgid="9" tilewidth="32" tileheight="48">
        <grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object x="2" y="2" width="8" height="12"/></objectgroup></tile></tileset>)" +
                              layerOf("", {{{2, 5}, 9}});
    EXPECT_EQ(wallsOf(load(block, true)), (std::set<Cell>{{2, 5}}));
    EXPECT_NEAR(floorArea(load(block, true)), 100 - 0.5 * 0.75, 1e-6);
    EXPECT_NEAR(floorArea(load(block)), 99, 1e-6);
}

TEST_F(TiledShapes, ExactShapesAreSavedAndFlagged) {
    const LoadedMap map = load(collisions(R"(<object x="16" y="16" width="96" height="32"><capsule/></object>)"), true);
    const auto areaFrom = [](std::vector<std::string> arguments) {
        return Command(std::move(arguments)).objects().at(0).at("area").get<double>();
    };
    const std::string saved = folder / "a.sightline.json";
    expectDone(saveMapFile(map.file, saved));
    EXPECT_NEAR(areaFrom({"info", saved, "--json"}), 100 - 8 - pi, 0.04);
    EXPECT_NEAR(areaFrom({"info", folder / "maps/a.tmx", "--json", "--exact-shapes"}), 100 - 8 - pi, 0.04);
    EXPECT_EQ(areaFrom({"info", folder / "maps/a.tmx", "--json"}), 88);
}

TEST_F(TiledShapes, OffsetsAddUpAndTheGridFollowsThemIfAllShareOne) {
    const std::string rock = layerOf(R"(name="blocked" offsetx="19")", {{{2, 5}, 1}});
    EXPECT_EQ(wallsOf(load(R"(<group offsetx="16" offsety="-30">)" + rock + "</group>")), (std::set<Cell>{{4, 3}}));
    groundAttributes = R"(offsetx="3")";
    LoadedMap map = load(rock);
    EXPECT_EQ(wallsOf(map), (std::set<Cell>{{3, 5}}));
    EXPECT_EQ(std::ranges::min(map.mesh.vertices, {}, &Vec3::x).x, 3.0 / 16);
}

TEST_F(TiledShapes, AnObliqueMapsObjectsAndPicturesLieOnItsCells) {
    grid = R"(orientation="oblique" skewx="8" tilewidth="16" tileheight="16")";
    const LoadedMap map = load(collisions(R"(<object x="32" y="96" width="16" height="32"/>)"));
    EXPECT_EQ(wallsOf(map), (std::set<Cell>{{2, 6}, {2, 7}}));
    // A picture stands upright on its cell's bottom left corner, so it leans once the shear is undone.
    EXPECT_EQ(map.tiles->sprites.at(0).corners, (std::array<Vec2, 4>{{{0.5, 0}, {1.5, 0}, {1, 1}, {0, 1}}}));
}

TEST_F(TiledShapes, HexagonsOfOddSizesAreSpacedInWholePixels) {
    // Tiled puts these columns (33 - 16) / 2 + 16 = 24 apart and these rows 28, and draws hexagons that are 32 wide.
    grid =
        R"(orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd" tilewidth="33" tileheight="29")";
    const LoadedMap map = load(collisions(R"(<object x="232" y="280"><point/></object>)"));
    EXPECT_LT(distance(map.lattice->middleOf({9, 9}), Vec2{9 * 24 + 16, 9 * 28 + 28} * (1.0 / 32)), 1e-9);
    EXPECT_EQ(wallsOf(map), (std::set<Cell>{{9, 9}}));
}

TEST_F(TiledShapes, TheProjectsClassesGiveTheirProperties) {
    const auto project = folder.write("game.tiled-project", R"({"objectTypesFile": "types.xml", "propertyTypes": [
        {"name": "Wall", "type": "class", "useAs": ["tile", "object", "layer"], "members": [{"name": "collides", "value": true}]},
        {"name": "Door", "type": "class", "useAs": ["property"], "members": [{"name": "collides", "value": true}]}]})");
    folder.write("types.xml", R"(<objecttypes><objecttype name="Rock"><property name="blocked" default="true"/>
                                 </objecttype></objecttypes>)");
    const std::string tiles = R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><tile id="0" type="Wall"/>
        <tile id="1" class="Wall"><properties><property name="collides" value="false"/></properties></tile>
        <tile id="2" type="Door"/></tileset>)";
    const std::string objects = R"(<objectgroup><object type="Wall" y="32" width="16" height="16"/>
        <object type="Rock" y="48" width="16" height="16"/><object type="Door" y="64" width="16" height="16"/></objectgroup>)";
    const LoadedMap map = load(tiles + layerOf("", {{{0, 0}, 9}, {{1, 0}, 10}, {{2, 0}, 11}}) +
                               layerOf(R"(class="Wall")", {{{0, 1}, 1}}) + objects);
    EXPECT_EQ(wallsOf(map), (std::set<Cell>{{0, 0}, {0, 1}, {0, 2}, {0, 3}}));
    EXPECT_THAT(map.inputs, testing::IsSupersetOf({std::filesystem::canonical(project),
                                                   std::filesystem::canonical(folder / "types.xml")}));
    folder.write("game.tiled-project", "{");
    EXPECT_THAT(load("").warnings, testing::Contains(testing::HasSubstr("game.tiled-project")));
}

TEST_F(TiledShapes, AWallsTerrainBlocksEvenAPondOfOneCorner) {
    const auto pond = [](const std::string& properties) {
        return R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><wangsets><wangset><wangcolor name="Water">)" +
               properties + R"(</wangcolor><wangcolor name="Grass"/>
            <wangtile tileid="0" wangid="0,2,0,1,0,2,0,2"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,2"/>
            <wangtile tileid="2" wangid="0,1,0,2,0,2,0,2"/><wangtile tileid="3" wangid="0,2,0,2,0,2,0,1"/>
            <wangtile tileid="4" wangid="0,2,0,2,0,2,0,2"/></wangset></wangsets></tileset>)" +
               layerOf("", {{{1, 1}, 9}, {{2, 1}, 10}, {{1, 2}, 11}, {{2, 2}, 12}}, 13);
    };
    const std::set<Cell> shore{{1, 1}, {2, 1}, {1, 2}, {2, 2}};
    MapFile file = load(pond("")).file;
    std::get<MeshSource>(file.surface).tileRules = {{"terrain:Water", {true, ""}}, {"terrain:Grass", {false, "lawn"}}};
    EXPECT_EQ(wallsOf(valueOf(loadSurface("a", file))), shore);
    EXPECT_EQ(wallsOf(load(pond(R"(<properties><property name="collides" value="true"/></properties>)"))), shore);
}

TEST_F(TiledShapes, ARuleAlsoHoldsForATileThatIsPlacedAsAnObject) {
    MapFile file = load(R"(<tileset firstgid="9" name="house" tilewidth="48" tileheight="48">)" + house +
                        R"(</tileset><objectgroup><object gid="9" y="48"/></objectgroup>)")
                       .file;
    for (const bool isWall : {false, true}) {
        std::get<MeshSource>(file.surface).tileRules["tile:house/0"] = {isWall, ""};
        EXPECT_EQ(floorArea(valueOf(loadSurface("a", file))), isWall ? 91 : 100);
    }
}

} // namespace
} // namespace sightline::test
