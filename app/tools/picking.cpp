#include "tools/picking.hpp"

#include "geometry/portable_order.hpp"

#include <glm/geometric.hpp>

namespace sightline {
namespace {

using Kind = Pick::Kind;

/// How far along the ray it enters the prism.
std::optional<double> entryInto(const Prism& prism, const Ray& ray) {
    std::optional<double> nearest;
    if (const auto top = ray.atHeight(prism.top); top && containment(prism.outline, xz(*top)) != Containment::Outside) {
        nearest = (prism.top - ray.origin.y) / ray.direction.y;
    }
    for (std::size_t i = 0; i < prism.outline.size(); ++i) {
        const auto t = crossingParameter({xz(ray.origin), xz(ray.at(1))}, sideOf(prism.outline, i));
        if (t && *t > 0 && ray.at(*t).y >= prism.bottom && ray.at(*t).y <= prism.top) {
            nearest = std::min(*t, nearest.value_or(infinity));
        }
    }
    return nearest;
}

class Picker {
public:
    Picker(const Workspace& workspace, Pixel pixel, double reach)
        : workspace_(workspace), session_(workspace.session()), camera_(workspace.camera()), pixel_(pixel),
          reach_(reach), ray_(camera_.rayThrough(pixel)) {
        if (const std::vector<SurfacePoint> floors = floorsAlong(workspace.world().surface(), ray_); !floors.empty()) {
            pick_.ground = floors.front();
            pick_.position = workspace.world().surface().position(floors.front());
            pick_.groundPoint = pick_.position;
        }
    }

    /// Small things come first, since the large ones can be picked beside them.
    Pick run(const std::optional<ObjectRef>& selection) {
        const Layers& layers = workspace_.layers();
        const bool isOnGraph = !workspace_.isGridShown() && workspace_.isGraphShown();
        const bool isFound = (selection && pickHandle(*selection)) || pickTripEnds() || pickWalker() || pickLink() ||
                             ((layers.nodes || layers.search) && isOnGraph && pickNode()) || pickObstacle() ||
                             pickCell() || (layers.route && pickRoute()) || pickOutline() ||
                             (layers.edges && isOnGraph && pickEdge());
        if (!isFound && pick_.ground) {
            pick_.kind = Kind::Ground;
        }
        return pick_;
    }

private:
    [[nodiscard]] double pixelsTo(Vec3 point) const {
        const auto projected = camera_.project(point);
        return projected ? glm::distance(*projected, pixel_) : infinity;
    }

    [[nodiscard]] double pixelsTo(std::span<const Vec3> line) const {
        double nearest = infinity;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const auto from = camera_.project(line[i - 1]);
            const auto to = camera_.project(line[i]);
            if (from && to) {
                nearest = std::min(
                    nearest, squaredDistance(Segment{{from->x, from->y}, {to->x, to->y}}, Vec2{pixel_.x, pixel_.y}));
            }
        }
        return std::sqrt(nearest);
    }

    /// Takes the candidate if it is within reach and nearer than any before it of its kind.
    bool offer(Kind kind, double pixels, double reach) {
        if (pixels > reach || (pick_.kind != Kind::Nothing && pixels >= bestPixels_)) {
            return false;
        }
        pick_.kind = kind;
        bestPixels_ = pixels;
        return true;
    }

    bool offerPoint(Kind kind, Vec3 point, double reach) {
        if (!offer(kind, pixelsTo(point), reach)) {
            return false;
        }
        pick_.position = point;
        return true;
    }

    [[nodiscard]] bool hasPick() const { return pick_.kind != Kind::Nothing; }

    bool pickHandle(const ObjectRef& selection) {
        for (const Handle& handle : handlesOf(workspace_, selection)) {
            if (offerPoint(Kind::Handle, handle.position, reach_)) {
                pick_.handle = handle;
                pick_.object = selection;
            }
        }
        return hasPick();
    }

