#pragma once

#include "agents/crowd_member.hpp"

namespace sightline {

struct Neighbour {
    CrowdMember* member = nullptr;
    /// Towards it, with length 1. Two that stand on the same spot get opposite directions.
    Vec2 direction;
    double distance = 0;
    /// The sum of the two radii.
    double touching = 0;

    [[nodiscard]] double gap() const { return distance - touching; }
    /// Two that have been placed on top of each other move freely until they have parted, or they would lock each other
    /// in.
    [[nodiscard]] bool isEntangled() const { return distance < 0.35 * touching; }
};

/// Finds the members that are near a point. They are sorted into a grid that wraps round, so its size depends only on
/// their number.
class Neighbourhood {
public:
    /// Leaves out those that take up no room. Call it again once any may have moved by more than its `slack`.
    void rebuild(std::span<CrowdMember> members);
    /// How far a member may have moved since then. It is 0 at first.
    void setSlack(double slack) { slack_ = slack; }
    /// For one that has appeared since.
    void add(CrowdMember& member) { latecomers_.push_back(&member); }

    /// Appends the others on its floor whose edges are within `gap` of its own, if it stood at this position.
    void find(const CrowdMember& member, Vec3 position, double gap, std::vector<Neighbour>& found) const;

private:
    struct Entry {
        Vec2 point;
        double radius = 0;
        CrowdMember* member = nullptr;
    };

    [[nodiscard]] std::int64_t lineOf(double coordinate) const;
    [[nodiscard]] std::size_t cellOf(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>((row & (side_ - 1)) * side_ + (column & (side_ - 1)));
    }

    double cellsPerUnit_ = 1;
    /// A power of two.
    std::int64_t side_ = 1;
    double widest_ = 0;
    double slack_ = 0;
    /// For each cell, its first entry.
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
    std::vector<CrowdMember*> latecomers_;
};

} // namespace sightline
