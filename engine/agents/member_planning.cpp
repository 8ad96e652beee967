// When a member of a crowd wants a search, and what it does with the result.
#include "agents/crowd_member.hpp"

namespace sightline {

void CrowdMember::findPlacement() {
    if (isOnLink() || isDriven()) {
        return;
    }
    const PlacedPoint placed = footwork_->placeOnOwnSide(position_, place_, query_.snap);
    place_ = placed.isFree() ? placed.place : std::nullopt;
    if (!place_ && placed.place && footwork_->world().isInHole(*placed.place)) {
        place_ = footwork_->placeAnywhere(position_, 0);
    }
    if (place_) {
        standAt(*place_);
    }
    if (!placed.isFree() || placed.movedFrom) {
        dropRoute();
        wayBack_.clear();
        // One that is buried searches, even if it had arrived, so that the game learns of it.
        if (!placed.isFree() || trip_ == Progress::Travelling) {
            setOut();
        }
    }
}

bool CrowdMember::areEndsTouchedBy(const ChangeSet& edits) const {
    const double margin = radiiOfInfluence * radius_ + query_.snap;
    const Vec2 end = xz(destination_.value_or(query_.to));
    return edits.comesWithin(margin, {xz(query_.to), xz(query_.to)}) || edits.comesWithin(margin, {end, end}) ||
           edits.comesWithin(margin, {xz(position_), xz(position_)});
}

bool CrowdMember::mayGainBy(const ChangeSet& edits) const {
    if (route_.empty() || isRoutePartial_) {
        return true;
    }
    // A better route would have to pass the edit, and would cost at least the straight lines to it and on from it.
    const Route& whole = route_.whole();
    const auto gapTo = [](const Box& box, Vec3 point) {
        return distance(xz(point),
                        {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.z, box.low.z, box.high.z)});
    };
    const double rate = footwork_->cheapestRate();
    // The last term allows for its being a few radii beside its route.
    const double costLeft = whole.cost - rate * distance(xz(whole.points.front()), xz(position_)) + rate * 6 * radius_;
    return std::ranges::any_of(edits.boxes, [&](const Box& edited) {
        const Box box = edited.grown(radiiOfInfluence * radius_);
        return rate * (gapTo(box, position_) + gapTo(box, whole.points.back())) < costLeft;
    });
}

void CrowdMember::noticeEdits(const std::optional<ChangeSet>& edits) {
    if (!edits) {
        place_.reset();
    }
    if (trip_ != Progress::Arrived) {
        const bool isLost = !edits || areEndsTouchedBy(*edits);
        const bool isCrossed =
            edits && !route_.empty() && route_.stretchNear(position_, *edits, radiiOfInfluence * radius_);
        if (isPatching_ && (isLost || isCrossed)) {
            abandonSearch();
        }
        if (isCrossed) {
            std::ranges::copy(edits->boxes, std::back_inserter(obstructions_.boxes));
            plannedAt_.reset();
        }
        // They pile up while it is stopped.
        constexpr std::size_t mostObstructions = 64;
        const bool hasTooMany = obstructions_.boxes.size() > mostObstructions;
        if (hasTooMany) {
            obstructions_ = {};
        }
        isRouteInDoubt_ = isRouteInDoubt_ || isLost || hasTooMany;
        if (isLost || hasTooMany || (!edits->onlyObstructs && (isCrossed || mayGainBy(*edits)))) {
            plannedAt_.reset();
            setOut();
        }
    }
    if (!edits || edits->comesWithin(radius_, {xz(position_), xz(position_)})) {
        findPlacement();
    }
}

std::optional<Stretch> CrowdMember::stretchToPatch() const {
    if (route_.empty() || isRouteInDoubt_) {
        return std::nullopt;
    }
    return route_.stretchNear(position_, obstructions_, radiiOfInfluence * radius_);
}

Query CrowdMember::queryFor(const Stretch& stretch) const {
    Query query = query_;
    query.from = stretch.first ? route_.whole().points[*stretch.first] : position_;
    query.to = route_.whole().points[stretch.last];
    query.snap = 0;
    return query;
}

