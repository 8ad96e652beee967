#include "bindings/c/handles.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

static_assert(static_cast<int>(Progress::Driven) == SIGHTLINE_DRIVEN &&
              static_cast<int>(LinkCrossing::Animated) == SIGHTLINE_CROSS_ANIMATED);

namespace {

Crowd& crowdOf(sightline_crowd* crowd) {
    given(crowd, "crowd")->shared->requireSearchable();
    return crowd->crowd;
}

Motion toMotion(const sightline_motion* motion) {
    const sightline_motion& own = definition(motion, "motion");
    if (own.linkCrossing < 0 || own.linkCrossing > SIGHTLINE_CROSS_ANIMATED) {
        throw Refusal(SIGHTLINE_INVALID_INPUT, "there is no link crossing " + std::to_string(own.linkCrossing));
    }
    return {own.speed,    own.acceleration,       own.stoppingDistance,
            own.priority, own.takesPartialRoutes, static_cast<LinkCrossing>(own.linkCrossing)};
}

PlanningBudget toBudget(size_t steps, double seconds) {
    if (!(seconds >= 0)) {
        throw Refusal(SIGHTLINE_INVALID_INPUT, "the budget must be 0 seconds or more");
    }
    const std::chrono::duration<double> most = PlanningBudget{}.time;
    return {steps, std::chrono::ceil<std::chrono::nanoseconds>(std::min(std::chrono::duration<double>(seconds), most))};
}

} // namespace

sightline_crowd* sightline_crowd_create(sightline_world* world, sightline_error* error) {
    return created<sightline_crowd>(error, [&] {
        given(world, "world")->shared->requireSearchable();
        return sightline_crowd{world->shared, Crowd(world->shared->world)};
    });
}

sightline_agent_id sightline_crowd_add(sightline_crowd* crowd, const sightline_query* query,
                                       const sightline_motion* motion, sightline_error* error) {
    return guarded<sightline_agent_id>(error, 0, [&] {
        const Motion own = toMotion(motion);
        const AgentId id = orThrow(crowdOf(crowd).add(toQuery(query), own.speed));
        if (Result<> set = crowd->crowd.setMotion(id, own); !set) {
            orThrow(crowd->crowd.remove(id));
            orThrow(std::move(set));
        }
        return static_cast<sightline_agent_id>(id);
    });
}

bool sightline_crowd_remove(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).remove(AgentId{id})); });
}

bool sightline_crowd_send(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 goal, sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).send(AgentId{id}, toVec3(goal))); });
}

bool sightline_crowd_get_motion(const sightline_crowd* crowd, sightline_agent_id id, sightline_motion* motion,
                                sightline_error* error) {
    return succeeds(error, [&] {
        const Motion own = orThrow(given(crowd, "crowd")->crowd.motion(AgentId{id}));
        fill(motion, "motion",
             {0, own.speed, own.acceleration, own.stoppingDistance, own.priority,
              static_cast<int32_t>(own.linkCrossing), own.takesPartialRoutes});
    });
}

bool sightline_crowd_set_motion(sightline_crowd* crowd, sightline_agent_id id, const sightline_motion* motion,
                                sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).setMotion(AgentId{id}, toMotion(motion))); });
}

bool sightline_crowd_stop(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).stop(AgentId{id})); });
}

bool sightline_crowd_resume(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).resume(AgentId{id})); });
}

bool sightline_crowd_warp(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 position,
                          sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).warp(AgentId{id}, toVec3(position))); });
}

bool sightline_crowd_drive(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 position,
                           sightline_vec2 velocity, sightline_error* error) {
    return succeeds(error, [&] {
        orThrow(crowdOf(crowd).drive(AgentId{id}, toVec3(position), {velocity.x, velocity.z}));
    });
}

bool sightline_crowd_finish_link(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return succeeds(error, [&] { orThrow(crowdOf(crowd).finishLink(AgentId{id})); });
}

