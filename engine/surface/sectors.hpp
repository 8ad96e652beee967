#pragma once

#include "geometry/predicates.hpp"
#include "surface/surface.hpp"

namespace sightline {

/// Some of the directions from a point, all leading into one face.
struct Sector {
    FaceId face;
    Cone cone;

    friend bool operator==(const Sector&, const Sector&) = default;
};

/// The vertex that the place stands on, if any.
VertexId vertexAt(const Surface& surface, const Place& place);

/// Appends the sectors that the surface fills around a place, anticlockwise and starting at a wall if there is one.
/// Returns whether they close into a full circle. Around the foot of a ramp they can make more than a full turn.
bool appendSectors(const Surface& surface, const Place& place, std::vector<Sector>& sectors);

} // namespace sightline
