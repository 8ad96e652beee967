#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <imgui_stdlib.h>

namespace sightline::ui {
namespace {

/// Returns whether the dialog is done with.
bool drawAttachFields(Editor& editor) {
    GameAddress& game = editor.dialogs.game;
    dimParagraph("The game must have opened a live link. With its token, your edits go back to it.");
    fieldName("address", 0.25F);
    bool attaches =
        ImGui::InputTextWithHint("##address", "127.0.0.1:7447", &game.address, ImGuiInputTextFlags_EnterReturnsTrue);
    noteShown("the game's address");
    fieldName("token", 0.25F);
    attaches = ImGui::InputTextWithHint("##token", "none, to watch only", &game.token,
                                        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_Password) ||
               attaches;
    noteShown("the game's token");
    attaches = button("Attach", em(6)) || editor.frame.isEnterPressed || attaches;
    ImGui::SameLine();
    editor.dialogs.showsAttach = !button("Cancel", em(6)) && !editor.frame.isEscapePressed && !attaches;
    if (attaches) {
        attachTo(editor, game);
    }
    return !editor.dialogs.showsAttach;
}

} // namespace

void drawAttachDialog(Editor& editor) {
    modal("Attach to a running game", 24, [&] { return drawAttachFields(editor); });
}

void drawLiveButton(Editor& editor) {
    Session& session = editor.session();
    const Attachment* game = session.attachment();
    if (game == nullptr) {
        return;
    }
    const bool isLive = session.player()->isKeepingUp();
    std::string label = std::string(icon::play) + "  Go live";
    std::string help = "The game runs on. This shows its present again.   (End)";
    if (!game->isConnected()) {
        label = std::string(icon::warning) + "  No game";
        help = sentence(game->loss()) + (game->hasOtherMap() ? "" : " The editor attaches again as soon as it can.");
    } else if (isLive) {
        label = std::string(icon::breakpoint) + (game->isBehind() ? "  Behind" : "  Live");
        help = game->takesEdits() ? "Your edits go to the game. " : "Your edits stay in the editor. ";
        help += "Click to hold this moment while the game runs on.";
    }
    if (!iconButton(label.c_str(), help, isLive && game->isConnected())) {
        return;
    }
    if (isLive) {
        session.player()->hold();
    } else {
        session.goLive();
    }
}

} // namespace sightline::ui
