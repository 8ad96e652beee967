#pragma once

// From just inside dear ground, the best way is often to step out to the border at the critical angle and follow it on
// its cheap side (Mitchell and Papadimitriou, 1991). The graph misses that when the border is much nearer than its
// nodes are, and so does sliding, which moves only the crossings that a route already has.
#include "search/leg_pricer.hpp"

namespace sightline {

/// A way between two points that follows a border from `entry` to `exit`. Those two may be equal.
struct Shortcut {
    Vec2 entry;
    Vec2 exit;
    /// What it costs if it meets no other ground, and no slope.
    double estimate = infinity;
};

/// A straight piece of border, with dearer ground on its left than on its right.
struct CheapBorder {
    Segment side;
    double dearRate = 0;
    double cheapRate = 0;

    /// The way that leaves the border where that suits `to`, and the ways round each of its ends. `from` must be on the
    /// dear side. `onwardRate` is a guess at the ground between the border's ends and `to`.
    [[nodiscard]] std::array<Shortcut, 3> shortcuts(Vec2 from, Vec2 to, double onwardRate) const;
};

/// Keep one of these to reuse its memory.
class CheapBorderFinder {
public:
    /// Of the few borders that are nearest to the place and within reach, those with cheaper ground beyond them. The
    /// result is valid until the next call.
    std::span<const CheapBorder> near(const LegPricer& pricer, const SurfacePoint& place, double reach);
    /// Whether a shortcut may beat a straight leg that stays on the ground where it starts.
    bool mayBeatLeg(const LegPricer& pricer, const SurfacePoint& from, Vec2 to);

private:
    struct NearSide {
        /// The place is on its left.
        Segment side;
        double squaredGap = 0;
    };

    void listSides(const Terrain& terrain, Vec2 point, double reach);

    std::vector<NearSide> sides_;
    std::vector<CheapBorder> borders_;
};

} // namespace sightline
