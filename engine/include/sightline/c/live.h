/* The live link, through which the editor attaches to a running game. Include <sightline/sightline.h> instead of this.
 */
#ifndef SIGHTLINE_C_LIVE_H
#define SIGHTLINE_C_LIVE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sightline_live sightline_live;

typedef struct sightline_live_options {
    size_t size;
    /* An editor that gives this token may edit the world. If it is NULL or empty, none may. */
    const char* token;
    /* The IP address to listen on. Anyone who can reach it can watch. NULL stands for 127.0.0.1. */
    const char* address;
    /* With 0, the system chooses a free one. The default is 7447. */
    uint16_t port;
} sightline_live_options;

sightline_live_options sightline_default_live_options(void);

/* `options` may be NULL. A world can have one link. Like an edit, opening or destroying it must not overlap a search.
 */
sightline_live* sightline_live_open(sightline_world* world, const sightline_live_options* options,
                                    sightline_error* error);
/* Makes the edits that editors have sent, and returns how many. Call it once a frame, where an edit is safe. */
size_t sightline_live_apply_edits(sightline_live* live, sightline_error* error);
uint16_t sightline_live_port(const sightline_live* live);
bool sightline_live_is_attached(const sightline_live* live);
void sightline_live_destroy(sightline_live* live);

/* What a live link and a recording call the search. */
bool sightline_search_set_name(sightline_search* search, const char* name, sightline_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
