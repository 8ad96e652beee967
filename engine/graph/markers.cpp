#include "graph/markers.hpp"

#include "geometry/disjoint_sets.hpp"
#include "geometry/tolerances.hpp"
#include "graph/border_crossings.hpp"
#include "graph/relays.hpp"

namespace sightline {
namespace {

std::size_t intervalsIn(double length, double spacing) {
    // Bounds the work for an outline that lies mostly off the map.
    constexpr double most = 1e5;
    return static_cast<std::size_t>(std::clamp(std::ceil(length / spacing - roundingSlack), 1.0, most));
}

double fraction(std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

/// A stretch of one ground, as seen from above.
struct Patch {
    double area = 0;
    double perimeter = 0;
};

/// The greatest distance between nodes along a patch's border. It follows from the patch, so that a road gives the same
/// routes on a large map as on a small one.
double spacingRound(const Layout& layout, const Patch& patch) {
    if (layout.settings.borderSpacing) {
        return *layout.settings.borderSpacing;
    }
    // Closer than about an agent's width, more nodes gain nothing that refinement does not. A tiny map is taken to be
    // in larger units.
    const double finest = std::min(1.5, layout.surface().bounds().longerSide() / 20);
    const double width = 2 * patch.area / patch.perimeter;
    return std::max({std::min(std::sqrt(patch.area) / 10, width), finest, patch.perimeter / 2000});
}

double spacingRound(const Layout& layout, const Polygon& outline) {
    Patch patch{signedArea(outline)};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        patch.perimeter += distance(sideOf(outline, i).from, sideOf(outline, i).to);
    }
    return spacingRound(layout, patch);
}

/// For each cell, the spacing round the patch of the mesh's own ground that it is part of.
IdVector<FaceId, double> spacingsByCell(const Layout& layout) {
    const Surface& surface = layout.surface();
    const auto isInside = [&](FaceId face, FaceId beside) {
        return beside.valid() && layout.groundForAnyBody(face) == layout.groundForAnyBody(beside);
    };
    DisjointSets groups(surface.faces().size());
    for (const FaceId face : surface.faces().ids()) {
        for (const FaceId beside : surface.face(face).neighbours) {
            if (isInside(face, beside)) {
                groups.join(face.index, beside.index);
            }
        }
    }
    std::vector<Patch> patches(surface.faces().size());
    for (const FaceId face : surface.faces().ids()) {
        Patch& patch = patches[groups.groupOf(face.index)];
        patch.area += signedArea(surface.triangle(face));
        for (std::size_t side = 0; side < 3; ++side) {
            if (!isInside(face, surface.face(face).neighbours[side])) {
                patch.perimeter += distance(surface.side(face, side).from, surface.side(face, side).to);
            }
        }
    }
    IdVector<FaceId, double> spacings;
    for (const FaceId face : surface.faces().ids()) {
        spacings.add(spacingRound(layout, patches[groups.groupOf(face.index)]));
    }
    return spacings;
}

/// The sides of the mesh where the ground changes.
class BorderNetwork {
public:
    explicit BorderNetwork(const Layout& layout) : surface_(layout.surface()) {
        const IdVector<FaceId, double> spacings = spacingsByCell(layout);
        for (const FaceId id : surface_.faces().ids()) {
            const Face& face = surface_.face(id);
            for (std::size_t side = 0; side < 3; ++side) {
                const FaceId other = face.neighbours[side];
                if (other.valid() && layout.groundForAnyBody(id) != layout.groundForAnyBody(other)) {
                    steps_[face.vertices[side]].push_back(
                        {face.vertices[nextCorner(side)], id, std::min(spacings[id], spacings[other])});
                }
            }
        }
    }

    void appendMarkers(std::vector<Marker>& markers) const {
        for (const auto& [vertex, steps] : steps_) {
            if (!isBend(vertex)) {
                continue;
            }
            markers.push_back({{steps.front().face, surface_.point(vertex)}});
            for (const Step& step : steps) {
                const std::vector<Step> run = straightRun(vertex, step);
                if (vertex < run.back().to) {
                    appendAlong(vertex, run, step.spacing, markers);
                }
            }
        }
    }

private:
    struct Step {
        VertexId to;
        FaceId face;
        double spacing = 0;
    };

