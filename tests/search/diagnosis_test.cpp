#include "search/diagnosis.hpp"
#include "support/scenes.hpp"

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
    const Diagnosis diagnosis = diagnose(plannerOf(search));
    EXPECT_EQ(diagnosis.cause, cause) << diagnosis.reason;
    EXPECT_THAT(diagnosis.reason, testing::HasSubstr(words));
    EXPECT_TRUE(diagnosis.place && where.grown(1e-4).contains(plan(*diagnosis.place))) << diagnosis.reason;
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

TEST(Diagnosis, BlamesTheCrateInADoorRatherThanTheWallsBesideIt) {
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
            const Diagnosis diagnosis = diagnose(plannerOf(search));
            EXPECT_NE(diagnosis.cause, Cause::Unknown) << "seed " << seed;
            EXPECT_TRUE(diagnosis.place) << "seed " << seed << ": " << diagnosis.reason;
        }
    }
    EXPECT_GT(failures, 20) << "too few of the maps are blocked to show anything";
}

} // namespace
} // namespace sightline::test
