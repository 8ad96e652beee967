#pragma once

#include "session/session.hpp"

#include <sightline/crowd.hpp>

#include <deque>

namespace sightline {

/// One agent of the editor's crowd.
struct Walker {
    AgentId id{};
    /// The name of its profile in the map. Empty for the default agent.
    std::string profile;
    double radius = 0;
    /// As of the crowd's last update.
    CrowdAgent state;
};

/// A Crowd on the session's world, with what the editor shows of it.
class CrowdControl {
public:
    static constexpr std::size_t framesKept = 240;

    explicit CrowdControl(Session& session) : session_(session) {}

    /// Search steps for each frame.
    int budget = 1500;
    bool isRunning = true;

    /// Adds agents of the map's profiles, the narrow ones most often, between random places. The same map gives the
    /// same crowd.
    void spawn(int count);
    void clear();
    /// Returns whether anyone is still on the move.
    bool tick(double seconds);
    /// Pauses the crowd, and hands this walker's search to the debugger.
    void debug(std::size_t index);

    /// Empty while another world than the crowd's is shown.
    [[nodiscard]] std::span<const Walker> walkers() const;
    /// A walker's position, then the points of its route that it has yet to reach. Empty if it has no route.
    [[nodiscard]] std::vector<Vec3> routeAhead(std::size_t index) const;
    /// The latest frames, oldest first.
    [[nodiscard]] const std::deque<CrowdFrame>& history() const { return history_; }

private:
    [[nodiscard]] bool isCurrent() const { return crowd_ && worldNumber_ == session_.worldNumber(); }

    Session& session_;
    std::unique_ptr<Crowd> crowd_;
    std::size_t worldNumber_ = 0;
    std::vector<Walker> walkers_;
    std::deque<CrowdFrame> history_;
};

} // namespace sightline
