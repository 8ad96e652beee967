#include "graph/world_state.hpp"

#include "geometry/convex.hpp"
#include "geometry/invariant.hpp"
#include "geometry/number_text.hpp"
#include "geometry/tolerances.hpp"
#include "graph/bare_layout.hpp"
#include "graph/footprint_welding.hpp"
#include "graph/graph_invariants.hpp"
#include "graph/link_placing.hpp"
#include "graph/markers.hpp"
#include "surface/surface_builder.hpp"

#include <ranges>

namespace sightline {
namespace {

std::string named(const std::string& kind, const std::string& id) {
    return kind + " \"" + id + '"';
}

template <class Item>
void store(std::vector<Item>& items, const Item& item) {
    const auto old = std::ranges::find(items, item.id, &Item::id);
    if (old == items.end()) {
        items.push_back(item);
    } else {
        *old = item;
    }
}

template <class Item>
Result<> drop(std::vector<Item>& items, const std::string& id, const std::string& kind) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) {
        return failure("there is no " + named(kind, id), ErrorCode::NotFound);
    }
    items.erase(found);
    return {};
}

template <class Existing>
Result<> checkRemovals(const std::vector<std::string>& ids, const Existing& existing, const std::string& kind) {
    std::set<std::string> seen;
    for (const std::string& id : ids) {
        if (!existing.contains(id)) {
            return failure("there is no " + named(kind, id), ErrorCode::NotFound);
        }
        if (!seen.insert(id).second) {
            return failure(named(kind, id) + " is removed twice");
        }
    }
    return {};
}

} // namespace

WorldState::WorldState(Layout layout, MapContents settings)
    : contents_(std::move(settings)), layout_(std::move(layout)), graph_(layout_.terrain), builder_(layout_, graph_) {
    contents_.obstacles.clear();
    contents_.zones.clear();
    contents_.links.clear();
    contents_.subGraphs.clear();
}

WorldState::WorldState(const WorldState& original, Sandbox /*tag*/)
    : contents_(original.contents_), layout_(original.layout_), graph_(original.graph_), builder_(layout_, graph_),
      obstacleIds_(original.obstacleIds_), obstacleNames_(original.obstacleNames_), holes_(original.holes_),
      zoneIds_(original.zoneIds_), linkIds_(original.linkIds_), topLayer_(original.topLayer_), isSandbox_(true),
      budget_(original.budget_) {}

template <class Item>
Result<> WorldState::addAll(const std::vector<Item>& items, const std::string& kind) {
    std::set<std::string> ids;
    for (const Item& item : items) {
        if (!ids.insert(item.id).second) {
            return failure(named(kind, item.id) + ": the id is used twice");
        }
        if (auto added = set(item); !added) {
            return added;
        }
    }
    return {};
}

Result<std::unique_ptr<WorldState>> WorldState::build(const Mesh& mesh, const MapContents& contents,
                                                      const Workers& workers, bool hasGraph) {
    auto layout = bareLayout(mesh, contents, workers);
    if (!layout) {
        return failure(layout.error().message);
    }
    auto world = std::make_unique<WorldState>(std::move(*layout), contents);
    return world->addAll(contents.obstacles, "obstacle")
        .and_then([&] { return world->addAll(contents.zones, "zone"); })
        .and_then([&] { return world->addAll(contents.links, "link"); })
        .and_then([&] { return world->addAll(contents.subGraphs, "sub-graph"); })
        .map([&] {
            world->weld();
            weldSubGraphs(world->layout_, contents.weldDistance);
            world->hasGraph_ = hasGraph;
            world->rebuild(workers);
            return std::move(world);
        });
}

Result<World> WorldState::buildWorld(const Mesh& mesh, const MapContents& contents, const Workers& workers,
                                     bool hasGraph) {
    try {
        return build(mesh, contents, workers, hasGraph).map([](std::unique_ptr<WorldState> state) {
            return World(std::move(state));
        });
    } catch (const TaskMonitor::Cancelled&) {
        return failure("the build was cancelled");
    }
}

