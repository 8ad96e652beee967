#pragma once

#include "agents/neighbourhood.hpp"
#include "agents/orca.hpp"

#include <map>

namespace sightline {

/// Chooses each member's velocity from its wish and its neighbours.
class Steering {
public:
    /// It also forms convoys, and settles those that can get no nearer to their goals. Each member must have aimed.
    /// The result has one velocity for each, and is valid until the next call.
    std::span<const Vec2> steer(std::span<CrowdMember> members, const Neighbourhood& neighbourhood, double seconds);

private:
    /// Those that have settled round one destination.
    struct Group {
        /// The sum of their radii squared.
        double room = 0;
    };

    void findNeighbours(const CrowdMember& member, const Neighbourhood& neighbourhood, double seconds);
    void meetNeighbours(CrowdMember& member, double seconds);
    [[nodiscard]] bool isAsNearAsItGets(const CrowdMember& member, const Neighbour& neighbour);
    /// The radius of the disc that the group fills.
    double radiusOfGroupAt(Vec3 destination);
    /// Parts those that overlap.
    Vec2 separation(CrowdMember& member) const;
    void listAvoidances(CrowdMember& member, double seconds);
    Vec2 velocityOf(CrowdMember& member, double seconds);

    std::span<CrowdMember> members_;
    std::vector<Vec2> velocities_;
    /// It is filled when a frame first needs it.
    std::map<std::tuple<double, double, double>, Group> groups_;
    /// Scratch space for one member.
    std::vector<Neighbour> neighbours_;
    std::vector<HalfPlane> avoidances_;
    std::vector<HalfPlane> planes_;
};

} // namespace sightline
