#pragma once

#include "agents/crowd_report.hpp"
#include "agents/footwork.hpp"
#include "agents/right_of_way.hpp"
#include "agents/route_ahead.hpp"
#include "agents/way_back.hpp"

#include <sightline/crowd.hpp>

namespace sightline {

Result<> validate(const Motion& motion);

/// One agent of a crowd: its orders, its route, and where it wants to go next. It knows nothing of the others.
class CrowdMember {
public:
    CrowdMember(AgentId id, Query query, double speed, std::shared_ptr<Footwork> footwork);

    [[nodiscard]] AgentId id() const { return id_; }
    [[nodiscard]] Vec3 position() const { return position_; }
    /// Nothing if it has no free point to stand on. On a link, it is where the member boarded.
    [[nodiscard]] const std::optional<SurfacePoint>& place() const { return place_; }
    [[nodiscard]] Vec2 velocity() const { return velocity_; }
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] const Motion& motion() const { return motion_; }
    [[nodiscard]] Progress progress() const;
    [[nodiscard]] CrowdAgent report() const;
    [[nodiscard]] double secondsHeldUp() const { return isWalking() ? rightOfWay_.secondsWithoutGain() : 0; }
    [[nodiscard]] const AgentLabelPointer& label() const { return label_; }
    /// From where it is now, to the goal that it was last sent to.
    [[nodiscard]] Query query() const;
    [[nodiscard]] Footwork& footwork() const { return *footwork_; }
    [[nodiscard]] const RouteAhead& route() const { return route_; }
    [[nodiscard]] bool isRoutePartial() const { return isRoutePartial_; }
    [[nodiscard]] double distanceLeft() const { return route_.empty() ? 0 : route_.distanceFrom(position_); }

    // The game's orders. They are in member_orders.cpp.

    void send(Vec3 goal);
    void setMotion(const Motion& motion);
    void setLabel(const AgentLabel& label);
    void stop();
    void resume();
    Result<> warp(Vec3 position);
    void drive(Vec3 position, Vec2 velocity);
    void finishLink() { linkStage_ = LinkStage::Across; }

    // Planning. These are in member_planning.cpp.

    /// Whether its search wants a share of the budget.
    [[nodiscard]] bool isWaiting() const {
        return control_ == Control::Own && !isOnLink() && (wantsRoute_ || isSearching_ || !obstructions_.boxes.empty());
    }
    [[nodiscard]] bool wantsNewSearch() const { return isWaiting() && !isSearching_; }
    /// Whether it has no route that it can trust meanwhile.
    [[nodiscard]] bool isInAHurry() const { return route_.empty() || isRouteInDoubt_ || !obstructions_.boxes.empty(); }
    /// If new obstacles are all that is wrong with its route, the stretch that they are in. A way round that is much
    /// quicker to find than a whole route.
    [[nodiscard]] std::optional<Stretch> stretchToPatch() const;
    [[nodiscard]] Query queryFor(const Stretch& stretch) const;
    /// The goal of its latest search.
    [[nodiscard]] const std::optional<Vec3>& searchedGoal() const { return searchedGoal_; }
    /// Returns the search's number.
    std::uint32_t beginSearch(bool isForPatch);
    /// False if something has happened that makes that search useless.
    [[nodiscard]] bool awaits(std::uint32_t search) const { return isSearching_ && search == searchNumber_; }
    /// Returns false if the start has been snapped through a wall, where a member that has stood somewhere may not go.
    bool acceptStart(const TripEnd& start);
    /// These three end the search, whose start was `start`. A patch is empty if none was found.
    void takePatch(const Stretch& stretch, const Route& patch);
    void takeRoute(Route route, Vec3 start, bool isPartial);
    void takeFailure(Vec3 start);
    /// `edits` is empty if anything may have changed.
    void noticeEdits(const std::optional<ChangeSet>& edits);

    // Moving. Each frame calls `aim`, then makes any number of moves, and then calls `endFrame`.

    /// Whether it is following a route over the surface.
    [[nodiscard]] bool isWalking() const {
        return control_ == Control::Own && !route_.empty() && place_ && !isOnLink();
    }
    [[nodiscard]] bool isDriven() const { return control_ == Control::Driven; }
    [[nodiscard]] bool canBeMoved() const { return place_ && !isDriven() && !isOnLink(); }
    /// One that is on a link, or buried in an obstacle, is in nobody's way.
    [[nodiscard]] bool takesUpRoom() const { return canBeMoved() || isDriven(); }
    /// Where its route ended or will end, if it has had one for its goal.
    [[nodiscard]] const std::optional<Vec3>& destination() const { return destination_; }
    [[nodiscard]] bool hasSettled() const { return destination_ && trip_ != Progress::Travelling && !isDriven(); }
    [[nodiscard]] bool isAwayFromItsPlace() const { return !wayBack_.empty(); }
    /// The velocity that it would take if it were alone.
    [[nodiscard]] Vec2 wish() const { return wish_; }
    /// The direction to a point some way on along its route. It shows who is going the same way.
    [[nodiscard]] Vec2 onward() const { return onward_; }
    [[nodiscard]] Rank rank() const { return {motion_.priority, isWalking() ? rightOfWay_.ticket() : noTicket}; }
    [[nodiscard]] RightOfWay& rightOfWay() { return rightOfWay_; }
    [[nodiscard]] const RightOfWay& rightOfWay() const { return rightOfWay_; }

