#include "formats/replay/replay_writer.hpp"

#include "formats/json_writer.hpp"
#include "formats/map/map_fields.hpp"
#include "formats/replay/world_edits.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"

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
    addAlgorithmChoice(object, plan.algorithm.value_or(AlgorithmChoice{}));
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
    if (operation.expect.tolerance != Expectation{}.tolerance) {
        object["expect"]["tolerance"] = operation.expect.tolerance;
    }
    return object;
}

} // namespace

void RecordingWriter::noteEdits(std::span<const Action> edits) {
    unwritten_.insert(unwritten_.end(), edits.begin(), edits.end());
}

void RecordingWriter::write(const RecordedReplan& replan) {
    std::vector<Action> actions = std::exchange(unwritten_, {});
    const auto [start, isFirst] = starts_.try_emplace(replan.search);
    if (isFirst || replan.isNewPlan) {
        actions.emplace_back(replan.plan);
    } else if (start->second != replan.plan.from) {
        actions.emplace_back(op::Move{replan.plan.from});
    } else if (actions.empty()) {
        actions.emplace_back(op::Step{});
    }
    start->second = replan.plan.from;

    // The search saw all these changes at once, so each operation but the last allows it 0 steps.
    for (Action& action : actions) {
        // Lines count from 1, and the first is the script's header.
        const std::size_t line = operations_.size() + 2;
        operations_.push_back({line, std::move(action), {}, 0, {}});
    }
    Operation& last = operations_.back();
    if (!replan.search.empty() || starts_.size() > 1) {
        last.search = replan.search;
    }
    if (replan.status == Status::Pending) {
        last.steps = replan.steps;
        return;
    }
    if (std::holds_alternative<op::Step>(last.action)) {
        last.steps = replan.stepsToFinish;
    } else {
        last.steps.reset();
    }
    last.expect.status = replan.status;
    if (replan.status == Status::Found) {
        last.expect.cost = replan.cost;
    }
}

std::string replayScriptText(const ReplayScript& script) {
    std::string text = oneLine({{"format", "sightline-replay"},
                                {"version", replayFormatVersion},
                                {"map", script.map},
                                {"map_hash", script.mapHash},
                                {"made_by", SIGHTLINE_VERSION}}) +
                       '\n';
    for (const Operation& operation : script.operations) {
        text += oneLine(operationJson(operation)) + '\n';
    }
    return text;
}

std::filesystem::path mapPathOfRecording(const std::filesystem::path& script) {
    return realPath(script).replace_extension(".recorded" + std::string(mapFileEnding));
}

Result<> saveRecording(const MapFile& map, std::vector<Operation> operations, const std::filesystem::path& path) {
    const std::filesystem::path mapPath = mapPathOfRecording(path);
    const std::string mapText = mapFileText(map, realPath(mapPath).parent_path());
    const ReplayScript script{mapPath.filename().string(), hashOfText(mapText), std::move(operations)};
    return saveMapFile(map, mapPath).and_then([&] { return writeFileAtomically(path, replayScriptText(script)); });
}

LoosePoint loose(Vec3 point) {
    return {{point.x, point.z}, point.y};
}

op::Plan planOf(const Query& query, const AlgorithmChoice& choice) {
    op::Plan plan{loose(query.from),
                  loose(query.to),
                  {std::nullopt, query.agent.radius, query.agent.weights, query.agent.access, query.agent.body},
                  query.snap,
                  {},
                  {}};
    // Defaults are left out of the script.
    if (query.replanner != Replanner::Incremental) {
        plan.replanner = query.replanner;
    }
    if (!query.refine) {
        plan.refine = false;
    }
    if (choice != AlgorithmChoice{}) {
        plan.algorithm = choice;
    }
    return plan;
}

} // namespace sightline
