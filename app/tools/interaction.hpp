#pragma once

#include "tools/tool.hpp"

namespace sightline {

enum class Button : std::uint8_t { Left, Right, Middle };

/// Turns the pointer's presses and moves over the viewport into clicks and drags, and hands them to the chosen tool.
/// Its tools refer to it, so it stays where it is made.
class Interaction {
public:
    explicit Interaction(Workspace& workspace);
    Interaction(const Interaction&) = delete;
    Interaction(Interaction&&) = delete;
    Interaction& operator=(const Interaction&) = delete;
    Interaction& operator=(Interaction&&) = delete;
    ~Interaction() = default;

    [[nodiscard]] Focus& focus() { return context_.focus; }
    [[nodiscard]] const Focus& focus() const { return context_.focus; }
    /// How near the pointer must come to small things.
    void setReach(double pixels) { context_.reach = pixels; }

    [[nodiscard]] std::span<const std::unique_ptr<Tool>> tools() const { return tools_; }
    [[nodiscard]] Tool& tool() const { return *tool_; }
    [[nodiscard]] bool isSelecting() const { return tool_ == tools_.front().get(); }
    /// By its label. If there is no such tool, or it does not suit the map, Select is chosen.
    void choose(std::string_view label);
    void chooseSelect() { take(*tools_.front()); }
    [[nodiscard]] bool drawsPolygons() const { return context_.options.drawsPolygons; }
    void setDrawsPolygons(bool drawsPolygons);

    void press(Button button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release();
    void scroll(double notches, Pixel pixel);
    /// Takes back the drag in progress. With none, it lets go of the tool, or else of the selection, or else of
    /// the question.
    void escape();
    /// For Enter, which finishes a polygon.
    void confirm();

    [[nodiscard]] bool isPressed() const { return held_.has_value(); }
    /// What a click or a drag would do now.
    [[nodiscard]] std::string hint() const;

private:
    /// A button that is down.
    struct Held {
        Button button = Button::Left;
        Press press;
        /// Empty until the pointer has moved far enough to be dragging.
        Gesture gesture;
        std::size_t worldNumber = 0;
    };

    /// Makes it the chosen tool, and drops whatever the last one had half made.
    void take(Tool& tool);
    Pick pick(Pixel pixel);
    /// Playback can bring on another world while the button is down. What was picked means nothing there.
    void dropStalePress();
    Gesture gestureFor(const Held& held);
    /// Selects what the menu will be about.
    void requestMenu(Pick pick);

    ToolContext context_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* tool_ = nullptr;
    std::optional<Held> held_;
};

} // namespace sightline
