#include "duel.hpp"
#include "measures.hpp"
#include "platform/task_monitor.hpp"

#include <iostream>

namespace {

using namespace sightline::test;

constexpr std::string_view usage = R"(usage: sightline-bench MAP QUERIES [--json]   against Detour, on one map
       sightline-bench detour FOLDER [SVG]   the same on a folder's .map and .map.scen files, as tables
       sightline-bench memory | threads | crowd | frames | scaling | clearance | edits | puddle MAP QUERIES
       sightline-bench samples | weighted | hills | sub-graphs | scrubbing | opening | bounded | crowd-on-hills
       sightline-bench levels [FOLDER]       against Detour, on 3D levels
       sightline-bench bakes [FOLDER]        against Recast, with an audit of the routes
       sightline-bench queries [FOLDER]      spatial queries against Detour's
       sightline-bench doorways              against DetourCrowd, where two streams meet
       sightline-bench crowds MAP|terrain AGENTS
       sightline-bench calls OUTPOST         a part of scripts/bench-bindings
       sightline-bench live MAP              what a live link costs a game
       sightline-bench large-bake
       sightline-bench soak EDITS
       sightline-bench turned SCENES [FIRST-SEED]
)";

bool run(const std::vector<std::string>& words) {
    const std::map<std::string, void (*)()> reports{
        {"weighted", reportWeighted}, {"hills", reportHills},          {"large-bake", reportLargeBake},
        {"opening", reportOpening},   {"bounded", reportBounded},      {"crowd-on-hills", reportCrowdOnHills},
        {"samples", reportSamples},   {"sub-graphs", reportSubGraphs}, {"scrubbing", reportScrubbing},
        {"doorways", reportDoorways}};
    const std::map<std::string, void (*)(const std::filesystem::path&, const std::filesystem::path&)> mapReports{
        {"clearance", checkClearance}, {"edits", reportEdits}, {"puddle", reportPuddle},   {"memory", reportMemory},
        {"threads", reportThreads},    {"crowd", reportCrowd}, {"scaling", reportScaling}, {"frames", reportFrames}};
    const std::map<std::string, void (*)(const std::filesystem::path&)> folderReports{{"levels", reportLevels},
                                                                                      {"bakes", reportBakes},
                                                                                      {"queries", reportSpatialQueries},
                                                                                      {"calls", reportCalls},
                                                                                      {"live", reportLiveCost}};
    const auto wordOr = [&](std::size_t index, const char* usual) {
        return index < words.size() ? words[index] : usual;
    };
    const bool hasTwoOrThree = words.size() == 2 || words.size() == 3;
    if (words.size() == 1 && reports.contains(words[0])) {
        reports.at(words[0])();
    } else if (words.size() == 3 && mapReports.contains(words[0])) {
        mapReports.at(words[0])(words[1], words[2]);
    } else if (hasTwoOrThree && words[0] == "detour") {
        reportDuels(words[1], wordOr(2, ""));
    } else if ((words.size() == 1 || words.size() == 2) && folderReports.contains(words[0])) {
        folderReports.at(words[0])(wordOr(1, ""));
    } else if (words.size() == 3 && words[0] == "crowds") {
        reportCrowdDuel(words[1], std::stoul(words[2]));
    } else if (words.size() == 2 && words[0] == "soak") {
        soak(std::stoul(words[1]));
    } else if (hasTwoOrThree && words[0] == "turned") {
        checkTurnedScenes(std::stoul(words[1]), std::stoul(wordOr(2, "0")));
    } else if (words.size() == 3 && words[2] == "--json") {
        std::cout << duel(words[0], words[1]).dump() << '\n';
    } else if (words.size() == 2) {
        std::cout << sightline::laidOut(duel(words[0], words[1]));
    } else {
        return false;
    }
    return true;
}

} // namespace

int main(int count, char** arguments) try {
    const bool wasUnderstood = run({arguments + 1, arguments + count});
    std::cerr << (wasUnderstood ? "" : usage);
    return wasUnderstood ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << "sightline-bench: " << error.what() << '\n';
    return 1;
} catch (const sightline::TaskMonitor::Cancelled&) {
    return 1;
}
