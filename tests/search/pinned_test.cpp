// Hashes of what the engine gives, through its public API. They prove nothing right: other tests do that. They show
// whether a change that should alter no result has altered one. A change that is meant to must pin the new hash.
#include "support/result_hash.hpp"
#include "support/turned_scenes.hpp"

#include <sightline/crowd.hpp>

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

void addOutcome(ResultHash& hash, Search& search) {
    const Status status = search.advance();
    hash.add(static_cast<std::uint64_t>(status));
    hash.add(status == Status::Found ? search.route() : search.partialRoute());
    hash.add(search.effort().expanded);
    hash.add(search.effort().startEdgesPriced);
}

TEST(Pinned, TripsOnTurnedScenes) {
    ResultHash hash;
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        Random random(seed);
        const LatticeScene scene = LatticeScene::atRandom(random);
        const SceneTransform transform = SceneTransform::atRandom(random);
        const World world = build(scene.mesh(transform), scene.contents(transform));
        hash.add(world.summary().nodes);
        hash.add(world.summary().edges);
        const Box drawn{{0, 0}, Vec2{1, 1} * (LatticeScene::cells * scene.step)};
        for (const double radius : {0.0, 0.2, 0.45}) {
            const Vec3 from = transform.place(random.pointIn(drawn));
            const Vec3 to = transform.place(random.pointIn(drawn));
            Query query = trip(from, to, radius * scene.step);
            query.snap = 3 * scene.step;
            Search search = begin(world, query);
            addOutcome(hash, search);
            hash.add(search.reason());
        }
    }
    EXPECT_EQ(hash.value(), 0x0CB3A3F305B786E8U);
}

TEST(Pinned, RepairsOnTwoFloors) {
    ResultHash hash;
    for (const double radius : {0.0, 0.6}) {
        Random random(7);
        World world = build(twoFloors(), withRegions());
        Query query = trip({1, 0, 1}, {39, 0, 38}, radius);
        query.snap = 4;
        Search search = begin(world, query);
        for (int edit = 0; edit < 30; ++edit) {
            editAtRandom(world, random, false, true);
            search.moveStart(atHeight(random.pointIn({{1, 1}, {39, 39}}), 0));
            addOutcome(hash, search);
        }
    }
    EXPECT_EQ(hash.value(), 0xFBE9ECA5B96F713FU);
}

TEST(Pinned, ACrowdOnHills) {
    const World world =
        build(rollingHills(3), withObstacles({rectangle(30.3, 20, 35.1, 70), rectangle(55, 40.7, 80, 46.2)}));
    Random random(11);
    Crowd crowd(world);
    std::vector<AgentId> agents;
    for (int i = 0; i < 12; ++i) {
        const Vec3 from = atHeight(random.pointIn({{5, 5}, {25, 95}}), 0);
        const Vec3 to = atHeight(random.pointIn({{85, 5}, {95, 95}}), 0);
        agents.push_back(crowd.add(trip(from, to, 0.8), 9).value());
    }
    ResultHash hash;
    for (int frame = 0; frame < 150; ++frame) {
        hash.add(crowd.update(0.05, {200}).work);
        for (const AgentId id : agents) {
            hash.add(crowd.agent(id).value().position);
        }
    }
    EXPECT_EQ(hash.value(), 0xD2649C996B6C64D0U);
}

} // namespace
} // namespace sightline::test
