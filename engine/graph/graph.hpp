#pragma once

#include "graph/site_shape.hpp"
#include "surface/clearance.hpp"
#include "surface/survey.hpp"

#include <atomic>

namespace sightline {

using SiteId = Id<struct SiteTag>;
using NodeId = Id<struct NodeTag>;
using EdgeId = Id<struct EdgeTag>;

/// No node's offset is longer than 1 / cos(22.5 degrees), so an agent on an edge stays within this many radii of it.
inline constexpr double radiiOfInfluence = 2.1;

/// A number that threads may fill in while they read the graph. They all arrive at the same answers.
class SharedNumber {
public:
    SharedNumber() = default;
    SharedNumber(const SharedNumber& other) noexcept : value_(other.get()) {}
    SharedNumber(SharedNumber&& other) noexcept : value_(other.get()) {}
    ~SharedNumber() = default;

    SharedNumber& operator=(const SharedNumber& other) noexcept {
        set(other.get());
        return *this;
    }
    SharedNumber& operator=(SharedNumber&& other) noexcept {
        set(other.get());
        return *this;
    }

    [[nodiscard]] double get() const { return value_.load(std::memory_order_relaxed); }
    void set(double value) const { value_.store(value, std::memory_order_relaxed); }

    void raiseTo(double value) const {
        for (double seen = get(); seen < value && !value_.compare_exchange_weak(seen, value);) {
        }
    }

private:
    mutable std::atomic<double> value_{0};
};

struct Site : SiteShape {
    std::vector<NodeId> nodes;
    /// Holds all that the site sees, and so all its edges.
    Box reach;
    /// The angle of the free wedge.
    double angle = 0;
    /// The mesh vertex that it stands on, if any.
    VertexId vertex;
    /// Whether it stands on a vertex that no obstacle touches, so that whatever sees the vertex sees the site.
    bool fillsFan = false;
};

/// An edge, as one of its nodes lists it.
struct Arc {
    NodeId to;
    EdgeId edge;
    /// A smaller agent has no use for the edge, because it is not yet tangent.
    float fromRadius = 0;
};

struct Node {
    /// An agent of radius r stands at `position.at(r)`.
    OffsetPoint position;
    /// In rising order of `fromRadius`.
    std::vector<Arc> arcs;
    SiteId site;
    /// The face that the offset points into.
    FaceId face;
    /// The normals of the two sides that meet here, on the polygon that rounds the corner. Zero if it is no corner.
    std::array<Vec2, 2> flanks;
    /// The angle from the start of the corner's wedge to the offset.
    double bearing = 0;
    /// The widest agent that the bare surface leaves room for here.
    double room = infinity;
};

/// Two-way. Links are not edges: the layout has them.
struct Edge {
    NodeId from;
    NodeId to;
    /// Most edges are level and lie on one ground with no gates. They store its costs here, and no stretches.
    RegionId plainCosts;
    std::vector<Stretch> stretches;
    /// If positive, the edge is known to be clear up to this radius. If negative, minus its limit. See
    /// radius_limit.hpp.
    SharedNumber measuredRadius;
};

/// Sites, their nodes and the edges between those. It stores what it is given: GraphBuilder decides what that is.
class Graph {
public:
    explicit Graph(const Surface& surface);

    [[nodiscard]] const SlotVector<SiteId, Site>& sites() const { return sites_; }
    [[nodiscard]] const SlotVector<NodeId, Node>& nodes() const { return nodes_; }
    [[nodiscard]] const SlotVector<EdgeId, Edge>& edges() const { return edges_; }
    [[nodiscard]] const Site& site(SiteId id) const { return sites_[id]; }
    [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
    [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }
    [[nodiscard]] Edge& edge(EdgeId id) { return edges_[id]; }
    [[nodiscard]] const Site& siteOf(NodeId id) const { return sites_[nodes_[id].site]; }

    [[nodiscard]] std::span<const SiteId> sitesAt(VertexId vertex) const { return atVertex_[vertex]; }
    /// The sites that look into the face and stand on none of its vertices.
    [[nodiscard]] std::span<const SiteId> sitesIn(FaceId face) const { return inFace_[face]; }
    /// None while the link is disabled, or that end is blocked.
    [[nodiscard]] NodeId linkNode(LinkEnd end) const;

    /// The edge in plan, for an agent of this radius.
    [[nodiscard]] Segment line(const Edge& edge, double radius = 0) const {
        return {node(edge.from).position.at(radius), node(edge.to).position.at(radius)};
    }

    /// No edge has been measured for an agent wider than this.
    [[nodiscard]] const SharedNumber& widestMeasured() const { return widestMeasured_; }

    SiteId addSite(Site site, std::vector<Node> nodes);
    /// Removes its nodes and their edges too.
    void removeSite(SiteId id);
    void extendReach(SiteId id, const Box& seen) { sites_[id].reach.include(seen); }
    void addEdge(Edge edge, double fromRadius);
    void removeEdge(EdgeId id);

private:
    /// Visits the lists that the site belongs in.
    template <class Visit>
    void forEachListing(const Site& site, const Visit& visit);

    SlotVector<SiteId, Site> sites_;
    SlotVector<NodeId, Node> nodes_;
    SlotVector<EdgeId, Edge> edges_;
    IdVector<VertexId, std::vector<SiteId>> atVertex_;
    IdVector<FaceId, std::vector<SiteId>> inFace_;
    std::map<std::pair<LinkId, int>, NodeId> linkNodes_;
    SharedNumber widestMeasured_;
};

} // namespace sightline
