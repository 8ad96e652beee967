#include "inspect/world_view.hpp"

#include "graph/edge_costs.hpp"
#include "graph/radius_limit.hpp"
#include "search/diagnosis/gaps.hpp"
#include "search/diagnosis/islands.hpp"
#include "search/query_filter.hpp"
#include "surface/footing.hpp"

namespace sightline {
namespace {

FootprintView viewOf(const Footprint& footprint) {
    return {footprint.id, footprint.outline, footprint.detailFaces};
}

/// The editor's surface points are on the detail mesh.
SurfacePoint onCells(const WorldState& world, const SurfacePoint& place) {
    return world.surface().fromDetail(place).value_or(SurfacePoint{FaceId(0), place.point});
}

} // namespace

Result<World> buildWatchedWorld(const Mesh& mesh, const MapContents& contents, TaskMonitor* monitor) {
    return WorldState::buildWorld(mesh, contents, {0, monitor});
}

World copyToTry(const World& world) {
    return WorldState::sandboxOf(world);
}

const WorldState& WorldView::state() const {
    return internalsOf(*world_);
}

std::uint64_t WorldView::version() const {
    return state().log().version();
}

IdRange<RegionId> WorldView::regions() const {
    return state().costs().regions().ids();
}

RegionFacts WorldView::region(RegionId id) const {
    const CostModel::RegionEntry& entry = state().costs().regions()[id];
    return {entry.name, entry.costs, entry.isDefined, entry.ground.requiredAccess != 0, entry.base.valid()};
}

RegionId WorldView::regionNamed(const std::string& name) const {
    return state().costs().findRegion(name).value_or(openGround);
}

bool WorldView::usesRegion(RegionId id) const {
    bool isUsed = false;
    for (const RegionId other : regions()) {
        const bool isOfIt = other == id || state().costs().regions()[other].base == id;
        isUsed = isUsed || (isOfIt && state().terrain().usesRegion(other));
    }
    return isUsed;
}

IdVector<RegionId, double> WorldView::ratesFor(const AgentProfile& agent) const {
    IdVector<RegionId, double> rates;
    if (const auto filter = QueryFilter::create(state(), agent)) {
        for (const CostModel::RegionEntry& entry : state().costs().regions()) {
            rates.add(filter->rate(entry.ground));
        }
    }
    return rates;
}

std::optional<FootprintView> WorldView::obstacleFootprint(const std::string& id) const {
    const auto [first, end] = state().obstacleIds().equal_range(id);
    if (first == end) {
        return std::nullopt;
    }
    return viewOf(state().terrain().obstacles()[first->second]);
}

FootprintView WorldView::zoneFootprint(const std::string& id) const {
    return viewOf(state().terrain().zones()[state().zoneIds().at(id)]);
}

std::vector<FootprintView> WorldView::subGraphFootprints() const {
    std::vector<FootprintView> views;
    state().layout().subGraphs.all().forEach(
        [&](FootprintId, const Footprint& footprint) { views.push_back(viewOf(footprint)); });
    return views;
}

std::optional<std::string> WorldView::topZoneAt(const SurfacePoint& place) const {
    if (const ZoneFootprint* zone = state().terrain().topZoneAt(onCells(state(), place))) {
        return zone->id;
    }
    return std::nullopt;
}

bool WorldView::isInsideObstacle(const SurfacePoint& place) const {
    return state().terrain().isInsideObstacle(onCells(state(), place));
}

std::optional<GroundFacts> WorldView::groundAt(const SurfacePoint& place, const AgentProfile& agent) const {
    const auto filter = QueryFilter::create(state(), agent);
    if (!filter) {
        return std::nullopt;
    }
    const Ground ground = state().terrain().groundAt(onCells(state(), place));
    GroundFacts facts{state().surface().detail().face(place.face).region, {}, "", filter->rate(ground)};
    if (const AccessMask barrier = filter->limits().barrier; (ground.requiredAccess & barrier) != 0) {
        const CostModel& model = state().costs();
        facts.barrier = describeBarrier(model.bodyBarredBy(barrier), model.regions()[facts.region].footing);
    }
    if (const ZoneFootprint* zone = state().terrain().topZoneAt(onCells(state(), place))) {
        facts.region = zone->region;
        facts.zone = zone->id;
    }
    if (ground.requiredAccess != 0) {
        facts.needs = state().costs().describe(ground.requiredAccess);
    }
    return facts;
}

bool WorldView::givesExactRoutes(const AgentProfile& agent) const {
    return agent.radius <= contents().erodedBy && state().terrain().isUniform() && state().layout().hasAllEdges();
}

bool WorldView::isGraphBounded() const {
    return state().layout().horizons.has_value();
}

std::size_t WorldView::nodeCount() const {
    return state().graph().nodes().size();
}

std::size_t WorldView::edgeCount() const {
    return state().graph().edges().size();
}

std::optional<NodeFacts> WorldView::node(NodeId id) const {
    if (!state().graph().nodes().contains(id)) {
        return std::nullopt;
    }
    const auto [origin, offset] = state().graph().node(id).position;
    return NodeFacts{origin, offset, state().surface().height(state().graph().siteOf(id).view.surfacePoint())};
}

NodeId WorldView::nodeAt(Vec3 corner, Vec2 offset) const {
    std::pair<double, NodeId> nearest{state().contents().weldDistance, {}};
    state().graph().nodes().forEach([&](NodeId id, const Node& each) {
        const auto [origin, own] = each.position;
        const double miss = distance(origin, xz(corner)) + distance(own, offset);
        if (miss <= nearest.first) {
            const double height = state().surface().height(state().graph().siteOf(id).view.surfacePoint());
            nearest = std::min(nearest, {miss + std::abs(height - corner.y), id});
        }
    });
    return nearest.second;
}

std::optional<EdgeFacts> WorldView::edge(EdgeId id, const AgentProfile& agent, double radiusCap) const {
    const Graph& graph = state().graph();
    const auto filter = QueryFilter::create(state(), agent);
    if (!filter || !graph.edges().contains(id)) {
        return std::nullopt;
    }
    const Edge& stored = graph.edge(id);
    GroundTracer tracer;
    const std::vector<GroundSection> sections = sectionsOf(state(), stored, tracer);
    EdgeFacts facts;
    facts.from = stored.from;
    facts.to = stored.to;
    for (const GroundSection& section : sections) {
        facts.length += section.length;
    }
    facts.costs = costVectorOf(state().costs(), sections, [&](const GroundSection& section) -> const Ground& {
        return filter->cheaperSide(section);
    });
    facts.cost = filter->cost(sections);
    facts.radiusLimit = knownRadiusLimit(stored, radiusCap);
    facts.isTooNarrow = facts.radiusLimit.value_or(infinity) < filter->limits().radius;
    return facts;
}

std::optional<Vec3> WorldView::nearestFreePoint(Vec3 target, double within, double radius) const {
    ClearanceMeter meter;
    if (const auto place = sightline::nearestFreePoint(state().terrain(), meter, target, within, {radius, ~solidBit})) {
        return state().surface().position(*place);
    }
    return std::nullopt;
}

std::vector<Vec3> WorldView::drape(Vec3 from, Vec3 to) const {
    if (state().surface().isLevel()) {
        return {from, to};
    }
    return splitAtBorders(from, to);
}

std::vector<Vec3> WorldView::splitAtBorders(Vec3 from, Vec3 to) const {
    const Surface& mesh = state().surface();
    const auto start = mesh.project(from);
    if (!start) {
        return {from, to};
    }
    const auto cast = raycastTo(mesh, *start, xz(to));
    if (!cast || std::abs(mesh.height(cast->end) - to.y) > 1e4 * mesh.epsilon()) {
        return {from, to};
    }
    GroundTracer tracer;
    tracer.trace(state().terrain(), cast->ray);
    std::vector<TracePiece> pieces;
    tracer.appendPieces(mesh, pieces);
    std::vector<Vec3> points{from};
    std::ranges::transform(pieces, std::back_inserter(points), &TracePiece::end);
    points.resize(std::max<std::size_t>(points.size(), 2), to);
    return points;
}

std::vector<Gap> WorldView::gaps(double narrowest, double widest) const {
    return oneForEachDoorway(allGaps(narrowest, widest));
}

std::vector<Gap> WorldView::allGaps(double narrowest, double widest) const {
    return findAllGaps(state(), narrowest, widest);
}

std::vector<Gap> WorldView::oneForEachDoorway(std::span<const Gap> gaps) const {
    return sightline::oneForEachDoorway(state(), gaps);
}

std::vector<Segment> WorldView::solidsNear(Vec3 point, double reach) const {
    const auto place = state().surface().project(point);
    if (!place) {
        return {};
    }
    ClearanceMeter meter;
    const std::span<const Segment> found = meter.solidsNear(state().terrain(), *place, place->point, reach);
    return {found.begin(), found.end()};
}

bool WorldView::isInSight(Vec3 from, Vec3 to) const {
    const auto start = state().surface().project(from);
    const auto end = state().surface().project(to);
    ClearanceMeter meter;
    return start && end && !state().terrain().isInsideObstacle(*start) &&
           meter.isClear(state().terrain(), *start, end->point, smallestRadius(state().surface())) &&
           meter.hasSwept(end->face);
}

std::vector<bool> WorldView::islandsLinkedTo(std::uint32_t island) const {
    return linkedIslands(state().layout(), island);
}

std::vector<RepairFacts> WorldView::repairs() const {
    using enum Repair;
    static const std::map<Repair, std::pair<std::string_view, std::string_view>> names{
        {Joined, {"repeated_vertex", "repeated vertices joined"}},
        {Welded, {"welded_vertex", "near vertices welded"}},
        {TJunction, {"t_junction", "T-junctions joined"}},
        {DoubledFace, {"doubled_face", "doubled faces counted once"}},
        {EmptyFace, {"empty_face", "empty faces dropped"}},
        {FlippedFace, {"flipped_face", "downward faces taken as floor"}},
        {SteepFace, {"steep_face", "steep faces left as scenery"}},
        {Overlap, {"overlapping_face", "faces cut back where they overlap"}}};
    std::vector<RepairFacts> made;
    for (const auto& [repair, tally] : state().layout().repairs.byKind) {
        made.push_back({names.at(repair).first, names.at(repair).second, tally.count, tally.places});
    }
    return made;
}

} // namespace sightline