void WorldState::weld() {
    weldFootprints(layout_.terrain, contents_.weldDistance, added_, dirty_);
    added_.clear();
}

void WorldState::rebuild(const Workers& workers) {
    workers.beginStage("Cutting the cells");
    std::vector<const Footprint*> subGraphs;
    layout_.subGraphs.all().forEach([&](FootprintId, const Footprint& area) { subGraphs.push_back(&area); });
    layout_.terrain.cutCells(std::move(subGraphs));
    layout_.subGraphs.moveTo(surface());
    layout_.links.forEach([&](LinkId id, const PlacedLink&) { projectEnds(surface(), layout_.links[id]); });
    dirty_.clear();
    if (hasGraph_) {
        layout_.surfaceMarkers = findSurfaceMarkers(layout_);
        builder_.build(workers, budget_);
        assertInvariants(layout_, graph_);
    } else {
        graph_ = Graph(terrain());
    }
}

void WorldState::setBudget(const GraphBudget& budget) {
    budget_ = budget;
    rebuild({1});
    log_.addRebuild();
}

bool WorldState::needsRebuild() const {
    // After many edits, building again is quicker than updating, and gives cells that suit the new obstacles.
    constexpr std::size_t many = 32;
    const std::size_t objects = contents_.obstacles.size() + contents_.zones.size() + contents_.links.size();
    if (dirty_.size() > many && (isSandbox_ || dirty_.size() > std::max(objects / 2, graph_.sites().size() / 64))) {
        return true;
    }
    bool fits = true;
    const auto test = [&](const Footprint& footprint) { fits = fits && fitsCells(surface(), footprint); };
    for (const DirtyArea& area : dirty_) {
        terrain().obstacles().forEachNear(area.box, test);
        terrain().zones().forEachNear(area.box, test);
    }
    return !fits;
}

void WorldState::commit() {
    weld();
    if (std::exchange(hasNewCosts_, false)) {
        log_.addRebuild();
    }
    if (std::exchange(hasNewBorders_, false) || (!dirty_.empty() && (!hasGraph_ || needsRebuild()))) {
        rebuild({1});
        log_.addRebuild();
    }
    if (dirty_.empty()) {
        return;
    }
    for (const FaceId cell : layout_.terrain.refreshCells()) {
        graph_.setSolid(cell, terrain().cell(cell).isSolid);
    }
    log_.add(builder_.update(dirty_));
    dirty_.clear();
    // Reading all of a large graph after each edit would make a game's debug build unplayable.
    if (constexpr std::size_t mostEdges = 5000; graph_.edges().size() <= mostEdges) {
        assertInvariants(layout_, graph_);
    }
}

Result<> WorldState::check(const Obstacle& obstacle) const {
    if (const auto valid = validate(obstacle.area); !valid) {
        return failure(named("obstacle", obstacle.id), valid.error());
    }
    return {};
}

Result<RegionId> WorldState::definedRegion(const std::string& name) const {
    const auto region = costs().findRegion(name);
    if (!region || *region == openGround) {
        return failure("the map has no " + named("region", name) +
                           "; it has: " + quotedList(std::views::keys(contents_.regions)),
                       ErrorCode::NotFound);
    }
    return *region;
}

Result<RegionId> WorldState::check(const Zone& zone) const {
    const auto region = definedRegion(zone.region);
    if (!region) {
        return failure(named("zone", zone.id), region.error());
    }
    if (const auto valid = validate(zone.area); !valid) {
        return failure(named("zone", zone.id), valid.error());
    }
    return *region;
}

Result<> WorldState::check(const WorldEdits& edits) const {
    Result<> valid = checkRemovals(edits.removedObstacles, obstacleNames_, "obstacle")
                         .and_then([&] { return checkRemovals(edits.removedZones, zoneIds_, "zone"); })
                         .and_then([&] { return checkRemovals(edits.removedLinks, linkIds_, "link"); });
    for (const Obstacle& obstacle : edits.obstacles) {
        valid = valid.and_then([&] { return check(obstacle); });
    }
    for (const Zone& zone : edits.zones) {
        valid = valid.and_then([&] { return check(zone).map([](RegionId) {}); });
    }
    CostModel trial = costs();
    AccessMask held = accessHeldByLinks(layout_);
    for (const Link& link : edits.links) {
        const auto priced = priceLink(link, trial, held);
        if (!priced) {
            return valid.and_then([&]() -> Result<> { return failure(named("link", link.id), priced.error()); });
        }
        held |= priced->requiredAccess;
    }
    return valid;
}

