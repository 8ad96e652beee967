#include "app_support/sessions.hpp"
#include "measures.hpp"

#include <fmt/format.h>

namespace sightline::test {

void reportScrubbing() {
    const auto session = openSample("outpost");
    Debugger& debugger = session->debugger();
    const Timeline& timeline = debugger.timeline();
    Random random(1);
    while (timeline.positionOf(timeline.end()) < 100'000) {
        editAtRandom(*session, random);
        // Undoing most edits keeps the map from silting up.
        if (session->map().contents.obstacles.size() > 20 || session->map().contents.zones.size() > 6 ||
            session->map().contents.links.size() > 4) {
            session->undo();
        }
        session->edit("Move the goal", [&](MapFile& map) {
            map.trip->to = atHeight(random.pointIn({{0, 0}, {72, 47}}), 0);
        });
    }
    const std::size_t moments = timeline.positionOf(timeline.end());
    const auto timeSeeks = [&](std::string_view name, const std::function<std::size_t()>& next) {
        std::vector<double> times;
        times.reserve(500);
        for (int i = 0; i < 500; ++i) {
            times.push_back(millisecondsFor([&] { debugger.seek(timeline.cursorAt(next())); }));
        }
        std::ranges::sort(times);
        fmt::print("{}: median {:.3f} ms, worst {:.1f} ms\n", name, times[times.size() / 2], times.back());
    };
    fmt::print("{} steps in {} replans, {} MB\n", moments, timeline.size(), timeline.bytes() >> 20U);
    timeSeeks("a step back", [&] { return timeline.positionOf(debugger.cursor()) - 1; });
    timeSeeks("a jump to anywhere", [&] { return static_cast<std::size_t>(random.below(static_cast<int>(moments))); });
}

} // namespace sightline::test
