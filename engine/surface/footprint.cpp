#include "surface/footprint.hpp"

#include "geometry/disjoint_sets.hpp"
#include "geometry/number_text.hpp"
#include "geometry/portable_order.hpp"
#include "geometry/predicates.hpp"
#include "geometry/tolerances.hpp"
#include "surface/surface_builder.hpp"

#include <numeric>

namespace sightline {
namespace {

/// A face that shares area with the outline, and the heights of the shared part.
struct Overlap {
    FaceId face;
    HeightRange heights{infinity, -infinity};
};

std::vector<Triangle> trianglesOf(const Polygon& outline) {
    std::vector<Triangle> parts;
    for (const CornerTriple& triple : triangulate(outline).value_or(std::vector<CornerTriple>{})) {
        parts.push_back({outline[triple[0]], outline[triple[1]], outline[triple[2]]});
    }
    return parts;
}

std::optional<Overlap> overlapWith(const DetailMesh& surface, FaceId face, std::span<const Triangle> parts) {
    const Triangle triangle = surface.triangle(face);
    std::optional<Overlap> overlap;
    for (const Triangle& part : parts) {
        if (!interiorsOverlap(part, triangle)) {
            continue;
        }
        overlap = overlap.value_or(Overlap{face});
        if (surface.isLevel(face)) {
            const double y = surface.height({face, {}});
            return Overlap{face, {y, y}};
        }
        Polygon shared = clip(part, triangle);
        if (shared.empty()) {
            // Rounding can lose a sliver.
            shared.assign(triangle.begin(), triangle.end());
        }
        for (const Vec2 point : shared) {
            const double y = surface.height({face, point});
            overlap->heights = {std::min(overlap->heights.low, y), std::max(overlap->heights.high, y)};
        }
    }
    return overlap;
}

/// The sections of a face's side that lie in the outline.
std::vector<Segment> partsInside(const Segment& side, std::span<const Triangle> parts) {
    std::vector<Segment> segments;
    for (const Triangle& part : parts) {
        if (const auto inside = clip(side, part); inside && inside->from != inside->to) {
            segments.push_back(*inside);
        }
    }
    return segments;
}

/// Groups the overlaps that are joined to each other within the outline. Each group is one floor under the outline.
DisjointSets connectedPieces(const DetailMesh& surface, std::span<const Overlap> overlaps,
                             std::span<const Triangle> parts) {
    DisjointSets pieces(overlaps.size());
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId neighbour = surface.face(overlaps[i].face).neighbours[side];
            const auto other = std::ranges::lower_bound(overlaps, neighbour, {}, &Overlap::face);
            if (other != overlaps.end() && other->face == neighbour &&
                !partsInside(surface.side(overlaps[i].face, side), parts).empty()) {
                pieces.join(i, static_cast<std::size_t>(other - overlaps.begin()));
            }
        }
    }
    return pieces;
}

/// The faces of the floors that come within the area's vertical `reach` of its height, or else of the nearest floor.
std::vector<FaceId> facesWithinReach(const Area& area, std::span<const Overlap> overlaps, DisjointSets pieces) {
    std::vector<double> gaps(overlaps.size(), infinity);
    double nearest = infinity;
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
        double& gap = gaps[pieces.groupOf(i)];
        gap = std::min(gap, std::max(overlaps[i].heights.low - area.y, area.y - overlaps[i].heights.high));
        nearest = std::min(nearest, gap);
    }
    std::vector<FaceId> faces;
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
        if (gaps[pieces.groupOf(i)] <= std::max(area.reach, nearest)) {
            faces.push_back(overlaps[i].face);
        }
    }
    return faces;
}

std::vector<Segment> findCuts(const DetailMesh& surface, const Footprint& footprint, std::span<const Triangle> parts) {
    std::vector<Segment> cuts;
    for (const FaceId face : footprint.detailFaces) {
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId neighbour = surface.face(face).neighbours[side];
            if (neighbour.valid() && !footprint.coversDetail(neighbour) && overlapWith(surface, neighbour, parts)) {
                std::ranges::copy(partsInside(surface.side(face, side), parts), std::back_inserter(cuts));
            }
        }
    }
    return cuts;
}

