#include "surface/terrain.hpp"

#include "surface/cells.hpp"
#include "surface/sectors.hpp"

namespace sightline {
namespace {

/// Visits the zones that hold the point, and returns the one that is on top.
template <class Visit>
const ZoneFootprint* visitZonesAt(const Terrain& terrain, const SurfacePoint& surfacePoint, const Visit& visit) {
    const ZoneFootprint* top = nullptr;
    for (const FootprintId id : terrain.zones().on(surfacePoint.face)) {
        const ZoneFootprint& zone = terrain.zones()[id];
        if (zone.box.contains(surfacePoint.point) &&
            containment(zone.outline, surfacePoint.point) == Containment::Inside) {
            visit(zone);
            if (top == nullptr || zone.layer > top->layer) {
                top = &zone;
            }
        }
    }
    return top;
}

} // namespace

Terrain::Terrain(std::shared_ptr<const DetailMesh> detail, IdVector<RegionId, Ground> grounds)
    : surface_({}, {}, std::move(detail)), obstacles_(surface_), zones_(surface_), isOnSurface_(grounds.size()) {
    setGrounds(std::move(grounds));
}

void Terrain::setGrounds(IdVector<RegionId, Ground> grounds) {
    grounds_ = std::move(grounds);
    hasOneGround_ = true;
    const Ground first{grounds_[surface_.detail().face(FaceId(0)).region].costs, 0};
    for (const Face& face : surface_.detail().faces()) {
        isOnSurface_[face.region.index] = true;
        hasOneGround_ = hasOneGround_ && grounds_[face.region] == first;
    }
    hasRestrictions_ = std::ranges::any_of(grounds_, [](const Ground& ground) { return ground.requiredAccess != 0; });
}

void Terrain::cutCells(std::vector<const Footprint*> others) {
    std::vector<const Footprint*> footprints;
    const auto list = [&](FootprintId, const Footprint& footprint) { footprints.push_back(&footprint); };
    obstacles_.all().forEach(list);
    zones_.all().forEach(list);
    std::erase_if(others, [](const Footprint* other) { return other->cuts.empty(); });
    footprints.insert(footprints.end(), others.begin(), others.end());
    // Restricted regions stay apart, so that a diagnosis can name the one that is in the way.
    IdVector<RegionId, RegionId> alike;
    for (const RegionId region : grounds_.ids()) {
        const auto first = std::ranges::find(grounds_, grounds_[region]) - grounds_.begin();
        alike.add(grounds_[region].requiredAccess == 0 ? RegionId(static_cast<std::size_t>(first)) : region);
    }
    surface_ = makeCells(surface_.sharedDetail(), alike, footprints);
    obstacles_.moveTo(surface_);
    zones_.moveTo(surface_);

    cells_ = IdVector<FaceId, CellState>(surface_.faces().size());
    std::vector<bool> isInner(surface_.vertices().size(), true);
    for (const FaceId face : surface_.faces().ids()) {
        describeCell(face);
        for (const VertexId vertex : surface_.face(face).vertices) {
            isInner[vertex.index] = isInner[vertex.index] && !cells_[face].hasObstacle && !surface_.isOnWall(vertex);
        }
    }
    for (const FaceId face : surface_.faces().ids()) {
        compareWithNeighbours(face);
    }
    hasManyInnerVertices_ = 10 * std::ranges::count(isInner, true) > std::ssize(isInner);
}

std::vector<FaceId> Terrain::refreshCells() {
    std::vector<FaceId> changed = obstacles_.takeChangedFaces();
    std::ranges::copy(zones_.takeChangedFaces(), std::back_inserter(changed));
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const FaceId face : changed) {
        describeCell(face);
    }
    for (const FaceId face : changed) {
        compareWithNeighbours(face);
        for (const FaceId beside : surface_.face(face).neighbours) {
            if (beside.valid()) {
                compareWithNeighbours(beside);
            }
        }
    }
    return changed;
}

