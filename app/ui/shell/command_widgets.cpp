#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace sightline::ui {
namespace {

bool isOn(Editor& editor, const Command& command) {
    return command.isOn && command.isOn(editor);
}
bool isEnabled(Editor& editor, const Command& command) {
    return !command.isEnabled || command.isEnabled(editor);
}

/// The change that Undo or Redo would make. Empty for any other command.
std::string changeMadeBy(const Editor& editor, CommandId id) {
    if (id == CommandId::Undo) {
        return editor.session().document().undoLabel();
    }
    if (id == CommandId::Redo) {
        return editor.session().document().redoLabel();
    }
    return "";
}

void drawCommandButton(Editor& editor, const Command& command, std::string help, bool showsLabel) {
    std::string face = command.icon;
    if (showsLabel) {
        face += std::string("  ") + command.label;
    }
    if (command.shortcut.key != 0) {
        help += "   (" + textOf(command.shortcut) + ')';
    }
    ImGui::BeginDisabled(!isEnabled(editor, command));
    if (iconButton(face.c_str(), help, isOn(editor, command))) {
        command.run(editor);
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, em(0.2F));
}

/// In Design the arrows move things, and elsewhere they step through the search. Returns whether it was an arrow.
bool nudgeByArrow(Editor& editor, const Shortcut& shortcut) {
    static const std::map<int, Vec2> directions{
        {GLFW_KEY_LEFT, {-1, 0}}, {GLFW_KEY_RIGHT, {1, 0}}, {GLFW_KEY_UP, {0, 1}}, {GLFW_KEY_DOWN, {0, -1}}};
    if (!editor.isIn(WorkspaceKind::Design) || !directions.contains(shortcut.key)) {
        return false;
    }
    const Vec2 steps = directions.at(shortcut.key) * ((shortcut.modifiers & GLFW_MOD_SHIFT) != 0 ? 10 : 1);
    nudge(editor.workspace(), editor.focus(), steps.x, steps.z);
    return true;
}

} // namespace

std::string textOf(const Shortcut& shortcut) {
    static const std::map<int, std::string> names{{0, ""},
                                                  {GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_LEFT, "←"},
                                                  {GLFW_KEY_RIGHT, "→"},
                                                  {GLFW_KEY_DELETE, "Delete"},
                                                  {GLFW_KEY_END, "End"},
                                                  {GLFW_KEY_F1, "F1"},
                                                  {GLFW_KEY_F2, "F2"},
                                                  {GLFW_KEY_F3, "F3"},
                                                  {GLFW_KEY_F4, "F4"},
                                                  {GLFW_KEY_F5, "F5"},
                                                  {GLFW_KEY_F6, "F6"},
                                                  {GLFW_KEY_F7, "F7"},
                                                  {GLFW_KEY_F9, "F9"},
                                                  {GLFW_KEY_PAGE_UP, "Page Up"},
                                                  {GLFW_KEY_PAGE_DOWN, "Page Down"}};
    std::string words;
    if ((shortcut.modifiers & GLFW_MOD_CONTROL) != 0) {
        words += "Ctrl+";
    }
    if ((shortcut.modifiers & GLFW_MOD_SHIFT) != 0) {
        words += "Shift+";
    }
    if (names.contains(shortcut.key)) {
        return words + names.at(shortcut.key);
    }
    return words + static_cast<char>(shortcut.key);
}

void runShortcut(Editor& editor, const Shortcut& shortcut) {
    if (nudgeByArrow(editor, shortcut)) {
        return;
    }
    const bool isOtherRedo = shortcut == Shortcut{GLFW_KEY_Y, GLFW_MOD_CONTROL};
    const Shortcut wanted = isOtherRedo ? commandFor(CommandId::Redo).shortcut : shortcut;
    const std::vector<Command> commands = allCommands(editor);
    // Two commands may share a key if they are never enabled together.
    const auto command = std::ranges::find_if(
        commands, [&](const Command& each) { return each.shortcut == wanted && isEnabled(editor, each); });
    if (command != commands.end()) {
        command->run(editor);
    }
}

void menuItem(Editor& editor, const Command& command) {
    if (menuEntry(command.label, textOf(command.shortcut).c_str(), isOn(editor, command), isEnabled(editor, command))) {
        command.run(editor);
    }
}

void toolButton(Editor& editor, CommandId id, bool showsLabel) {
    Command command = commandFor(id);
    if (id == CommandId::Play && editor.workspace().played().playback().isPlaying()) {
        command.icon = icon::pause;
        command.isOn = [](const Editor&) { return true; };
    }
    std::string help = command.label;
    if (const std::string change = changeMadeBy(editor, id); !change.empty()) {
        help += ": " + change;
    }
    drawCommandButton(editor, command, help, showsLabel);
}

void toolButton(Editor& editor, const Command& command, bool showsLabel) {
    drawCommandButton(editor, command, command.label, showsLabel);
}

} // namespace sightline::ui
