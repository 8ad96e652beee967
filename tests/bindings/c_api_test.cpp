#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "support/temporary_folder.hpp"

#include <sightline/read_map.hpp>
#include <sightline/sightline.h>

namespace sightline::test {
namespace {

using testing::HasSubstr;

/// Two squares of 10, side by side, and a trip from the one into the other.
class CApi : public testing::Test {
protected:
    void SetUp() override {
        const std::array<sightline_vec3, 6> vertices{
            {{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {0, 0, 10}, {10, 0, 10}, {20, 0, 10}}};
        const std::array<uint32_t, 12> corners{0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4};
        map = sightline_map_create(vertices.data(), vertices.size(), corners.data(), 4, &error);
        agent = sightline_agent_create(0, &error);
    }

    void TearDown() override {
        sightline_world_destroy(world);
        sightline_map_destroy(map);
        sightline_agent_destroy(agent);
        sightline_search_destroy(search);
    }

    sightline_status planAfresh(sightline_vec3 from = {1, 0, 5}, sightline_vec3 to = {19, 0, 5}) {
        world = world != nullptr ? world : sightline_world_build(map, &error);
        sightline_search_destroy(search);
        search = sightline_search_begin(world, agent, from, to, 0, &error);
        return advance();
    }

    sightline_status advance() { return sightline_search_advance(search, SIGHTLINE_TO_THE_END, &error); }
    [[nodiscard]] std::string message() const { return std::begin(error.message); }

    const std::array<sightline_vec2, 4> band{{{4, -1}, {6, -1}, {6, 11}, {4, 11}}};
    sightline_error error{};
    sightline_map* map = nullptr;
    sightline_world* world = nullptr;
    sightline_agent* agent = nullptr;
    sightline_search* search = nullptr;
};

template <class Struct>
Struct sized() {
    Struct value{};
    value.size = sizeof value;
    return value;
}

TEST_F(CApi, EachKindOfFailureHasItsCode) {
    const auto code = [&] { return sightline_error_code_of(&error); };
    planAfresh();
    EXPECT_EQ(code(), SIGHTLINE_OK);
    sightline_world_remove_obstacle(world, std::string(900, 'x').c_str(), &error);
    EXPECT_EQ(code(), SIGHTLINE_NOT_FOUND);
    sightline_world_set_obstacle(world, "line", band.data(), 2, 0, &error);
    EXPECT_EQ(code(), SIGHTLINE_INVALID_INPUT);
    sightline_world_end_edits(world, &error);
    EXPECT_EQ(code(), SIGHTLINE_WRONG_STATE);
    sightline_map_read("no such map.obj", &error);
    EXPECT_EQ(code(), SIGHTLINE_FILE_ERROR);

    sightline_area area = sightline_default_area();
    sightline_world_put_obstacle(world, &area, &error);
    EXPECT_EQ(code(), SIGHTLINE_NULL_ARGUMENT);
    area.size += 8;
    sightline_world_put_obstacle(world, &area, &error);
    EXPECT_EQ(code(), SIGHTLINE_UNSUPPORTED);
    sightline_summary unset{};
    EXPECT_FALSE(sightline_world_summary(world, &unset, &error));
    EXPECT_THAT(message(), HasSubstr("sizeof"));
}

TEST_F(CApi, PutReplacesAllOfAnObjectAndAMeshComesBackWhole) {
    ASSERT_TRUE(sightline_map_set_cost(map, "bog", "distance", 2, &error));
    ASSERT_TRUE(sightline_map_set_region(map, 2, 2, "bog", &error));
    planAfresh();
    sightline_area area = sightline_default_area();
    area.id = "band";
    area.region = "bog";
    area.outline = band.data();
    area.cornerCount = band.size();
    area.low = -2;
    ASSERT_TRUE(sightline_world_put_zone(world, &area, &error)) << message();
    EXPECT_EQ(advance(), SIGHTLINE_FOUND);
    EXPECT_NEAR(sightline_search_cost(search), 29, 1e-9);
    ASSERT_TRUE(sightline_world_put_obstacle(world, &area, &error));
    EXPECT_EQ(advance(), SIGHTLINE_NO_PATH);
    sightline_link link = sightline_default_link();
    link.id = "hop";
    link.from = {3, 0, 5};
    link.to = {7, 0, 5};
    ASSERT_TRUE(sightline_world_put_link(world, &link, &error));
    EXPECT_EQ(advance(), SIGHTLINE_FOUND);
    auto route = sized<sightline_route>();
    ASSERT_TRUE(sightline_search_get_route(search, &route, &error));
    ASSERT_EQ(route.linkCount, 1U);
    EXPECT_STREQ(route.links->id, "hop");

    auto mesh = sized<sightline_mesh>();
    ASSERT_TRUE(sightline_world_get_surface(world, &mesh, &error));
    sightline_map_destroy(std::exchange(map, sightline_map_from_mesh(&mesh, &error)));
    ASSERT_TRUE(sightline_map_set_cost(map, "bog", "distance", 3, &error));
    sightline_world_destroy(std::exchange(world, nullptr));
    planAfresh();
    EXPECT_NEAR(sightline_search_cost(search), 36, 1e-9);
}

TEST_F(CApi, QueriesAndCrowdsOutliveTheirWorldAndWaitForABatchToEnd) {
    planAfresh();
    sightline_spatial* spatial = sightline_spatial_create(world, agent, &error);
    sightline_crowd* crowd = sightline_crowd_create(world, &error);
    sightline_query query = sightline_default_query();
    query.from = {1, 0, 5};
    query.to = {19, 0, 5};
    sightline_motion motion = sightline_default_motion();
    motion.stoppingDistance = -1;
    EXPECT_EQ(sightline_crowd_add(crowd, &query, &motion, &error), 0U);
    motion = sightline_default_motion();
    const sightline_agent_id id = sightline_crowd_add(crowd, &query, &motion, &error);

    sightline_world_begin_edits(world, &error);
    sightline_world_set_obstacle(world, "band", band.data(), band.size(), 0, &error);
    EXPECT_EQ(sightline_spatial_connects(spatial, query.from, query.to, 0, &error), SIGHTLINE_REFUSED);
    EXPECT_FALSE(sightline_crowd_update(crowd, 0.1, SIGHTLINE_TO_THE_END, HUGE_VAL, nullptr, &error));
    sightline_world_end_edits(world, &error);
    sightline_world_destroy(std::exchange(world, nullptr));
    sightline_search_destroy(std::exchange(search, nullptr));

    auto contact = sized<sightline_contact>();
    EXPECT_EQ(sightline_spatial_nearest_wall(spatial, {3, 0, 5}, 2, &contact, &error), SIGHTLINE_YES);
    EXPECT_STREQ(contact.id, "band");
    EXPECT_TRUE(sightline_crowd_update(crowd, 0.1, SIGHTLINE_TO_THE_END, HUGE_VAL, nullptr, &error));
    auto cause = sized<sightline_cause>();
    EXPECT_EQ(sightline_crowd_find_causes(crowd, id, &error), 1U);
    ASSERT_TRUE(sightline_crowd_get_cause(crowd, 0, &cause, &error));
    EXPECT_STREQ(*cause.ids, "band");
    EXPECT_FALSE(sightline_crowd_get_cause(crowd, 1, &cause, &error));
    sightline_spatial_destroy(spatial);
    sightline_crowd_destroy(crowd);
}

TEST_F(CApi, RegionsWeightsAndAccessPriceTheRoute) {
    ASSERT_TRUE(sightline_map_set_cost(map, "bog", "mud", 2, &error));
    ASSERT_TRUE(sightline_map_set_requirement(map, "bog", "boots", 1, &error));
    ASSERT_TRUE(sightline_map_set_region(map, 2, 2, "bog", &error));
    EXPECT_EQ(planAfresh(), SIGHTLINE_GOAL_BLOCKED);
    EXPECT_THAT(sightline_search_reason(search, &error), HasSubstr("boots"));

    ASSERT_TRUE(sightline_agent_set_access(agent, "boots", 1, &error));
    ASSERT_TRUE(sightline_agent_set_weight(agent, "mud", 3, &error));
    ASSERT_EQ(planAfresh(), SIGHTLINE_FOUND);
    EXPECT_NEAR(sightline_search_cost(search), 9 + 9 * 6, 1e-6);

    ASSERT_TRUE(sightline_world_set_zone(world, "spill", "bog", band.data(), 4, 0, &error));
    advance();
    EXPECT_NEAR(sightline_search_cost(search), 7 + 11 * 6, 1e-6);
    ASSERT_TRUE(sightline_world_remove_zone(world, "spill", &error));
    ASSERT_TRUE(sightline_search_move_start(search, {2, 0, 5}, &error));
    advance();
    EXPECT_NEAR(sightline_search_cost(search), 8 + 9 * 6, 1e-6);
}

TEST_F(CApi, ABatchOfEditsTakesEffectAtItsEnd) {
    ASSERT_EQ(planAfresh(), SIGHTLINE_FOUND);
    EXPECT_FALSE(sightline_world_end_edits(world, &error));
    ASSERT_TRUE(sightline_world_begin_edits(world, &error));
    ASSERT_TRUE(sightline_world_set_obstacle(world, "door", band.data(), 4, 0, &error));
    EXPECT_FALSE(sightline_world_remove_link(world, "none", &error));
    ASSERT_TRUE(sightline_world_set_link(world, "hop", {2, 0, 5}, {8, 0, 5}, 1, false, &error));
    EXPECT_EQ(advance(), SIGHTLINE_ERROR);
    EXPECT_THAT(message(), HasSubstr("batch of edits"));
    EXPECT_FALSE(sightline_world_prepare(world, agent, &error));
    ASSERT_TRUE(sightline_world_end_edits(world, &error));
    ASSERT_TRUE(sightline_world_prepare(world, agent, &error));
    ASSERT_EQ(advance(), SIGHTLINE_FOUND);
    EXPECT_NEAR(sightline_search_cost(search), 1 + 1 + 11, 1e-6);
}

TEST_F(CApi, DoorsAndLinksSwitchAndTheSearchOutlivesItsWorld) {
    ASSERT_EQ(planAfresh(), SIGHTLINE_FOUND);
    ASSERT_TRUE(sightline_world_set_obstacle(world, "door", band.data(), 4, 0, &error));
    EXPECT_EQ(advance(), SIGHTLINE_NO_PATH);
    size_t count = 1;
    EXPECT_EQ(sightline_search_points(search, &count), nullptr);
    EXPECT_EQ(count, 0U);

    ASSERT_TRUE(sightline_world_set_link(world, "jump", {3, 0, 5}, {7, 0, 5}, 10, true, &error));
    ASSERT_EQ(advance(), SIGHTLINE_FOUND);
    EXPECT_EQ(sightline_search_points(search, &count)[2].x, 7);
    EXPECT_EQ(sightline_search_link_at(search, 0), nullptr);
    EXPECT_STREQ(sightline_search_link_at(search, 1), "jump");
    ASSERT_TRUE(sightline_world_enable_link(world, "jump", false, &error));
    EXPECT_EQ(advance(), SIGHTLINE_NO_PATH);

    ASSERT_TRUE(sightline_world_enable_obstacle(world, "door", false, &error));
    ASSERT_TRUE(sightline_world_remove_link(world, "jump", &error));
    sightline_world_destroy(std::exchange(world, nullptr));
    EXPECT_EQ(advance(), SIGHTLINE_FOUND);
    EXPECT_EQ(sightline_search_cost(search), 18);
}

TEST_F(CApi, FailuresComeBackAsValues) {
    EXPECT_EQ(sightline_world_build(nullptr, &error), nullptr);
    EXPECT_EQ(message(), "the argument \"map\" is NULL");
    EXPECT_EQ(sightline_search_advance(nullptr, 1, nullptr), SIGHTLINE_ERROR);
    EXPECT_EQ(sightline_map_create(nullptr, SIZE_MAX, nullptr, 0, &error), nullptr);
    EXPECT_THAT(message(), HasSubstr("vertices or faces"));
    EXPECT_FALSE(sightline_map_set_region(map, 0, 1, "unheard of", &error));
    ASSERT_TRUE(sightline_map_set_cost(map, "bog", "mud", 2, &error));
    EXPECT_EQ(message(), "");
    EXPECT_FALSE(sightline_map_set_region(map, 3, SIZE_MAX, "bog", &error));

    planAfresh();
    EXPECT_FALSE(sightline_world_set_obstacle(world, "thin", band.data(), 2, 0, &error));
    EXPECT_THAT(message(), HasSubstr("at least 3"));
    EXPECT_EQ(sightline_search_begin(world, agent, {}, {}, -1, &error), nullptr);
    EXPECT_THAT(message(), HasSubstr("snap"));

    std::string longName;
    for (int i = 0; i < 400; ++i) {
        longName += "é";
    }
    EXPECT_FALSE(sightline_world_remove_obstacle(world, longName.c_str(), &error));
    EXPECT_THAT(message(), testing::EndsWith("é"));
    EXPECT_GT(message().size(), 500U);
}

TEST_F(CApi, ReadsAMapAndRecordsItsSearches) {
    TemporaryFolder folder;
    EXPECT_EQ(sightline_map_read((folder / "none.obj").string().c_str(), &error), nullptr);
    EXPECT_THAT(message(), HasSubstr("none.obj"));
    sightline_map_destroy(map);
    sightline_agent_destroy(agent);
    map =
        sightline_map_read(folder.write("a.sightline.json", asset("outpost.sightline.json")).string().c_str(), &error);
    agent = sightline_agent_from_map(map, "tank", &error);
    world = sightline_world_build(map, &error);
    EXPECT_FALSE(sightline_world_save_recording(world, (folder / "a.jsonl").string().c_str(), &error));
    ASSERT_TRUE(sightline_world_start_recording(world, &error));
    ASSERT_EQ(planAfresh({4, 0, 20}, {62, 0, 21}), SIGHTLINE_FOUND);
    ASSERT_TRUE(sightline_world_save_recording(world, (folder / "a.jsonl").string().c_str(), &error)) << message();

    const Command replay({"replay", folder / "a.recorded.sightline.json", folder / "a.jsonl", "--json"});
    EXPECT_NEAR(replay.objects().at(0)["cost"].get<double>(), sightline_search_cost(search), 1e-6);
}

TEST_F(CApi, AMapsWarningsCanBeReadAndAReplacedLinkStaysRestricted) {
    TemporaryFolder folder;
    sightline_map_destroy(map);
    map = sightline_map_read(folder
                                 .write("a.sightline.json", R"({"format": "sightline", "version": 1, "obstacels": [],
        "links": [{"id": "jump", "from": [0.5, 0, 0.5], "to": [2.5, 0, 0.5], "requires": {"key": 1}}],
        "surface": {"grid": {"rows": [".#."]}}})")
                                 .string()
                                 .c_str(),
                             &error);
    EXPECT_THAT(sightline_map_warning(map, 0), HasSubstr("obstacles"));
    EXPECT_EQ(sightline_map_warning(map, 1), nullptr);
    ASSERT_EQ(planAfresh({0.5, 0, 0.5}, {2.5, 0, 0.5}), SIGHTLINE_NO_PATH);
    ASSERT_TRUE(sightline_world_set_link(world, "jump", {0.6, 0, 0.5}, {2.5, 0, 0.5}, 1, false, &error));
    EXPECT_EQ(advance(), SIGHTLINE_NO_PATH);
}

TEST_F(CApi, ChangingAnObjectKeepsWhatTheCallIsNotGiven) {
    TemporaryFolder folder;
    const auto path = folder.write("a.sightline.json", R"({"format": "sightline", "version": 1,
        "costs": ["distance", "noise"], "regions": {"a": {"costs": {"distance": 2}}, "b": {"costs": {"distance": 3}}},
        "obstacles": [{"id": "door", "outline": [[1, 1], [2, 1], [2, 2]], "enabled": false, "reach": 3,
                       "y_range": [-1, 1]}],
        "zones": [{"id": "rug", "region": "a", "outline": [[1, 1], [2, 1], [2, 2]], "reach": 2, "y_range": [-1, 2]}],
        "links": [{"id": "lift", "from": [1, 0, 1], "to": [2, 0, 2], "costs": {"distance": 1, "noise": 5},
                   "requires": {"key": 1}, "max_radius": 0.5, "enabled": false}],
        "surface": {"polygons": [{"points": [[0, 0, 0], [20, 0, 0], [20, 0, 10], [0, 0, 10]]}]}})");
    sightline_map_destroy(map);
    map = sightline_map_read(path.string().c_str(), &error);
    world = sightline_world_build(map, &error);
    ASSERT_TRUE(sightline_world_set_obstacle(world, "door", band.data(), 4, 0.5, &error)) << message();
    ASSERT_TRUE(sightline_world_set_zone(world, "rug", "b", band.data(), 4, 10, &error));
    ASSERT_TRUE(sightline_world_set_link(world, "lift", {3, 0, 5}, {7, 0, 5}, 9, true, &error));

