// The changes to a session that need a new world.
#include "document/first_trip.hpp"
#include "tools/session.hpp"

#include <ranges>

namespace sightline {
namespace {

Result<std::shared_ptr<const LoadedMap>> geometryFor(const MapFile& map, std::shared_ptr<const LoadedMap> old,
                                                     bool readsMesh) {
    const bool needsReading = readsMesh || map.surface != old->file.surface;
    // Which regions are defined decides whether a face takes its material's name or its group's.
    if (!needsReading &&
        std::ranges::equal(std::views::keys(map.contents.regions), std::views::keys(old->file.contents.regions))) {
        return old;
    }
    auto loaded = loadSurface(old->name, map);
    if (!loaded) {
        return needsReading ? Result<std::shared_ptr<const LoadedMap>>(failure(loaded.error().message)) : old;
    }
    return std::make_shared<const LoadedMap>(std::move(*loaded));
}

} // namespace

void Session::startRebuild(void (Document::*takeBack)(), bool readsMesh) {
    takeBackRebuild_ = takeBack;
    rebuild_.emplace(
        readsMesh ? "Reading the changed mesh" : "Rebuilding the graph",
        [old = document_.geometry(), state = document_.state(), readsMesh] {
            return geometryFor(*state, old, readsMesh).and_then([&](const std::shared_ptr<const LoadedMap>& geometry) {
                return World::build(geometry->mesh, state->contents).map([&](World world) {
                    return Rebuilt{geometry, std::move(world)};
                });
            });
        });
    if (rebuild_->isDone(std::chrono::milliseconds(300))) {
        finishRebuild();
    }
}

void Session::finishRebuild() {
    auto built = std::exchange(rebuild_, std::nullopt).value().take();
    if (built && !document_.state()->trip) {
        MapFile map = *document_.state();
        map.trip = suggestTrip(built->world);
        document_.amend(std::make_shared<const MapFile>(std::move(map)));
    }
    const MapState state = document_.state();
    auto debugger = built.and_then([&](Rebuilt& made) {
        const Situation first{"New graph", state, queryOfTrip(made.world, *state, replanner())};
        return validateAgents(made.world, *state).and_then([&] {
            return Debugger::create(std::move(made.world), first);
        });
    });
    if (!debugger) {
        messages_.push_back(debugger.error().message);
        abandonRebuild();
        return;
    }
    if (built->geometry->warnings != document_.geometry()->warnings) {
        messages_.insert(messages_.end(), built->geometry->warnings.begin(), built->geometry->warnings.end());
    }
    document_.setGeometry(built->geometry);
    debugger_ = std::move(*debugger);
    ++worldNumber_;
    dropped_.reset();
    // Node names start again with the new graph.
    playback_.breakpoints.nodes.clear();
    playback_.onReplan(*debugger_);
    resumeWalking();
}

void Session::abandonRebuild() {
    rebuild_.reset();
    if (takeBackRebuild_ != nullptr) {
        (document_.*takeBackRebuild_)();
    }
}

void Session::cancelRebuild() {
    if (rebuild_) {
        abandonRebuild();
    }
}

bool Session::watchMesh() {
    const auto* source = std::get_if<MeshSource>(&document_.state()->surface);
    if (source == nullptr || rebuild_ || preview_) {
        return false;
    }
    if (meshWatch_.path() != source->path) {
        meshWatch_ = FileWatch(source->path);
    }
    const bool hasChanged = meshWatch_.poll();
    if (hasChanged) {
        startRebuild(nullptr, true);
    }
    return hasChanged;
}

} // namespace sightline
