#pragma once

#include "inspect/free_space.hpp"

namespace sightline {

/// Where one agent can get to from one start.
struct Reach {
    std::shared_ptr<const FreeSpace> space;
    /// For each of the space's components.
    std::vector<bool> isReached;
    /// False if the agent cannot stand at the start.
    bool hasStart = false;

    [[nodiscard]] bool holds(const FreeSpace::Piece& piece) const { return isReached[piece.component]; }
    /// Both are in plan, and count the ground on which the agent's centre can lie.
    [[nodiscard]] double area() const { return areaWhere(true); }
    [[nodiscard]] double cutOffArea() const { return areaWhere(false); }
    /// The components that it cannot get to, largest first. Specks are left out.
    [[nodiscard]] std::vector<FreeSpace::Component> cutOffParts() const;

private:
    [[nodiscard]] double areaWhere(bool wanted) const;
};

/// Works out one agent's reach, a little at a time, and follows the world's edits.
class ReachFinder {
public:
    /// The world must be the same each time, and the query's goal does not matter. Returns null until it is done, and
    /// then the same reach for as long as that holds.
    std::shared_ptr<const Reach> find(const World& world, const Query& query, const Deadline& deadline);

private:
    FreeSpaceFinder finder_;
    Query query_;
    std::shared_ptr<const Reach> found_;
};

/// The ground that two agents can both get to.
struct SharedReach {
    struct Part {
        FaceId face;
        Polygon outline;
    };

    std::vector<Part> parts;
    double area = 0;

    static SharedReach of(const Reach& first, const Reach& second);
};

} // namespace sightline
