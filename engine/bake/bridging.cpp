#include "bake/bridging.hpp"

#include "geometry/predicates.hpp"

#include <deque>
#include <numeric>

namespace sightline {
namespace {

/// A rim that has yet to be closed, and the seam that it has grown from.
struct Front {
    DirectedEdge rim;
    std::uint32_t seam = 0;
};

/// A rim near the one being bridged, with its ends in the frame of that one's seam.
struct NearRim {
    DirectedEdge rim;
    Vec3 from;
    Vec3 to;
    bool isBarred = false;
    /// The seam that it is, or that it has grown from.
    std::uint32_t seam = 0;

    [[nodiscard]] bool isIn(const Bounds& space) const {
        return space.overlaps(Bounds::around(std::array{from, to})) && space.meets(from, to - from);
    }
};

/// The face that would close a rim.
struct Plank {
    std::array<VertexId, 3> vertices;
    Triangle outline;
    /// In the seam's frame.
    Triangle3 local;

    [[nodiscard]] Bounds bounds() const { return Bounds::around(local); }
};

/// A seam that is near another.
struct Neighbour {
    std::uint32_t seam = 0;
    /// Whether its own rim is near enough to matter, and not only what may grow from it.
    bool isInSpace = false;
};

class Bridger {
public:
    Bridger(FloorMesh& mesh, std::span<const Seam> seams, const Scenery& scenery, const Limits& limits,
            const Workers& workers)
        : mesh_(mesh), seams_(seams), scenery_(scenery), limits_(limits), tolerances_(limits.tolerances()),
          reach_(1.5 * tolerances_.stride), neighbours_(seams.size()), grown_(seams.size()) {
        std::vector<DirectedEdge> rims;
        std::ranges::transform(seams, std::back_inserter(rims), &Seam::rim);
        const BoundingTree tree = treeOf(mesh, rims, workers);
        inParallel(seams.size(), 256, workers, [&](std::size_t i) {
            if (seams[i].crossing || mayBeOpen(seams[i])) {
                neighbours_[i] = neighboursOf(static_cast<std::uint32_t>(i), tree);
            }
        });
    }

    /// The seams themselves are closed first, the flattest soonest, and then the rims that this has made. A pinhole,
    /// such as is left where seams meet, is filled at once.
    void run(const Workers& workers) {
        std::vector<std::pair<double, std::uint32_t>> order;
        for (std::uint32_t i = 0; i < seams_.size(); ++i) {
            if (const auto& crossing = seams_[i].crossing) {
                order.emplace_back(std::abs(crossing->rise.low + crossing->rise.high), i);
            }
        }
        std::ranges::sort(order);
        for (const auto& [rise, seam] : order) {
            fronts_.push_back({seams_[seam].rim, seam});
        }
        for (std::size_t done = 0; !fronts_.empty(); ++done) {
            workers.report(done, done + fronts_.size());
            const Front front = fronts_.front();
            fronts_.pop_front();
            if (const auto& crossing = seams_[front.seam].crossing; crossing && mesh_.isRim(front.rim)) {
                if (!advance(front, *crossing) && mirrorEnds(front)) {
                    advance(front, *crossing);
                }
            }
        }
    }

    /// The middles of the seams that are long enough to matter and that no face has closed. They include cracks that
    /// welding has missed, which are too thin for a face.
    [[nodiscard]] std::vector<Vec3> openSeams(const Workers& workers) const {
        std::vector<std::optional<Vec3>> middles(seams_.size());
        inParallel(seams_.size(), 256, workers, [&](std::size_t i) {
            const Seam& seam = seams_[i];
            const Vec3 from = mesh_.vertices()[seam.rim.from];
            const Vec3 to = mesh_.vertices()[seam.rim.to];
            const double widest = seam.crossing ? tolerances_.stride : tolerances_.slack;
            if (!mayBeOpen(seam)) {
                return;
            }
            if (facesOpenRim({from, to}, rimsNear(static_cast<std::uint32_t>(i)),
                             seam.crossing.value_or(Crossing{}).rise, widest)) {
                middles[i] = lerp(from, to, 0.5);
            }
        });
        std::vector<Vec3> places;
        for (const std::optional<Vec3>& middle : middles) {
            if (middle) {
                places.push_back(*middle);
            }
        }
        return places;
    }

private:
    [[nodiscard]] RimFrame frameOf(std::uint32_t seam) const {
        return {mesh_.vertices()[seams_[seam].rim.from], mesh_.vertices()[seams_[seam].rim.to]};
    }