    // A recording is the one way to read a world's contents through the C API.
    ASSERT_TRUE(sightline_world_start_recording(world, &error));
    EXPECT_EQ(planAfresh(), SIGHTLINE_FOUND) << "the door is still open";
    ASSERT_TRUE(sightline_world_save_recording(world, (folder / "a.jsonl").string().c_str(), &error));
    const MapContents now = valueOf(readMap(folder / "a.recorded.sightline.json")).contents;
    const Polygon outline = rectangle(4, -1, 6, 11);
    EXPECT_EQ(now.obstacles.at(0), (Obstacle{"door", {outline, 0.5, 3, HeightRange{-1, 1}}, false}));
    EXPECT_EQ(now.zones.at(0), (Zone{"rug", "b", {outline, 10, 2, HeightRange{9, 12}}}));
    EXPECT_EQ(now.links.at(0),
              (Link{"lift", {3, 0, 5}, {7, 0, 5}, {{"distance", 9}, {"noise", 5}}, {{"key", 1}}, 0.5, true, false}));
}

TEST_F(CApi, AnIdleAdvanceDoesNotReadTheRouteAgain) {
    ASSERT_EQ(planAfresh(), SIGHTLINE_FOUND);
    // Reading the route would rub out a mark that is made on it.
    const auto keepsAMark = [&] {
        const_cast<sightline_vec3*>(sightline_search_points(search, nullptr))->y = 77;
        EXPECT_EQ(advance(), SIGHTLINE_FOUND);
        return sightline_search_points(search, nullptr)->y == 77;
    };
    EXPECT_TRUE(keepsAMark());
    ASSERT_TRUE(sightline_search_move_start(search, {1, 0, 5}, &error));
    EXPECT_TRUE(keepsAMark());
    ASSERT_TRUE(sightline_search_move_start(search, {2, 0, 5}, &error));
    EXPECT_FALSE(keepsAMark());
    EXPECT_EQ(sightline_search_cost(search), 17);

    ASSERT_TRUE(sightline_world_set_link(world, "jump", {3, 0, 5}, {18, 0, 5}, 1, true, &error));
    EXPECT_STREQ(sightline_search_reason(search, &error), "");
    EXPECT_FALSE(keepsAMark());
    EXPECT_EQ(sightline_search_cost(search), 3);
    EXPECT_TRUE(keepsAMark());
}

} // namespace
} // namespace sightline::test
