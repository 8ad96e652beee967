#pragma once

#include "graph/offsets.hpp"
#include "graph/site_scanner.hpp"

namespace sightline {

/// A part of the layout that has changed.
struct DirtyArea {
    Box box;
    /// Whether a solid has gone, which can open new lines of sight.
    bool wasVacated = false;
};

/// What one edit did. Every edge that came, went or changed its cost touches one of the boxes, or one of the nodes.
struct ChangeSet {
    std::vector<Box> boxes;
    /// Removed, added, or both.
    std::vector<NodeId> nodes;
};

/// Keeps a graph true to its layout. Building is the update in which the whole map is dirty.
class GraphBuilder {
public:
    GraphBuilder(const Layout& layout, Graph& graph) : layout_(layout), graph_(graph) {}

    /// Leaves the graph that building from nothing would give, but for the ids.
    ChangeSet update(std::span<const DirtyArea> areas);

private:
    struct NodePair {
        NodeId from;
        NodeId to;
        double fromRadius = 0;
    };

    void replaceSites(const Box& box, ChangeSet& changes);
    SiteId addSite(SiteShape shape);
    void recheckEdges(const Box& box);
    void recheck(std::span<const EdgeId> touching);
    void recheckEdge(EdgeId id);
    void reopenViews(const Box& box);
    void connectNewSite(SiteId id);
    void joinTwins(const Site& site);
    void connect(SiteId from, const Sighting& sighting);
    void reconnect(SiteId from, SiteId to);
    void connectOverEachFloor(const Site& from, const Site& to);
    void addPairs(Edge& edge);
    void findUsefulPairs(const Site& from, const Site& to);
    void dropPairsOnOtherTurns(const Site& from, const Site& to, const Course& course);
    void price(Edge& edge, const Course& course);
    [[nodiscard]] bool isNew(SiteId id) const { return std::ranges::binary_search(newSites_, id); }
    [[nodiscard]] bool areJoined(const Site& from, SiteId to) const;

    const Layout& layout_;
    Graph& graph_;
    /// In rising order.
    std::vector<SiteId> newSites_;
    std::vector<NodePair> pairs_;
    SiteScanner scanner_;
    Surveyor surveyor_;
    ClearanceMeter meter_;
};

} // namespace sightline
