#pragma once

#include "host/window.hpp"
#include "ui/shell/editor.hpp"

namespace sightline::ui {

using Shortcut = host::KeyPress;

/// Something that a menu item, a button and a key all do alike.
struct Command {
    const char* label = "";
    const char* icon = "";
    Shortcut shortcut;
    std::function<void(Editor&)> run;
    /// Empty if it is never lit.
    std::function<bool(Editor&)> isOn{};
    /// Empty if it always is.
    std::function<bool(Editor&)> isEnabled{};
};

/// The commands that are not tools.
enum class CommandId : std::uint8_t {
    New,
    NewGrid,
    Open,
    Attach,
    ImportSettings,
    Save,
    SaveAs,
    SaveRecording,
    Export,
    ExportSurface,
    Quit,
    Undo,
    Redo,
    Delete,
    Cut,
    Copy,
    Paste,
    Duplicate,
    SelectAll,
    Group,
    Hide,
    Lock,
    Tuning,
    SaveQuery,
    DrawPolygons,
    Design,
    Debug,
    Teach,
    Fit,
    TopView,
    StoreyUp,
    StoreyDown,
    Heat,
    LeftPane,
    RightPane,
    BottomPane,
    LightTheme,
    Larger,
    Smaller,
    Play,
    StepBack,
    StepForward,
    PreviousReplan,
    NextReplan,
    GoToPresent,
    PlanAgain,
    Walk,
    Textbook,
    PauseOnReplan,
    ToggleBreakpoint,
    Verify,
    Compare,
    Crowd,
    GridSearch,
    ToggleQuiz,
    Present,
    PreviousPage,
    NextPage,
    NextLesson,
    CloseLesson,
    SaveAnswers,
    ForgetAnswers,
    AddPage,
    MakeHomework,
    Tips,
    Shortcuts
};

const Command& commandFor(CommandId id);
/// Chooses the tool. It is valid for as long as the tool's map is open.
Command commandFor(const Tool& tool);
/// The tools' too, in the order in which the list of keys shows them.
std::vector<Command> allCommands(const Editor& editor);

std::string textOf(const Shortcut& shortcut);
/// Runs the command that has this shortcut, if there is one and it is enabled.
void runShortcut(Editor& editor, const Shortcut& shortcut);
void menuItem(Editor& editor, const Command& command);
/// These two leave the next item on the same line.
void toolButton(Editor& editor, CommandId id, bool showsLabel = false);
void toolButton(Editor& editor, const Command& command, bool showsLabel);

} // namespace sightline::ui
