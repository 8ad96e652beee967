#pragma once

#include "agents/crowd_member.hpp"

#include <unordered_map>

namespace sightline {

/// A crowd's members, packed together and found by id.
class Roster {
public:
    [[nodiscard]] std::span<CrowdMember> all() { return members_; }
    [[nodiscard]] std::span<const CrowdMember> all() const { return members_; }

    /// Null if there is none. It is valid until a member is added or removed.
    [[nodiscard]] CrowdMember* find(AgentId id) {
        const auto found = indices_.find(id);
        return found != indices_.end() ? &members_[found->second] : nullptr;
    }

    void add(CrowdMember member) {
        indices_[member.id()] = members_.size();
        members_.push_back(std::move(member));
    }

    /// The last member takes its place.
    void remove(AgentId id) {
        const std::size_t index = indices_.at(id);
        indices_[members_.back().id()] = index;
        indices_.erase(id);
        std::swap(members_[index], members_.back());
        members_.pop_back();
    }

private:
    std::vector<CrowdMember> members_;
    std::unordered_map<AgentId, std::size_t> indices_;
};

} // namespace sightline
