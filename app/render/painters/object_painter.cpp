#include "document/doors.hpp"
#include "render/painters/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

Finish finishOf(WorldView world, RegionId region) {
    return world.region(region).isRestricted ? Finish::Hatched : Finish::Gridded;
}

void paintOutlineOnSurface(DrawList& list, SurfaceView surface, const FootprintView& footprint, const Pen& pen) {
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        for (const FaceId face : footprint.faces) {
            if (const auto part = clip(sideOf(footprint.outline, i), surface.triangle(face))) {
                list.line(Kind::Outline, lifted(surface, face, std::array{part->from, part->to}), pen);
            }
        }
    }
}

void paintZone(DrawList& list, WorldView world, const FootprintView& zone, RegionId region, Colour colour) {
    const Polygon outline(zone.outline.begin(), zone.outline.end());
    for (const CornerTriple& triple : triangulate(outline).value_or(std::vector<CornerTriple>{})) {
        const Triangle part{outline[triple[0]], outline[triple[1]], outline[triple[2]]};
        for (const FaceId face : zone.faces) {
            list.polygon(Kind::Decal, lifted(world.surface(), face, clip(part, world.surface().triangle(face))), colour,
                         finishOf(world, region));
        }
    }
    paintOutlineOnSurface(list, world.surface(), zone, {colour.mixed({}, 0.25), 1.2});
}

void paintObstacle(DrawList& list, const Prism& prism, Colour colour, bool isEnabled) {
    const Pen pen = isEnabled ? Pen{colour.mixed({}, 0.45), 1} : Pen{colour, 1.2, true};
    if (isEnabled) {
        list.prism(prism.outline, prism.bottom, prism.top, colour);
    }
    for (std::size_t i = 0; i < prism.outline.size(); ++i) {
        const auto [from, to] = sideOf(prism.outline, i);
        list.line(Kind::Outline,
                  std::array{atHeight(from, prism.bottom), atHeight(from, prism.top), atHeight(to, prism.top)}, pen);
        list.line(Kind::Outline, std::array{atHeight(from, prism.bottom), atHeight(to, prism.bottom)}, pen);
    }
}

/// A shut door is a solid. An open one is a frame, with its leaf swung aside.
void paintDoor(DrawList& list, const Obstacle& door, const Prism& prism, Colour colour) {
    if (door.enabled) {
        paintObstacle(list, prism, colour, true);
        return;
    }
    const Segment posts = doorwayOf(door).posts;
    list.line(Kind::Outline,
              std::array{atHeight(posts.from, prism.bottom), atHeight(posts.from, prism.top),
                         atHeight(posts.to, prism.top), atHeight(posts.to, prism.bottom)},
              {colour, 2.5});
    std::vector<Vec3> swing;
    for (int step = 0; step <= 8; ++step) {
        swing.push_back(atHeight(posts.from + rotated(posts.to - posts.from, step * pi / 16), prism.bottom));
    }
    list.line(Kind::Outline, swing, {colour.faded(0.7), 1.2});
    list.line(Kind::Outline, std::array{swing.back(), atHeight(posts.from, prism.bottom)}, {colour, 2.5});
}

void paintLink(DrawList& list, const Link& link, Colour colour) {
    list.line(Kind::Stroke, arcOf(link.from, link.to), {colour, 2.5, !link.enabled});
    if (link.oneWay) {
        list.marker(link.from, {colour, Glyph::Dot}, 7);
    } else {
        list.marker(link.from, {colour, Glyph::Ring}, 14);
    }
    list.marker(link.to, {colour, Glyph::Ring}, 14);
}

void paintDoorOrObstacle(DrawList& list, const Workspace& workspace, const Obstacle& obstacle, const Palette& palette) {
    const MapFile& map = workspace.session().map();
    const auto own = map.looks.obstacleColours.find(obstacle.id);
    const auto colourOr = [&](Colour usual) {
        return own != map.looks.obstacleColours.end() ? Colour::of(own->second) : usual;
    };
    if (isDoor(map, {ObjectKind::Obstacle, obstacle.id})) {
        paintDoor(list, obstacle, prismOf(workspace, obstacle), colourOr(palette.door));
    } else {
        const Colour usual = obstacle.isHole && obstacle.enabled ? palette.background : palette.obstacle;
        paintObstacle(list, prismOf(workspace, obstacle), colourOr(usual), obstacle.enabled);
    }
}

} // namespace

void paintObjects(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const WorldView world = workspace.world();
    const MapFile& map = workspace.session().map();
    const auto isShown = [&](ObjectKind kind, const std::string& id) { return !listingOf(map, {kind, id}).isHidden; };
    for (const Zone& zone : world.contents().zones) {
        if (workspace.layers().regions && isShown(ObjectKind::Zone, zone.id)) {
            const RegionId region = world.regionNamed(zone.region);
            const bool isLock = isLockOfDoor(map, {ObjectKind::Zone, zone.id});
            paintZone(list, world, world.zoneFootprint(zone.id), region,
                      isLock ? palette.door : colourOfRegion(workspace, palette, region));
        }
    }
    for (const Obstacle& obstacle : world.contents().obstacles) {
        if (isShown(ObjectKind::Obstacle, obstacle.id)) {
            paintDoorOrObstacle(list, workspace, obstacle, palette);
        }
    }
    for (const Link& link : world.contents().links) {
        if (isShown(ObjectKind::Link, link.id)) {
            paintLink(list, link, link.enabled ? palette.link : palette.unusable);
        }
    }
    for (const FootprintView& footprint : world.subGraphFootprints()) {
        if (!isShown(ObjectKind::SubGraph, std::string(footprint.id))) {
            continue;
        }
        paintOutlineOnSurface(list, world.surface(), footprint, {palette.subGraph, 2, true});
    }
}

} // namespace sightline
