#include "search/spatial/connection_memo.hpp"

namespace sightline {

void ConnectionMemo::clear() {
    anchors_.clear();
    sets_ = DisjointSets(0);
    cells_.clear();
    verdicts_.clear();
}

std::optional<ConnectionMemo::AnchorId> ConnectionMemo::add(const SurfacePoint& place, std::optional<AnchorId> set) {
    CellAnchors& cell = cells_[cells_.slotOf(place.face, [](const CellAnchors&) {})];
    if (cell.count == anchorsPerCell) {
        return set;
    }
    const AnchorId id = sets_.add();
    cell.ids[cell.count++] = id;
    anchors_.push_back(place);
    sets_.join(id, set.value_or(id));
    return set.value_or(id);
}

std::optional<ConnectionMemo::AnchorId> ConnectionMemo::setInCell(LegPricer& pricer, const SurfacePoint& place,
                                                                  FaceId cell) {
    const CellAnchors* known = cells_.find(cell);
    for (std::size_t i = 0; known != nullptr && i < known->count; ++i) {
        if (caster_.reaches(pricer, place, anchors_[known->ids[i]])) {
            return sets_.groupOf(known->ids[i]);
        }
    }
    return std::nullopt;
}

std::optional<ConnectionMemo::AnchorId> ConnectionMemo::setOf(LegPricer& pricer, const SurfacePoint& place) {
    constexpr std::size_t mostCells = 12;
    if (const auto set = setInCell(pricer, place, place.face)) {
        return set;
    }
    nearCells_.clear();
    nearCells_.add(place.face);
    for (std::size_t next = 0; next < nearCells_.all().size() && nearCells_.all().size() < mostCells; ++next) {
        for (const FaceId beside : pricer.world().surface().face(nearCells_.all()[next]).neighbours) {
            if (const auto set =
                    beside.valid() && nearCells_.add(beside) ? setInCell(pricer, place, beside) : std::nullopt) {
                return add(place, set);
            }
        }
    }
    return add(place, std::nullopt);
}

bool ConnectionMemo::connects(Planner& planner, LegPricer& pricer, const SurfacePoint& from, const SurfacePoint& to) {
    const Surface& surface = pricer.world().surface();
    if (surface.island(from.face) != surface.island(to.face) && pricer.world().layout().links.size() == 0) {
        return false;
    }
    const std::optional<AnchorId> first = setOf(pricer, from);
    const std::optional<AnchorId> second = setOf(pricer, to);
    if (first && second) {
        if (first == second) {
            return true;
        }
        if (const auto known = verdicts_.find({*first, *second}); known != verdicts_.end()) {
            return known->second;
        }
    }
    planner.restartBetween(surface.position(from), surface.position(to));
    const bool isFound = planner.advance(Search::toTheEnd) == Status::Found;
    if (!first || !second) {
        return isFound;
    }
    const auto isOneWay = [&](const Waypoint& waypoint) {
        return waypoint.link.valid() && pricer.world().layout().links[waypoint.link].link.oneWay;
    };
    if (isFound && std::ranges::none_of(planner.graphWaypoints(), isOneWay)) {
        sets_.join(*first, *second);
    } else {
        verdicts_[{*first, *second}] = isFound;
    }
    return isFound;
}

} // namespace sightline
