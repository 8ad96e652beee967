#include "script/map_fields.hpp"
#include "script/operation_json.hpp"

#include <cmath>

namespace sightline {
namespace {

Json pointJson(const LoosePoint& point) {
    if (point.y) {
        return toJson(Vec3{point.plan.x, *point.y, point.plan.z});
    }
    return Json::array({toJson(point.plan.x), toJson(point.plan.z)});
}

void addAgent(Json& object, const AgentChoice& agent) {
    if (agent.name) {
        object["agent"] = *agent.name;
    }
    addNumber(object, "radius", agent.radius);
    addBody(object, agent.body);
    addValues(object, "weights", agent.weights);
    addValues(object, "access", agent.access);
}

void addOperands(Json& object, const op::Plan& plan) {
    object["from"] = pointJson(plan.from);
    object["to"] = pointJson(plan.to);
    addAgent(object, plan.agent);
    addNumber(object, "snap", plan.snap);
    if (plan.refine) {
        object["refine"] = *plan.refine;
    }
    if (plan.replanner) {
        object["replanner"] = nameOf(*plan.replanner);
    }
}

void addOperands(Json& object, const op::Move& move) {
    object["to"] = pointJson(move.to);
}

void addOperands(Json& /*object*/, const op::Step& /*step*/) {}

void addOperands(Json& object, const op::SetAgent& change) {
    addAgent(object, change.agent);
}

template <class Item>
void addOperands(Json& object, const op::Add<Item>& edit) {
    addMapObject(object, edit.item);
}

template <class Item>
void addOperands(Json& object, const op::Replace<Item>& edit) {
    addMapObject(object, edit.item);
}

template <class Item>
void addOperands(Json& object, const op::Remove<Item>& edit) {
    object["id"] = edit.id;
}

template <class Item>
void addOperands(Json& object, const op::Enable<Item>& edit) {
    object["id"] = edit.id;
    object["enabled"] = edit.enabled;
}

void addOperands(Json& object, const op::SetCosts& edit) {
    object["region"] = edit.region;
    object["costs"] = Json::object();
    addValues(object, "costs", edit.costs);
}

void addOperands(Json& object, const op::MoveGoal& move) {
    object["to"] = pointJson(move.to);
}

void addCrowdNumber(Json& object, std::uint32_t crowd) {
    if (crowd != 0) {
        object["crowd"] = crowd;
    }
}

void addOperands(Json& object, const op::AddAgent& agent) {
    addCrowdNumber(object, agent.crowd);
    object["id"] = agent.id;
    object["name"] = agent.label;
    object["radius"] = toJson(agent.radius);
    if (agent.colour) {
        object["colour"] = colourText(*agent.colour);
    }
}

/// For figures that are only shown, and never searched with.
Json roughly(double number) {
    return toJson(std::round(number * 1e4) / 1e4);
}

void addOperands(Json& object, const op::ShowCrowd& frame) {
    addCrowdNumber(object, frame.crowd);
    object["time"] = roughly(frame.seconds);
    Json& agents = object["agents"] = Json::array();
    for (const op::ShowCrowd::Agent& agent : frame.agents) {
        agents.push_back(Json::array(
            {agent.id, roughly(agent.position.x), roughly(agent.position.y), roughly(agent.position.z),
             progressNames[static_cast<std::size_t>(agent.progress)], agent.isWaiting, roughly(agent.secondsHeldUp)}));
    }
}

void addOperands(Json& object, const op::Note& note) {
    object["text"] = note.text;
}

void addOperands(Json& object, const op::Rebuild& rebuild) {
    object["map"] = rebuild.map;
    addFlag(object, "repair", rebuild.repairs, false);
}

} // namespace

Json headerJson() {
    return {{"format", "sightline-replay"}, {"version", replayFormatVersion}};
}

Json operationJson(const Operation& operation) {
    Json object{{"op", actionNames[operation.action.index()]}};
    std::visit([&](const auto& action) { addOperands(object, action); }, operation.action);
    if (operation.search) {
        object["search"] = *operation.search;
    }
    if (operation.steps) {
        object["steps"] = *operation.steps;
    }
    if (operation.expect.status) {
        object["expect"]["status"] = nameOf(*operation.expect.status);
    }
    if (operation.expect.cost) {
        object["expect"]["cost"] = toJson(*operation.expect.cost);
    }
    if (operation.expect.graphCost) {
        object["expect"]["graph_cost"] = toJson(*operation.expect.graphCost);
    }
    if (operation.expect.tolerance != Expectation{}.tolerance) {
        object["expect"]["tolerance"] = operation.expect.tolerance;
    }
    if (!operation.cause.empty()) {
        object["cause"] = operation.cause;
    }
    if (operation.inGame) {
        object["in_game"] = {{"steps", operation.inGame->steps}, {"micros", roughly(operation.inGame->micros)}};
    }
    return object;
}

} // namespace sightline
