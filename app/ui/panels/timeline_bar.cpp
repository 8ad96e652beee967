#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

/// Where each replan lies along the scrubber, from 0 to 1. A short one gets more than its share, so that a repair
/// of three steps can still be scrubbed beside a plan of three thousand.
class Track {
public:
    explicit Track(const Timeline& timeline) : timeline_(timeline), starts_{0} {
        for (std::size_t i = 0; i < timeline.size(); ++i) {
            starts_.push_back(starts_.back() + std::sqrt(timeline.at(i)->stepCount() + 4));
        }
    }

    [[nodiscard]] float shareOf(const Cursor& cursor) const {
        const auto steps = static_cast<double>(timeline_.at(cursor.replan)->stepCount());
        const double within = steps > 0 ? static_cast<double>(cursor.step) / steps : 1;
        return static_cast<float>(std::lerp(starts_[cursor.replan], starts_[cursor.replan + 1], within) /
                                  starts_.back());
    }

    [[nodiscard]] float startOf(std::size_t replan) const {
        return static_cast<float>(starts_[replan] / starts_.back());
    }

    [[nodiscard]] Cursor cursorAt(float share) const {
        const double place = std::clamp<double>(share, 0, 1) * starts_.back();
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(starts_, place) - starts_.begin());
        const std::size_t replan = std::min(after, timeline_.size()) - 1;
        const double within = (place - starts_[replan]) / (starts_[replan + 1] - starts_[replan]);
        return {replan,
                static_cast<std::size_t>(std::lround(within * static_cast<double>(timeline_.at(replan)->stepCount())))};
    }

private:
    const Timeline& timeline_;
    std::vector<double> starts_;
};

void drawScrubber(Session& session, float width) {
    Debugger& debugger = session.debugger();
    const Timeline& timeline = debugger.timeline();
    const Track track(timeline);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float middle = corner.y + ImGui::GetFrameHeight() / 2;
    const float knob = em(0.42F);
    const auto xAt = [&](float share) { return corner.x + knob + share * (width - 2 * knob); };
    ImGui::InvisibleButton("scrubber", {width, ImGui::GetFrameHeight()});
    const Cursor pointed = track.cursorAt((ImGui::GetMousePos().x - xAt(0)) / (xAt(1) - xAt(0)));
    tooltip(fmt::format("Replan {}: {}", pointed.replan + 1, timeline.at(pointed.replan)->cause));
    if (ImGui::IsItemActive() && pointed != debugger.cursor()) {
        session.playback().goTo(debugger, pointed);
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto bar = [&](float from, float to, ImU32 colour) {
        canvas.AddRectFilled({from, middle - em(0.2F)}, {std::max(from + 1, to), middle + em(0.2F)}, colour);
    };
    const float cursorX = xAt(track.shareOf(debugger.cursor()));
    for (std::size_t i = 0; i < timeline.size(); i += 1 + timeline.size() / 1000) {
        const float from = xAt(track.startOf(i));
        const float to = xAt(track.startOf(i + 1)) - 2;
        const Status status = timeline.at(i)->status;
        bar(from, to, ImGui::GetColorU32(ImGuiCol_ScrollbarGrab));
        if (cursorX > from) {
            const bool hasFailed = status != Status::Found && status != Status::Pending;
            bar(from, std::min(to, cursorX), hasFailed ? warningColour() : ImGui::GetColorU32(ImGuiCol_CheckMark));
        }
    }
    canvas.AddCircleFilled({cursorX, middle}, knob, ImGui::GetColorU32(ImGuiCol_Text));
}

void drawBreakpoints(Playback& playback, const AlgorithmInfo& algorithm) {
    Breakpoints& breakpoints = playback.breakpoints;
    if (iconButton((std::string(icon::breakpoint) + "  Break").c_str(), "Breakpoints",
                   !breakpoints.isEmpty() || playback.pausesOnReplan)) {
        ImGui::OpenPopup("breakpoints");
    }
    if (!ImGui::BeginPopup("breakpoints")) {
        return;
    }

    boldText("Stop when");
    ImGui::Checkbox("a replan begins", &playback.pausesOnReplan);
    for (const EventKind* kind : algorithm.eventKinds) {
        bool isSet = breakpoints.kinds.contains(kind);
        if (!kind->isOfferedAsBreakpoint || !ImGui::Checkbox(std::string(kind->words).c_str(), &isSet)) {
            continue;
        }
        if (isSet) {
            breakpoints.kinds.insert(kind);
        } else {
            breakpoints.kinds.erase(kind);
        }
    }
    ImGui::Checkbox("an invariant is broken", &breakpoints.onBrokenInvariant);
    std::erase_if(breakpoints.nodes, [](NodeNumber node) {
        bool isSet = true;
        return ImGui::Checkbox((labelOf(node) + " changes").c_str(), &isSet);
    });
    dimText("To stop at a node, select it and press F9.");

    ImGui::EndPopup();
}

void drawSentence(Editor& editor) {
    const Debugger& debugger = editor.session().debugger();
    const std::optional<Verification>& verified = editor.map().verification;
    if (verified && verified->replan == debugger.replan() && verified->step == debugger.cursor().step) {
        if (verified->outcome) {
            text(*verified->outcome, successColour());
        } else {
            text(verified->outcome.error().message, warningColour());
        }
        return;
    }
    if (const std::string& reason = editor.session().playback().stopReason(); !reason.empty()) {
        text(reason + '.', warningColour());
        ImGui::SameLine();
    }
    const std::string words = debugger.replan()->explain(debugger.cursor().step).sentence;
    text(words);
    tooltip(words);
}

} // namespace

void drawTimelineBar(Editor& editor) {
    using enum CommandId;
    Session& session = editor.session();
    for (const CommandId id : {PreviousReplan, StepBack, Play, StepForward, NextReplan, PlanAgain}) {
        toolButton(editor, id);
    }
    ImGui::SameLine(0, em(0.6F));
    auto speed = static_cast<float>(session.playback().stepsPerSecond);
    ImGui::SetNextItemWidth(em(7));
    acceptDecimalComma("##speed");
    if (ImGui::SliderFloat("##speed", &speed, 1, 5000, "%.0f steps/s",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
        session.playback().stepsPerSecond = speed;
    }
    ImGui::SameLine();
    drawScrubber(session, std::max(em(4), ImGui::GetContentRegionAvail().x - em(23)));
    ImGui::SameLine();
    const Debugger& debugger = session.debugger();
    const float next = ImGui::GetCursorPosX() + em(12.6F);
    dimText(fmt::format("Replan {} of {}, step {} of {}", debugger.cursor().replan + 1, debugger.timeline().size(),
                        debugger.cursor().step, debugger.replan()->stepCount()));
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(next, ImGui::GetCursorPosX()));
    drawBreakpoints(session.playback(), editor.workspace().algorithm());
    ImGui::SameLine(0, em(0.2F));
    toolButton(editor, Verify, true);
    ImGui::NewLine();
    drawSentence(editor);
}

} // namespace sightline::ui
