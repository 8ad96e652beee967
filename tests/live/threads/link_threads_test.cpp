#include "live/client.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <sightline/live_link.hpp>

#include <thread>

namespace sightline::test {
namespace {

TEST(Threads, SearchesOnSeveralThreadsAllReachAnAttachedEditor) {
    constexpr std::size_t searchesEach = 40;
    World world = build(squareFloor(20, 2), withObstacles({rectangle(8, 5, 12, 15)}));
    LiveLink link = LiveLink::open(world, {.port = 0, .token = "key"}).value();
    live::Client editor({.port = link.port()}, "key");
    ASSERT_TRUE(editor.next(std::chrono::seconds(30)));
    while (!link.isAttached()) {
        std::this_thread::yield();
    }
    const auto search = [&] {
        for (std::size_t i = 0; i < searchesEach; ++i) {
            Search::begin(world, {{2, 0, 10}, {18, 0, 10}, {0.3}})->advance();
        }
    };
    std::thread other(search);
    search();
    other.join();
    editor.send(std::vector<Action>{op::Remove<Obstacle>{world.contents().obstacles.front().id}});
    while (link.applyEdits(world) == 0) {
        std::this_thread::yield();
    }

    std::vector<std::string_view> names;
    while (names.size() <= 2 * searchesEach) {
        const auto news = editor.next(std::chrono::seconds(30));
        ASSERT_TRUE(news);
        names.push_back(actionNames[std::get<Operation>(*news).action.index()]);
    }
    EXPECT_EQ(std::ranges::count(names, "plan"), 2 * searchesEach);
    EXPECT_EQ(names.back(), "remove_obstacle");
}

} // namespace
} // namespace sightline::test
