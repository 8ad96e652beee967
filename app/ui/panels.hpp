#pragma once

#include "ui/editor.hpp"
#include "ui/widgets.hpp"

// Each draws into the space that it is given, and has a file of its own.
namespace sightline::ui {

/// The whole window.
void drawWorkbench(Editor& editor, Renderer& renderer);

void drawMenuBar(Editor& editor);
void drawToolbar(Editor& editor);
void drawStatusBar(Editor& editor);

void drawViewport(Editor& editor, Renderer& renderer);
/// Names and numbers over the map, the legend and the tips.
void drawViewportLabels(Editor& editor);
void drawHoverCard(Editor& editor);

void drawLayersPanel(Editor& editor);
void drawRegionsPanel(Editor& editor);
void drawAgentsPanel(Editor& editor);
void drawObjectsPanel(Editor& editor);

void drawRoutePanel(Editor& editor);
void drawObjectPanel(Editor& editor, const ObjectRef& object);
void drawNodePanel(Editor& editor, NodeNumber name);
void drawPseudoCodePanel(Editor& editor);
void drawSweepPanel(Editor& editor);

void drawTimelineBar(Editor& editor);
void drawQueueTables(Editor& editor);

void drawCrowdWindow(Editor& editor);
void drawStudyWindow(Editor& editor);
void drawShortcutsWindow(Editor& editor);
void drawNotices(Editor& editor);
void drawDialogs(Editor& editor);

/// g, rhs, h and the start edge of a node, a row each.
void drawNodeValues(const Editor& editor, NodeNumber name);

/// Fields for the value of each cost component. Returns all the values once one has been changed.
std::optional<NamedValues> componentFields(const Editor& editor, const NamedValues& values, double fallback);
/// Fields for each level that is required or held, and one to add another.
std::optional<NamedValues> accessFields(const NamedValues& levels, const char* heading);

} // namespace sightline::ui
