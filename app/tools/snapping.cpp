#include "tools/snapping.hpp"

namespace sightline {

double gridStepOf(const Workspace& workspace) {
    const double fewPixels = 6 * workspace.camera().pixelSize();
    const double decade = portable::powerOfTenBelow(fewPixels);
    return workspace.snapping.gridStep.value_or(5 * decade <= fewPixels ? 5 * decade : decade);
}

Vec2 rounded(Vec2 point, double step) {
    // Dividing by a power of ten gives the double that the decimal would be read as; multiplying by 0.1 does not.
    const auto round = [&](double value) {
        if (step > 0) {
            value = std::round(value / step) * step;
        }
        return std::round(value * 1e6) / 1e6;
    };
    return {round(point.x), round(point.z)};
}

Vec3 snapped(const Workspace& workspace, Vec3 point, const std::optional<ObjectRef>& except) {
    Vec2 best = rounded(xz(point), gridStepOf(workspace));
    double reach = workspace.snapping.toCorners ? 7 * workspace.camera().pixelSize() : 0;
    const Box near = Box{xz(point), xz(point)}.grown(reach);
    const double rise = 4 * reach;
    const auto offer = [&](Vec3 corner) {
        if (std::abs(corner.y - point.y) <= rise && distance(xz(corner), xz(point)) < reach) {
            best = xz(corner);
            reach = distance(best, xz(point));
        }
    };
    const SurfaceView surface = workspace.world().surface();
    for (const FaceId face : surface.facesNear(near)) {
        for (const VertexId vertex : surface.vertexIds(face)) {
            if (surface.isOnWall(vertex)) {
                offer(surface.vertex(vertex));
            }
        }
    }
    const auto offerOutlines = [&](ObjectKind kind, const auto& items) {
        for (const auto& item : items) {
            // A door's lock has the door's id, and moves with it.
            if ((except && except->id == item.id) || listingOf(workspace.session().map(), {kind, item.id}).isHidden) {
                continue;
            }
            for (const Vec2 corner : item.area.outline) {
                offer(atHeight(corner, item.area.y));
            }
        }
    };
    const MapContents& contents = workspace.session().map().contents;
    offerOutlines(ObjectKind::Obstacle, contents.obstacles);
    offerOutlines(ObjectKind::Zone, contents.zones);
    offerOutlines(ObjectKind::SubGraph, contents.subGraphs);
    return atHeight(best, point.y);
}

Vec3 straightened(Vec3 from, Vec3 to) {
    constexpr double mostDrift = 0.06;
    const Vec2 run = xz(to - from);
    if (std::abs(run.x) < mostDrift * std::abs(run.z)) {
        to.x = from.x;
    } else if (std::abs(run.z) < mostDrift * std::abs(run.x)) {
        to.z = from.z;
    }
    return to;
}

double personsUnit(const Workspace& workspace) {
    if (const BakeSettings* bake = bakeSettingsOf(workspace.session().map())) {
        return bake->headroom / 2;
    }
    // A map of from 6 to 600 across is taken to be in metres.
    const double extent = workspace.world().surface().extent();
    return extent >= 6 && extent <= 600 ? 1 : portable::powerOfTenBelow(extent / 60 * std::sqrt(10));
}

Vec3 onGrid(const Workspace& workspace, Vec3 point) {
    const std::optional<Lattice>& lattice = workspace.session().source()->lattice;
    if (lattice && workspace.isGridShown()) {
        if (const auto cell = lattice->cellAt(xz(point))) {
            return atHeight(lattice->middleOf(*cell), 0);
        }
    }
    const SurfaceView surface = workspace.world().surface();
    const double step = gridStepOf(workspace);
    const auto floor = surface.project(atHeight(rounded(xz(point), step), point.y));
    if (!floor || std::abs(surface.height(*floor) - point.y) > 2 * step) {
        return point;
    }
    return atHeight(floor->point, rounded({surface.height(*floor), 0}, 1e-4).x);
}

} // namespace sightline
