#include "app_support/command.hpp"
#include "support/temporary_folder.hpp"
#include "support/turned_scenes.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

/// Two rooms of 10 by 10, on a slope and turned. The wall between them has a door of 1.2 and a hatch of 0.7.
class Questions : public testing::Test {
protected:
    Questions() {
        map = valueOf(parseJson(R"({"format": "sightline", "version": 1, "costs": ["distance", "mud"],
            "regions": {"mud": {"costs": {"distance": 1, "mud": 4}}, "keep out": {"requires": {"staff": 1}},
                        "vault": {"costs": {"distance": 1}, "requires": {"key": 1}}},
            "agents": {"rat": {"radius": 0.2}, "guard": {"radius": 0.5}, "ogre": {"radius": 0.9}}})"));
        map["surface"]["polygons"] = {{{"id", "floor"}, {"points", {at(0, 0), at(21, 0), at(21, 10), at(0, 10)}}}};
        map["trip"] = {{"from", at(2, 5)}, {"to", at(19, 5)}, {"agent", "guard"}};
        map["queries"] = {{{"id", "patrol"}, {"from", at(2, 5)}, {"to", at(19, 5)}, {"agent", "guard"}}};
        add("obstacles", "south", rectangle(10, -1, 11, 1));
        add("obstacles", "middle", rectangle(10, 2.2, 11, 5));
        add("obstacles", "north", rectangle(10, 5.7, 11, 11));
    }

    [[nodiscard]] Json at(double x, double z) const {
        const Vec3 point = transform.place(Vec2{x, z});
        return {point.x, point.y, point.z};
    }

    [[nodiscard]] std::string flagAt(double x, double z) const {
        const std::string text = at(x, z).dump();
        return text.substr(1, text.size() - 2);
    }

    Json& add(const std::string& list, const std::string& id, const Polygon& drawn) {
        const Area area = transform.place(drawn);
        Json object{{"id", id}, {"y", area.y}};
        for (const Vec2 corner : area.outline) {
            object["outline"].push_back({corner.x, corner.z});
        }
        map[list].push_back(object);
        return map[list].back();
    }

    std::string saved(const std::string& name = "map") { return folder.write(name + ".sightline.json", map.dump()); }

    std::vector<Json> ask(const std::string& command, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {command, saved(), "--json"});
        const Command run(flags);
        EXPECT_EQ(run.status, 0) << run.err;
        return run.objects();
    }

    Json causeOfDetour(const std::string& agent, double x, double z) {
        return ask("why", {"--agent", agent, "--via=" + flagAt(x, z)}).at(0).at("causes").at(0);
    }

    SceneTransform transform{.angle = 0.6, .tilt = {0.1, 0.05}, .shift = {100.3, 7.1, -40.7}};
    TemporaryFolder folder;
    Json map;
};

TEST_F(Questions, ReachGivesEachAgentsAreaAndWhatItIsCutOffFrom) {
    const std::vector<Json> agents = ask("reach");
    ASSERT_EQ(agents.size(), 3U);
    EXPECT_EQ(agents[0]["agent"], "rat");
    EXPECT_EQ(agents[1]["cut_off_area"], 0);
    // A room less the radius on each side, and a little more in front of each opening.
    EXPECT_NEAR(agents[2]["area"], 8.2 * 8.2 + 0.2, 0.1);
    EXPECT_NEAR(agents[2]["cut_off_area"], agents[2]["area"], 1e-3);

    const Json both = ask("reach", {"--agent", "ogre", "--against", "rat"}).back();
    EXPECT_EQ(both["only_agent"], 0);
    EXPECT_NEAR(both["only_against"], agents[0]["area"].get<double>() - agents[2]["area"].get<double>(), 1e-3);
}

TEST_F(Questions, GapsGiveTheirWidthWhoPassesAndWhatIsCutOff) {
    std::vector<Json> gaps = ask("gaps");
    ASSERT_EQ(gaps.size(), 2U);
    std::ranges::sort(gaps, {}, [](const Json& gap) { return gap["width"].get<double>(); });
    EXPECT_NEAR(gaps[0]["width"], 0.7, 0.01);
    EXPECT_NEAR(gaps[1]["width"], 1.2, 0.01);
    EXPECT_THAT(gaps[1]["gap"].get<std::string>(), testing::AllOf(HasSubstr("south"), HasSubstr("middle")));
    EXPECT_EQ(gaps[0]["agents"]["rat"]["passage"], "passes");
    EXPECT_EQ(gaps[0]["agents"]["guard"]["passage"], "too_narrow");
    EXPECT_EQ(gaps[0]["agents"]["guard"]["cut_off_area"], 0) << "it has the door";
    EXPECT_EQ(gaps[1]["agents"]["guard"]["passage"], "passes");
    EXPECT_NEAR(gaps[1]["agents"]["ogre"]["cut_off_area"], 8.2 * 8.2 + 0.2, 0.1);
}

