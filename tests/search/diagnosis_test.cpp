#include "search/diagnosis/diagnosis.hpp"
#include "support/turned_scenes.hpp"

#include <gmock/gmock.h>

namespace sightline::test {
namespace {

using Cause = Diagnosis::Cause;

constexpr Vec3 southWest{2, 0, 4};
constexpr Vec3 southEast{18, 0, 4};

/// A wall at x = 10, with a door 0.9 wide at z = 15.
MapContents withDoor() {
    MapContents contents = withRegions();
    contents.obstacles = withObstacles({rectangle(9.9, -1, 10.1, 14.55), rectangle(9.9, 15.45, 10.1, 21)}).obstacles;
    return contents;
}

Mesh twoIslands(double gap) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {10, 10}}, 10);
    addPatch(mesh, {{10 + gap, 0}, {20 + gap, 10}}, 10);
    return mesh;
}

void expectCause(const World& world, const Query& query, Cause cause, const std::string& words, const Box& where) {
    Search search = begin(world, query);
    EXPECT_NE(search.advance(), Status::Found);
    const Diagnosis diagnosis = diagnose(Planner::of(search));
    EXPECT_EQ(diagnosis.cause, cause) << diagnosis.reason;
    EXPECT_THAT(diagnosis.reason, testing::HasSubstr(words));
    EXPECT_TRUE(diagnosis.place && where.grown(1e-4).contains(xz(*diagnosis.place))) << diagnosis.reason;
}

constexpr Box door{{9.5, 14}, {10.5, 16}};

TEST(Diagnosis, NamesWhatBlocksAnEnd) {
    MapContents contents = withDoor();
    contents.zones = {{"safe", "vault", areaOf(rectangle(16, 2, 20, 6))}};
    const World world = build(squareFloor(20, 10), contents);
    expectCause(world, trip({-3, 0, 2}, southWest), Cause::OffSurface, "the start is off", {{-3, 2}, {-3, 2}});
    expectCause(world, trip(southWest, {10, 0, 2}), Cause::InObstacle, "the goal is in obstacle \"box0\"",
                {{10, 2}, {10, 2}});
    expectCause(world, trip(southWest, southEast, 3), Cause::Cramped, "is 2 from a wall", {{2, 4}, {2, 4}});
    expectCause(world, trip(southWest, southEast), Cause::ForbiddenGround, "needs security 2", {{18, 4}, {18, 4}});
}

TEST(Diagnosis, GivesItsCausesAsDataThatAGameCanActOn) {
    World world = build(squareFloor(20, 10), withDoor());
    Search wide = begin(world, trip(southWest, southEast, 0.6));
    wide.advance();
    const NoRouteCause gap = wide.causes().at(0);
    EXPECT_EQ(gap.kind, Cause::NarrowGap);
    EXPECT_THAT(gap.ids, testing::UnorderedElementsAre("box0", "box1"));
    EXPECT_NEAR(gap.radiusLimit.value(), 0.45, 1e-9);

    ASSERT_TRUE(world.setObstacle({"gate", areaOf(rectangle(9.95, 14.5, 10.05, 15.5))}));
    ASSERT_TRUE(world.setObstacle({"fence", areaOf(rectangle(14, -1, 14.1, 21))}));
    Search search = begin(world, trip(southWest, southEast, 0.3));
    ASSERT_EQ(search.advance(), Status::NoPath);
    std::size_t opened = 0;
    for (const NoRouteCause& cause : search.causes()) {
        if (cause.way == 0) {
            EXPECT_EQ(cause.kind, Cause::SealedByObstacle);
            EXPECT_TRUE(world.switchObstacle(cause.ids.at(0), false));
            ++opened;
        }
    }
    EXPECT_EQ(opened, 2U);
    EXPECT_EQ(search.advance(), Status::Found);
    EXPECT_TRUE(search.causes().empty());

    ASSERT_TRUE(world.switchObstacle("fence", true));
    ASSERT_TRUE(world.setLink({"stile", {13, 0, 4}, {15, 0, 4}, {{"distance", 3}}}));
    EXPECT_EQ(search.advance(), Status::Found);
    ASSERT_TRUE(world.switchLink("stile", false));
    EXPECT_EQ(search.advance(), Status::NoPath);
    EXPECT_THAT(world.switchLink("fence", true).error().message, testing::HasSubstr("no link \"fence\""));
}

