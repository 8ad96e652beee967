#pragma once

#include "document/recovery.hpp"
#include "session/session.hpp"

// The ways in which a session begins. Each builds a world, so it can be slow, and each can run on any thread.
namespace sightline {

using OpenedSession = Result<std::unique_ptr<Session>>;

/// A map with no trip is given one. `savePath` is where Save writes.
OpenedSession openSession(LoadedMap map, std::optional<std::filesystem::path> savePath, TaskMonitor* monitor = nullptr);

/// Opens a map, or a recording with the map that it names. `followed` picks one of a recording's searches.
OpenedSession openSessionFile(const std::filesystem::path& path, const ImportOptions& options = {},
                              const std::optional<std::string>& followed = {});

/// A session whose only replan is this one. It has no file to save to.
OpenedSession openSessionAt(BuiltMap built, const ReplanRequest& first);

/// It shows the game's present, and keeps up with it.
OpenedSession attachSession(const GameAddress& game, TaskMonitor* monitor = nullptr);

OpenedSession recoverSession(const RecoveryFile& copy, TaskMonitor* monitor = nullptr);

} // namespace sightline