    void beginUpdate() { hasLeftLink_ = false; }
    void aim(double seconds);
    void standAt(const SurfacePoint& place);
    /// Call before others move it. Unless it has settled with them, it will come back.
    void makeWay(bool comesBack);
    /// Call when it is at the corner of its route, or can get no nearer. Returns whether it walks on.
    bool reachCorner();
    /// Whether it has been held up, and has not lately looked for a way round.
    bool takeTurnToLookRound();
    /// The points are in reverse order. The last to be reached lies on its route, beyond this many corners.
    void takeDetour(std::vector<Vec2> points, std::size_t cornersPassed);
    [[nodiscard]] bool isOnDetour() const { return !detour_.empty(); }
    [[nodiscard]] Vec3 goal() const { return query_.to; }
    /// Whether another stands between it and its goal.
    void noteHeldOff(bool isHeldOff) { isHeldOff_ = isHeldOff; }
    /// It has come as near to its destination as it is going to.
    void settle();
    void endFrame(double seconds);

    // Links.

    [[nodiscard]] bool isOnLink() const { return linkStage_ != LinkStage::Off; }
    [[nodiscard]] const std::optional<LinkRide>& ride() const { return ride_; }
    /// Returns whether it is ready to step off.
    bool crossLink(double seconds);
    /// It steps off at the link's end, or here beside it.
    void leaveLink(const std::optional<SurfacePoint>& beside);

private:
    enum class Control : std::uint8_t { Own, Stopped, Driven };
    enum class LinkStage : std::uint8_t { Off, Crossing, Across };

    /// Moves it out of any obstacle or forbidden zone that covers it, if there is a free point within its snap
    /// distance.
    void findPlacement();
    void dropRoute() {
        route_ = {};
        obstructions_ = {};
        detour_.clear();
    }
    /// If the search was for a whole route, the member will ask for another.
    void abandonSearch();
    /// Ends any search, route or ride.
    void forgetTheWay();
    void setOut();
    void follow(Route route, Vec3 start);
    /// An edit there can change where an end is snapped to.
    [[nodiscard]] bool areEndsTouchedBy(const ChangeSet& edits) const;
    [[nodiscard]] bool mayGainBy(const ChangeSet& edits) const;
    [[nodiscard]] bool canGoStraightTo(Vec3 point) const { return place_ && footwork_->straightTo(*place_, xz(point)); }
    /// The speed from which it can still brake for its next corner, and for its goal.
    [[nodiscard]] double safeSpeed() const;
    void cutCorners();
    void followDetour(double seconds);
    void checkTheWay(double seconds);
    void checkTheWayBack(double seconds);
    bool boardLink(const LinkUse& link);

    // What its neighbours read comes first, to be in few cache lines.
    Vec3 position_;
    Vec2 velocity_;
    Vec2 wish_;
    Vec2 onward_;
    double radius_;
    Control control_ = Control::Own;
    LinkStage linkStage_ = LinkStage::Off;
    /// Travelling, Arrived or Failed.
    Progress trip_ = Progress::Travelling;
    AgentId id_;
    std::optional<SurfacePoint> place_;
    Motion motion_;
    RightOfWay rightOfWay_;
    RouteAhead route_;

    AgentLabelPointer label_;
    std::shared_ptr<Footwork> footwork_;
    Query query_;
    Vec2 frameStart_;
    WayBack wayBack_;
    std::vector<Vec2> detour_;
    std::optional<LinkRide> ride_;
    std::optional<Vec3> destination_;
    std::optional<Vec3> searchedGoal_;
    /// The goal that its route was found for.
    Vec3 routeGoal_;
    /// Where it stood throughout its last search, unless an edit has come since.
    std::optional<Vec3> plannedAt_;
    /// The new obstacles that its route has yet to be patched for.
    ChangeSet obstructions_;
    /// By how much patches have changed the length of its route.
    double lengthPatched_ = 0;
    double secondsUnchecked_ = 0;
    double secondsUntilLookRound_ = 0;
    std::uint32_t searchNumber_ = 0;
    /// How often it has set out again for a goal that it had reached. On such a trip it still counts as arrived.
    int returns_ = 0;
    bool isReturning_ = false;
    bool wasPlaced_ = false;
    bool wantsRoute_ = true;
    bool isSearching_ = false;
    bool isHeldOff_ = false;
    bool isPatching_ = false;
    bool isRouteInDoubt_ = false;
    bool isRoutePartial_ = false;
    bool hasLeftLink_ = false;
};

} // namespace sightline
