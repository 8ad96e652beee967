#include "analysis/traffic.hpp"

#include "geometry/box_index.hpp"
#include "inspect/graph_picture.hpp"

#include <random>
#include <set>

namespace sightline {
namespace {

/// Draws points evenly from the ground that is reached. The standard library's distributions differ between its makers.
class PlacePicker {
public:
    PlacePicker(SurfaceView surface, const Reach& reach, std::uint64_t seed) : surface_(surface), random_(seed) {
        for (const FreeSpace::Piece& piece : reach.space->pieces()) {
            if (reach.holds(piece)) {
                areas_.push_back((areas_.empty() ? 0 : areas_.back()) + signedArea(piece.outline));
                pieces_.push_back(&piece);
            }
        }
    }

    [[nodiscard]] bool isEmpty() const { return pieces_.empty(); }

    Vec3 next() {
        const auto number = std::ranges::lower_bound(areas_, share() * areas_.back()) - areas_.begin();
        const FreeSpace::Piece& piece = *pieces_[static_cast<std::size_t>(number)];
        const Vec2 onSide = lerp(piece.outline[1], piece.outline[2], share());
        return surface_.position({piece.face, lerp(piece.outline[0], onSide, std::sqrt(share()))});
    }

private:
    double share() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

    SurfaceView surface_;
    std::mt19937_64 random_;
    std::vector<const FreeSpace::Piece*> pieces_;
    std::vector<double> areas_;
};

bool goesThrough(Vec3 from, Vec3 to, const Gap& gap) {
    const Segment leg{xz(from), xz(to)};
    // A point agent goes through the very end of a gap.
    const Segment across{xz(lerp(gap.from, gap.to, -1e-6)), xz(lerp(gap.to, gap.from, -1e-6))};
    const auto t = crossingParameter(leg, across);
    // The gap's height is that of its middle, and the floor may slope along it.
    return t && *t >= -1e-9 && *t <= 1 + 1e-9 && std::abs(std::lerp(from.y, to.y, *t) - gap.from.y) <= gap.width() / 3;
}

} // namespace

std::vector<Query> randomTrips(SurfaceView surface, const Reach& reach, const Query& query, RandomEnds ends,
                               std::size_t count, std::uint64_t seed) {
    PlacePicker places(surface, reach, seed);
    std::vector<Query> trips(places.isEmpty() ? 0 : count, query);
    for (Query& trip : trips) {
        trip.from = ends != RandomEnds::Goal ? places.next() : trip.from;
        trip.to = ends != RandomEnds::Start ? places.next() : trip.to;
    }
    return trips;
}

void Traffic::work(const World& world, const Deadline& deadline) {
    while (next_ < trips_.size()) {
        const Query& trip = trips_[next_++];
        if (!search_ || !search_->restart(trip)) {
            auto begun = Search::begin(world, trip);
            search_ = begun ? std::optional(std::move(*begun)) : std::nullopt;
        }
        if (search_ && search_->advance() == Status::Found) {
            routes_.push_back(search_->route());
        }
        if (deadline.hasPassed()) {
            return;
        }
    }
    if (!std::exchange(isDone_, true) && !routes_.empty()) {
        findChokePoints(WorldView(world));
    }
}

void Traffic::findChokePoints(WorldView world) {
    constexpr std::size_t mostKept = 8;
    const double radius =
        std::ranges::max(trips_, {}, [](const Query& trip) { return trip.agent.radius; }).agent.radius;
    const std::vector<Gap> gaps = world.gaps(0, std::max(8 * radius, 2 * radiusCapFor(world.surface(), 0)));
    std::vector<Box> boxes;
    std::vector<ChokePoint> all;
    for (const Gap& gap : gaps) {
        boxes.push_back(Box::around(xz(gap.from), xz(gap.to)));
        all.push_back({gap});
    }
    const BoxIndex index(boxes);
    for (const Route& route : routes_) {
        std::set<std::uint32_t> passed;
        for (std::size_t i = 0; i + 1 < route.points.size(); ++i) {
            const Vec3 from = route.points[i];
            const Vec3 to = route.points[i + 1];
            const bool isWalked = std::ranges::count(route.links, i, &LinkUse::point) == 0;
            index.forEachOverlapping(Box::around(xz(from), xz(to)), [&](std::uint32_t gap) {
                if (isWalked && goesThrough(from, to, gaps[gap]) && passed.insert(gap).second) {
                    ++all[gap].trips;
                }
            });
        }
    }
    std::erase_if(all, [&](const ChokePoint& point) { return 10 * point.trips < routes_.size(); });
    std::ranges::stable_sort(all, std::greater{}, [](const ChokePoint& point) {
        return static_cast<double>(point.trips) / point.gap.width();
    });
    all.resize(std::min(all.size(), mostKept));
    chokePoints_ = std::move(all);
}

} // namespace sightline
