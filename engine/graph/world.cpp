#include "graph/world_state.hpp"

#include <sightline/world.hpp>

namespace sightline {
namespace {

Result<> committed(WorldState& state, Result<> edit) {
    state.commit();
    return edit;
}

template <class Item>
Result<> switchItem(WorldState& state, const std::vector<Item>& items, const char* kind, const std::string& id,
                    bool enabled) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) {
        return failure(std::string("there is no ") + kind + " \"" + id + '"', ErrorCode::NotFound);
    }
    if (found->enabled == enabled) {
        return {};
    }
    Item switched = *found;
    switched.enabled = enabled;
    return committed(state, state.set(switched));
}

} // namespace

World::World(std::unique_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::build(const Mesh& mesh, const MapContents& contents, unsigned threads) {
    return WorldState::buildWorld(mesh, contents, {threads});
}

Result<> World::setObstacle(const Obstacle& obstacle) {
    return committed(*state_, state_->set(obstacle));
}
Result<> World::setZone(const Zone& zone) {
    return committed(*state_, state_->set(zone));
}
Result<> World::setLink(const Link& link) {
    return committed(*state_, state_->set(link));
}
Result<> World::switchObstacle(const std::string& id, bool enabled) {
    return switchItem(*state_, contents().obstacles, "obstacle", id, enabled);
}
Result<> World::switchLink(const std::string& id, bool enabled) {
    return switchItem(*state_, contents().links, "link", id, enabled);
}
Result<> World::removeObstacle(const std::string& id) {
    return committed(*state_, state_->removeObstacle(id));
}
Result<> World::removeZone(const std::string& id) {
    return committed(*state_, state_->removeZone(id));
}
Result<> World::removeLink(const std::string& id) {
    return committed(*state_, state_->removeLink(id));
}

Result<> World::setRegionCosts(const std::string& region, const NamedValues& costs) {
    return committed(*state_, state_->setRegionCosts(region, costs));
}

Result<> World::edit(const WorldEdits& edits) {
    return committed(*state_, state_->apply(edits));
}

const MapContents& World::contents() const {
    return state_->contents();
}

WorldSummary World::summary() const {
    const DetailMesh& surface = state_->surface().detail();
    return {surface.faces().size(),         surface.area(),
            surface.islandCount(),          state_->graph().nodes().size(),
            state_->graph().edges().size(), state_->layout().horizons.has_value()};
}

std::vector<double> World::floorHeights(Vec2 point) const {
    std::vector<double> heights;
    for (const SurfacePoint& surfacePoint : state_->surface().floorsAt(point)) {
        if (!state_->isInHole(surfacePoint)) {
            heights.push_back(state_->surface().height(surfacePoint));
        }
    }
    return heights;
}

Mesh World::surface() const {
    return state_->surfaceMesh();
}

Mesh WorldState::surfaceMesh() const {
    const DetailMesh& detail = surface().detail();
    const auto& regions = costs().regions();
    Mesh mesh;
    mesh.isWelded = true;
    mesh.vertices.assign(detail.vertices().begin(), detail.vertices().end());
    for (const CostModel::RegionEntry& region : regions) {
        if (!region.base.valid() && !region.name.empty()) {
            mesh.regionNames.push_back(region.name);
        }
    }
    mesh.faces.reserve(detail.faces().size());
    for (const Face& face : detail.faces()) {
        const CostModel::RegionEntry& region = regions[face.region];
        const RegionId own = region.base.valid() ? region.base : face.region;
        const auto [a, b, c] = face.vertices;
        mesh.faces.push_back({{a.index, c.index, b.index}, std::nullopt, region.footing});
        // Open ground is the first region, and has no name.
        if (own != openGround) {
            mesh.faces.back().region = own.index - 1;
        }
    }
    return mesh;
}

} // namespace sightline
