#include "script/map_fields.hpp"
#include "script/operation_json.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sightline {
namespace {

LoosePoint readPoint(const JsonValue& value) {
    if (value.json().is_array() && value.json().size() == 2) {
        const std::vector<double> xz = value.numbers(2, "[x, y, z] or [x, z]");
        return {{xz[0], xz[1]}, {}};
    }
    return loose(value.point());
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

void readOperands(JsonObject& object, op::MoveGoal& move) {
    move.to = readPoint(object.require("to"));
}

std::uint32_t readId(const JsonValue& value) {
    const std::size_t id = readCount(value);
    if (id > std::numeric_limits<std::uint32_t>::max()) {
        value.failExpecting("a whole number below 4294967296");
    }
    return static_cast<std::uint32_t>(id);
}

std::uint32_t readCrowdNumber(JsonObject& object) {
    const auto number = object.find("crowd");
    return number ? readId(*number) : 0;
}

/// The editor draws and sorts these, so they are kept within a range that a float can hold.
double readBounded(const JsonValue& value, double least) {
    constexpr double most = 1e30;
    if (value.number() < least || value.number() > most) {
        value.failExpecting(fmt::format("a number from {} to {}", least, most));
    }
    return value.number();
}

void readOperands(JsonObject& object, op::AddAgent& agent) {
    agent.crowd = readCrowdNumber(object);
    agent.id = readId(object.require("id"));
    agent.label = object.require("name").text();
    agent.radius = readBounded(object.require("radius"), 0);
    if (const auto colour = object.find("colour")) {
        agent.colour = colourIn(*colour);
    }
}

void readOperands(JsonObject& object, op::ShowCrowd& frame) {
    frame.crowd = readCrowdNumber(object);
    frame.seconds = readBounded(object.require("time"), 0);
    for (const JsonValue& agent : object.require("agents").items()) {
        const std::vector<JsonValue> parts = agent.items();
        if (parts.size() != 7) {
            agent.failExpecting("[id, x, y, z, state, waiting, seconds held up]");
        }
        const auto coordinate = [&](std::size_t part) { return readBounded(parts[part], -1e30); };
        frame.agents.push_back({readId(parts[0]),
                                {coordinate(1), coordinate(2), coordinate(3)},
                                static_cast<Progress>(parts[4].among(progressNames)),
                                parts[5].boolean(),
                                readBounded(parts[6], 0)});
    }
}

void readOperands(JsonObject& object, op::Note& note) {
    note.text = object.require("text").text();
}

void readOperands(JsonObject& object, op::Rebuild& rebuild) {
    rebuild.map = object.require("map").text();
    std::ranges::replace(rebuild.map, '\\', '/');
    object.read("repair", rebuild.repairs);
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
    object.read("graph_cost", expect.graphCost);
    object.read("tolerance", expect.tolerance);
    // An unknown key is an error here, because a misspelt expectation would never fail.
    object.refuseUnknownMembers();
    return expect;
}

} // namespace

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
    // Version 1.0 ignored these two keys, so a script may use them for something else.
    if (const auto cause = object.find("cause"); cause && cause->json().is_string()) {
        operation.cause = cause->text();
    }
    if (const auto effort = object.find("in_game")) {
        const auto figures = catchJsonFault([&] {
            JsonObject members(*effort);
            return GameEffort{readCount(members.require("steps")), readBounded(members.require("micros"), 0)};
        });
        operation.inGame = figures ? std::optional(*figures) : std::nullopt;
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

} // namespace sightline
