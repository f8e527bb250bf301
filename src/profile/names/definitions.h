/* The cost centres and info tables that a log defines, to be looked up once it has been read. */
#pragma once

#include "profile/profile.h"

/* Any member may be empty. */
typedef struct {
    const char *name, *closure_type, *type, *label, *module, *location;
} InfoTable;

typedef struct Definitions Definitions;

/* What lookups return belongs to `profile`. */
Definitions *definitions_new(Profile *profile);
void definitions_free(Definitions *definitions);
/* From now on, what lookups return belongs to this profile. */
void definitions_serve(Definitions *definitions, Profile *profile);

/* How many cost centres were looked up since then, but are not defined. */
size_t definitions_missing(const Definitions *definitions);

size_t definitions_count(const Definitions *definitions);

/* `texts` are the label, module and location. False if `id` is already something else. */
bool definitions_add_cost_centre(Definitions *definitions, uint32_t id, const Bytes texts[3],
                                 bool caf);

/* `six_strings` are the members of InfoTable in order, each ending in NUL. */
void definitions_add_info_table(Definitions *definitions, uint64_t address, Bytes six_strings);

/* An id that was never defined gets a name made from its number. */
const CostCentre *definitions_cost_centre(Definitions *definitions, uint32_t id);

/* Once all are defined: decides which cost centres are the program's own. */
void definitions_find_own(Definitions *definitions);
/* From a label to its CostCentre, or to NULL where several have it and no one of them is the
 * program's own. */
GHashTable *definitions_by_label(const Definitions *definitions);

/* From GHC 10 the address is an id, and 0 stands for every table that has no entry. */
bool definitions_info_table(Definitions *definitions, uint64_t address, InfoTable *table);
