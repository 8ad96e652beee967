#pragma once

#include <chrono>

namespace sightline {

using Clock = std::chrono::steady_clock;

inline double microsSince(Clock::time_point began) {
    return std::chrono::duration<double, std::micro>(Clock::now() - began).count();
}

/// A share of a frame, for work that is done a little at a time.
class Deadline {
public:
    explicit Deadline(std::chrono::milliseconds allowed) : end_(Clock::now() + allowed) {}

    /// For work that is to be done in one go.
    static Deadline never() { return Deadline(std::chrono::hours(24 * 365)); }

    [[nodiscard]] bool hasPassed() const { return Clock::now() > end_; }

private:
    Clock::time_point end_;
};

} // namespace sightline
