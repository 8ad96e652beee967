#include "analysis/map_diff.hpp"
#include "cli/common.hpp"
#include "formats/text.hpp"
#include "script/json_writer.hpp"
#include "script/world_edits.hpp"

namespace sightline::cli {
namespace {

Json differenceJson(const MapDifference& difference) {
    Json json{{"change", changeNames[static_cast<std::size_t>(difference.change)]}, {"kind", difference.kind}};
    if (!difference.id.empty()) {
        json["id"] = difference.id;
    }
    return json;
}

void printDifference(const MapDifference& difference, const Options& options, std::ostream& out) {
    if (options.json) {
        out << oneLine(differenceJson(difference)) << '\n';
        return;
    }
    out << changeNames[static_cast<std::size_t>(difference.change)] << ": " << difference.kind
        << (difference.id.empty() ? "" : ' ' + quote(difference.id)) << '\n';
}

Json verdictsJson(const char* outcome, const QueryVerdict& before, const QueryVerdict& after) {
    Json json{{"query", after.id}, {"outcome", outcome}};
    for (const auto& [key, verdict] : {std::pair{"old", &before}, {"new", &after}}) {
        json[key] = {{"status", nameOf(verdict->status)}, {"message", verdict->words}};
        if (verdict->status == Status::Found) {
            json[key]["cost"] = toJson(verdict->route.cost);
        }
    }
    return json;
}

void printBreakage(const Breakage& breakage, const Options& options, std::ostream& out) {
    if (!options.json) {
        out << "BROKEN: " << breakage.headline() << ": " << breakage.after.words << '\n';
        return;
    }
    Json json = verdictsJson("broken", breakage.before, breakage.after);
    json["message"] = breakage.headline();
    json["culprits"] = Json::array();
    std::ranges::transform(breakage.culprits, std::back_inserter(json["culprits"]), differenceJson);
    out << oneLine(json) << '\n';
}

/// Of a query that has not broken. Nothing is printed if its cost is as it was.
void printOtherOutcome(const QueryVerdict& before, const QueryVerdict& after, const Options& options,
                       std::ostream& out) {
    const bool isMended = !before.holds && after.holds;
    if (!isMended && before.status == after.status &&
        std::abs(before.route.cost - after.route.cost) <= 1e-4 * before.route.cost) {
        return;
    }
    const char* outcome = isMended ? "mended" : "changed";
    if (options.json) {
        out << oneLine(verdictsJson(outcome, before, after)) << '\n';
    } else {
        out << (isMended ? "mended: " : "differs: ") << quote(after.id) << ": " << after.words << "; before, "
            << before.words << '\n';
    }
}

bool haveSameMesh(const LoadedMap& a, const LoadedMap& b) {
    const auto regionsOf = [](const Mesh& mesh) {
        return [&mesh](const MeshFace& face) {
            return std::pair(face.vertices, face.region ? mesh.regionNames[*face.region] : "");
        };
    };
    return a.mesh.vertices == b.mesh.vertices &&
           std::ranges::equal(a.mesh.faces, b.mesh.faces, {}, regionsOf(a.mesh), regionsOf(b.mesh));
}

ExitStatus compareMaps(const BuiltMap& before, const BuiltMap& after, const Options& options, const Console& console) {
    const MapFile& oldMap = before.source->file;
    const MapFile& newMap = after.source->file;
    std::vector<MapDifference> differences = differencesBetween(oldMap, newMap);
    if (floorsOf(newMap) == nullptr && std::ranges::count(differences, "surface", &MapDifference::kind) == 0 &&
        !haveSameMesh(*before.source, *after.source)) {
        differences.push_back({MapDifference::Change::Changed, "surface", ""});
    }
    console.showProgress("Running the saved queries");
    const std::vector<QueryVerdict> oldVerdicts = QueryChecker().check(before.world, oldMap, false);
    const std::vector<QueryVerdict> newVerdicts = QueryChecker().check(after.world, newMap, true);
    const std::vector<Breakage> breakages =
        findBreakages(after.world, {oldMap, oldVerdicts}, {newMap, newVerdicts}, differences);
    for (const MapDifference& difference : differences) {
        printDifference(difference, options, console.out);
    }
    for (const QueryVerdict& verdict : newVerdicts) {
        if (const QueryVerdict* old = findById(oldVerdicts, verdict.id);
            old != nullptr && (!old->holds || verdict.holds)) {
            printOtherOutcome(*old, verdict, options, console.out);
        }
    }
    for (const Breakage& breakage : breakages) {
        printBreakage(breakage, options, console.out);
    }
    if (options.json) {
        console.out << oneLine({{"differences", differences.size()}, {"broken", breakages.size()}}) << '\n';
    } else {
        console.out << breakages.size() << " of " << newVerdicts.size() << " saved queries broke\n";
    }
    return breakages.empty() ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace

Result<ExitStatus> runDiff(const Options& options, const Console& console) {
    Options forNewMap = options;
    forNewMap.map = options.newMap;
    return openMap(options, console).and_then([&](const BuiltMap& before) {
        return openMap(forNewMap, console).map([&](const BuiltMap& after) {
            return compareMaps(before, after, options, console);
        });
    });
}

} // namespace sightline::cli
