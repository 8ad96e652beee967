#include "graph/point_arcs.hpp"

#include <tuple>

namespace sightline {
namespace {

/// Division rounds equal ratios alike, and reversing a line only changes signs, so both ends of an edge agree on
/// which others it is in line with.
std::pair<double, bool> headingOf(Vec2 along) {
    const double size = std::abs(along.x) + std::abs(along.z);
    return {size > 0 ? along.x / size : 2, along.z > 0};
}

} // namespace

bool PointArcFinder::makesUp(const Layout& layout, const Graph& graph, const Spoke& part, const Spoke& whole) {
    const Site& middle = graph.siteOf(part.leader);
    const auto isOnSameGround = [&](EdgeId id) {
        return layout.terrain.isPlain() ||
               (graph.edge(id).stretches.empty() && graph.edge(id).plainCosts == graph.edge(whole.edge).plainCosts);
    };
    const auto leadsOn = [&](const Arc& arc) {
        return arc.leader == whole.leader && arc.fromRadius == 0 && isOnSameGround(arc.edge);
    };
    return part.span < whole.span && middle.isTaut && !middle.gates && isOnSameGround(whole.edge) &&
           isOnSameGround(part.edge) && headingOf(graph.originOf(whole.leader) - middle.view.point) == whole.heading &&
           std::ranges::any_of(middle.nodes,
                               [&](NodeId node) { return std::ranges::any_of(graph.node(node).arcs, leadsOn); });
}

void PointArcFinder::findSpokes(const Layout& layout, const Graph& graph, const Site& site) {
    spokes_.clear();
    for (const NodeId node : site.nodes) {
        for (const Arc& arc : graph.node(node).arcs) {
            if (arc.fromRadius > 0) {
                break;
            }
            if (arc.leader != site.nodes.front()) {
                const Vec2 along = graph.originOf(arc.leader) - site.view.point;
                spokes_.push_back({headingOf(along), length(along), arc.leader, arc.edge});
            }
        }
    }
    std::ranges::sort(spokes_, [](const Spoke& a, const Spoke& b) {
        return a.heading.first != b.heading.first
                   ? a.heading.first < b.heading.first
                   : std::tie(a.heading.second, a.span, a.leader.index, a.edge.index) <
                         std::tie(b.heading.second, b.span, b.leader.index, b.edge.index);
    });
    const auto repeats = std::ranges::unique(spokes_, [&](const Spoke& a, const Spoke& b) {
        return a.leader == b.leader && (layout.terrain.isPlain() || costTheSame(graph.edge(a.edge), graph.edge(b.edge),
                                                                                layout.surface().hairline()));
    });
    spokes_.erase(repeats.begin(), repeats.end());
}

void PointArcFinder::refresh(const Layout& layout, Graph& graph, const Site& site) {
    findSpokes(layout, graph, site);
    hands_[0].clear();
    hands_[1].clear();
    const bool hasTwoWays = site.passes.from[0] != site.passes.from[1];
    for (auto first = spokes_.begin(), spoke = first; spoke != spokes_.end(); ++spoke) {
        first = first->heading == spoke->heading ? first : spoke;
        if (std::any_of(first, spoke, [&](const Spoke& part) { return makesUp(layout, graph, part, *spoke); })) {
            continue;
        }
        const Site& other = graph.siteOf(spoke->leader);
        const Vec2 away = other.view.point - site.view.point;
        site.passes.forEachHandOf(away, [&](std::size_t hand) {
            other.passes.forEachHandOf(away * -1, [&](std::size_t leftBy) {
                hands_[hasTwoWays ? hand : 0].push_back({other.passes.from[1 - leftBy], spoke->edge, spoke->span});
            });
        });
    }
    graph.setPointArcs(site.passes.from[1], hands_[1]);
    graph.setPointArcs(site.passes.from[0], hands_[0]);
}

} // namespace sightline
