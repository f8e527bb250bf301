/* A process that we started, and all that descend from it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Family Family;

Family *family_new(uint32_t root);
void family_free(Family *family);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Family, family_free)

/* The ids of the members that exist now, as uint32_t, the root among them. The array is valid until
 * the next call. It is cheap enough to call every few milliseconds. */
const GArray *family_members(Family *family);
