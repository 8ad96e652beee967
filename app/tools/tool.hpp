#pragma once

#include "tools/drawn_icons.hpp"
#include "tools/form.hpp"
#include "tools/gestures.hpp"

namespace sightline {

/// How a tool appears in the menu and the toolbar.
struct ToolInfo {
    /// The sections of the Tools menu, in order.
    enum class Group : std::uint8_t { Trip, Objects, Surface };
    /// How soon the toolbar drops the tool's label, and then its button, as the window narrows.
    enum class Prominence : std::uint8_t { Essential, Common, Rare };

    /// Also the name by which it is chosen.
    const char* label = "";
    /// A character of Font Awesome 4, or one from drawn_icons.hpp.
    const char* icon = "";
    /// A capital letter or a digit.
    char key = 0;
    Group group = Group::Objects;
    Prominence prominence = Prominence::Rare;
};

/// The options that several tools share, so that a choice made in one holds in the others.
struct SharedOptions {
    /// Outlines are clicked out corner by corner, instead of dragged out as rectangles.
    bool drawsPolygons = false;
    /// For new zones and paint. Empty for the map's first.
    std::string zoneRegion;
    /// For new floors and ramps. Empty for open ground.
    std::string floorRegion;
};

/// What the tools work on.
struct ToolContext {
    Workspace& workspace;
    Focus focus{};
    SharedOptions options{};
    /// How near the pointer must come to small things, in pixels.
    double reach = 9;

    [[nodiscard]] Session& session() const { return workspace.session(); }
    /// The floor under the pointer. Beyond the floor's edge it is the point that is level with the storey that is
    /// shown, or else with the agent, so that a box can be drawn across a corridor from outside it.
    [[nodiscard]] std::optional<Vec3> groundAt(Pixel pixel) const;
    /// The same, snapped to a near corner or to the grid. With a level, it is on the plane of that height instead.
    [[nodiscard]] std::optional<Vec3> cornerAt(Pixel pixel, std::optional<double> level = {}) const;
    /// The height of the floor that a stroke from one pixel to another is meant for: the one that it begins on or, if
    /// it begins off the floor, the one that it is seen to cross most. Nothing if it crosses none.
    [[nodiscard]] std::optional<double> levelOfStroke(Pixel from, Pixel to) const;
    /// Finds a free name for an object that is about to be made, and selects it.
    ObjectRef beginObject(ObjectKind kind, const std::string& stem = "");
    /// The region that a new zone would get. If the map has none, it is one that the first zone brings along.
    [[nodiscard]] std::string zoneRegion() const;
};

/// What the left button does in the viewport. Interaction tells clicks from drags, and moves the view.
///
/// A tool changes the map through Session::preview. When the button is released, Interaction commits the preview as one
/// undoable step, and on Escape it cancels it.
class Tool {
public:
    Tool(ToolContext& context, const ToolInfo& info) : context_(context), info_(info) {}
    Tool(const Tool&) = delete;
    Tool(Tool&&) = delete;
    Tool& operator=(const Tool&) = delete;
    Tool& operator=(Tool&&) = delete;
    virtual ~Tool() = default;

    [[nodiscard]] const ToolInfo& info() const { return info_; }
    /// Whether it can be used on the map that is shown.
    [[nodiscard]] virtual bool isAvailable() const { return true; }
    /// For the status bar: what a click or a drag would do now.
    [[nodiscard]] virtual std::string hint() const = 0;
    virtual void showOptions(Form& /*form*/) {}

    /// Where a drag from this pixel would put its first corner. It is marked while the pointer hovers.
    [[nodiscard]] virtual std::optional<Vec3> previewCorner(Pixel /*pixel*/) const { return std::nullopt; }
    /// The button went down and up in one place.
    virtual void click(const Press& /*press*/) {}
    /// The pointer has begun to move with the button down. With an empty gesture, the drag orbits the view.
    virtual Gesture drag(const Press& press) = 0;
    /// Enter was pressed.
    virtual void confirm() {}
    /// Another tool has been chosen.
    virtual void putAway() {}

protected:
    [[nodiscard]] ToolContext& context() const { return context_; }
    [[nodiscard]] Workspace& workspace() const { return context_.workspace; }
    [[nodiscard]] Session& session() const { return context_.session(); }
    [[nodiscard]] Focus& focus() const { return context_.focus; }

private:
    ToolContext& context_;
    ToolInfo info_;
};

} // namespace sightline
