/* Handles, points and errors. Include <sightline/sightline.h> instead of this. */
#ifndef SIGHTLINE_C_BASICS_H
#define SIGHTLINE_C_BASICS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sightline_map sightline_map;
typedef struct sightline_world sightline_world;
typedef struct sightline_agent sightline_agent;
typedef struct sightline_search sightline_search;
typedef struct sightline_spatial sightline_spatial;
typedef struct sightline_crowd sightline_crowd;

/* Y is up. */
typedef struct sightline_vec3 {
    double x, y, z;
} sightline_vec3;

/* A point seen from above. */
typedef struct sightline_vec2 {
    double x, z;
} sightline_vec2;

/* A cost or a weight by cost component, or a level by kind of access. */
typedef struct sightline_named_value {
    const char* name;
    double value;
} sightline_named_value;

typedef struct sightline_named_values {
    const sightline_named_value* items;
    size_t count;
} sightline_named_values;

/* `message` ends at its first zero. Read the code with sightline_error_code_of. */
typedef struct sightline_error {
    char message[512];
} sightline_error;

typedef enum sightline_error_code {
    SIGHTLINE_OK = 0,
    /* A value that makes no sense, such as a negative radius or an outline that crosses itself. */
    SIGHTLINE_INVALID_INPUT = 1,
    /* Nothing has that id, name or index. */
    SIGHTLINE_NOT_FOUND = 2,
    /* The call is not allowed just now, as in the middle of a batch of edits. */
    SIGHTLINE_WRONG_STATE = 3,
    SIGHTLINE_NULL_ARGUMENT = 4,
    /* A file could not be read, understood or written. */
    SIGHTLINE_FILE_ERROR = 5,
    /* The library was built without its formats, or is older than this header. */
    SIGHTLINE_UNSUPPORTED = 6,
    SIGHTLINE_OUT_OF_MEMORY = 7,
    SIGHTLINE_INTERNAL_ERROR = 8
} sightline_error_code;

/* What became of the last call that was given this error. */
sightline_error_code sightline_error_code_of(const sightline_error* error);

/* For a question that may have no answer. That is not an error. */
typedef enum sightline_answer { SIGHTLINE_REFUSED = -1, SIGHTLINE_NO = 0, SIGHTLINE_YES = 1 } sightline_answer;

/* Such as "1.0.0". */
const char* sightline_version(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