    [[nodiscard]] bool mayBeOpen(const Seam& seam) const {
        return distance(mesh_.point(seam.rim.from), mesh_.point(seam.rim.to)) > reach_ && !seam.isBarred &&
               mesh_.isRim(seam.rim);
    }

    [[nodiscard]] bool facesOpenRim(const RimFrame& frame, std::span<const NearRim> rims, HeightRange rise,
                                    double widest) const {
        const double middle = frame.length() / 2;
        return std::ranges::any_of(rims, [&](const NearRim& near) {
            if (near.to.x > middle || near.from.x <= middle) {
                return false;
            }
            const Vec3 across = lerp(near.from, near.to, (near.from.x - middle) / (near.from.x - near.to.x));
            return across.z > -tolerances_.slack / 10 && across.z <= widest &&
                   across.y >= rise.low - tolerances_.flush && across.y <= rise.high + tolerances_.flush;
        });
    }

    [[nodiscard]] double mostRise() const {
        return limits_.climbs().back() + reach_ * limits_.steepestGradient() + tolerances_.stepOver;
    }

    /// Where a seam's planks can lie, in its own frame.
    [[nodiscard]] Bounds spaceAlong(const RimFrame& frame) const {
        return Bounds{{}, {frame.length(), 0, 0}}.grown(reach_, mostRise(), mostRise());
    }

    /// A new rim stays within reach of the seam that it has grown from, so it can be found by way of that seam.
    [[nodiscard]] std::vector<Neighbour> neighboursOf(std::uint32_t seam, const BoundingTree& tree) const {
        const RimFrame frame = frameOf(seam);
        const Bounds space = spaceAlong(frame);
        std::vector<Neighbour> found;
        tree.forEachOverlapping(frame.toWorld(space).grown(reach_, mostRise(), mostRise()), [&](std::uint32_t other) {
            found.push_back({other, placed(seams_[other].rim, frame).isIn(space)});
        });
        found.shrink_to_fit();
        return found;
    }

    [[nodiscard]] NearRim placed(DirectedEdge rim, const RimFrame& frame, bool isBarred = false,
                                 std::uint32_t seam = 0) const {
        return {rim, frame.toLocal(mesh_.vertices()[rim.from]), frame.toLocal(mesh_.vertices()[rim.to]), isBarred,
                seam};
    }

    [[nodiscard]] std::vector<NearRim> rimsNear(std::uint32_t seam) const {
        const RimFrame frame = frameOf(seam);
        const Bounds space = spaceAlong(frame);
        std::vector<NearRim> found;
        found.reserve(neighbours_[seam].size());
        for (const auto [other, isInSpace] : neighbours_[seam]) {
            if (isInSpace && mesh_.isRim(seams_[other].rim)) {
                found.push_back(placed(seams_[other].rim, frame, seams_[other].isBarred, other));
            }
            for (const DirectedEdge rim : grown_[other]) {
                if (const NearRim near = placed(rim, frame, false, other); near.isIn(space) && mesh_.isRim(rim)) {
                    found.push_back(near);
                }
            }
        }
        return found;
    }