    bool pickTripEnds() {
        const Replan& replan = *session_.debugger().replan();
        offerPoint(Kind::Agent, workspace_.agentPosition(),
                   std::max(2.2 * reach_, replan.query.agent.radius / camera_.pixelSize()));
        offerPoint(Kind::Goal, replan.goal, 2.2 * reach_);
        if (const std::optional<Vec3>& via = workspace_.analysis().via()) {
            offerPoint(Kind::Via, *via, 1.5 * reach_);
        }
        return hasPick();
    }

    bool pickWalker() {
        const std::span<const Walker> walkers = workspace_.crowd().walkers();
        for (std::size_t i = 0; i < walkers.size(); ++i) {
            if (offerPoint(Kind::Walker, walkers[i].position,
                           std::max(reach_, walkers[i].who->radius / camera_.pixelSize()))) {
                pick_.walker = i;
            }
        }
        return hasPick();
    }

    bool pickLink() {
        for (const Link& link : session_.map().contents.links) {
            if (isPickable(session_.map(), {ObjectKind::Link, link.id}) &&
                offer(Kind::Object, pixelsTo(arcOf(link.from, link.to)), 0.7 * reach_)) {
                pick_.object = {ObjectKind::Link, link.id};
            }
        }
        return hasPick();
    }

    bool pickNode() {
        const double fan = workspace_.fanRadius();
        for (const PicturedNode& node : workspace_.picture().nodes()) {
            if (offerPoint(Kind::Node, workspace_.drawnPlaceOf(node, fan), (workspace_.quiz ? 1.5 : 0.7) * reach_)) {
                pick_.node = session_.debugger().names().nameOf(node.id);
            }
        }
        return hasPick();
    }

    bool pickObstacle() {
        // An obstacle that is behind the floor under the pointer is hidden by it.
        double nearest = infinity;
        if (pick_.ground) {
            nearest = distance(pick_.position, ray_.origin) / length(ray_.direction) + 1e-6;
        }
        for (const Obstacle& obstacle : session_.map().contents.obstacles) {
            if (!meets({xz(ray_.origin), xz(ray_.at(1))}, boxOf(obstacle.area.outline)) ||
                obstacle.area.y > camera_.cutHeight ||
                !isPickable(session_.map(), {ObjectKind::Obstacle, obstacle.id})) {
                continue;
            }
            const auto t = entryInto(prismOf(workspace_, obstacle), ray_);
            if (t && *t < nearest) {
                nearest = *t;
                pick_.kind = Kind::Object;
                pick_.object = {ObjectKind::Obstacle, obstacle.id};
                pick_.position = ray_.at(*t);
            }
        }
        return hasPick();
    }

    /// Only a cell that the search has reached.
    bool pickCell() {
        const auto cell = cellUnder(workspace_, pixel_);
        if (!cell || !pick_.ground || !workspace_.isGridShown()) {
            return false;
        }
        const Snapshot& snapshot = session_.debugger().snapshot();
        if (const NodeSlot slot = snapshot.find(nameOfCell(*cell)); slot != noSlot && snapshot.inkOf(slot)) {
            pick_.kind = Kind::Node;
            pick_.node = nameOfCell(*cell);
        }
        return hasPick();
    }

    bool pickRoute() {
        return session_.debugger().isAtResult() &&
               offer(Kind::Route, pixelsTo(session_.debugger().replan()->route.points), 0.7 * reach_);
    }

    /// A zone or a sub-graph, by its outline.
    bool pickOutline() {
        const auto offerOutline = [&](ObjectKind kind, const std::string& id, const Area& area) {
            std::vector<Vec3> ring;
            for (std::size_t i = 0; i <= area.outline.size(); ++i) {
                ring.push_back(atHeight(area.outline[i % area.outline.size()], area.y));
            }
            if (isPickable(session_.map(), {kind, id}) && offer(Kind::Object, pixelsTo(ring), 0.6 * reach_)) {
                pick_.object = {kind, id};
                pick_.position = ray_.atHeight(area.y).value_or(ring.front());
            }
        };
        for (const Zone& zone : session_.map().contents.zones) {
            offerOutline(ObjectKind::Zone, zone.id, zone.area);
        }
        for (const SubGraph& subGraph : session_.map().contents.subGraphs) {
            offerOutline(ObjectKind::SubGraph, subGraph.id, subGraph.area);
        }
        return hasPick();
    }

