/* Finding and repairing a route. The functions do the same as in search.hpp. Include <sightline/sightline.h> instead of
 * this. */
#ifndef SIGHTLINE_C_SEARCH_H
#define SIGHTLINE_C_SEARCH_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sightline_status {
    SIGHTLINE_ERROR = -1,
    SIGHTLINE_PENDING = 0,
    SIGHTLINE_FOUND = 1,
    SIGHTLINE_NO_PATH = 2,
    SIGHTLINE_START_BLOCKED = 3,
    SIGHTLINE_GOAL_BLOCKED = 4
} sightline_status;

#define SIGHTLINE_TO_THE_END SIZE_MAX

typedef enum sightline_replanner {
    SIGHTLINE_SCRATCH_ALL = 0,
    SIGHTLINE_SCRATCH_LAZY = 1,
    SIGHTLINE_INCREMENTAL_ALL = 2,
    SIGHTLINE_INCREMENTAL = 3
} sightline_replanner;

typedef struct sightline_query {
    size_t size;
    sightline_vec3 from;
    sightline_vec3 to;
    /* NULL for a point with no access. */
    const sightline_agent* agent;
    double snap;
    /* A sightline_replanner. */
    int32_t replanner;
    bool refine;
} sightline_query;

static inline sightline_query sightline_default_query(void) {
    const sightline_query query = {sizeof(sightline_query), {0, 0, 0}, {0, 0, 0}, NULL, 0, SIGHTLINE_INCREMENTAL, true};
    return query;
}

/* A route takes this link from `points[point]` to the next point. */
typedef struct sightline_link_use {
    const char* id;
    size_t point;
} sightline_link_use;

typedef struct sightline_route {
    size_t size;
    const sightline_vec3* points;
    size_t pointCount;
    const sightline_link_use* links;
    size_t linkCount;
    double length;
    double cost;
    double graphCost;
    sightline_named_values costByComponent;
} sightline_route;

typedef enum sightline_cause_kind {
    SIGHTLINE_CAUSE_NONE = 0,
    SIGHTLINE_CAUSE_OFF_SURFACE = 1,
    SIGHTLINE_CAUSE_IN_OBSTACLE = 2,
    SIGHTLINE_CAUSE_CRAMPED = 3,
    SIGHTLINE_CAUSE_FORBIDDEN_GROUND = 4,
    SIGHTLINE_CAUSE_NARROW_GAP = 5,
    SIGHTLINE_CAUSE_NARROW_LINK = 6,
    SIGHTLINE_CAUSE_MISSING_ACCESS = 7,
    SIGHTLINE_CAUSE_ONE_WAY_LINK = 8,
    SIGHTLINE_CAUSE_UNUSABLE_LINK = 9,
    SIGHTLINE_CAUSE_SEALED_BY_OBSTACLE = 10,
    SIGHTLINE_CAUSE_SEPARATE_FLOORS = 11,
    SIGHTLINE_CAUSE_BARRIER = 12,
    SIGHTLINE_CAUSE_UNKNOWN = 13
} sightline_cause_kind;

typedef struct sightline_cause {
    size_t size;
    /* A sightline_cause_kind. */
    int32_t kind;
    bool hasPlace;
    sightline_vec3 place;
    const char* const* ids;
    size_t idCount;
    /* -1 unless it is a narrow place. */
    double radiusLimit;
    size_t way;
} sightline_cause;

typedef struct sightline_effort {
    size_t size;
    size_t expanded;
    size_t startEdgesPriced;
} sightline_effort;

typedef enum sightline_event_kind {
    SIGHTLINE_SETTLED = 0,
    SIGHTLINE_RETRACTED = 1,
    SIGHTLINE_PRICED = 2,
    SIGHTLINE_RULED_OUT = 3,
    SIGHTLINE_RHS_CHANGED = 4,
    SIGHTLINE_START_CHANGED = 5
} sightline_event_kind;

#define SIGHTLINE_NO_NODE UINT32_MAX
#define SIGHTLINE_GOAL_NODE (UINT32_MAX - 1)

typedef struct sightline_event {
    /* A sightline_event_kind. */
    int32_t kind;
    uint32_t node;
    uint32_t via;
    double before;
    double after;
} sightline_event;

/* Does no searching yet. An end where the agent cannot stand moves by up to `snap` to where it can. */
sightline_search* sightline_search_begin(sightline_world* world, const sightline_agent* agent, sightline_vec3 from,
                                         sightline_vec3 to, double snap, sightline_error* error);
/* The same, with all of a query's settings. */
sightline_search* sightline_search_create(sightline_world* world, const sightline_query* query, sightline_error* error);
sightline_search* sightline_search_copy(const sightline_search* search, sightline_error* error);
/* Starts afresh, and reuses the memory. If it fails, the old search stands. */
bool sightline_search_restart(sightline_search* search, const sightline_query* query, sightline_error* error);
/* Keeps the work that still leads to the new goal. */
bool sightline_search_move_goal(sightline_search* search, sightline_vec3 position, sightline_error* error);
bool sightline_search_move_start(sightline_search* search, sightline_vec3 position, sightline_error* error);
/* Catches up with the world's edits, then takes at most this many steps. If the search has ended, and neither the
 * start nor the world has changed since, it does no work. */
sightline_status sightline_search_advance(sightline_search* search, size_t steps, sightline_error* error);
/* After an advance has failed, takes at most this many steps towards the route to the reachable place that is nearest
 * to the goal. Once it answers SIGHTLINE_YES, that is the search's route. It is empty if the start is blocked. */
sightline_answer sightline_search_advance_partial(sightline_search* search, size_t steps, sightline_error* error);
/* These four describe the route that the last advance found. With none, or for NULL, they give 0 or NULL. What they
 * point to lasts until the next advance. */
bool sightline_search_get_route(sightline_search* search, sightline_route* route, sightline_error* error);
const sightline_vec3* sightline_search_points(const sightline_search* search, size_t* count);
double sightline_search_cost(const sightline_search* search);
/* The id of the link that leads from this point to the next, or NULL if that leg is walked. */
const char* sightline_search_link_at(const sightline_search* search, size_t point);
/* Why the last advance failed, or "". It can take as long as several searches, and lasts until it is asked again. */
const char* sightline_search_reason(sightline_search* search, sightline_error* error);
/* The same as data, and as slow. It returns how many causes there are, and keeps them until it is called again. */
size_t sightline_search_find_causes(sightline_search* search, sightline_error* error);
bool sightline_search_get_cause(sightline_search* search, size_t index, sightline_cause* cause, sightline_error* error);
/* What may be a surprise about the ends. NULL past the last. It lasts until it is asked again. */
const char* sightline_search_warning(sightline_search* search, size_t index, sightline_error* error);
bool sightline_search_get_effort(const sightline_search* search, sightline_effort* effort, sightline_error* error);
/* While this is on, each advance keeps its events, and sightline_search_events gives them until the next. */
bool sightline_search_keep_events(sightline_search* search, bool keeps, sightline_error* error);
const sightline_event* sightline_search_events(const sightline_search* search, size_t* count);
void sightline_search_destroy(sightline_search* search);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