bool sightline_crowd_set_label(sightline_crowd* crowd, sightline_agent_id id, const char* name, int32_t colour,
                               sightline_error* error) {
    return succeeds(error, [&] {
        AgentLabel label{given(name, "name")};
        if (colour >= 0) {
            label.colour = static_cast<std::uint32_t>(colour);
        }
        orThrow(given(crowd, "crowd")->crowd.setLabel(AgentId{id}, label));
    });
}

bool sightline_crowd_update(sightline_crowd* crowd, double seconds, size_t budgetSteps, double budgetSeconds,
                            sightline_crowd_frame* frame, sightline_error* error) {
    return succeeds(error, [&] {
        if (frame != nullptr) {
            definition(frame, "frame");
        }
        const CrowdFrame spent = crowdOf(crowd).update(seconds, toBudget(budgetSteps, budgetSeconds));
#if SIGHTLINE_HAS_FORMATS
        if (crowd->shared->recorder) {
            const std::scoped_lock lock(crowd->shared->recorderMutex);
            crowd->shared->recorder->note(crowd->crowd);
        }
#endif
        if (frame != nullptr) {
            fill(frame, "frame", {0, spent.work, std::chrono::duration<double>(spent.time).count(), spent.waiting});
        }
    });
}

bool sightline_crowd_get_agent(const sightline_crowd* crowd, sightline_agent_id id, sightline_crowd_agent* agent,
                               sightline_error* error) {
    return succeeds(error, [&] {
        const CrowdAgent own = orThrow(given(crowd, "crowd")->crowd.agent(AgentId{id}));
        fill(agent, "agent",
             {0, toC(own.position), toC(own.velocity), own.distanceLeft, own.secondsHeldUp,
              static_cast<int32_t>(own.progress), own.isWaiting, own.isOnLink, own.hasLeftLink, own.isRoutePartial});
    });
}

bool sightline_crowd_get_positions(const sightline_crowd* crowd, const sightline_agent_id* ids, size_t count,
                                   sightline_vec3* positions, sightline_error* error) {
    return succeeds(error, [&] {
        const Crowd& own = given(crowd, "crowd")->crowd;
        std::ranges::transform(given(ids, count, "ids"), given(positions, count, "positions").begin(),
                               [&](sightline_agent_id id) { return toC(orThrow(own.agent(AgentId{id})).position); });
    });
}

const sightline_vec3* sightline_crowd_route_left(sightline_crowd* crowd, sightline_agent_id id, size_t* count,
                                                 sightline_error* error) {
    return guarded<const sightline_vec3*>(error, nullptr, [&] {
        *given(count, "count") = 0;
        const std::vector<Vec3> points = orThrow(crowdOf(crowd).routeLeft(AgentId{id}));
        *count = points.size();
        return toC(points, crowd->points);
    });
}

sightline_answer sightline_crowd_get_link(sightline_crowd* crowd, sightline_agent_id id, sightline_link_ride* ride,
                                          sightline_error* error) {
    return answered(error, [&] {
        definition(ride, "ride");
        const std::optional<LinkRide> own = orThrow(crowdOf(crowd).link(AgentId{id}));
        if (own) {
            crowd->link = own->id;
            fill(ride, "ride", {0, crowd->link.c_str(), toC(own->from), toC(own->to)});
        }
        return own.has_value();
    });
}

const char* sightline_crowd_reason(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return guarded<const char*>(error, nullptr, [&] {
        crowd->reason = orThrow(crowdOf(crowd).reason(AgentId{id}));
        return crowd->reason.c_str();
    });
}

size_t sightline_crowd_find_causes(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error) {
    return guarded<size_t>(error, 0, [&] {
        crowd->causes.all = orThrow(crowdOf(crowd).causes(AgentId{id}));
        return crowd->causes.all.size();
    });
}

bool sightline_crowd_get_cause(sightline_crowd* crowd, size_t index, sightline_cause* cause, sightline_error* error) {
    return succeeds(error, [&] { given(crowd, "crowd")->causes.get(index, cause); });
}

void sightline_crowd_destroy(sightline_crowd* crowd) {
    delete crowd;
}
