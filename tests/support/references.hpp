#pragma once

#include "support/scenes.hpp"

// Slow, plain answers that share no logic with the engine.
namespace sightline::test {

/// Convex, anticlockwise solids on a square floor.
struct FlatScene {
    double size = 0;
    std::vector<Polygon> solids;
};

/// The shortest length, exact for a point and an upper bound for a disc. Infinite if there is no route.
double shortestLength(const FlatScene& scene, Vec2 start, Vec2 goal, double radius);

/// The route's least distance from a solid or from the floor's edge. Negative if it enters a solid.
double clearanceOf(const FlatScene& scene, std::span<const Vec3> route);

double distanceBetween(const Segment& a, const Segment& b);

/// A graph given as lists of neighbours and costs.
using Neighbours = std::vector<std::vector<std::pair<std::size_t, double>>>;

/// Relaxes the costs, of which some are finite, until each is the least.
std::vector<double> leastCosts(const Neighbours& graph, std::vector<double> costs);

struct WeightedPatch {
    /// Convex and anticlockwise.
    Polygon outline;
    double rate = 1;
};

/// Best routes over patches of different rates, by way of Steiner points on their borders. Later patches lie on top.
class WeightedReference {
public:
    WeightedReference(double size, std::vector<WeightedPatch> patches, double spacing);

    [[nodiscard]] double legCost(Vec2 from, Vec2 to) const;
    [[nodiscard]] double bestCost(Vec2 start, Vec2 goal) const;

private:
    [[nodiscard]] double rateAt(Vec2 point) const;

    double size_;
    std::vector<WeightedPatch> patches_;
    std::vector<Vec2> points_;
    Neighbours graph_;
};

/// Shortest routes over a mesh of quads, by way of Steiner points on the sides of its triangles.
class TerrainReference {
public:
    TerrainReference(const Mesh& mesh, int pointsPerSide);

    /// The ends must be vertices of the mesh.
    [[nodiscard]] double shortestLength(Vec3 start, Vec3 goal) const;

private:
    std::size_t indexOf(Vec3 point);

    std::map<std::pair<double, double>, std::size_t> indices_;
    Neighbours graph_;
};

} // namespace sightline::test
