#include "graph/graph.hpp"

namespace sightline {

Graph::Graph(const Surface& surface) : atVertex_(surface.vertices().size()), inFace_(surface.faces().size()) {}

template <class Visit>
void Graph::forEachListing(const Site& site, const Visit& visit) {
    if (site.vertex.valid()) {
        visit(atVertex_[site.vertex]);
        return;
    }
    for (const Sector& sector : site.view.sectors) {
        visit(inFace_[sector.face]);
    }
}

NodeId Graph::linkNode(LinkEnd end) const {
    const auto found = linkNodes_.find({end.link, end.end});
    return found == linkNodes_.end() ? NodeId{} : found->second;
}

SiteId Graph::addSite(Site site, std::vector<Node> nodes) {
    const SiteId id = sites_.add(std::move(site));
    Site& stored = sites_[id];
    for (Node& node : nodes) {
        node.site = id;
        stored.nodes.push_back(nodes_.add(std::move(node)));
    }
    forEachListing(stored, [&](std::vector<SiteId>& list) {
        if (list.empty() || list.back() != id) {
            list.push_back(id);
        }
    });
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
    forEachListing(site, [&](std::vector<SiteId>& list) { std::erase(list, id); });
    if (site.kind == SiteKind::LinkEnd) {
        linkNodes_.erase({site.linkEnd.link, site.linkEnd.end});
    }
    sites_.remove(id);
}

void Graph::addEdge(Edge edge, double fromRadius) {
    const NodeId from = edge.from;
    const NodeId to = edge.to;
    const EdgeId id = edges_.add(std::move(edge));
    // Rounded down, so that no agent loses an edge that it needs.
    const auto least = static_cast<float>(fromRadius * (1 - 1e-6));
    for (const auto& [near, far] : {std::pair{from, to}, std::pair{to, from}}) {
        std::vector<Arc>& arcs = nodes_[near].arcs;
        arcs.insert(std::ranges::upper_bound(arcs, least, {}, &Arc::fromRadius), {far, id, least});
    }
}

void Graph::removeEdge(EdgeId id) {
    for (const NodeId end : {edges_[id].from, edges_[id].to}) {
        std::erase_if(nodes_[end].arcs, [&](const Arc& arc) { return arc.edge == id; });
    }
    edges_.remove(id);
}

} // namespace sightline
