/* Agents that walk and avoid each other, as in crowd.hpp. Include <sightline/sightline.h> instead of this. */
#ifndef SIGHTLINE_C_CROWD_H
#define SIGHTLINE_C_CROWD_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "search.h"

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It is never 0, and a crowd never gives out the same one twice. */
typedef uint32_t sightline_agent_id;

typedef enum sightline_progress {
    SIGHTLINE_TRAVELLING = 0,
    SIGHTLINE_ARRIVED = 1,
    SIGHTLINE_FAILED = 2,
    SIGHTLINE_STOPPED = 3,
    SIGHTLINE_DRIVEN = 4
} sightline_progress;

typedef enum sightline_link_crossing {
    SIGHTLINE_CROSS_STRAIGHT = 0,
    SIGHTLINE_CROSS_INSTANTLY = 1,
    SIGHTLINE_CROSS_ANIMATED = 2
} sightline_link_crossing;

typedef struct sightline_motion {
    size_t size;
    double speed;
    double acceleration;
    double stoppingDistance;
    int32_t priority;
    /* A sightline_link_crossing. */
    int32_t linkCrossing;
    bool takesPartialRoutes;
} sightline_motion;

static inline sightline_motion sightline_default_motion(void) {
    const sightline_motion motion = {sizeof(sightline_motion), 1, HUGE_VAL, 0, 0, SIGHTLINE_CROSS_STRAIGHT, false};
    return motion;
}

typedef struct sightline_crowd_agent {
    size_t size;
    sightline_vec3 position;
    sightline_vec2 velocity;
    double distanceLeft;
    double secondsHeldUp;
    /* A sightline_progress. */
    int32_t progress;
    bool isWaiting;
    bool isOnLink;
    bool hasLeftLink;
    bool isRoutePartial;
} sightline_crowd_agent;

typedef struct sightline_link_ride {
    size_t size;
    const char* id;
    sightline_vec3 from;
    sightline_vec3 to;
} sightline_link_ride;

/* What one update spent on planning. */
typedef struct sightline_crowd_frame {
    size_t size;
    size_t work;
    double seconds;
    size_t waiting;
} sightline_crowd_frame;

sightline_crowd* sightline_crowd_create(sightline_world* world, sightline_error* error);
/* Returns 0 if it fails. */
sightline_agent_id sightline_crowd_add(sightline_crowd* crowd, const sightline_query* query,
                                       const sightline_motion* motion, sightline_error* error);
bool sightline_crowd_remove(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
bool sightline_crowd_send(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 goal, sightline_error* error);
bool sightline_crowd_get_motion(const sightline_crowd* crowd, sightline_agent_id id, sightline_motion* motion,
                                sightline_error* error);
bool sightline_crowd_set_motion(sightline_crowd* crowd, sightline_agent_id id, const sightline_motion* motion,
                                sightline_error* error);
bool sightline_crowd_stop(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
bool sightline_crowd_resume(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
bool sightline_crowd_warp(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 position,
                          sightline_error* error);
bool sightline_crowd_drive(sightline_crowd* crowd, sightline_agent_id id, sightline_vec3 position,
                           sightline_vec2 velocity, sightline_error* error);
bool sightline_crowd_finish_link(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
/* How a recording or a live link shows the agent. `colour` is 0xRRGGBB, or negative for none. */
bool sightline_crowd_set_label(sightline_crowd* crowd, sightline_agent_id id, const char* name, int32_t colour,
                               sightline_error* error);
/* Plans until either budget runs out, and then moves everyone on by `seconds`. For no limit, give SIGHTLINE_TO_THE_END
 * and infinity. `frame` may be NULL. */
bool sightline_crowd_update(sightline_crowd* crowd, double seconds, size_t budgetSteps, double budgetSeconds,
                            sightline_crowd_frame* frame, sightline_error* error);
bool sightline_crowd_get_agent(const sightline_crowd* crowd, sightline_agent_id id, sightline_crowd_agent* agent,
                               sightline_error* error);
/* Writes one position for each id, which saves a binding a call for each. */
bool sightline_crowd_get_positions(const sightline_crowd* crowd, const sightline_agent_id* ids, size_t count,
                                   sightline_vec3* positions, sightline_error* error);

/* What each of the rest points to lasts until it is called again. */
const sightline_vec3* sightline_crowd_route_left(sightline_crowd* crowd, sightline_agent_id id, size_t* count,
                                                 sightline_error* error);
/* The link that the agent is on, or else the last one that it crossed. */
sightline_answer sightline_crowd_get_link(sightline_crowd* crowd, sightline_agent_id id, sightline_link_ride* ride,
                                          sightline_error* error);
const char* sightline_crowd_reason(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
size_t sightline_crowd_find_causes(sightline_crowd* crowd, sightline_agent_id id, sightline_error* error);
bool sightline_crowd_get_cause(sightline_crowd* crowd, size_t index, sightline_cause* cause, sightline_error* error);
void sightline_crowd_destroy(sightline_crowd* crowd);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
