#pragma once

#include "geometry/lattice.hpp"

#include <sightline/search.hpp>

#include <optional>
#include <string>

namespace sightline {

/// What a mark means. The renderer gives each meaning one colour and one shape, whichever algorithm uses it.
enum class Ink : std::uint8_t {
    /// In the main queue: U, or the open list.
    Open,
    /// In the main queue because its cost is out of date.
    Stale,
    /// In a second queue, such as V.
    Waiting,
    Closed,
    /// The best route that is known so far.
    BestSoFar,
    /// The found route's cells, or the way on from the selected node.
    Highlight,
    /// An edge that was tried and found to be blocked.
    Blocked,
    /// A CLOSED node that a repair has left alone.
    Kept,
    /// The ring round one that it has expanded again.
    Redone,
    /// An edge whose cost an edit has changed.
    Changed
};

struct LineStyle {
    Ink ink = Ink::Open;
    double opacity = 1;
    /// In pixels.
    double width = 1;
    bool isDashed = false;
};

/// Nodes that share a position are drawn apart, so a mark needs the name as well.
struct NodeSpot {
    NodeNumber name = noNode;
    Vec3 position;
};

/// Words to be written beside a node, where there is room.
struct PlaceTag {
    NodeSpot node;
    std::string words;
    Ink ink = Ink::Open;
};

struct CellPicture {
    Cell cell;
    Ink ink = Ink::Open;
    /// The middle of the cell that its arrow points to.
    std::optional<Vec3> parent;
    /// Written at the top of the cell.
    std::optional<double> score;
    /// Written at its bottom left and right, if there is room.
    std::optional<std::array<double, 2>> parts;
    /// Whether a repair has expanded it again.
    bool isRedone = false;
};

/// What an algorithm paints on. It keeps the engine free of colours, cameras and OpenGL.
class Canvas {
public:
    Canvas() = default;
    Canvas(const Canvas&) = delete;
    Canvas(Canvas&&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    Canvas& operator=(Canvas&&) = delete;
    virtual ~Canvas() = default;

    /// A line that follows the surface.
    virtual void leg(Vec3 from, Vec3 to, const LineStyle& style) = 0;
    /// The same, one pixel wide, for when there are very many.
    virtual void thinLeg(Vec3 from, Vec3 to, Ink ink, double opacity) = 0;
    /// A line through the air.
    virtual void line(Vec3 from, Vec3 to, const LineStyle& style) = 0;
    /// `scale` multiplies its usual size.
    virtual void node(const NodeSpot& node, Ink ink, double scale) = 0;
    /// Draws the eye to the node of the present step.
    virtual void ring(const NodeSpot& node, double scale) = 0;
    virtual void cell(const CellPicture& picture) = 0;
};

} // namespace sightline
