#include "teaching/lesson_files.hpp"

#include "debugger/recording.hpp"
#include "embedded/assets.hpp"
#include "platform/files.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

Result<Lesson> withLaterMaps(LessonSource source, const std::function<Result<LoadedMap>(const std::string&)>& load,
                             TaskMonitor* monitor) {
    for (const Operation& operation : source.script.operations) {
        if (const auto* rebuild = std::get_if<op::Rebuild>(&operation.action)) {
            auto map = load(rebuild->map);
            if (!map) {
                return failure(fmt::format("line {}", operation.line), map.error());
            }
            source.maps.push_back(std::move(*map));
        }
    }
    return prepareLesson(std::move(source), monitor);
}

} // namespace

Result<std::optional<Lesson>> loadLesson(const std::filesystem::path& path, TaskMonitor* monitor) {
    ImportOptions options;
    options.monitor = monitor;
    return loadRecording(path, options).and_then([&](Recording recording) -> Result<std::optional<Lesson>> {
        if (!isLesson(recording.script)) {
            return std::nullopt;
        }
        auto lesson = withLaterMaps(
            {std::move(recording.script),
             {std::move(recording.map)},
             absolutePath(path),
             false,
             recording.scriptWarnings},
            [&](const std::string& map) { return loadMap(findMapOf(path, map), options); }, monitor);
        if (!lesson) {
            return failure(path.string(), lesson.error());
        }
        return std::move(*lesson);
    });
}

Result<Lesson> requireLesson(const std::filesystem::path& path, TaskMonitor* monitor) {
    return loadLesson(path, monitor).and_then([&](std::optional<Lesson> lesson) -> Result<Lesson> {
        if (!lesson) {
            return failure(path.string() + R"(: no line has a "say", so it is a recording; run it with replay)");
        }
        return std::move(*lesson);
    });
}

Result<Lesson> loadLesson(const Sample& builtIn) {
    const auto load = [](const std::string& map) { return loadSample({map, map}); };
    Warnings warnings;
    return parseReplayScript(asset(builtIn.fileName), warnings).and_then([&](const ReplayScript& script) {
        return load(script.map).and_then([&](LoadedMap first) {
            return withLaterMaps({script, {std::move(first)}, builtIn.fileName, true, warnings}, load, nullptr);
        });
    });
}

const Sample* builtInLesson(std::string_view fileName) {
    const auto found = std::ranges::find(lessons(), fileName, &Sample::fileName);
    return found != lessons().end() ? &*found : nullptr;
}

Result<Lesson> loadNextLesson(const Lesson& lesson, TaskMonitor* monitor) {
    const std::string& next = lesson.source.script.lesson.next;
    if (const Sample* sample = lesson.source.isBuiltIn ? builtInLesson(next) : nullptr) {
        return loadLesson(*sample);
    }
    return requireLesson(pathFrom(lesson.source.path.parent_path(), next), monitor);
}

} // namespace sightline
