#include "analysis/reach.hpp"

#include "geometry/box_index.hpp"

namespace sightline {

double Reach::areaWhere(bool wanted) const {
    double total = 0;
    for (std::size_t i = 0; i < isReached.size(); ++i) {
        total += isReached[i] == wanted ? space->components()[i].area : 0;
    }
    return total;
}

std::vector<FreeSpace::Component> Reach::cutOffParts() const {
    const double speck = 1e-6 * (area() + cutOffArea());
    std::vector<FreeSpace::Component> parts;
    for (std::size_t i = 0; i < isReached.size(); ++i) {
        if (!isReached[i] && space->components()[i].area > speck) {
            parts.push_back(space->components()[i]);
        }
    }
    std::ranges::stable_sort(parts, std::greater{}, &FreeSpace::Component::area);
    return parts;
}

std::shared_ptr<const Reach> ReachFinder::find(const World& world, const Query& query, const Deadline& deadline) {
    std::shared_ptr<const FreeSpace> space = finder_.find(world, query.agent, deadline);
    if (!space) {
        return nullptr;
    }
    if (!found_ || found_->space != space || query_.from != query.from || query_.snap != query.snap) {
        query_ = query;
        const auto isReached = findReachedComponents(world, query, *space);
        const std::vector<bool> none(space->components().size());
        found_ =
            std::make_shared<const Reach>(Reach{std::move(space), isReached.value_or(none), isReached.has_value()});
    }
    return found_;
}

SharedReach SharedReach::of(const Reach& first, const Reach& second) {
    const std::span<const FreeSpace::Piece> others = second.space->pieces();
    std::vector<Box> boxes;
    std::ranges::transform(others, std::back_inserter(boxes),
                           [](const FreeSpace::Piece& piece) { return boxOf(piece.outline); });
    const BoxIndex index(boxes);
    SharedReach shared;
    for (const FreeSpace::Piece& piece : first.space->pieces()) {
        if (!first.holds(piece)) {
            continue;
        }
        index.forEachOverlapping(boxOf(piece.outline), [&](std::uint32_t number) {
            const FreeSpace::Piece& other = others[number];
            if (other.face != piece.face || !second.holds(other)) {
                return;
            }
            if (Polygon both = clip(piece.outline, other.outline); both.size() >= 3) {
                shared.area += signedArea(both);
                shared.parts.push_back({piece.face, std::move(both)});
            }
        });
    }
    return shared;
}

} // namespace sightline
