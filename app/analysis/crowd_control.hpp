#pragma once

#include "session/session.hpp"

namespace sightline {

struct CrowdBreakpoints {
    bool onNoRoute = false;
    bool onStuck = false;
    double stuckSeconds = 2;
};

/// The crowd that the editor shows, and its past. That is the crowd of a recording or a running game if it has one, and
/// otherwise a Crowd of the editor's own on the session's world.
class CrowdControl {
public:
    static constexpr std::size_t framesKept = 240;

    explicit CrowdControl(Session& session) : session_(session) {}

    /// Search steps for each frame.
    int budget = 1500;
    bool showsTrails = true;
    CrowdBreakpoints breakpoints;

    /// Adds agents of the map's profiles, the narrow ones most often, between random places. The same map gives the
    /// same crowd.
    void spawn(int count);
    void clear();
    [[nodiscard]] bool isRecorded() const;
    /// The work of the latest updates of the editor's own crowd, oldest first.
    [[nodiscard]] const std::deque<CrowdFrame>& history() const { return history_; }

    [[nodiscard]] const CrowdLog& log() const;
    [[nodiscard]] std::size_t shownFrame() const;
    /// Empty while another world than the crowd's is shown.
    [[nodiscard]] std::span<const Walker> walkers() const;
    /// A walker's position, then the points of its route that it has yet to reach. Empty if that is not known.
    [[nodiscard]] std::vector<Vec3> routeAhead(std::size_t index) const;
    /// Why a walker has no route. It can be slow the first time for each of its searches.
    std::string reasonOf(const Walker& walker);

    [[nodiscard]] bool isRunning() const;
    /// From an earlier frame, it plays the frames since and then goes on.
    void setRunning(bool runs);
    /// Pauses at that frame, and shows the map as it was then.
    void rewindTo(std::size_t frame);
    /// Which breakpoint paused it. Empty once it has moved on.
    [[nodiscard]] const std::string& stopReason() const { return stopReason_; }
    /// The walker that was last debugged, or that a breakpoint stopped at. It may be null.
    [[nodiscard]] const std::shared_ptr<const WalkerIdentity>& chosen() const { return chosen_; }
    /// Hands this walker's search to the debugger. The editor's own crowd pauses.
    void debug(std::size_t index);

    /// Returns whether anything is still on the move.
    bool tick(double seconds);

private:
    [[nodiscard]] bool hasOwnCrowd() const { return crowd_ && worldNumber_ == session_.worldNumber(); }
    [[nodiscard]] std::optional<Query> queryOf(const Walker& walker) const;
    bool updateOwnCrowd(double seconds);
    void logOwnCrowd();
    void show(std::size_t frame);
    /// Stops at the first breakpoint in the frames after `from`, up to the shown one.
    void checkBreakpoints(std::size_t from);

    Session& session_;
    std::unique_ptr<Crowd> crowd_;
    std::size_t worldNumber_ = 0;
    std::vector<Walker> ownWalkers_;
    CrowdLog ownLog_;
    double ownSeconds_ = 0;
    bool keepsLastFrame_ = false;
    /// Nothing while the editor's own crowd is shown as it is now.
    std::optional<std::size_t> rewoundTo_;
    std::deque<CrowdFrame> history_;

    bool isPlaying_ = false;
    double secondsOwed_ = 0;
    std::size_t lastChecked_ = 0;
    std::string stopReason_;
    std::shared_ptr<const WalkerIdentity> chosen_;
    /// By a walker's name and its count of replans.
    std::map<std::pair<std::string, std::uint32_t>, std::string> reasons_;
};

} // namespace sightline
