#pragma once

#include "graph/graph_builder.hpp"
#include "graph/world_watcher.hpp"

#include <sightline/world.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <set>

namespace sightline {

class SearchCaches;

/// What a World holds: the map's contents as they were given, their layout on the surface, and the graph that is kept
/// in step with that.
class WorldState {
public:
    /// As World::build, but the workers' monitor can watch it and cancel it.
    /// Without its graph, a world is fit only for searches on a grid.
    static Result<World> buildWorld(const Mesh& mesh, const MapContents& contents, const Workers& workers,
                                    bool hasGraph = true);
    static World sandboxOf(const World& world) { return World(std::make_unique<WorldState>(of(world), Sandbox{})); }
    static WorldState& of(World& world) { return *world.state_; }

    static const WorldState& of(const World& world) { return *world.state_; }

    WorldState(Layout layout, MapContents settings);

    struct Sandbox {};
    /// A copy to try edits on. It makes no landmarks, which would take longer than its few searches.
    WorldState(const WorldState& original, Sandbox tag);

    [[nodiscard]] const MapContents& contents() const { return contents_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Terrain& terrain() const { return layout_.terrain; }
    [[nodiscard]] const Surface& surface() const { return layout_.surface(); }
    [[nodiscard]] const CostModel& costs() const { return layout_.costs; }
    [[nodiscard]] const Graph& graph() const { return graph_; }
    /// What searches share. It belongs to the layer above, so `make()` creates it when it is first asked for.
    template <class Make>
    SearchCaches& searchCaches(const Make& make) const {
        std::call_once(cachesMade_, [&] { caches_ = make(); });
        return *caches_;
    }
    [[nodiscard]] bool usesLandmarks() const { return !layout_.settings.textbook && !isSandbox_; }
    [[nodiscard]] const ChangeLog& log() const { return log_; }
    /// Null if there is none. Watching changes nothing, so a const world allows it.
    [[nodiscard]] std::atomic<WorldWatcher*>& watcher() const { return watcher_; }
    /// For a sandbox: whether every agent may use all the surface, whatever its body.
    [[nodiscard]] bool ignoresBodies() const { return ignoresBodies_; }
    void ignoreBodies(bool ignores) { ignoresBodies_ = ignores; }

    /// Where each enabled obstacle, and each zone and link, is in the layout. On an eroded mesh, a concave obstacle has
    /// several parts, its own outline first.
    [[nodiscard]] const std::multimap<std::string, FootprintId>& obstacleIds() const { return obstacleIds_; }
    [[nodiscard]] const std::map<std::string, FootprintId>& zoneIds() const { return zoneIds_; }
    [[nodiscard]] const std::map<std::string, LinkId>& linkIds() const { return linkIds_; }

    /// What World::surface gives.
    [[nodiscard]] Mesh surfaceMesh() const;
    [[nodiscard]] bool isHole(const std::string& obstacle) const { return holes_.contains(obstacle); }
    [[nodiscard]] bool isInHole(const SurfacePoint& place) const;
    /// As Surface::project, but it passes through holes.
    [[nodiscard]] std::optional<SurfacePoint> project(Vec3 position) const;

    /// These change the layout only. The graph follows at the next commit.
    Result<> set(const Obstacle& obstacle);
    Result<> set(const Zone& zone);
    Result<> set(const Link& link);
    Result<> removeObstacle(const std::string& id);
    Result<> removeZone(const std::string& id);
    Result<> removeLink(const std::string& id);
    Result<> setRegionCosts(const std::string& name, const NamedValues& values);
    /// Makes all the edits, or none.
    Result<> apply(const WorldEdits& edits);
    void commit();
    /// Builds the graph again, to another budget.
    void setBudget(const GraphBudget& budget);

private:
    static Result<std::unique_ptr<WorldState>> build(const Mesh& mesh, const MapContents& contents,
                                                     const Workers& workers, bool hasGraph);
    /// Makes the cells and the graph afresh.
    void rebuild(const Workers& workers);
    [[nodiscard]] bool needsRebuild() const;
    [[nodiscard]] Result<> check(const Obstacle& obstacle) const;
    [[nodiscard]] Result<RegionId> definedRegion(const std::string& name) const;
    [[nodiscard]] Result<RegionId> check(const Zone& zone) const;
    [[nodiscard]] Result<> check(const WorldEdits& edits) const;
    Result<> set(const SubGraph& subGraph);
    template <class Item>
    Result<> addAll(const std::vector<Item>& items, const std::string& kind);
    /// Tells the watcher, if there is one. Only then is the edit copied.
    template <class Edit>
    void announce(const Edit& edit) const {
        if (watcher_ != nullptr) {
            watcher_.load()->onEdit(edit);
        }
    }
    void weld();
    void removeObstacleFootprints(const std::string& id);
    void removeZoneFootprint(const std::string& id);
    void removePlacedLink(const std::string& id);
    void markEndsDirty(const PlacedLink& link);

    MapContents contents_;
    Layout layout_;
    Graph graph_;
    GraphBuilder builder_;
    mutable std::once_flag cachesMade_;
    mutable std::shared_ptr<SearchCaches> caches_;
    ChangeLog log_;
    mutable std::atomic<WorldWatcher*> watcher_{nullptr};
    std::multimap<std::string, FootprintId> obstacleIds_;
    std::set<std::string> obstacleNames_;
    /// The ids of the obstacles that are holes, and are switched on.
    std::set<std::string> holes_;
    std::map<std::string, FootprintId> zoneIds_;
    std::map<std::string, LinkId> linkIds_;
    std::vector<DirtyArea> dirty_;
    /// The boxes of the obstacles and zones that are yet to be welded.
    std::vector<Box> added_;
    std::uint64_t topLayer_ = 0;
    bool isSandbox_ = false;
    bool ignoresBodies_ = false;
    bool hasGraph_ = true;
    /// These two hold from a change of a region's costs until the next commit.
    bool hasNewCosts_ = false;
    bool hasNewBorders_ = false;
    GraphBudget budget_;
};

inline const WorldState& internalsOf(const World& world) {
    return WorldState::of(world);
}

} // namespace sightline
