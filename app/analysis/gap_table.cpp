// The gaps that are too narrow for an agent part the floor into rooms. What a gap cuts off is found by going from room
// to room on each side of it, until there is one that the agent can stand in.
#include "analysis/gap_table.hpp"

#include "analysis/wording.hpp"
#include "document/doors.hpp"
#include "formats/text.hpp"
#include "inspect/graph_picture.hpp"
#include "script/world_edits.hpp"

#include <set>

namespace sightline {
namespace {

using RoomId = std::uint32_t;
using RoomPair = std::array<std::optional<RoomId>, 2>;

bool isTooNarrow(const Gap& gap, const AgentProfile& agent) {
    return gap.width() < 2 * agent.radius * (1 - 1e-7);
}

/// A gap or a door that may get a row.
struct Opening {
    Gap gap;
    double thickness = 0;
    const Obstacle* door = nullptr;
    /// A gap of under half the narrowest agent's width was never meant as a way through.
    bool isChink = false;
};

/// One agent's rooms, and the ways between them.
class Rooms {
public:
    Rooms(WorldView world, const AgentProfile& agent, const Reach& reach, const FreeSpace& rooms,
          std::span<const Gap> shut)
        : world_(world), agent_(agent), reach_(reach), rooms_(rooms), standing_(rooms.components().size()),
          beyondGaps_(standing_.size()), beyondLinks_(standing_.size()) {
        for (std::uint32_t i = 0; i < reach.isReached.size(); ++i) {
            if (const auto room = rooms.componentAt(reach.space->components()[i].sample)) {
                standing_[*room].push_back(i);
            }
        }
        for (const Gap& gap : shut) {
            if (const auto [near, far] = sidesOf({gap}); near && far) {
                beyondGaps_[*near].insert(*far);
                beyondGaps_[*far].insert(*near);
            }
        }
        for (const Link& link : world.contents().links) {
            addLink(link);
        }
    }

    /// Nothing if the agent cannot walk up to it.
    [[nodiscard]] std::optional<double> cutOffBy(const Opening& opening) const {
        const auto [one, other] = sidesOf(opening);
        std::optional<double> most;
        for (const auto& [near, far] : {std::pair{one, other}, {other, one}}) {
            if (near && std::ranges::any_of(roomsBeyond(*near, far), [&](RoomId room) { return isReached(room); })) {
                const bool leadsOn = far && far != near;
                most = std::max(most.value_or(0), leadsOn ? unreachedArea(roomsBeyond(*far, near)) : 0);
            }
        }
        return most;
    }

private:
    [[nodiscard]] std::optional<RoomId> roomAt(Vec3 point) const {
        return rooms_.componentAt(world_.surface().project(point));
    }

    [[nodiscard]] RoomPair sidesOf(const Opening& opening) const {
        const double away = 0.6 * opening.thickness + FreeSpaceFinder::besideShutGap(world_.surface());
        const Vec3 across = atHeight(normalized(leftOf(xz(opening.gap.to - opening.gap.from))) * away, 0);
        return {roomAt(opening.gap.middle() + across), roomAt(opening.gap.middle() - across)};
    }

    void addLink(const Link& link) {
        const bool isAllowed = std::ranges::all_of(link.requirements, [&](const auto& needed) {
            return (agent_.access.contains(needed.first) ? agent_.access.at(needed.first) : 0) >= needed.second;
        });
        const auto roomNear = [&](Vec3 end) {
            return roomAt(world_.nearestFreePoint(end, 2 * agent_.radius, agent_.radius / 2).value_or(end));
        };
        if (!link.enabled || !isAllowed || link.maxRadius.value_or(infinity) < agent_.radius) {
            return;
        }
        if (const auto from = roomNear(link.from), to = roomNear(link.to); from && to) {
            beyondLinks_[*from].insert(*to);
            if (!link.oneWay) {
                beyondLinks_[*to].insert(*from);
            }
        }
    }

    [[nodiscard]] bool isReached(RoomId room) const {
        return std::ranges::any_of(standing_[room], [&](std::uint32_t part) { return reach_.isReached[part]; });
    }

    /// This room and, if the agent cannot stand in it, those that it leads to, up to the first that it can stand in.
    [[nodiscard]] std::vector<RoomId> roomsBeyond(RoomId first, std::optional<RoomId> behind) const {
        std::vector<RoomId> found{first};
        std::set<RoomId> seen{first, behind.value_or(first)};
        for (std::size_t next = 0; next < found.size(); ++next) {
            if (standing_[found[next]].empty()) {
                std::ranges::copy_if(beyondGaps_[found[next]], std::back_inserter(found),
                                     [&](RoomId room) { return seen.insert(room).second; });
            }
        }
        return found;
    }

