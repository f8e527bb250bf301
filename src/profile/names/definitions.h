/* The cost centres and info tables that a log defines, to be looked up once it has been read. */
#pragma once

#include "profile/profile.h"

/* Any member may be empty. */
typedef struct {
    const char *name, *closure_type, *type, *label, *module, *location;
} Provenance;

typedef struct Definitions Definitions;

/* What lookups return belongs to `profile`. */
Definitions *definitions_new(Profile *profile);
void definitions_free(Definitions *definitions);
/* Makes `profile` the owner of what later lookups return. */
void definitions_serve(Definitions *definitions, Profile *profile);

/* How many undefined cost centres were looked up since the last definitions_serve. */
size_t definitions_missing(const Definitions *definitions);

size_t definitions_count(const Definitions *definitions);

/* `texts` are the label, module and location. False if `id` is already something else. */
bool definitions_add_cost_centre(Definitions *definitions, uint32_t id, const Bytes texts[3],
                                 bool caf);

/* `six_strings` are the members of Provenance in order, each ending in NUL. */
void definitions_add_info_table(Definitions *definitions, uint64_t address, Bytes six_strings);

/* The cost centre with this id. An undefined id gets one named "cost centre ID". */
const CostCentre *definitions_cost_centre(Definitions *definitions, uint32_t id);

/* Decides which cost centres are the program's own. Call it once all are defined. */
void definitions_find_own(Definitions *definitions);
/* Maps each label to its CostCentre, preferring the program's own to a library's. A label that is
 * still ambiguous maps to NULL. */
GHashTable *definitions_by_label(const Definitions *definitions);

/* Fills *table; false if `address` is undefined or 0. From GHC 10 the address is an id, and 0
 * stands for every table that has no entry. */
bool definitions_info_table(Definitions *definitions, uint64_t address, Provenance *table);
