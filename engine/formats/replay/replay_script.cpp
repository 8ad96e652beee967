#include "formats/replay/replay_script.hpp"

#include "formats/algorithm_fields.hpp"
#include "formats/replay/bookmark_fields.hpp"
#include "formats/replay/page_fields.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/operation_json.hpp"
#include "surface/footing.hpp"

namespace sightline {
namespace {

LessonSettings lessonSettingsIn(JsonObject object, Warnings& warnings) {
    LessonSettings settings{.hidden = partsIn(object, "hide")};
    object.read("next", settings.next);
    object.read("student", settings.student);
    object.read("textbook", settings.isTextbook);
    object.unknownMembers(warnings);
    return settings;
}

void readLine(const Json& json, std::size_t line, ReplayScript& script, Warnings& warnings) {
    JsonObject object({json, ""});
    if (script.operations.empty() && json.contains("format") && !json.contains("op")) {
        checkHeader(object);
        object.read("map", script.map);
        std::ranges::replace(script.map, '\\', '/');
        object.read("map_hash", script.mapHash);
        object.read("title", script.title);
        object.read("made_by", script.madeBy);
        // Version 1.0 ignored this key, so a script may use it for something else.
        if (json.contains("lesson") && json.at("lesson").is_object()) {
            script.lesson = lessonSettingsIn(JsonObject(object.require("lesson")), warnings);
        }
        // Version 1.0 ignored this key, so a script may use it for something else.
        if (const auto report = object.find("report")) {
            if (auto bookmark = catchJsonFault([&] { return readBookmark(JsonObject(*report), warnings); })) {
                script.bookmark = std::move(*bookmark);
            } else {
                warnings.push_back("the bug report was ignored, because " + bookmark.error().message);
            }
        }
        object.unknownMembers(warnings);
        return;
    }
    Operation& operation = script.operations.emplace_back(readOperation(object));
    operation.line = line;
    operation.page = pageIn(object, warnings);
    if (auto* plan = std::get_if<op::Plan>(&operation.action)) {
        plan->algorithm = algorithmChoiceIn(object);
    }
    object.unknownMembers(warnings);
}

} // namespace

bool ReplayScript::isFromAnotherVersion() const {
    return isRecording() && madeBy != SIGHTLINE_VERSION;
}

bool hasPlan(std::span<const Operation> operations) {
    return std::ranges::any_of(operations, [](const Operation& each) { return isOneOf<op::Plan>(each.action); });
}

Result<ReplayScript> parseReplayScript(std::string_view text, Warnings& warnings) {
    ReplayScript script;
    LineReader lines(text);
    while (const auto line = lines.nextWithContent()) {
        Warnings ofLine;
        const auto read = parseJson(*line).and_then([&](const Json& json) {
            return catchJsonFault([&] {
                readLine(json, lines.number(), script, ofLine);
                return true;
            });
        });
        if (!read) {
            // The JSON parser sees one line at a time, so its own line number is always 1 and is dropped.
            constexpr std::string_view firstLine = "line 1, ";
            std::string_view cause = read.error().message;
            if (cause.starts_with(firstLine)) {
                cause.remove_prefix(firstLine.size());
            }
            return lines.fail(std::string(cause));
        }
        for (const std::string& warning : ofLine) {
            warnings.push_back(lines.fail(warning).value().message);
        }
    }
    if (!hasPlan(script.operations)) {
        return failure("the script has no \"plan\", so there is nothing to report");
    }
    return script;
}

std::optional<std::string> checkMapHash(const ReplayScript& script, const std::filesystem::path& map) {
    if (script.mapHash.empty() || readTextFile(map).map(hashOfText) == script.mapHash) {
        return std::nullopt;
    }
    return "it was recorded on a different map than " + map.string() + ", or on another version of it";
}

Result<AgentProfile> resolve(const MapFile& map, const AgentChoice& choice, AgentProfile fallback) {
    return (choice.name ? findAgent(map, *choice.name) : std::move(fallback)).map([&](AgentProfile agent) {
        agent.radius = choice.radius.value_or(agent.radius);
        agent.body = completed(choice.body, agent.body);
        for (const auto& [component, weight] : choice.weights) {
            agent.weights[component] = weight;
        }
        for (const auto& [kind, level] : choice.access) {
            agent.access[kind] = level;
        }
        return agent;
    });
}

} // namespace sightline