    /// In these rooms, and in those that links lead on to.
    [[nodiscard]] double unreachedArea(std::vector<RoomId> rooms) const {
        std::set<RoomId> seen(rooms.begin(), rooms.end());
        double area = 0;
        for (std::size_t next = 0; next < rooms.size(); ++next) {
            const RoomId room = rooms[next];
            for (const std::uint32_t part : standing_[room]) {
                area += reach_.isReached[part] ? 0 : reach_.space->components()[part].area;
            }
            if (!isReached(room)) {
                std::ranges::copy_if(beyondLinks_[room], std::back_inserter(rooms),
                                     [&](RoomId other) { return seen.insert(other).second; });
            }
        }
        return area;
    }

    WorldView world_;
    const AgentProfile& agent_;
    const Reach& reach_;
    const FreeSpace& rooms_;
    /// For each room, the components of the agent's own free space that lie in it.
    std::vector<std::vector<std::uint32_t>> standing_;
    std::vector<std::set<RoomId>> beyondGaps_;
    std::vector<std::set<RoomId>> beyondLinks_;
};

/// The part of a door that is not buried in the walls beside it.
Gap clearWayOf(WorldView world, const Obstacle& door) {
    const Segment posts = doorwayOf(door).posts;
    double low = 0;
    double high = 1;
    for (const Segment& solid :
         world.solidsNear(atHeight(posts.at(0.5), door.area.y), distance(posts.from, posts.to) / 2)) {
        const double crossing = crossingParameter(posts, solid).value_or(0);
        low = crossing < 0.5 ? std::max(low, crossing) : low;
        high = crossing > 0.5 ? std::min(high, crossing) : high;
    }
    return {atHeight(posts.at(low), door.area.y), atHeight(posts.at(high), door.area.y)};
}

/// The chinks come last.
std::vector<Opening> openingsFor(WorldView world, const GapQuestion& question, std::vector<Gap> gaps) {
    std::vector<Opening> openings;
    for (const std::string& id : question.doors) {
        if (const Obstacle* door = findById(world.contents().obstacles, id)) {
            openings.push_back({clearWayOf(world, *door), doorwayOf(*door).thickness, door});
        }
    }
    const auto isInDoor = [](const Opening& door, const Gap& gap) {
        const Vec3 away = gap.middle() - door.gap.middle();
        const double width = door.gap.width();
        const double aside = std::abs(dot(xz(away), xz(door.gap.to - door.gap.from))) / width;
        return aside < width / 10 && length(away) < door.thickness + width &&
               std::abs(gap.width() - width) < width / 10;
    };
    for (Opening& door : openings) {
        // A thin door in a thick wall has a gap at each face of the wall, and its rooms begin beyond those.
        double thickness = door.thickness;
        std::erase_if(gaps, [&](const Gap& gap) {
            if (!isInDoor(door, gap)) {
                return false;
            }
            thickness = std::max(thickness, 2 * distance(gap.middle(), door.gap.middle()));
            return true;
        });
        door.thickness = thickness;
    }
    std::erase_if(gaps, [&](const Gap& gap) { return gap.width() > question.widest; });
    const auto chinksEnd = std::ranges::lower_bound(gaps, question.agents.front().second.radius, {}, &Gap::width);
    for (const Gap& gap : world.oneForEachDoorway({chinksEnd, gaps.end()})) {
        openings.push_back({gap});
    }
    for (const Gap& gap : world.oneForEachDoorway({gaps.begin(), chinksEnd})) {
        openings.push_back({.gap = gap, .isChink = true});
    }
    return openings;
}

/// Whether the row cuts an agent off from ground that none of the others accounts for.
bool explainsMore(const GapRow& row, std::span<const GapRow> others) {
    return std::ranges::any_of(row.verdicts, [&](const GapRow::Verdict& verdict) {
        return verdict.cutOff > 0 && std::ranges::none_of(others, [&](const GapRow& other) {
                   return std::ranges::find(other.verdicts, verdict.agent, &GapRow::Verdict::agent)->cutOff ==
                          verdict.cutOff;
               });
    });
}

Passage passageAt(WorldView world, const Opening& opening, const AgentProfile& agent) {
    if (isTooNarrow(opening.gap, agent)) {
        return Passage::TooNarrow;
    }
    if (opening.door != nullptr && opening.door->enabled) {
        return Passage::Shut;
    }
    const auto middle = world.surface().project(opening.gap.middle());
    const auto ground = middle ? world.groundAt(*middle, agent) : std::nullopt;
    return ground && ground->rate == infinity ? Passage::Barred : Passage::Passes;
}

std::vector<GapRow> rowsFor(WorldView world, const GapQuestion& question, std::span<const Opening> openings,
                            std::span<const Rooms> rooms) {
    std::vector<GapRow> rows;
    for (const Opening& opening : openings) {
        GapRow row{opening.gap, "", opening.door != nullptr ? opening.door->id : "", {}};
        bool isAtHand = false;
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            const auto& [name, agent] = question.agents[i];
            const Passage passage = passageAt(world, opening, agent);
            const std::optional<double> cutOff = rooms[i].cutOffBy(opening);
            row.verdicts.push_back({name, passage, passage == Passage::Passes ? 0 : cutOff.value_or(0)});
            isAtHand = isAtHand || cutOff;
        }
        if (isAtHand && (!opening.isChink || explainsMore(row, rows))) {
            row.words = opening.door != nullptr ? "the door " + quote(row.door) : gapWords(world.contents(), row.gap);
            rows.push_back(std::move(row));
        }
    }
    std::ranges::stable_sort(rows, {}, [](const GapRow& row) { return std::pair(-row.cutOff(), row.gap.width()); });
    return rows;
}

} // namespace

