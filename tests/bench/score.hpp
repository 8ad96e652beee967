#pragma once

#include "script/json_writer.hpp"
#include "workload.hpp"

#include <numeric>

namespace sightline::test {

/// The contestants take this many turns at all the trips, so that a busy spell slows them alike.
inline constexpr int rounds = 5;

/// One contestant's time and route on each of some trips.
class Score {
public:
    explicit Score(std::size_t trips) : milliseconds_(trips, infinity), lengths_(trips, infinity) {}

    /// The least of a trip's times counts.
    template <class Work>
    void time(std::size_t trip, const Work& work) {
        milliseconds_[trip] = std::min(milliseconds_[trip], millisecondsFor(work));
    }
    /// Infinite if it found no route.
    void setLength(std::size_t trip, double length) { lengths_[trip] = length; }

    [[nodiscard]] double micros() const { return 1000 * mean(milliseconds_); }

    /// Routes are measured against those of `reference`.
    [[nodiscard]] Json toJson(const Score& reference) const {
        std::vector<double> excesses;
        int missed = 0;
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            if (const double shortest = reference.lengths_[i]; shortest > 0 && shortest < infinity) {
                lengths_[i] < infinity ? excesses.push_back(100 * (lengths_[i] / shortest - 1)) : void(++missed);
            }
        }
        return {{"micros", micros()},
                {"trips", lengths_.size()},
                {"missed", missed},
                {"mean_excess_percent", mean(excesses)},
                {"worst_excess_percent", excesses.empty() ? 0 : percentile(excesses, 1)}};
    }

private:
    static double mean(std::span<const double> values) {
        return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    }

    std::vector<double> milliseconds_;
    std::vector<double> lengths_;
};

} // namespace sightline::test
