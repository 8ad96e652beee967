#pragma once

#include "platform/clock.hpp"

#include <sightline/search.hpp>

namespace sightline {

/// What to vary, from 0 up to `most`.
struct SweepAxis {
    /// A cost component, whose weight varies. Empty for the radius.
    std::string component;
    double most = 1;

    friend bool operator==(const SweepAxis&, const SweepAxis&) = default;
};

struct SweepSample {
    double value = 0;
    /// Empty where there is no route.
    Route route;
    /// Whether the route goes a different way from the sample before.
    bool flips = false;
};

/// The best route for each value of the radius or of one weight. It is worked out a few samples at a time.
class Sweep {
public:
    static constexpr std::size_t sampleCount = 61;

    Sweep(Query query, SweepAxis axis) : query_(std::move(query)), axis_(std::move(axis)) {}

    [[nodiscard]] const SweepAxis& axis() const { return axis_; }
    [[nodiscard]] const std::vector<SweepSample>& samples() const { return samples_; }
    [[nodiscard]] bool isDone() const { return samples_.size() == sampleCount; }

    /// Where the route flips and where there is none, in sentences. The sweep must be done.
    [[nodiscard]] std::string summary() const;

    /// The world must be the same each time.
    void work(const World& world, const Deadline& deadline);

private:
    Query query_;
    SweepAxis axis_;
    std::vector<SweepSample> samples_;
};

} // namespace sightline
