#pragma once

#include "agents/crowd_planner.hpp"
#include "agents/mover.hpp"
#include "agents/steering.hpp"

namespace sightline {

/// What a Crowd holds.
class CrowdState {
public:
    explicit CrowdState(const World& world) : world_(&internalsOf(world)), version_(world_->log().version()) {}

    static CrowdState& of(const Crowd& crowd) { return *crowd.state_; }

    Result<AgentId> add(Query query, double speed);
    /// The member is valid until another is added or removed.
    [[nodiscard]] Result<CrowdMember*> find(AgentId id);
    void remove(AgentId id) { roster_.remove(id); }
    CrowdFrame update(double seconds, const PlanningBudget& budget);

    [[nodiscard]] std::span<const CrowdMember> members() const { return roster_.all(); }
    [[nodiscard]] const SearchPool& searches() const { return planner_.pool(); }
    /// The searches that the last update finished.
    [[nodiscard]] const std::vector<CrowdTurn>& turns() const { return planner_.turns(); }
    [[nodiscard]] std::uint64_t serial() const { return *serial_; }
    /// Whether this differs from the last call's. The live link's audience changes whenever an editor attaches.
    bool meetAudience(std::uint64_t audience) { return std::exchange(audience_, audience) != audience; }
    /// Of the last update. For a reader that is new to the crowd, it also has every agent and its trip.
    [[nodiscard]] CrowdReport report(bool isFirst) const;

private:
    Result<std::shared_ptr<Footwork>> footworkFor(const AgentProfile& agent);
    void move(double seconds);

    const WorldState* world_;
    ChangeLog::Version version_;
    Roster roster_;
    /// By radius. Each lasts as long as the members that share it.
    std::multimap<double, std::pair<AgentProfile, std::weak_ptr<Footwork>>> footworks_;
    std::uint32_t nextId_ = 1;
    Ticket nextTicket_ = 0;
    /// Its reports watch this pointer, to tell when the crowd has gone.
    std::shared_ptr<const std::uint64_t> serial_ = std::make_shared<const std::uint64_t>(nextSerial());
    std::optional<std::uint64_t> audience_;
    double seconds_ = 0;
    /// When a report last sampled the agents, and whether that of the last update does.
    double sampledAt_ = 0;
    bool isSampled_ = false;
    CrowdPlanner planner_;
    Neighbourhood neighbourhood_;
    Steering steering_;
    Mover mover_;
};

} // namespace sightline