    [[nodiscard]] bool isBend(VertexId vertex) const {
        const std::vector<Step>& steps = steps_.at(vertex);
        if (steps.size() != 2) {
            return true;
        }
        const Segment chord{surface_.point(steps[0].to), surface_.point(steps[1].to)};
        return std::sqrt(squaredDistance(chord, surface_.point(vertex))) > collinearEpsilons * surface_.epsilon();
    }

    [[nodiscard]] std::vector<Step> straightRun(VertexId from, const Step& first) const {
        std::vector<Step> run{first};
        while (!isBend(run.back().to)) {
            const std::vector<Step>& onward = steps_.at(run.back().to);
            const Step next = onward[0].to == from ? onward[1] : onward[0];
            from = run.back().to;
            run.push_back(next);
        }
        return run;
    }

    void appendAlong(VertexId from, std::span<const Step> run, double spacing, std::vector<Marker>& markers) const {
        const Segment line{surface_.point(from), surface_.point(run.back().to)};
        const std::size_t intervals = intervalsIn(distance(line.from, line.to), spacing);
        std::size_t step = 0;
        for (std::size_t i = 1; i < intervals; ++i) {
            while (projection(line, surface_.point(run[step].to)) < fraction(i, intervals)) {
                ++step;
            }
            if (const auto surfacePoint = surface_.locateNear(run[step].face, line.at(fraction(i, intervals)))) {
                markers.push_back({*surfacePoint});
            }
        }
    }

    const Surface& surface_;

    std::map<VertexId, std::vector<Step>> steps_;
};

/// Any vertex of the ground that bars a body may be a corner to that body.
void appendBarrierVertices(const Layout& layout, std::vector<Marker>& markers) {
    const Surface& surface = layout.surface();
    const AccessMask barriers = layout.costs.barriers();
    std::vector<bool> isListed(surface.vertices().size());
    for (const FaceId face : surface.faces().ids()) {
        for (const VertexId vertex : surface.face(face).vertices) {
            if ((layout.terrain.bareGround(face).requiredAccess & barriers) != 0 && !isListed[vertex.index]) {
                isListed[vertex.index] = true;
                markers.push_back({{face, surface.point(vertex)}, SiteKind::Corner});
            }
        }
    }
}

bool isNearSlope(const Surface& surface, Vec2 point, double within) {
    bool found = false;
    surface.detail().forEachFaceNear(Box{point, point}.grown(within),
                                     [&](FaceId face) { found = found || !surface.detail().isLevel(face); });
    return found;
}

/// Alternate rows are staggered, which spreads the directions between neighbours more evenly than squares do.
void appendInteriorMarkers(const Surface& surface, double spacing, std::vector<Marker>& markers) {
    const Box& bounds = surface.bounds();
    const std::size_t rows = intervalsIn(bounds.size().z, spacing);
    const std::size_t columns = intervalsIn(bounds.size().x, spacing);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const Vec2 point =
                bounds.low + Vec2{bounds.size().x * fraction(4 * column + 1 + 2 * (row % 2), 4 * columns),
                                  bounds.size().z * fraction(2 * row + 1, 2 * rows)};
            if (!isNearSlope(surface, point, spacing)) {
                continue;
            }
            for (const SurfacePoint& surfacePoint : surface.floorsAt(point)) {
                markers.push_back({surfacePoint, SiteKind::Interior});
            }
        }
    }
}

/// The parameters, from 0 to 1 and in rising order, at which walls and obstacles cross the line. Both its ends are
/// included.
std::vector<double> openingEnds(const Terrain& terrain, const Segment& line) {
    std::vector<double> ends{0, 1};
    const auto cutBy = [&](const Segment& solid) {
        if (const auto t = crossingParameter(line, solid); t && *t > 0 && *t < 1) {
            ends.push_back(*t);
        }
    };
    terrain.surface().forEachFaceNear(line.box(), [&](FaceId face) {
        for (std::size_t side = 0; side < 3; ++side) {
            if (!terrain.surface().face(face).neighbours[side].valid()) {
                cutBy(terrain.surface().side(face, side));
            }
        }
    });
    terrain.obstacles().forEachNear(line.box(), [&](const Footprint& obstacle) {
        for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
            cutBy(sideOf(obstacle.outline, i));
        }
    });
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    return ends;
}

