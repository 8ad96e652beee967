#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"

namespace sightline::ui {
namespace {

/// A strip across the top of the viewport, with room for some buttons. Returns false if the user has closed it.
bool strip(std::string_view words, std::optional<ImU32> colour, float buttonsWidth = 0,
           const std::function<void()>& drawButtons = {}) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float extra = em(2.6F) + buttonsWidth;
    const std::string lines = wrapped(words, ImGui::GetContentRegionAvail().x - extra);
    const ImVec2 size = ImGui::CalcTextSize(lines.c_str());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.93F));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, style.PopupRounding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
    ImGui::BeginChild("strip", {size.x + extra, size.y + 2 * style.FramePadding.y + em(0.5F)}, true,
                      ImGuiWindowFlags_NoScrollbar);
    ImGui::AlignTextToFramePadding();
    text(lines, colour.value_or(ImGui::GetColorU32(ImGuiCol_Text)));
    if (drawButtons) {
        ImGui::SameLine();
        drawButtons();
    }
    ImGui::SameLine(size.x + buttonsWidth + em(1.2F));
    dimText(icon::close);
    const bool isClosed = ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() && ImGui::IsMouseReleased(0) &&
                          ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 25;
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    return !isClosed;
}

void drawRepairTally(const RepairTally& tally) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    ImGui::PushFont(fontOf(Font::Bold));
    const auto phrases = tally.phrases();
    std::string whole = "Repair:";
    for (const auto& [ink, words] : phrases) {
        whole += ' ' + words;
    }
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({ImGui::CalcTextSize(whole.c_str()).x + em(5), em(1.7F)});
    noteShown(whole);
    canvas.AddRectFilled(at, ImGui::GetItemRectMax(), IM_COL32(14, 17, 21, 215), em(0.3F));
    at = {at.x + em(0.5F), at.y + em(0.35F)};
    const auto write = [&](const std::string& words) {
        canvas.AddText(at, IM_COL32(235, 239, 244, 255), words.c_str());
        at.x += std::round(ImGui::CalcTextSize(words.c_str()).x + em(0.5F));
    };
    write("Repair:");
    for (const auto& [ink, words] : phrases) {
        if (ink) {
            drawSymbol(canvas, {at.x + em(0.35F), at.y + em(0.5F)}, em(0.75F), symbolOf(*ink));
            at.x += em();
        }
        write(words);
    }
    ImGui::PopFont();
    tooltip("Of the nodes that had a g before, how many this repair has left alone, and how many it has expanded "
            "again. "
            "Then how many others it has expanded, and how many a new search would.");
}

void drawLiveStrips(Editor& editor, Attachment& game) {
    ImGui::PushID("live");
    if (game.hasOtherMap()) {
        strip("The game has loaded another map.", warningColour(), em(7), [&] {
            if (button("Attach again", em(6.5F))) {
                attachTo(editor, game.game());
            }
        });
    } else if (!game.notice.empty() && !strip(game.notice, warningColour())) {
        game.notice.clear();
    }
    ImGui::PopID();
}

/// What a recording, a bug report or a running game has to say.
void drawRecordingStrips(Editor& editor) {
    const Session& session = editor.session();
    OpenMap& map = editor.map();
    if (Attachment* game = session.attachment()) {
        drawLiveStrips(editor, *game);
    }
    ImGui::PushID("note");
    map.showsNote = map.showsNote && !session.note.empty() && strip(std::string(icon::note) + "  " + session.note, {});
    ImGui::PopID();
    const std::size_t mismatches = session.player() != nullptr ? session.player()->log().mismatchCount() : 0;
    if (mismatches <= map.mismatchesDismissed) {
        return;
    }
    ImGui::PushID("mismatch");
    const std::string words = std::string(icon::warning) + "  The editor's result differs from " +
                              (session.attachment() != nullptr ? "the game's" : "the expected one") + " in " +
                              counted(mismatches, "replan") + '.';
    const bool stays = strip(words, warningColour(), em(4), [&] {
        if (button("List", em(3.5F))) {
            revealSearch(editor);
            editor.panes().bottom.isShown = true;
            map.bottomTab = BottomTab::Replans;
            map.replanList.order.filter = "not as recorded";
        }
    });
    map.mismatchesDismissed = stays ? map.mismatchesDismissed : mismatches;
    ImGui::PopID();
}

