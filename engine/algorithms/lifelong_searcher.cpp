#include "algorithms/lifelong_searcher.hpp"

#include "algorithms/grid_search.hpp"
#include "algorithms/lifelong_state.hpp"
#include "algorithms/registry.hpp"
#include "algorithms/second_opinion.hpp"
#include "platform/clock.hpp"

namespace sightline::lifelong {

CellSearcher::CellSearcher(Root root, const SearchSetting& setting, const GridOptions& options)
    : root_(root), setting_(setting), options_(options) {
    if (canOverestimate(options, *setting.lattice)) {
        options_.heuristic = Heuristic::Octile;
        warnings_.emplace_back("a repair needs a consistent heuristic, and with these moves the Manhattan distance is "
                               "not one, so the octile distance is used");
    }
}

Result<CellGraph> CellSearcher::readWorld(const AgentProfile& agent) {
    const WorldState& world = internalsOf(*setting_.world);
    return CellGraph::create(world, *setting_.lattice, agent, options_).map([&](CellGraph cells) {
        version_ = world.log().version();
        return cells;
    });
}

Result<> CellSearcher::restart(const Query& query) {
    if (!search_ || hasWorldChanged() || query.agent != query_.agent) {
        auto cells = readWorld(query.agent);
        if (!cells) {
            return failure(cells.error().message);
        }
        search_ = std::make_unique<CellSearch>(std::move(*cells), root_);
    }
    search_->restore({});
    query_ = query;
    hasEnds_ = false;
    expandedBefore_ = search_->expanded();
    return {};
}

void CellSearcher::moveStart(Vec3 position) {
    query_.from = position;
    hasEnds_ = false;
}

Result<> CellSearcher::moveGoal(Vec3 position) {
    query_.to = position;
    hasEnds_ = false;
    return {};
}

void CellSearcher::catchUp() {
    if (hasWorldChanged()) {
        // The agent has been accepted before, and no edit changes the regions that decide that.
        search_->follow(readWorld(query_.agent).value(), query_.from, query_.to);
    } else if (!hasEnds_) {
        search_->setEnds(query_.from, query_.to);
    }
    hasEnds_ = true;
}

Status CellSearcher::advance(std::size_t steps) {
    catchUp();
    std::vector<TraceEvent> events;
    const Status status = search_->advance(steps, closedBefore_ ? &events : nullptr);
    for (const TraceEvent& event : events) {
        if (event.kind->role == EventKind::Role::Expansion) {
            expandedSince_.insert(search_->values().cells[event.node].cell);
        }
    }
    return status;
}

Reuse CellSearcher::takeReuse() {
    const std::set<Cell> before = std::exchange(closedBefore_, std::nullopt).value_or(std::set<Cell>{});
    std::set<Cell>& closed = closedBefore_.emplace();
    for (const CellValues& each : search_->values().cells) {
        if (each.g < infinity) {
            closed.insert(each.cell);
        }
    }
    Reuse reuse;
    for (const Cell cell : before) {
        reuse.redone += static_cast<std::size_t>(expandedSince_.contains(cell));
        reuse.kept += static_cast<std::size_t>(!expandedSince_.contains(cell) && closed.contains(cell));
    }
    expandedSince_.clear();
    return reuse;
}

std::string CellSearcher::reason() {
    return reasonOnGrid(advance(0), 0);
}

Trace CellSearcher::record(std::size_t steps) {
    const auto began = Clock::now();
    catchUp();
    Values first = search_->values();
    Trace trace;
    std::vector<TraceEvent> events;
    trace.status = search_->advance(steps, &events);
    trace.route = route();
    trace.micros = microsSince(began);
    trace.setEvents(std::move(events));
    for (const CellValues& reached : std::span(search_->values().cells).subspan(first.cells.size())) {
        first.cells.push_back({reached.cell, reached.position, reached.h});
    }
    trace.first = std::make_shared<State>(std::move(first));
    trace.query = query_;
    trace.start = middleOfCellAt(*setting_.lattice, query_.from);
    trace.goal = middleOfCellAt(*setting_.lattice, query_.to);
    trace.warnings = warnings_;
    return trace;
}

Result<> CellSearcher::resume(const Trace& trace, std::size_t step) {
    return restart(trace.query).map([&] {
        search_->restore(State::valuesOf(*trace.snapshotAt(step)));
        catchUp();
    });
}

bool CellSearcher::carryOver(const Snapshot& earlier) {
    if (!search_->restore(State::valuesOf(earlier))) {
        return false;
    }
    search_->follow(readWorld(query_.agent).value(), query_.from, query_.to);
    hasEnds_ = true;
    return true;
}

std::optional<std::string> CellSearcher::findBrokenInvariant() {
    catchUp();
    if (const auto cell = search_->findWrongRhs()) {
        return labelOf(nameOfCell(*cell)) +
               " breaks an invariant: rhs is the least that a neighbour's g and the move to it add up to";
    }
    return std::nullopt;
}

Result<std::string> CellSearcher::verify() {
    return verifyAgainst({&dijkstraAlgorithm(), options_}, setting_, *this);
}

Failure CellSearcher::explainFailure() {
    return explainFailureOnGrid(setting_, *this);
}

} // namespace sightline::lifelong