    /// Returns whether it has laid a plank.
    bool advance(const Front& front, const Crossing& crossing) {
        constexpr std::size_t mostTries = 12;
        const RimFrame frame = frameOf(front.seam);
        const std::vector<DirectedEdge> pinhole = pinholeAt(front.rim);
        std::vector<NearRim> near;
        near.reserve(pinhole.size());
        for (const DirectedEdge rim : pinhole) {
            near.push_back(placed(rim, frame));
        }
        std::vector<VertexId> apexes = apexesFor(front.rim, frame, near, infinity);
        std::ranges::copy(rimsNear(front.seam), std::back_inserter(near));
        if (pinhole.empty()) {
            apexes = apexesFor(front.rim, frame, near, reach_);
        }
        apexes.resize(std::min(apexes.size(), mostTries));
        // A long plank to a third floor would make a step of a level seam, so it is the last resort.
        for (const bool isLastResort : {false, true}) {
            for (const VertexId apex : apexes) {
                const Plank plank = plankOn(front.rim, apex, frame);
                const bool isPreferred = spans(plank, crossing) || boxOf(plank.outline).longerSide() <= reach_;
                const auto kind = isPreferred != isLastResort ? kindOf(plank, crossing) : std::nullopt;
                if (kind && fitsAmong(plank, near, !pinhole.empty()) && isClear(plank, frame) &&
                    (!pinhole.empty() || !isBuriedSliver(plank, frame))) {
                    if (yieldsToLongerRim(plank, std::span(near).subspan(pinhole.size()), front)) {
                        fronts_.push_front(front);
                    } else {
                        lay(plank, *kind, front.seam);
                    }
                    return true;
                }
            }
        }
        return false;
    }

    /// A plank takes its kind from its seam. If it would lie mostly along another seam, that one lays it instead, or a
    /// low doorway's kind could spread along the whole of the step beside it.
    bool yieldsToLongerRim(const Plank& plank, std::span<const NearRim> near, const Front& front) {
        const auto lengthOf = [&](DirectedEdge rim) { return distance(mesh_.point(rim.from), mesh_.point(rim.to)); };
        const auto isCorner = [&](VertexId vertex) { return std::ranges::count(plank.vertices, vertex) > 0; };
        return std::ranges::any_of(near, [&](const NearRim& other) {
            const std::optional<Crossing>& crossing = seams_[other.seam].crossing;
            return crossing && other.seam != front.seam && isCorner(other.rim.from) && isCorner(other.rim.to) &&
                   lengthOf(other.rim) > 2 * lengthOf(front.rim) && advance({other.rim, other.seam}, *crossing);
        });
    }

    [[nodiscard]] Plank plankOn(DirectedEdge rim, VertexId apex, const RimFrame& frame) const {
        Plank plank{{rim.to, rim.from, apex}, {}, {}};
        for (std::size_t i = 0; i < 3; ++i) {
            plank.outline[i] = mesh_.point(plank.vertices[i]);
            plank.local[i] = frame.toLocal(mesh_.vertices()[plank.vertices[i]]);
        }
        return plank;
    }

    /// The two sides of a seam can disagree about where it ends. This gives the far side a vertex opposite each end of
    /// the front that has none, and returns whether it has made any.
    bool mirrorEnds(const Front& front) {
        const RimFrame frame = frameOf(front.seam);
        if (distance(mesh_.point(front.rim.from), mesh_.point(front.rim.to)) <= reach_) {
            return false;
        }
        bool hasSplit = false;
        for (const VertexId end : {front.rim.from, front.rim.to}) {
            const double x = frame.toLocal(mesh_.vertices()[end]).x;
            for (const NearRim& other : rimsNear(front.seam)) {
                const double share = (other.from.x - x) / (other.from.x - other.to.x);
                const Vec3 across = lerp(other.from, other.to, share);
                if (other.from.x > x + tolerances_.skin && other.to.x < x - tolerances_.skin && across.z > 0 &&
                    across.z <= tolerances_.stride && std::abs(across.y) <= limits_.climbs().back()) {
                    const VertexId middle = mesh_.splitRim(other.rim, share);
                    grow({other.rim.from, middle}, other.seam);
                    grow({middle, other.rim.to}, other.seam);
                    hasSplit = true;
                    break;
                }
            }
        }
        return hasSplit;
    }

    /// The rims of the hole that this one runs round, if it is a triangle or all within reach. Otherwise there are
    /// none.
    [[nodiscard]] std::vector<DirectedEdge> pinholeAt(DirectedEdge first) const {
        constexpr std::size_t mostRims = 16;
        std::vector<DirectedEdge> rims{first};
        Polygon outline{mesh_.point(first.from)};
        while (rims.back().to != first.from) {
            outline.push_back(mesh_.point(rims.back().to));
            rims.push_back(mesh_.rimAfter(rims.back()));
            if (!rims.back().to.valid() || rims.size() > mostRims ||
                (rims.size() > 3 && boxOf(outline).longerSide() > reach_)) {
                return {};
            }
        }
        // A rim that runs anticlockwise goes round a small island instead.
        return signedArea(outline) < 0 ? rims : std::vector<DirectedEdge>();
    }

