#include "formats/replay/replay_script.hpp"

#include "formats/map/map_fields.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "surface/footing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace sightline {
namespace {

LoosePoint readPoint(const JsonValue& value) {
    if (value.json().is_array() && value.json().size() == 2) {
        const std::vector<double> xz = value.numbers(2, "[x, y, z] or [x, z]");
        return {{xz[0], xz[1]}, {}};
    }
    return loose(value.point());
}

/// Some programs write every number with a fraction, so 3.0 is read as 3.
std::size_t readCount(const JsonValue& value) {
    const Json& json = value.json();
    if (json.is_number_unsigned()) {
        return json.get<std::size_t>();
    }
    if (json.is_number_float()) {
        const double number = value.number();
        if (number >= 0 && number < static_cast<double>(std::numeric_limits<std::size_t>::max()) &&
            number == std::floor(number)) {
            return static_cast<std::size_t>(number);
        }
    }
    value.failExpecting("a whole number of 0 or more");
}

AgentChoice readAgent(JsonObject& object) {
    AgentChoice agent;
    if (const auto name = object.find("agent")) {
        agent.name = name->text();
    }
    object.read("radius", agent.radius);
    object.read("weights", agent.weights);
    object.read("access", agent.access);
    agent.body = bodyIn(object);
    return agent;
}

void readOperands(JsonObject& object, op::Plan& plan) {
    plan = {readPoint(object.require("from")), readPoint(object.require("to")), readAgent(object), {}, {}};
    object.read("snap", plan.snap);
    if (const auto refine = object.find("refine")) {
        plan.refine = refine->boolean();
    }
    plan.algorithm = algorithmChoiceIn(object);
    if (const auto replanner = object.find("replanner")) {
        plan.replanner = static_cast<Replanner>(replanner->among(replannerNames));
    }
}

void readOperands(JsonObject& object, op::Move& move) {
    move.to = readPoint(object.require("to"));
}

void readOperands(JsonObject& /*object*/, op::Step& /*step*/) {}

void readOperands(JsonObject& object, op::SetAgent& change) {
    change.agent = readAgent(object);
}

template <class Item>
void readOperands(JsonObject& object, op::Add<Item>& edit) {
    edit.item = readMapObject<Item>(object, object.require("id").text());
}

template <class Item>
void readOperands(JsonObject& object, op::Replace<Item>& edit) {
    edit.item = readMapObject<Item>(object, object.require("id").text());
}

template <class Item>
void readOperands(JsonObject& object, op::Remove<Item>& edit) {
    edit.id = object.require("id").text();
}

template <class Item>
void readOperands(JsonObject& object, op::Enable<Item>& edit) {
    edit.id = object.require("id").text();
    edit.enabled = object.require("enabled").boolean();
}

void readOperands(JsonObject& object, op::SetCosts& edit) {
    edit.region = object.require("region").text();
    object.require("costs");
    object.read("costs", edit.costs);
}

Action readAction(JsonObject& object) {
    const std::string_view name = actionNames[object.require("op").among(actionNames)];
    Action action;
    ActionTable<Action>::forEach([&]<class Candidate>(Candidate candidate) {
        if (Candidate::name == name) {
            readOperands(object, candidate);
            action = std::move(candidate);
        }
    });
    return action;
}

Expectation readExpectation(JsonObject object) {
    Expectation expect;
    if (const auto status = object.find("status")) {
        expect.status = static_cast<Status>(status->among(statusNames));
    }
    object.read("cost", expect.cost);
    object.read("tolerance", expect.tolerance);
    // An unknown key is an error here, because a misspelt expectation would never fail.
    if (Warnings unknown; !object.unknownMembers(unknown).empty()) {
        throw JsonFault(unknown.front());
    }
    return expect;
}

Operation readOperation(JsonObject& object) {
    Operation operation;
    operation.action = readAction(object);
    if (const auto search = object.find("search")) {
        operation.search = search->text();
    }
    if (const auto steps = object.find("steps")) {
        operation.steps = readCount(*steps);
    } else if (std::holds_alternative<op::Step>(operation.action)) {
        operation.steps = 1;
    }
    if (const auto expect = object.findStrictly("expect")) {
        operation.expect = readExpectation(JsonObject(*expect));
    }
    if (const auto words = object.find("say")) {
        operation.page = {words->text()};
        object.read("quiz", operation.page->isQuiz);
        object.read("compare", operation.page->compares);
    }
    return operation;
}

void checkHeader(JsonObject& object) {
    if (const JsonValue format = object.require("format"); format.json() != "sightline-replay") {
        format.failExpecting("\"sightline-replay\"");
    }
    if (const JsonValue version = object.require("version"); version.number() != replayFormatVersion) {
        version.failExpecting(fmt::format("{}, the only version that this Sightline reads", replayFormatVersion));
    }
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
        object.unknownMembers(warnings);
        return;
    }
    script.operations.push_back(readOperation(object));
    script.operations.back().line = line;
    object.unknownMembers(warnings);
}

} // namespace

bool ReplayScript::isFromAnotherVersion() const {
    return isRecording() && madeBy != SIGHTLINE_VERSION;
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
    const auto isPlan = [](const Operation& each) { return std::holds_alternative<op::Plan>(each.action); };
    if (std::ranges::none_of(script.operations, isPlan)) {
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
