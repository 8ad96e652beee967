#pragma once

#include "analysis/experiments.hpp"
#include "document/samples.hpp"
#include "ui/shell/editor.hpp"

// What the menus do that takes more than one call.
namespace sightline::ui {

/// These ask about unsaved work first. The old map stays open until the new one is ready.
void openFile(Editor& editor, const std::filesystem::path& path);
/// Of files that came together, it opens the one that the others belong to. If that is in doubt, it asks.
void openOneOf(Editor& editor, std::span<const std::filesystem::path> paths);
void openInBackground(Editor& editor, const std::string& name,
                      const std::function<Result<std::unique_ptr<OpenMap>>(TaskMonitor*)>& open,
                      const std::function<void()>& then = {});
void openBlank(Editor& editor);
void openBlankGrid(Editor& editor);
void openLesson(Editor& editor, const Sample& lesson, std::size_t page = 0);
void recover(Editor& editor, const RecoveryFile& copy);
void attachTo(Editor& editor, const GameAddress& game);
/// Puts it at the top of the recent files.
void rememberFile(Editor& editor, const std::filesystem::path& path);
void browseAndOpen(Editor& editor);
void quit(Editor& editor);

/// Shows the import dialog for the open map's mesh.
void changeImport(Editor& editor);
void finishImport(Editor& editor, const ImportDialog& dialog);
/// Says how a tile map's walls were found, or points out a doubtful setting of a model that had no dialog.
void adviseOnImport(Editor& editor);

/// `then` is called only if the map does get saved.
void save(Editor& editor, const std::function<void()>& then = {});
void saveAs(Editor& editor, const std::function<void()>& then = {});
void saveRecording(Editor& editor);
void saveStudy(Editor& editor);
void saveAnswersAs(Editor& editor);
void browseAndSaveKey(Editor& editor, KeyFormat format);
void browseAndMakeHomework(Editor& editor);
/// Calls `then` with the file.
void browseForLesson(Editor& editor, const std::function<void(const std::filesystem::path&)>& then);
void browseAndExport(Editor& editor);
void browseAndExportSurface(Editor& editor);

void copySelection(Editor& editor);
void cutSelection(Editor& editor);
/// Under the pointer, if that is on the floor.
void pasteClipboard(Editor& editor);
void duplicateSelection(Editor& editor);
void groupSelection(Editor& editor);
/// Each is undone if all the selection has it already.
void hideSelection(Editor& editor);
void lockSelection(Editor& editor);
void saveTripAsQuery(Editor& editor);
void toggleTextbook(Editor& editor);

/// A map, a recording or a lesson. These four can be slow, and can run on any thread.
Result<std::unique_ptr<OpenMap>> openAnyFile(const std::filesystem::path& path, const ImportOptions& options,
                                             const std::optional<std::string>& followed = {});
Result<std::unique_ptr<OpenMap>> openGame(const GameAddress& game, TaskMonitor* monitor);
Result<std::unique_ptr<OpenMap>> openUnsaved(Result<LoadedMap> map, TaskMonitor* monitor);
/// With no answers, it takes those that were kept from an earlier run, if there are any.
Result<std::unique_ptr<OpenMap>> openPage(const std::shared_ptr<const Lesson>& lesson, std::size_t page,
                                          const std::optional<AnswerSheet>& answers, TaskMonitor* monitor);
void turnToPage(Editor& editor, std::size_t page);
void openNextLesson(Editor& editor);
/// Writes the student's answers to Sightline's own folder, if they have changed.
void keepAnswers(Editor& editor);
/// Design shows no search, so this leaves it for Debug.
void revealSearch(Editor& editor);
void toggleGridSearch(Editor& editor);
void chooseAlgorithm(Editor& editor, const Algorithm& algorithm);
/// With null, it ends the comparison.
void chooseVersus(Editor& editor, const Algorithm* algorithm);
void toggleQuiz(Editor& editor);

/// The first page asks for the lesson's file.
void addPage(Editor& editor);
void editPage(Editor& editor, std::size_t index);
/// Makes this the lesson that is being written, if its pages can be played and it can be saved.
Result<> changeDraft(Editor& editor, LessonDraft draft);

void startComparison(Editor& editor);
void startExperiment(Editor& editor, const Experiment& experiment);

/// Takes in what background work has finished, and what the session has to say, and autosaves. Returns whether a map
/// was opened, in which case the caller runs the opener's follow-up once it has been drawn.
bool collectResults(Editor& editor);
/// Call if memory runs out during a frame. Goes back to the map that was open. Returns false if there is no other.
bool giveUpOpening(Editor& editor);

} // namespace sightline::ui
