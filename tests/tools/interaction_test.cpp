#include "app_support/mouse.hpp"
#include "document/clipboard.hpp"
#include "document/samples.hpp"
#include "graph/world_state.hpp"
#include "tools/face_patches.hpp"

#include <glm/geometric.hpp>

namespace sightline::test {
namespace {

TEST(Gestures, TheRouteRepairsDuringADragWhichIsOneStep) {
    Mouse mouse(openSample("tiny"));
    Session& session = mouse.session();
    const double before = session.debugger().replan()->route.cost;
    mouse.interaction.choose("Box");
    mouse.pull({8, 0, 3}, {9, 0, 6.5});
    EXPECT_GT(session.debugger().replan()->route.cost, before + 0.1);
    EXPECT_EQ(session.document().undoLabel(), "");
    mouse.interaction.release();
    EXPECT_EQ(session.map().contents.obstacles.back().area.outline, rectangle(8, 3, 9, 6.5));
    EXPECT_EQ(session.debugger().timeline().size(), 2U);
    session.undo();
    EXPECT_EQ(session.debugger().replan()->route.cost, before);
    EXPECT_EQ(session.document().undoLabel(), "");
}

TEST(Tools, EachHasItsOwnLabelAndKeyAndSaysWhatItDoes) {
    for (const bool isGrid : {false, true}) {
        Mouse mouse(isGrid ? valueOf(openSession(valueOf(blankGrid()), std::nullopt)) : openSample("tiny"));
        std::set<std::string> labels;
        std::set<char> keys;
        for (const std::unique_ptr<Tool>& tool : mouse.interaction.tools()) {
            EXPECT_TRUE(labels.insert(tool->info().label).second);
            EXPECT_TRUE(!tool->isAvailable() || keys.insert(tool->info().key).second) << tool->info().label;
            EXPECT_THAT(tool->hint(), testing::EndsWith("."));
            mouse.interaction.choose(tool->info().label);
            EXPECT_EQ(&mouse.interaction.tool() == tool.get(), tool->isAvailable());
        }
    }
}

TEST(Gestures, EscapeTakesADragBack) {
    Mouse mouse(openSample("tiny"));
    const Revision before = mouse.session().revision();
    mouse.pull({1, 0, 4}, {2, 0, 7});
    EXPECT_NE(mouse.session().trip().from, mapAt(before).trip->from);
    mouse.interaction.escape();
    mouse.interaction.release();
    EXPECT_EQ(mouse.session().revision(), before);
    EXPECT_EQ(mouse.session().debugger().timeline().size(), 1U);
}

TEST(Gestures, AnObstacleMovesResizesTurnsAndGoes) {
    Mouse mouse(openSample("tiny"));
    const auto outline = [&] { return mouse.session().map().contents.obstacles.at(0).area.outline; };
    mouse.drag({6, 0.6, 3}, {7, 0.6, 4});
    EXPECT_EQ(outline(), rectangle(6, 3, 8, 6));
    mouse.drag(mouse.handles()[2].position, mouse.handles()[2].position + Vec3{1, 0, 1});
    EXPECT_EQ(outline(), rectangle(6, 3, 9, 7));
    const Vec3 knob = mouse.handles().back().position;
    mouse.drag(knob, knob + Vec3{2, 0, 0});
    EXPECT_NE(outline()[0].z, outline()[1].z);
    EXPECT_NEAR(std::abs(signedArea(outline())), 12, 1e-3);
    deleteSelection(mouse.session(), mouse.interaction.focus());
    EXPECT_DOUBLE_EQ(mouse.session().debugger().replan()->route.cost, 10);
}

TEST(Gestures, AnAgentDraggedIntoAnObstacleIsFreed) {
    Mouse mouse(openSample("tiny"));
    mouse.drag({1, 0, 4}, {5.2, 0, 3.5});
    EXPECT_EQ(mouse.session().debugger().replan()->status, Status::Found);
    EXPECT_NEAR(mouse.workspace.agentPosition().x, 4.5, 1e-3);
}

TEST(Gestures, ADragStaysUnderTheBridge) {
    Mouse mouse(openSample("outpost"));
    moveAgent(mouse.session(), {34.5, 0, 33});
    mouse.drag({34.5, 0, 33}, {34.5, 0, 28});
    EXPECT_NEAR(distance(mouse.workspace.agentPosition(), {34.5, 0, 28}), 0, 0.2);
}

TEST(Gestures, ARoomARampAndADeckAreDrawnFromNothing) {
    Mouse mouse(valueOf(openSession(valueOf(blankMap()), std::nullopt)));
    mouse.workspace.snapping.gridStep = 1;
    const auto draw = [&](const char* tool, Vec3 from, Vec3 to) {
        mouse.interaction.choose(tool);
        mouse.drag(from, to);
        finishRebuild(mouse.session());
    };
    draw("Floor", {18, 0, 12}, {24, 0, 16});
    EXPECT_NEAR(mouse.session().world().summary().area, 400 + 16, 1e-9);
    mouse.setOption("Floor", "height", 3);
    draw("Floor", {12, 3, 0}, {20, 3, 6});
    EXPECT_EQ(mouse.session().world().summary().islands, 2U);
    draw("Ramp", {5, 0, 3}, {13, 3, 3});
    EXPECT_EQ(mouse.session().world().summary().islands, 1U);
    const Route route = findRoute(mouse.session().world(), trip({23, 0, 14}, {18, 3, 3}, 0.4)).route;
    EXPECT_EQ(route.points.back(), (Vec3{18, 3, 3}));
}

TEST(Gestures, APolygonIsClickedOutAndGainsAndLosesCorners) {
    Mouse mouse(openSample("tiny"));
    mouse.interaction.setDrawsPolygons(true);
    mouse.interaction.choose("Zone");
    for (const Vec3 corner : {Vec3{8, 0, 1}, {11, 0, 1}, {11, 0, 3}, {8, 0, 1}}) {
        mouse.click(corner);
    }
    finishRebuild(mouse.session());
    const auto outline = [&] { return mouse.session().map().contents.zones.at(0).area.outline; };
    EXPECT_EQ(outline(), (Polygon{{8, 1}, {11, 1}, {11, 3}}));
    mouse.interaction.chooseSelect();
    // With Alt, a side's handle makes a corner. It snaps to the crate's.
    mouse.interaction.press(Button::Left, {.pixel = mouse.at({9.5, 0, 2}).pixel, .hasAlt = true});
    mouse.interaction.move({.pixel = mouse.at({7.05, 0, 5.02}).pixel, .hasAlt = true});
    mouse.interaction.release();
    EXPECT_EQ(outline(), (Polygon{{8, 1}, {11, 1}, {11, 3}, {7, 5}}));
    mouse.interaction.press(Button::Left, {mouse.at({8, 0, 1}).pixel, false, true});
    mouse.interaction.release();
    EXPECT_EQ(outline(), (Polygon{{11, 1}, {11, 3}, {7, 5}}));
}

TEST(Gestures, SeveralObjectsAreSelectedMovedAndCopiedAsOne) {
    Mouse mouse(openSample("tiny"));
    addBox(mouse.session(), "box", rectangle(8, 1, 9, 2));
    Focus& focus = mouse.interaction.focus();
    mouse.interaction.press(Button::Left, {mouse.at({3.5, 0, 0.3}).pixel, false, true});
    mouse.interaction.move(mouse.at({10.5, 0, 6.5}));
    mouse.interaction.release();
    ASSERT_EQ(focus.selection.size(), 2U);
    mouse.drag({6, 0.6, 3}, {6, 0.6, 5});
    pasteAt(mouse.workspace, focus, clipboardText(mouse.session().map(), focus.selection), std::nullopt);
    EXPECT_EQ(mouse.session().map().contents.obstacles.size(), 4U);
    mouse.session().undo();
    EXPECT_EQ(mouse.session().map().contents.obstacles.at(1).area.outline, rectangle(8, 3, 9, 4));
    EXPECT_EQ(mouse.session().document().undoLabel(), "Move 2 objects");
}

TEST(Gestures, TheCutAwayReachesUnderTheBridge) {
    Mouse mouse(openSample("outpost"));
    mouse.workspace.camera().setTopView(true);
    const Pixel pixel = mouse.at({35, 0, 28}).pixel;
    EXPECT_EQ(floorUnder(mouse.workspace, pixel).value().y, 3);
    mouse.workspace.camera().cutHeight = 2;
    EXPECT_EQ(floorUnder(mouse.workspace, pixel).value().y, 0);
}

TEST(FacePatches, TheirAreasCoverThePaintedFacesAndNoOthers) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const World world = build(seed % 2 == 0 ? twoFloors() : spiral(2));
        const DetailMesh& surface = internalsOf(world).surface().detail();
        std::set<FaceId> painted;
        for (const FaceId face : surface.faces().ids()) {
            if (random.chance(0.3 + 0.06 * static_cast<double>(seed))) {
                painted.insert(face);
            }
        }
        std::set<FaceId> covered;
        for (const Area& area : areasOfFaces(SurfaceView(world), painted)) {
            ASSERT_TRUE(validate(area));
            std::ranges::copy(makeFootprint(internalsOf(world).surface(), "", area).detailFaces,
                              std::inserter(covered, covered.end()));
        }
        EXPECT_EQ(covered, painted) << seed;
    }
}

