#pragma once

#include "graph/graph.hpp"
#include "surface/view.hpp"

namespace sightline {

struct Sighting {
    SiteId site;
    /// If false, the site is in sight for certain. If true, lineOfSight must decide.
    bool needsProof = false;
};

/// Finds the sites that a viewpoint may see. Keep one of these to reuse its memory.
class SiteScanner {
public:
    /// Each site is listed once, in rising order. Valid until the next call.
    std::span<const Sighting> scan(const Layout& layout, const Graph& graph, const Viewpoint& from,
                                   const ViewLimits& limits);

    /// A box round all that the last scan saw.
    [[nodiscard]] const Box& reach() const { return reach_; }

private:
    ViewExpander expander_;
    std::vector<Sighting> sightings_;
    Box reach_;
};

/// The face in which a course ends. The course must reach its end.
FaceId lastFaceOf(const Surface& surface, const Course& course);

} // namespace sightline
