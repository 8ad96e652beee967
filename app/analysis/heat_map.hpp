#pragma once

#include "inspect/free_space.hpp"

#include <deque>

namespace sightline {

/// The cost to the goal from all the ground that the agent can stand on. One search is moved to the corners of the
/// free space's triangles, and a triangle is halved for as long as the cost is not linear across it.
class HeatMap {
public:
    struct Patch {
        FaceId face;
        Triangle outline;
        /// At its corners.
        std::array<double, 3> costs{};
    };

    /// Only the query's goal, snap and agent matter. The space must be that agent's, and the world must outlive this.
    HeatMap(const World& world, const Query& query, std::shared_ptr<const FreeSpace> space);

    [[nodiscard]] bool isFor(const Query& query, const std::shared_ptr<const FreeSpace>& space) const;
    [[nodiscard]] bool isDone() const { return next_ == space_->pieces().size() && rough_.empty(); }
    /// Visits those so far. They cover only the ground from which there is a route.
    template <class Visit>
    void forEachPatch(const Visit& visit) const {
        std::ranges::for_each(settled_, visit);
        std::ranges::for_each(rough_, visit);
    }
    [[nodiscard]] double highestCost() const { return highest_; }

    void work(const Deadline& deadline);

private:
    /// Infinite if there is no route.
    double costAt(FaceId face, Vec2 point, Vec2 inwards);
    void addPiece(const FreeSpace::Piece& piece);
    void refine(const Patch& patch);

    SurfaceView surface_;
    Query query_;
    std::shared_ptr<const FreeSpace> space_;
    Result<Search> search_;
    /// For each component that has been tried.
    std::map<std::uint32_t, bool> hasRoute_;
    std::map<std::tuple<FaceId, double, double>, double> costs_;
    std::size_t next_ = 0;
    std::deque<Patch> rough_;
    std::vector<Patch> settled_;
    double highest_ = 0;
};

} // namespace sightline
