// How long the agents of a crowd wait for their routes, while the map changes.
#include "agents/crowd_state.hpp"
#include "app_support/sessions.hpp"
#include "measures.hpp"
#include "support/scenes.hpp"

#include <fmt/format.h>
#include <sightline/crowd.hpp>

namespace sightline::test {
namespace {

/// Half a minute at 60 frames a second. A crate drops on someone's route every second.
class WaitingRun {
public:
    WaitingRun(const Workload& workload, bool removesCrates) : world_(buildOnThreads(workload.map, 0)), crowd_(world_) {
        constexpr std::size_t agents = 1000;
        expectDone(world_.prepare({0.4}));
        const std::vector<Query> trips = tripsOpenTo(0.4, world_, workload.trips);
        for (std::size_t i = 0; i < agents; ++i) {
            Query query = trips.at(i * trips.size() / agents);
            query.snap = 5;
            waiters_.push_back({valueOf(crowd_.add(query, 4))});
        }
        for (int frame = 0; frame < 1800; ++frame) {
            if (frame % 60 == 59) {
                dropCrate(removesCrates ? "crate" : fmt::format("crate {}", frame));
            }
            runFrame();
        }
    }

    void print(std::string_view name) const {
        fmt::print("{}: planning takes {:.2f} ms at the 99th percentile of {} full frames\n", name,
                   percentile(milliseconds_, 0.99), milliseconds_.size());
        for (const auto& [what, waits] : {std::pair{"a first route", &firstWaits_},
                                          {"a clear route", &clearWaits_},
                                          {"the end of all searching", &waits_}}) {
            fmt::print("  {} waits for {}: {:.0f} frames at the median, {:.0f} at the 99th percentile\n", waits->size(),
                       what, percentile(*waits, 0.5), percentile(*waits, 0.99));
        }
    }

private:
    /// Counts the frames for which something is wanted.
    struct Wait {
        std::optional<int> frames;

        void beginIf(bool isWanted) { frames = isWanted ? frames.value_or(0) : frames; }
        /// Returns whether it has ended.
        bool endUnless(bool isWanted, std::vector<double>& waits) {
            if (frames && !isWanted) {
                waits.push_back(*std::exchange(frames, std::nullopt));
                return true;
            }
            frames = frames ? std::optional(*frames + 1) : frames;
            return false;
        }
    };

    struct Waiter {
        AgentId id{};
        bool hasHadRoute = false;
        Wait forAnySearch{};
        /// While it has no route, or one that an edit or a push may have blocked.
        Wait forClearRoute{};
    };

    [[nodiscard]] const CrowdMember& memberOf(const Waiter& waiter) const {
        return *valueOf(CrowdState::of(crowd_).find(waiter.id));
    }

    void dropCrate(const std::string& id) {
        std::vector<Vec3> route;
        for (int tries = 0; route.empty() && tries < 100; ++tries) {
            route = valueOf(crowd_.routeLeft(waiters_[static_cast<std::size_t>(random_.below(1000))].id));
        }
        const Vec3 spot = route.at(route.size() / 2);
        expectDone(world_.setObstacle({id, areaOf(rectangle(spot.x - 1.5, spot.z - 1.5, spot.x + 1.5, spot.z + 1.5))}));
    }

    void runFrame() {
        // An update that may not search shows who wants a route, so that those served at once are counted too.
        const std::chrono::nanoseconds noticing = crowd_.update(0, {.steps = 0}).time;
        for (Waiter& waiter : waiters_) {
            const CrowdMember& member = memberOf(waiter);
            waiter.forAnySearch.beginIf(member.isWaiting());
            waiter.forClearRoute.beginIf(member.isWaiting() && member.isInAHurry() && waiter.hasHadRoute);
        }
        const CrowdFrame frame = crowd_.update(0, {.time = std::chrono::milliseconds(4) - noticing});
        if (frame.waiting > 0) {
            milliseconds_.push_back(std::chrono::duration<double, std::milli>(noticing + frame.time).count());
        }
        for (Waiter& waiter : waiters_) {
            const CrowdMember& member = memberOf(waiter);
            waiter.forClearRoute.endUnless(member.isWaiting() && member.isInAHurry(), clearWaits_);
            if (waiter.forAnySearch.endUnless(member.isWaiting(), waiter.hasHadRoute ? waits_ : firstWaits_)) {
                waiter.hasHadRoute = true;
            }
        }
        crowd_.update(1.0 / 60, {.steps = 0});
    }

    World world_;
    Crowd crowd_;
    Random random_{1};
    std::vector<Waiter> waiters_;
    std::vector<double> milliseconds_;
    std::vector<double> firstWaits_;
    std::vector<double> clearWaits_;
    std::vector<double> waits_;
};

} // namespace

void reportCrowd(const std::filesystem::path& map, const std::filesystem::path& queries) {
    const Workload workload = loadWorkload(map, queries);
    WaitingRun(workload, false).print("A new crate every second");
    WaitingRun(workload, true).print("One crate that moves every second");
}

} // namespace sightline::test
