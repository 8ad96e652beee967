#pragma once

#include "agents/neighbourhood.hpp"
#include "agents/orca.hpp"

namespace sightline {

/// Moves the members of a crowd, one after another. Each has a hard core that no move may enter, so steering can fail
/// without one passing through another.
class Mover {
public:
    /// There is one velocity for each member.
    void moveAll(std::span<CrowdMember> members, std::span<const Vec2> velocities, Neighbourhood& neighbourhood,
                 double seconds);

private:
    /// The member that a chain of pushes began with, and how many it has moved so far.
    struct Push {
        const CrowdMember* origin = nullptr;
        std::size_t depth = 0;
    };

    void walk(CrowdMember& member, Vec2 velocity);
    /// Pushes whom it may, and goes as near to the point as walls and cores allow. Returns whether it got there.
    bool stepTo(CrowdMember& member, Vec2 point, const Push& push);
    void pushAside(CrowdMember& member, Vec2 point, const Neighbour& neighbour, const Push& push);
    void shove(CrowdMember& member, Vec2 step, const Push& push);
    bool shiftTo(CrowdMember& member, Vec2 point, std::span<const Neighbour> near);
    /// Takes it off its link, at the end or near it. If there is no room, it pushes those that stand there.
    void stepOff(CrowdMember& member);
    [[nodiscard]] std::size_t indexOf(const CrowdMember& member) const {
        return static_cast<std::size_t>(&member - members_.data());
    }

    /// These three hold during one call of moveAll.
    std::span<CrowdMember> members_;
    Neighbourhood* neighbourhood_ = nullptr;
    double seconds_ = 0;
    /// For each member, how much farther it may walk or be pushed in this frame, and the last push that reached it.
    std::vector<double> allowances_;
    std::vector<const CrowdMember*> lastPushers_;
    /// A stack, with the neighbours of each member in a chain of pushes.
    std::vector<Neighbour> near_;
    std::vector<HalfPlane> planes_;
};

} // namespace sightline
