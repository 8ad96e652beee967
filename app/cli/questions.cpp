// The commands that ask about a whole map: reach, gaps, why and traffic.
#include "analysis/detour.hpp"
#include "analysis/gap_table.hpp"
#include "analysis/traffic.hpp"
#include "analysis/wording.hpp"
#include "cli/common.hpp"
#include "document/first_trip.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

using Answer = Result<ExitStatus> (*)(const BuiltMap&, const Query&, const Options&, const Console&);

/// Whom a question is about, if the flags do not say.
enum class UsualAgents : std::uint8_t { All, OfTheTrip };

/// An end that the flags leave out is that of the map's own trip, snapped as the editor would.
Result<ExitStatus> ask(Options options, const Console& console, Answer answer, UsualAgents usual) {
    return openMap(options, console).and_then([&](const BuiltMap& map) {
        const Trip trip = map.source->file.trip ? *map.source->file.trip : suggestTrip(map.world);
        if (usual == UsualAgents::OfTheTrip && options.agent == AgentChoice{}) {
            options.agent.name = trip.agent.empty() ? std::nullopt : std::optional(trip.agent);
            options.agent.radius = trip.radius;
        }
        return queryFrom(options, map, console).and_then([&](Query query) {
            query.to = options.to.empty() ? trip.to : query.to;
            if (options.from.empty()) {
                query.from = trip.from;
                query.snap = std::max(query.snap, editorSnap(map.world, query.agent.radius));
            }
            return answer(map, query, options, console);
        });
    });
}

void print(const Options& options, const Console& console, const Json& json, const std::string& words) {
    console.out << (options.json ? oneLine(json) : words) << '\n';
}

Json gapJson(const Gap& gap) {
    return {{"width", toJson(gap.width())}, {"from", toJson(gap.from)}, {"to", toJson(gap.to)}};
}

void printReach(const BuiltMap& map, const std::string& agent, const Reach& reach, const Options& options,
                const Console& console) {
    Json parts = Json::array();
    std::string words = fmt::format("{} reaches an area of {}, and is cut off from {}", agentWords(agent),
                                    shortNumber(reach.area()), shortNumber(reach.cutOffArea()));
    for (const FreeSpace::Component& part : reach.cutOffParts()) {
        const Vec3 place = SurfaceView(map.world).position(part.sample);
        parts.push_back({{"area", toJson(part.area)}, {"place", toJson(place)}});
        words += fmt::format("\n  an area of {} near {}", shortNumber(part.area), toText(place));
    }
    print(options, console,
          {{"agent", agent},
           {"status", reach.hasStart ? "found" : "start_blocked"},
           {"area", toJson(reach.area())},
           {"cut_off_area", toJson(reach.cutOffArea())},
           {"cut_off", parts}},
          reach.hasStart ? words : agentWords(agent) + " cannot stand at the start");
}

/// The flags' agent or, if they name none and change nothing, each of the map's.
std::vector<std::pair<std::string, AgentProfile>> agentsAsked(const MapFile& map, const Query& query,
                                                              const Options& options) {
    if (options.agent == AgentChoice{} && !options.rival) {
        return agentsByRadius(map, query.agent);
    }
    return {{options.agent.name.value_or(""), query.agent}};
}

Result<ExitStatus> answerReach(const BuiltMap& map, const Query& query, const Options& options,
                               const Console& console) {
    auto agents = agentsAsked(map.source->file, query, options);
    if (options.rival) {
        const auto rival = findAgent(map.source->file, *options.rival);
        if (!rival) {
            return failure(map.source->name + ": --against", rival.error());
        }
        agents.emplace_back(*options.rival, *rival);
    }
    std::vector<std::shared_ptr<const Reach>> reaches;
    for (const auto& [name, agent] : agents) {
        console.showProgress("Finding the reach", reaches.size(), agents.size());
        const double snap =
            options.from.empty() ? std::max(query.snap, editorSnap(map.world, agent.radius)) : query.snap;
        reaches.push_back(ReachFinder().find(map.world, {query.from, query.to, agent, snap}, Deadline::never()));
        printReach(map, name, *reaches.back(), options, console);
        if (auto start = Search::begin(map.world, {query.from, query.from, agent, snap});
            start && start->advance() == Status::StartBlocked) {
            console.err << "sightline: " << start->reason() << '\n';
        }
    }
    if (options.rival) {
        const double both = SharedReach::of(*reaches[0], *reaches[1]).area;
        const auto onlyOf = [&](std::size_t i) {
            const double area = reaches[i]->area() - both;
            return area > 1e-9 * both ? area : 0;
        };
        print(options, console,
              {{"both", toJson(both)}, {"only_agent", toJson(onlyOf(0))}, {"only_against", toJson(onlyOf(1))}},
              fmt::format("both reach {}; only {} reaches {}, and only {} reaches {}", shortNumber(both),
                          agentWords(agents[0].first), shortNumber(onlyOf(0)), agentWords(agents[1].first),
                          shortNumber(onlyOf(1))));
    }
    return std::ranges::all_of(reaches, &Reach::hasStart) ? ExitStatus::Done : ExitStatus::Failed;
}

