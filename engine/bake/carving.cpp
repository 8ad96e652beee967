#include "bake/carving.hpp"

#include "bake/floor_finder.hpp"
#include "bake/shadows.hpp"
#include "surface/adjacency.hpp"
#include "surface/welding.hpp"

namespace sightline {
namespace {

struct Piece {
    Triangle outline;
    double headroom = infinity;
};

/// A triangle that may be in the way on a floor. Its heights are measured from that floor.
struct Caster {
    Scenery::Index index = 0;
    Triangle3 triangle;
};

struct CarvedFloor {
    /// Nothing if no shadow falls on it, as is true of most.
    std::optional<std::vector<Piece>> pieces;
    std::vector<Vec2> failures;
};

class Carver {
public:
    Carver(const Scenery& scenery, std::span<const Floor> floors, const Limits& limits)
        : scenery_(scenery), limits_(limits), tolerances_(limits.tolerances()), ranks_(scenery.size(), noFloor) {
        rankFloors(floors);
    }

    [[nodiscard]] CarvedFloor carve(Scenery::Index floor) const {
        CarvedFloor carved;
        const std::optional<std::vector<Caster>> casters = castersOver(floor);
        if (!casters) {
            carved.pieces.emplace();
            return carved;
        }
        const std::vector<std::vector<Shadow>> shadows = shadowsOn(floor, *casters);
        if (std::ranges::all_of(shadows, &std::vector<Shadow>::empty)) {
            return carved;
        }
        std::vector<Piece>& pieces = carved.pieces.emplace();
        const Triangle whole = planOf(scenery_.triangle(floor));
        // The tallest body's floor is cut first. Each shorter one's is what it has besides. Cutting each from the whole
        // triangle leaves fewer slivers than cutting the pieces again would.
        std::vector<Shadow> taken;
        for (std::size_t level = shadows.size(); level-- > 0;) {
            if (level + 1 < shadows.size() && shadows[level + 1].empty()) {
                continue;
            }
            std::vector<Shadow> all = taken;
            for (const std::vector<Shadow>& some : std::span(shadows).first(level + 1)) {
                all.insert(all.end(), some.begin(), some.end());
            }
            for (const Triangle& lit : outsideShadows(whole, all, tolerances_.weld, carved.failures)) {
                pieces.push_back({lit, limits_.heights()[level]});
                if (level > 0) {
                    taken.push_back({{lit.begin(), lit.end()}, boxOf(lit), signedArea(lit)});
                }
            }
        }
        return carved;
    }

private:
    static constexpr std::uint32_t noFloor = std::numeric_limits<std::uint32_t>::max();

    /// Where two floors lie in one plane, the one with the lower rank is kept. That is the one whose material covers
    /// less of the level, since it is the patch that was laid on the other.
    void rankFloors(std::span<const Floor> floors) {
        std::map<std::optional<std::uint32_t>, double> areas;
        for (const Floor& floor : floors) {
            areas[scenery_.regionOf(floor.triangle)] += length(normalOf(scenery_.triangle(floor.triangle)));
        }
        std::vector<std::pair<double, std::uint32_t>> order;
        order.reserve(floors.size());
        for (const Floor& floor : floors) {
            order.emplace_back(areas[scenery_.regionOf(floor.triangle)], order.size());
        }
        std::ranges::sort(order);
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
            ranks_[floors[order[rank].second].triangle] = rank;
        }
    }

    [[nodiscard]] double margin() const { return 1.5 * tolerances_.skin; }
    /// Floors that are closer than this are in one plane.
    [[nodiscard]] double tie() const { return tolerances_.slack; }

    /// Nothing if one of them shades the whole floor.
    [[nodiscard]] std::optional<std::vector<Caster>> castersOver(Scenery::Index floor) const {
        const Triangle3 triangle = scenery_.triangle(floor);
        const TriangleSides sides(planOf(triangle));
        const FacePlane plane(triangle);
        std::vector<Caster> casters;
        casters.reserve(32);
        const Bounds above = Bounds::around(triangle).grown(margin(), tie(), limits_.heights().back());
        const bool isAllShaded = scenery_.anyNear(above, [&](Scenery::Index other) {
            const Triangle3 caster = plane.relative(scenery_.triangle(other));
            if (other == floor || highestOf(caster) < -tie() || sides.excludes(caster, margin())) {
                return false;
            }
            casters.push_back({other, caster});
            return shadesAll(caster, floor);
        });
        if (isAllShaded) {
            return std::nullopt;
        }
        return casters;
    }