TEST_F(Questions, GapsTellAShutDoorFromALockedOne) {
    add("obstacles", "gate", rectangle(10.4, 0.99, 10.6, 2.21))["door"] = true;
    const auto guardAtGate = [&] {
        const std::vector<Json> gaps = ask("gaps");
        const auto gate = std::ranges::find_if(gaps, [](const Json& gap) { return gap.value("door", "") == "gate"; });
        return gate == gaps.end() ? Json() : (*gate)["agents"]["guard"];
    };
    EXPECT_EQ(guardAtGate()["passage"], "shut");
    EXPECT_GT(guardAtGate()["cut_off_area"], 80);
    map["obstacles"].back()["enabled"] = false;
    EXPECT_EQ(guardAtGate()["passage"], "passes");
    add("zones", "gate", rectangle(10.4, 0.99, 10.6, 2.21))["region"] = "vault";
    EXPECT_EQ(guardAtGate()["passage"], "barred");
}

TEST_F(Questions, GapsMeasureADoorThatIsBuriedInItsWallsAndListAChinkThatMatters) {
    add("obstacles", "gate", rectangle(10.4, -0.4, 10.6, 3.6)).update({{"door", true}, {"enabled", false}});
    const std::vector<Json> gaps = ask("gaps");
    ASSERT_EQ(gaps.size(), 2U) << Json(gaps);
    EXPECT_EQ(gaps[1].value("door", ""), "gate");
    EXPECT_NEAR(gaps[1]["width"], 1.2, 0.01);
    EXPECT_GT(gaps[1]["agents"]["ogre"]["cut_off_area"], 60);

    map["obstacles"] = Json::array();
    add("obstacles", "bars", rectangle(10, -1, 11, 9.95));
    EXPECT_GT(ask("gaps").at(0)["cut_off_area"], 80);
}

TEST_F(Questions, WhyAsksAboutTheTripsAgentUnlessTold) {
    EXPECT_THAT(Command({"why", saved(), "--via=" + flagAt(10.5, 5.35)}).out, HasSubstr("guard needs 1"));
}

TEST_F(Questions, WhyNamesTheGapTheLockOrTheCost) {
    const Json gap = causeOfDetour("guard", 10.5, 5.35);
    EXPECT_EQ(gap["kind"], "gap");
    EXPECT_THAT(gap["message"].get<std::string>(), HasSubstr("0.7 wide, and guard needs 1"));
    EXPECT_THAT(gap["remedy"].get<std::string>(), HasSubstr("widening it by 0.3"));

    add("zones", "patch", rectangle(8, 4, 13, 7))["region"] = "vault";
    const Json lock = causeOfDetour("rat", 10.5, 5.35);
    EXPECT_EQ(lock["kind"], "lock");
    EXPECT_THAT(lock["message"].get<std::string>(), HasSubstr(R"("patch" needs key 1)"));
    EXPECT_THAT(lock["remedy"].get<std::string>(), HasSubstr("would flip the route"));

    map["zones"][0]["region"] = "mud";
    const Json cost = causeOfDetour("rat", 10.5, 5.35);
    EXPECT_EQ(cost["kind"], "cost");
    EXPECT_THAT(cost["message"].get<std::string>(), HasSubstr("patch"));
    const std::string remedy = cost["remedy"];
    const double even = std::stod(remedy.substr(remedy.find("under ") + 6));
    const auto takesTheHatchAt = [&](double rate) {
        map["regions"]["mud"]["costs"]["mud"] = rate - 1;
        const Json route = ask("path", {"--agent", "rat", "--from=" + flagAt(2, 5), "--to=" + flagAt(19, 5)}).at(0);
        return route["length"] < 17.5;
    };
    EXPECT_TRUE(takesTheHatchAt(even - 0.02)) << remedy;
    EXPECT_FALSE(takesTheHatchAt(even + 0.1)) << remedy;
}

TEST_F(Questions, WhyFindsTheGapWhereverInItThePointIs) {
    for (int step = 0; step <= 20; ++step) {
        EXPECT_EQ(causeOfDetour("guard", 10 + 0.05 * step, 5.1 + 0.025 * step)["kind"], "gap") << step;
    }
}

