#include "analysis/heat_map.hpp"

#include "inspect/search_view.hpp"

namespace sightline {
namespace {

// A patch is halved while its longest side is over the first of these shares of the map, and never below the second.
constexpr double longestSide = 1.0 / 30;
constexpr double shortestSide = 1.0 / 400;
/// Between those, it is halved if the cost at the middle of that side is off by this share of the highest cost.
constexpr double mostError = 1.0 / 500;

} // namespace

HeatMap::HeatMap(const World& world, const Query& query, std::shared_ptr<const FreeSpace> space)
    : surface_(world), query_(query), space_(std::move(space)),
      search_(
          Search::begin(world, {query.from, query.to, query.agent, 10 * FreeSpaceFinder::besideShutGap(surface_)})) {}

bool HeatMap::isFor(const Query& query, const std::shared_ptr<const FreeSpace>& space) const {
    return space_ == space && query_.to == query.to && query_.agent == query.agent;
}

double HeatMap::costAt(FaceId face, Vec2 point, Vec2 inwards) {
    const auto [entry, isNew] = costs_.try_emplace({face, point.x, point.z}, infinity);
    if (isNew && search_) {
        // A corner may lie on a wall, or on the edge of another floor.
        search_->moveStart(surface_.position({face, lerp(point, inwards, 1e-3)}));
        if (search_->advance() == Status::Found) {
            entry->second = graphCostOf(*search_);
            highest_ = std::max(highest_, entry->second);
        }
    }
    return entry->second;
}

void HeatMap::addPiece(const FreeSpace::Piece& piece) {
    const auto [known, isNew] = hasRoute_.try_emplace(piece.component);
    if (isNew) {
        const SurfacePoint sample = space_->components()[piece.component].sample;
        known->second = costAt(sample.face, sample.point, sample.point) < infinity;
    }
    if (!known->second) {
        return;
    }
    Patch patch{piece.face, piece.outline};
    std::ranges::transform(piece.outline, patch.costs.begin(),
                           [&](Vec2 corner) { return costAt(piece.face, corner, centroidOf(piece.outline)); });
    // Rounding can block the very tip of a sliver. It then takes the cost of another corner.
    if (const double least = std::ranges::min(patch.costs); least < infinity) {
        std::ranges::replace(patch.costs, infinity, least);
        rough_.push_back(patch);
    }
}

void HeatMap::refine(const Patch& patch) {
    const auto lengthOf = [&](std::size_t side) {
        return distance(patch.outline[side], patch.outline[(side + 1) % 3]);
    };
    const std::size_t from = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, lengthOf);
    const std::size_t to = (from + 1) % 3;
    const double share = lengthOf(from) / surface_.extent();
    const Vec2 middle = (patch.outline[from] + patch.outline[to]) * 0.5;
    const double guess = (patch.costs[from] + patch.costs[to]) / 2;
    const double cost = share > shortestSide ? costAt(patch.face, middle, centroidOf(patch.outline)) : guess;
    if (cost == infinity || (share <= longestSide && std::abs(cost - guess) <= mostError * highest_)) {
        settled_.push_back(patch);
        return;
    }
    for (const std::size_t moved : {from, to}) {
        Patch& half = rough_.emplace_back(patch);
        half.outline[moved] = middle;
        half.costs[moved] = cost;
    }
}

void HeatMap::work(const Deadline& deadline) {
    while (!isDone()) {
        if (next_ < space_->pieces().size()) {
            addPiece(space_->pieces()[next_++]);
        } else {
            const Patch patch = rough_.front();
            rough_.pop_front();
            refine(patch);
        }
        if (deadline.hasPassed()) {
            return;
        }
    }
}

} // namespace sightline
