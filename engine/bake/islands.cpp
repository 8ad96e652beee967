#include "bake/islands.hpp"

#include "geometry/disjoint_sets.hpp"
#include "geometry/portable_order.hpp"

namespace sightline {
namespace {

using Reason = DroppedIsland::Reason;

struct Island {
    std::vector<std::uint32_t> faces;
    /// Both are measured in plan.
    double area = 0;
    double perimeter = 0;
    std::optional<Reason> reasonToDrop;
};

std::vector<Island> islandsOf(const Mesh& surface) {
    struct Side {
        std::pair<std::uint32_t, std::uint32_t> ends;
        std::uint32_t face = 0;
    };
    std::vector<Side> sides;
    for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
        const std::vector<std::uint32_t>& corners = surface.faces[face].vertices;
        for (std::size_t i = 0; i < 3; ++i) {
            sides.push_back({std::minmax(corners[i], corners[(i + 1) % 3]), face});
        }
    }
    portable::sort(sides, {}, &Side::ends);
    DisjointSets groups(surface.faces.size());
    std::vector<double> rimLengths(surface.faces.size());
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const auto [ends, face] = sides[i];
        if (i + 1 < sides.size() && sides[i + 1].ends == ends) {
            groups.join(face, sides[++i].face);
        } else {
            rimLengths[face] += length(xz(surface.vertices[ends.first] - surface.vertices[ends.second]));
        }
    }
    std::vector<Island> islands;
    std::vector<std::size_t> islandOfGroup(surface.faces.size());
    for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
        if (groups.groupOf(face) == face) {
            islandOfGroup[face] = islands.size();
            islands.emplace_back();
        }
        Island& island = islands[islandOfGroup[groups.groupOf(face)]];
        island.faces.push_back(face);
        island.area += signedArea(planOf(triangleOf(surface, surface.faces[face])));
        island.perimeter += rimLengths[face];
    }
    return islands;
}

void dropMarked(Mesh& surface, std::span<const Island> islands, BakeReport& report) {
    Mesh kept{.regionNames = surface.regionNames, .isWelded = true};
    std::vector<std::optional<std::uint32_t>> newNumbers(surface.vertices.size());
    for (const Island& island : islands) {
        if (island.reasonToDrop) {
            report.dropped.push_back({*island.reasonToDrop, island.area, {}});
            for (const std::uint32_t face : island.faces) {
                report.dropped.back().triangles.push_back(triangleOf(surface, surface.faces[face]));
            }
            continue;
        }
        for (const std::uint32_t face : island.faces) {
            for (std::uint32_t& vertex : kept.faces.emplace_back(std::move(surface.faces[face])).vertices) {
                std::optional<std::uint32_t>& number = newNumbers[vertex];
                if (!number) {
                    number = static_cast<std::uint32_t>(kept.vertices.size());
                    kept.vertices.push_back(surface.vertices[vertex]);
                }
                vertex = *number;
            }
        }
    }
    surface = std::move(kept);
}

/// A solid's walls part the floor inside it from the rest, so a few points decide for a whole island.
bool isInsideSolid(const Mesh& surface, const Island& island, const Scenery& scenery, double lift) {
    constexpr std::size_t samples = 8;
    for (std::size_t i = 0; i < island.faces.size(); i += 1 + island.faces.size() / samples) {
        if (!scenery.isInsideSolid(centreOf(triangleOf(surface, surface.faces[island.faces[i]])) + Vec3{0, lift, 0})) {
            return false;
        }
    }
    return true;
}

/// Finds the island that a point is on.
class IslandLocator {
public:
    IslandLocator(const Mesh& surface, std::span<const Island> islands, double reach)
        : surface_(surface), reach_(reach) {
        std::vector<Bounds> bounds;
        for (std::size_t island = 0; island < islands.size(); ++island) {
            for (const std::uint32_t face : islands[island].faces) {
                bounds.push_back(Bounds::around(triangleOf(surface, surface.faces[face])));
                owners_.emplace_back(island, face);
            }
        }
        tree_ = BoundingTree(bounds);
    }

    [[nodiscard]] std::optional<std::size_t> islandAt(Vec3 point) const {
        std::optional<std::size_t> nearest;
        double least = reach_;
        tree_.forEachOverlapping(Bounds{point, point}.grown(reach_, reach_, reach_), [&](std::uint32_t index) {
            const auto [island, face] = owners_[index];
            const double gap = distance(point, nearestPoint(triangleOf(surface_, surface_.faces[face]), point));
            if (gap < least) {
                least = gap;
                nearest = island;
            }
        });
        return nearest;
    }

private:
    const Mesh& surface_;
    double reach_;
    std::vector<std::pair<std::size_t, std::uint32_t>> owners_;
    BoundingTree tree_;
};

} // namespace

void dropFalseIslands(Mesh& surface, const Scenery& scenery, const Limits& limits, BakeReport& report,
                      const Workers& workers) {
    std::vector<Island> islands = islandsOf(surface);
    inParallel(islands.size(), 64, workers, [&](std::size_t i) {
        Island& island = islands[i];
        // For a strip, twice the area over the perimeter is its width.
        if (2 * island.area < island.perimeter * limits.tolerances().foothold) {
            island.reasonToDrop = Reason::TooNarrow;
        } else if (isInsideSolid(surface, island, scenery, limits.tolerances().stepOver)) {
            island.reasonToDrop = Reason::InsideSolid;
        }
    });
    dropMarked(surface, islands, report);
}

void chooseIslands(Mesh& surface, const BakeSettings& settings, std::span<const Link> links, BakeReport& report) {
    std::vector<Island> islands = islandsOf(surface);
    // The reach allows for a floor that has moved a little since the point was chosen, but not for the next storey.
    const IslandLocator locator(surface, islands, settings.headroom / 4);
    DisjointSets linked(islands.size());
    std::vector<bool> isWanted(islands.size());
    for (const Link& link : links) {
        const auto from = locator.islandAt(link.from);
        const auto to = locator.islandAt(link.to);
        if (from && to) {
            linked.join(*from, *to);
            isWanted[*from] = isWanted[*to] = true;
        }
    }
    const auto forEachNamed = [&](std::span<const Vec3> points, const auto& visit) {
        for (const Vec3 point : points) {
            if (const auto island = locator.islandAt(point)) {
                visit(*island);
            } else {
                report.strayPoints.push_back(point);
            }
        }
    };
    // If every point has missed, all is kept, so that the level still opens and the points can be put right.
    std::vector<std::size_t> reached;
    forEachNamed(settings.islands.reachableFrom, [&](std::size_t island) {
        reached.push_back(linked.groupOf(island));
        isWanted[island] = true;
    });
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (islands[i].area < settings.minArea() && !isWanted[i]) {
            islands[i].reasonToDrop = Reason::TooSmall;
        } else if (!reached.empty() && std::ranges::count(reached, linked.groupOf(i)) == 0) {
            islands[i].reasonToDrop = Reason::Unreachable;
        }
    }
    forEachNamed(settings.islands.deleted, [&](std::size_t island) { islands[island].reasonToDrop = Reason::Deleted; });
    dropMarked(surface, islands, report);
}

} // namespace sightline
