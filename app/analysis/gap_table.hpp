#pragma once

#include "analysis/reach.hpp"
#include "formats/map/map_file.hpp"

namespace sightline {

/// What happens to an agent at a gap. Barred means that it lacks access, or that its body cannot use the ground.
enum class Passage : std::uint8_t { Passes, TooNarrow, Shut, Barred };

inline constexpr std::array<std::string_view, 4> passageNames{"passes", "too_narrow", "shut", "barred"};

struct GapRow {
    struct Verdict {
        std::string agent;
        Passage passage = Passage::Passes;
        /// The area behind the gap that the agent could stand on, but cannot get to by any way.
        double cutOff = 0;
    };

    Gap gap;
    /// Such as `the gap between "crate" and a wall`.
    std::string words;
    /// The id of the door, if it is one.
    std::string door;
    /// The narrowest agent first.
    std::vector<Verdict> verdicts;

    /// The most for any agent.
    [[nodiscard]] double cutOff() const;
    [[nodiscard]] std::size_t stoppedCount() const;
    /// Such as "all", "not tank" or "scout only".
    [[nodiscard]] std::string whoPasses() const;
};

/// The same for some agents that pass and some that do not.
std::string whoPasses(std::span<const std::string> passing, std::span<const std::string> stopped);

/// The map's agents, the narrowest first. A map with none has the stand-in, under an empty name.
std::vector<std::pair<std::string, AgentProfile>> agentsByRadius(const MapFile& map, const AgentProfile& standIn);

struct GapQuestion {
    std::vector<std::pair<std::string, AgentProfile>> agents;
    Vec3 start;
    double snap = 0;
    /// Wider gaps are left out, unless they are doors.
    double widest = 0;
    std::vector<std::string> doors;

    /// For the map's agents or else the query's, from the query's start. By default, it asks about gaps of up to half
    /// as much again as the widest agent.
    static GapQuestion of(const World& world, const MapFile& map, const Query& query, std::optional<double> widest);

    friend bool operator==(const GapQuestion&, const GapQuestion&) = default;
};

/// Lists the doors and the gaps that some agent can walk up to. It works a little at a time, and follows edits.
class GapSurveyor {
public:
    /// The world must be the same each time. Returns null until it is done, and then the same rows for as long as they
    /// hold. Those that cut off most come first.
    std::shared_ptr<const std::vector<GapRow>> survey(const World& world, const GapQuestion& question,
                                                      const Deadline& deadline);

private:
    struct AgentFinders {
        ReachFinder reach;
        FreeSpaceFinder rooms;
    };

    std::optional<std::uint64_t> version_;
    GapQuestion question_;
    std::vector<Gap> allGaps_;
    std::map<std::string, AgentFinders> finders_;
    std::shared_ptr<const std::vector<GapRow>> rows_;
};

} // namespace sightline
