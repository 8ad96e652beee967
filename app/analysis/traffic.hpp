#pragma once

#include "analysis/reach.hpp"

namespace sightline {

/// Which ends of random trips are drawn at random. The others are the shown trip's.
enum class RandomEnds : std::uint8_t { Both, Goal, Start };

/// Trips for the query's agent, between places that it can get to. Every place is as likely, and a seed always gives
/// the same trips.
std::vector<Query> randomTrips(SurfaceView surface, const Reach& reach, const Query& query, RandomEnds ends,
                               std::size_t count, std::uint64_t seed);

struct ChokePoint {
    Gap gap;
    /// How many routes go through it.
    std::size_t trips = 0;
};

/// The routes of many trips, and where they crowd together. It is worked out a little at a time, and holds until the
/// world is edited.
class Traffic {
public:
    explicit Traffic(std::vector<Query> trips) : trips_(std::move(trips)) {}

    /// The world must be the same each time.
    void work(const World& world, const Deadline& deadline);
    [[nodiscard]] bool isDone() const { return isDone_; }

    [[nodiscard]] std::size_t tripCount() const { return trips_.size(); }
    /// Only of the trips that have one.
    [[nodiscard]] std::span<const Route> routes() const { return routes_; }
    /// The gaps that a tenth of the routes or more go through. Those with most routes for their width come first.
    [[nodiscard]] std::span<const ChokePoint> chokePoints() const { return chokePoints_; }

private:
    void findChokePoints(WorldView world);

    std::vector<Query> trips_;
    std::size_t next_ = 0;
    std::optional<Search> search_;
    std::vector<Route> routes_;
    std::vector<ChokePoint> chokePoints_;
    bool isDone_ = false;
};

} // namespace sightline