/// Whether the segment passes through the inside of the triangle.
bool cutsInto(const Segment& segment, const Triangle& triangle) {
    int least = 1;
    int most = -1;
    for (std::size_t i = 0; i < 3; ++i) {
        const Segment side = sideOf(triangle, i);
        if (orientation(side.from, side.to, segment.from) <= 0 && orientation(side.from, side.to, segment.to) <= 0) {
            return false;
        }
        const int corner = orientation(segment.from, segment.to, side.from);
        least = std::min(least, corner);
        most = std::max(most, corner);
    }
    return least < 0 && most > 0;
}

bool liesWithin(const Triangle& overlapping, const Polygon& outline) {
    const Box box = boxOf(overlapping);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (const Segment side = sideOf(outline, i); box.overlaps(side.box()) && cutsInto(side, overlapping)) {
            return false;
        }
    }
    return true;
}

/// Whether a cell that overlaps this part of the outline is on a floor that the footprint covers.
bool isOnCoveredFloor(const Surface& surface, const Footprint& footprint, FaceId cell, const Triangle& part) {
    if (const FaceId sole = surface.soleDetailOf(cell); sole.valid()) {
        return footprint.coversDetail(sole);
    }
    Polygon shared = clip(surface.triangle(cell), part);
    if (shared.empty()) {
        // Rounding can lose a sliver.
        shared.push_back(pulledInto(surface.triangle(cell), part[0]));
    }
    const Vec2 middle = std::reduce(shared.begin(), shared.end(), Vec2{}, [](Vec2 a, Vec2 b) { return a + b; }) *
                        (1 / static_cast<double>(shared.size()));
    const SurfacePoint sample = surface.toDetail({cell, middle});
    if (interiorsOverlap(part, surface.detail().triangle(sample.face))) {
        return footprint.coversDetail(sample.face);
    }
    // The sample of a sliver has been rounded out of the outline, so only its height is left to judge by.
    const double y = surface.detail().height(sample);
    const double slack = sameFloorEpsilons * surface.epsilon();
    return y >= footprint.heights.low - slack && y <= footprint.heights.high + slack;
}

Result<> validateOutline(const Polygon& given) {
    if (given.size() > maxOutlineCorners) {
        return failure("the outline has more than " + std::to_string(maxOutlineCorners) + " corners");
    }
    for (const Vec2 corner : given) {
        if (!isInRange(atHeight(corner, 0))) {
            return failure("the corner " + toText(corner) + " is not within " + toText(maxCoordinate) +
                           " of the origin");
        }
    }
    const Polygon outline = tidied(given);
    if (outline.size() < 3) {
        return failure("the outline needs at least 3 different corners");
    }
    if (const auto sides = findSelfContact(outline)) {
        const auto describe = [&](std::size_t side) {
            return toText(sideOf(outline, side).from) + " to " + toText(sideOf(outline, side).to);
        };
        return failure("the outline crosses itself: the side from " + describe((*sides)[0]) + " meets the side from " +
                       describe((*sides)[1]));
    }
    return {};
}

} // namespace

Result<> validate(const Area& area) {
    if (!std::isfinite(area.y)) {
        return failure("\"y\" is not a finite number");
    }
    if (std::isnan(area.reach) || area.reach < 0) {
        return failure("\"reach\" is " + toText(area.reach) + ", but must be 0 or more");
    }
    if (area.yRange && !std::islessequal(area.yRange->low, area.yRange->high)) {
        return failure("\"y_range\" must give the lower height first");
    }
    return validateOutline(area.outline);
}

