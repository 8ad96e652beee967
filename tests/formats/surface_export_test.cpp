#include "formats/mesh/surface_export.hpp"

#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "inspect/free_space.hpp"
#include "support/temporary_folder.hpp"
#include "support/turned_scenes.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

class SurfaceExports : public testing::Test {
protected:
    World reopened(const World& world, const std::optional<AgentProfile>& agent, const std::string& name) {
        MapFile map;
        map.contents = world.contents();
        const ExportChoice choice{agent, "", [](const std::string&) { return Rgb{0x808080}; }};
        expectDone(saveExportedSurface(valueOf(exportSurface(world, map, choice)), folder / name));
        LoadedMap loaded = valueOf(loadMap(folder / name));
        return valueOf(buildWorld(loaded));
    }

    TemporaryFolder folder;
    std::string outpost = folder.write("outpost.sightline.json", asset("outpost.sightline.json"));
};

TEST_F(SurfaceExports, OpenAgainWithTheSameRoutesOnTurnedAndSlopedLevels) {
    std::size_t routes = 0;
    for (std::uint64_t seed = 1; seed <= 48; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const LatticeScene scene = LatticeScene::atRandom(random);
        const SceneTransform transform = SceneTransform::atRandom(random);
        const World world = build(scene.mesh(transform), scene.contents(transform));
        Query query = trip({}, {}, 0.3 * scene.step);
        if (FreeSpaceFinder().find(world, query.agent, Deadline::never())->pieces().empty()) {
            continue;
        }
        const bool isShrunk = seed % 4 < 2;
        const World again = reopened(world, isShrunk ? std::optional(query.agent) : std::nullopt,
                                     seed % 2 == 0 ? "level.glb" : "level.obj");
        for (int i = 0; i < 30; ++i) {
            const auto anyCell = [&] {
                return transform.place(
                    scene.middleOf({random.below(LatticeScene::cells), random.below(LatticeScene::cells)}));
            };
            query.from = anyCell();
            query.to = anyCell();
            const Outcome before = findRoute(world, query);
            const Outcome after = findRoute(again, query);
            ASSERT_EQ(after.status == Status::Found, before.status == Status::Found) << "trip " << i;
            // Routes across borders are near the best, and the two graphs sample the borders differently.
            EXPECT_NEAR(after.route.cost, before.route.cost, 0.03 * before.route.cost) << "trip " << i;
            routes += before.status == Status::Found ? 1 : 0;
        }
    }
    EXPECT_GT(routes, 150U);
}

TEST_F(SurfaceExports, TheOutpostKeepsItsAgentsLinksAndSavedQueries) {
    for (const std::string name : {"out.glb", "out.obj"}) {
        ASSERT_EQ(Command({"convert", outpost, folder / name}).status, 0);
        EXPECT_EQ(Command({"check", folder / name}).status, 0);
        for (const std::string agent : {"scout", "soldier", "tank"}) {
            for (const std::string goal : {"62,0,21", "7,4,35.5", "63,0,9"}) {
                const auto routeOn = [&](const std::string& map) {
                    return Command({"path", map, "--json", "--agent", agent, "--from", "4,0,20", "--to", goal})
                        .objects()
                        .at(0);
                };
                const Json before = routeOn(outpost);
                const Json after = routeOn(folder / name);
                ASSERT_EQ(after["status"], before["status"]) << name << ", " << agent << " to " << goal;
                if (before["status"] == "found") {
                    EXPECT_NEAR(after["cost"], before["cost"], 0.01) << name << ", " << agent << " to " << goal;
                }
            }
        }
    }
    EXPECT_THAT(folder.read("out.obj"), HasSubstr("usemtl mud"));
    EXPECT_THAT(folder.read("out.mtl"), HasSubstr("newmtl mud"));
    EXPECT_THAT(folder.read("out.glb"), testing::AllOf(HasSubstr("\"extras\""), HasSubstr("ladder")));
}

TEST_F(SurfaceExports, AShrunkOutpostPassesItsOwnCheckAndAScaledOneWarns) {
    ASSERT_EQ(Command({"convert", outpost, folder / "scout.glb", "--agent", "scout"}).status, 0);
    EXPECT_EQ(Command({"check", folder / "scout.glb", "--strict"}).status, 0);
    ASSERT_EQ(Command({"convert", outpost, folder / "soldier.obj", "--agent", "soldier"}).status, 0);
    const Command overTheBridge(
        {"path", folder / "soldier.obj", "--agent", "soldier", "--from", "4,0,20", "--to", "62,0,21", "--json"});
    EXPECT_NEAR(overTheBridge.objects().at(0)["cost"], 63.31, 0.05);
    EXPECT_THAT(Command({"info", folder / "scout.glb", "--scale", "2"}).err, HasSubstr("are not used"));
}

TEST_F(SurfaceExports, KeepNamesWithSpacesAndObjectsWithNoKeys) {
    folder.write("pond.obj", "v 0 0 0\nv 0 0 4\nv 9 0 4\nv 9 0 0\nusemtl shallow water\nf 1 2 3 4\n");
    const std::string map = folder.write("pond.sightline.json", R"({"format": "sightline", "version": 1, "bodies": [{}],
        "regions": {"water": {"costs": {"distance": 5}}, "pit": {"requires": {"wings": 1}}},
        "surface": {"mesh": "pond.obj"}})");
    for (const std::string name : {"my pond.obj", "my pond.glb"}) {
        ASSERT_EQ(Command({"convert", map, folder / name}).status, 0);
        const Command trip({"path", folder / name, "--from", "0.5,2", "--to", "8.5,2", "--json"});
        ASSERT_EQ(trip.status, 0) << trip.err;
        EXPECT_NEAR(trip.objects().at(0)["cost"], 8, 1e-6) << name;
    }
    EXPECT_THAT(folder.read("my pond.obj"), HasSubstr("mtllib my_pond.mtl"));
    EXPECT_THAT(folder.read("my pond.glb"), testing::Not(HasSubstr("null")));
}

TEST_F(SurfaceExports, AShrunkSurfaceHasHolesForTheObstacles) {
    const World world = build(squareFloor(10, 5), withObstacles({rectangle(4, 4, 6, 6)}));
    const World shrunk = reopened(world, AgentProfile{.radius = 1}, "shrunk.glb");
    EXPECT_TRUE(shrunk.contents().obstacles.empty());
    EXPECT_NEAR(shrunk.summary().area, 64 - (4 + 8 + pi), 0.05);
}

TEST_F(SurfaceExports, ReplaceOnlyAnEarlierExportUnlessForced) {
    folder.write("level.obj", "v 0 0 0\n");
    const Command refused({"convert", outpost, folder / "level.obj"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("level.obj"));
    EXPECT_EQ(folder.read("level.obj"), "v 0 0 0\n");
    EXPECT_EQ(Command({"convert", outpost, folder / "level.obj", "--force"}).status, 0);
    EXPECT_EQ(Command({"convert", outpost, folder / "level.obj"}).status, 0);
    EXPECT_EQ(Command({"convert", folder / "level.obj", folder / "level.obj", "--force"}).status, 2);
}

} // namespace
} // namespace sightline::test
