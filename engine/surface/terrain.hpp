#pragma once

#include "geometry/box_tree.hpp"
#include "surface/footprint.hpp"

#include <span>
#include <utility>

namespace sightline {

using FootprintId = Id<struct FootprintTag>;

/// One bit for each distinct requirement in the map, such as "security 2".
using AccessMask = std::uint64_t;

/// What decides the cost of walking at a point, and who may go there.
struct Ground {
    /// Regions with equal costs share one id here, so that no border lies between them.
    RegionId costs;
    AccessMask requiredAccess = 0;

    friend bool operator==(const Ground&, const Ground&) = default;
};

/// What lies on a cell now.
struct CellState {
    /// The ground of all of it, unless it is mixed. Then it still has all the access that any part requires.
    Ground ground;
    /// Whether the outline of a zone crosses it.
    bool isMixed = false;
    /// Whether an obstacle covers some of it, and whether one covers all of it.
    bool hasObstacle = false;
    bool isSolid = false;
    /// Whether it and its neighbours all have the same single ground, and whether they are also all level.
    bool isAmidOneGround = false;
    bool isAmidEvenGround = false;
    /// Whether any of it, or of a neighbour, is restricted.
    bool isNearRestricted = false;
};

/// Footprints of one kind, indexed by the faces that they cover and by where they lie.
template <class Item>
class Overlay {
public:
    explicit Overlay(const Surface& surface) : byFace_(surface.faces().size()), byBox_(surface.bounds()) {}

    FootprintId add(Item item) {
        const FootprintId id = items_.add(std::move(item));
        for (const FaceId face : items_[id].faces) {
            byFace_[face].push_back(id);
            changed_.push_back(face);
        }
        byBox_.add(items_[id].box, id);
        return id;
    }

    void remove(FootprintId id) {
        for (const FaceId face : items_[id].faces) {
            std::erase(byFace_[face], id);
            changed_.push_back(face);
        }
        byBox_.remove(items_[id].box, id);
        items_.remove(id);
    }

    /// The item keeps its id.
    void replace(FootprintId id, Item item) {
        // The id that was freed last is the first to be used again.
        remove(id);
        add(std::move(item));
    }

    /// Lays the items on new cells.
    void moveTo(const Surface& surface) {
        byFace_ = IdVector<FaceId, std::vector<FootprintId>>(surface.faces().size());
        changed_.clear();
        items_.forEach([&](FootprintId id, const Item&) {
            layOnCells(surface, items_[id]);
            for (const FaceId face : items_[id].faces) {
                byFace_[face].push_back(id);
            }
        });
    }

    /// The faces that have gained or lost an item since the last call. They may repeat.
    std::vector<FaceId> takeChangedFaces() { return std::exchange(changed_, {}); }

    const Item& operator[](FootprintId id) const { return items_[id]; }
    [[nodiscard]] std::span<const FootprintId> on(FaceId face) const { return byFace_[face]; }
    [[nodiscard]] const SlotVector<FootprintId, Item>& all() const { return items_; }
    [[nodiscard]] bool empty() const { return items_.size() == 0; }

    /// Visits those whose boxes overlap this one, on every floor.
    template <class Visit>
    void forEachNear(const Box& box, const Visit& visit) const {
        for (const FootprintId id : byBox_.overlapping(box)) {
            visit(items_[id]);
        }
    }

    /// The ids of those whose boxes overlap this one, in rising order.
    [[nodiscard]] std::vector<FootprintId> near(const Box& box) const { return byBox_.overlapping(box); }

private:
    SlotVector<FootprintId, Item> items_;
    IdVector<FaceId, std::vector<FootprintId>> byFace_;
    BoxTree<FootprintId> byBox_;
    std::vector<FaceId> changed_;
};

struct ZoneFootprint : Footprint {
    RegionId region;
    /// Where zones overlap, the highest layer sets the costs.
    std::uint64_t layer = 0;
};

/// The surface, and what lies on it now.
class Terrain {
public:
    /// It has no cells yet. They are cut once the first obstacles and zones are in place.
    Terrain(std::shared_ptr<const DetailMesh> detail, IdVector<RegionId, Ground> grounds);

