#include "graph/site_scanner.hpp"

namespace sightline {
namespace {

template <class Visit>
void forEachSiteOffTheVertices(const Graph& graph, Vec2 eye, const Lighting& lit, const Visit& visit) {
    for (const Beam& beam : graph.hasSitesOffTheVertices() ? lit.beams : std::span<const Beam>{}) {
        for (const SiteId site : graph.sitesIn(beam.face())) {
            if (coneContains(eye, lit.coneOf(beam), graph.site(site).view.point)) {
                visit(site);
            }
        }
    }
}

/// No leg is tangent to a corner from well in front of both its walls.
bool mayBeTangent(const VertexSummary& corner, Vec2 towardsEye, double radius) {
    const auto& normals = corner.wallNormals;
    const double ahead = std::min(dot(towardsEye, {normals[0], normals[1]}), dot(towardsEye, {normals[2], normals[3]}));
    const double slack = 1e-6 * (std::abs(towardsEye.x) + std::abs(towardsEye.z));
    return ahead <= 1.1 * radius + slack;
}

/// On open terrain a view crosses every face, and a line only about their square root.
bool isQuickerToTryEachSite(const Surface& surface, const Graph& graph) {
    const std::size_t sites = graph.sites().size();
    return surface.hasManyInnerVertices() && surface.faces().size() > 4096 && sites * sites < surface.faces().size();
}

} // namespace

Glance SiteScanner::glance(const Layout& layout, const Graph& graph, const Viewpoint& from,
                           const std::optional<Box>& range, double radius) {
    if (isQuickerToTryEachSite(layout.surface(), graph)) {
        glimpses_.clear();
        graph.sites().forEach([&](SiteId, const Site& site) {
            glimpses_.push_back({&site.passes, from.point - site.view.point});
        });
        return {glimpses_, false};
    }
    const Lighting lit = expander_.expand(layout.terrain, graph.portals(), from, {{}, range, true});
    const Vec2 eye = from.point;
    std::size_t count = 0;
    std::uint32_t doubts = 0;
    const auto add = [&](SiteId id) {
        doubts = 1;
        glimpses_.resize(std::max(glimpses_.size(), count + 1 + lit.rays.size()));
        glimpses_[count++] = {&graph.site(id).passes, eye - graph.site(id).view.point};
    };
    glimpses_.resize(std::max(glimpses_.size(), lit.rays.size()));
    for (const ViewRay& ray : lit.rays) {
        if (!ray.vertex.valid()) {
            continue;
        }
        const VertexSummary& summary = graph.summaryAt(ray.vertex);
        if (summary.needsReading) [[unlikely]] {
            std::ranges::for_each(graph.sitesAt(ray.vertex), add);
            continue;
        }
        // Writing each down, and counting only the useful ones, spares a branch that could not be predicted.
        const Vec2 away = eye - ray.point;
        glimpses_[count].passes = &summary.passes;
        glimpses_[count].away = away;
        count += static_cast<std::size_t>(summary.passes.from[0].valid()) &
                 static_cast<std::size_t>(mayBeTangent(summary, away, radius));
        doubts |= ray.obstacles;
    }
    forEachSiteOffTheVertices(graph, eye, lit, add);
    return {std::span(glimpses_).first(count), doubts == 0};
}

std::span<const Sighting> SiteScanner::scan(const Layout& layout, const Graph& graph, const Viewpoint& from,
                                            const ViewLimits& limits) {
    sightings_.clear();
    if (isQuickerToTryEachSite(layout.surface(), graph)) {
        reach_ = layout.surface().bounds();
        graph.sites().forEach([&](SiteId site, const Site&) { sightings_.push_back({site, true}); });
        return sightings_;
    }
    const Lighting lit = expander_.expand(layout.terrain, graph.portals(), from, limits);
    reach_ = {from.point, from.point};
    for (const Sector& sector : from.sectors) {
        reach_.include(boxOf(layout.surface().triangle(sector.face)));
    }
    for (const Beam& beam : lit.beams) {
        reach_.include(graph.portals().all()[beam.portal].apex);
    }
    for (const ViewRay& ray : lit.rays) {
        for (const SiteId site : ray.vertex.valid() ? graph.sitesAt(ray.vertex) : std::span<const SiteId>{}) {
            sightings_.push_back({site, ray.obstacles != 0 || !graph.site(site).fillsFan});
        }
    }
    forEachSiteOffTheVertices(graph, from.point, lit, [&](SiteId site) { sightings_.push_back({site, true}); });
    std::ranges::sort(sightings_, {}, [](const Sighting& each) {
        return 2 * std::uint64_t{each.site.index} + (each.needsProof ? 1U : 0U);
    });
    const auto repeats = std::ranges::unique(sightings_, {}, &Sighting::site);
    sightings_.erase(repeats.begin(), repeats.end());
    return sightings_;
}

} // namespace sightline