TEST(Diagnosis, NamesTheWidestGapThatIsStillTooNarrow) {
    MapContents contents = withDoor();
    contents.obstacles[0].area.outline = rectangle(9.9, 0.3, 10.1, 14.55);
    expectCause(build(squareFloor(20, 10), contents), trip(southWest, southEast, 0.6), Cause::NarrowGap,
                "admits radius 0.45; the agent needs 0.6", door);
}

TEST(Diagnosis, NamesTheObstacleThatSealsTheWay) {
    MapContents contents;
    contents.obstacles = {{"barrel", areaOf(rectangle(4, 3, 6, 5))}, {"crate", areaOf(rectangle(9.5, 14, 10.5, 16))}};
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {9, 20}}, 1);
    addPatch(mesh, {{9, 14}, {11, 16}}, 1);
    addPatch(mesh, {{11, 0}, {20, 20}}, 1);
    expectCause(build(mesh, contents), trip(southWest, southEast, 0.3), Cause::SealedByObstacle,
                "obstacle \"crate\" seals", door);
}

TEST(Diagnosis, NamesTheCrateInADoorRatherThanTheWallsBesideIt) {
    MapContents contents = withDoor();
    contents.obstacles.push_back({"crate", areaOf(rectangle(9.5, 14, 10.5, 16))});
    expectCause(build(squareFloor(20, 10), contents), trip(southWest, southEast), Cause::SealedByObstacle,
                "obstacle \"crate\" seals", door);
}

TEST(Diagnosis, NamesTheAccessThatIsMissing) {
    MapContents contents = withDoor();
    contents.zones = {{"shed", "vault", areaOf(rectangle(4, 7, 7, 11))},
                      {"gate", "vault", areaOf(rectangle(9.5, 14, 10.5, 16))}};
    expectCause(build(squareFloor(20, 10), contents), trip(southWest, southEast), Cause::MissingAccess,
                "needs security 2", door);
}

TEST(Diagnosis, NamesWhatIsWrongWithALink) {
    const auto expectLink = [](const std::function<void(Link&)>& spoil, Cause cause, const std::string& words) {
        MapContents contents;
        Link& link = contents.links.emplace_back();
        link.id = "lift";
        link.from = {15, 0, 5};
        link.to = {8, 0, 5};
        spoil(link);
        expectCause(build(twoIslands(2), contents), trip(southWest, southEast, 0.6), cause, words, {{8, 5}, {15, 5}});
    };
    expectLink([](Link& link) { link.oneWay = true; }, Cause::OneWayLink, "link \"lift\" is one-way");
    expectLink([](Link& link) { link.enabled = false; }, Cause::UnusableLink, "link \"lift\" is switched off");
    expectLink([](Link& link) { link.maxRadius = 0.5; }, Cause::NarrowLink, "link \"lift\" admits radius 0.5");
    expectLink([](Link& link) { link.requirements = {{"key", 1}}; }, Cause::MissingAccess, "link \"lift\" needs key 1");
}

TEST(Diagnosis, MeasuresTheCrackBetweenFloors) {
    expectCause(build(twoIslands(0.03)), trip(southWest, southEast), Cause::SeparateFloors, "they are 0.03 apart",
                {{10, 0}, {10.03, 10}});
}

Diagnosis diagnosisOf(const World& world, const Query& query) {
    Search search = begin(world, query);
    EXPECT_EQ(search.advance(), Status::NoPath);
    return diagnose(Planner::of(search));
}

TEST(Diagnosis, NamesEachBreakAndNotTheSoundFloorBetweenThem) {
    Mesh mesh = twoIslands(0.03);
    addPatch(mesh, {{20.53, 0}, {30.53, 10}}, 10);
    EXPECT_THAT(diagnosisOf(build(mesh), trip(southWest, {28, 0, 4})).reason,
                testing::ContainsRegex(R"(2 breaks: floors are 0.03 apart at \(10.015.*are 0.5 apart at \(20.28)"));
}

/// Two banks. A bridge 1 wide joins them at z = 4, and one that is 4 wide at z = 16.
Mesh twoBridges() {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {8, 20}}, 1);
    addPatch(mesh, {{8, 4}, {12, 5}}, 1);
    addPatch(mesh, {{8, 14}, {12, 18}}, 1);
    addPatch(mesh, {{12, 0}, {20, 20}}, 1);
    return mesh;
}

