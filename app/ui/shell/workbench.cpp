#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/icons.hpp"

namespace sightline::ui {
namespace {

float splitterWidth() {
    return std::round(em(0.3F));
}

/// A bar that resizes a pane as it is dragged. A double click folds or unfolds the pane.
void splitter(const char* id, Pane& pane, ImVec2 size, ImVec2 growth) {
    ImGui::InvisibleButton(id, size);
    const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const ImU32 colour =
        isLit ? ImGui::GetColorU32(ImGuiCol_SeparatorHovered) : ImGui::GetColorU32(ImGuiCol_Border, 0.6F);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour);
    if (isLit) {
        ImGui::SetMouseCursor(growth.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    if (isLit && ImGui::IsMouseDoubleClicked(0)) {
        pane.isShown = !pane.isShown;
    } else if (const ImVec2 moved = ImGui::GetIO().MouseDelta;
               ImGui::IsItemActive() && (moved.x != 0 || moved.y != 0)) {
        pane = {std::clamp(pane.size + (moved.x * growth.x + moved.y * growth.y) / em(), 8.0F, 45.0F), true};
    }
}

/// The workbench packs its parts with no gaps; inside each, the usual spacing holds.
class Packer {
public:
    explicit Packer(ImVec2 spacing) : spacing_(spacing) {}

    template <class Draw>
    void part(const char* id, ImVec2 size, bool scrolls, const Draw& draw) const {
        const ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
        if (ImGui::BeginChild(id, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding | (scrolls ? 0 : fixed))) {
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, spacing_);
            draw();
            ImGui::PopStyleVar();
        }
        ImGui::EndChild();
    }

private:
    ImVec2 spacing_;
};

/// A tile map has four tabs to fit in. The bar and each tab must be begun with the same padding.
bool withNarrowTabs(const std::function<bool()>& begin) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {std::round(em(0.25F)), ImGui::GetStyle().FramePadding.y});
    const bool isOpen = begin();
    ImGui::PopStyleVar();
    return isOpen;
}

