#pragma once

#include "geometry/vector_math.hpp"

#include <optional>
#include <vector>

namespace sightline {

/// The trail of a standing agent that has been moved from its place. It goes back the way that it came, so it needs no
/// search.
class WayBack {
public:
    [[nodiscard]] bool empty() const { return trail_.empty(); }
    /// It must not be empty.
    [[nodiscard]] Vec2 place() const { return trail_.front(); }
    /// Where to walk now. It waits a little first, to let whoever moved it get past.
    [[nodiscard]] std::optional<Vec2> target() const {
        return !empty() && secondsAtRest_ > restSeconds ? std::optional(trail_.back()) : std::nullopt;
    }

    void clear() { *this = {}; }
    void goStraight() { trail_.resize(1); }

    /// Call when others are about to move it from here.
    void leave(Vec2 position, double radius) {
        if (empty() || distance(trail_.back(), position) > radius) {
            trail_.push_back(position);
        }
        secondsAtRest_ = 0;
    }

    void tick(double seconds, Vec2 position, double radius) {
        secondsAtRest_ += seconds;
        while (target() && distance(trail_.back(), position) <= (trail_.size() > 1 ? radius / 2 : radius * 1e-6)) {
            trail_.pop_back();
        }
    }

private:
    static constexpr double restSeconds = 0.7;

    std::vector<Vec2> trail_;
    double secondsAtRest_ = 0;
};

} // namespace sightline
