#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

std::string positionText(const Session& session) {
    const Debugger& debugger = session.debugger();
    const std::string step = fmt::format("step {} of {}", debugger.cursor().step, debugger.replan()->stepCount());
    if (session.player() != nullptr && !debugger.replan()->logged) {
        return "Not recorded, " + step;
    }
    const std::size_t count = session.player() != nullptr ? session.player()->log().end() : debugger.timeline().size();
    return fmt::format("Replan {} of {}, {}", numberShown(debugger.timeline(), debugger.cursor().replan), count, step);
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
    for (const std::string* alert : {&editor.workspace().crowd().stopReason(),
                                     &editor.session().playback().stopReason(), &debugger.replan()->mismatch}) {
        if (!alert->empty()) {
            text(sentence(*alert), warningColour());
            ImGui::SameLine();
        }
    }
    const std::string words = debugger.replan()->explain(debugger.cursor().step).sentence;
    if (editor.isIn(WorkspaceKind::Teach) || editor.preferences.appearance.isPresenting) {
        // It always has two lines, so that the tables under it keep still.
        const float below = ImGui::GetCursorPosY() + em(2) + ImGui::GetStyle().ItemSpacing.y;
        paragraph(words);
        ImGui::SetCursorPosY(std::max(below, ImGui::GetCursorPosY()));
        return;
    }
    text(words);
    tooltip(words);
}

/// A lesson and a comparison are about one search, so their bar has its steps alone.
void drawStepSlider(Editor& editor) {
    Session& played = editor.workspace().played();
    Debugger& debugger = played.debugger();
    auto step = static_cast<int>(debugger.cursor().step);
    const std::string format = fmt::format("step %d of {}", debugger.replan()->stepCount());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderInt("##step", &step, 0, static_cast<int>(debugger.replan()->stepCount()), format.c_str(),
                         ImGuiSliderFlags_AlwaysClamp)) {
        played.playback().goTo(debugger, {debugger.cursor().replan, static_cast<std::size_t>(step)});
    }
    noteShown(fmt::format("step {} of {}", step, debugger.replan()->stepCount()));
}

} // namespace

void drawTimelineBar(Editor& editor) {
    using enum CommandId;
    Session& session = editor.session();
    const bool isPlain = editor.map().lesson || editor.workspace().versus || editor.preferences.appearance.isPresenting;
    for (const CommandId id : {PreviousReplan, StepBack, Play, StepForward, NextReplan}) {
        toolButton(editor, id);
    }
    if (!isPlain) {
        toolButton(editor, PlanAgain);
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
    if (isPlain) {
        drawStepSlider(editor);
        if (!editor.workspace().versus) {
            drawSentence(editor);
        }
        return;
    }
    // The room for the words is fixed, or the bar would change its length under a drag.
    const float wordsWidth = em(session.player() != nullptr ? 17 : 13.5F);
    drawScrubber(editor, std::max(em(4), ImGui::GetContentRegionAvail().x - wordsWidth - em(10.4F)));
    ImGui::SameLine();
    const float next = ImGui::GetCursorPosX() + wordsWidth;
    dimText(positionText(session));
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(next, ImGui::GetCursorPosX()));
    drawBreakpoints(session.playback(), editor.workspace().algorithm());
    ImGui::SameLine(0, em(0.2F));
    toolButton(editor, Verify, true);
    ImGui::NewLine();
    drawSentence(editor);
}

} // namespace sightline::ui
