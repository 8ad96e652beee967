#pragma once

#include "tools/gestures.hpp"

namespace sightline {

enum class Tool : std::uint8_t { Select, Agent, Goal, Box, Zone, Link, SubGraph };
enum class Button : std::uint8_t { Left, Right, Middle };

/// What is selected, and what is pointed at in the viewport or in a panel.
struct Focus {
    std::optional<ObjectRef> selectedObject;
    NodeNumber selectedNode = noNode;
    Pick hover;
    /// A route to show for a moment, such as the one under the pointer in a plot.
    std::vector<Vec3> previewedRoute;
};

/// Turns the pointer's presses and moves over the viewport into selections and gestures.
class Interaction {
public:
    explicit Interaction(Workspace& workspace) : workspace_(workspace) {}

    Tool tool = Tool::Select;
    /// The region that new zones get. Empty for the map's first.
    std::string zoneRegion;
    /// How near the pointer must come to small things, in pixels.
    double reach = 9;
    Focus focus;

    void press(Button button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release();
    void scroll(double notches, Pixel pixel);
    /// Takes back the drag in progress or, with none, lets go of the tool and the selection.
    void escape();
    void deleteSelection();

    [[nodiscard]] bool isPressed() const { return press_.has_value(); }
    /// What a click or a drag would do now.
    [[nodiscard]] std::string hint() const;

private:
    struct Press {
        Button button = Button::Left;
        Pointer pointer;
        Pick pick;
        /// Empty until the pointer has moved far enough to be dragging.
        Gesture gesture;
    };

    Gesture gestureFor(const Press& press);
    Gesture selectGesture(const Press& press);
    Gesture toolGesture(const Press& press, Vec3 ground);
    void click(const Press& press);
    ObjectRef beginObject();
    std::string regionForZone();
    [[nodiscard]] std::optional<ObjectRef> zoneAt(const std::optional<Place>& ground) const;

    Workspace& workspace_;
    std::optional<Press> press_;
};

} // namespace sightline
