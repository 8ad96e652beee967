#include "bake/simplifier.hpp"

#include "bake/retriangulation.hpp"

namespace sightline {
namespace {

/// The time to fill a hole grows with the cube of its corners.
constexpr std::size_t mostNeighbours = 32;

/// The faces round a vertex, anticlockwise. Face i lies between neighbours i and i + 1. If they go all the way round,
/// the last neighbour is the first again.
struct Star {
    std::vector<VertexId> neighbours;
    std::vector<FaceId> faces;

    [[nodiscard]] bool isClosed() const { return neighbours.front() == neighbours.back(); }
};

/// Returns false unless the faces make one fan. A closed fan begins at a border between two kinds, if it has one.
bool findStar(const FloorMesh& mesh, VertexId hub, Star& star) {
    const std::span<const FloorMesh::Corner> corners = mesh.cornersAt(hub);
    if (corners.empty() || corners.size() > mostNeighbours) {
        return false;
    }
    std::array<DirectedEdge, mostNeighbours> storage;
    const std::span<DirectedEdge> sides(storage.data(), corners.size());
    std::ranges::transform(corners, sides.begin(), &FloorMesh::Corner::opposite);
    const auto indexWith = [&](VertexId DirectedEdge::*end, VertexId vertex) {
        return static_cast<std::size_t>(std::ranges::find(sides, vertex, end) - sides.begin());
    };
    std::size_t at = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::size_t before = indexWith(&DirectedEdge::to, sides[i].from);
        if (before == sides.size()) {
            at = i;
            break;
        }
        if (mesh.faces()[corners[before].face].kind != mesh.faces()[corners[i].face].kind) {
            at = i;
        }
    }
    star.neighbours = {sides[at].from};
    star.faces.clear();
    while (at < sides.size() && star.faces.size() < sides.size()) {
        star.faces.push_back(corners[at].face);
        star.neighbours.push_back(sides[at].to);
        at = star.isClosed() ? sides.size() : indexWith(&DirectedEdge::from, sides[at].to);
    }
    return star.faces.size() == sides.size() && at == sides.size();
}

struct NewFace {
    FloorMesh::Face face;
    std::vector<Vec3> samples;
};

/// How to take one vertex out.
struct Removal {
    std::vector<NewFace> faces;
    /// If the vertex is on a rim or a border, the side that replaces its two.
    std::optional<DirectedEdge> chord;
};

class Simplifier {
public:
    Simplifier(FloorMesh& mesh, const Workers& workers)
        : mesh_(mesh), workers_(workers), samples_(mesh.faces().slotCount()) {}

    /// Works in rounds. Each takes vertices that share no face, so their removals can be planned at the same time.
    void run(const Leeway& leeway) {
        leeway_ = leeway;
        std::vector<VertexId> waiting;
        for (const VertexId vertex : mesh_.vertices().ids()) {
            waiting.push_back(vertex);
        }
        isWaiting_.assign(waiting.size(), true);
        while (!waiting.empty()) {
            const std::vector<VertexId> round = takeApart(waiting);
            std::vector<std::optional<Removal>> removals(round.size());
            inParallel<Scratch>(round.size(), 256, workers_,
                                [&](Scratch& scratch, std::size_t i) { removals[i] = plan(round[i], scratch); });
            for (std::size_t i = 0; i < round.size(); ++i) {
                if (std::optional<Removal>& removal = removals[i]; removal && addsNoSideTwice(round[i], *removal)) {
                    apply(round[i], *removal, waiting);
                }
            }
        }
    }

private:
    struct Scratch {
        Star star;
        Retriangulator retriangulator;
        std::vector<Vec3> ring;
        std::vector<CornerTriple> triples;
    };

    std::vector<VertexId> takeApart(std::vector<VertexId>& waiting) {
        std::vector<bool> isTouched(mesh_.vertices().size());
        std::vector<VertexId> taken;
        std::erase_if(waiting, [&](VertexId vertex) {
            if (isTouched[vertex.index]) {
                return false;
            }
            isWaiting_[vertex.index] = false;
            if (mesh_.cornersAt(vertex).empty() || (leeway_.isForRimsOnly && !isOnRim(vertex))) {
                return true;
            }
            for (const auto& [face, side] : mesh_.cornersAt(vertex)) {
                isTouched[side.from.index] = isTouched[side.to.index] = true;
            }
            taken.push_back(vertex);
            return true;
        });
        return taken;
    }