    bool pickEdge() {
        const GraphPicture& picture = workspace_.picture();
        for (const PicturedEdge& edge : picture.edges()) {
            if (offer(Kind::Edge, pixelsTo(picture.pointsOf(edge)), 0.3 * reach_)) {
                pick_.edge = edge.id;
            }
        }
        return hasPick();
    }

    const Workspace& workspace_;
    const Session& session_;
    const Camera& camera_;
    Pixel pixel_;
    double reach_;
    Ray ray_;
    Pick pick_;
    double bestPixels_ = infinity;
};

} // namespace

std::vector<SurfacePoint> floorsAlong(SurfaceView surface, const Ray& ray) {
    std::vector<std::pair<double, SurfacePoint>> hits;
    for (const FaceId face : surface.facesNear(Box::around(xz(ray.origin), xz(ray.at(1))))) {
        const double above = ray.origin.y - surface.height({face, xz(ray.origin)});
        const double t = above / (dot(surface.gradient(face), xz(ray.direction)) - ray.direction.y);
        if (std::isfinite(t) && t > 0 && triangleContains(surface.triangle(face), xz(ray.at(t)))) {
            hits.push_back({t, {face, xz(ray.at(t))}});
        }
    }
    portable::sort(hits, {}, &std::pair<double, SurfacePoint>::first);
    std::vector<SurfacePoint> places;
    std::ranges::transform(hits, std::back_inserter(places), &std::pair<double, SurfacePoint>::second);
    return places;
}

std::optional<Vec3> followFloor(SurfaceView surface, const Ray& ray, double y) {
    const std::vector<SurfacePoint> floors = floorsAlong(surface, ray);
    if (floors.empty()) {
        const auto onPlane = ray.atHeight(y);
        // Near the horizon, a small move of the pointer would throw the point far off the map.
        if (onPlane && surface.bounds().grown(surface.extent()).contains(xz(*onPlane))) {
            return onPlane;
        }
        return std::nullopt;
    }
    return surface.position(
        std::ranges::min(floors, {}, [&](const SurfacePoint& place) { return std::abs(surface.height(place) - y); }));
}

std::optional<Cell> cellUnder(const Workspace& workspace, Pixel pixel) {
    const std::optional<Lattice>& lattice = workspace.session().source()->lattice;
    const auto point = workspace.camera().rayThrough(pixel).atHeight(0);
    if (!lattice || !point) {
        return std::nullopt;
    }
    return lattice->cellAt(xz(*point));
}

std::optional<ObjectRef> objectOnGround(const Workspace& workspace, const SurfacePoint& ground) {
    if (const auto zone = workspace.world().topZoneAt(ground);
        zone && isPickable(workspace.session().map(), {ObjectKind::Zone, *zone})) {
        return ObjectRef{ObjectKind::Zone, *zone};
    }
    const std::vector<FloorPolygon>* floors = floorsOf(workspace.session().map());
    if (floors == nullptr) {
        return std::nullopt;
    }
    const double y = workspace.world().surface().height(ground);
    std::optional<ObjectRef> topmost;
    for (const FloorPolygon& floor : *floors) {
        const auto [low, high] = std::ranges::minmax(floor.points, {}, &Vec3::y);
        if (y >= low.y - 1e-3 && y <= high.y + 1e-3 &&
            isPickable(workspace.session().map(), {ObjectKind::Floor, floor.id}) &&
            containment(outlineOf(floor.points), ground.point) == Containment::Inside) {
            topmost = {ObjectKind::Floor, floor.id};
        }
    }
    return topmost;
}

Pick pickAt(const Workspace& workspace, const std::optional<ObjectRef>& selection, Pixel pixel, double reach) {
    return Picker(workspace, pixel, reach).run(selection);
}

} // namespace sightline
