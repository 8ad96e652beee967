#include "graph/site_scanner.hpp"

namespace sightline {
namespace {

struct SightingCollector {
    const Graph* graph;
    Vec2 eye;
    std::vector<Sighting>* sightings;

    void onVertex(VertexId vertex, const Beam& beam) const {
        for (const SiteId site : graph->sitesAt(vertex)) {
            sightings->push_back({site, beam.mayBeBlocked || !graph->site(site).fillsFan});
        }
    }

    void onFace(const Beam& beam) const {
        for (const SiteId site : graph->sitesIn(beam.face)) {
            if (coneContains(eye, beam.cone, graph->site(site).view.point)) {
                sightings->push_back({site, true});
            }
        }
    }
};

} // namespace

std::span<const Sighting> SiteScanner::scan(const Layout& layout, const Graph& graph, const Viewpoint& from,
                                            const ViewLimits& limits) {
    sightings_.clear();
    const SightingCollector collector{&graph, from.point, &sightings_};
    reach_ = expander_.expand(layout.terrain, from, limits, collector);
    std::ranges::sort(sightings_, {}, [](const Sighting& each) { return std::pair(each.site, each.needsProof); });
    const auto repeats = std::ranges::unique(sightings_, {}, &Sighting::site);
    sightings_.erase(repeats.begin(), repeats.end());
    return sightings_;
}

FaceId lastFaceOf(const Surface& surface, const Course& course) {
    return walk(surface, course, [](const Passage&) { return true; });
}

} // namespace sightline