Result<ExitStatus> answerGaps(const BuiltMap& map, const Query& query, const Options& options, const Console& console) {
    MapFile asked = map.source->file;
    const auto agents = agentsAsked(asked, query, options);
    asked.agents = {agents.begin(), agents.end()};
    GapQuestion question = GapQuestion::of(map.world, asked, query, options.widestGap);
    if (options.from.empty()) {
        question.snap = std::max(query.snap, editorSnap(map.world, agents.back().second.radius));
    }
    if (auto start = Search::begin(map.world, {query.from, query.from, agents.front().second, question.snap});
        start && start->advance() == Status::StartBlocked) {
        console.err << "sightline: " << start->reason() << '\n';
        return ExitStatus::Failed;
    }
    console.showProgress("Measuring the gaps");
    const auto rows = GapSurveyor().survey(map.world, question, Deadline::never());
    for (const GapRow& row : *rows) {
        Json json{{"gap", row.words}};
        json.update(gapJson(row.gap));
        if (!row.door.empty()) {
            json["door"] = row.door;
        }
        json["cut_off_area"] = toJson(row.cutOff());
        for (const GapRow::Verdict& verdict : row.verdicts) {
            json["agents"][verdict.agent] = {{"passage", passageNames[static_cast<std::size_t>(verdict.passage)]},
                                             {"cut_off_area", toJson(verdict.cutOff)}};
        }
        print(options, console, json,
              fmt::format("{} at {}: {} wide; who passes: {}; area cut off: {}", row.words, toText(row.gap.middle()),
                          shortNumber(row.gap.width()), row.whoPasses(), shortNumber(row.cutOff())));
    }
    if (rows->empty() && !options.json) {
        console.out << "there is no gap of up to " << shortNumber(question.widest) << " on reachable ground\n";
    }
    return ExitStatus::Done;
}

Result<ExitStatus> answerWhy(const BuiltMap& map, const Query& query, const Options& options, const Console& console) {
    const auto via =
        parsePoint(options.via).and_then([&](const LoosePoint& loose) { return resolve(map.world, loose); });
    if (!via) {
        return failure("--via", via.error());
    }
    const Detour detour = explainDetour(map.world, map.source->file, query, options.agent.name.value_or(""), *via);
    Json json{{"open", detour.isOpen}, {"causes", Json::array()}};
    std::vector<std::string> lines;
    for (const Detour::Cause& cause : detour.causes) {
        json["causes"].push_back({{"kind", detourCauseNames[static_cast<std::size_t>(cause.kind)]},
                                  {"message", cause.words},
                                  {"remedy", cause.remedy},
                                  {"place", toJson(cause.place)}});
        lines.push_back(fmt::format("at {}: {}{}", toText(cause.place), cause.words,
                                    cause.remedy.empty() ? "" : "\n  " + cause.remedy));
    }
    if (!detour.expected.points.empty()) {
        json["cost"] = toJson(detour.expected.cost);
        json["points"] = toJson(detour.expected.points);
    }
    if (lines.empty()) {
        lines.emplace_back(detour.isOpen ? "that way is as cheap as the best" : "no agent could go by that point");
    }
    print(options, console, json, fmt::format("{}", fmt::join(lines, "\n")));
    return detour.expected.points.empty() ? ExitStatus::Failed : ExitStatus::Done;
}

Result<std::vector<Query>> tripsFor(const BuiltMap& map, const Query& query, const Options& options,
                                    const Console& console) {
    std::vector<Query> trips;
    if (options.usesSavedQueries) {
        for (const SavedQuery& saved : map.source->file.queries) {
            trips.push_back({saved.trip.from, saved.trip.to, agentOf(map.source->file, saved.trip), saved.snap});
        }
        return trips;
    }
    if (!options.queries.empty()) {
        return readTrips(options.queries, map, console).map([&](const std::vector<LabelledTrip>& rows) {
            for (const LabelledTrip& row : rows) {
                trips.push_back({row.from, row.to, query.agent, options.snap});
            }
            return trips;
        });
    }
    const auto reach = ReachFinder().find(map.world, query, Deadline::never());
    return randomTrips(SurfaceView(map.world), *reach, query, options.randomEnds, options.tripCount, options.seed);
}

Result<ExitStatus> answerTraffic(const BuiltMap& map, const Query& query, const Options& options,
                                 const Console& console) {
    console.showProgress("Finding the routes");
    return tripsFor(map, query, options, console).map([&](std::vector<Query> trips) {
        Traffic traffic(std::move(trips));
        traffic.work(map.world, Deadline::never());
        const std::size_t routes = traffic.routes().size();
        print(options, console, {{"trips", traffic.tripCount()}, {"routes", routes}},
              fmt::format("{} of {} trips have a route", routes, traffic.tripCount()));
        for (const auto& [gap, count] : traffic.chokePoints()) {
            const double share = static_cast<double>(count) / static_cast<double>(routes);
            Json json{
                {"choke_point", gapWords(map.world.contents(), gap)}, {"routes", count}, {"share", toJson(share)}};
            json.update(gapJson(gap));
            print(options, console, json,
                  fmt::format("{:.0f}% go through {} at {}, which is {} wide", 100 * share,
                              gapWords(map.world.contents(), gap), toText(gap.middle()), shortNumber(gap.width())));
        }
        return routes > 0 ? ExitStatus::Done : ExitStatus::Failed;
    });
}

} // namespace

Result<ExitStatus> runReach(const Options& options, const Console& console) {
    return ask(options, console, answerReach, options.rival ? UsualAgents::OfTheTrip : UsualAgents::All);
}

Result<ExitStatus> runGaps(const Options& options, const Console& console) {
    return ask(options, console, answerGaps, UsualAgents::All);
}

Result<ExitStatus> runWhy(const Options& options, const Console& console) {
    return ask(options, console, answerWhy, UsualAgents::OfTheTrip);
}

Result<ExitStatus> runTraffic(const Options& options, const Console& console) {
    return ask(options, console, answerTraffic, UsualAgents::OfTheTrip);
}

} // namespace sightline::cli
