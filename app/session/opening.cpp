#include "session/opening.hpp"

#include "debugger/recording.hpp"
#include "document/first_trip.hpp"
#include "geometry/quoted_list.hpp"
#include "inspect/figure_text.hpp"
#include "platform/files.hpp"
#include "script/words.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

OpenedSession openMapFile(const fs::path& path, const ImportOptions& options) {
    return loadMap(path, options).and_then([&](LoadedMap map) {
        std::optional<fs::path> savePath = absolutePath(path);
        if (const auto* source = std::get_if<MeshSource>(&map.file.surface);
            source != nullptr && source->path == *savePath) {
            // It is a bare mesh, which Save must not write over.
            savePath.reset();
        }
        return openSession(std::move(map), std::move(savePath), options.monitor);
    });
}

Result<> workToTheEnd(LogPlayer& player, TaskMonitor* monitor) {
    Result<bool> isBusy = true;
    while (isBusy.value_or(false)) {
        isBusy = enterStage(monitor, "Recording the steps").and_then([&] {
            return player.work(Deadline(std::chrono::milliseconds(50)));
        });
    }
    return isBusy.map([](bool) {});
}

Result<> goToBookmark(Session& session, const Bookmark& bookmark, TaskMonitor* monitor) {
    const ReplanLog& log = session.player()->log();
    const auto row = std::ranges::find_if(
        log.rows(), [&](const ReplanRow& each) { return log.find(each.number)->line == bookmark.line; });
    if (row != log.rows().end()) {
        session.player()->showReplan(row->number);
    }
    return workToTheEnd(*session.player(), monitor).map([&] {
        Debugger& debugger = session.debugger();
        if (row != log.rows().end()) {
            debugger.seek({debugger.cursor().replan, std::min(bookmark.step, debugger.replan()->stepCount())});
        }
        session.note = bookmark.note;
        if (const std::size_t lost = restoreBreakpoints(bookmark, debugger, session.playback()); lost > 0) {
            session.warn("The graph has no node for " + counted(lost, "breakpoint") + " of this report.");
        }
    });
}

Result<std::unique_ptr<ReplanLog>> logOf(Recording& recording, const fs::path& path, const ImportOptions& options) {
    ReplayOptions replay;
    // The log outlives the monitor, but reads maps only now.
    replay.openMap = [path, options](const std::string& name) {
        return loadMap(findMapOf(path, name), options).and_then([&](LoadedMap map) {
            return BuiltMap::build(std::move(map), options.monitor);
        });
    };
    const auto check =
        recording.script.isFromAnotherVersion() ? ReplanLog::Check::ResultLoosely : ReplanLog::Check::Result;
    return BuiltMap::build(recording.map, options.monitor).and_then([&](BuiltMap scratch) {
        auto log = std::make_unique<ReplanLog>(std::move(scratch), replay);
        return log->addAll(recording.script.operations, check, options.monitor).map([&] { return std::move(log); });
    });
}

OpenedSession openRecording(Recording recording, const fs::path& path, const ImportOptions& options,
                            const std::optional<std::string>& followed) {
    auto log = logOf(recording, path, options);
    if (!log) {
        return failure(log.error().message);
    }
    if ((*log)->rows().empty()) {
        return failure("the search never takes a step");
    }
    const std::string search = followed.value_or((*log)->rows().front().search);
    if ((*log)->replansOf(search).empty()) {
        return failure("there is no search " + quote(search) + "; there are: " + quotedList((*log)->searchNames()));
    }
    std::ranges::move((*log)->takeNotes(), std::back_inserter(recording.map.warnings));
    // A recording's map is evidence, so Save must not write over it.
    return openSession(std::move(recording.map), std::nullopt, options.monitor)
        .and_then([&](std::unique_ptr<Session> session) {
            session->playLog(std::move(*log));
            session->player()->showWholeSearch(search);
            Result<> done = workToTheEnd(*session->player(), options.monitor);
            if (done && recording.script.bookmark && !followed) {
                done = goToBookmark(*session, *recording.script.bookmark, options.monitor);
            }
            return done.map([&] { return std::move(session); });
        });
}

} // namespace

OpenedSession openSession(LoadedMap map, std::optional<fs::path> savePath, TaskMonitor* monitor) {
    Result<World> world = buildWorld(map, monitor);
    if (!world) {
        return failure(world.error().message);
    }
    if (const auto entered = enterStage(monitor, "Planning the first route"); !entered) {
        return failure(map.name, entered.error());
    }
    if (!map.file.trip) {
        map.file.trip = suggestTrip(*world);
    }
    const auto source = std::make_shared<const LoadedMap>(std::move(map));
    Document document(source->file, source->name, std::move(savePath));
    const ReplanRequest first{"First plan", document.revision(),
                              queryOfTrip(*world, source->file, Replanner::Incremental),
                              algorithmOfTrip(source->file, *source)};
    return Debugger::create({source, std::move(*world)}, first).map([&](std::unique_ptr<Debugger> debugger) {
        auto session = std::make_unique<Session>(std::move(document), std::move(debugger));
        for (const std::string& warning : source->warnings) {
            session->warn(warning);
        }
        return session;
    });
}

OpenedSession openSessionFile(const fs::path& path, const ImportOptions& options,
                              const std::optional<std::string>& followed) {
    if (!hasEnding(path, ".jsonl")) {
        return openMapFile(path, options);
    }
    return loadRecording(path, options).and_then([&](Recording recording) -> OpenedSession {
        OpenedSession session = openRecording(std::move(recording), path, options, followed);
        if (!session) {
            return failure(path.string(), session.error());
        }
        return session;
    });
}

OpenedSession openSessionAt(BuiltMap built, const ReplanRequest& first) {
    Document document(built.source->file, built.source->name, std::nullopt);
    document.reset(first.revision);
    return Debugger::create(std::move(built), first).map([&](std::unique_ptr<Debugger> debugger) {
        return std::make_unique<Session>(std::move(document), std::move(debugger));
    });
}

OpenedSession attachSession(const GameAddress& game, TaskMonitor* monitor) {
    auto connected = Attachment::connect(game, monitor);
    if (!connected) {
        return failure(connected.error().message);
    }
    return BuiltMap::build(connected->second, monitor).and_then([&](BuiltMap scratch) {
        return openSession(std::move(connected->second), std::nullopt, monitor)
            .map([&](std::unique_ptr<Session> session) {
                session->playLog(std::make_unique<ReplanLog>(std::move(scratch), ReplayOptions{}),
                                 std::move(connected->first));
                session->goLive();
                return session;
            });
    });
}

OpenedSession recoverSession(const RecoveryFile& copy, TaskMonitor* monitor) {
    ImportOptions options;
    options.monitor = monitor;
    return loadMapText(copy.title, copy.mapText, "/", options)
        .and_then([&](LoadedMap map) { return openSession(std::move(map), copy.savePath, monitor); })
        .map([&](std::unique_ptr<Session> session) {
            session->document().markRecovered(copy.stamp);
            return session;
        });
}

} // namespace sightline
