#include "agents/crowd_state.hpp"
#include "formats/map/baked_file.hpp"
#include "formats/mesh/obj_writer.hpp"
#include "formats/replay/replay_script.hpp"
#include "platform/files.hpp"
#include "script/game_writer.hpp"
#include "script/world_edits.hpp"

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
        SearchTurn turn;
        ChangeLog::Version version = 0;
    };

    explicit State(const World& recorded)
        : world(&internalsOf(recorded)), first(recorded.contents()), noted(first), version(world->log().version()) {}

    void noteEdits() {
        if (std::exchange(version, world->log().version()) != version) {
            writer.script().noteEdits(editsBetween(noted, world->contents()));
            noted = world->contents();
        }
    }

    const WorldState* world;
    MapContents first;
    /// The world's contents as far as the writer has been told of edits.
    MapContents noted;
    /// The world's version when the writer last saw its contents, which saves comparing them in every frame.
    ChangeLog::Version version;
    GameWriter writer;
    std::map<std::string, NotedSearch> searches;
    std::set<std::uint64_t> crowds;
};

Recorder::Recorder(const World& world) : state_(std::make_unique<State>(world)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::note(Search& search, const std::string& name) {
    state_->noteEdits();
    SearchTurn now = Planner::of(search).turn(0);
    const auto [old, version] = std::exchange(state_->searches[name], {now, state_->version});
    const bool continues = now.lineage == old.lineage && now.totalSteps >= old.totalSteps;
    now.steps = now.totalSteps - (continues ? old.totalSteps : 0);
    const bool isSame = continues && now.steps == 0 && now.query.from == old.query.from &&
                        now.query.to == old.query.to && now.status == old.status && version == state_->version;
    if (!isSame) {
        state_->writer.write(now, name, search.route().cost);
    }
}

void Recorder::note(const Crowd& crowd) {
    const CrowdState& state = CrowdState::of(crowd);
    state_->noteEdits();
    state_->writer.writeDepartedCrowds();
    state_->writer.write(state.report(state_->crowds.insert(state.serial()).second));
}

Result<> Recorder::save(const std::filesystem::path& script) const {
    if (!hasEnding(script, ".jsonl")) {
        return failure(script.string() + ": a recording's name must end in .jsonl");
    }
    if (!hasPlan(state_->writer.script().operations())) {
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
        return saveRecording(std::span(&map, 1), {.operations = state_->writer.script().operations()}, script);
    });
}

} // namespace sightline
