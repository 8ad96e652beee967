#include "ui/panels/panels.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

/// Where each of some replans lies along the scrubber, from 0 to 1. A short one gets more than its share, so that a
/// repair of three steps can still be scrubbed beside a plan of three thousand.
class Track {
public:
    Track(const Timeline& timeline, std::size_t first, std::size_t count)
        : timeline_(timeline), first_(first), starts_{0} {
        for (std::size_t i = first; i < first + count; ++i) {
            starts_.push_back(starts_.back() + std::sqrt(timeline.at(i)->stepCount() + 4));
        }
    }

    [[nodiscard]] std::size_t first() const { return first_; }
    [[nodiscard]] std::size_t count() const { return starts_.size() - 1; }

    [[nodiscard]] float shareOf(const Cursor& cursor) const {
        const auto steps = static_cast<double>(timeline_.at(cursor.replan)->stepCount());
        return std::lerp(startOf(cursor.replan), startOf(cursor.replan + 1),
                         steps > 0 ? static_cast<float>(static_cast<double>(cursor.step) / steps) : 1);
    }

    [[nodiscard]] float startOf(std::size_t replan) const {
        return static_cast<float>(starts_[replan - first_] / starts_.back());
    }

    [[nodiscard]] Cursor cursorAt(float share) const {
        const double place = std::clamp<double>(share, 0, 1) * starts_.back();
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(starts_, place) - starts_.begin());
        const std::size_t index = std::min(after, count()) - 1;
        const double within = (place - starts_[index]) / (starts_[index + 1] - starts_[index]);
        const auto steps = static_cast<double>(timeline_.at(first_ + index)->stepCount());
        return {first_ + index, static_cast<std::size_t>(std::lround(within * steps))};
    }

private:
    const Timeline& timeline_;
    std::size_t first_;
    std::vector<double> starts_;
};

/// The stretch that is zoomed to. It moves along when the cursor leaves it.
Track trackToShow(OpenMap& map, const Debugger& debugger) {
    const std::size_t size = debugger.timeline().size();
    const std::size_t span = map.barSpan == 0 ? size : std::min(map.barSpan, size);
    if (const std::size_t shown = debugger.cursor().replan; shown < map.barStart || shown >= map.barStart + span) {
        map.barStart = shown - std::min(shown, span / 2);
    }
    map.barStart = std::min(map.barStart, size - span);
    return {debugger.timeline(), map.barStart, span};
}

void zoomBar(OpenMap& map, const Track& track, const Debugger& debugger, float turns) {
    const double wanted = static_cast<double>(track.count()) * std::pow(1.6, -turns);
    const auto span =
        static_cast<std::size_t>(std::clamp(turns > 0 ? std::floor(wanted) : std::ceil(wanted), 1.0, 1e9));
    map.barSpan = span >= debugger.timeline().size() ? 0 : span;
    map.barStart = debugger.cursor().replan - std::min(debugger.cursor().replan, span / 2);
}

/// The replans that share one bar.
struct Bar {
    float from = 0;
    float to = 0;
    std::size_t mostSteps = 0;
    bool hasFailure = false;
    bool hasMismatch = false;
};

/// Replans that would be narrower than `least` share a bar, so that a long timeline reads as a chart of its work.
std::vector<Bar> barsOf(const Timeline& timeline, const Track& track, float least) {
    std::vector<Bar> bars;
    for (std::size_t i = track.first(); i < track.first() + track.count(); ++i) {
        if (bars.empty() || bars.back().to - bars.back().from >= least) {
            bars.push_back({track.startOf(i)});
        }
        const Replan& replan = *timeline.at(i);
        Bar& bar = bars.back();
        bar.to = track.startOf(i + 1);
        bar.mostSteps = std::max(bar.mostSteps, replan.stepCount());
        bar.hasFailure = bar.hasFailure || (replan.status != Status::Found && replan.status != Status::Pending);
        bar.hasMismatch = bar.hasMismatch || !replan.mismatch.empty();
    }
    return bars;
}

} // namespace

void drawScrubber(Editor& editor, float width) {
    Debugger& debugger = editor.session().debugger();
    const Timeline& timeline = debugger.timeline();
    const Track track = trackToShow(editor.map(), debugger);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float middle = corner.y + ImGui::GetFrameHeight() / 2;
    const float knob = em(0.42F);
    const auto xAt = [&](float share) { return corner.x + knob + share * (width - 2 * knob); };
    ImGui::InvisibleButton("scrubber", {width, ImGui::GetFrameHeight()});
    noteShown(fmt::format("timeline of {} replans", track.count()));
    const Cursor pointed = track.cursorAt((ImGui::GetMousePos().x - xAt(0)) / (xAt(1) - xAt(0)));
    tooltip(fmt::format("Replan {}: {}{}", numberShown(timeline, pointed.replan), timeline.at(pointed.replan)->cause,
                        timeline.size() > 1 ? "\nScroll to zoom." : ""));
    if (ImGui::IsItemActive() && pointed != debugger.cursor()) {
        editor.session().playback().goTo(debugger, pointed);
    }
    if (const float turns = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && turns != 0) {
        zoomBar(editor.map(), track, debugger, turns);
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float cursorX = xAt(track.shareOf(debugger.cursor()));
    const std::vector<Bar> bars = barsOf(timeline, track, em(0.4F) / width);
    const std::size_t mostSteps = std::max<std::size_t>(std::ranges::max(bars, {}, &Bar::mostSteps).mostSteps, 1);
    for (const Bar& bar : bars) {
        const float share = static_cast<float>(bar.mostSteps) / static_cast<float>(mostSteps);
        const float half = em(bars.size() == 1 ? 0.2F : 0.1F + 0.4F * share);
        const float from = xAt(bar.from);
        const float to = std::max(from + 1, xAt(bar.to) - 2);
        canvas.AddRectFilled({from, middle - half}, {to, middle + half},
                             bar.hasFailure ? warningColour() & IM_COL32(255, 255, 255, 110)
                                            : ImGui::GetColorU32(ImGuiCol_ScrollbarGrab));
        if (cursorX > from) {
            canvas.AddRectFilled({from, middle - half}, {std::min(to, cursorX), middle + half},
                                 bar.hasFailure ? warningColour() : ImGui::GetColorU32(ImGuiCol_CheckMark));
        }
        if (bar.hasMismatch) {
            const float x = (from + to) / 2;
            canvas.AddTriangleFilled({x - em(0.35F), corner.y - em(0.2F)}, {x + em(0.35F), corner.y - em(0.2F)},
                                     {x, corner.y + em(0.35F)}, warningColour());
        }
    }
    // Dots show that there is more beyond an end.
    for (const auto& [hasMore, x] : {std::pair{track.first() > 0, corner.x - em(0.1F)},
                                     {track.first() + track.count() < timeline.size(), corner.x + width + em(0.1F)}}) {
        for (int dot = -1; hasMore && dot <= 1; ++dot) {
            canvas.AddCircleFilled({x, middle + em(0.3F) * static_cast<float>(dot)}, em(0.08F),
                                   ImGui::GetColorU32(ImGuiCol_TextDisabled));
        }
    }
    canvas.AddCircleFilled({cursorX, middle}, knob, ImGui::GetColorU32(ImGuiCol_Text));
}

} // namespace sightline::ui
