#include "c_api/handles.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

static_assert(static_cast<int>(Status::Pending) == SIGHTLINE_PENDING &&
              static_cast<int>(Status::Found) == SIGHTLINE_FOUND &&
              static_cast<int>(Status::NoPath) == SIGHTLINE_NO_PATH &&
              static_cast<int>(Status::StartBlocked) == SIGHTLINE_START_BLOCKED &&
              static_cast<int>(Status::GoalBlocked) == SIGHTLINE_GOAL_BLOCKED);

sightline_search* sightline_search_begin(sightline_world* world, const sightline_agent* agent, sightline_vec3 from,
                                         sightline_vec3 to, double snap, sightline_error* error) {
    return created<sightline_search>(error, [&] {
        SharedWorld& shared = *given(world, "world")->shared;
        const Query query{toVec3(from), toVec3(to), given(agent, "agent")->profile, snap};
        return sightline_search{world->shared, orThrow(Search::begin(shared.world, query)),
                                std::to_string(++shared.searchesBegun)};
    });
}

bool sightline_search_move_start(sightline_search* search, sightline_vec3 position, sightline_error* error) {
    return succeeds(error, [&] { given(search, "search")->search.moveStart(toVec3(position)); });
}

sightline_status sightline_search_advance(sightline_search* search, size_t steps, sightline_error* error) {
    return guarded(error, SIGHTLINE_ERROR, [&] {
        const Status status = given(search, "search")->search.advance(steps);
        search->search.readRoute(search->route);
        search->points.clear();
        for (const Vec3 point : search->route.points) {
            search->points.push_back({point.x, point.y, point.z});
        }
#if SIGHTLINE_HAS_FORMATS
        if (search->shared->recorder) {
            const std::scoped_lock turn(search->shared->recorderMutex);
            search->shared->recorder->note(search->search, search->name);
        }
#endif
        return static_cast<sightline_status>(status);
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
    return search != nullptr ? search->route.cost : 0;
}

const char* sightline_search_link_at(const sightline_search* search, size_t point) {
    if (search == nullptr) {
        return nullptr;
    }
    const auto link = std::ranges::find(search->route.links, point, &LinkUse::point);
    return link != search->route.links.end() ? link->id.c_str() : nullptr;
}

const char* sightline_search_reason(sightline_search* search, sightline_error* error) {
    return guarded<const char*>(error, nullptr, [&] {
        std::string& reason = given(search, "search")->reason;
        reason = search->search.reason();
        return reason.c_str();
    });
}

void sightline_search_destroy(sightline_search* search) {
    delete search;
}
