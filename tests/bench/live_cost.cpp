// What the live link costs a game's own thread, with an editor attached that reads all that it is sent.
#include "app_support/sessions.hpp"
#include "document/first_trip.hpp"
#include "live/client.hpp"
#include "measures.hpp"
#include "platform/files.hpp"

#include <fmt/format.h>
#include <sightline/live_link.hpp>

#include <sightline/spatial_query.hpp>

#include <numeric>
#include <thread>

namespace sightline::test {
namespace {

class AttachedEditor {
public:
    explicit AttachedEditor(const World& world)
        : link_(valueOf(LiveLink::open(world, {.port = 0}))), client_({.port = link_.port()}, ""),
          reader_([this](const std::stop_token& stop) {
              while (!stop.stop_requested()) {
                  std::this_thread::sleep_for(std::chrono::milliseconds(5));
                  while (client_.next()) {
                  }
              }
          }) {
        while (!link_.isAttached()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

private:
    LiveLink link_;
    live::Client client_;
    std::jthread reader_;
};

/// Plays the frames with and without the link in turn, and keeps each frame's best time. The pause stands for the rest
/// of a game's frame.
void printLinkCost(std::string_view name, const World& world,
                   const std::function<std::function<void(std::size_t)>()>& begin) {
    constexpr std::size_t frames = 90;
    std::array best{std::vector(frames, infinity), std::vector(frames, infinity)};
    for (std::size_t run = 0; run < 10; ++run) {
        const auto editor = run % 2 == 1 ? std::make_unique<AttachedEditor>(world) : nullptr;
        const auto playFrame = begin();
        for (std::size_t frame = 0; frame < frames; ++frame) {
            best[run % 2][frame] = std::min(best[run % 2][frame], millisecondsFor([&] { playFrame(frame); }));
            std::this_thread::sleep_for(std::chrono::milliseconds(6));
        }
    }
    const double alone = std::accumulate(best[0].begin(), best[0].end(), 0.0) / frames;
    const double linked = std::accumulate(best[1].begin(), best[1].end(), 0.0) / frames;
    fmt::print("| {} | {:.3f} ms | {:.3f} ms | {:+.1f}% |\n", name, alone, linked, 100 * (linked / alone - 1));
}

} // namespace

void reportLiveCost(const std::filesystem::path& path) {
    LoadedMap map = valueOf(loadMap(path, {.bakes = !hasEnding(path, mapFileEnding)}));
    const World world = valueOf(buildWorld(map));
    const AgentProfile agent{0.3};
    expectDone(world.prepare(agent));
    SpatialQuery ground = valueOf(SpatialQuery::create(world, agent));
    const Vec3 middle = ground.nearestPoint(map.file.trip.value_or(suggestTrip(world)).from, 2).value();
    const auto tripNumber = [&](std::uint64_t i) {
        return Query{ground.randomPoint(middle, 2 * i).value(), ground.randomPoint(middle, 2 * i + 1).value(), agent,
                     1};
    };
    std::vector<Query> trips;
    std::generate_n(std::back_inserter(trips), 2000, [&] { return tripNumber(trips.size()); });

    printLinkCost("20 new searches a frame", world, [&] {
        return [&, search = valueOf(Search::begin(world, trips[0])), route = Route{}](std::size_t frame) mutable {
            for (std::size_t i = 0; i < 20; ++i) {
                expectDone(search.restart(trips[20 * frame + i]));
                search.advance();
                search.readRoute(route);
            }
        };
    });
    printLinkCost("A crowd of 300, with 10 new goals a frame", world, [&] {
        auto crowd = std::make_shared<Crowd>(world);
        std::vector<AgentId> ids;
        std::generate_n(std::back_inserter(ids), 300, [&] { return valueOf(crowd->add(trips[ids.size()], 3)); });
        return [&, crowd, ids](std::size_t frame) {
            for (std::size_t i = 10 * frame; i < 10 * frame + 10; ++i) {
                expectDone(crowd->send(ids[i % ids.size()], trips[1000 + i].to));
            }
            crowd->update(1.0 / 60, {5000});
        };
    });
}

} // namespace sightline::test
