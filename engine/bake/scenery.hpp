#pragma once

#include "bake/bounding_tree.hpp"
#include "bake/facet.hpp"

#include <sightline/map.hpp>

namespace sightline {

/// A level's triangles, and the questions that a bake asks of them.
class Scenery {
public:
    using Index = std::uint32_t;

    struct Hit {
        Index triangle = 0;
        Vec3 point;
        /// From 0 at the start of the ray to 1 at its end.
        double share = 0;
        bool isFromBehind = false;
    };

    /// The mesh must be valid. `maxSlope` is used only to tell whether it has been exported inside out.
    Scenery(const Mesh& level, double maxSlope, const Workers& workers = {});

    [[nodiscard]] std::size_t size() const { return triangles_.size(); }
    [[nodiscard]] Triangle3 triangle(Index index) const {
        const CornerTriple& corners = triangles_[index].vertices;
        return {vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]]};
    }
    [[nodiscard]] std::size_t vertexCount() const { return vertices_.size(); }
    [[nodiscard]] const CornerTriple& verticesOf(Index index) const { return triangles_[index].vertices; }
    [[nodiscard]] std::optional<std::uint32_t> regionOf(Index index) const { return triangles_[index].region; }

    /// Whether far more of the level faces down than up. Both sides of every face then count as its front.
    [[nodiscard]] bool isInsideOut() const { return isInsideOut_; }
    /// In degrees. It is over 90 for a triangle that faces down.
    [[nodiscard]] double slopeOf(Index index) const;

    template <class Visit>
    void forEachNear(const Bounds& bounds, const Visit& visit) const {
        tree_.forEachOverlapping(bounds, visit);
    }

    template <class IsWanted>
    [[nodiscard]] bool anyNear(const Bounds& bounds, const IsWanted& isWanted) const {
        return tree_.anyOverlapping(bounds, isWanted);
    }

    /// Of two hits at one point, it is the one on a triangle's front.
    [[nodiscard]] std::optional<Hit> firstHit(Vec3 from, Vec3 to) const;
    [[nodiscard]] std::optional<Hit> firstFrontHit(Vec3 from, Vec3 direction) const;
    /// The point of the level that is nearest to this one, if any is within reach.
    [[nodiscard]] std::optional<Hit> nearest(Vec3 point, double reach) const;
    [[nodiscard]] bool isInsideSolid(Vec3 point) const;

private:
    struct SourceTriangle {
        CornerTriple vertices;
        std::optional<std::uint32_t> region;
    };

    template <class Visit>
    void forEachHit(Vec3 from, Vec3 to, const Visit& visit) const;
    [[nodiscard]] bool leavesSolid(Vec3 from, Vec3 direction) const;

    std::vector<Vec3> vertices_;
    std::vector<SourceTriangle> triangles_;
    BoundingTree tree_;
    /// The diagonal of the level's bounds.
    double extent_ = 0;
    bool isInsideOut_ = false;
};

/// The point of a triangle that is nearest to this one.
Vec3 nearestPoint(const Triangle3& triangle, Vec3 point);

} // namespace sightline
