#pragma once

#include "debugger/experiments.hpp"
#include "document/samples.hpp"
#include "ui/editor.hpp"

// What the menus do that takes more than one call.
namespace sightline::ui {

/// These ask about unsaved work first. The old map stays open until the new one is ready.
void openFile(Editor& editor, const std::filesystem::path& path);
void openSample(Editor& editor, const Sample& sample);
void openContinents(Editor& editor);
void browseAndOpen(Editor& editor);
void quit(Editor& editor);

/// `then` is called only if the map does get saved.
void save(Editor& editor, const std::function<void()>& then = {});
void saveAs(Editor& editor, const std::function<void()>& then = {});
void saveRecording(Editor& editor);
void saveStudy(Editor& editor);

void startComparison(Editor& editor);
void startExperiment(Editor& editor, const Experiment& experiment);

/// Takes in what background work has finished, and what the session has to say. Returns whether a map was opened.
bool collectResults(Editor& editor);

} // namespace sightline::ui
