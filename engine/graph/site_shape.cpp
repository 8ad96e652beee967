#include "graph/site_shape.hpp"

#include "geometry/morton.hpp"
#include "geometry/portable_order.hpp"
#include "geometry/tolerances.hpp"
#include "graph/markers.hpp"
#include "platform/parallel.hpp"
#include "surface/surroundings.hpp"

#include <tuple>

namespace sightline {
namespace {

void appendWallVertices(const Surface& surface, const Box& box, std::vector<Marker>& candidates) {
    surface.forEachFaceNear(box, [&](FaceId face) {
        for (std::size_t side = 0; side < 3; ++side) {
            const Vec2 point = surface.side(face, side).from;
            if (!surface.face(face).neighbours[side].valid() && box.contains(point)) {
                candidates.push_back({{face, point}, SiteKind::Corner});
            }
        }
    });
}

void appendObstacleVertices(const Terrain& terrain, const Box& box, std::vector<Marker>& candidates) {
    terrain.obstacles().forEachNear(box, [&](const Footprint& obstacle) {
        for (const Vec2 point : obstacle.outline) {
            if (!box.contains(point)) {
                continue;
            }
            for (const SurfacePoint& surfacePoint : surfacePointsOn(terrain.surface(), obstacle, point)) {
                candidates.push_back({surfacePoint, SiteKind::Corner});
            }
        }
    });
}

bool isOnOneGround(const Layout& layout, const Viewpoint& view) {
    const Terrain& terrain = layout.terrain;
    const Surface& surface = terrain.surface();
    const Ground first = layout.groundForAnyBody(view.surfacePoint().face);
    bool isOne = std::ranges::all_of(
        view.sectors, [&](const Sector& sector) { return layout.groundForAnyBody(sector.face) == first; });
    // The zones are found by where they lie and not by their cells, which differ between an edit and a rebuild.
    terrain.zones().forEachNear(Box{view.point, view.point}.grown(surface.epsilon()), [&](const Footprint& zone) {
        if (isOne && isNearOutline(zone.outline, view.point, surface.epsilon())) {
            const double y = surface.height(view.surfacePoint());
            const double slack = sameFloorEpsilons * surface.epsilon();
            isOne = y < zone.heights.low - slack || y > zone.heights.high + slack;
        }
    });
    return isOne;
}

SiteShape describeSite(const Layout& layout, SiteKind kind, Viewpoint view) {
    SiteShape site;
    site.kind = kind;
    site.view = std::move(view);
    site.subGraphs = membershipAt(layout, site.view.surfacePoint());
    site.horizon = layout.horizonAt(site.view.point);
    site.isTaut = kind == SiteKind::Corner && !layout.settings.textbook && site.subGraphs.size() <= 1 &&
                  isOnOneGround(layout, site.view);
    if (layout.terrain.mayTouchRestricted(site.view.point)) {
        const AccessRing ring(layout.terrain, site.view.surfacePoint());
        if (!ring.isUnrestricted()) {
            site.accessRing = ring;
        }
    }
    return site;
}

void appendLinkEnds(const Layout& layout, const Box& box, std::vector<SiteShape>& sites) {
    layout.links.forEach([&](LinkId id, const PlacedLink& placed) {
        for (std::uint8_t end = 0; placed.link.enabled && end < 2; ++end) {
            const std::optional<SurfacePoint>& surfacePoint = placed.ends[end];
            if (!surfacePoint || !box.contains(surfacePoint->point)) {
                continue;
            }
            // The end takes only its widest wedge. If it opened into two, a route could pass through it from one to the
            // other, through a gap of no width.
            if (const std::vector<Viewpoint> wedges = freeWedges(layout.terrain, *surfacePoint); !wedges.empty()) {
                sites.push_back(
                    describeSite(layout, SiteKind::LinkEnd, std::ranges::max(wedges, {}, &Viewpoint::angle)));
                sites.back().linkEnd = {id, end};
            }
        }
    });
}

/// Ground that a body cannot use is a wall to that body, so its corners need offset nodes too. Each gets a site that
/// has only the part of the wedge which the body can use.
void appendBarrierCorners(const Layout& layout, const Viewpoint& wedge, std::vector<SiteShape>& sites) {
    for (AccessMask left = layout.costs.barriers(); left != 0; left &= left - 1) {
        const AccessMask barrier = left & ~(left - 1);
        const auto isBarred = [&](const Sector& sector) {
            return (layout.terrain.bareGround(sector.face).requiredAccess & barrier) != 0;
        };
        std::vector<Sector> sectors = wedge.sectors;
        const auto firstBarred = std::ranges::find_if(sectors, isBarred);
        if (firstBarred == sectors.end()) {
            continue;
        }
        if (wedge.isAllRound) {
            std::ranges::rotate(sectors, firstBarred);
        }
        for (auto first = sectors.begin(); first != sectors.end();) {
            const auto end = std::find_if(first, sectors.end(), isBarred);
            if (Viewpoint part{wedge.point, {first, end}}; first != end && isReflex(part)) {
                sites.push_back(describeSite(layout, SiteKind::Corner, std::move(part)));
            }
            first = std::find_if_not(end, sectors.end(), isBarred);
        }
    }
}

std::vector<SiteShape> sitesAt(const Layout& layout, const Marker& candidate) {
    std::vector<SiteShape> sites;
    for (Viewpoint& wedge : freeWedges(layout.terrain, candidate.surfacePoint)) {
        appendBarrierCorners(layout, wedge, sites);
        const bool isCorner = isReflex(wedge);
        if (!isCorner && candidate.kind == SiteKind::Corner) {
            continue;
        }
        SiteShape site = describeSite(layout, isCorner ? SiteKind::Corner : candidate.kind, std::move(wedge));
        if (site.kind != SiteKind::Gateway || site.subGraphs.size() > 1) {
            sites.push_back(std::move(site));
        }
    }
    return sites;
}

/// A key that is equal for sites that stand in the same wedge of the same point.
auto wedgeKey(const SiteShape& site) {
    const Sector& first = site.view.sectors.front();
    return std::tuple(site.view.point.x, site.view.point.z, first.face, first.cone.right.x, first.cone.right.z,
                      site.view.sectors.size());
}

} // namespace

std::vector<SiteShape> findSites(const Layout& layout, const Box& box, const Workers& workers) {
    std::vector<Marker> candidates;
    appendWallVertices(layout.surface(), box, candidates);
    appendObstacleVertices(layout.terrain, box, candidates);
    appendMarkers(layout, box, candidates);

    std::vector<std::vector<SiteShape>> found(candidates.size());
    inParallel(candidates.size(), 256, workers, [&](std::size_t i) { found[i] = sitesAt(layout, candidates[i]); });

    // The nodes of a map that is small enough to follow by hand are numbered from left to right. Those of a larger one
    // are in Morton order, so that neighbours lie close in memory.
    const bool isLarge = candidates.size() > 500;
    std::vector<std::pair<std::uint32_t, SiteShape*>> order;
    for (std::vector<SiteShape>& some : found) {
        for (SiteShape& site : some) {
            order.emplace_back(isLarge ? mortonCode(layout.surface().bounds(), site.view.point) : 0, &site);
        }
    }
    portable::sort(order, [](const auto& a, const auto& b) {
        if (a.first != b.first) {
            return a.first < b.first;
        }
        return std::pair(wedgeKey(*a.second), a.second->kind) < std::pair(wedgeKey(*b.second), b.second->kind);
    });
    std::vector<SiteShape> sites;
    sites.reserve(order.size());
    for (const auto& [code, site] : order) {
        if (sites.empty() || wedgeKey(sites.back()) != wedgeKey(*site)) {
            sites.push_back(std::move(*site));
        }
    }
    appendLinkEnds(layout, box, sites);
    return sites;
}

Membership membershipAt(const Layout& layout, const SurfacePoint& surfacePoint) {
    Membership membership;
    if (layout.subGraphs.empty()) {
        return membership;
    }
    // A point on a border is a member of every sub-graph that touches it.
    Surroundings around(layout.surface(), surfacePoint);
    const std::vector<Surroundings::Part> parts = around.add(layout.subGraphs);
    for (const AngleRange& slice : around.slices()) {
        const FaceId face = around.faceTowards(slice.middle());
        const std::size_t countBefore = membership.size();
        for (const Surroundings::Part& part : parts) {
            if (part.face == face && part.angles.contains(slice.middle())) {
                membership.push_back(part.footprint);
            }
        }
        if (face.valid() && membership.size() == countBefore) {
            membership.emplace_back();
        }
    }
    std::ranges::sort(membership);
    membership.erase(std::unique(membership.begin(), membership.end()), membership.end());
    return membership;
}

bool shareSubGraph(const Membership& a, const Membership& b) {
    return a.empty() || b.empty() || std::ranges::find_first_of(a, b) != a.end();
}

std::optional<Box> rangeOf(const Layout& layout, const Membership& membership) {
    if (membership.empty() || !membership.back().valid()) {
        return std::nullopt;
    }
    Box range;
    for (const FootprintId id : membership) {
        range.include(layout.subGraphs[id].box);
    }
    return range.grown(subGraphMarginEpsilons * layout.surface().epsilon());
}

} // namespace sightline