TEST(Walking, TheAgentReachesItsGoalRoundANewObstacle) {
    const auto session = openSample("tiny");
    toggleWalking(*session);
    tickWalk(*session, 1);
    addBox(*session, "late", rectangle(8, 3, 9, 6));
    while (tickWalk(*session, 0.1)) {
        ASSERT_FALSE((Box{{7.6, 2.9}, {9.4, 6.1}}.contains(xz(session->walk().follower().position()))));
    }
    EXPECT_EQ(session->trip().from, session->trip().to);
}

TEST(CrowdDebugging, AClickedAgentsSearchBecomesTheDebuggers) {
    Workspace workspace(openSample("outpost"));
    workspace.crowd().spawn(30);
    for (int frame = 0; frame < 40; ++frame) {
        workspace.tick(0.03);
    }
    const double radius = workspace.crowd().walkers()[4].who->radius;
    workspace.crowd().debug(4);
    Session& session = workspace.session();
    EXPECT_EQ(session.debugger().replan()->query.agent.radius, radius);
    EXPECT_EQ(errorOf(session.debugger().verify()), "no error");
    moveAgent(session, {5, 0, 5});
    EXPECT_FALSE(session.debugger().replan()->isNewPlan);
}

TEST(Cameras, FitAndPickingHoldAtAnyScaleAndOffset) {
    for (const double size : {0.5, 40.0, 3e5}) {
        Mesh mesh;
        addPatch(mesh, {{50 * size, 0}, {51 * size, size}}, size / 2);
        const World world = build(mesh);
        for (const bool isTop : {false, true}) {
            Camera camera{SurfaceView(world)};
            camera.resize({900, 600});
            camera.setTopView(isTop);
            for (const Vec3 vertex : mesh.vertices) {
                const Pixel pixel = camera.project(vertex).value();
                EXPECT_TRUE((Box{{0, 0}, {900, 600}}.contains({pixel.x, pixel.y})));
                EXPECT_LT(distance(camera.rayThrough(pixel).atHeight(0).value(), vertex), size * 1e-6);
            }
            EXPECT_GT(glm::distance(*camera.project(mesh.vertices.front()), *camera.project(mesh.vertices.back())),
                      300);
        }
    }
}

TEST(Gestures, PlaybackCannotChangeTheWorldUnderThem) {
    Mouse mouse(openSample("tiny"));
    Session& session = mouse.session();
    session.edit("Rebuild", [](MapFile& map) { map.contents.graph.textbook = false; });
    finishRebuild(session);
    const auto playFromTheStart = [&] {
        session.playback().goTo(session.debugger(), {0, 0});
        session.playback().togglePlay(session.debugger());
    };
    playFromTheStart();
    const std::size_t first = session.worldNumber();
    session.preview("Rebuild again", [](MapFile& map) { map.contents.weldDistance = 0.002; });
    session.tick(100);
    EXPECT_EQ(session.worldNumber(), first);
    session.cancel();

    playFromTheStart();
    mouse.interaction.choose("Box");
    mouse.interaction.press(Button::Left, mouse.at({9, 0, 3}));
    while (session.tick(100)) {
    }
    mouse.interaction.release();
    EXPECT_EQ(session.document().undoLabel(), "Rebuild");
}

} // namespace
} // namespace sightline::test