void Terrain::describeCell(FaceId face) {
    CellState state{bareGround(face)};
    std::uint64_t topLayer = 0;
    for (const FootprintId id : zones_.on(face)) {
        const ZoneFootprint& zone = zones_[id];
        state.isMixed = state.isMixed || !zone.fills(face);
        state.ground.requiredAccess |= requiredAccessOf(zone);
        if (zone.layer > topLayer) {
            topLayer = zone.layer;
            state.ground.costs = grounds_[zone.region].costs;
        }
    }
    state.hasObstacle = !obstacles_.on(face).empty();
    state.isSolid =
        std::ranges::any_of(obstacles_.on(face), [&](FootprintId id) { return obstacles_[id].fills(face); });
    cells_[face] = state;
}

void Terrain::compareWithNeighbours(FaceId face) {
    CellState& state = cells_[face];
    bool isLevel = surface_.isLevel(face);
    state.isAmidOneGround = !state.isMixed;
    state.isNearRestricted = state.ground.requiredAccess != 0;
    for (const FaceId beside : surface_.face(face).neighbours) {
        if (beside.valid()) {
            state.isAmidOneGround =
                state.isAmidOneGround && !cells_[beside].isMixed && cells_[beside].ground == state.ground;
            isLevel = isLevel && surface_.isLevel(beside);
            state.isNearRestricted = state.isNearRestricted || cells_[beside].ground.requiredAccess != 0;
        }
    }
    state.isAmidEvenGround = state.isAmidOneGround && isLevel;
}

std::optional<Ground> Terrain::freeGroundNear(FaceId face, Vec2 point) const {
    const auto surfacePoint = surface_.locateNear(face, point);
    if (!surfacePoint || isInsideObstacle(*surfacePoint)) {
        return std::nullopt;
    }
    return groundAt(*surfacePoint);
}

Ground Terrain::groundAt(const SurfacePoint& surfacePoint) const {
    AccessMask requiredAccess = bareGround(surfacePoint.face).requiredAccess;
    const ZoneFootprint* top = visitZonesAt(*this, surfacePoint, [&](const ZoneFootprint& zone) {
        requiredAccess |= grounds_[zone.region].requiredAccess;
    });
    return {(top != nullptr ? grounds_[top->region] : bareGround(surfacePoint.face)).costs, requiredAccess};
}

const ZoneFootprint* Terrain::topZoneAt(const SurfacePoint& surfacePoint) const {
    return visitZonesAt(*this, surfacePoint, [](const ZoneFootprint&) {});
}

bool Terrain::isInsideObstacle(const SurfacePoint& surfacePoint) const {
    return std::ranges::any_of(obstacles_.on(surfacePoint.face), [&](FootprintId id) {
        return obstacles_[id].box.contains(surfacePoint.point) &&
               containment(obstacles_[id].outline, surfacePoint.point) == Containment::Inside;
    });
}

bool Terrain::mayTouchObstacle(const SurfacePoint& surfacePoint) const {
    bool isNear = false;
    if (!obstacles_.empty()) {
        forEachSector(surface_, surfacePoint,
                      [&](const Sector& sector) { isNear = isNear || cells_[sector.face].hasObstacle; });
    }
    return isNear;
}

bool Terrain::mayTouchRestricted(Vec2 point) const {
    bool isNear = false;
    if (hasRestrictions_) {
        surface_.forEachFaceNear(Box{point, point}.grown(surface_.epsilon()),
                                 [&](FaceId face) { isNear = isNear || cells_[face].ground.requiredAccess != 0; });
    }
    return isNear;
}

bool Terrain::usesRegion(RegionId region) const {
    bool used = isOnSurface_[region.index];
    zones_.all().forEach([&](FootprintId, const ZoneFootprint& zone) { used = used || zone.region == region; });
    return used;
}

} // namespace sightline
