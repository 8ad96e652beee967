/* Questions about the ground, as in spatial_query.hpp. Include <sightline/sightline.h> instead of this. */
#ifndef SIGHTLINE_C_SPATIAL_H
#define SIGHTLINE_C_SPATIAL_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sightline_contact_kind {
    SIGHTLINE_WALL = 0,
    SIGHTLINE_OBSTACLE = 1,
    SIGHTLINE_LOCKED_GROUND = 2
} sightline_contact_kind;

typedef struct sightline_contact {
    size_t size;
    /* A sightline_contact_kind. */
    int32_t kind;
    sightline_vec3 point;
    sightline_vec2 normal;
    double distance;
    const char* id;
} sightline_contact;

typedef struct sightline_ground {
    size_t size;
    sightline_vec3 point;
    const char* region;
    const char* zone;
    double rate;
} sightline_ground;

typedef struct sightline_graph {
    size_t size;
    const sightline_vec3* nodes;
    size_t nodeCount;
    /* Two indices into `nodes` for each edge. */
    const uint32_t* edges;
    size_t edgeCount;
} sightline_graph;

/* A query writes its results only if it answers SIGHTLINE_YES. What they point to lasts until the next query. */
sightline_spatial* sightline_spatial_create(sightline_world* world, const sightline_agent* agent,
                                            sightline_error* error);
sightline_answer sightline_spatial_ground_at(sightline_spatial* spatial, sightline_vec3 point, sightline_ground* ground,
                                             sightline_error* error);
sightline_answer sightline_spatial_nearest_point(sightline_spatial* spatial, sightline_vec3 point, double within,
                                                 sightline_vec3* nearest, sightline_error* error);
sightline_answer sightline_spatial_nearest_wall(sightline_spatial* spatial, sightline_vec3 point, double within,
                                                sightline_contact* contact, sightline_error* error);
/* This and the rest answer SIGHTLINE_NO if the agent cannot stand at `from`. `contact` is written if `isBlocked` is
 * true. */
sightline_answer sightline_spatial_raycast(sightline_spatial* spatial, sightline_vec3 from, sightline_vec3 to,
                                           sightline_vec3* end, bool* isBlocked, sightline_contact* contact,
                                           sightline_error* error);
sightline_answer sightline_spatial_move_along_surface(sightline_spatial* spatial, sightline_vec3 from,
                                                      sightline_vec3 to, sightline_vec3* end, sightline_error* error);
sightline_answer sightline_spatial_connects(sightline_spatial* spatial, sightline_vec3 from, sightline_vec3 to,
                                            double snap, sightline_error* error);
sightline_answer sightline_spatial_best_goal(sightline_spatial* spatial, sightline_vec3 from,
                                             const sightline_vec3* goals, size_t goalCount, double snap, size_t* index,
                                             double* cost, sightline_error* error);
/* `within` may be infinite. */
sightline_answer sightline_spatial_random_point(sightline_spatial* spatial, sightline_vec3 from, uint64_t seed,
                                                double within, sightline_vec3* point, sightline_error* error);
bool sightline_spatial_get_graph(sightline_spatial* spatial, sightline_graph* graph, sightline_error* error);
void sightline_spatial_destroy(sightline_spatial* spatial);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
