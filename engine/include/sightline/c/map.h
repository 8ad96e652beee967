/* What a world is built from. The fields mean the same as in map.hpp. Include <sightline/sightline.h> instead of this.
 */
#ifndef SIGHTLINE_C_MAP_H
#define SIGHTLINE_C_MAP_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "basics.h"

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sightline_footing {
    double headroom, slope, step;
} sightline_footing;

#define SIGHTLINE_OPEN_GROUND UINT32_MAX

typedef struct sightline_mesh {
    size_t size;
    const sightline_vec3* vertices;
    size_t vertexCount;
    /* The vertex indices of all the faces, one face after another. */
    const uint32_t* corners;
    size_t faceCount;
    /* The next three have one item for each face, or are NULL. Without `cornerCounts`, the faces are triangles. */
    const uint32_t* cornerCounts;
    /* An index into `regionNames`, or SIGHTLINE_OPEN_GROUND. */
    const uint32_t* regions;
    const sightline_footing* footings;
    const char* const* regionNames;
    size_t regionCount;
    bool isWelded;
} sightline_mesh;

typedef struct sightline_settings {
    size_t size;
    double maxSlope;
    double weldDistance;
    double erodedBy;
    /* These two are 0 for the default. */
    double borderSpacing;
    double interiorSpacing;
    bool textbook;
    bool full;
} sightline_settings;

/* An obstacle, a zone or a sub-graph. It covers the floor that comes within `reach` of `y` inside its outline. */
typedef struct sightline_area {
    size_t size;
    const char* id;
    const sightline_vec2* outline;
    size_t cornerCount;
    double y;
    double reach;
    /* It leaves out the faces that lie wholly outside this range of heights. Both are infinite for no limit. */
    double low;
    double high;
    /* For a zone. */
    const char* region;
    /* For an obstacle. */
    bool enabled;
    bool isHole;
} sightline_area;

typedef struct sightline_link {
    size_t size;
    const char* id;
    sightline_vec3 from;
    sightline_vec3 to;
    sightline_named_values costs;
    sightline_named_values requirements;
    /* Infinite for no limit. */
    double maxRadius;
    bool oneWay;
    bool enabled;
} sightline_link;

static inline sightline_mesh sightline_default_mesh(void) {
    const sightline_mesh mesh = {sizeof(sightline_mesh), NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, 0, false};
    return mesh;
}

static inline sightline_settings sightline_default_settings(void) {
    const sightline_settings settings = {sizeof(sightline_settings), 89, 0.001, 0, 0, 0, false, false};
    return settings;
}

static inline sightline_area sightline_default_area(void) {
    const sightline_area area = {sizeof(sightline_area), NULL, NULL, 0, 0, 1, -HUGE_VAL, HUGE_VAL, NULL, true, false};
    return area;
}

static inline sightline_link sightline_default_link(void) {
    const sightline_link link = {
        sizeof(sightline_link), NULL, {0, 0, 0}, {0, 0, 0}, {NULL, 0}, {NULL, 0}, HUGE_VAL, false, true};
    return link;
}

/* `corners` has three vertex indices for each triangle. */
sightline_map* sightline_map_create(const sightline_vec3* vertices, size_t vertexCount, const uint32_t* corners,
                                    size_t triangleCount, sightline_error* error);
sightline_map* sightline_map_from_mesh(const sightline_mesh* mesh, sightline_error* error);
/* Reads any map that the editor opens. Fails if the library was built without its formats. */
sightline_map* sightline_map_read(const char* path, sightline_error* error);
/* What was odd about the file, such as a misspelt key. NULL past the last. It lasts as long as the map. */
const char* sightline_map_warning(const sightline_map* map, size_t index);
/* Sets a region's cost for a unit of length. Open ground costs 1 in "distance". New names are added. */
bool sightline_map_set_cost(sightline_map* map, const char* region, const char* component, double cost,
                            sightline_error* error);
/* Closes a region to agents with less than this level of access. */
bool sightline_map_set_requirement(sightline_map* map, const char* region, const char* access, double level,
                                   sightline_error* error);
/* Puts a run of the map's faces in a region that has been given a cost. */
bool sightline_map_set_region(sightline_map* map, size_t firstFace, size_t faceCount, const char* region,
                              sightline_error* error);
/* The name of one of the file's agents. NULL past the last. It lasts as long as the map. */
const char* sightline_map_agent_name(const sightline_map* map, size_t index);
bool sightline_map_get_settings(const sightline_map* map, sightline_settings* settings, sightline_error* error);
bool sightline_map_set_settings(sightline_map* map, const sightline_settings* settings, sightline_error* error);
/* Replaces the list of cost components. Open ground costs 1 in the first. */
bool sightline_map_set_components(sightline_map* map, const char* const* names, size_t count, sightline_error* error);
/* What these add is checked when a world is built. */
bool sightline_map_add_obstacle(sightline_map* map, const sightline_area* obstacle, sightline_error* error);
bool sightline_map_add_zone(sightline_map* map, const sightline_area* zone, sightline_error* error);
bool sightline_map_add_link(sightline_map* map, const sightline_link* link, sightline_error* error);
bool sightline_map_add_sub_graph(sightline_map* map, const sightline_area* subGraph, sightline_error* error);
void sightline_map_destroy(sightline_map* map);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
