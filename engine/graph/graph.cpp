#include "graph/graph.hpp"

#include "geometry/portable_order.hpp"
#include "geometry/tolerances.hpp"
#include "platform/parallel.hpp"

namespace sightline {

Graph::Graph(const Terrain& terrain)
    : atVertex_(terrain.surface().vertices().size()), inFace_(terrain.surface().faces().size()),
      summaries_(terrain.surface().vertices().size()), portals_(terrain.surface()),
      byPoint_(terrain.surface().bounds()), cornersByPoint_(terrain.surface().bounds()),
      byReach_(terrain.surface().bounds()) {
    for (const FaceId face : terrain.surface().faces().ids()) {
        if (terrain.cell(face).isSolid) {
            setSolid(face, true);
        }
    }
}

void Graph::setListed(SiteId id, bool isListed) {
    const Site& site = sites_[id];
    const Box spot{site.view.point, site.view.point};
    const auto editTree = [&](BoxTree<SiteId>& tree) {
        if (isListed) {
            tree.add(spot, id);
        } else {
            tree.remove(spot, id);
        }
    };
    editTree(byPoint_);
    if (site.isInTheWay() && site.horizon.any < infinity) {
        editTree(cornersByPoint_);
    }
    if (site.vertex.valid()) {
        std::erase(atVertex_[site.vertex], id);
        if (isListed) {
            atVertex_[site.vertex].push_back(id);
        }
        summarize(site.vertex);
    }
    for (const Sector& sector : site.view.sectors) {
        std::vector<ListedSite>& inside = inFace_[sector.face];
        if (!site.vertex.valid() && isListed && (inside.empty() || inside.back().id != id)) {
            inside.push_back({site.view.point, id, site.view.isAllRound});
            ++listingsInFaces_;
        } else if (!isListed) {
            listingsInFaces_ -= std::erase_if(inside, [&](const ListedSite& each) { return each.id == id; });
        }
        if (const VertexId tip = portals_.tipOf(sector.face); tip.valid()) {
            portals_.setDeadEndEmpty(sector.face, inside.empty() && atVertex_[tip].empty());
        }
    }
}

void Graph::summarize(VertexId vertex) {
    const std::vector<SiteId>& here = atVertex_[vertex];
    VertexSummary& summary = summaries_[vertex];
    summary = {{}, {}, here.size() > 1 || (!here.empty() && !sites_[here.front()].fillsFan)};
    if (here.empty() || summary.needsReading) {
        return;
    }
    const Site& site = sites_[here.front()];
    summary.passingNodes = site.passingNodes;
    if (site.isTaut && !wrapsRound(site)) {
        const Vec2 first = nodes_[site.nodes.front()].sideNormals[0];
        const Vec2 last = nodes_[site.nodes.back()].sideNormals[1];
        summary.wallNormals = {static_cast<float>(first.x), static_cast<float>(first.z), static_cast<float>(last.x),
                               static_cast<float>(last.z)};
    }
}

NodeId Graph::linkNode(LinkEnd end) const {
    const auto found = linkNodes_.find({end.link, end.end});
    if (found == linkNodes_.end()) {
        return {};
    }
    return found->second;
}

NodeId Graph::farEndOfLink(NodeId node) const {
    if (!nodes_[node].isLinkEnd) {
        return {};
    }
    const LinkEnd near = siteOf(node).linkEnd;
    return linkNode({near.link, static_cast<std::uint8_t>(1 - near.end)});
}

PassingNodes Graph::passingNodesOf(const Site& site) const {
    // At a needle, a corner whose walls are nearly parallel, rounding could put a point on the wrong side. So one node
    // serves both ways.
    if (!site.isTaut || site.nodes.size() < 2 || site.angle > 2 * pi - needleAngle) {
        return {{site.nodes.front(), site.nodes.front()}, {}, site.isTaut && site.nodes.size() == 1};
    }
    const Vec2 heading = nodes_[site.nodes.front()].sideNormals[0] - nodes_[site.nodes.back()].sideNormals[1];
    return {{site.nodes.front(), site.nodes.back()},
            {static_cast<float>(heading.x), static_cast<float>(heading.z)},
            site.nodes.size() == 2};
}

SiteId Graph::addSite(Site site, std::vector<Node> nodes) {
    const SiteId id = sites_.add(std::move(site));
    Site& stored = sites_[id];
    for (Node& node : nodes) {
        node.site = id;
        stored.nodes.push_back(nodes_.add(std::move(node)));
        nodes_[stored.nodes.back()].leader = stored.nodes.front();
        origins_.resize(nodes_.slotCount());
        origins_[stored.nodes.back().index] = stored.view.point;
    }
    stored.passingNodes = passingNodesOf(stored);
    nodes_[stored.passingNodes.from[0]].reverse = stored.passingNodes.from[1];
    nodes_[stored.passingNodes.from[1]].reverse = stored.passingNodes.from[0];
    changed_.push_back(id);
    setListed(id, true);
    if (stored.kind == SiteKind::LinkEnd) {
        linkNodes_[{stored.linkEnd.link, stored.linkEnd.end}] = stored.nodes.front();
    }
    return id;
}

void Graph::removeSite(SiteId id) {
    const Site& site = sites_[id];
    for (const NodeId node : site.nodes) {
        while (!nodes_[node].arcs.empty()) {
            removeEdge(nodes_[node].arcs.back().edge);
        }
        nodes_.remove(node);
    }
    setListed(id, false);
    if (site.kind == SiteKind::LinkEnd) {
        linkNodes_.erase({site.linkEnd.link, site.linkEnd.end});
    }
    if (!site.reach.isEmpty()) {
        byReach_.remove(site.reach, id);
    }
    sites_.remove(id);
}

void Graph::extendReach(SiteId id, const Box& seen) {
    Box& reach = sites_[id].reach;
    if (reach.contains(seen.low) && reach.contains(seen.high)) {
        return;
    }
    if (!reach.isEmpty()) {
        byReach_.remove(reach, id);
    }
    reach.include(seen);
    byReach_.add(reach, id);
}

void Graph::addEdge(const Edge& edge) {
    const EdgeId id = edges_.add(edge);
    for (const auto& [near, far] : {std::pair{edge.from, edge.to}, std::pair{edge.to, edge.from}}) {
        std::vector<Arc>& arcs = nodes_[near].arcs;
        arcs.insert(std::ranges::upper_bound(arcs, edge.fromRadius, {}, &Arc::fromRadius),
                    {far, nodes_[far].leader, id, edge.fromRadius});
    }
    noteChange(edge);
}

void Graph::addFirstEdges(std::span<const std::vector<Edge>> groups, const Workers& workers) {
    // One task stores the edges, and each of the others lists them at a range of nodes.
    const std::size_t ranges = std::min<std::size_t>(workers.count(), 1 + nodes_.slotCount() / 4096);
    inParallel(1 + ranges, 1, ranges > 1 ? workers : Workers{1}, [&](std::size_t task) {
        if (task < ranges) {
            listFirstEdges(groups, task * nodes_.slotCount() / ranges, (task + 1) * nodes_.slotCount() / ranges);
        } else {
            storeFirstEdges(groups);
        }
    });
}

void Graph::storeFirstEdges(std::span<const std::vector<Edge>> groups) {
    std::size_t total = 0;
    for (const std::vector<Edge>& group : groups) {
        total += group.size();
    }
    // The spare room keeps the first edits from moving all the edges.
    edges_.reserve(total + total / 8);
    for (const std::vector<Edge>& group : groups) {
        for (const Edge& each : group) {
            edges_.add(each);
        }
    }
}

void Graph::listFirstEdges(std::span<const std::vector<Edge>> groups, std::size_t firstNode, std::size_t endNode) {
    const auto forEachArc = [&](const auto& visit) {
        std::size_t number = 0;
        for (const std::vector<Edge>& group : groups) {
            for (const Edge& each : group) {
                for (const auto& [near, far] : {std::pair{each.from, each.to}, {each.to, each.from}}) {
                    if (near.index >= firstNode && near.index < endNode) {
                        visit(near, Arc{far, {}, EdgeId(number), each.fromRadius});
                    }
                }
                ++number;
            }
        }
    };
    std::vector<std::uint32_t> degrees(endNode - firstNode);
    forEachArc([&](NodeId near, const Arc&) { ++degrees[near.index - firstNode]; });
    for (std::size_t node = firstNode; node < endNode; ++node) {
        nodes_[NodeId(node)].arcs.reserve(degrees[node - firstNode]);
    }
    forEachArc([&](NodeId near, Arc arc) {
        arc.leader = nodes_[arc.to].leader;
        nodes_[near].arcs.push_back(arc);
    });
    for (std::size_t node = firstNode; node < endNode; ++node) {
        std::vector<Arc>& arcs = nodes_[NodeId(node)].arcs;
        const auto wide = portable::partition(std::span(arcs), [](const Arc& arc) { return arc.fromRadius == 0; });
        std::ranges::sort(wide, {}, [](const Arc& arc) { return std::pair(arc.fromRadius, arc.edge.index); });
    }
}

void Graph::noteChange(const Edge& edge) {
    changed_.push_back(nodes_[edge.from].site);
    changed_.push_back(nodes_[edge.to].site);
}

std::vector<SiteId> Graph::takeChangedSites() {
    std::vector<SiteId> sites = std::exchange(changed_, {});
    std::ranges::sort(sites);
    sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
    std::erase_if(sites, [&](SiteId id) { return !sites_.contains(id); });
    ++stamp_;
    nodeStamps_.resize(nodes_.slotCount());
    for (const SiteId id : sites) {
        for (const NodeId node : sites_[id].nodes) {
            nodeStamps_[node.index] = stamp_;
        }
    }
    return sites;
}

void Graph::removeEdge(EdgeId id) {
    for (const NodeId end : {edges_[id].from, edges_[id].to}) {
        std::erase_if(nodes_[end].arcs, [&](const Arc& arc) { return arc.edge == id; });
    }
    noteChange(edges_[id]);
    edges_.remove(id);
}

} // namespace sightline
