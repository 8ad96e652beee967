#pragma once

#include "formats/map/map_file.hpp"
#include "inspect/canvas.hpp"
#include "inspect/world_view.hpp"

namespace sightline {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    static constexpr Colour of(Rgb rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    [[nodiscard]] Colour faded(double opacity) const;
    [[nodiscard]] Colour mixed(Colour other, double share) const;

    friend bool operator==(const Colour&, const Colour&) = default;
};

/// In the order that shaders/marker.frag numbers them.
enum class Glyph : std::uint8_t { Dot, TriangleUp, TriangleDown, Diamond, Square, Ring };

/// One colour and one shape, the same wherever it appears.
struct Symbol {
    Colour colour;
    Glyph glyph = Glyph::Dot;
};

struct Palette {
    Colour background;
    Colour openGround;
    /// Open ground that was found by a bake, and so lies on scenery.
    Colour bakedGround;
    /// Ground that cannot be got to.
    Colour island;
    Colour scenery;
    Colour wall;
    Colour wallCell;
    Colour obstacle;
    Colour door;
    /// Nodes, and other marks that must stand out from the ground.
    Colour ink;
    /// Whatever the agent cannot use.
    Colour unusable;
    Colour route;
    Colour goal;
    Colour link;
    Colour subGraph;
    Colour selection;
    /// For widths and the like, which are no fault.
    Colour measure;
    Colour traffic;
    Colour warning;

    /// For text on the background.
    [[nodiscard]] Colour words() const { return background.red > 128 ? Colour{} : ink; }

    static Palette dark();
    static Palette light();

    friend bool operator==(const Palette&, const Palette&) = default;
};

/// The mark of a node in that state. Only the four states of nodes have a shape of their own, and those four look the
/// same in both themes.
Symbol symbolOf(Ink ink, const Palette& palette = Palette::dark());
/// From low, at 0, to high, at 1.
Colour rampColour(double share);

/// From near the goal, at 0, to far from it, at 1.
Colour heatColour(double share);

/// The map's own colour for it, else its material's, else the one that MapColours gives it.
Colour regionColour(const Palette& palette, const MapFile& map, const std::map<std::string, Rgb>& materials,
                    WorldView world, RegionId region);
Colour agentColour(const Palette& palette, const MapFile& map, const std::string& name);

} // namespace sightline
