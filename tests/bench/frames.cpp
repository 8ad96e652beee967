#include "gui_support/driven_window.hpp"
#include "measures.hpp"

#include <fmt/format.h>

namespace sightline::test {

void reportFrames(const std::filesystem::path& map, const std::filesystem::path& queries) {
    const Query trip = loadWorkload(map, queries).trips.back();
    DrivenWindow driven;
    driven.open(map);
    DrivenWindow::setRasterising(false);
    driven.press("F3");
    driven.editor().workspace().layers().edges = true;
    const Vec3 spot = lerp(trip.from, trip.to, 0.5);
    const auto dropCrate = [&](double side) {
        driven.session().edit("Set the scene", [&](MapFile& file) {
            file.trip->from = trip.from;
            file.trip->to = trip.to;
            file.contents.obstacles = {{"crate", areaOf(rectangle(spot.x - side / 2, spot.z - side / 2,
                                                                  spot.x + side / 2, spot.z + side / 2))}};
        });
    };
    const auto sweep = [&](std::string_view name, Vec3 from, const char* button) {
        const Pixel start = driven.pixelOf(from);
        driven.movePointer(start);
        for (int frame = 0; frame < 120; ++frame) {
            driven.drawFrame();
        }
        const std::size_t first = driven.frameMilliseconds.size();
        if (button != nullptr) {
            driven.xdotool({"mousedown", button});
        }
        std::vector<double> times;
        for (int step = 1; step <= 60; ++step) {
            driven.movePointer(start + Pixel{2 * step, step});
            times.push_back(std::ranges::max(std::span(driven.frameMilliseconds).subspan(first).last(3)));
        }
        driven.xdotool({"mouseup", button != nullptr ? button : "1"});
        fmt::print("{}: median {:.1f} ms, 95th percentile {:.1f} ms\n", name, percentile(times, 0.5),
                   percentile(times, 0.95));
    };
    dropCrate(40);
    sweep("hovering", spot, nullptr);
    sweep("dragging the agent", trip.from, "1");
    sweep("dragging a 40 by 40 obstacle", spot, "1");
    sweep("panning", spot, "2");
    dropCrate(3);
    driven.editor().workspace().camera().zoom(0.08, spot);
    sweep("zoomed in, dragging a 3 by 3 obstacle", spot, "1");
    sweep("zoomed in, panning", spot, "2");
    if (driven.debugger().timeline().size() != 6) {
        throw std::runtime_error("a drag missed the agent or an obstacle");
    }
}

} // namespace sightline::test
