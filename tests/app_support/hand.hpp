#pragma once

#include "app_support/sessions.hpp"
#include "tools/interaction.hpp"

namespace sightline::test {

/// A workspace, and a pointer that is aimed at places on its map.
struct Hand {
    explicit Hand(std::unique_ptr<Session> opened) : workspace(std::move(opened)), interaction(workspace) {
        workspace.camera().resize({1200, 800});
    }

    [[nodiscard]] Session& session() { return workspace.session(); }
    [[nodiscard]] Pointer at(Vec3 point, bool hasShift = false) const {
        return {workspace.camera().project(point).value(), hasShift};
    }

    void click(Vec3 point, bool hasShift = false) {
        interaction.press(Button::Left, at(point, hasShift));
        interaction.release();
    }

    /// Leaves the button down.
    void pull(Vec3 from, Vec3 to) {
        interaction.press(Button::Left, at(from));
        for (const double share : {0.3, 0.6, 1.0}) {
            interaction.move(at(lerp(from, to, share)));
        }
    }

    void drag(Vec3 from, Vec3 to) {
        pull(from, to);
        interaction.release();
    }

    [[nodiscard]] std::vector<Handle> handles() const {
        return handlesOf(workspace, interaction.focus.onlySelected().value());
    }

    Workspace workspace;
    Interaction interaction;
};

} // namespace sightline::test
