#pragma once

#include "graph/graph.hpp"
#include "surface/view.hpp"

namespace sightline {

struct Sighting {
    SiteId site;
    /// If false, the site is in sight for certain. If true, lineOfSight must decide.
    bool needsProof = false;
};

struct Glimpse {
    const Passes* passes = nullptr;
    /// From the site to the eye.
    Vec2 away;
};

struct Glance {
    std::span<const Glimpse> glimpses;
    /// Whether all of them are in sight for certain.
    bool isCertain = false;
};

/// Finds the sites that a viewpoint may see. Keep one of these to reuse its memory.
class SiteScanner {
public:
    /// Each site is listed once, in rising order. Valid until the next call.
    std::span<const Sighting> scan(const Layout& layout, const Graph& graph, const Viewpoint& from,
                                   const ViewLimits& limits);

    /// The sites that an agent at the viewpoint may have a useful edge to. It is quicker than a scan, but has no order,
    /// and has repeats. Valid until the next call.
    Glance glance(const Layout& layout, const Graph& graph, const Viewpoint& from, const std::optional<Box>& range,
                  double radius);

    /// A box round all that the last scan saw.
    [[nodiscard]] const Box& reach() const { return reach_; }

private:
    ViewExpander expander_;
    std::vector<Sighting> sightings_;
    /// It has spare room beyond those in use.
    std::vector<Glimpse> glimpses_;
    Box reach_;
};

} // namespace sightline
