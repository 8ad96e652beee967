#include "support/references.hpp"
#include "support/turned_scenes.hpp"
#include "watched_crowd.hpp"

namespace sightline::test {
namespace {

/// A crowd on a turned and sloped level with locks and ladders, under a game that gives orders and edits at random.
class RandomPlay {
public:
    explicit RandomPlay(std::uint64_t seed)
        : random_(seed), scene_(LatticeScene::atRandom(random_)), transform_(SceneTransform::atRandom(random_)),
          world_(build(scene_.mesh(transform_), scene_.contents(transform_))), crowd_(world_) {
        for (int i = 0; i < 14; ++i) {
            const Query query{anyPoint(), anyPoint(), {scene_.step * (i % 3 == 0 ? 0.3 : 0.17)}, scene_.step};
            goals_.push_back(query.to);
            crowd_.add(query, anyMotion());
        }
    }

    void playFrame() {
        const auto index = static_cast<std::size_t>(random_.below(14));
        if (random_.chance(0.2)) {
            giveOrder(index);
        }
        if (random_.chance(0.03)) {
            const std::array corner{random_.below(LatticeScene::cells), random_.below(LatticeScene::cells)};
            const Area area = transform_.place(scene_.outlineOf({corner, {corner[0] + 1, corner[1] + 2}}));
            EXPECT_TRUE(world_.setObstacle(
                {"crate " + std::to_string(random_.below(3)), area, random_.chance(0.7), random_.chance(0.3)}));
        }
        crowd_.crowd.update(random_.between(0.01, 0.12), {static_cast<std::size_t>(random_.below(60))});
        expectStandable(crowd_.ids[index]);
    }

    /// Once the game leaves them alone, all arrive that have a route.
    void finish() {
        for (const AgentId id : crowd_.ids) {
            EXPECT_TRUE(crowd_.crowd.resume(id));
        }
        crowd_.step();
        EXPECT_LT(crowd_.runToTheEnd(200), infinity);
        for (std::size_t i = 0; i < goals_.size(); ++i) {
            const CrowdAgent agent = crowd_[crowd_.ids[i]];
            if (agent.progress == Progress::Failed) {
                // With a snap, a search may jump a wall that the agent may not.
                EXPECT_NE(findRoute(world_, trip(agent.position, goals_[i], crowd_.radii[i])).status, Status::Found)
                    << "agent " << i;
            }
        }
    }

private:
    Vec3 anyPoint() {
        std::array<int, 2> cell{};
        while (!scene_.hasFloorAt(cell = {random_.below(LatticeScene::cells), random_.below(LatticeScene::cells)})) {
        }
        return transform_.place(scene_.middleOf(cell) + random_.pointIn({{-0.15, -0.15}, {0.15, 0.15}}) * scene_.step);
    }

    Motion anyMotion() {
        return {.speed = scene_.step * random_.between(0.8, 2.5),
                .acceleration = random_.chance(0.5) ? infinity : scene_.step * random_.between(3, 10),
                .takesPartialRoutes = random_.chance(0.5),
                .linkCrossing = random_.chance(0.5) ? LinkCrossing::Straight : LinkCrossing::Instant};
    }

    void giveOrder(std::size_t index) {
        Crowd& crowd = crowd_.crowd;
        const AgentId id = crowd_.ids[index];
        const int kind = random_.below(8);
        if (kind == 0) {
            EXPECT_TRUE(crowd.stop(id));
        } else if (kind == 1) {
            const Vec3 before = crowd_[id].position;
            EXPECT_TRUE(crowd.warp(id, anyPoint()) || crowd_[id].position == before);
        } else if (kind == 2) {
            EXPECT_TRUE(crowd.drive(id, anyPoint(), {}));
        } else if (kind == 3) {
            EXPECT_TRUE(crowd.setMotion(id, anyMotion()));
        } else {
            EXPECT_TRUE(crowd.send(id, goals_[index] = anyPoint()));
        }
    }

    void expectStandable(AgentId id) {
        const CrowdAgent agent = crowd_[id];
        if (agent.distanceLeft > 0 && !agent.isOnLink) {
            const double radius = crowd_.radii[static_cast<std::size_t>(id) - 1];
            EXPECT_EQ(findRoute(world_, trip(agent.position, agent.position, radius)).status, Status::Found);
        }
    }

    Random random_;
    LatticeScene scene_;
    SceneTransform transform_;
    World world_;
    WatchedCrowd crowd_;
    std::vector<Vec3> goals_;
};

TEST(CrowdPlay, UnderRandomOrdersAndEditsNobodyEntersASolidOrIsLeftStuck) {
    const char* asked = std::getenv("SIGHTLINE_CROWD_SEEDS");
    for (std::uint64_t seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 30); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        RandomPlay play(seed);
        for (int frame = 0; frame < 200; ++frame) {
            play.playFrame();
        }
        play.finish();
    }
}

TEST(CrowdPlay, APatchedRouteIsClearAndNearlyTheBest) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Random random(seed);
        FlatScene scene{80, {}};
        std::generate_n(std::back_inserter(scene.solids), 30, [&] { return randomBox(random, scene.size, false); });
        World world = build(squareFloor(scene.size, 20), withObstacles(scene.solids));
        Crowd crowd(world);
        Query query{{0.5, 0, 0.5}, {79.5, 0, 79.5}, {0.4}};
        const AgentId id = crowd.add(query, 3).value();
        crowd.update(0.5, {});
        for (int crate = 0; crate < 6 && crowd.agent(id)->progress == Progress::Travelling; ++crate) {
            const std::vector<Vec3> before = crowd.routeLeft(id).value();
            const auto leg = static_cast<std::size_t>(random.below(static_cast<int>(before.size()) - 1));
            const Vec3 spot = lerp(before[leg], before[leg + 1], 0.5);
            scene.solids.push_back(rectangle(spot.x - 0.7, spot.z - 0.6, spot.x + 0.5, spot.z + 0.8));
            ASSERT_TRUE(world.setObstacle({"crate " + std::to_string(crate), areaOf(scene.solids.back())}));
            crowd.update(0, {});
            query.from = crowd.agent(id)->position;
            const Outcome best = findRoute(world, query);
            ASSERT_EQ(crowd.agent(id)->progress == Progress::Travelling, best.status == Status::Found);
            if (best.status == Status::Found) {
                EXPECT_GE(clearanceOf(scene, crowd.routeLeft(id).value()), 0.4 - 1e-6);
                EXPECT_LE(crowd.agent(id)->distanceLeft, 1.01 * best.route.length + 0.4);
            }
            crowd.update(0.5, {});
        }
    }
}

} // namespace
} // namespace sightline::test
