#pragma once

#include "support/scenes.hpp"

namespace sightline::test {

/// A map, and a trip for each agent.
struct CrowdScene {
    Mesh mesh;
    MapContents contents;
    std::vector<Query> trips;
};

struct DoorwayPlan {
    double radius = 0.3;
    double width = 1.2;
    /// How thick the wall is. A thick one makes a corridor.
    double depth = 0.4;
    int agentsEachWay = 20;
    bool isTwoWay = true;
    std::uint64_t seed = 0;
};

/// Two rooms with one way between them, on a slope and turned by a seeded angle. Each agent crosses to a place of its
/// own in the other room.
CrowdScene doorwayScene(const DoorwayPlan& plan);

/// The least distance between two of the discs' centres, as a share of their two radii. It tries every pair, and leaves
/// out those that are more than 2 apart in height.
double leastSeparation(std::span<const Vec3> centres, std::span<const double> radii);

} // namespace sightline::test
