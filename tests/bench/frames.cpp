#include "gui_support/driven_window.hpp"
#include "measures.hpp"

#include <fmt/format.h>

namespace sightline::test {

void reportFrames(const std::filesystem::path& map, const std::filesystem::path& queries) {
    const Query trip = loadWorkload(map, queries).trips.back();
    DrivenWindow driven;
    driven.open(map);
    DrivenWindow::setRasterising(false);
    driven.editor().workspace().layers().edges = true;
    const Vec3 spot = lerp(trip.from, trip.to, 0.5);
    driven.session().edit("Set the scene", [&](MapFile& file) {
        file.trip->from = trip.from;
        file.trip->to = trip.to;
        file.contents.obstacles.push_back(
            {"crate", areaOf(rectangle(spot.x - 12, spot.z - 12, spot.x + 12, spot.z + 12))});
    });
    const auto sweep = [&](std::string_view name, Vec3 from, const char* button) {
        driven.moveTo(from);
        for (int frame = 0; frame < 300; ++frame) {
            driven.drawFrame();
        }
        const std::size_t first = driven.frameMilliseconds.size();
        if (button != nullptr) {
            driven.xdotool({"mousedown", button});
        }
        std::vector<double> times;
        for (int step = 1; step <= 60; ++step) {
            driven.moveTo(from + Vec3{1.5, 0, 0.5} * step);
            times.push_back(std::ranges::max(std::span(driven.frameMilliseconds).subspan(first).last(3)));
        }
        driven.xdotool({"mouseup", button != nullptr ? button : "1"});
        fmt::print("{}: median {:.1f} ms, 95th percentile {:.1f} ms\n", name, percentile(times, 0.5),
                   percentile(times, 0.95));
    };
    sweep("hovering", spot, nullptr);
    sweep("dragging the agent", trip.from, "1");
    sweep("dragging an obstacle", spot, "1");
    sweep("panning", spot, "2");
    fmt::print("{} replans\n", driven.debugger().timeline().size());
}

} // namespace sightline::test
