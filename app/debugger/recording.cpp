#include "debugger/recording.hpp"

#include "document/samples.hpp"

#include "formats/map/baked_file.hpp"
#include "formats/text.hpp"
#include "inspect/world_view.hpp"
#include "platform/files.hpp"
#include "script/recording_writer.hpp"

namespace sightline {

TimelineScript scriptFrom(const Timeline& timeline, std::size_t first) {
    RecordingWriter writer;
    TimelineScript script;
    for (std::size_t index = first; index < timeline.size(); ++index) {
        const Replan& replan = *timeline.at(index);
        // The edits of a world's first replan are already in the map that is saved with the script.
        if (index > first && replan.version == timeline.at(index - 1)->version) {
            writer.noteEdits(replan.edits);
        } else {
            if (index > first) {
                writer.writeAside(op::Rebuild{"", !replan.isNewPlan});
            }
            script.worldStarts.push_back(index);
        }
        op::Plan plan = planOf(replan.query);
        if (replan.choice != AlgorithmChoice{}) {
            plan.algorithm = replan.choice;
        }
        writer.write({.plan = std::move(plan),
                      .isNewPlan = replan.isNewPlan || script.worldStarts.back() == index,
                      .status = replan.status,
                      .cost = replan.route.cost,
                      .steps = replan.stepCount(),
                      .stepsToFinish = 3 * replan.first->nodeCount() + replan.stepCount()});
        script.lines.push_back(writer.operations().back().line);
    }
    script.operations = writer.takeOperations();
    return script;
}

namespace {

/// A sample's files name each other, so they keep their names, in a folder.
Result<> takeSampleAlong(MeshSource& source, const std::filesystem::path& script) {
    const std::filesystem::path folder = realPath(script).replace_extension(".recorded");
    std::error_code ignored;
    std::filesystem::create_directory(folder, ignored);
    Result<> copied;
    for (const auto& file : std::filesystem::directory_iterator(source.path.parent_path(), ignored)) {
        if (copied && file.is_regular_file(ignored) && file.path().stem() == source.path.stem()) {
            copied = readBinaryFile(file.path()).and_then([&](const std::string& bytes) {
                return writeFileAtomically(folder / file.path().filename(), bytes);
            });
        }
    }
    source.path = folder / source.path.filename();
    return copied;
}

/// The mesh of a sample, or of a game that was attached to, lies in Sightline's own folder. Nobody else has it, so the
/// script takes a copy along.
Result<> takeMeshAlong(MapFile& map, const std::filesystem::path& script) {
    auto* source = std::get_if<MeshSource>(&map.surface);
    if (source != nullptr && source->path.parent_path() == absolutePath(samplesFolder())) {
        return takeSampleAlong(*source, script);
    }
    if (source == nullptr || source->path.parent_path() != absolutePath(liveMeshFolder())) {
        return {};
    }
    const std::filesystem::path copy = realPath(script).replace_extension(".recorded" + std::string(bakedFileEnding));
    return readBinaryFile(std::exchange(source->path, copy)).and_then([&](const std::string& bytes) {
        return writeFileAtomically(copy, bytes);
    });
}

} // namespace

std::filesystem::path liveMeshFolder() {
    return stateFolder() / "live";
}

// Beside the real script. Version 1.0.0 put the map beside a symbolic link that the script was saved through.
std::filesystem::path findMapOf(const std::filesystem::path& script, const std::string& map) {
    std::filesystem::path besideLink = script.parent_path() / map;
    std::filesystem::path besideReal = realPath(script).parent_path() / map;
    std::error_code ignored;
    if (std::filesystem::is_symlink(script, ignored) && std::filesystem::exists(besideReal, ignored)) {
        return besideReal;
    }
    return besideLink;
}

Result<Recording> loadRecording(const std::filesystem::path& path, const ImportOptions& options) {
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
    const Warnings ofKeys = warnings;
    const std::filesystem::path mapPath = findMapOf(path, script->map);
    if (const auto warning = checkMapHash(*script, mapPath)) {
        warnings.push_back(*warning);
    }
    return loadMap(mapPath, options).map([&](LoadedMap map) {
        map.warnings.insert(map.warnings.end(), warnings.begin(), warnings.end());
        map.inputs.push_back(absolutePath(path));
        return Recording{std::move(*script), std::move(map), ofKeys};
    });
}

std::size_t firstOnLastWorld(const Timeline& timeline) {
    std::size_t first = timeline.size() - 1;
    while (first > 0 && timeline.at(first - 1)->version == timeline.at(first)->version) {
        --first;
    }
    return first;
}

std::vector<Operation> operationsOf(const Timeline& timeline) {
    return scriptFrom(timeline, firstOnLastWorld(timeline)).operations;
}

Result<> saveForOthers(std::vector<MapFile> maps, ReplayScript script, const std::filesystem::path& path) {
    for (MapFile& map : maps) {
        if (auto taken = takeMeshAlong(map, path); !taken) {
            return taken;
        }
    }
    return saveRecording(maps, std::move(script), path);
}

Result<> saveRecording(const Timeline& timeline, const std::filesystem::path& path, std::optional<Bookmark> bookmark) {
    TimelineScript script = scriptFrom(timeline, 0);
    std::vector<MapFile> maps;
    maps.reserve(script.worldStarts.size());
    for (const std::size_t index : script.worldStarts) {
        maps.push_back(mapAt(timeline.at(index)->revision));
    }
    if (bookmark) {
        bookmark->line = script.lines.at(bookmark->line);
    }
    return saveForOthers(std::move(maps), {.operations = std::move(script.operations), .bookmark = std::move(bookmark)},
                         path);
}

Bookmark bookmarkOf(const Debugger& debugger, const Playback& playback, std::string note) {
    Bookmark bookmark{std::move(note), debugger.cursor().replan, debugger.cursor().step};
    const Breakpoints& breakpoints = playback.breakpoints;
    for (const NodeNumber name : breakpoints.nodes) {
        if (name == goalNumber || cellNamed(name)) {
            bookmark.namedNodes.push_back(name);
        } else if (const auto node = WorldView(debugger.world()).node(debugger.names().idOf(name))) {
            bookmark.nodes.push_back({atHeight(node->origin, node->height), node->offset});
        }
    }
    for (const EventKind* kind : debugger.replan()->algorithm().info().eventKinds) {
        if (breakpoints.kinds.contains(kind)) {
            bookmark.events.emplace_back(kind->words);
        }
    }
    bookmark.breaksOnReplan = playback.pausesOnReplan;
    bookmark.breaksOnInvariant = breakpoints.onBrokenInvariant;
    return bookmark;
}

std::size_t restoreBreakpoints(const Bookmark& bookmark, const Debugger& debugger, Playback& playback) {
    Breakpoints& breakpoints = playback.breakpoints;
    breakpoints.nodes = {bookmark.namedNodes.begin(), bookmark.namedNodes.end()};
    std::size_t lost = 0;
    for (const NodePlace& place : bookmark.nodes) {
        if (const NodeId node = WorldView(debugger.world()).nodeAt(place.corner, place.offset); node.valid()) {
            breakpoints.nodes.insert(debugger.names().nameOf(node));
        } else {
            ++lost;
        }
    }
    for (const EventKind* kind : debugger.replan()->algorithm().info().eventKinds) {
        if (std::ranges::count(bookmark.events, kind->words) > 0) {
            breakpoints.kinds.insert(kind);
        }
    }
    playback.pausesOnReplan = bookmark.breaksOnReplan;
    breakpoints.onBrokenInvariant = bookmark.breaksOnInvariant;
    return lost;
}

} // namespace sightline