Result<> WorldState::apply(const WorldEdits& edits) {
    return check(edits).map([&] {
        const auto applyEach = [](const auto& items, const auto& edit) {
            for (const auto& item : items) {
                const Result<> done = edit(item);
                invariant(done.has_value(), "an edit that has been checked succeeds");
            }
        };
        applyEach(edits.removedObstacles, [&](const std::string& id) { return removeObstacle(id); });
        applyEach(edits.removedZones, [&](const std::string& id) { return removeZone(id); });
        applyEach(edits.removedLinks, [&](const std::string& id) { return removeLink(id); });
        const auto setItem = [&](const auto& item) { return set(item); };
        applyEach(edits.obstacles, setItem);
        applyEach(edits.zones, setItem);
        applyEach(edits.links, setItem);
    });
}

Result<> WorldState::set(const Obstacle& obstacle) {
    if (auto valid = check(obstacle); !valid) {
        return valid;
    }
    removeObstacleFootprints(obstacle.id);
    std::vector<Polygon> outlines;
    if (obstacle.enabled) {
        outlines = grown(obstacle.area.outline, contents_.erodedBy);
        if (obstacle.isHole) {
            holes_.insert(obstacle.id);
        }
    }
    Area part = obstacle.area;
    for (Polygon& outline : outlines) {
        part.outline = std::move(outline);
        Footprint footprint = makeFootprint(surface(), obstacle.id, part);
        added_.push_back(footprint.box);
        obstacleIds_.emplace(obstacle.id, layout_.terrain.obstacles().add(std::move(footprint)));
    }
    // The set of names shows quickly that an obstacle is new. With thousands of obstacles, looking through the list
    // would take longer than placing it.
    if (obstacleNames_.insert(obstacle.id).second) {
        contents_.obstacles.push_back(obstacle);
    } else {
        store(contents_.obstacles, obstacle);
    }
    announce(obstacle);
    return {};
}

Result<> WorldState::set(const Zone& zone) {
    const auto region = check(zone);
    if (!region) {
        return tl::unexpected(region.error());
    }
    // A zone that is changed keeps its layer, and a new one goes on top.
    std::uint64_t layer = 0;
    if (const auto old = zoneIds_.find(zone.id); old != zoneIds_.end()) {
        layer = terrain().zones()[old->second].layer;
    } else {
        layer = ++topLayer_;
    }
    removeZoneFootprint(zone.id);
    ZoneFootprint footprint{makeFootprint(surface(), zone.id, zone.area), *region, layer};
    added_.push_back(footprint.box);
    zoneIds_[zone.id] = layout_.terrain.zones().add(std::move(footprint));
    store(contents_.zones, zone);
    announce(zone);
    return {};
}

Result<> WorldState::set(const Link& link) {
    auto placed = priceLink(link, layout_.costs, link.requirements.empty() ? 0 : accessHeldByLinks(layout_));
    if (!placed) {
        return failure(named("link", link.id), placed.error());
    }
    projectEnds(surface(), *placed);
    // Adding the new link before removing the old one gives it a different id. Its nodes are then replaced, and so
    // searches price it again.
    markEndsDirty(*placed);
    const LinkId id = layout_.links.add(std::move(*placed));
    removePlacedLink(link.id);
    linkIds_[link.id] = id;
    store(contents_.links, link);
    announce(link);
    return {};
}

Result<> WorldState::set(const SubGraph& subGraph) {
    if (const auto valid = validate(subGraph.area); !valid) {
        return failure(named("sub-graph", subGraph.id), valid.error());
    }
    layout_.subGraphs.add(makeFootprint(surface(), subGraph.id, subGraph.area));
    contents_.subGraphs.push_back(subGraph);
    return {};
}

