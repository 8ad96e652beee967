#include "ui/shell/commands.hpp"

#include "platform/system.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/icons.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace sightline::ui {
namespace {

constexpr int withControl = GLFW_MOD_CONTROL;
constexpr int withShift = GLFW_MOD_SHIFT;

bool mayStep(const Editor& editor) {
    return !editor.workspace().hides(Part::Timeline) && !editor.workspace().hides(Part::Map);
}

Command playbackCommand(const char* label, const char* icon, Shortcut shortcut, void (Playback::*move)(Debugger&)) {
    const auto run = [move](Editor& editor) {
        revealSearch(editor);
        Session* session = &editor.workspace().played();
        // Of two searches side by side, only the first has other replans to go to.
        if ((move == &Playback::previousReplan && session->debugger().cursor().step == 0) ||
            (move == &Playback::nextReplan && session->debugger().isAtResult())) {
            session = &editor.session();
        }
        (session->playback().*move)(session->debugger());
    };
    return {label, icon, shortcut, run, {}, mayStep};
}

/// Switches a flag on and off, and is lit while that is on.
Command switchCommand(const char* label, const char* icon, Shortcut shortcut, bool& (*flagOf)(Editor&)) {

    return {label, icon, shortcut, [flagOf](Editor& editor) { flagOf(editor) = !flagOf(editor); },
            [flagOf](Editor& editor) { return flagOf(editor); }};
}

Command workspaceCommand(const char* label, int key, WorkspaceKind kind) {
    return {label,
            "",
            {key},
            [kind](Editor& editor) { editor.switchTo(kind); },
            [kind](Editor& editor) { return editor.isIn(kind); }};
}

/// Above the top storey comes the whole map.
Command storeyCommand(const char* label, int key, bool goesUp) {
    const auto run = [goesUp](Editor& editor) {
        Workspace& workspace = editor.workspace();
        const std::size_t count = workspace.storeys().heights().size();
        const std::size_t shown = workspace.storeys().shownBy(workspace.camera().cutHeight).value_or(count);
        const std::size_t next = goesUp ? shown + 1 : std::max<std::size_t>(shown, 1) - 1;
        workspace.showStorey(next < count ? std::optional(next) : std::nullopt);
    };
    return {label,
            "",
            {key},
            run,
            {},
            [](Editor& editor) { return !editor.map().lesson && editor.workspace().storeys().heights().size() > 1; }};
}

bool isTextbook(const Editor& editor) {
    return editor.session().map().contents.graph.textbook;
}

bool hasSelection(const Editor& editor) {
    return !editor.focus().selection.empty();
}

bool hasModel(const Editor& editor) {
    const auto* source = std::get_if<MeshSource>(&editor.session().map().surface);
    return source != nullptr && isModelFile(source->path);
}

void togglePolygons(Editor& editor) {
    Interaction& interaction = editor.map().interaction;
    interaction.setDrawsPolygons(!interaction.drawsPolygons());
}

void toggleBreakpoint(Editor& editor) {
    std::set<NodeNumber>& nodes = editor.session().playback().breakpoints.nodes;
    if (nodes.erase(editor.focus().selectedNode) == 0) {
        nodes.insert(editor.focus().selectedNode);
    }
}

void verifyReplan(Editor& editor) {
    revealSearch(editor);
    Debugger& debugger = editor.session().debugger();
    editor.map().verification = Verification{debugger.verify(), debugger.replan(), debugger.cursor().step};
}

void rescale(Editor& editor, float by) {
    editor.preferences.appearance.scale = std::clamp(editor.preferences.appearance.scale + by, 0.75F, 3.0F);
}

using CommandTable = std::map<CommandId, Command>;

void addFileCommands(CommandTable& table) {
    using enum CommandId;
    table[New] = {"New map", "", {GLFW_KEY_N, withControl}, openBlank};
    table[NewGrid] = {"New grid", "", {GLFW_KEY_N, withControl | withShift}, openBlankGrid};
    table[Open] = {"Open...", "", {GLFW_KEY_O, withControl}, browseAndOpen};
    table[Attach] = switchCommand("Attach to a running game...", "", {},
                                  [](Editor& editor) -> bool& { return editor.dialogs.showsAttach; });
    table[ImportSettings] = {"Import settings...", icon::box, {GLFW_KEY_I, withControl}, changeImport, {}, hasModel};
    table[Save] = {"Save", "", {GLFW_KEY_S, withControl}, [](Editor& editor) { save(editor); }};
    table[SaveAs] = {"Save as...", "", {GLFW_KEY_S, withControl | withShift}, [](Editor& editor) { saveAs(editor); }};
    table[SaveRecording] = {"Save the timeline as a bug report...", "", {GLFW_KEY_R, withControl}, saveRecording};
    table[Export] = switchCommand("Export a picture or an animation...", "", {GLFW_KEY_E, withControl},
                                  [](Editor& editor) -> bool& { return editor.dialogs.showsExport; });
    table[ExportSurface] = switchCommand("Export the surface...", "", {GLFW_KEY_E, withControl | withShift},
                                         [](Editor& editor) -> bool& { return editor.dialogs.showsSurfaceExport; });
    table[Quit] = {"Quit", "", {GLFW_KEY_Q, withControl}, quit};
    if constexpr (isInBrowser) {
        // These keys are the browser's own.
        for (const CommandId id : {New, NewGrid, SaveRecording, Quit}) {
            table[id].shortcut = {};
        }
        table[Attach].label = "Attach to a running game (not in a browser)";
        table[Attach].isEnabled = [](Editor&) { return false; };
    }
}

void addEditCommands(CommandTable& table) {
    using enum CommandId;
    table[Undo] = {"Undo", icon::undo, {GLFW_KEY_Z, withControl}, [](Editor& editor) { editor.session().undo(); }};
    table[Undo].isEnabled = [](Editor& editor) { return editor.session().canUndo(); };
    table[Redo] = {
        "Redo", icon::redo, {GLFW_KEY_Z, withControl | withShift}, [](Editor& editor) { editor.session().redo(); }};
    table[Redo].isEnabled = [](Editor& editor) { return editor.session().canRedo(); };
    table[Delete] = {"Delete",
                     icon::trash,
                     {GLFW_KEY_DELETE},
                     [](Editor& editor) { deleteSelection(editor.session(), editor.focus()); },
                     {},
                     hasSelection};
    table[Cut] = {"Cut", "", {GLFW_KEY_X, withControl}, cutSelection, {}, hasSelection};
    table[Copy] = {"Copy", "", {GLFW_KEY_C, withControl}, copySelection, {}, hasSelection};
    table[Paste] = {"Paste", "", {GLFW_KEY_V, withControl}, pasteClipboard};
    table[Duplicate] = {"Duplicate", icon::copy, {GLFW_KEY_D, withControl}, duplicateSelection, {}, hasSelection};
    table[SelectAll] = {"Select all", "", {GLFW_KEY_A, withControl}, [](Editor& editor) {
                            editor.focus().selection = objectsOf(editor.session().map());
                            std::erase_if(editor.focus().selection, [&](const ObjectRef& object) {
                                return !isPickable(editor.session().map(), object);
                            });
                        }};
    table[Group] = {"Group", "", {GLFW_KEY_G, withControl}, groupSelection, {}, hasSelection};
    table[Hide] = {"Hide or show", "", {GLFW_KEY_H, withControl}, hideSelection, {}, hasSelection};
    table[Lock] = {"Lock or unlock", "", {GLFW_KEY_L, withControl}, lockSelection, {}, hasSelection};
    table[Tuning] = switchCommand("Tuning", icon::tuning, {GLFW_KEY_E},
                                  [](Editor& editor) -> bool& { return editor.windows.showsTuning; });
    table[SaveQuery] = {"Save this trip", icon::add, {GLFW_KEY_Q}, saveTripAsQuery};
    table[DrawPolygons] = {"Draw polygons", "", {GLFW_KEY_Y}, togglePolygons, [](Editor& editor) {
                               return editor.map().interaction.drawsPolygons();
                           }};
}

void addViewCommands(CommandTable& table) {
    using enum CommandId;
    table[Design] = workspaceCommand("Design", GLFW_KEY_F2, WorkspaceKind::Design);
    table[Debug] = workspaceCommand("Debug", GLFW_KEY_F3, WorkspaceKind::Debug);
    table[Teach] = workspaceCommand("Teach", GLFW_KEY_F4, WorkspaceKind::Teach);
    table[Fit] = {"Frame the selection or the map", icon::fit, {GLFW_KEY_F}, [](Editor& editor) {
                      frameSelection(editor.workspace(), editor.focus());
                  }};
    table[StoreyUp] = storeyCommand("A storey up", GLFW_KEY_PAGE_UP, true);
    table[StoreyDown] = storeyCommand("A storey down", GLFW_KEY_PAGE_DOWN, false);
    table[TopView] = {"Top view", icon::topView, {GLFW_KEY_T}, [](Editor& editor) {
                          editor.workspace().camera().setTopView(!editor.workspace().camera().isTopView());
                      }};
    table[TopView].isOn = [](Editor& editor) { return editor.workspace().camera().isTopView(); };
    table[Heat] = switchCommand("Heat map", "", {GLFW_KEY_H},
                                [](Editor& editor) -> bool& { return editor.workspace().layers().heat; });
    table[LeftPane] = switchCommand("Map pane", "", {GLFW_KEY_1},
                                    [](Editor& editor) -> bool& { return editor.panes().left.isShown; });
    table[RightPane] = switchCommand("Inspector pane", "", {GLFW_KEY_2},
                                     [](Editor& editor) -> bool& { return editor.panes().right.isShown; });
    table[BottomPane] = switchCommand("Bottom pane", "", {GLFW_KEY_3},
                                      [](Editor& editor) -> bool& { return editor.panes().bottom.isShown; });
    table[LeftPane].isEnabled = [](Editor& editor) { return !editor.map().lesson; };
    table[RightPane].isEnabled = [](Editor& editor) { return !editor.doesPageChoosePanes(); };
    table[BottomPane].isEnabled = [](Editor& editor) {
        return !editor.isIn(WorkspaceKind::Design) && !editor.doesPageChoosePanes();
    };
    table[LightTheme] = switchCommand("Light theme", "", {},
                                      [](Editor& editor) -> bool& { return editor.preferences.appearance.isLight; });
    table[Larger] = {
        "Larger interface", "", {GLFW_KEY_EQUAL, withControl}, [](Editor& editor) { rescale(editor, 0.125F); }};
    table[Smaller] = {
        "Smaller interface", "", {GLFW_KEY_MINUS, withControl}, [](Editor& editor) { rescale(editor, -0.125F); }};
    table[Tips] =
        switchCommand("What to try", "", {}, [](Editor& editor) -> bool& { return editor.windows.showsTips; });
    table[Shortcuts] = switchCommand("Keys and mouse", "", {GLFW_KEY_F1},
                                     [](Editor& editor) -> bool& { return editor.windows.showsShortcuts; });
}

void addSearchCommands(CommandTable& table) {
    using enum CommandId;
    table[Play] = playbackCommand("Play or pause the search", icon::play, {GLFW_KEY_SPACE}, &Playback::togglePlay);
    table[StepBack] = playbackCommand("Step back", icon::stepBack, {GLFW_KEY_LEFT}, &Playback::stepBack);
    table[StepForward] = playbackCommand("Step forward", icon::stepForward, {GLFW_KEY_RIGHT}, &Playback::stepForward);
    table[PreviousReplan] = playbackCommand("Back to the start of a replan", icon::previousReplan,
                                            {GLFW_KEY_LEFT, withShift}, &Playback::previousReplan);
    table[NextReplan] = playbackCommand("On to the end of a replan", icon::nextReplan, {GLFW_KEY_RIGHT, withShift},
                                        &Playback::nextReplan);
    table[GoToPresent] = {"Go to the present", "", {GLFW_KEY_END}, [](Editor& editor) { editor.session().goLive(); }};
    table[PlanAgain] = {"Plan again from nothing", icon::restart, {GLFW_KEY_R}, [](Editor& editor) {
                            editor.session().planAgain(editor.session().replanner());
                        }};
    table[Walk] = {"Walk", icon::walk, {GLFW_KEY_W}, [](Editor& editor) { toggleWalking(editor.session()); }};
    table[Walk].isOn = [](Editor& editor) { return editor.session().walk().isActive(); };
    table[Textbook] = {"Textbook mode", "", {}, toggleTextbook, isTextbook};
    table[PauseOnReplan] =
        switchCommand("Pause at the start of each replan", "", {GLFW_KEY_P},
                      [](Editor& editor) -> bool& { return editor.session().playback().pausesOnReplan; });
    table[PauseOnReplan].isEnabled = [](Editor& editor) { return !editor.isIn(WorkspaceKind::Design); };
    table[ToggleBreakpoint] = {"Break on the selected node", icon::breakpoint, {GLFW_KEY_F9}, toggleBreakpoint};
    table[ToggleBreakpoint].isOn = [](Editor& editor) {
        return editor.session().playback().breakpoints.nodes.contains(editor.focus().selectedNode);
    };
    table[ToggleBreakpoint].isEnabled = [](Editor& editor) { return editor.focus().selectedNode != noNode; };
    table[Verify] = {"Verify", icon::check, {GLFW_KEY_V}, verifyReplan};
    table[Compare] = {"Compare the four replanners", "", {}, startComparison};
    table[Crowd] =
        switchCommand("Crowd", "", {GLFW_KEY_C}, [](Editor& editor) -> bool& { return editor.windows.showsCrowd; });
    for (const CommandId id : {GoToPresent, PlanAgain, Verify}) {
        table[id].isEnabled = mayStep;
    }
    table[GridSearch] = {"Search cell by cell", "", {GLFW_KEY_J}, toggleGridSearch};
    table[GridSearch].isOn = [](Editor& editor) { return editor.session().trip().search.isOnGrid(); };
    table[GridSearch].isEnabled = [](Editor& editor) { return editor.session().source()->lattice.has_value(); };
}

void addLessonCommands(CommandTable& table) {
    using enum CommandId;
    table[ToggleQuiz] = {"Quiz: click what comes next", "", {GLFW_KEY_F6}, toggleQuiz};
    table[ToggleQuiz].isOn = [](Editor& editor) { return editor.workspace().quiz.has_value(); };
    table[ToggleQuiz].isEnabled = [](Editor& editor) {
        const std::optional<Quiz>& quiz = editor.workspace().quiz;
        return mayStep(editor) && (!quiz || quiz->isFree());
    };
    table[NextLesson] = {"Next lesson", icon::next, {GLFW_KEY_PAGE_DOWN}, openNextLesson, {}, [](Editor& editor) {
                             const auto& lesson = editor.map().lesson;
                             return lesson && editor.map().page + 1 == lesson->pages.size() &&
                                    !lesson->source.script.lesson.next.empty();
                         }};
    table[CloseLesson] = {"Close the lesson",
                          "",
                          {},
                          [](Editor& editor) { editor.closeLesson(); },
                          {},
                          [](Editor& editor) { return editor.map().lesson != nullptr; }};
    const auto hasAnswers = [](Editor& editor) {
        return editor.map().answers && !editor.map().answers->responses.empty();
    };
    table[SaveAnswers] = {"Save my answers...", "", {}, saveAnswersAs, {}, hasAnswers};
    table[ForgetAnswers] = {"Start this lesson's quizzes again",
                            "",
                            {},
                            [](Editor& editor) {
                                editor.map().answers->responses.clear();
                                turnToPage(editor, 0);
                            },
                            {},
                            [hasAnswers](Editor& editor) { return hasAnswers(editor) && !editor.map().isHomework(); }};
    table[AddPage] = {"Add a page at this step...", "", {GLFW_KEY_F7}, addPage};
    table[MakeHomework] =
        switchCommand("Make homework...", "", {}, [](Editor& editor) -> bool& { return editor.dialogs.showsHomework; });
    table[AddPage].isEnabled =
        table[MakeHomework].isEnabled = [](Editor& editor) { return !editor.map().isHomework(); };
    table[Present] = switchCommand("Presentation mode", "", {GLFW_KEY_F5},
                                   [](Editor& editor) -> bool& { return editor.preferences.appearance.isPresenting; });
    table[PreviousPage] = {
        "Back", icon::back, {GLFW_KEY_PAGE_UP}, [](Editor& editor) { turnToPage(editor, editor.map().page - 1); }};
    table[PreviousPage].isEnabled = [](Editor& editor) { return editor.map().page > 0; };
    table[NextPage] = {
        "Next", icon::next, {GLFW_KEY_PAGE_DOWN}, [](Editor& editor) { turnToPage(editor, editor.map().page + 1); }};
    table[NextPage].isEnabled = [](Editor& editor) {
        return editor.map().lesson && editor.map().page + 1 < editor.map().lesson->pages.size();
    };
}

const CommandTable& commandTable() {
    static const CommandTable table = [] {
        CommandTable made;
        for (const auto add :
             {addFileCommands, addEditCommands, addViewCommands, addSearchCommands, addLessonCommands}) {
            add(made);
        }
        return made;
    }();
    return table;
}

} // namespace

const Command& commandFor(CommandId id) {
    return commandTable().at(id);
}

Command commandFor(const Tool& tool) {
    // GLFW's code for a letter's key is the capital letter.
    return {tool.info().label,
            tool.info().icon,
            {tool.info().key},
            [&tool](Editor& editor) { editor.map().interaction.choose(tool.info().label); },
            [&tool](Editor& editor) { return &editor.map().interaction.tool() == &tool; },
            [&tool](Editor&) { return tool.isAvailable(); }};
}

std::vector<Command> allCommands(const Editor& editor) {
    std::vector<Command> commands;
    for (const auto& [id, command] : commandTable()) {
        if (id == CommandId::DrawPolygons) {
            for (const std::unique_ptr<Tool>& tool : editor.map().interaction.tools()) {
                commands.push_back(commandFor(*tool));
            }
        }
        commands.push_back(command);
    }
    return commands;
}

} // namespace sightline::ui
