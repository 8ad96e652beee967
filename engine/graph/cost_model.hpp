#pragma once

#include "geometry/quoted_list.hpp"
#include "surface/terrain.hpp"

#include <sightline/map.hpp>
#include <sightline/result.hpp>

namespace sightline {

/// One number for each cost component.
using CostVector = std::vector<double>;

/// Keeps integer costs far from overflow and from underflow.
inline constexpr double maxCostOrWeight = 1e9;

/// The map's cost components, regions and requirements, by number instead of by name.
class CostModel {
public:
    struct RegionEntry {
        std::string name;
        CostVector costs;
        /// Regions with equal costs have the same `ground.costs`: the id of the first of them.
        Ground ground;
        /// False for open ground, and for materials that the map says nothing about.
        bool isDefined = false;
        /// Set if this entry is a variant: it stands for the part of that region which some bodies cannot use.
        RegionId base{};
        /// For a variant, that of one of its faces. They all bar the same bodies for the same reasons.
        Footing footing{};
    };

    /// `materials` are the mesh's region names.
    static Result<CostModel> create(const MapContents& contents, std::span<const std::string> materials);

    [[nodiscard]] std::span<const std::string> components() const { return components_; }
    [[nodiscard]] const IdVector<RegionId, RegionEntry>& regions() const { return regions_; }
    [[nodiscard]] std::optional<RegionId> findRegion(const std::string& name) const;
    [[nodiscard]] IdVector<RegionId, Ground> grounds() const;

    void setCosts(RegionId region, const CostVector& costs);
    /// Goes up with each call of setCosts.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// The region for a face: its own if every body can use the face, and otherwise a variant of that.
    Result<RegionId> regionFor(RegionId own, const Footing& footing);
    /// Without this, the faces say nothing of headroom or steps, so only a body's slope matters.
    void noteFootings() { hasFootings_ = true; }
    /// The limits that the agent really has.
    [[nodiscard]] Body bodyOf(const AgentProfile& agent) const;
    /// The bit that is required by the ground which this body cannot use, or 0 if there is no such ground. Fails if
    /// none of the map's bodies can stand in for it.
    [[nodiscard]] Result<AccessMask> barrierTo(const Body& body) const;
    /// The body that has this bit.
    [[nodiscard]] const Body& bodyBarredBy(AccessMask barrier) const {
        return std::ranges::find(bodies_, barrier, &ServedBody::barrier)->body;
    }
    /// The bits of all the bodies.
    [[nodiscard]] AccessMask barriers() const;

    /// `what` is the word for one value in messages. Components that are left out take `fallback`.
    [[nodiscard]] Result<CostVector> toVector(const NamedValues& values, double fallback,
                                              const std::string& what) const;

    /// Returns the mask for these requirements. One that is new is given a bit that no region holds and that is not in
    /// `heldByLinks`. If it fails, nothing changes.
    Result<AccessMask> addRequirements(const NamedValues& requirements, AccessMask heldByLinks = 0);
    /// The bits of all the requirements that these access levels meet.
    [[nodiscard]] AccessMask grantedBy(const NamedValues& access) const;
    /// The least access levels that meet the requirements in the mask.
    [[nodiscard]] NamedValues levelsFor(AccessMask requiredAccess) const;
    /// In words, such as "security 2 and key 1".
    [[nodiscard]] std::string describe(AccessMask requiredAccess) const;

private:
    struct ServedBody {
        Body body;
        AccessMask barrier = 0;
        std::size_t barredFaces = 0;
    };
    /// A region, the bodies that are barred, the headroom, and whether it is a step.
    using VariantKey = std::tuple<RegionId, AccessMask, double, bool>;

    [[nodiscard]] AccessMask heldBits() const;
    /// The first region that has these costs, or else the id that the next one will get.
    [[nodiscard]] RegionId firstWith(const CostVector& costs) const;
    Result<> addRegion(const std::string& name, const Region& region, bool isDefined);

    std::vector<std::string> components_;
    IdVector<RegionId, RegionEntry> regions_;
    std::map<std::string, RegionId> regionsByName_;
    /// By bit. A body's bit has an entry that no access can meet.
    std::vector<std::pair<std::string, double>> requirements_;
    std::vector<ServedBody> bodies_;
    std::map<VariantKey, RegionId> variants_;
    std::uint64_t version_ = 0;
    bool hasFootings_ = false;
};

} // namespace sightline
