#pragma once

#include "document/settings.hpp"
#include "tools/layers.hpp"
#include "ui/widgets/theme.hpp"

namespace sightline::ui {

/// In ems. A pane that is not shown keeps its size for when it is.
struct Pane {
    float size = 0;
    bool isShown = true;
};

/// What one workspace shows.
struct Arrangement {
    Layers layers;
    Pane left;
    Pane right;
    Pane bottom;
};

/// What the editor remembers from one run to the next, in the user's settings file. Errors are worded for the user.
class Preferences {
public:
    Appearance appearance;
    WorkspaceKind workspace = WorkspaceKind::Design;

    /// Of the workspace that is shown.
    [[nodiscard]] Arrangement& arrangement() { return arrangements_[static_cast<std::size_t>(workspace)]; }

    /// On a projector the map comes first, so these start folded. They are not saved.
    Arrangement presenting{{}, {16, false}, {17.5F, false}, {9.5F, false}};

    /// Whatever the file does not give stays as it is.
    Result<> load();
    /// Writes the file only if something has changed.
    Result<> store();

    /// Takes the scale that suits the screen, unless the user has chosen one.
    void followScreen(float scale);

    /// Newest first.
    [[nodiscard]] const std::vector<std::filesystem::path>& recentFiles() const { return settings_.recentFiles; }
    Result<> rememberFile(const std::filesystem::path& path);

private:
    /// Visits each setting's name and variable, and for a number its range.
    void forEachSetting(const auto& visitSwitch, const auto& visitNumber);
    std::map<std::string, double> values();
    Result<> updateFile(const std::function<void(Settings&)>& change);

    std::array<Arrangement, 3> arrangements_{{{Layers::usualFor(WorkspaceKind::Design), {14}, {17.5F}, {15}},
                                              {Layers::usualFor(WorkspaceKind::Debug), {14}, {18.5F}, {12.5F}},
                                              {Layers::usualFor(WorkspaceKind::Teach), {20}, {17.5F}, {11}}}};
    Settings settings_;
    /// The values when the file was last read or written.
    std::map<std::string, double> stored_;
};

} // namespace sightline::ui
