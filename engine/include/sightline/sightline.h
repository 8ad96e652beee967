/* Sightline's C API. Link to Sightline::C. docs/languages.md explains how it differs from the C++ one.
 *
 * A function that can fail returns NULL or false, and says why in `error` unless that is NULL. A NULL argument is such
 * a failure. Text is UTF-8. Arguments are copied, and objects may be destroyed in any order.
 *
 * A struct that begins with `size` may gain fields in later releases. Start one that you fill in from its
 * sightline_default_ function. For one that the library fills in, set `size` to the struct's sizeof first. */
#ifndef SIGHTLINE_H
#define SIGHTLINE_H

#include "c/agent.h"
#include "c/basics.h"
#include "c/crowd.h"
#include "c/live.h"
#include "c/map.h"
#include "c/search.h"
#include "c/spatial.h"
#include "c/world.h"

#endif
