#include "script/game_writer.hpp"

namespace sightline {
namespace {

/// The id keeps it unique, however many agents share a label.
std::string nameOfAgent(std::uint32_t crowd, AgentId id, const AgentLabelPointer& label) {
    return (label && !label->name.empty() ? label->name : "agent") + " #" +
           (crowd > 0 ? std::to_string(crowd + 1) + '-' : "") + std::to_string(static_cast<std::uint32_t>(id));
}

} // namespace

std::string GameWriter::nameFor(const SearchTurn& turn) {
    constexpr std::size_t mostNumbers = 1000;
    if (numbers_.size() == mostNumbers && !numbers_.contains(turn.identity)) {
        numbers_.clear();
    }
    return "search " + std::to_string(numbers_.try_emplace(turn.identity, numbers_.size() + 1).first->second);
}

void GameWriter::forget(const std::string& name) {
    script_.forget(name);
    searches_.erase(name);
}

RecordedReplan GameWriter::replanOf(const SearchTurn& turn, const std::string& name) {
    constexpr std::size_t mostSearches = 100'000;
    if (searches_.size() >= mostSearches) {
        forget(std::string(searches_.begin()->first));
    }
    const auto [lineage, steps] = std::exchange(searches_[name], {turn.lineage, turn.totalSteps});
    // A copy of a search has the same lineage, so a game that goes back to an earlier copy shows in the count of steps.
    return {.plan = planOf(turn.query),
            .isNewPlan = lineage != turn.lineage || steps > turn.totalSteps,
            .status = turn.status,
            .graphCost = turn.graphCost,
            .steps = turn.steps,
            .search = name,
            .inGame = GameEffort{turn.steps, turn.micros}};
}

void GameWriter::write(const SearchTurn& turn, const std::string& name, std::optional<double> routeCost) {
    RecordedReplan replan = replanOf(turn, name);
    if (routeCost) {
        replan.cost = routeCost;
        replan.graphCost.reset();
    }
    if (turn.micros == 0) {
        replan.inGame.reset();
    }
    script_.write(replan);
}

void GameWriter::write(const CrowdReport& report) {
    if (!crowds_.contains(report.crowd)) {
        crowds_[report.crowd] = {crowdCount_++, report.life};
    }
    KnownCrowd& crowd = crowds_[report.crowd];
    crowd.seconds = report.seconds;
    for (const CrowdTurn& each : report.turns) {
        const std::string name = nameOfAgent(crowd.number, each.agent, each.label);
        // That was for another editor, which has just attached.
        if (each.kind == CrowdTurn::Kind::TripSoFar && searches_.contains(name)) {
            continue;
        }
        RecordedReplan replan = replanOf(each.turn, name);
        if (each.kind == CrowdTurn::Kind::Patch) {
            replan.cause = "A patch round an obstacle";
        } else if (each.kind == CrowdTurn::Kind::TripSoFar) {
            replan.cause = "Its trip when first seen";
            replan.status.reset();
            replan.inGame.reset();
        }
        script_.write(replan);
    }
    if (report.agents) {
        writeFrame(crowd, *report.agents);
    }
}

void GameWriter::writeDepartedCrowds() {
    for (auto entry = crowds_.begin(); entry != crowds_.end();) {
        KnownCrowd& crowd = entry->second;
        if (std::exchange(crowd.isGone, crowd.life.expired())) {
            writeFrame(crowd, {});
            entry = crowds_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void GameWriter::writeFrame(KnownCrowd& crowd, std::span<const AgentSample> samples) {
    std::map<AgentId, AgentLabelPointer> gone = std::exchange(crowd.agents, {});
    op::ShowCrowd frame{crowd.number, crowd.seconds, {}};
    for (const AgentSample& sample : samples) {
        const auto id = static_cast<std::uint32_t>(sample.id);
        if (const auto known = gone.find(sample.id); known != gone.end() && known->second == sample.label) {
            crowd.agents.insert(gone.extract(known));
        } else {
            crowd.agents[sample.id] = sample.label;
            script_.writeAside(op::AddAgent{crowd.number, id, nameOfAgent(crowd.number, sample.id, sample.label),
                                            sample.radius, sample.label ? sample.label->colour : std::nullopt});
        }
        frame.agents.push_back({id, sample.position, sample.progress, sample.isWaiting, sample.secondsHeldUp});
    }
    for (const auto& [id, label] : gone) {
        forget(nameOfAgent(crowd.number, id, label));
    }
    script_.writeAside(std::move(frame));
}

} // namespace sightline
