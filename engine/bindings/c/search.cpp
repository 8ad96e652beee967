#include "bindings/c/handles.hpp"
#include "graph/world_state.hpp"

#include <algorithm>
#include <utility>

using namespace sightline;
using namespace sightline::c_api;

static_assert(static_cast<int>(Status::Pending) == SIGHTLINE_PENDING &&
              static_cast<int>(Status::Found) == SIGHTLINE_FOUND &&
              static_cast<int>(Status::NoPath) == SIGHTLINE_NO_PATH &&
              static_cast<int>(Status::StartBlocked) == SIGHTLINE_START_BLOCKED &&
              static_cast<int>(Status::GoalBlocked) == SIGHTLINE_GOAL_BLOCKED &&
              static_cast<int>(SearchEvent::Kind::StartChanged) == SIGHTLINE_START_CHANGED &&
              noNode == SIGHTLINE_NO_NODE && goalNumber == SIGHTLINE_GOAL_NODE);

namespace {

class EventKeeper final : public SearchObserver {
public:
    explicit EventKeeper(std::vector<sightline_event>& events) : events_(&events) {}

    void onEvent(const SearchEvent& event) override {
        events_->push_back({static_cast<int32_t>(event.kind), event.node, event.via, event.before, event.after});
    }

private:
    std::vector<sightline_event>* events_;
};

/// Throws unless the search can be used now.
sightline_search& usable(sightline_search* search) {
    given(search, "search")->shared->requireSearchable();
    return *search;
}

sightline_search begun(sightline_world* world, const Query& query) {
    SharedWorld& shared = *given(world, "world")->shared;
    shared.requireSearchable();
    return {world->shared, orThrow(Search::begin(shared.world, query)), std::to_string(++shared.searchesBegun),
            query.from, query.to};
}

/// Reading a route refines it, which can take longer than the search did. So it is read only if it may have changed.
void updateRoute(sightline_search& search, Status status) {
    const ChangeLog::Version version = internalsOf(search.shared->world).log().version();
    if (status == Status::Found && search.routeVersion == version) {
        return;
    }
    search.search.readRoute(search.route);
    toC(search.route.points, search.points);
    if (status == Status::Found) {
        search.routeVersion = version;
    } else {
        search.routeVersion.reset();
    }
}

} // namespace

sightline_search* sightline_search_begin(sightline_world* world, const sightline_agent* agent, sightline_vec3 from,
                                         sightline_vec3 to, double snap, sightline_error* error) {
    return created<sightline_search>(error, [&] {
        return begun(world, {toVec3(from), toVec3(to), given(agent, "agent")->profile, snap});
    });
}

sightline_search* sightline_search_create(sightline_world* world, const sightline_query* query,
                                          sightline_error* error) {
    return created<sightline_search>(error, [&] { return begun(world, toQuery(query)); });
}

sightline_search* sightline_search_copy(const sightline_search* search, sightline_error* error) {
    return created<sightline_search>(error, [&] {
        sightline_search copy = *given(search, "search");
        copy.name = std::to_string(++copy.shared->searchesBegun);
        return copy;
    });
}

bool sightline_search_restart(sightline_search* search, const sightline_query* query, sightline_error* error) {
    return succeeds(error, [&] {
        const Query own = toQuery(query);
        orThrow(usable(search).search.restart(own));
        search->start = own.from;
        search->goal = own.to;
        search->routeVersion.reset();
    });
}

bool sightline_search_move_goal(sightline_search* search, sightline_vec3 position, sightline_error* error) {
    return succeeds(error, [&] {
        if (std::exchange(given(search, "search")->goal, toVec3(position)) != toVec3(position)) {
            search->search.moveGoal(search->goal);
            search->routeVersion.reset();
        }
    });
}

bool sightline_search_move_start(sightline_search* search, sightline_vec3 position, sightline_error* error) {
    return succeeds(error, [&] {
        // A game may call this in every frame, so the route is kept if the position is the same.
        if (std::exchange(given(search, "search")->start, toVec3(position)) != toVec3(position)) {
            search->search.moveStart(search->start);
            search->routeVersion.reset();
        }
    });
}