    /// Round a vertex that is on no rim, each neighbour begins one face's far side and ends another's.
    [[nodiscard]] bool isOnRim(VertexId vertex) const {
        std::uint32_t unpaired = 0;
        for (const auto& [face, side] : mesh_.cornersAt(vertex)) {
            unpaired ^= side.from.index ^ side.to.index;
        }
        return unpaired != 0;
    }

    std::optional<Removal> plan(VertexId hub, Scratch& scratch) const {
        const Star& star = scratch.star;
        if (!findStar(mesh_, hub, scratch.star)) {
            return std::nullopt;
        }
        const auto kindOf = [&](FaceId face) { return mesh_.faces()[face].kind; };
        const KindId first = kindOf(star.faces.front());
        const KindId last = kindOf(star.faces.back());
        const auto border = std::ranges::find_if(star.faces, [&](FaceId face) { return kindOf(face) != first; });
        const auto firstCount = static_cast<std::size_t>(border - star.faces.begin());
        const bool hasBorder = border != star.faces.end();
        if (hasBorder &&
            (!star.isClosed() || std::any_of(border, star.faces.end(), [&](FaceId f) { return kindOf(f) != last; }))) {
            return std::nullopt;
        }

        Removal removal;
        removal.faces.reserve(star.faces.size());
        std::span<const VertexId> ring = std::span(star.neighbours).first(firstCount + 1);
        if (hasBorder || !star.isClosed()) {
            removal.chord = {ring.back(), ring.front()};
            if (!keepsToOutline(hub, *removal.chord, hasBorder)) {
                return std::nullopt;
            }
        } else {
            ring = ring.first(firstCount);
        }
        const RetriangulationLimits limits = limitsFor(star);
        const bool isCovered =
            cover(ring, hub, first, limits, scratch, removal) &&
            (!hasBorder || cover(std::span(star.neighbours).subspan(firstCount), hub, last, limits, scratch, removal));
        if (!isCovered || !shareOutSamples(hub, star, limits.height, removal)) {
            return std::nullopt;
        }
        return removal;
    }

    [[nodiscard]] RetriangulationLimits limitsFor(const Star& star) const {
        constexpr double steepening = 0.1;
        RetriangulationLimits limits{leeway_.height, 0, leeway_.level};
        for (const FaceId face : star.faces) {
            const Vec3 normal = normalOf(mesh_.triangle(mesh_.faces()[face]));
            const double gradient = length(xz(normal)) / std::abs(normal.y);
            limits.steepestGradient = std::max(limits.steepestGradient, gradient * (1 + steepening) + steepening);
            if (gradient == 0 && std::abs(normal.y) >= 2 * leeway_.largeArea) {
                limits.height = leeway_.level;
            }
        }
        return limits;
    }

    /// The points that have been dropped from a rim or a border between two vertices.
    [[nodiscard]] std::span<const Vec3> droppedBetween(VertexId a, VertexId b) const {
        const auto found = dropped_.find({std::min(a, b), std::max(a, b)});
        return found != dropped_.end() ? std::span<const Vec3>(found->second) : std::span<const Vec3>();
    }

    [[nodiscard]] bool keepsToOutline(VertexId hub, DirectedEdge chord, bool isBorder) const {
        const Vec3 from = mesh_.vertices()[chord.from];
        const Vec3 to = mesh_.vertices()[chord.to];
        const Segment line{xz(from), xz(to)};
        const auto isNear = [&](Vec3 point) {
            // The floor is on the chord's left, so a point on that side is one that the rim moves out from.
            double most = cross(xz(to - from), xz(point - from)) > 0 ? leeway_.outwards : leeway_.inwards;
            if (isBorder) {
                most = leeway_.inwards / 2;
            }
            const double height = std::lerp(from.y, to.y, std::clamp(projection(line, xz(point)), 0.0, 1.0));
            return squaredDistance(line, xz(point)) <= most * most && std::abs(point.y - height) <= leeway_.height;
        };
        return isNear(mesh_.vertices()[hub]) && std::ranges::all_of(droppedBetween(chord.from, hub), isNear) &&
               std::ranges::all_of(droppedBetween(hub, chord.to), isNear);
    }

