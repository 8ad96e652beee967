#include "render/palette.hpp"

#include "document/colours.hpp"

namespace sightline {
namespace {

std::uint8_t toByte(double value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0)));
}

Colour along(const std::array<Rgb, 4>& stops, double share) {
    const double position = std::clamp(std::isfinite(share) ? share : 0, 0.0, 0.9999) * 3;
    const auto below = static_cast<std::size_t>(position);
    return Colour::of(stops[below]).mixed(Colour::of(stops[below + 1]), position - std::floor(position));
}

} // namespace

Colour Colour::faded(double opacity) const {
    return {red, green, blue, toByte(alpha * opacity)};
}

Colour Colour::mixed(Colour other, double share) const {
    const auto mix = [&](std::uint8_t from, std::uint8_t to) { return toByte(from + (to - from) * share); };
    return {mix(red, other.red), mix(green, other.green), mix(blue, other.blue), alpha};
}

Palette Palette::dark() {
    return {.background = Colour::of(0x12151A),
            .openGround = Colour::of(0x4F5A66),
            .bakedGround = Colour::of(0x3A8CA6),
            .island = Colour::of(0x8A63B8),
            .scenery = Colour::of(0x74757A),
            .wall = Colour::of(0xB9C2CE),
            .wallCell = Colour::of(0x1E232B),
            .obstacle = Colour::of(0xC9A36B),
            .door = Colour::of(0x4FC2B0),
            .ink = Colour::of(0xF2F5F8),
            .unusable = Colour::of(0x8D939B),
            .route = Colour::of(0xFFE45C),
            .goal = Colour::of(0xFF6B9A),
            .link = Colour::of(0xC79BFF),
            .subGraph = Colour::of(0x7FE0E8),
            .selection = Colour::of(0x66B3FF),
            .measure = Colour::of(0xBFF4FF),
            .traffic = Colour::of(0xFFC24A),
            .warning = Colour::of(0xFF6A55)};
}

Palette Palette::light() {
    Palette palette = dark();
    palette.background = Colour::of(0xE6EAF0);
    palette.openGround = Colour::of(0x77828F);
    palette.scenery = Colour::of(0x9A9DA4);
    palette.wall = Colour::of(0x2C333C);
    palette.unusable = Colour::of(0xA9AEB5);
    palette.selection = Colour::of(0x0A7CFF);
    return palette;
}

Symbol symbolOf(Ink ink, const Palette& palette) {
    // The first four are from Okabe and Ito's set of colours, which stay distinct under colour blindness.
    switch (ink) {
    case Ink::Open:
        return {Colour::of(0xF2A900), Glyph::TriangleUp};
    case Ink::Stale:
        return {Colour::of(0xF0551E), Glyph::TriangleDown};
    case Ink::Waiting:
        return {Colour::of(0x56B4E9), Glyph::Diamond};
    case Ink::Closed:
        return {Colour::of(0x00BE8A), Glyph::Square};
    case Ink::BestSoFar:
        return {palette.route};
    case Ink::Highlight:
        return {palette.selection};
    case Ink::Kept:
        return {Colour::of(0x76908B), Glyph::Square};
    case Ink::Redone:
        return {palette.ink, Glyph::Ring};
    case Ink::Changed:
        return {Colour::of(0xF08CFF)};
    case Ink::Blocked:
        break;
    }
    return {palette.warning};
}

Colour rampColour(double share) {
    // Lightness rises all the way, so the order survives in grey.
    return along({0xD6409F, 0xA98BFF, 0x6FD3FF, 0xE4FFF4}, share);
}

Colour heatColour(double share) {
    return along({0xF5D061, 0xE0703C, 0x8E2F6E, 0x25215A}, share);
}

Colour regionColour(const Palette& palette, const MapFile& map, const std::map<std::string, Rgb>& materials,
                    WorldView world, RegionId region) {

    const std::string name(world.region(region).name);
    if (const auto own = map.looks.regionColours.find(name); own != map.looks.regionColours.end()) {
        return Colour::of(own->second);
    }
    const Colour plain = bakeSettingsOf(map) != nullptr ? palette.bakedGround : palette.openGround;
    const bool isPlain = name.empty() || (bakeSettingsOf(map) != nullptr && !map.contents.regions.contains(name));
    if (isPlain) {
        return plain;
    }
    // Exporters favour near-white, on which the marks would not show.
    if (const auto material = materials.find(name); material != materials.end()) {
        return Colour::of(material->second).mixed(palette.openGround, 0.55);
    }
    return Colour::of(MapColours(map).ofRegion(name));
}

Colour agentColour(const Palette& palette, const MapFile& map, const std::string& name) {
    const std::optional<Rgb> own = MapColours(map).ofAgent(name);
    return own ? Colour::of(*own) : palette.route;
}

} // namespace sightline