sightline_status sightline_search_advance(sightline_search* search, size_t steps, sightline_error* error) {
    return guarded(error, SIGHTLINE_ERROR, [&] {
        usable(search).events.clear();
        EventKeeper keeper(search->events);
        const Status status = search->search.advance(steps, search->keepsEvents ? &keeper : nullptr);
        updateRoute(*search, status);
#if SIGHTLINE_HAS_FORMATS
        if (search->shared->recorder) {
            const std::scoped_lock turn(search->shared->recorderMutex);
            search->shared->recorder->note(search->search, search->name);
        }
#endif
        return static_cast<sightline_status>(status);
    });
}

sightline_answer sightline_search_advance_partial(sightline_search* search, size_t steps, sightline_error* error) {
    return answered(error, [&] {
        if (!usable(search).search.advancePartialRoute(steps)) {
            return false;
        }
        search->route = search->search.partialRoute();
        toC(search->route.points, search->points);
        return true;
    });
}

bool sightline_search_get_route(sightline_search* search, sightline_route* route, sightline_error* error) {
    return succeeds(error, [&] {
        const Route& own = given(search, "search")->route;
        search->links.clear();
        for (const LinkUse& link : own.links) {
            search->links.push_back({link.id.c_str(), link.point});
        }
        fill(route, "route",
             {0, search->points.data(), search->points.size(), search->links.data(), search->links.size(), own.length,
              own.cost, own.graphCost, toC(own.costByComponent, search->costs)});
    });
}

const sightline_vec3* sightline_search_points(const sightline_search* search, size_t* count) {
    const bool hasRoute = search != nullptr && !search->points.empty();
    if (count != nullptr) {
        *count = hasRoute ? search->points.size() : 0;
    }
    return hasRoute ? search->points.data() : nullptr;
}

double sightline_search_cost(const sightline_search* search) {
    if (search == nullptr) {
        return 0;
    }
    return search->route.cost;
}

const char* sightline_search_link_at(const sightline_search* search, size_t point) {
    if (search == nullptr) {
        return nullptr;
    }
    const auto link = std::ranges::find(search->route.links, point, &LinkUse::point);
    if (link == search->route.links.end()) {
        return nullptr;
    }
    return link->id.c_str();
}

const char* sightline_search_reason(sightline_search* search, sightline_error* error) {
    return guarded<const char*>(error, nullptr, [&] {
        std::string& reason = given(search, "search")->reason;
        search->shared->requireSearchable();
        reason = search->search.reason();
        return reason.c_str();
    });
}

size_t sightline_search_find_causes(sightline_search* search, sightline_error* error) {
    return guarded<size_t>(error, 0, [&] {
        search->causes.all = usable(search).search.causes();
        return search->causes.all.size();
    });
}

bool sightline_search_get_cause(sightline_search* search, size_t index, sightline_cause* cause,
                                sightline_error* error) {
    return succeeds(error, [&] { given(search, "search")->causes.get(index, cause); });
}

const char* sightline_search_warning(sightline_search* search, size_t index, sightline_error* error) {
    return guarded<const char*>(error, nullptr, [&]() -> const char* {
        const std::vector<std::string> warnings = usable(search).search.warnings();
        if (index >= warnings.size()) {
            return nullptr;
        }
        search->warning = warnings[index];
        return search->warning.c_str();
    });
}

bool sightline_search_get_effort(const sightline_search* search, sightline_effort* effort, sightline_error* error) {
    return succeeds(error, [&] {
        const Effort own = given(search, "search")->search.effort();
        fill(effort, "effort", {0, own.expanded, own.startEdgesPriced});
    });
}

bool sightline_search_keep_events(sightline_search* search, bool keeps, sightline_error* error) {
    return succeeds(error, [&] { given(search, "search")->keepsEvents = keeps; });
}

const sightline_event* sightline_search_events(const sightline_search* search, size_t* count) {
    const bool hasEvents = search != nullptr && !search->events.empty();
    if (count != nullptr) {
        *count = hasEvents ? search->events.size() : 0;
    }
    return hasEvents ? search->events.data() : nullptr;
}

void sightline_search_destroy(sightline_search* search) {
    delete search;
}