    /// The vertices beyond the rim that are within reach of its seam. Those that see it under a wider angle come first.
    [[nodiscard]] std::vector<VertexId> apexesFor(DirectedEdge rim, const RimFrame& frame,
                                                  std::span<const NearRim> near, double reach) const {
        const Segment seam{{}, {frame.length(), 0}};
        std::vector<std::pair<double, VertexId>> apexes;
        for (const NearRim& other : near) {
            const Vec2 apex = mesh_.point(other.rim.from);
            const Vec2 first = mesh_.point(rim.to) - apex;
            const Vec2 second = mesh_.point(rim.from) - apex;
            if (squaredDistance(seam, xz(other.from)) <= reach * reach && cross(first, second) > 0 &&
                orientation(mesh_.point(rim.to), mesh_.point(rim.from), apex) > 0) {
                apexes.emplace_back(dot(first, second) / cross(first, second), other.rim.from);
            }
        }
        std::ranges::sort(apexes);
        std::vector<VertexId> sorted;
        std::ranges::transform(apexes, std::back_inserter(sorted), &std::pair<double, VertexId>::second);
        return sorted;
    }

    /// Whether the plank keeps between the two floors of the crossing.
    [[nodiscard]] bool spans(const Plank& plank, const Crossing& crossing) const {
        return std::ranges::all_of(plank.local, [&](Vec3 corner) {
            const double slack = tolerances_.flush + std::abs(corner.z) * std::min(1.0, limits_.steepestGradient());
            return corner.y >= std::min(0.0, crossing.rise.low) - slack &&
                   corner.y <= std::max(0.0, crossing.rise.high) + slack;
        });
    }

    /// Nothing if the plank leads somewhere that cannot be stepped to.
    [[nodiscard]] std::optional<FloorKind> kindOf(const Plank& plank, const Crossing& crossing) const {
        if (spans(plank, crossing)) {
            return crossing.kind;
        }
        // It reaches a third floor, in a corner.
        const double rise = plank.bounds().high.y - plank.bounds().low.y;
        const Footing footing{crossing.kind.footing.headroom, 90, rise};
        if (!limits_.admitsAny(footing)) {
            return std::nullopt;
        }
        return FloorKind{crossing.kind.region, limits_.rounded(footing)};
    }

    [[nodiscard]] bool fitsAmong(const Plank& plank, std::span<const NearRim> near, bool isInPinhole) const {
        const auto [a, b, apex] = plank.vertices;
        const std::array<DirectedEdge, 2> sides{{{b, apex}, {apex, a}}};
        if (mesh_.faceAlong(sides[0]).valid() || mesh_.faceAlong(sides[1]).valid()) {
            return false;
        }
        // If the last face of a gap is all that is missing, the seam has been found open from its other side.
        if (mesh_.isRim(sides[0].reversed()) && mesh_.isRim(sides[1].reversed())) {
            return true;
        }
        if (2 * signedArea(plank.outline) < boxOf(plank.outline).longerSide() * tolerances_.slack / 20) {
            return false;
        }
        return std::ranges::none_of(near, [&](const NearRim& other) {
            if (other.rim.reversed() == sides[0] || other.rim.reversed() == sides[1]) {
                return other.isBarred && !isInPinhole && distance(xz(other.from), xz(other.to)) > 4 * tolerances_.skin;
            }
            return cutsInto(other, plank);
        });
    }

    /// Whether a rim crosses the plank or begins on it. One that is more than a step below does not count.
    /// A nearer floor could be joined to the same ones as the plank, and the two would then leave holes.
    [[nodiscard]] bool cutsInto(const NearRim& other, const Plank& plank) const {
        const Bounds space =
            plank.bounds().grown(tolerances_.slack, limits_.climbs().back() + tolerances_.flush, tolerances_.stepOver);
        if (!space.meets(other.from, other.to - other.from)) {
            return false;
        }
        const Segment line{mesh_.point(other.rim.from), mesh_.point(other.rim.to)};
        for (const VertexId end : {other.rim.from, other.rim.to}) {
            if (std::ranges::count(plank.vertices, end) == 0 && triangleContains(plank.outline, mesh_.point(end))) {
                return true;
            }
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const Segment side = sideOf(plank.outline, i);
            if (orientation(side.from, side.to, line.from) * orientation(side.from, side.to, line.to) < 0 &&
                orientation(line.from, line.to, side.from) * orientation(line.from, line.to, side.to) < 0) {
                return true;
            }
        }
        return false;
    }

