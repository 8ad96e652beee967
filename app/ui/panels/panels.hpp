#pragma once

#include "ui/shell/editor.hpp"
#include "ui/widgets/widgets.hpp"

// Each draws into the space that it is given.
namespace sightline::ui {

struct Renderers {
    Renderer main;
    /// For the second of two algorithms, and the map that it last drew. It is made when first needed.
    std::optional<Renderer> other{};
    std::weak_ptr<const LoadedMap> otherSource{};
};

/// The whole window.
void drawWorkbench(Editor& editor, Renderers& renderers);

void drawMenuBar(Editor& editor);
void drawToolbar(Editor& editor);
void drawStatusBar(Editor& editor);
/// The menu of the right button.
void drawContextMenu(Editor& editor);

void drawViewport(Editor& editor, Renderers& renderers);
/// Names and numbers over the map.
void drawViewportLabels(const Editor& editor, const Scene& scene);
/// On a dark plate at the bottom of the window.
void drawLegend(const Scene& scene);
float heightOfLegend(const Scene& scene);
void drawStoreySwitcher(Editor& editor);
void drawHoverCard(Editor& editor);

void drawLayersPanel(Editor& editor);
void drawRegionsPanel(Editor& editor);
void drawAgentsPanel(Editor& editor);
void drawSurfacePanel(Editor& editor);
void drawTilesPanel(Editor& editor, const Renderer& renderer);
/// The tiles of the cell that has been clicked.
void drawCellPanel(Editor& editor, const Renderer& renderer);
void drawObjectsPanel(Editor& editor);
void drawProblemsPanel(Editor& editor);
void drawQueriesPanel(Editor& editor);

/// The open page, or else the list of lessons.
void drawLessonPanel(Editor& editor);
/// The pages of the lesson that is being written.
void drawDraftPanel(Editor& editor);
/// What each of two algorithms has done so far.
void drawStandings(Editor& editor);
void drawQuizPanel(Editor& editor);
void drawGridPanel(Editor& editor);
void drawRoutePanel(Editor& editor);
void drawToolPanel(Editor& editor);
void drawSelectionPanel(Editor& editor);
/// The selection's place, size, angle, rise and corners.
void drawShapeFields(Session& session, std::span<const ObjectRef> objects);
/// The five questions, and the answer to the one that is open.
void drawQuestionsPanel(Editor& editor);
void drawGapTable(Editor& editor);
/// Show, and Undo if that would take it back.
void drawBreakageButtons(Editor& editor, const Breakage& breakage);
void drawNodePanel(Editor& editor, NodeNumber name);
void drawPseudoCodePanel(Editor& editor);
void drawSweepPanel(Editor& editor);

void drawTimelineBar(Editor& editor);
/// The bar of replans within it.
void drawScrubber(Editor& editor, float width);
void drawQueueTables(Editor& editor);
void drawReplanList(Editor& editor);
/// The crowd's agents, and the controls for rewinding it.
void drawCrowdTable(Editor& editor);
/// Whether a game is attached, and the way back to its present.
void drawLiveButton(Editor& editor);
void drawAttachDialog(Editor& editor);

void drawTuningPanel(Editor& editor);
void drawCrowdPanel(Editor& editor);
void drawStudyPanel(Editor& editor);
void drawShortcutsWindow(Editor& editor);
/// The strips at the top of the viewport. The last of them are the messages, which say how the user's last act went.
void drawNotices(Editor& editor, const Scene& scene);
void drawMessages(Editor& editor);
void drawExportDialog(Editor& editor);
void drawPageDialog(Editor& editor);
void drawHomeworkDialog(Editor& editor);
void drawSurfaceExportDialog(Editor& editor);
void drawDialogs(Editor& editor);

/// A node's state, its values in the search, and its place, a row each.
void drawNodeValues(const Editor& editor, NodeNumber name);

/// Each of these two edits the map itself.
void levelsField(Session& session, std::string_view name, const NamedValues& levels, const std::string& label,
                 const std::function<NamedValues&(MapFile&)>& place);
void colourField(Session& session, Colour colour, const std::string& label,
                 const std::function<void(MapFile&, Rgb)>& set);
/// Call after a slider that previews its changes. Letting go of it keeps them, and Escape takes them back.
void endPreviewWithItem(Session& session);
/// Those that can search the open map, grids' first.
std::vector<const Algorithm*> algorithmsOffered(const Editor& editor);
/// An empty name, and then those of the map's agents.
std::vector<std::string> agentChoices(const MapFile& map);
/// Each of these returns a value once the user has entered one.
std::optional<Vec3> pointField(std::string_view name, Vec3 point);
std::optional<std::optional<double>> optionalNumberField(std::string_view name, const std::optional<double>& value,
                                                         const std::string& none);
std::optional<std::string> regionChoice(const MapFile& map, const std::string& current, bool allowsNone);

} // namespace sightline::ui
