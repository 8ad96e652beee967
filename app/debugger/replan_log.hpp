#pragma once

#include "debugger/crowd_log.hpp"
#include "debugger/debugger.hpp"
#include "debugger/replan_rows.hpp"
#include "debugger/replay_runner.hpp"

namespace sightline {

/// All that is needed to make one of a recording's replans again.
struct LoggedReplan {
    /// Its revision has the world's contents, but not yet this trip.
    ReplanRequest request;
    std::shared_ptr<const LoadedMap> source;
    std::size_t line = 0;
    /// The frame of the crowd that came next.
    std::size_t frame = 0;
    /// False for one that the game gave a cause of its own, such as a patch between two points of a route.
    bool isWholeTrip = true;
};

/// Every replan of every search of a recording or a running game, and its crowd's frames. It holds no steps, so it can
/// be far longer than a timeline. It plays each operation on a world of its own, which checks it and its result.
class ReplanLog {
public:
    /// How much of an operation is checked.
    enum class Check : std::uint8_t {
        /// Its search is not run. Its row has the figures that the script gives.
        Nothing,
        Result,
        /// For a script from another version, whose near-optimal routes may differ a little.
        ResultLoosely
    };

    ReplanLog(BuiltMap map, ReplayOptions options);
    ReplanLog(const ReplanLog&) = delete;
    ReplanLog(ReplanLog&&) = delete;
    ReplanLog& operator=(const ReplanLog&) = delete;
    ReplanLog& operator=(ReplanLog&&) = delete;
    ~ReplanLog() = default;

    /// An operation that takes no steps is part of the next replan, unless it is the last.
    Result<> add(const Operation& operation, Check check, bool isLast = false);
    Result<> addAll(std::span<const Operation> operations, Check check, TaskMonitor* monitor = nullptr);
    /// For a game that starts again, and may give the same ids to other agents.
    void forgetAgents();

    /// Past 200,000, the oldest are forgotten.
    [[nodiscard]] const std::deque<ReplanRow>& rows() const { return rows_; }
    /// The number of the next.
    [[nodiscard]] std::size_t end() const { return end_; }
    /// Null if there is none with that number.
    [[nodiscard]] const LoggedReplan* find(std::size_t number) const;
    [[nodiscard]] std::vector<std::string> searchNames() const;
    /// Oldest first.
    [[nodiscard]] const std::deque<std::size_t>& replansOf(const std::string& search) const;
    /// The last replan for its whole trip that has a lower number than `bound`, or null.
    [[nodiscard]] const LoggedReplan* lastTripOf(const std::string& search, std::size_t bound) const;

    /// The map after all the edits so far.
    [[nodiscard]] const Revision& present() const { return revision_; }
    [[nodiscard]] const MapContents& contents() const { return map_.world.contents(); }
    [[nodiscard]] const std::shared_ptr<const LoadedMap>& source() const { return map_.source; }
    /// The map from before any `rebuild`.
    [[nodiscard]] const std::shared_ptr<const LoadedMap>& firstSource() const { return firstSource_; }
    [[nodiscard]] const CrowdLog& crowd() const { return crowd_; }

    [[nodiscard]] std::size_t mismatchCount() const { return mismatches_; }
    [[nodiscard]] std::size_t uncheckedCount() const { return unchecked_; }
    /// The texts of `note` operations since the last call.
    std::vector<std::string> takeNotes() { return std::exchange(notes_, {}); }

    /// The request, on a revision that has its trip, and these looks if any are given.
    ReplanRequest withTrip(ReplanRequest request, const std::optional<Looks>& looks = {});

private:
    struct SearchHistory {
        std::deque<std::size_t> replans;
        /// What its operations have asked for since its last replan.
        bool isNewPlan = false;
        bool hasStartMoved = false;
        bool hasGoalMoved = false;
        /// As of its last replan.
        std::size_t editsSeen = 0;
        std::optional<double> cost;
        Status status = Status::Pending;
        std::uint32_t count = 0;
        /// Its agent has left the crowd, so it is forgotten with its last replan.
        bool hasLeft = false;
    };

    void addAside(const Action& action);
    void addRevision(const MapChange& change, std::string words);
    void addFrame(const op::ShowCrowd& frame);
    double clockAt(const op::ShowCrowd& frame);
    void noteDeparture(const WalkerIdentity& who);
    void forgetIfOver(const std::string& search);
    Result<> addReplan(const Operation& operation, Check check);
    [[nodiscard]] std::string causeOf(const SearchHistory& history) const;
    void dropOldest();

    BuiltMap map_;
    std::shared_ptr<const LoadedMap> firstSource_ = map_.source;
    ReplayRunner runner_;
    Drafter drafter_;
    Revision revision_;
    bool repairsNextPlan_ = false;
    std::size_t editCount_ = 0;
    std::string lastEdit_;

    std::deque<ReplanRow> rows_;
    std::deque<LoggedReplan> replans_;
    std::size_t end_ = 0;
    std::map<std::string, SearchHistory> searches_;
    std::size_t mismatches_ = 0;
    std::size_t unchecked_ = 0;
    std::vector<std::string> notes_;

    CrowdLog crowd_;
    /// The agents that have been introduced, and have not left.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Walker> agents_;
    /// What is added to each crowd's own time, by its number.
    std::map<std::uint32_t, double> clockOffsets_;
};

} // namespace sightline
