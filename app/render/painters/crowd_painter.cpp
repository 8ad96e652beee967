#include "render/painters/painters.hpp"

namespace sightline {
namespace {

constexpr double trailSeconds = 4;
/// With more agents than this, trails would only cover the map. The chosen agent still has one.
constexpr std::size_t mostTrails = 200;

void paintTrail(DrawList& list, std::span<const Vec3> trail, Colour colour, double width) {
    for (std::size_t i = 1; i < trail.size(); ++i) {
        const double age = static_cast<double>(i) / static_cast<double>(trail.size());
        if (trail[i - 1] != trail[i]) {
            list.line(DrawList::Kind::Outline, trail.subspan(i - 1, 2), {colour.faded(0.9 - 0.7 * age), width});
        }
    }
}

} // namespace

Colour colourOf(const WalkerIdentity& who, const MapFile& map, const Palette& palette) {
    return who.colour ? Colour::of(*who.colour) : agentColour(palette, map, who.profile);
}

void paintCrowd(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const CrowdControl& crowd = workspace.crowd();
    const double pixel = workspace.camera().pixelSize();
    for (const Walker& walker : crowd.walkers()) {
        const bool isChosen = crowd.chosen() && crowd.chosen()->key == walker.who->key;
        const double radius = std::max(walker.who->radius, 2 * pixel);
        double height = std::min(2 * radius, 6 * pixel + radius / 2);
        Colour colour = colourOf(*walker.who, workspace.session().map(), palette);
        if (crowd.showsTrails && (isChosen || crowd.walkers().size() <= mostTrails)) {
            paintTrail(list,
                       crowd.log().trailOf(*walker.who, crowd.shownFrame(), isChosen ? 3 * trailSeconds : trailSeconds),
                       colour, isChosen ? 2.5 : 1.5);
        }
        // Those that have stopped lie flat, so that the ones on the move stand out.
        if (walker.progress != Progress::Travelling && walker.progress != Progress::Driven) {
            height *= 0.2;
            colour = walker.progress == Progress::Failed ? palette.warning : colour.mixed(palette.openGround, 0.4);
        }
        list.cylinder(walker.position, radius, height, colour, 8);
        if (isChosen) {
            list.marker(walker.position, {palette.selection, Glyph::Ring}, std::min(2 * radius / pixel + 10, 60.0));
        }
    }
}

} // namespace sightline
