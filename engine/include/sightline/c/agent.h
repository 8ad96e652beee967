/* An agent's profile. Include <sightline/sightline.h> instead of this. */
#ifndef SIGHTLINE_C_AGENT_H
#define SIGHTLINE_C_AGENT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sightline_profile {
    size_t size;
    double radius;
    sightline_named_values weights;
    sightline_named_values access;
    /* The limits of its body. Each is -1 if it is not set. */
    double height;
    double maxClimb;
    double maxSlope;
} sightline_profile;

static inline sightline_profile sightline_default_profile(void) {
    const sightline_profile profile = {sizeof(sightline_profile), 0, {NULL, 0}, {NULL, 0}, -1, -1, -1};
    return profile;
}

sightline_agent* sightline_agent_from_profile(const sightline_profile* profile, sightline_error* error);
/* What it points to lasts until the agent is changed, or this is called on it again. */
bool sightline_agent_get_profile(sightline_agent* agent, sightline_profile* profile, sightline_error* error);
/* Every weight starts at 1, and every level of access at 0. */
sightline_agent* sightline_agent_create(double radius, sightline_error* error);
/* One of the agents of a map that was read from a file. */
sightline_agent* sightline_agent_from_map(const sightline_map* map, const char* name, sightline_error* error);
bool sightline_agent_set_weight(sightline_agent* agent, const char* component, double weight, sightline_error* error);
bool sightline_agent_set_access(sightline_agent* agent, const char* access, double level, sightline_error* error);
/* The limits of the agent's body. One that is not set is that of the map's bake. A search fails unless the world was
 * built for this body, or for a less able one: see docs/baking.md. */
bool sightline_agent_set_height(sightline_agent* agent, double height, sightline_error* error);
bool sightline_agent_set_max_climb(sightline_agent* agent, double climb, sightline_error* error);
bool sightline_agent_set_max_slope(sightline_agent* agent, double degrees, sightline_error* error);
/* Makes the worlds that are built from the map serve this agent's body too. It fails for a baked map, which serves the
 * agents and bodies that its file lists. */
bool sightline_map_add_body(sightline_map* map, const sightline_agent* agent, sightline_error* error);
void sightline_agent_destroy(sightline_agent* agent);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
