#include "inspect/free_space.hpp"

#include "geometry/disjoint_sets.hpp"
#include "inspect/face_cutter.hpp"
#include "search/diagnosis/reachability.hpp"
#include "surface/projection.hpp"

#include <numeric>

namespace sightline {
namespace {

/// The tangents round a corner then stray from the arc by 0.2% of the radius.
constexpr double shownCornerStep = pi / 24;
/// Two pieces are joined if a point this far outside one lies in the other. It reaches across a dropped sliver.
constexpr double probeEpsilons = 4 * sliverEpsilons;
/// Half the thickness of what seals a gap. No probe reaches across it.
constexpr double sealEpsilons = 5 * probeEpsilons;

/// Joins the pieces that share part of a side. Only faces that are neighbours can be walked between.
DisjointSets joinPieces(const DetailMesh& detail, const FreeSpace& space) {
    const std::span<const FreeSpace::Piece> pieces = space.pieces();
    const auto numberOf = [&](const FreeSpace::Piece& piece) {
        return static_cast<std::size_t>(&piece - pieces.data());
    };
    const auto wholePieceOn = [&](FaceId face) -> const FreeSpace::Piece* {
        const std::span<const FreeSpace::Piece> on = face.valid() ? space.piecesOn(face) : pieces.first(0);
        return on.size() == 1 && on.front().outline == detail.triangle(face) ? on.data() : nullptr;
    };
    DisjointSets groups(pieces.size());
    std::vector<const FreeSpace::Piece*> parts;
    std::vector<Box> boxes;
    for (const FreeSpace::Piece& piece : pieces) {
        if (wholePieceOn(piece.face) == nullptr) {
            parts.push_back(&piece);
            boxes.push_back(boxOf(piece.outline));
            continue;
        }
        for (const FaceId beside : detail.face(piece.face).neighbours) {
            if (const FreeSpace::Piece* other = wholePieceOn(beside)) {
                groups.join(numberOf(piece), numberOf(*other));
            }
        }
    }
    const BoxIndex index(boxes);
    for (const FreeSpace::Piece* piece : parts) {
        const std::array<FaceId, 3>& neighbours = detail.face(piece->face).neighbours;
        for (std::size_t i = 0; i < 3; ++i) {
            const Segment side = sideOf(piece->outline, i);
            const Vec2 probe =
                side.at(0.5) - normalized(leftOf(side.to - side.from)) * (probeEpsilons * detail.epsilon());
            const auto tryJoining = [&](const FreeSpace::Piece* other) {
                if (other != nullptr &&
                    (other->face == piece->face || std::ranges::count(neighbours, other->face) > 0) &&
                    triangleContains(other->outline, probe)) {
                    groups.join(numberOf(*piece), numberOf(*other));
                }
            };
            index.forEachOverlapping({probe, probe}, [&](std::uint32_t other) { tryJoining(parts[other]); });
            std::ranges::for_each(neighbours, tryJoining, wholePieceOn);
        }
    }
    return groups;
}

/// Visits the faces of its own floor that a gap runs over or along.
template <class Visit>
void forEachFaceUnder(const DetailMesh& detail, const Gap& gap, const Visit& visit) {
    const auto middle = project(detail, gap.middle());
    if (!middle) {
        return;
    }
    IdSet<FaceId> found;
    found.add(middle->face);
    // It stops just short of the solids, so that it does not go round the end of a wall.
    const Segment line{xz(lerp(gap.from, gap.to, floatRounding)), xz(lerp(gap.to, gap.from, floatRounding))};
    const double reach = detail.epsilon();
    for (std::size_t next = 0; next < found.all().size(); ++next) {
        const FaceId face = found.all()[next];
        visit(face);
        for (std::size_t i = 0; i < 3; ++i) {
            if (const FaceId beyond = detail.face(face).neighbours[i];
                beyond.valid() && squaredDistance(detail.side(face, i), line) < reach * reach) {
                found.add(beyond);
            }
        }
    }
}

} // namespace

FreeSpace::FreeSpace(const World& world, std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
    const DetailMesh& detail = internalsOf(world).surface().detail();
    firsts_.resize(detail.faces().size() + 1);
    for (const Piece& piece : pieces_) {
        ++firsts_[piece.face.index + 1];
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());

    DisjointSets groups = joinPieces(detail, *this);
    std::vector<double> mostRoom;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        Piece& piece = pieces_[i];
        if (groups.groupOf(i) == i) {
            piece.component = static_cast<std::uint32_t>(components_.size());
            components_.emplace_back();
            mostRoom.push_back(-infinity);
        }
        piece.component = pieces_[groups.groupOf(i)].component;
        const double area = signedArea(piece.outline);
        components_[piece.component].area += area;
        if (const double room = area / boxOf(piece.outline).longerSide(); room > mostRoom[piece.component]) {
            mostRoom[piece.component] = room;
            components_[piece.component].sample = {piece.face, centroidOf(piece.outline)};
        }
    }
}

