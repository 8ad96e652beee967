#include "analysis/islands.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "render/painters/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

/// The level that the surface was baked from or, with none, the faces that were too steep for it.
void paintScenery(DrawList& list, const LoadedMap& map, double maxSlope, Colour colour) {
    const bool isBaked = !map.scenery.faces.empty();
    const Mesh& mesh = isBaked ? map.scenery : map.mesh;
    const double leastUpward = portable::cos(maxSlope * pi / 180);
    for (const MeshFace& face : mesh.faces) {
        const Vec3 normal = normalOf(mesh, face);
        if (isBaked || std::abs(normal.y) < leastUpward * length(normal) * (1 - 1e-9)) {
            std::vector<Vec3> corners;
            std::ranges::transform(face.vertices, std::back_inserter(corners),
                                   [&](std::uint32_t vertex) { return mesh.vertices[vertex]; });
            if (isBaked) {
                list.polygon(Kind::Scenery, corners, colour.mixed({}, 0.2), Finish::OneSided);
            } else {
                list.polygon(Kind::Solid, corners, colour, Finish::Plain);
            }
        }
    }
}

/// A slope that shares its plane with a neighbour. The faces of a hillside each have their own.
bool isRamp(SurfaceView surface, FaceId face) {
    const Vec2 gradient = surface.gradient(face);
    return length(gradient) > 0.1 && length(gradient) < 2 &&
           std::ranges::any_of(surface.neighbours(face), [&](FaceId beside) {
               return beside.valid() && distance(surface.gradient(beside), gradient) < 0.002 * length(gradient);
           });
}

/// Gives each face the colour of its region, lighter for each storey up, and another if it is on an island.
class FaceColours {
public:
    FaceColours(const Workspace& workspace, const Palette& palette)
        : surface_(workspace.world().surface()), storeys_(workspace.storeys()), palette_(palette),
          islands_(surveyIslands(workspace.session().world(), workspace.session().map())) {
        for (const RegionId region : workspace.world().regions()) {
            byRegion_.add(colourOfRegion(workspace, palette, workspace.layers().regions ? region : openGround));
        }
    }

    [[nodiscard]] Colour of(FaceId face) const {
        Colour colour = byRegion_[surface_.region(face)];
        if (!islands_[surface_.island(face)].isMainland) {
            colour = colour.mixed(palette_.island, 0.75);
        }
        if (storeys_.heights().size() < 2) {
            return colour;
        }
        const double rank = storeys_.rankOf(surface_.height({face, centroidOf(surface_.triangle(face))}));
        return colour.mixed(Colour::of(0xFFFFFF), 0.42 * rank);
    }

private:
    SurfaceView surface_;
    const Storeys& storeys_;
    const Palette& palette_;
    std::vector<IslandFacts> islands_;
    IdVector<RegionId, Colour> byRegion_;
};

} // namespace

Colour colourOfRegion(const Workspace& workspace, const Palette& palette, RegionId region) {
    const Session& session = workspace.session();
    return regionColour(palette, session.map(), session.source()->materialColours, workspace.world(), region);
}

std::vector<Vec3> lifted(SurfaceView surface, FaceId face, std::span<const Vec2> points) {
    std::vector<Vec3> corners;
    for (const Vec2 point : points) {
        corners.push_back(surface.position({face, point}));
    }
    return corners;
}

void paintSurface(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const WorldView world = workspace.world();
    const SurfaceView surface = world.surface();
    const FaceColours colours(workspace, palette);
    const auto finishOf = [&](FaceId face) {
        if (workspace.layers().regions && world.region(surface.region(face)).isRestricted) {
            return Finish::Hatched;
        }
        if (isRamp(surface, face)) {
            return Finish::Chevrons;
        }
        return workspace.isGridShown() ? Finish::Plain : Finish::Gridded;
    };
    const Vec3 thickness{0, surface.extent() / std::max(150.0, 3 * std::sqrt(surface.faceCount())), 0};
    // A baked surface lies on its level, which shows what is under it.
    const bool hasThickness = !workspace.layers().scenery || workspace.session().source()->scenery.faces.empty();
    for (const FaceId face : surface.faces()) {
        const std::array<Vec3, 3> corners = surface.corners(face);
        const std::array<FaceId, 3> neighbours = surface.neighbours(face);
        const Colour colour = colours.of(face);
        list.polygon(Kind::Solid, corners, colour, finishOf(face));
        for (std::size_t side = 0; side < 3; ++side) {
            if (neighbours[side].valid()) {
                continue;
            }
            const Vec3 from = corners[side];
            const Vec3 to = corners[(side + 1) % 3];
            if (hasThickness) {
                list.polygon(Kind::Solid, std::array{from, to, to - thickness, from - thickness},
                             colour.mixed({}, 0.2));
            }
            // Wide lines take four times as long to draw as hairlines, which matters on a large map.
            if (surface.faceCount() > 5000) {
                list.hairline(std::array{from, to}, palette.wall.faded(0.7));
            } else {
                list.line(Kind::Outline, std::array{from, to}, {palette.wall.faded(0.8), 1.3});
            }
        }
    }
    if (workspace.layers().scenery) {
        paintScenery(list, *workspace.session().source(), world.contents().maxSlope, palette.scenery);
    }
}

} // namespace sightline
