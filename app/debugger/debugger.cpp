#include "debugger/debugger.hpp"

#include "debugger/replay_runner.hpp"
#include "inspect/search_view.hpp"
#include "inspect/world_view.hpp"

#include <stdexcept>

namespace sightline {
namespace {

/// For what the world has accepted once before, and so cannot refuse.
void insist(const Result<>& outcome) {
    if (!outcome) {
        throw std::logic_error("a recorded moment was refused: " + outcome.error().message);
    }
}

} // namespace

AlgorithmChoice algorithmOfTrip(const MapFile& map, const LoadedMap& source) {
    if (!map.trip || (map.trip->search.isOnGrid() && !source.lattice)) {
        return {};
    }
    return map.trip->search;
}

Result<std::unique_ptr<Debugger>> Debugger::create(BuiltMap built, const ReplanRequest& first) {
    auto debugger = std::make_unique<Debugger>();
    return debugger->replanOn(std::move(built), first).map([&] { return std::move(debugger); });
}

NodeNumber Debugger::shownSubject() const {
    if (shownEvents().empty()) {
        return noNode;
    }
    return snapshot().nameAt(shownEvents().front().node);
}

void Debugger::showReplan() {
    version_ = replan()->version;
    insist(bringUpTo(version_->map.world, map_.checkOut(replan()->revision).contents));
    version_->names.catchUp(world());
}

void Debugger::seek(const Cursor& cursor) {
    const bool changesReplan = cursor.replan != cursor_.replan;
    cursor_ = cursor;
    if (changesReplan) {
        showReplan();
    }
    snapshot_ = replan()->snapshotAt(cursor_.step);
    rows_ = snapshot_->rows();
}

void Debugger::replaceTimeline(Timeline timeline, const Cursor& cursor) {
    timeline_ = std::move(timeline);
    cursor_ = cursor;
    showReplan();
    seek(cursor);
}

void Debugger::keepOnlyLastAfter(Timeline earlier, const Cursor& moment) {
    earlier.cutAt(moment);
    earlier.append(replan());
    timeline_ = std::move(earlier);
    cursor_ = timeline_.end();
}

Result<> Debugger::restartSearcher(WorldVersion& version, const AlgorithmChoice& choice, const Query& query) {
    if (version.searcher && version.searcherChoice == choice) {
        return version.searcher->restart(query);
    }
    return beginSearch(choice, version.map.searchSetting(&version.names), query).map([&](auto searcher) {
        version.searcher = std::move(searcher);
        version.searcherChoice = choice;
    });
}

Searcher& Debugger::searcherAt(std::size_t step) {
    const bool isAtOrJustBefore = searcherReplan_ == replan() && (step == searcherStep_ || step == searcherStep_ + 1) &&
                                  version_->searcher->isCurrent();
    if (isAtOrJustBefore) {
        if (step > searcherStep_) {
            version_->searcher->advance(1);
        }
    } else {
        if (version_->searcherChoice != replan()->choice) {
            insist(restartSearcher(*version_, replan()->choice, replan()->query));
        }
        insist(version_->searcher->resume(*replan(), step));
    }
    searcherReplan_ = replan();
    searcherStep_ = step;
    return *version_->searcher;
}

std::size_t Debugger::expansionsFromScratch() {
    if (fromScratch_.first.lock() != replan()) {
        const auto expanded =
            beginSearch(replan()->choice, version_->map.searchSetting(&version_->names), replan()->query)
                .map([](const std::unique_ptr<Searcher>& fresh) {
                    const Trace trace = fresh->record(Search::toTheEnd);
                    return trace.effortUpTo(trace.stepCount()).expanded;
                });
        fromScratch_ = {replan(), expanded.value_or(0)};
    }
    return fromScratch_.second;
}

Result<std::string> Debugger::verify() {
    if (const auto broken = searcherAt(cursor_.step).findBrokenInvariant()) {
        return failure(*broken);
    }
    return searcherAt(replan()->stepCount()).verify();
}

Result<> Debugger::replanFor(const ReplanRequest& request) {
    Query repairable = replan()->query;
    repairable.to = request.movesGoal ? request.query.to : repairable.to;
    const bool isNewPlan = request.isNewPlan || request.choice != replan()->choice ||
                           !request.choice.algorithm->info().repairs || !differOnlyInStart(repairable, request.query);
    if (!isNewPlan) {
        // The search must be put back to the cursor while the world is still as it was then.
        searcherAt(cursor_.step);
    }
    searcherReplan_.reset();
    std::vector<Action> edits = editsBetween(world().contents(), map_.checkOut(request.revision).contents);
    Result<> ready = applyEdits(version_->map.world, edits);
    if (ready && isNewPlan) {
        ready = restartSearcher(*version_, request.choice, request.query);
    } else if (ready && request.query.to != replan()->query.to) {
        ready = version_->searcher->moveGoal(request.query.to);
    }
    if (!ready) {
        showReplan();
        return ready;
    }
    if (Searcher& searcher = *version_->searcher; searcher.query().from != request.query.from) {
        searcher.moveStart(request.query.from);
    }
    version_->names.catchUp(world());
    record(request, isNewPlan, std::move(edits));
    return {};
}

Result<> Debugger::replanOn(BuiltMap built, const ReplanRequest& request) {
    NodeNames firstNames(built.world);
    auto made = std::make_shared<WorldVersion>(WorldVersion{versionCount_++, std::move(built), std::move(firstNames)});
    return restartSearcher(*made, request.choice, request.query).map([&] {
        // Painting a grid's walls needs a new world, but a search over its cells can be repaired all the same.
        const bool isRepair = timeline_.size() > 0 && !request.isNewPlan && request.choice == replan()->choice &&
                              request.query.agent == replan()->query.agent && made->searcher->carryOver(*snapshot_);
        version_ = std::move(made);
        record(request, !isRepair, {});
    });
}

Result<> Debugger::takeOver(Search& other, const ReplanRequest& request) {
    return restartSearcher(*version_, request.choice, request.query).map([&] {
        version_->searcher->takeOver(other);
        record(request, true, {});
    });
}

void Debugger::record(const ReplanRequest& request, bool isNewPlan, std::vector<Action> edits) {
    map_.checkOut(request.revision);
    Replan made{version_->searcher->record(request.steps),
                request.cause,
                request.revision,
                std::move(edits),
                version_,
                0,
                request.choice,
                isNewPlan};
    if (!isNewPlan) {
        made.repair = std::make_shared<const SearchRepair>(*snapshot_, made);
    }
    made.logged = request.logged;
    made.search = request.search;
    made.mismatch = findMismatch({made.status, made.route, "", {}}, request.expect).value_or("");
    if (timeline_.size() == 0 || replan()->version != version_) {
        made.worldSize = WorldView(world()).edgeCount() + SurfaceView(world()).faceCount();
    }
    if (timeline_.size() > 0) {
        timeline_.cutAt(cursor_);
    }
    timeline_.append(std::make_shared<const Replan>(std::move(made)));
    cursor_ = timeline_.end();
    searcherReplan_ = replan();
    searcherStep_ = cursor_.step;
    seek(cursor_);
}

} // namespace sightline
