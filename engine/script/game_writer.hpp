#pragma once

#include "agents/crowd_report.hpp"
#include "script/recording_writer.hpp"

namespace sightline {

/// Turns what a game's searches and crowds report into operations. It remembers a bounded number of searches.
class GameWriter {
public:
    [[nodiscard]] RecordingWriter& script() { return script_; }
    [[nodiscard]] const RecordingWriter& script() const { return script_; }

    /// With the route's cost, that is what the script expects. Otherwise it expects the cost on the graph.
    void write(const SearchTurn& turn, const std::string& name, std::optional<double> routeCost = {});
    void write(const CrowdReport& report);
    /// An empty frame for each crowd that had been destroyed by the last call. Its last reports have come by now.
    void writeDepartedCrowds();
    /// For a search that the game has not named. The numbers are used again in time.
    std::string nameFor(const SearchTurn& turn);

private:
    struct KnownCrowd {
        std::uint32_t number = 0;
        std::weak_ptr<const void> life;
        bool isGone = false;
        double seconds = 0;
        /// The agents of its last frame, and the labels that they were introduced with.
        std::map<AgentId, AgentLabelPointer> agents{};
    };

    RecordedReplan replanOf(const SearchTurn& turn, const std::string& name);
    void writeFrame(KnownCrowd& crowd, std::span<const AgentSample> samples);
    void forget(const std::string& name);

    RecordingWriter script_;
    /// Each search's `lineage` and `totalSteps` at its last turn, by its name.
    std::map<std::string, std::pair<std::uint64_t, std::size_t>> searches_;
    std::map<std::uint64_t, std::size_t> numbers_;
    std::map<std::uint64_t, KnownCrowd> crowds_;
    std::uint32_t crowdCount_ = 0;
};

} // namespace sightline