std::optional<std::uint32_t> FreeSpace::componentAt(const std::optional<SurfacePoint>& place) const {
    if (!place) {
        return std::nullopt;
    }
    for (const Piece& piece : piecesOn(place->face)) {
        // Rounding can put a point that is on the side between two pieces outside both.
        if (triangleContains(piece.outline, place->point) ||
            isNearOutline(piece.outline, place->point, 1e-12 * (1 + length(place->point)))) {
            return piece.component;
        }
    }
    return std::nullopt;
}

double FreeSpaceFinder::besideShutGap(SurfaceView surface) {
    return 5 * sealEpsilons * surface.epsilon();
}

void FreeSpaceFinder::restart(const World& world, const AgentProfile& agent, std::span<const Gap> shut) {
    const DetailMesh& detail = internalsOf(world).surface().detail();
    if (agent.radius != agent_.radius) {
        faces_.clear();
    }
    faces_.resize(detail.faces().size());
    version_ = WorldView(world).version();
    agent_ = agent;
    shut_.assign(shut.begin(), shut.end());
    next_ = 0;
    found_.reset();
    seals_.clear();
    const double half = sealEpsilons * detail.epsilon();
    for (const Gap& gap : shut) {
        const Vec2 beyond = normalized(xz(gap.to - gap.from)) * (10 * half);
        const Polygon seal = stripAlong({xz(gap.from) - beyond, xz(gap.to) + beyond}, half);
        forEachFaceUnder(detail, gap, [&](FaceId face) { seals_.emplace(face, seal); });
    }
}

std::shared_ptr<const FreeSpace> FreeSpaceFinder::find(const World& world, const AgentProfile& agent,
                                                       const Deadline& deadline, std::span<const Gap> shut) {
    if (version_ != WorldView(world).version() || agent_ != agent || !std::ranges::equal(shut_, shut)) {
        restart(world, agent, shut);
    }
    if (found_) {
        return found_;
    }
    std::vector<FreeSpace::Piece> pieces;
    if (const auto filter = QueryFilter::create(internalsOf(world), agent)) {
        FaceCutter cutter(internalsOf(world).terrain(), filter->limits(), shownCornerStep);
        while (next_ < faces_.size()) {
            const FaceId face(next_);
            FaceBlockers blockers = cutter.blockersOf(face);
            for (auto [seal, end] = seals_.equal_range(face); seal != end; ++seal) {
                blockers.outlines.push_back(seal->second);
            }
            if (CutFace& known = faces_[next_++]; known.hash != blockers.hash()) {
                known = {blockers.hash(), cutter.cut(face, blockers)};
            }
            if (next_ < faces_.size() && deadline.hasPassed()) {
                return nullptr;
            }
        }
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            for (const Triangle& outline : faces_[face].pieces) {
                pieces.push_back({outline, FaceId(face)});
            }
        }
    }
    found_ = std::make_shared<const FreeSpace>(world, std::move(pieces));
    return found_;
}

std::optional<std::vector<bool>> findReachedComponents(const World& world, const Query& query, const FreeSpace& space) {
    const WorldState& state = internalsOf(world);
    auto filter = QueryFilter::create(state, query.agent);
    if (!filter) {
        return std::nullopt;
    }
    AgentGraph graph(state, std::move(*filter));
    graph.refresh();
    graph.placeStart(query.from, query.snap);
    if (!graph.start().isFree()) {
        return std::nullopt;
    }
    graph.findStartCandidates();
    // Asking the search, and not the pieces, takes in links, and gaps that the agent fits exactly.
    Reachability reachability(graph);
    std::vector<bool> isReached;
    for (const FreeSpace::Component& component : space.components()) {
        const auto place = state.surface().fromDetail(component.sample);
        isReached.push_back(place && reachability.reaches(*place));
    }
    return isReached;
}

} // namespace sightline