    bool cover(std::span<const VertexId> ring, VertexId hub, KindId kind, const RetriangulationLimits& limits,
               Scratch& scratch, Removal& removal) const {
        scratch.ring.clear();
        scratch.triples.clear();
        for (const VertexId vertex : ring) {
            scratch.ring.push_back(mesh_.vertices()[vertex]);
        }
        if (!scratch.retriangulator.cover(scratch.ring, mesh_.vertices()[hub], limits, scratch.triples)) {
            return false;
        }
        for (const auto& [a, b, c] : scratch.triples) {
            removal.faces.push_back({{{ring[a], ring[b], ring[c]}, kind}, {}});
        }
        return true;
    }

    /// Gives each old sample, and the hub, to the new face that it is over. Returns false if one is too far from it.
    bool shareOutSamples(VertexId hub, const Star& star, double hubError, Removal& removal) const {
        const auto place = [&](Vec3 sample, double most) {
            for (NewFace& candidate : removal.faces) {
                const auto [a, b, c] = mesh_.triangle(candidate.face);
                const std::array shares{cross(xz(b - sample), xz(c - sample)), cross(xz(c - sample), xz(a - sample)),
                                        cross(xz(a - sample), xz(b - sample))};
                const double total = shares[0] + shares[1] + shares[2];
                if (std::ranges::min(shares) >= -1e-9 * total) {
                    candidate.samples.push_back(sample);
                    return std::abs((shares[0] * a.y + shares[1] * b.y + shares[2] * c.y) / total - sample.y) <= most;
                }
            }
            // A rim has moved in past it.
            return true;
        };
        return place(mesh_.vertices()[hub], hubError) && std::ranges::all_of(star.faces, [&](FaceId face) {
                   return std::ranges::all_of(samples_[face],
                                              [&](Vec3 sample) { return place(sample, leeway_.height); });
               });
    }

    /// Two vertices can already be joined by another way, as round a spiral or a small hole.
    [[nodiscard]] bool addsNoSideTwice(VertexId hub, const Removal& removal) const {
        return std::ranges::all_of(removal.faces, [&](const NewFace& added) {
            for (std::size_t side = 0; side < 3; ++side) {
                const FaceId old = mesh_.faceAlong(added.face.side(side));
                if (old.valid() && std::ranges::count(mesh_.faces()[old].vertices, hub) == 0) {
                    return false;
                }
            }
            return true;
        });
    }

    void apply(VertexId hub, Removal& removal, std::vector<VertexId>& waiting) {
        if (removal.chord) {
            std::vector<Vec3> points{mesh_.vertices()[hub]};
            for (const VertexId end : {removal.chord->from, removal.chord->to}) {
                std::ranges::copy(droppedBetween(hub, end), std::back_inserter(points));
                dropped_.erase({std::min(hub, end), std::max(hub, end)});
            }
            const auto [low, high] = std::minmax(removal.chord->from, removal.chord->to);
            dropped_[{low, high}] = std::move(points);
        }
        while (!mesh_.cornersAt(hub).empty()) {
            const FaceId face = mesh_.cornersAt(hub).back().face;
            for (const VertexId vertex : mesh_.faces()[face].vertices) {
                if (vertex != hub && !isWaiting_[vertex.index]) {
                    isWaiting_[vertex.index] = true;
                    waiting.push_back(vertex);
                }
            }
            samples_[face] = {};
            mesh_.removeFace(face);
        }
        // There are fewer new faces than old ones, so each takes an old one's id.
        for (NewFace& added : removal.faces) {
            samples_[mesh_.addFace(added.face)] = std::move(added.samples);
        }
    }

    FloorMesh& mesh_;
    const Workers& workers_;
    Leeway leeway_;
    std::vector<bool> isWaiting_;
    IdVector<FaceId, std::vector<Vec3>> samples_;
    std::map<DirectedEdge, std::vector<Vec3>> dropped_;
};

} // namespace

void simplify(FloorMesh& mesh, const Leeway& leeway, const Workers& workers) {
    workers.beginStage("Baking: simplifying the surface");
    Simplifier simplifier(mesh, workers);
    // What is flat and straight goes first. So level floors become large faces before any height may change, and a
    // corner is never removed in place of a vertex beside it.
    simplifier.run({leeway.level, leeway.level, leeway.level, leeway.level, leeway.largeArea, leeway.isForRimsOnly});
    simplifier.run(leeway);
}

} // namespace sightline
