#include "inspect/graph_picture.hpp"

#include "graph/radius_limit.hpp"
#include "search/query_filter.hpp"
#include "surface/line_of_sight.hpp"

namespace sightline {
namespace {

bool hasLinkEnd(const Graph& graph, const Edge& edge) {
    return graph.siteOf(edge.from).kind == SiteKind::LinkEnd || graph.siteOf(edge.to).kind == SiteKind::LinkEnd;
}

/// Follows edges over the ground.
class EdgeTracer {
public:
    EdgeTracer(const WorldState& world, const QueryFilter& filter) : world_(world), filter_(filter) {}

    /// Returns the edge's rate, as in PicturedEdge. It adds a point for each crease that the edge crosses, moved aside
    /// as the edge is for this radius.
    double trace(const Edge& edge, double radius, std::vector<Vec3>& points) {
        const Graph& graph = world_.graph();
        const Terrain& terrain = world_.terrain();
        const Viewpoint& from = graph.siteOf(edge.from).view;
        const Segment line = graph.line(edge);
        std::optional<SurfaceRay> ray;
        if (!terrain.isUniform() && line.from != line.to) {
            ray = lineOfSight(terrain, from, graph.siteOf(edge.to).view);
        }
        if (!ray) {
            return filter_.rate(terrain.groundAt(from.surfacePoint()).costs);
        }
        const double cost = filter_.cost(tracer_.trace(terrain, *ray));
        pieces_.clear();
        tracer_.appendPieces(world_.surface(), pieces_);
        const Segment displaced = graph.line(edge, radius);
        for (const TracePiece& piece : pieces_) {
            if (piece.ending != TracePiece::Ending::RayEnd && !world_.surface().isLevel()) {
                points.push_back(atHeight(displaced.at(projection(line, xz(piece.end))), piece.end.y));
            }
        }
        return cost / distance(line.from, line.to);
    }

private:
    const WorldState& world_;
    const QueryFilter& filter_;
    GroundTracer tracer_;
    std::vector<TracePiece> pieces_;
};

} // namespace

double radiusCapFor(SurfaceView surface, double radius) {
    // A large map has more doors than a small one, but they are no wider, so the number of faces counts too.
    const double wanted = std::max(surface.extent() / std::max(16.0, std::sqrt(surface.faceCount())), radius);
    const double decade = portable::powerOfTenBelow(wanted);
    return decade * std::ceil(wanted / decade - 1e-9);
}

bool GraphPicture::update(WorldView viewed, const AgentProfile& agent, const Box& seen, const Deadline& deadline) {
    const WorldState& world = viewed.state();
    const Box& bounds = world.surface().bounds();
    const auto onMap = [&](Vec2 point) {
        return Vec2{std::clamp(point.x, bounds.low.x, bounds.high.x), std::clamp(point.z, bounds.low.z, bounds.high.z)};
    };
    const Box view{onMap(seen.low), onMap(seen.high)};
    const bool hasViewMoved = isCropped_ && (!view_.contains(view.low) || !view_.contains(view.high) ||
                                             view.longerSide() < view_.longerSide() / 2);
    const bool isStale = version_ != world.log().version() || agent != agent_;
    if (!isStale && !hasViewMoved) {
        return false;
    }
    const auto filter = QueryFilter::create(world, agent);
    if (!filter) {
        return false;
    }
    version_ = world.log().version();
    agent_ = agent;
    view_ = view.grown(view.longerSide() / 5);
    radiusCap_ = radiusCapFor(viewed.surface(), agent.radius);
    if (isStale) {
        placeNodes(world);
    }
    addEdges(world, *filter);
    measured_ = 0;
    if (!isCropped_) {
        measure(viewed, deadline);
    }
    return true;
}

const PicturedNode* GraphPicture::findNode(NodeId id) const {
    const auto found = std::ranges::lower_bound(nodes_, id, {}, &PicturedNode::id);
    return found != nodes_.end() && found->id == id ? &*found : nullptr;
}

void GraphPicture::placeNodes(const WorldState& world) {
    const Surface& surface = world.surface();
    ClearanceMeter meter;
    nodes_.clear();
    positions_.resize(world.graph().nodes().slotCount());
    world.graph().nodes().forEach([&](NodeId id, const Node& node) {
        const SurfacePoint site{node.face, node.position.origin};
        const Vec2 point = node.position.at(agent_.radius);
        SurfacePoint place = site;
        bool fits = true;
        if (agent_.radius > 0) {
            const auto cast = raycastTo(surface, site, point);
            if (cast) {
                place = cast->end;
            }
            fits = cast && (world.graph().site(node.site).kind == SiteKind::LinkEnd ||
                            placementAt(world.terrain(), meter, place, {agent_.radius, ~solidBit}) == Placement::Free);
        }
        positions_[id.index] = atHeight(point, surface.height(place));
        nodes_.push_back({id, surface.position(site), positions_[id.index], node.position.offset, fits});
    });
}

std::vector<EdgeId> GraphPicture::chooseEdges(const WorldState& world) {
    isCropped_ = world.graph().edges().size() > maxEdges;
    std::vector<std::pair<double, EdgeId>> byLength;
    world.graph().nodes().forEach([&](NodeId id, const Node& node) {
        for (const Arc& arc : node.arcs) {
            if (arc.fromRadius > agent_.radius) {
                break;
            }
            const Segment line{xz(positions_[id.index]), xz(positions_[arc.to.index])};
            if (id < arc.to && (!isCropped_ || meets(line, view_))) {
                byLength.emplace_back(dot(line.to - line.from, line.to - line.from), arc.edge);
            }
        }
    });
    omitsEdges_ = byLength.size() > maxEdges;
    if (omitsEdges_) {
        std::ranges::nth_element(byLength, byLength.begin() + maxEdges);
        byLength.resize(maxEdges);
        std::ranges::sort(byLength);
    }
    std::vector<EdgeId> chosen;
    std::ranges::transform(byLength, std::back_inserter(chosen), [](const auto& entry) { return entry.second; });
    return chosen;
}

void GraphPicture::addEdges(const WorldState& world, const QueryFilter& filter) {
    const Graph& graph = world.graph();
    EdgeTracer tracer(world, filter);
    edges_.clear();
    points_.clear();
    rateRange_ = {infinity, 0};
    for (const EdgeId id : chooseEdges(world)) {
        const Edge& edge = graph.edge(id);
        PicturedEdge& pictured = edges_.emplace_back();
        pictured.id = id;
        pictured.from = edge.from;
        pictured.to = edge.to;
        pictured.joinsCorners =
            graph.siteOf(edge.from).kind == SiteKind::Corner && graph.siteOf(edge.to).kind == SiteKind::Corner;
        if (!hasLinkEnd(graph, edge)) {
            pictured.radiusLimit = knownRadiusLimit(edge, radiusCap_);
        }
        pictured.first = static_cast<std::uint32_t>(points_.size());
        points_.push_back(positions_[edge.from.index]);
        pictured.rate = tracer.trace(edge, agent_.radius, points_);
        if (pictured.rate < infinity) {
            rateRange_ = {std::min(rateRange_.first, pictured.rate), std::max(rateRange_.second, pictured.rate)};
        }
        points_.push_back(positions_[edge.to.index]);
        pictured.count = static_cast<std::uint32_t>(points_.size()) - pictured.first;
    }
}

void GraphPicture::measure(WorldView viewed, const Deadline& deadline) {
    // The clock is read once for a batch, and one batch is always measured, so that the work gets done.
    constexpr std::size_t batch = 64;
    const WorldState& world = viewed.state();
    ClearanceMeter meter;
    while (!isMeasured()) {
        PicturedEdge& pictured = edges_[measured_++];
        if (const Edge& edge = world.graph().edge(pictured.id); !hasLinkEnd(world.graph(), edge)) {
            pictured.radiusLimit = radiusLimit(world.terrain(), world.graph(), edge, radiusCap_, meter);
        }
        if (measured_ % batch == 0 && deadline.hasPassed()) {
            return;
        }
    }
}

} // namespace sightline