Result<> WorldState::removeObstacle(const std::string& id) {
    removeObstacleFootprints(id);
    obstacleNames_.erase(id);
    return drop(contents_.obstacles, id, "obstacle").map([&] { announce(Removal<Obstacle>{id}); });
}

Result<> WorldState::removeZone(const std::string& id) {
    removeZoneFootprint(id);
    return drop(contents_.zones, id, "zone").map([&] { announce(Removal<Zone>{id}); });
}

Result<> WorldState::removeLink(const std::string& id) {
    removePlacedLink(id);
    return drop(contents_.links, id, "link").map([&] { announce(Removal<Link>{id}); });
}

Result<> WorldState::setRegionCosts(const std::string& name, const NamedValues& values) {
    const auto region = definedRegion(name);
    if (!region) {
        return tl::unexpected(region.error());
    }
    if (!contents_.regions.contains(name)) {
        return failure(named("region", name) + " is only a material of the mesh; list it among the map's regions");
    }
    const auto vector = costs().toVector(values, 0, "cost");
    if (!vector) {
        return failure(named("region", name), vector.error());
    }
    if (std::ranges::max(*vector) == 0 && std::ranges::max(costs().regions()[*region].costs) > 0) {
        return failure(named("region", name) + " would cost nothing; it needs a cost above 0");
    }
    contents_.regions[name].costs = values;
    announce(NewCosts{name, values});
    if (*vector == costs().regions()[*region].costs) {
        return {};
    }
    const auto before = costs().grounds();
    layout_.costs.setCosts(*region, *vector);
    hasNewCosts_ = true;
    // The graph holds no costs. It depends only on which grounds differ, since there are borders between those.
    if (!std::ranges::equal(before, costs().grounds())) {
        layout_.terrain.setGrounds(costs().grounds());
        hasNewBorders_ = true;
    }
    return {};
}

bool WorldState::isInHole(const SurfacePoint& place) const {
    return !holes_.empty() && std::ranges::any_of(terrain().obstacles().on(place.face), [&](FootprintId id) {
        const Footprint& obstacle = terrain().obstacles()[id];
        return isHole(obstacle.id) && containment(obstacle.outline, place.point) == Containment::Inside;
    });
}

std::optional<SurfacePoint> WorldState::project(Vec3 position) const {
    const auto nearest = surface().project(position);
    if (!nearest || !isInHole(*nearest)) {
        return nearest;
    }
    std::vector<SurfacePoint> floors = surface().floorsAt(xz(position));
    std::erase_if(floors, [&](const SurfacePoint& floor) { return isInHole(floor); });
    if (floors.empty()) {
        return std::nullopt;
    }
    return std::ranges::min(floors, {},
                            [&](const SurfacePoint& floor) { return std::abs(surface().height(floor) - position.y); });
}

void WorldState::removeObstacleFootprints(const std::string& id) {
    holes_.erase(id);
    while (const auto entry = obstacleIds_.extract(id)) {
        dirty_.push_back({terrain().obstacles()[entry.mapped()].box, DirtyArea::Change::SolidGone});
        layout_.terrain.obstacles().remove(entry.mapped());
    }
}

void WorldState::removeZoneFootprint(const std::string& id) {
    if (const auto entry = zoneIds_.extract(id)) {
        dirty_.push_back({terrain().zones()[entry.mapped()].box});
        layout_.terrain.zones().remove(entry.mapped());
    }
}

void WorldState::removePlacedLink(const std::string& id) {
    if (const auto entry = linkIds_.extract(id)) {
        markEndsDirty(layout_.links[entry.mapped()]);
        layout_.links.remove(entry.mapped());
    }
}

void WorldState::markEndsDirty(const PlacedLink& link) {
    for (const std::optional<SurfacePoint>& end : link.ends) {
        if (end) {
            dirty_.push_back({{end->point, end->point}});
        }
    }
}

} // namespace sightline
