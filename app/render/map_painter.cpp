#include "render/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

Finish finishOf(const WorldState& world, RegionId region) {
    return world.costs().regions()[region].ground.gates != 0 ? Finish::Hatched : Finish::Gridded;
}

void paintScenery(DrawList& list, const Mesh& mesh, double maxSlope, Colour colour) {
    for (const MeshFace& face : mesh.faces) {
        std::vector<Vec3> corners;
        Vec3 normal;
        for (const std::uint32_t vertex : face.vertices) {
            corners.push_back(mesh.vertices[vertex]);
            normal = normal + cross(corners[corners.size() - std::min<std::size_t>(2, corners.size())] - corners[0],
                                    corners.back() - corners[0]);
        }
        if (std::abs(normal.y) < std::cos(maxSlope * pi / 180) * length(normal) * (1 - 1e-9)) {
            list.polygon(Kind::Solid, corners, colour);
        }
    }
}

std::vector<Vec3> lifted(const Surface& surface, FaceId face, std::span<const Vec2> points) {
    std::vector<Vec3> corners;
    for (const Vec2 point : points) {
        corners.push_back(surface.position({face, point}));
    }
    return corners;
}

void paintOutlineOnSurface(DrawList& list, const Surface& surface, const Footprint& footprint, const Pen& pen) {
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        for (const FaceId face : footprint.faces) {
            if (const auto part = clip(sideOf(footprint.outline, i), surface.triangle(face))) {
                list.line(Kind::Outline, lifted(surface, face, std::array{part->from, part->to}), pen);
            }
        }
    }
}

void paintZone(DrawList& list, const WorldState& world, const ZoneFootprint& zone, Colour colour) {
    const Polygon& outline = zone.outline;
    for (const CornerTriple& triple : triangulate(outline).value_or(std::vector<CornerTriple>{})) {
        const Triangle part{outline[triple[0]], outline[triple[1]], outline[triple[2]]};
        for (const FaceId face : zone.faces) {
            list.polygon(Kind::Decal, lifted(world.surface(), face, clip(part, world.surface().triangle(face))), colour,
                         finishOf(world, zone.region));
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

void paintLink(DrawList& list, const Link& link, Colour colour) {
    list.line(Kind::Stroke, arcOf(link.from, link.to), {colour, 2.5, !link.enabled});
    list.marker(link.from, {colour, link.oneWay ? Glyph::Dot : Glyph::Ring}, link.oneWay ? 7 : 14);
    list.marker(link.to, {colour, Glyph::Ring}, 14);
}

} // namespace

Colour colourOfRegion(Workspace& workspace, const Palette& palette, RegionId region) {
    const Session& session = workspace.session();
    return regionColour(palette, session.map(), session.document().materialColours(), workspace.world().costs(),
                        region);
}

void paintSurface(DrawList& list, Workspace& workspace, const Palette& palette) {
    const WorldState& world = workspace.world();
    const Surface& surface = world.surface();
    const bool showsRegions = workspace.layers().regions;
    IdVector<RegionId, Colour> colours;
    for (const RegionId region : world.costs().regions().ids()) {
        colours.add(showsRegions ? colourOfRegion(workspace, palette, region) : palette.openGround);
    }
    const Vec3 thickness{0, surface.bounds().longerSide() / std::max(150.0, 3 * std::sqrt(surface.faces().size())), 0};
    for (const Face& face : surface.faces()) {
        std::array<Vec3, 3> corners;
        std::ranges::transform(face.vertices, corners.begin(),
                               [&](VertexId vertex) { return surface.vertices()[vertex]; });
        list.polygon(Kind::Solid, corners, colours[face.region],
                     showsRegions ? finishOf(world, face.region) : Finish::Gridded);
        for (std::size_t side = 0; side < 3; ++side) {
            const Vec3 from = corners[side];
            const Vec3 to = corners[nextCorner(side)];
            if (face.neighbours[side].valid()) {
                continue;
            }
            list.polygon(Kind::Solid, std::array{from, to, to - thickness, from - thickness},
                         colours[face.region].mixed({}, 0.2));
            // Wide lines cost four times as much as hairlines, which tells on a large map.
            surface.faces().size() > 5000
                ? list.hairline(std::array{from, to}, palette.wall.faded(0.7))
                : list.line(Kind::Outline, std::array{from, to}, {palette.wall.faded(0.8), 1.3});
        }
    }
    paintScenery(list, *workspace.session().document().mesh(), world.contents().maxSlope, palette.scenery);
}

void paintObjects(DrawList& list, Workspace& workspace, const Palette& palette) {
    const WorldState& world = workspace.world();
    const MapFile& map = workspace.session().map();
    for (const Zone& zone : workspace.layers().regions ? std::span(world.contents().zones) : std::span<const Zone>{}) {
        const ZoneFootprint& footprint = world.terrain().zones()[world.zoneIds().at(zone.id)];
        paintZone(list, world, footprint, colourOfRegion(workspace, palette, footprint.region));
    }
    for (const Obstacle& obstacle : world.contents().obstacles) {
        const auto own = map.looks.obstacleColours.find(obstacle.id);
        paintObstacle(list, prismOf(world, map, ObjectKind::Obstacle, obstacle.id, obstacle.area),
                      own != map.looks.obstacleColours.end() ? Colour::of(own->second) : palette.obstacle,
                      obstacle.enabled);
    }
    for (const Link& link : world.contents().links) {
        paintLink(list, link, link.enabled ? palette.link : palette.unusable);
    }
    if (workspace.layers().subGraphs) {
        world.layout().subGraphs.all().forEach([&](FootprintId, const Footprint& footprint) {
            paintOutlineOnSurface(list, world.surface(), footprint, {palette.subGraph, 2, true});
        });
    }
}

} // namespace sightline