Footprint makeFootprint(const Surface& surface, std::string id, const Area& area) {
    const DetailMesh& detail = surface.detail();
    Footprint footprint;
    footprint.id = std::move(id);
    footprint.outline = tidied(area.outline);
    footprint.box = boxOf(footprint.outline);
    const std::vector<Triangle> parts = trianglesOf(footprint.outline);

    std::vector<Overlap> overlaps;
    detail.forEachFaceNear(footprint.box, [&](FaceId face) {
        if (const auto overlap = overlapWith(detail, face, parts)) {
            overlaps.push_back(*overlap);
        }
    });
    portable::sort(overlaps, {}, &Overlap::face);
    std::vector<Overlap> inRange = overlaps;
    if (const auto range = area.yRange) {
        std::erase_if(inRange, [&](const Overlap& overlap) {
            return overlap.heights.high < range->low || overlap.heights.low > range->high;
        });
    }
    footprint.detailFaces = facesWithinReach(area, inRange, connectedPieces(detail, inRange, parts));
    footprint.drawn = area;
    footprint.drawn.outline = footprint.outline;
    for (const auto& [face, heights] : overlaps) {
        if (footprint.coversDetail(face)) {
            footprint.heights = {std::min(footprint.heights.low, heights.low),
                                 std::max(footprint.heights.high, heights.high)};
            footprint.islands.insert(detail.island(face));
        }
    }
    footprint.excludesAFloor = std::ranges::any_of(overlaps, [&](const Overlap& overlap) {
        return footprint.islands.contains(detail.island(overlap.face)) && !footprint.coversDetail(overlap.face);
    });
    if (area.yRange) {
        footprint.cuts = findCuts(detail, footprint, parts);
    }
    layOnCells(surface, footprint);
    return footprint;
}

void layOnCells(const Surface& surface, Footprint& footprint) {
    const std::vector<Triangle> parts = trianglesOf(footprint.outline);
    footprint.faces.clear();
    surface.forEachFaceNear(footprint.box, [&](FaceId cell) {
        if (!footprint.islands.contains(surface.island(cell))) {
            return;
        }
        const Triangle triangle = surface.triangle(cell);
        if (std::ranges::any_of(parts, [&](const Triangle& part) {
                return interiorsOverlap(part, triangle) &&
                       (!footprint.excludesAFloor || isOnCoveredFloor(surface, footprint, cell, part));
            })) {
            footprint.faces.push_back(cell);
        }
    });
    std::ranges::sort(footprint.faces);
    footprint.filled = footprint.faces;
    std::erase_if(footprint.filled,
                  [&](FaceId cell) { return !liesWithin(surface.triangle(cell), footprint.outline); });
}

bool fitsCells(const Surface& surface, const Footprint& footprint) {
    const auto isWhole = [&](FaceId cell) { return surface.soleDetailOf(cell).valid(); };
    return footprint.cuts.empty() ||
           (footprint.faces.size() == footprint.detailFaces.size() && std::ranges::all_of(footprint.faces, isWhole));
}

std::vector<SurfacePoint> surfacePointsOn(const Surface& surface, const Footprint& footprint, Vec2 point) {
    std::vector<SurfacePoint> surfacePoints;
    const Box spot = Box{point, point}.grown(surface.epsilon());
    const auto tryCell = [&](FaceId face) {
        const Triangle triangle = surface.triangle(face);
        if (!boxOf(triangle).overlaps(spot) || !footprint.covers(face) ||
            !(triangleContains(triangle, point) || isNearOutline(triangle, point, surface.epsilon()))) {
            return;
        }
        if (const auto surfacePoint = surface.locateNear(face, point)) {
            surfacePoints.push_back(*surfacePoint);
        }
    };
    // The index would also visit the cells of every other floor.
    if (constexpr std::size_t few = 32; footprint.faces.size() <= few) {
        std::ranges::for_each(footprint.faces, tryCell);
    } else {
        surface.forEachFaceNear(spot, tryCell);
    }
    return surfacePoints;
}

} // namespace sightline
