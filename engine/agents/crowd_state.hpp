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
    CrowdPlanner planner_;
    Neighbourhood neighbourhood_;
    Steering steering_;
    Mover mover_;
};

} // namespace sightline