std::uint32_t CrowdMember::beginSearch(bool isForPatch) {
    isSearching_ = true;
    isPatching_ = isForPatch;
    if (!isForPatch) {
        wantsRoute_ = false;
        searchedGoal_ = query_.to;
    }
    return ++searchNumber_;
}

void CrowdMember::abandonSearch() {
    wantsRoute_ = wantsRoute_ || (isSearching_ && !isPatching_);
    isSearching_ = isPatching_ = false;
}

void CrowdMember::takePatch(const Stretch& stretch, const Route& patch) {
    // An obstacle makes no route shorter, so a patch that adds little leaves one that is still nearly the best.
    constexpr double mostShareAdded = 0.01;
    abandonSearch();
    std::optional<Route> joined =
        route_.empty() || patch.points.empty() ? std::nullopt : route_.patched(position_, stretch, patch);
    obstructions_ = {};
    if (!joined) {
        wantsRoute_ = isRouteInDoubt_ = true;
        return;
    }
    const double before = distanceLeft();
    // This still counts the stretch that has been replaced. Too high a cost only makes mayGainBy say yes more often.
    joined->cost = route_.whole().cost + patch.cost;
    const Vec3 start = joined->points.front();
    follow(std::move(*joined), start);
    lengthPatched_ += std::abs(distanceLeft() - before);
    wantsRoute_ = wantsRoute_ || lengthPatched_ > mostShareAdded * before + radius_;
    if (wantsRoute_) {
        plannedAt_.reset();
    }
}

bool CrowdMember::acceptStart(const TripEnd& start) {
    if (wasPlaced_ && start.hasChangedSides) {
        return false;
    }
    // The search tries harder to place its start, so it may have found a free point where findPlacement found none.
    if (!place_ && start.isFree()) {
        standAt(*start.place);
    }
    return true;
}

void CrowdMember::takeRoute(Route route, Vec3 start, bool isPartial) {
    isSearching_ = isPatching_ = false;
    routeGoal_ = searchedGoal_.value_or(query_.to);
    // An edit during the search may have opened a nearer place than a partial route's end.
    wantsRoute_ = routeGoal_ != query_.to || (isPartial && wantsRoute_);
    isRoutePartial_ = isPartial;
    isRouteInDoubt_ = false;
    lengthPatched_ = 0;
    obstructions_ = {};
    destination_ = route.points.back();
    follow(std::move(route), start);
}

void CrowdMember::follow(Route route, Vec3 start) {
    const double before = distanceLeft();
    wayBack_.clear();
    route_ = RouteAhead(std::move(route), negligibleEpsilons * footwork_->world().surface().epsilon());
    // The member may have moved since the search began. It heads for the route's second corner if it can. If that is
    // blocked, or the first leg is a link that it has yet to board, it goes back to the first.
    const bool hasMoved = position_ != start;
    plannedAt_ = hasMoved ? std::nullopt : std::optional(position_);
    if (!route_.isLastCorner() && route_.linkAtCorner() == nullptr &&
        (!hasMoved || canGoStraightTo(route_.followingCorner()))) {
        route_.passCorner();
    } else if (hasMoved && !canGoStraightTo(route_.corner())) {
        // With no route it holds still, so the next search starts from where it really is.
        dropRoute();
        wantsRoute_ = true;
    }
    rightOfWay_.noteNewRoute(distanceLeft() - before);
}

void CrowdMember::takeFailure(Vec3 start) {
    isSearching_ = isPatching_ = false;
    isRoutePartial_ = false;
    dropRoute();
    destination_.reset();
    // If the member has moved since the search began, there may be a route from where it is now.
    wantsRoute_ = position_ != start || searchedGoal_ != query_.to;
    if (!wantsRoute_) {
        trip_ = Progress::Failed;
        rightOfWay_.giveUpTicket();
    }
}

} // namespace sightline
