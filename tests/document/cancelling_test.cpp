#include "analysis/experiments.hpp"
#include "app_support/sessions.hpp"
#include "bake/bake.hpp"
#include "debugger/recording.hpp"
#include "embedded/assets.hpp"
#include "support/temporary_folder.hpp"
#include "teaching/lesson_files.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

TEST(Tasks, AreCancelledWhenDroppedButNotWhenMoved) {
    std::promise<void> stopped;
    std::future<void> hasStopped = stopped.get_future();
    std::optional<Task<int>> task(std::in_place, "", [stopped = std::move(stopped)](TaskMonitor* monitor) mutable {
        while (!monitor->isCancelled()) {
            std::this_thread::yield();
        }
        stopped.set_value();
        return 0;
    });
    std::optional<Task<int>> moved = std::exchange(task, std::nullopt);
    EXPECT_FALSE(moved->monitor().isCancelled());
    moved.reset();
    hasStopped.get();
}

TEST(Tasks, TurnALackOfMemoryOrOfThreadsIntoAnError) {
    EXPECT_EQ(errorOf(Task<int>("", []() -> int { throw std::bad_alloc(); }).take()), "there is not enough memory");
    const auto startNoThread = []() -> int { throw std::system_error(EAGAIN, std::generic_category()); };
    EXPECT_EQ(errorOf(Task<int>("", startNoThread).take()), "there is not enough memory");
}

TEST(Cancelling, ReachesEveryWayOfOpeningAMapAndEveryStudy) {
    TemporaryFolder folder;
    TaskMonitor monitor;
    monitor.cancel();
    ImportOptions options;
    options.monitor = &monitor;
    const auto map = folder.write("wall.sightline.json", asset("wall.sightline.json"));
    const auto lesson = folder.write("lesson.jsonl", asset("04-a-star.jsonl"));
    const auto isCancelled = HasSubstr("cancelled");
    EXPECT_THAT(errorOf(openSessionFile(map, options)), isCancelled);
    EXPECT_THAT(errorOf(openSessionFile(lesson, options)), isCancelled);
    EXPECT_THAT(errorOf(loadLesson(lesson, &monitor)), isCancelled);
    EXPECT_THAT(errorOf(sessionAtPage(valueOf(loadLesson(lesson)).value(), 0, &monitor)), isCancelled);
    EXPECT_THAT(errorOf(recoverSession({{}, "a", {}, folder.read("wall.sightline.json")}, &monitor)), isCancelled);
    for (const Experiment& experiment : experiments) {
        EXPECT_THAT(errorOf(experiment.run(&monitor)), isCancelled);
    }

    const auto mesh = folder.write("a.obj", "v 0 0 0\nv 9 0 9\nv 9 0 0\nf 1 2 3\n");
    options.bakes = true;
    EXPECT_THAT(errorOf(loadMap(mesh, options)), HasSubstr("bake was cancelled"));
    MapFile baked;
    baked.surface = MeshSource{mesh, UpAxis::Y, 1, BakeSettings{}};
    EXPECT_THAT(errorOf(loadSurface("a", baked, &monitor)), HasSubstr("bake was cancelled"));
}

TEST(Cancelling, StopsABakeThatHasBegun) {
    // The bake may win the race to its end, but not every time.
    std::string outcome = "no error";
    for (int attempt = 0; attempt < 50 && outcome == "no error"; ++attempt) {
        TaskMonitor monitor;
        const std::jthread canceller([&](const std::stop_token& stop) {
            while (!stop.stop_requested() && *monitor.stage() == '\0') {
                std::this_thread::yield();
            }
            monitor.cancel();
        });
        outcome = errorOf(bake(squareFloor(80, 2), {}, {}, {0, &monitor}));
        EXPECT_THAT(monitor.stage(), testing::StartsWith("Baking"));
    }
    EXPECT_EQ(outcome, "the bake was cancelled");
}

} // namespace
} // namespace sightline::test