    /// The seam has been tested already, but a plank can reach past it into a corner.
    [[nodiscard]] bool isClear(const Plank& plank, const RimFrame& frame) const {
        const double margin = tolerances_.skin / 2;
        Bounds space = plank.bounds().grown(margin, 0, 0);
        // A short plank is crossed in a stride. A long one may be walked along, up to its high end.
        const bool isLong = boxOf(plank.outline).longerSide() > reach_;
        const double feet = isLong ? std::max(space.low.y, space.high.y - tolerances_.stepOver) : space.low.y;
        const double ceiling = feet + limits_.heights().front() - tolerances_.flush;
        space.low.y = space.high.y + tolerances_.stepOver;
        space.high.y = std::max(ceiling, space.low.y + tolerances_.flush);
        const TriangleSides outline(planOf(plank.local));
        bool isHit = false;
        frame.forEachFacetIn(scenery_, space,
                             [&](Facet facet) { isHit = isHit || !facet.keepOver(outline, margin).empty(); });
        return !isHit;
    }

    /// From the end of a riser, a sliver can reach along the side of the step, and so pass under its tread.
    [[nodiscard]] bool isBuriedSliver(const Plank& plank, const RimFrame& frame) const {
        if (distance(plank.outline[0], plank.outline[1]) > 4 * tolerances_.skin ||
            distance(plank.outline[0], plank.outline[2]) < tolerances_.stride / 2) {
            return false;
        }
        const TriangleSides outline(planOf(plank.local));
        const FacePlane plane(plank.local);
        const auto overPlank = [&](Vec3 point) { return point.y - plane.heightAt(xz(point)) - tolerances_.stepOver; };
        bool isHit = false;
        frame.forEachFacetIn(scenery_, plank.bounds(), [&](Facet facet) {
            isHit = isHit || !facet.keepOver(outline, 0).keep(overPlank).empty();
        });
        return isHit;
    }

    void lay(const Plank& plank, const FloorKind& kind, std::uint32_t seam) {
        const FloorMesh::Face face{plank.vertices, mesh_.idOf(kind)};
        mesh_.addFace(face);
        std::erase_if(grown_[seam], [&](DirectedEdge rim) { return !mesh_.isRim(rim); });
        for (const DirectedEdge side : {face.side(1), face.side(2)}) {
            if (mesh_.isRim(side)) {
                grow(side, seam);
            }
        }
    }

    void grow(DirectedEdge rim, std::uint32_t seam) {
        grown_[seam].push_back(rim);
        fronts_.insert(pinholeAt(rim).empty() ? fronts_.end() : fronts_.begin(), {rim, seam});
    }

    FloorMesh& mesh_;
    std::span<const Seam> seams_;
    const Scenery& scenery_;
    const Limits& limits_;
    const BakeTolerances& tolerances_;
    /// No part of a plank is farther than this from its seam, so the front cannot creep across a wide gap.
    double reach_;
    std::vector<std::vector<Neighbour>> neighbours_;
    /// The rims that have grown from each seam. Some have been closed again.
    std::vector<std::vector<DirectedEdge>> grown_;
    std::deque<Front> fronts_;
};

} // namespace

void bridgeSeams(FloorMesh& mesh, std::span<const Seam> seams, const Scenery& scenery, const Limits& limits,
                 BakeFlaws& flaws, const Workers& workers) {
    workers.beginStage("Baking: joining the floors");
    Bridger bridger(mesh, seams, scenery, limits, workers);
    bridger.run(workers);
    if (std::vector<Vec3> places = bridger.openSeams(workers); !places.empty()) {
        flaws[BakeFlaw::OpenSeam] = std::move(places);
    }
}

} // namespace sightline