    /// The cells must be cut again afterwards.
    void setGrounds(IdVector<RegionId, Ground> grounds);
    /// Replaces the cells with ones that suit the present obstacles and zones, and these other footprints.
    void cutCells(std::vector<const Footprint*> others);
    /// Call after changing the obstacles or the zones. Returns the cells that they have come to or left.
    std::vector<FaceId> refreshCells();
    [[nodiscard]] const CellState& cell(FaceId face) const { return cells_[face]; }

    [[nodiscard]] const Surface& surface() const { return surface_; }
    [[nodiscard]] const Overlay<Footprint>& obstacles() const { return obstacles_; }
    [[nodiscard]] Overlay<Footprint>& obstacles() { return obstacles_; }
    [[nodiscard]] const Overlay<ZoneFootprint>& zones() const { return zones_; }
    [[nodiscard]] Overlay<ZoneFootprint>& zones() { return zones_; }

    /// The face's own ground, without zones.
    [[nodiscard]] Ground bareGround(FaceId face) const { return grounds_[surface_.face(face).region]; }
    [[nodiscard]] Ground groundOf(RegionId region) const { return grounds_[region]; }
    [[nodiscard]] AccessMask requiredAccessOf(const ZoneFootprint& zone) const {
        return grounds_[zone.region].requiredAccess;
    }
    /// The top zone sets the costs, and the requirements of the face and of all zones add up. A point on a zone's
    /// outline is outside the zone.
    [[nodiscard]] Ground groundAt(const SurfacePoint& surfacePoint) const;
    /// The ground at a point that is in the face or an epsilon outside it, unless a wall or an obstacle is there.
    [[nodiscard]] std::optional<Ground> freeGroundNear(FaceId face, Vec2 point) const;
    /// Null if no zone holds the point.
    [[nodiscard]] const ZoneFootprint* topZoneAt(const SurfacePoint& surfacePoint) const;
    [[nodiscard]] bool isInsideObstacle(const SurfacePoint& surfacePoint) const;
    /// A quick test. If it is false, no obstacle holds or touches the point.
    [[nodiscard]] bool mayTouchObstacle(const SurfacePoint& surfacePoint) const;

    /// A quick test. If it is false, no restricted ground is within an epsilon of the point.
    [[nodiscard]] bool mayTouchRestricted(Vec2 point) const;

    /// Whether all of the map is level and has one unrestricted ground, so that a leg's cost follows from its ends.
    [[nodiscard]] bool isUniform() const { return hasOneGround() && surface_.isLevel(); }
    /// The same, whatever its slopes.
    [[nodiscard]] bool hasOneGround() const { return hasOneGround_ && zones_.empty(); }
    /// The same, leaving out zones.
    [[nodiscard]] bool hasOneBareGround() const { return hasOneGround_; }
    /// Whether more than a tenth of the cells' vertices were on no wall or obstacle when the cells were cut.
    [[nodiscard]] bool hasManyInnerVertices() const { return hasManyInnerVertices_; }
    /// Whether any region is closed to some agents.
    [[nodiscard]] bool hasRestrictions() const { return hasRestrictions_; }
    /// Whether some face or zone is of this region.
    [[nodiscard]] bool usesRegion(RegionId region) const;

private:
    void describeCell(FaceId face);
    void compareWithNeighbours(FaceId face);

    Surface surface_;
    IdVector<FaceId, CellState> cells_;
    IdVector<RegionId, Ground> grounds_;
    Overlay<Footprint> obstacles_;
    Overlay<ZoneFootprint> zones_;
    std::vector<bool> isOnSurface_;
    bool hasOneGround_ = true;
    bool hasRestrictions_ = false;
    bool hasManyInnerVertices_ = false;
};

} // namespace sightline
