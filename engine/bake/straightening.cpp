#include "bake/straightening.hpp"

#include "geometry/predicates.hpp"

#include <set>

namespace sightline {
namespace {

using Run = std::span<const VertexId>;

/// Each loop ends with the vertex that it begins with.
std::vector<std::vector<VertexId>> rimLoopsOf(const FloorMesh& mesh) {
    const std::vector<DirectedEdge> rims = mesh.rims();
    std::set<DirectedEdge> unused(rims.begin(), rims.end());
    std::vector<std::vector<VertexId>> loops;
    while (!unused.empty()) {
        DirectedEdge rim = *unused.begin();
        std::vector<VertexId>& loop = loops.emplace_back(1, rim.from);
        for (; unused.erase(rim) > 0; rim = mesh.rimAfter(rim)) {
            loop.push_back(rim.to);
        }
    }
    return loops;
}

class Straightener {
public:
    Straightener(FloorMesh& mesh, double tolerance)
        : mesh_(mesh), tolerance_(tolerance), gridBits_(-std::ilogb(tolerance / 8)) {}

    void straighten(std::vector<VertexId> loop) {
        if (loop.front() == loop.back()) {
            // The vertex that is farthest in some skew direction is a corner, so no run needs to pass through it.
            loop.pop_back();
            std::ranges::rotate(loop, std::ranges::max_element(loop, {}, [&](VertexId vertex) {
                                    return mesh_.point(vertex).x + 0.37 * mesh_.point(vertex).z;
                                }));
            loop.push_back(loop.front());
        }
        const std::vector<Run> runs = runsIn(loop);
        if (std::ranges::all_of(runs, [&](Run run) { return isStraight(run, 0); })) {
            return;
        }
        for (const Run run : runs) {
            for (const VertexId end : {run.front(), run.back()}) {
                tryToMove(end, {onGrid(mesh_.point(end).x, gridBits_), onGrid(mesh_.point(end).z, gridBits_)});
            }
        }
        for (const Run run : runs) {
            alignWithEnds(run);
        }
    }

private:
    static double onGrid(double value, int bits) { return std::ldexp(std::round(std::ldexp(value, bits)), -bits); }

    [[nodiscard]] bool isStraight(Run run, double tolerance) const {
        const Segment line{mesh_.point(run.front()), mesh_.point(run.back())};
        return std::ranges::all_of(run, [&](VertexId vertex) {
            const Vec2 point = mesh_.point(vertex);
            return tolerance > 0 ? squaredDistance(line, point) <= tolerance * tolerance
                                 : liesOnSegment(line.from, line.to, point);
        });
    }

    /// The straight runs that have vertices between their ends.
    [[nodiscard]] std::vector<Run> runsIn(Run loop) const {
        constexpr std::size_t mostVertices = 256;
        std::vector<Run> runs;
        while (loop.size() > 2) {
            std::size_t count = 2;
            while (count < std::min(loop.size(), mostVertices) && isStraight(loop.first(count + 1), tolerance_ / 2)) {
                ++count;
            }
            if (count > 2) {
                runs.push_back(loop.first(count));
            }
            loop = loop.subspan(count - 1);
        }
        return runs;
    }

    /// The ends are on a coarse binary grid, and each share of the way between them is rounded to a binary fraction. So
    /// a double holds every product and sum here without rounding, and the points are exactly on the line.
    void alignWithEnds(Run run) {
        const Segment line{mesh_.point(run.front()), mesh_.point(run.back())};
        const double largest = std::max(length(line.from), length(line.to));
        const int shareBits = std::numeric_limits<double>::digits - 3 - std::ilogb(largest) - gridBits_;
        for (const VertexId vertex : run.subspan(1, run.size() - 2)) {
            tryToMove(vertex, line.at(onGrid(projection(line, mesh_.point(vertex)), shareBits)));
        }
    }

    void tryToMove(VertexId vertex, Vec2 to) {
        const bool isSafe = distance(mesh_.point(vertex), to) <= tolerance_ &&
                            std::ranges::all_of(mesh_.cornersAt(vertex), [&](const FloorMesh::Corner& corner) {
                                const DirectedEdge side = corner.opposite;
                                return orientation(to, mesh_.point(side.from), mesh_.point(side.to)) > 0;
                            });
        if (isSafe) {
            mesh_.moveInPlan(vertex, to);
        }
    }

    FloorMesh& mesh_;
    double tolerance_;
    /// The grid's step is 2 to the power of minus this.
    int gridBits_;
};

} // namespace

void straightenRims(FloorMesh& mesh, double tolerance) {
    Straightener straightener(mesh, tolerance);
    for (std::vector<VertexId>& loop : rimLoopsOf(mesh)) {
        straightener.straighten(std::move(loop));
    }
}

} // namespace sightline