/// In Design, the first drag is answered with what its repair saved. Returns false if the user has closed it.
bool drawDesignTip(Editor& editor) {
    const Debugger& debugger = editor.session().debugger();
    const Replan& replan = *debugger.replan();
    const Replan& first = *debugger.timeline().at(0);
    if (replan.isNewPlan || replan.status != Status::Found || replan.stepCount() == 0 ||
        !replan.algorithm().info().repairs) {
        return debugger.timeline().size() > 1 || strip("Drag " + agentWords(editor.session().trip().agent) +
                                                           " off its path, and the route repairs itself.",
                                                       {});
    }
    const std::string words = "Repaired in " + counted(replan.stepCount(), "step") + ". The first search took " +
                              std::to_string(first.stepCount()) + '.';
    return strip(words, {}, em(8.3F), [&] {
        if (button("Watch the repair", em(7.8F))) {
            commandFor(CommandId::Play).run(editor);
        }
    });
}

void drawBreakageStrip(Editor& editor) {
    BreakWatch& watch = editor.workspace().breakWatch();
    const Breakage breakage = watch.breakages().front();
    std::string words = std::string(icon::warning) + "  " + sentence(breakage.headline());
    if (watch.breakages().size() > 1) {
        words += " In all, " + std::to_string(watch.breakages().size()) + " trips are broken.";
    }
    const float width = watch.canUndo(editor.session()) ? em(8) : em(4);
    ImGui::PushID("breakage");
    if (!strip(words, warningColour(), width, [&] { drawBreakageButtons(editor, breakage); })) {
        watch.dismiss();
    }
    ImGui::PopID();
}

/// The next thing to try, by what the user has done so far.
std::string_view nextTip(const Workspace& workspace) {
    const Debugger& debugger = workspace.session().debugger();
    const Timeline& timeline = debugger.timeline();
    // The other tips are about repairs.
    if (!debugger.isAtResult() || !workspace.algorithm().repairs) {
        return workspace.algorithm().tip;
    }
    if (timeline.size() == 1) {
        return "Try it: drag the agent off its path, or press B and drag a box across the route. Space plays the "
               "search.";
    }
    if (timeline.size() <= 3 && !debugger.replan()->isNewPlan) {
        return "Now press Space to watch that repair, step by step. Or slide the radius, or press W to walk.";
    }
    return "Drag the route itself to see why it does not go another way. The timeline below rewinds everything.";
}

} // namespace

void drawNotices(Editor& editor, const Scene& scene) {
    if (scene.repair && !editor.workspace().versus) {
        drawRepairTally(*scene.repair);
    }
    drawRecordingStrips(editor);
    const std::span<const Notice> notices = editor.notices.all();
    if (editor.workspace().breakWatch().isNews()) {
        drawBreakageStrip(editor);
    } else if (notices.empty() && editor.windows.showsTips && !editor.isIn(WorkspaceKind::Teach) &&
               !editor.preferences.appearance.isPresenting && editor.session().player() == nullptr &&
               !editor.workspace().versus && editor.workspace().question == Question::None) {
        const bool stays =
            editor.isIn(WorkspaceKind::Design) ? drawDesignTip(editor) : strip(nextTip(editor.workspace()), {});
        editor.windows.showsTips = stays && editor.session().debugger().timeline().size() < 6;
    }
    drawMessages(editor);
}

void drawMessages(Editor& editor) {
    constexpr std::size_t mostShown = 3;
    const std::span<const Notice> notices = editor.notices.all();
    for (std::size_t i = 0; i < std::min(notices.size(), mostShown); ++i) {
        const Notice& notice = notices[i];
        std::string words = std::string(notice.isProblem ? icon::warning : icon::check) + "  " + notice.words;
        if (i + 1 == mostShown && notices.size() > mostShown) {
            words += "  (and " + std::to_string(notices.size() - mostShown) + " more)";
        }
        ImGui::PushID(static_cast<int>(i));
        const bool stays = strip(words, notice.isProblem ? warningColour() : successColour());
        ImGui::PopID();
        // Good news goes once the user is at work again. A problem stays until they have made another change.
        const bool isStale = notice.revision != editor.session().document().revision() ||
                             (!notice.isProblem && editor.map().interaction.isPressed());
        if (!stays || isStale) {
            editor.notices.dismiss(i);
            return;
        }
    }
}

} // namespace sightline::ui