/// Evenly spaced along a zone's side, from its first corner on.
std::vector<Vec2> borderPoints(const Segment& side, double spacing) {
    const std::size_t intervals = intervalsIn(distance(side.from, side.to), spacing);
    std::vector<Vec2> points;
    points.reserve(intervals);
    for (std::size_t i = 0; i < intervals; ++i) {
        points.push_back(side.at(fraction(i, intervals)));
    }
    return points;
}

/// Every opening gets an odd number of gateways, so that one stands in its middle, where the widest agents pass.
std::vector<Vec2> gatewayPoints(const Layout& layout, Segment side) {
    const double spacing = layout.settings.borderSpacing.value_or(
        std::min(layout.surface().bounds().longerSide() / 40, std::max(distance(side.from, side.to) / 5, 1.5)));
    // Two sub-graphs run along a shared side in opposite directions, and must agree on its points to the last bit.
    if (std::pair(side.to.x, side.to.z) < std::pair(side.from.x, side.from.z)) {
        std::swap(side.from, side.to);
    }
    const std::vector<double> ends = openingEnds(layout.terrain, side);
    std::vector<Vec2> points;
    for (std::size_t opening = 1; opening < ends.size(); ++opening) {
        const Segment span{side.at(ends[opening - 1]), side.at(ends[opening])};
        const std::size_t count = intervalsIn(distance(span.from, span.to), spacing) | 1U;
        for (std::size_t i = 0; i < count; ++i) {
            points.push_back(span.at(fraction(2 * i + 1, 2 * count)));
        }
    }
    return points;
}

void appendOutlineMarkers(const Layout& layout, const Footprint& footprint, SiteKind kind, const Box& box,
                          std::vector<Marker>& markers) {
    // Welding can change the outline a little, and that must not move the markers far from the edit.
    const double spacing = spacingRound(layout, footprint.drawn.outline);
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        const Segment side = sideOf(footprint.outline, i);
        const std::vector<Vec2> points =
            kind == SiteKind::Gateway ? gatewayPoints(layout, side) : borderPoints(side, spacing);
        for (const Vec2 point : points) {
            if (!box.contains(point)) {
                continue;
            }
            for (const SurfacePoint& surfacePoint : surfacePointsOn(layout.surface(), footprint, point)) {
                markers.push_back({surfacePoint, kind});
            }
        }
    }
}

} // namespace

std::vector<Marker> findSurfaceMarkers(const Layout& layout) {
    std::vector<Marker> markers;
    BorderNetwork(layout).appendMarkers(markers);
    appendBarrierVertices(layout, markers);
    if (layout.settings.interiorSpacing) {
        appendInteriorMarkers(layout.surface(), *layout.settings.interiorSpacing, markers);
    }
    return markers;
}

void appendMarkers(const Layout& layout, const Box& box, std::vector<Marker>& markers) {
    std::ranges::copy_if(layout.surfaceMarkers, std::back_inserter(markers),
                         [&](const Marker& marker) { return box.contains(marker.surfacePoint.point); });
    // A marker can be rounded to just outside its outline's box.
    const Box wider = box.grown(layout.surface().epsilon());
    std::vector<Marker> near;
    layout.terrain.zones().forEachNear(
        wider, [&](const Footprint& zone) { appendOutlineMarkers(layout, zone, SiteKind::Border, wider, near); });
    appendBorderCrossings(layout, wider, near);
    layout.subGraphs.forEachNear(wider, [&](const Footprint& subGraph) {
        appendOutlineMarkers(layout, subGraph, SiteKind::Gateway, wider, near);
    });
    if (layout.horizons) {
        for (const Segment& side : layout.horizons->sidesMeeting(wider)) {
            appendRelays(layout.terrain, side, near);
        }
    }
    std::ranges::copy_if(near, std::back_inserter(markers),
                         [&](const Marker& marker) { return box.contains(marker.surfacePoint.point); });
}

Box markerInfluence(const Layout& layout, const Box& box) {
    Box influence = box;
    layout.subGraphs.all().forEach([&](FootprintId, const Footprint& subGraph) {
        for (std::size_t i = 0; i < subGraph.outline.size(); ++i) {
            if (const Segment side = sideOf(subGraph.outline, i); meets(side, box)) {
                influence.include(side.box().grown(layout.surface().epsilon()));
            }
        }
    });
    if (layout.horizons) {
        for (const Segment& side : layout.horizons->sidesMeeting(box)) {
            influence.include(side.box().grown(layout.surface().epsilon()));
        }
    }
    return influence;
}

} // namespace sightline
