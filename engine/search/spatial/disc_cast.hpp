#pragma once

#include "search/leg_pricer.hpp"
#include "surface/viewpoint.hpp"

#include <sightline/spatial_query.hpp>

namespace sightline {

/// Where a moving agent stops. Its contact has no id yet, and calls an obstacle a wall.
struct CastStop {
    SurfacePoint end;
    std::optional<Contact> contact;
};

/// Moves an agent's disc over the surface until it meets something. Keep one of these to reuse its memory.
class DiscCaster {
public:
    /// The agent must be able to stand at `from`, and then it can at the end.
    CastStop cast(LegPricer& pricer, const SurfacePoint& from, Vec2 to);
    /// The same for a disc that may not be able to stand at `from`. It gives nothing unless that is plain to see, and
    /// is quicker than testing first.
    std::optional<CastStop> castIfFree(LegPricer& pricer, const SurfacePoint& from, Vec2 to);
    /// Whether a cast would get to this point, on its floor. It is quicker than making one.
    bool reaches(LegPricer& pricer, const SurfacePoint& from, const SurfacePoint& to);
    SurfacePoint slide(LegPricer& pricer, SurfacePoint from, Vec2 to);

private:
    /// How far along the leg, from 0 to 1, the disc first touches a side.
    struct Touch {
        double t = 0;
        Segment side;
    };

    /// The side that stops the agent, if any. It moves `to` back to where the agent gets.
    std::optional<Segment> firstSolid(LegPricer& pricer, const SurfacePoint& from, Vec2& to);
    /// For an agent of radius 0.
    bool isInSight(LegPricer& pricer, const SurfacePoint& from, Vec2 to);
    /// A ray that starts on the border of locked ground crosses no side that would show which way the border runs. So
    /// this turns the step aside until it can be taken.
    SurfacePoint stepOffLock(LegPricer& pricer, const SurfacePoint& from, Vec2 to);
    /// Moves the stop back to the first locked ground on the ray, if there is any.
    void stopAtLocks(LegPricer& pricer, const SurfacePoint& from, const SurfaceRay& ray, CastStop& stop);

    std::vector<Touch> touches_;
    std::vector<TracePiece> pieces_;
    Viewpoint nearView_;
    Viewpoint farView_;
};

/// The nearest side of a wall or an obstacle. Like a stop's contact, it has yet to be named.
std::optional<Contact> nearestSolid(LegPricer& pricer, const SurfacePoint& place, double within);

/// Finds which obstacle or zone the contact is with, if any.
void nameContact(const LegPricer& pricer, Contact& contact);

} // namespace sightline