    static double highestOf(const Triangle3& caster) {
        return std::max(std::max(caster[0].y, caster[1].y), caster[2].y);
    }

    /// Whether one caster leaves no body room anywhere on the floor, as a building's floor does on the ground under it.
    [[nodiscard]] bool shadesAll(const Triangle3& caster, Scenery::Index floor) const {
        const auto isInTheWay = [&](Vec3 corner) {
            return corner.y >= tolerances_.flush && corner.y <= limits_.heights().front() - tolerances_.slack;
        };
        if (!std::ranges::all_of(caster, isInTheWay)) {
            return false;
        }
        const Triangle outline = planOf(caster);
        return std::ranges::all_of(scenery_.triangle(floor), [&](Vec3 corner) {
            const auto isInside = [&](std::size_t i) {
                return cross(sideOf(outline, i).to - outline[i], xz(corner) - outline[i]) > 0;
            };
            return isInside(0) && isInside(1) && isInside(2);
        });
    }

    /// For each of the bodies' heights, the shadows that stop that body and no shorter one.
    [[nodiscard]] std::vector<std::vector<Shadow>> shadowsOn(Scenery::Index floor,
                                                             std::span<const Caster> casters) const {
        const Triangle outline = planOf(scenery_.triangle(floor));
        const TriangleSides sides(outline);
        const std::span<const double> heights = limits_.heights();
        std::vector<std::vector<Shadow>> shadows(heights.size());
        const auto add = [&](std::size_t level, Shadow shadow) {
            if (fallsOn(shadow, outline, tolerances_.weld / 10)) {
                shadows[level].push_back(std::move(shadow));
            }
        };
        for (const auto& [other, caster] : casters) {
            const double highest = highestOf(caster);
            double bottom = tolerances_.flush;
            for (std::size_t level = 0; level < heights.size() && highest >= bottom; ++level) {
                const double top = heights[level] - tolerances_.slack;
                Facet part(caster);
                if (part.keepBetween(&Vec3::y, std::exchange(bottom, top), top).isOver(sides, margin())) {
                    add(level, grownShadowOf(part, tolerances_.skin));
                }
            }
            // A floor that is flush with this one takes its place, and leaves no gap.
            const double overlap = tolerances_.weld / 10;
            if (ranks_[other] != noFloor && !sides.excludes(caster, -overlap)) {
                const double least = ranks_[other] < ranks_[floor] ? -tie() : tie();
                if (Facet part(caster); part.keepBetween(&Vec3::y, least, tolerances_.flush).isOver(sides, -overlap)) {
                    add(0, shadowOf(part));
                }
            }
        }
        return shadows;
    }

    const Scenery& scenery_;
    const Limits& limits_;
    const BakeTolerances& tolerances_;
    std::vector<std::uint32_t> ranks_;
};

/// Gathers the pieces, and joins those that touch.
class Welder {
public:
    Welder(const Scenery& scenery, const Limits& limits)
        : scenery_(scenery), limits_(limits), sourceVertices_(scenery.vertexCount()) {}

    void add(const Floor& floor, const CarvedFloor& carved) {
        const Triangle3 triangle = scenery_.triangle(floor.triangle);
        if (!carved.pieces) {
            std::array<VertexId, 3> corners;
            for (std::size_t i = 0; i < 3; ++i) {
                VertexId& known = sourceVertices_[scenery_.verticesOf(floor.triangle)[i]];
                corners[i] = known = known.valid() ? known : addVertex(triangle[i]);
            }
            if (normalOf(triangle).y > 0) {
                std::swap(corners[1], corners[2]);
            }
            addFace(corners, floor, infinity);
            return;
        }
        const FacePlane plane(triangle);
        // A floor's pieces share most of their corners, and welding is quicker with each given once.
        std::map<std::pair<double, double>, VertexId> corners;
        const auto vertexAt = [&](Vec2 point) {
            VertexId& known = corners[{point.x, point.z}];
            return known = known.valid() ? known : addVertex(atHeight(point, plane.heightAt(point)));
        };
        for (const auto& [outline, headroom] : *carved.pieces) {
            addFace({vertexAt(outline[0]), vertexAt(outline[1]), vertexAt(outline[2])}, floor, headroom);
        }
    }

