#include "search/route_tracer.hpp"

namespace sightline {
namespace {

class RouteTracer {
public:
    explicit RouteTracer(LegPricer& pricer)
        : pricer_(pricer), world_(pricer.world()), amounts_(world_.costs().components().size()) {}

    void begin(const Waypoint& start) { route_.points.push_back(positionOf(start)); }

    void takeLink(const Waypoint& to) {
        const PlacedLink& link = world_.layout().links[to.link];
        route_.links.push_back({link.link.id, route_.points.size() - 1});
        charge(link.costs, 1);
        goTo(positionOf(to));
    }

    void walk(const Waypoint& from, const Waypoint& to) {
        const Terrain& terrain = world_.terrain();
        if (from.view.point == to.view.point) {
            return;
        }
        const auto course = terrain.isPlain() ? std::nullopt : pricer_.sightCourse(from.view, to.view);
        if (course) {
            follow(*course);
        } else {
            charge(costsOf(terrain.bareGround(to.view.place().face)), distance(from.view.point, to.view.point));
            goTo(positionOf(to));
        }
    }

    Route finish() {
        for (std::size_t i = 0; i < amounts_.size(); ++i) {
            const double share = amounts_[i] * pricer_.tariff().weights()[i];
            route_.costByComponent[world_.costs().components()[i]] = share;
            route_.cost += share;
        }
        return std::move(route_);
    }

private:
    [[nodiscard]] Vec3 positionOf(const Waypoint& waypoint) const {
        return world_.surface().position(waypoint.view.place());
    }

    [[nodiscard]] const CostVector& costsOf(const Ground& ground) const {
        return world_.costs().regions()[ground.costs].costs;
    }

    void follow(const Course& course) {
        for (const Piece& piece : pricer_.survey(course).pieces) {
            charge(costsOf(pricer_.tariff().cheaperSide(piece)), piece.length);
            goTo(atHeight(piece.end.point, piece.endHeight));
        }
    }

    void goTo(Vec3 point) {
        route_.length += distance(route_.points.back(), point);
        route_.points.push_back(point);
    }

    void charge(const CostVector& costs, double times) {
        for (std::size_t i = 0; i < costs.size(); ++i) {
            amounts_[i] += costs[i] * times;
        }
    }

    LegPricer& pricer_;
    const WorldState& world_;
    CostVector amounts_;
    Route route_;
};

} // namespace

Route traceRoute(LegPricer& pricer, std::span<const Waypoint> waypoints) {
    RouteTracer tracer(pricer);
    tracer.begin(waypoints.front());
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
        waypoints[i].link.valid() ? tracer.takeLink(waypoints[i]) : tracer.walk(waypoints[i - 1], waypoints[i]);
    }
    return tracer.finish();
}

} // namespace sightline