double GapRow::cutOff() const {
    return std::ranges::max(verdicts, {}, &Verdict::cutOff).cutOff;
}

std::size_t GapRow::stoppedCount() const {
    return verdicts.size() - static_cast<std::size_t>(std::ranges::count(verdicts, Passage::Passes, &Verdict::passage));
}

std::string GapRow::whoPasses() const {
    std::vector<std::string> passing;
    std::vector<std::string> stopped;
    for (const Verdict& verdict : verdicts) {
        (verdict.passage == Passage::Passes ? passing : stopped).push_back(verdict.agent);
    }
    return sightline::whoPasses(passing, stopped);
}

std::string whoPasses(std::span<const std::string> passing, std::span<const std::string> stopped) {
    if (passing.empty() || stopped.empty()) {
        return stopped.empty() ? "all" : "nobody";
    }
    return stopped.size() <= passing.size() ? "not " + listed(stopped) : listed(passing) + " only";
}

std::vector<std::pair<std::string, AgentProfile>> agentsByRadius(const MapFile& map, const AgentProfile& standIn) {
    std::vector<std::pair<std::string, AgentProfile>> agents(map.agents.begin(), map.agents.end());
    if (agents.empty()) {
        agents.emplace_back("", standIn);
    }
    std::ranges::stable_sort(agents, {}, [](const auto& entry) { return entry.second.radius; });
    return agents;
}

GapQuestion GapQuestion::of(const World& world, const MapFile& map, const Query& query, std::optional<double> widest) {
    GapQuestion question{agentsByRadius(map, query.agent), query.from, query.snap, 0, {}};
    const double radius = question.agents.back().second.radius;
    question.widest = widest.value_or(radius > 0 ? 3 * radius : radiusCapFor(SurfaceView(world), 0));
    for (const auto& [id, isMarked] : map.looks.doors) {
        question.doors.push_back(id);
    }
    return question;
}

std::shared_ptr<const std::vector<GapRow>> GapSurveyor::survey(const World& world, const GapQuestion& question,
                                                               const Deadline& deadline) {
    const WorldView view(world);
    if (version_ != view.version() || question_ != question) {
        if (version_ != view.version() || question_.widest != question.widest || question_.agents != question.agents) {
            allGaps_ =
                view.allGaps(0, std::max(question.widest * (1 + 1e-9), 2 * question.agents.back().second.radius));
        }
        version_ = view.version();
        question_ = question;
        rows_.reset();
        std::erase_if(finders_, [&](const auto& entry) {
            return std::ranges::count(question.agents, entry.first, &std::pair<std::string, AgentProfile>::first) == 0;
        });
    }
    if (rows_) {
        return rows_;
    }
    // The finders keep what these point to.
    std::vector<std::tuple<const Reach*, const FreeSpace*, std::span<const Gap>>> found;
    for (const auto& [name, agent] : question.agents) {
        const AgentProfile& wide = agent;
        const std::span<const Gap> shut(allGaps_.begin(), std::ranges::partition_point(allGaps_, [&](const Gap& gap) {
                                            return isTooNarrow(gap, wide);
                                        }));
        const auto reach =
            finders_[name].reach.find(world, {question.start, question.start, agent, question.snap}, deadline);
        const auto rooms =
            reach ? finders_[name].rooms.find(world, {0, agent.weights, agent.access, agent.body}, deadline, shut)
                  : nullptr;
        if (!rooms) {
            return nullptr;
        }
        found.emplace_back(reach.get(), rooms.get(), shut);
    }
    std::vector<Rooms> rooms;
    rooms.reserve(found.size());
    for (const auto& [reach, space, shut] : found) {
        rooms.emplace_back(view, question.agents[rooms.size()].second, *reach, *space, shut);
    }
    rows_ = std::make_shared<const std::vector<GapRow>>(
        rowsFor(view, question, openingsFor(view, question, allGaps_), rooms));
    return rows_;
}

} // namespace sightline
