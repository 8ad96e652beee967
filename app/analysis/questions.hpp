#pragma once

#include "analysis/gap_table.hpp"
#include "analysis/heat_map.hpp"
#include "analysis/traffic.hpp"
#include "session/session.hpp"

namespace sightline {

/// What a designer can ask about the whole map.
enum class Question : std::uint8_t { None, Reach, Gaps, Detour, Breakage, Traffic };

/// How the questions are put.
struct QuestionOptions {
    /// The agent whose reach is set against the shown agent's. Empty for none.
    std::string rival;
    /// Nothing for a width that suits the agents.
    std::optional<double> widestGap;
    /// Nothing for the saved queries.
    std::optional<RandomEnds> trafficEnds = RandomEnds::Both;
    std::size_t tripCount = 300;

    friend bool operator==(const QuestionOptions&, const QuestionOptions&) = default;
};

/// Each is null unless it has been asked for and worked out. After an edit, the old one stays until the new one is
/// ready.
struct Answers {
    std::shared_ptr<const Reach> reach;
    std::shared_ptr<const Reach> rivalReach;
    std::shared_ptr<const SharedReach> sharedReach;
    std::shared_ptr<const std::vector<GapRow>> gaps;
    std::shared_ptr<const Traffic> traffic;
    /// It is shown while it is still being refined.
    std::shared_ptr<const HeatMap> heat;

    friend bool operator==(const Answers&, const Answers&) = default;
};

/// Works out the answers that cover the whole map, a little in each frame, and keeps them in step with the session.
class Answerer {
public:
    struct Wants {
        bool reach = false;
        bool rivalReach = false;
        bool gaps = false;
        bool traffic = false;
        bool heat = false;
    };

    explicit Answerer(const Session& session) : session_(session) {}

    QuestionOptions options;

    /// Call before reading the answers, whenever the session may have changed.
    void update(const Wants& wants, const Deadline& deadline);
    [[nodiscard]] const Answers& answers() const { return answers_; }
    /// Whether the last update left work to do.
    [[nodiscard]] bool isBusy() const { return isBusy_; }
    /// Goes up whenever the answers change.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    /// What holds for one world.
    struct Workers {
        ReachFinder reach;
        ReachFinder rivalReach;
        FreeSpaceFinder heatSpace;
        GapSurveyor gaps;
        std::shared_ptr<HeatMap> heat;
        std::shared_ptr<Traffic> traffic;
        /// What the traffic is for.
        std::tuple<std::shared_ptr<const Reach>, QuestionOptions, Revision> trafficKey;
    };

    [[nodiscard]] const Query& query() const { return session_.debugger().replan()->query; }
    // Each of these returns whether it is done.
    bool updateReach(const Wants& wants, const Deadline& deadline);
    bool updateGaps(const Deadline& deadline);
    bool updateTraffic(const Deadline& deadline);
    bool updateHeat(const Deadline& deadline);

    const Session& session_;
    std::size_t worldNumber_ = 0;
    Workers workers_;
    Answers answers_;
    bool isBusy_ = false;
    std::size_t revision_ = 0;
};

} // namespace sightline
