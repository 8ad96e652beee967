#pragma once

#include "tools/drawing.hpp"

namespace sightline {

enum class Tool : std::uint8_t {
    Select,
    Agent,
    Goal,
    Box,
    Zone,
    Paint,
    Link,
    SubGraph,
    Floor,
    Ramp,
    Ruler,
    Wall,
    Send
};
enum class Button : std::uint8_t { Left, Right, Middle };

struct ToolOptions {
    /// Outlines are clicked out corner by corner, instead of dragged out as rectangles.
    bool drawsPolygons = false;
    /// For new zones and paint. Empty for the map's first.
    std::string region;
    /// For new floors and ramps. Empty for open ground.
    std::string floorRegion;
    /// Without it, a new floor is level with the one under the pointer.
    std::optional<double> floorHeight;
    RampShape ramp;
};

/// Floors need a drawn surface, and walls a grid of the map's own.
bool canUse(Tool tool, const MapFile& map);
/// Whether the tool makes an outline.
bool drawsOutlines(Tool tool);

/// Turns the pointer's presses and moves over the viewport into selections and gestures.
class Interaction {
public:
    explicit Interaction(Workspace& workspace) : workspace_(workspace) {}

    ToolOptions options;
    /// How near the pointer must come to small things, in pixels.
    double reach = 9;
    Focus focus;

    [[nodiscard]] Tool tool() const { return tool_; }
    void choose(Tool tool);

    void press(Button button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release();
    void scroll(double notches, Pixel pixel);
    /// Takes back the drag in progress or, with none, lets go of the tool and the selection.
    void escape();
    /// Makes the polygon that is being drawn, if it has three corners.
    void finishSketch();

    [[nodiscard]] bool isPressed() const { return press_.has_value(); }
    /// What a click or a drag would do now.
    [[nodiscard]] std::string hint() const;
    /// The region that a new zone would get.
    [[nodiscard]] std::string zoneRegion() const;

private:
    struct Press {
        Button button = Button::Left;
        Pointer pointer;
        Pick pick;
        /// Empty until the pointer has moved far enough to be dragging.
        Gesture gesture;
        std::size_t worldNumber = 0;
    };

    /// Playback can bring another world on while the button is down, in which what was picked means nothing.
    void dropStalePress();
    Gesture gestureFor(const Press& press);
    Gesture selectGesture(const Press& press);
    Gesture toolGesture(const Press& press, Vec3 ground);
    void click(const Press& press);
    void select(const Press& press);
    void answerQuiz(const Press& press);
    Gesture cellGesture(Pixel from);
    void addCorner(Vec3 corner, Pixel pixel);
    ObjectRef beginObject();
    [[nodiscard]] bool isSketching() const { return options.drawsPolygons && drawsOutlines(tool_); }
    [[nodiscard]] std::string regionForNew() const;
    /// Where the tool would act. It may be beyond the floor's edge, so that a box can seal a corridor.
    [[nodiscard]] std::optional<Vec3> groundFor(Pixel pixel) const;

    Workspace& workspace_;
    Tool tool_ = Tool::Select;
    std::optional<Press> press_;
};

} // namespace sightline