    /// Of vertices that are welded, the first is kept. So a large floor keeps its height, and a small patch moves.
    FloorMesh finish(const Workers& workers) {
        Repairs unreported;
        weldTriangles(squashed_, limits_.tolerances().weld);
        linkFaces(squashed_, workers);
        // Each round goes over the whole mesh, and what four have not mended is left to the bridges.
        joinAtTJunctions(squashed_, limits_.tolerances().weld, unreported, workers, 4);
        IdVector<VertexId, VertexId> newIds(squashed_.vertices.size());
        // Mending can leave a sliver on top of another face. So slivers come last, and are left out if they double a
        // side.
        std::ranges::stable_partition(squashed_.faces, [&](const Face& face) { return !isSliver(face); });
        for (Face face : squashed_.faces) {
            for (VertexId& vertex : face.vertices) {
                if (!newIds[vertex].valid()) {
                    const Vec3 position = squashed_.vertices[vertex];
                    newIds[vertex] = mesh_.addVertex(atHeight(xz(position), position.y * squash));
                }
                vertex = newIds[vertex];
            }
            const FloorMesh::Face added{face.vertices, KindId(face.region.index)};
            const auto isTaken = [&](std::size_t side) { return mesh_.faceAlong(added.side(side)).valid(); };
            if (!isTaken(0) && !isTaken(1) && !isTaken(2)) {
                mesh_.addFace(added);
            }
        }
        return std::move(mesh_);
    }

private:
    /// Welding reaches this many times as far up as sideways, which is a little more than what is flush. It is a power
    /// of two, so heights are not rounded.
    static constexpr double squash = 256;

    [[nodiscard]] bool isSliver(const Face& face) const {
        const auto [a, b, c] = face.vertices;
        const Triangle outline{squashed_.point(a), squashed_.point(b), squashed_.point(c)};
        return signedArea(outline) < boxOf(outline).longerSide() * limits_.tolerances().weld;
    }

    VertexId addVertex(Vec3 position) { return squashed_.vertices.add(atHeight(xz(position), position.y / squash)); }

    void addFace(const std::array<VertexId, 3>& corners, const Floor& floor, double headroom) {
        const Footing footing = limits_.rounded({headroom, floor.footing.slope, floor.footing.step});
        const KindId kind = mesh_.idOf({scenery_.regionOf(floor.triangle), footing});
        squashed_.faces.add({.vertices = corners, .neighbours = {}, .region = RegionId(kind.index)});
    }

    const Scenery& scenery_;
    const Limits& limits_;
    std::vector<VertexId> sourceVertices_;
    /// Each face's region is really its kind.
    TriangleMesh squashed_;
    FloorMesh mesh_;
};

} // namespace

std::vector<Floor> findFloors(const Scenery& scenery, const Limits& limits, const Workers& workers) {
    workers.beginStage("Baking: finding the floors");
    std::vector<std::optional<Footing>> footings(scenery.size());
    inParallel(scenery.size(), 1024, workers, [&](std::size_t index) {
        const Footing footing = measureGround(scenery, limits, static_cast<Scenery::Index>(index));
        if (footing.slope < 90 && limits.admitsAny(footing)) {
            footings[index] = footing;
        }
    });
    std::vector<std::pair<double, Scenery::Index>> byArea;
    for (Scenery::Index index = 0; index < scenery.size(); ++index) {
        if (footings[index]) {
            // Sizes that are within a factor of two keep the file's order, so that neighbours stay close in memory.
            byArea.emplace_back(-std::logb(std::abs(normalOf(scenery.triangle(index)).y)), index);
        }
    }
    std::ranges::sort(byArea);
    std::vector<Floor> floors;
    floors.reserve(byArea.size());
    for (const auto& [order, index] : byArea) {
        floors.push_back({index, footings[index].value_or(Footing{})});
    }
    return floors;
}

FloorMesh carveFloors(const Scenery& scenery, std::span<const Floor> floors, const Limits& limits, BakeFlaws& flaws,
                      const Workers& workers) {
    workers.beginStage("Baking: finding room to stand");
    const Carver carver(scenery, floors, limits);
    std::vector<CarvedFloor> carved(floors.size());
    // A level of a few large floors needs small batches to keep all the threads busy.
    inParallel(floors.size(), 1 + floors.size() / 4096, workers,
               [&](std::size_t i) { carved[i] = carver.carve(floors[i].triangle); });

    workers.beginStage("Baking: welding the floors");
    Welder welder(scenery, limits);
    for (std::size_t i = 0; i < floors.size(); ++i) {
        welder.add(floors[i], carved[i]);
        for (const Vec2 point : carved[i].failures) {
            const double height = FacePlane(scenery.triangle(floors[i].triangle)).heightAt(point);
            flaws[BakeFlaw::MissingFloor].push_back(atHeight(point, height));
        }
    }
    carved = {};
    return welder.finish(workers);
}

} // namespace sightline
