// How a session begins: from a map, or from a recording.
#include "debugger/recording.hpp"
#include "document/first_trip.hpp"
#include "document/world_edits.hpp"
#include "formats/files.hpp"
#include "tools/session.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

struct Recording {
    ReplayScript script;
    LoadedMap map;
};

Result<Recording> loadRecording(const fs::path& path, const ImportOptions& options) {
    const auto text = readTextFile(path);
    if (!text) {
        return failure(text.error().message);
    }
    Warnings warnings;
    auto script = parseReplayScript(*text, warnings);
    if (!script) {
        return failure(path.string(), script.error());
    }
    if (script->map.empty()) {
        return failure(path.string() + ": the script does not say which map it is for; give it a first line such as " +
                       R"({"format": "sightline-replay", "version": 1, "map": "level.sightline.json"})");
    }
    const fs::path mapPath = path.parent_path() / script->map;
    if (const auto warning = checkMapHash(*script, mapPath)) {
        warnings.push_back(*warning);
    }
    return loadMap(mapPath, options).map([&](LoadedMap map) {
        map.warnings.insert(map.warnings.end(), warnings.begin(), warnings.end());
        return Recording{std::move(*script), std::move(map)};
    });
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(LoadedMap map, std::optional<fs::path> savePath) {
    return buildWorld(map).and_then([&](World world) {
        map.file.trip = map.file.trip ? map.file.trip : suggestTrip(world);
        const Warnings warnings = map.warnings;
        Document document(std::move(map), std::move(savePath));
        const Situation first{"First plan", document.state(),
                              queryOfTrip(world, *document.state(), Replanner::Incremental)};
        return Debugger::create(std::move(world), first).map([&](std::unique_ptr<Debugger> debugger) {
            auto session = std::make_unique<Session>(std::move(document), std::move(debugger));
            session->messages_ = warnings;
            return session;
        });
    });
}

Result<std::unique_ptr<Session>> Session::openFile(const fs::path& path, const ImportOptions& options) {
    if (!hasEnding(path, ".jsonl")) {
        return loadMap(path, options).and_then([&](LoadedMap map) {
            return open(std::move(map), hasEnding(path, ".json") ? std::optional(absolutePath(path)) : std::nullopt);
        });
    }
    return loadRecording(path, options).and_then([&](Recording recording) -> Result<std::unique_ptr<Session>> {
        // The recording's map is evidence, so Save must not write over it.
        auto session = open(recording.map, std::nullopt);
        auto scratch = buildWorld(recording.map);
        if (!session || !scratch) {
            return session;
        }
        const MapFile map = *(*session)->document().state();
        const auto played =
            situationsOf(recording.script.operations, map, *scratch).and_then([&](const auto& situations) {
                return (*session)->playRecording(situations);
            });
        return played ? std::move(session) : failure(path.string(), played.error());
    });
}

Result<std::unique_ptr<Session>> Session::recover(const Orphan& orphan) {
    return loadMapText(orphan.title, orphan.mapText, "/")
        .and_then([&](LoadedMap map) { return open(std::move(map), orphan.savePath); })
        .map([](std::unique_ptr<Session> session) {
            session->document_.markUnsaved();
            return session;
        });
}

Result<> Session::playRecording(std::span<const Situation> situations) {
    for (const Situation& situation : situations) {
        if (auto done = debugger_->replanFor(situation); !done) {
            return done;
        }
        if (&situation == &situations.front()) {
            Timeline fromHere;
            fromHere.append(debugger_->replan());
            debugger_->replaceTimeline(fromHere, fromHere.end());
        }
    }
    document_.reset(situations.back().map);
    return {};
}

} // namespace sightline