TEST_F(Questions, TrafficFindsTheOnlyDoorAndASeedRepeats) {
    const std::vector<Json> lines = ask("traffic", {"--agent", "guard", "--trips", "400"});
    ASSERT_GE(lines.size(), 2U);
    EXPECT_EQ(lines[0]["routes"], 400);
    EXPECT_NEAR(lines[1]["width"], 1.2, 0.01);
    EXPECT_NEAR(lines[1]["share"], 0.5, 0.08) << "the rooms are equal, so half the trips change rooms";
    EXPECT_EQ(ask("traffic", {"--agent", "guard", "--trips", "400"}), lines);
    EXPECT_EQ(ask("traffic", {"--saved"}).at(1)["share"], 1);
}

TEST_F(Questions, DiffBlamesOnlyWhatBrokeAQuery) {
    const std::string old = saved("old");
    add("obstacles", "harmless", rectangle(1, 8, 2, 9));
    EXPECT_EQ(Command({"diff", old, saved()}).status, 0);

    add("obstacles", "box 2", rectangle(9, 0.5, 9.9, 2.5));
    const Command broken({"diff", old, saved()});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.out, HasSubstr(R"(BROKEN: box 2 broke "patrol")"));
    EXPECT_EQ(Command({"diff", saved(), old}).status, 0) << "mending is no fault";

    map["obstacles"].erase(4);
    map["agents"]["guard"]["radius"] = 0.7;
    const std::vector<Json> lines = Command({"diff", old, saved(), "--json"}).objects();
    EXPECT_EQ(lines.at(2)["culprits"],
              valueOf(parseJson(R"([{"change": "changed", "kind": "agent", "id": "guard"}])")));
}

TEST_F(Questions, DiffNamesAChangedLockAndAChangedOrder) {
    add("obstacles", "gate", rectangle(10.4, 0.99, 10.6, 2.21)).update({{"door", true}, {"enabled", false}});
    const auto lockWith = [&](int key) {
        const std::string region = "door needing key=" + std::to_string(key);
        map["regions"].erase("door needing key=1");
        map["regions"][region] = {{"costs", {{"distance", 1}}}, {"requires", {{"key", key}}}};
        map.erase("zones");
        add("zones", "gate", rectangle(10.4, 0.99, 10.6, 2.21))["region"] = region;
    };
    map["agents"]["guard"]["access"]["key"] = 1;
    lockWith(1);
    const std::string old = saved("old");
    lockWith(2);
    EXPECT_THAT(Command({"diff", old, saved()}).out, HasSubstr(R"(BROKEN: the lock of gate broke "patrol")"));

    add("zones", "a", rectangle(1, 1, 3, 3))["region"] = "mud";
    add("zones", "b", rectangle(2, 2, 4, 4))["region"] = "vault";
    const std::string unswapped = saved("unswapped");
    std::swap(map["zones"][1], map["zones"][2]);
    EXPECT_THAT(Command({"diff", unswapped, saved()}).out, HasSubstr("order of the zones"));
}

TEST_F(Questions, AGamesOwnKeysSurviveBesideTheObjectLists) {
    map["obstacles"][0].update({{"locked", false}, {"hidden", "at night"}, {"door", false}, {"group", 3}});
    map["obstacles"][1].update({{"locked", true}, {"group", "walls"}});
    ASSERT_EQ(Command({"convert", saved(), folder / "again.sightline.json"}).status, 0);
    const Json again = valueOf(parseJson(folder.read("again.sightline.json")));
    for (std::size_t i = 0; i < 3; ++i) {
        for (const char* key : {"locked", "hidden", "door", "group"}) {
            EXPECT_EQ(again["obstacles"][i].value(key, Json()), map["obstacles"][i].value(key, Json())) << key;
        }
    }
}

TEST_F(Questions, BadInputIsNamed) {
    for (const auto& [arguments, words] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"reach", saved(), "--against", "troll"}, "troll"},
             {{"why", saved(), "--via", "here"}, "--via"},
             {{"gaps", saved(), "--widest", "-1"}, "--widest"},
             {{"traffic", saved(), "--trips", "0"}, "--trips"},
             {{"diff", saved(), "missing.sightline.json"}, "missing.sightline.json"}}) {
        const Command run(arguments);
        EXPECT_EQ(run.status, 2) << words;
        EXPECT_THAT(run.err, HasSubstr(words));
    }
}

} // namespace
} // namespace sightline::test
