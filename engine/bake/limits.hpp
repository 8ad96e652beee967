#pragma once

#include "inspect/bake_settings.hpp"
#include "surface/footing.hpp"

#include <span>

namespace sightline {

/// The lengths that a bake works to. They follow from the headroom, so that a level's unit does not matter. The figures
/// in the comments are for a headroom of 2 and the default cell.
struct BakeTolerances {
    BakeTolerances(double headroom, double cell);

    /// 0.005. A floor stops this far short of anything that stands on it. That leaves a gap at a wall of no thickness,
    /// and gives a step's riser some width in plan, which a face must have.
    double skin;
    /// 0.0005. A step or a ceiling that is this far past its limit is within it.
    double slack;
    /// 0.0001. Points this close in plan are one point. Welding goes wrong at details of about its own size, so this is
    /// little more than an exporter's rounding. Wider cracks are bridged.
    double weld;
    /// 0.022. What rises less than this above a floor is part of the floor.
    double flush;
    /// 0.1. What sticks up less than this from a gap between floors is stepped over.
    double stepOver;
    /// 0.125. The depth of floor that a foot needs.
    double foothold;
    /// 0.135. The widest gap between floors that is bridged.
    double stride;
    /// 0.006. How far simplifying may move an outline into the floor.
    double outline;
    /// 0.075. How far simplifying may move the surface up or down.
    double height;
};

/// What the bodies that a level is baked for can do.
class Limits {
public:
    /// The settings stand for one more body, and fill in what the others leave out.
    Limits(const BakeSettings& settings, std::span<const Body> others);

    /// Each of these three is in rising order, without repeats.
    [[nodiscard]] std::span<const double> heights() const { return heights_; }
    [[nodiscard]] std::span<const double> climbs() const { return climbs_; }
    [[nodiscard]] std::span<const double> slopes() const { return slopes_; }
    /// The rise per unit of the steepest slope that any body can walk.
    [[nodiscard]] double steepestGradient() const { return portable::tan(slopes_.back() * pi / 180); }
    [[nodiscard]] const BakeTolerances& tolerances() const { return tolerances_; }

    [[nodiscard]] bool admitsAny(const Footing& footing) const;
    /// Rounds each measure to the nearest limit that leaves every body's answer the same. Faces that no body can tell
    /// apart then have equal footings, and can be merged.
    [[nodiscard]] Footing rounded(const Footing& footing) const;

private:
    std::vector<Body> bodies_;
    std::vector<double> heights_;
    std::vector<double> climbs_;
    std::vector<double> slopes_;
    BakeTolerances tolerances_;
};

} // namespace sightline