void drawTab(const std::string& title, bool isWanted, const std::function<void()>& draw) {
    const bool isOpen = withNarrowTabs(
        [&] { return ImGui::BeginTabItem(title.c_str(), nullptr, isWanted ? ImGuiTabItemFlags_SetSelected : 0); });
    noteShown(title);
    if (isOpen) {
        ImGui::BeginChild("tab");
        draw();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

void drawMapPane(Editor& editor, const Renderer& renderer) {
    drawCrowdPanel(editor);
    if (!withNarrowTabs([] { return ImGui::BeginTabBar("tabs"); })) {
        return;
    }
    drawTab("Map", false, [&] {
        drawAgentsPanel(editor);
        if (!editor.isIn(WorkspaceKind::Design)) {
            drawLayersPanel(editor);
        }
        drawRegionsPanel(editor);
        if (editor.isIn(WorkspaceKind::Design)) {
            drawLayersPanel(editor);
        }
        drawSurfacePanel(editor);
    });
    if (editor.session().source()->tiles) {
        drawTab("Tiles", false, [&] { drawTilesPanel(editor, renderer); });
    }
    drawTab("Objects", false, [&] { drawObjectsPanel(editor); });
    const bool fails =
        std::ranges::count(editor.workspace().analysis().queryVerdicts(), false, &QueryVerdict::holds) > 0;
    drawTab(fails ? std::string(icon::warning) + " Check###check" : "Check###check",
            std::exchange(editor.windows.wantsCheckTab, false), [&] {
                drawQueriesPanel(editor);
                drawProblemsPanel(editor);
            });
    ImGui::EndTabBar();
}

void drawInspectorPane(Editor& editor, const Renderer& renderer) {
    const bool isDesign = editor.isIn(WorkspaceKind::Design);
    if (!editor.map().lesson || !editor.isIn(WorkspaceKind::Teach)) {
        drawQuizPanel(editor);
    }
    drawToolPanel(editor);
    drawSelectionPanel(editor);
    drawCellPanel(editor, renderer);
    if (editor.focus().selectedNode != noNode && !isDesign) {
        drawNodePanel(editor, editor.focus().selectedNode);
    }
    const bool hasOptions = !editor.workspace().hides(Part::Options);
    if (!isDesign && hasOptions) {
        drawGridPanel(editor);
    }
    // While the search is being stepped there is no route yet, and the code is what matters.
    if (editor.session().debugger().isAtResult()) {
        drawRoutePanel(editor);
    }
    if (isDesign || editor.workspace().question != Question::None) {
        drawQuestionsPanel(editor);
    }
    if (editor.session().debugger().isAtResult() && !editor.workspace().isGridShown() && hasOptions) {
        drawSweepPanel(editor);
    }
    if (!isDesign && !editor.workspace().hides(Part::Code)) {
        drawPseudoCodePanel(editor);
    }
}

float widthOf(const Pane& pane, float most) {
    return pane.isShown ? std::round(std::min(em(pane.size), most)) : 0;
}

bool showsLesson(const Editor& editor) {
    return editor.isIn(WorkspaceKind::Teach) && editor.map().lesson;
}

float mostPaneWidth() {
    return 0.35F * ImGui::GetMainViewport()->Size.x;
}

void drawLeftPane(Editor& editor, const Renderer& renderer, const Packer& packer, float height) {
    Pane& pane = editor.panes().left;
    const bool isTeach = editor.isIn(WorkspaceKind::Teach);
    if (showsLesson(editor) || editor.windows.showsCrowd || pane.isShown) {
        packer.part("left pane", {widthOf({pane.size}, mostPaneWidth()), height}, isTeach, [&] {
            if (!isTeach) {
                drawMapPane(editor, renderer);
                return;
            }
            drawCrowdPanel(editor);
            drawLessonPanel(editor);
        });
        ImGui::SameLine();
    }
    splitter("left splitter", pane, {splitterWidth(), height}, {1, 0});
    ImGui::SameLine();
}

void drawMiddleRow(Editor& editor, Renderers& renderers, const Packer& packer, float height) {
    Pane pane = editor.panes().right;
    // A quiz needs somewhere to ask its questions.
    pane.isShown = ((pane.isShown || editor.doesPageChoosePanes()) && !editor.workspace().hides(Part::Inspector)) ||
                   (editor.workspace().quiz && !showsLesson(editor));
    const float right = widthOf(pane, mostPaneWidth());
    const ImVec2 middle{-right - splitterWidth(), height};
    if (editor.windows.study) {
        packer.part("study", middle, true, [&] { drawStudyPanel(editor); });
    } else {
        packer.part("viewport", middle, false, [&] { drawViewport(editor, renderers); });
    }
    ImGui::SameLine();
    splitter("right splitter", editor.panes().right, {splitterWidth(), height}, {-1, 0});
    if (right > 0) {
        ImGui::SameLine();
        packer.part("inspector pane", {right, height}, true, [&] { drawInspectorPane(editor, renderers.main); });
    }
}

bool showsTables(Editor& editor) {
    // A page's quiz may not be answerable without them.
    const bool isQuizPage = editor.map().lesson && editor.map().lesson->pages[editor.map().page].script.quiz;
    return (editor.panes().bottom.isShown || editor.doesPageChoosePanes() || isQuizPage) &&
           !editor.workspace().hides(Part::Tables);
}

/// Design has a bottom pane only for tuning. The others have the timeline at least, unless a page hides it.
float heightOfBottom(Editor& editor) {
    const float most = 0.45F * ImGui::GetMainViewport()->Size.y;
    const Workspace& workspace = editor.workspace();
    const Pane& pane = editor.panes().bottom;
    if (editor.windows.showsTuning) {
        return widthOf({pane.size}, most);
    }
    const float padding = 2 * ImGui::GetStyle().WindowPadding.y;
    const float bar = workspace.hides(Part::Timeline) ? 0 : ImGui::GetFrameHeightWithSpacing();
    if (workspace.versus) {
        const auto warningOf = [](const Workspace& side) {
            return side.session().debugger().replan()->warnings.empty() ? 0 : em(2.3F);
        };
        return bar + 3 * (em() + 2 * ImGui::GetStyle().CellPadding.y) + warningOf(workspace) +
               warningOf(workspace.versus->other()) + padding + 2;
    }
    if (editor.isIn(WorkspaceKind::Design) || (bar == 0 && !showsTables(editor))) {
        return 0;
    }
    const float sentence =
        editor.isIn(WorkspaceKind::Teach) || editor.preferences.appearance.isPresenting ? em(2) : em();
    return std::max(bar + sentence + padding, showsTables(editor) ? widthOf({pane.size}, most) + sentence - em() : 0);
}

void drawBottomTabs(Editor& editor) {
    BottomTab& shown = editor.map().bottomTab;
    const bool hasCrowd = !editor.workspace().crowd().walkers().empty();
    shown = shown == BottomTab::Crowd && !hasCrowd ? BottomTab::Queues : shown;
    ImGui::BeginGroup();
    const auto drawTabButton = [&](BottomTab tab, const char* title, std::string_view help) {
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(tab == shown ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                              ImGui::GetColorU32(tab == shown ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
        shown = button(title, em(4.6F)) ? tab : shown;
        ImGui::PopStyleColor(2);
        tooltip(help);
    };
    drawTabButton(BottomTab::Queues, "Queues", "The search's queues at this step");
    drawTabButton(BottomTab::Replans, "Replans", "A list of all the replans, to sort and to filter");
    if (hasCrowd) {
        drawTabButton(BottomTab::Crowd, "Crowd", "The crowd's agents, and its past");
    }
    ImGui::EndGroup();
    ImGui::SameLine();
}

void drawBottomPane(Editor& editor) {
    if (editor.windows.showsTuning) {
        drawTuningPanel(editor);
        return;
    }
    if (!editor.workspace().hides(Part::Timeline)) {
        drawTimelineBar(editor);
    }
    if (editor.workspace().versus) {
        drawStandings(editor);
        return;
    }
    if (!showsTables(editor)) {
        return;
    }
    const bool hasTabs = !editor.isIn(WorkspaceKind::Teach);
    if (hasTabs) {
        drawBottomTabs(editor);
    }
    if (!hasTabs || editor.map().bottomTab == BottomTab::Queues) {
        drawQueueTables(editor);
    } else if (editor.map().bottomTab == BottomTab::Replans) {
        drawReplanList(editor);
    } else {
        drawCrowdTable(editor);
    }
}

/// A lesson's pane has the full height. Any other leaves the whole width to the bottom pane.
void drawPanes(Editor& editor, Renderers& renderers, const Packer& packer, float height) {
    const float bottom = heightOfBottom(editor);
    const float upper = std::max(em(), height - (bottom > 0 ? bottom + splitterWidth() : 0));
    const bool isTall = showsLesson(editor);
    drawLeftPane(editor, renderers.main, packer, isTall ? height : upper);
    if (isTall) {
        ImGui::BeginGroup();
    }
    drawMiddleRow(editor, renderers, packer, upper);
    if (bottom > 0) {
        splitter("bottom splitter", editor.panes().bottom, {ImGui::GetContentRegionAvail().x, splitterWidth()},
                 {0, -1});
        packer.part("bottom pane", {0, bottom}, false, [&] { drawBottomPane(editor); });
    }
    if (isTall) {
        ImGui::EndGroup();
    }
}

void drawParts(Editor& editor, Renderers& renderers) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const Packer packer(style.ItemSpacing);
    const float padding = 2 * style.WindowPadding.y;
    const bool isTextAlone = showsLesson(editor) && editor.workspace().hides(Part::Map);
    // On a projector the bars give their room to the map. The menus and the keys do all that they do.
    const bool hasBars = !editor.preferences.appearance.isPresenting;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (hasBars) {
        packer.part("toolbar", {0, ImGui::GetFrameHeight() + padding}, false, [&] {
            if (!isTextAlone) {
                drawToolbar(editor);
            }
        });
    }
    const float height = std::max(em(), ImGui::GetContentRegionAvail().y - (hasBars ? em() + padding : 0));
    if (isTextAlone) {
        packer.part("page", {0, height}, true, [&] {
            drawMessages(editor);
            drawLessonPanel(editor);
        });
    } else {
        drawPanes(editor, renderers, packer, height);
    }
    if (hasBars && !isTextAlone) {
        ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F));
        packer.part("status", {0, 0}, false, [&] { drawStatusBar(editor); });
        ImGui::PopStyleColor();
    }
    ImGui::PopStyleVar();
}

} // namespace

void drawWorkbench(Editor& editor, Renderers& renderers) {
    // A breakpoint can stop a replan short of its result, and only Debug and Teach can go on from there.
    const LogPlayer* player = editor.session().player();
    if (!editor.session().debugger().isAtEnd() && (player == nullptr || !player->isKeepingUp())) {
        revealSearch(editor);
    }
    drawMenuBar(editor);
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(screen.WorkPos);
    ImGui::SetNextWindowSize(screen.WorkSize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("workbench", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);
    drawParts(editor, renderers);
    ImGui::End();
    drawShortcutsWindow(editor);
    drawDialogs(editor);
}

} // namespace sightline::ui
