/* A map and its graph. The functions do the same as in world.hpp. Include <sightline/sightline.h> instead of this. */
#ifndef SIGHTLINE_C_WORLD_H
#define SIGHTLINE_C_WORLD_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each list holds pointers, so that the structs can grow. */
typedef struct sightline_edits {
    size_t size;
    const sightline_area* const* obstacles;
    size_t obstacleCount;
    const sightline_area* const* zones;
    size_t zoneCount;
    const sightline_link* const* links;
    size_t linkCount;
    const char* const* removedObstacles;
    size_t removedObstacleCount;
    const char* const* removedZones;
    size_t removedZoneCount;
    const char* const* removedLinks;
    size_t removedLinkCount;
} sightline_edits;

static inline sightline_edits sightline_default_edits(void) {
    const sightline_edits edits = {sizeof(sightline_edits), NULL, 0, NULL, 0, NULL, 0, NULL, 0, NULL, 0, NULL, 0};
    return edits;
}

typedef struct sightline_summary {
    size_t size;
    size_t faces;
    double area;
    size_t islands;
    size_t nodes;
    size_t edges;
    bool isGraphBounded;
} sightline_summary;

typedef struct sightline_region {
    size_t size;
    sightline_named_values costs;
    sightline_named_values requirements;
} sightline_region;

typedef enum sightline_list {
    SIGHTLINE_OBSTACLES = 0,
    SIGHTLINE_ZONES = 1,
    SIGHTLINE_LINKS = 2,
    SIGHTLINE_SUB_GRAPHS = 3,
    SIGHTLINE_REGIONS = 4,
    SIGHTLINE_COMPONENTS = 5
} sightline_list;

sightline_world* sightline_world_build(const sightline_map* map, sightline_error* error);
/* 0 threads means every core, which is what sightline_world_build uses. */
sightline_world* sightline_world_build_on(const sightline_map* map, uint32_t threads, sightline_error* error);
/* Each `set` adds the object, or changes the one with its id. That keeps all that the call is not given: whether it is
 * enabled, its reach, and a link's other costs, requirements and radius limit. An outline covers the floor at about
 * height `y`. If `y` leaves the object's range of heights, the range moves with it. */
bool sightline_world_set_obstacle(sightline_world* world, const char* id, const sightline_vec2* outline,
                                  size_t cornerCount, double y, sightline_error* error);
bool sightline_world_set_zone(sightline_world* world, const char* id, const char* region, const sightline_vec2* outline,
                              size_t cornerCount, double y, sightline_error* error);
/* `cost` is in the map's first component. */
bool sightline_world_set_link(sightline_world* world, const char* id, sightline_vec3 from, sightline_vec3 to,
                              double cost, bool oneWay, sightline_error* error);
/* Each `put` adds the object, or replaces all of the one with its id. */
bool sightline_world_put_obstacle(sightline_world* world, const sightline_area* obstacle, sightline_error* error);
bool sightline_world_put_zone(sightline_world* world, const sightline_area* zone, sightline_error* error);
bool sightline_world_put_link(sightline_world* world, const sightline_link* link, sightline_error* error);
/* Every search starts again, and agents are no longer prepared. */
bool sightline_world_set_region_costs(sightline_world* world, const char* region, const sightline_named_value* costs,
                                      size_t count, sightline_error* error);
/* A disabled obstacle is an open door. */
bool sightline_world_enable_obstacle(sightline_world* world, const char* id, bool enabled, sightline_error* error);
bool sightline_world_enable_link(sightline_world* world, const char* id, bool enabled, sightline_error* error);
bool sightline_world_remove_obstacle(sightline_world* world, const char* id, sightline_error* error);
bool sightline_world_remove_zone(sightline_world* world, const char* id, sightline_error* error);
bool sightline_world_remove_link(sightline_world* world, const char* id, sightline_error* error);
/* Makes all the edits or, if one would fail, none. */
bool sightline_world_edit(sightline_world* world, const sightline_edits* edits, sightline_error* error);
/* The edits between these two calls update the graph once, at the end, which is quicker than doing so for each. An
 * edit that fails is left out. No search may begin or advance in between. */
bool sightline_world_begin_edits(sightline_world* world, sightline_error* error);
bool sightline_world_end_edits(sightline_world* world, sightline_error* error);
/* Works out now what makes this agent's searches fast. Call it while a level loads. It must not overlap an edit. */
bool sightline_world_prepare(sightline_world* world, const sightline_agent* agent, sightline_error* error);
bool sightline_world_prepare_on(sightline_world* world, const sightline_agent* agent, uint32_t threads,
                                sightline_error* error);
/* Records the world's searches and crowds from now on. A search with no name goes by its number among all that the
 * world has begun, from "1". It drops any earlier recording. Fails if the library was built without its formats. Like
 * an edit, this and saving must not overlap a search. */
bool sightline_world_start_recording(sightline_world* world, sightline_error* error);
/* Ends the recording, once it is written to NAME.jsonl with the map beside it. */
bool sightline_world_save_recording(sightline_world* world, const char* path, sightline_error* error);

bool sightline_world_summary(const sightline_world* world, sightline_summary* summary, sightline_error* error);
/* Returns how many floors there are at the point, and writes the heights of up to `capacity`, lowest first. */
size_t sightline_world_floor_heights(const sightline_world* world, double x, double z, double* heights, size_t capacity,
                                     sightline_error* error);
/* The id or name of an item of a sightline_list. NULL past the last. It lasts until the next edit. */
const char* sightline_world_name(const sightline_world* world, int32_t list, size_t index);
/* What these four point to lasts until the next of them, or the next edit. So only one thread may use them at a time.
 * The first is for the obstacles, the zones and the sub-graphs. */
bool sightline_world_get_area(sightline_world* world, int32_t list, const char* id, sightline_area* area,
                              sightline_error* error);
bool sightline_world_get_link(sightline_world* world, const char* id, sightline_link* link, sightline_error* error);
bool sightline_world_get_region(sightline_world* world, const char* name, sightline_region* region,
                                sightline_error* error);
/* The surface as triangles, for drawing. */
bool sightline_world_get_surface(sightline_world* world, sightline_mesh* mesh, sightline_error* error);
void sightline_world_destroy(sightline_world* world);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