TEST(Diagnosis, NamesTheBoxThatShutTheTanksGateBeforeTheNarrowBridge) {
    MapContents contents;
    contents.obstacles = {{"box", areaOf(rectangle(9.5, 13.9, 10.5, 18.1))}};
    const Diagnosis diagnosis = diagnosisOf(build(twoBridges(), contents), trip(southWest, southEast, 1.5));
    EXPECT_THAT(diagnosis.reason, testing::StartsWith("obstacle \"box\" seals the way"));
    ASSERT_EQ(diagnosis.otherWays.size(), 1U);
    EXPECT_THAT(diagnosis.otherWays[0].reason, testing::HasSubstr("admits radius 0.5; the agent needs 1.5"));
}

TEST(Diagnosis, NamesTheNarrowLiftBeforeAFarDoor) {
    MapContents contents = withDoor();
    contents.links = {{.id = "lift", .from = {8, 0, 4}, .to = {12, 0, 4}, .maxRadius = 0.5}};
    const Diagnosis diagnosis = diagnosisOf(build(squareFloor(20, 10), contents), trip(southWest, southEast, 0.6));
    EXPECT_EQ(diagnosis.reason, "link \"lift\" admits radius 0.5; the agent needs 0.6");
    EXPECT_THAT(diagnosis.inFull(), testing::HasSubstr(R"(Another way is shut: the gap between obstacle "box)"));
}

TEST(Diagnosis, NamesAllThatMustChangeWhenNoOneChangeIsEnough) {
    MapContents contents = withRegions();
    contents.obstacles = {{"barrel", areaOf(rectangle(2, 7, 3, 8))}, {"cart", areaOf(rectangle(6, -1, 7, 21))}};
    contents.zones = {{"gate", "vault", areaOf(rectangle(12, -1, 13, 21))}};
    const std::string reason = diagnosisOf(build(squareFloor(20, 10), contents), trip(southWest, southEast)).reason;
    EXPECT_THAT(reason, testing::AllOf(testing::StartsWith("2 things shut the way"), testing::HasSubstr("\"cart\""),
                                       testing::HasSubstr("zone \"gate\" needs security 2")));
}

TEST(Diagnosis, TheOneObstacleThatItNamesOpensTheWayWhenItGoes) {
    int named = 0;
    for (std::uint64_t seed = 0; seed < 250; ++seed) {
        Random random(seed);
        const LatticeScene scene = LatticeScene::atRandom(random);
        const SceneTransform transform = SceneTransform::atRandom(random);
        World world = build(scene.mesh(transform), scene.contents(transform));
        const Query query{transform.place(scene.middleOf({1, 1})),
                          transform.place(scene.middleOf({10, 10})),
                          {scene.step * random.between(0.1, 0.9), {}, {}},
                          2 * scene.step};
        if (findRoute(world, query).status != Status::NoPath) {
            continue;
        }
        const Diagnosis diagnosis = diagnosisOf(world, query);
        EXPECT_NE(diagnosis.cause, Cause::Unknown) << "seed " << seed;
        if (const std::string_view lead = "obstacle \""; diagnosis.reason.starts_with(lead)) {
            const std::string id = diagnosis.reason.substr(lead.size(), diagnosis.reason.rfind('"') - lead.size());
            ASSERT_TRUE(world.removeObstacle(id)) << diagnosis.reason;
            EXPECT_EQ(findRoute(world, query).status, Status::Found) << "seed " << seed << ": " << diagnosis.reason;
            ++named;
        }
    }
    EXPECT_GT(named, 2) << "too few of the maps are sealed by one obstacle to show anything";
}

TEST(Diagnosis, AlwaysFindsACauseOnRandomMaps) {
    int failures = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        MapContents contents = withRegions();
        contents.graph.borderSpacing = 5;
        World world = build(twoFloors(), contents);
        for (int edit = 0; edit < 30; ++edit) {
            editAtRandom(world, random, seed % 2 == 0, seed % 3 == 0);
        }
        Search search = begin(world, {{2, 0, 2}, {20, 3, 8}, {0.4 * random.below(4), {}, {}}, 5});
        if (search.advance() == Status::NoPath) {
            ++failures;
            const Diagnosis diagnosis = diagnose(Planner::of(search));
            EXPECT_NE(diagnosis.cause, Cause::Unknown) << "seed " << seed;
            EXPECT_TRUE(diagnosis.place) << "seed " << seed << ": " << diagnosis.reason;
        }
    }
    EXPECT_GT(failures, 20) << "too few of the maps are blocked to show anything";
}

} // namespace
} // namespace sightline::test
