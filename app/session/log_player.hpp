#pragma once

#include "debugger/replan_log.hpp"
#include "platform/clock.hpp"

namespace sightline {

class Session;

/// Shows a moment of a recording or a running game. The timeline holds one of its searches, and only the stretch of
/// that which has been asked for, so the player makes those replans again as they are needed.
class LogPlayer {
public:
    LogPlayer(Session& session, std::unique_ptr<ReplanLog> log);

    [[nodiscard]] ReplanLog& log() { return *log_; }
    [[nodiscard]] const ReplanLog& log() const { return *log_; }
    /// The search that the timeline shows. Nothing until the log has one.
    [[nodiscard]] const std::optional<std::string>& followed() const { return followed_; }
    /// Of the crowd.
    [[nodiscard]] std::size_t shownFrame() const { return isKeepingUp_ ? log_->crowd().end() : frame_; }
    /// Whether it goes on showing the newest moment as the log grows. Going anywhere else ends that.
    [[nodiscard]] bool isKeepingUp() const { return isKeepingUp_; }
    [[nodiscard]] bool isBusy() const { return job_.has_value(); }

    // These only say where to go. `work` gets there.

    /// At its result, with some of its search's replans on each side.
    void showReplan(std::size_t number);
    /// With all of its replans that the timeline has room for.
    void showWholeSearch(const std::string& search);
    /// Another search, at the same moment of the crowd.
    void follow(const std::string& search);
    void showFrame(std::size_t frame);
    void keepUp();
    /// How the objects are drawn in the replans that it makes from now on, instead of as the log has them.
    void setLooks(Looks looks) { looks_ = std::move(looks); }
    /// Stays at the shown moment.
    void hold() {
        frame_ = shownFrame();
        isKeepingUp_ = false;
    }

    /// Returns whether there is more to do.
    Result<bool> work(const Deadline& deadline);

private:
    struct Job {
        /// The followed search's replan to end at, if it has one by that moment.
        std::optional<std::size_t> target;
        /// The map to show, if the moment is later than that replan.
        Revision map;
        /// The replans that are still to be made.
        std::deque<std::size_t> queue{};
        /// Where on the timeline they go on from. Nothing if the first of them begins a new one.
        std::optional<std::size_t> base{};
    };

    void goTo(std::size_t replansBefore, Revision map, std::size_t context);
    [[nodiscard]] std::optional<std::size_t> indexOnTimeline(std::size_t number) const;
    /// It builds a world from the source, unless the shown one was.
    Result<> replan(const ReplanRequest& request, const std::shared_ptr<const LoadedMap>& source);
    Result<> play(const LoggedReplan& replan, Job& job);
    Result<> finish(const Job& job);
    void noticeUsersMoves();
    void updateDocument();

    Session& session_;
    std::unique_ptr<ReplanLog> log_;
    std::optional<std::string> followed_;
    std::optional<Job> job_;
    std::size_t frame_ = 0;
    bool isKeepingUp_ = false;

    /// The last job's target and map, and the replan that it left on show.
    std::pair<std::optional<std::size_t>, Revision> reached_;
    std::shared_ptr<const Replan> shown_;
    /// The last replan that it made only to bring the route up to date with the map.
    std::weak_ptr<const Replan> own_;
    /// The recording's map that each of the debugger's worlds was built from, by the world's number.
    std::map<std::size_t, std::shared_ptr<const LoadedMap>> sources_;
    Revision documented_;
    std::optional<Looks> looks_;
};

} // namespace sightline
