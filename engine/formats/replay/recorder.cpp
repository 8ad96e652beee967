#include "formats/map/baked_file.hpp"
#include "formats/mesh/obj_writer.hpp"
#include "formats/replay/replay_writer.hpp"
#include "formats/replay/world_edits.hpp"
#include "platform/files.hpp"
#include "search/planner.hpp"

#include <sightline/recorder.hpp>

namespace sightline {

namespace {

/// An OBJ file could not hold the footings, and its steps would be welded or taken for walls.
std::string bakedTextOf(const WorldState& world) {
    BakedSurface baked;
    baked.mesh = world.surfaceMesh();
    return bakedFileText(baked);
}

} // namespace

struct Recorder::State {
    /// A search, as it was when it was last noted.
    struct NotedSearch {
        Query query;
        std::uint64_t serial = 0;
        std::size_t steps = 0;
        ChangeLog::Version version = 0;
        Status status = Status::Pending;

        static NotedSearch of(const Planner& planner) {
            const Effort effort = planner.state().effort;
            Query query = planner.query();
            query.agent.body = planner.world().costs().bodyOf(query.agent);
            // JSON cannot hold NaN or infinity. A start far off every map gives the same result, a blocked start.
            if (!std::isfinite(query.from.x + query.from.y + query.from.z)) {
                query.from = {1e30, 0, 1e30};
            }
            return {query, planner.serial(), effort.expanded + effort.startEdgesPriced, planner.world().log().version(),
                    planner.status()};
        }

        /// Whether this is a later state of the same search. A copy of a search has the same serial number, so a game
        /// that goes back to an earlier copy is noticed by the count of steps falling.
        [[nodiscard]] bool continues(const NotedSearch& old) const {
            return serial == old.serial && steps >= old.steps;
        }

        [[nodiscard]] bool hasChangedSince(const NotedSearch& old) const {
            return query.from != old.query.from || steps != old.steps || version != old.version || status != old.status;
        }
    };

    const WorldState* world = nullptr;
    MapContents first;
    /// The world's contents as far as the writer has been told of edits.
    MapContents noted;
    RecordingWriter writer;
    /// The world's version when the writer last saw its contents, which saves comparing them in every frame.
    ChangeLog::Version version = 0;
    std::map<std::string, NotedSearch> searches;
};

Recorder::Recorder(const World& world)
    : state_(std::make_unique<State>(
          State{&internalsOf(world), world.contents(), world.contents(), {}, internalsOf(world).log().version(), {}})) {
}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::note(Search& search, const std::string& name) {
    const State::NotedSearch now = State::NotedSearch::of(Planner::of(search));
    if (std::exchange(state_->version, state_->world->log().version()) != state_->version) {
        state_->writer.noteEdits(editsBetween(state_->noted, state_->world->contents()));
        state_->noted = state_->world->contents();
    }
    const auto [entry, isFirst] = state_->searches.try_emplace(name);
    const State::NotedSearch old = std::exchange(entry->second, now);
    const bool isNewPlan = isFirst || !now.continues(old);
    if (!isNewPlan && !now.hasChangedSince(old) && !state_->writer.hasUnwrittenEdits()) {
        return;
    }
    RecordedReplan replan{.plan = planOf(now.query), .isNewPlan = isNewPlan, .status = now.status, .search = name};
    replan.steps = isNewPlan ? now.steps : now.steps - old.steps;
    if (now.status == Status::Found) {
        replan.cost = search.route().cost;
    }
    state_->writer.write(replan);
}

Result<> Recorder::save(const std::filesystem::path& script) const {
    if (!hasEnding(script, ".jsonl")) {
        return failure(script.string() + ": a recording's name must end in .jsonl");
    }
    if (state_->writer.operations().empty()) {
        return failure(script.string() + ": no search has been noted, so there is nothing to save");
    }
    const WorldState& world = *state_->world;
    const bool isBaked = world.layout().isMeshWelded;
    const std::filesystem::path meshPath =
        realPath(script).replace_extension(".recorded" + std::string(isBaked ? bakedFileEnding : ".obj"));
    MapFile map;
    map.surface = MeshSource{meshPath};
    map.contents = state_->first;
    const auto mesh =
        isBaked ? Result<std::string>(bakedTextOf(world)) : objText(world.surface().detail(), world.costs());
    if (!mesh) {
        return failure(script.string(), mesh.error());
    }
    return writeFileAtomically(meshPath, *mesh).and_then([&] {
        return saveRecording(map, state_->writer.operations(), script);
    });
}

} // namespace sightline
