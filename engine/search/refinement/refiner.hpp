#pragma once

#include "search/refinement/cheap_borders.hpp"
#include "search/refinement/run_model.hpp"

namespace sightline {

/// Makes a route cheaper where the graph was too coarse. It only improves the route locally. Every change is priced in
/// full before it is kept, so the route keeps its clearance and its access, and its cost never rises. Keep one of these
/// to reuse its memory.
class Refiner {
public:
    /// Drops the stops that gain nothing. If it `slides`, it also moves the route sideways until it refracts at each
    /// border and crease.
    void refine(LegPricer& pricer, DrapedRoute& route, bool slides);

private:
    /// The first or the last few legs of the route, which a shortcut might replace.
    struct EndRun {
        std::size_t first = 0;
        std::size_t last = 0;
        /// Of the stop that is not an end of the route, unless both are.
        Vec2 farPoint;
        double cost = 0;
        /// The mean rate of the leg at `farPoint`.
        double farRate = 0;
    };

    [[nodiscard]] std::vector<Stop>& stops() const { return route_->stops(); }
    /// Whether the stop is an end of a walk, or the route is pulled tight round a corner there.
    [[nodiscard]] bool isHeld(std::size_t index) const;
    [[nodiscard]] bool isFixed(std::size_t index) const;
    /// Call after changing a stop.
    void unsettleAround(std::size_t index);
    void replaceRun(std::size_t first, std::size_t last, std::span<const Stop> run);

    void dropNeedless();
    bool tryToDrop(std::size_t index);

    void slideRuns();
    /// Returns the new index of the run's last stop.
    std::size_t slideRun(std::size_t first, std::size_t last);
    /// Moves all of a run at once, which converges fastest, and updates `last`. Returns whether anything held it back.
    bool slideTogether(std::size_t first, std::size_t& last, int attempts);
    /// Fills `moved_` with the model's points at their shifts. Returns whether each has somewhere to stand.
    bool moveStops();
    /// Returns whether every leg of `moved_` is open, and all together cost less than `costToBeat`. If not, it holds
    /// back the ends of those that are to blame.
    bool traceMovedLegs(double costToBeat);
    void holdBackLeg(std::size_t to);
    /// A waypoint that is free to move, unless the point is beyond a wall, in a solid or in a gap of no width.
    [[nodiscard]] std::optional<Waypoint> waypointAt(const SurfacePoint& near, Vec2 point) const;

    /// Sliding only follows the gradient, which is weak over a hilltop and misleading beside a pit. So each leg that
    /// climbs much more than it needs to is also tried with a bend in it. Returns whether any has gained by that.
    bool tryDetours();
    bool tryDetour(std::size_t index);
    /// Tries leaving each end by way of a border near it (see cheap_borders.hpp). Returns whether either has gained.
    bool tryShortcuts();
    bool tryShortcut(bool isAtStart);
    void listEndRuns(bool isAtStart);
    /// Fills `moved_` with the walk through the bends. Returns its cost, if it is open and beats `costToBeat`.
    std::optional<double> traceVia(const Stop& from, std::span<const Vec2> bends, const Stop& to, double costToBeat);

    void listBordersThrough(const SurfacePoint& place);
    /// Of the borders through a stop, picks the one along which it gains most. At a vertex there are several.
    void chooseConstraint(std::size_t index);

    LegPricer* pricer_ = nullptr;
    DrapedRoute* route_ = nullptr;
    /// The route's cost when refining began.
    double scale_ = 0;
    RunModel model_;
    Slider slider_;
    CheapBorderFinder borderFinder_;
    std::vector<EndRun> endRuns_;
    std::vector<Stop> moved_;
    std::vector<Stop> bestShortcut_;
    std::vector<Segment> borders_;
};

} // namespace sightline
