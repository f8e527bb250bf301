/* Series over time as members of a JSON object. stored.h reads them back. */
#pragma once

#include "kinds/kind.h"

enum { JSON_SCHEMA = 1 };

extern const char *const LEAK_CHECK_NAMES[]; /* by GrowthCheck, ending in NULL */

/* Adds a kind's own members to a band's. */
typedef void (*PutBand)(const Answer *answer, const Series *band, JsonWriter *json);

/* Writes the members that all charts over time share. `put_band` may be NULL. */
void put_series_fields(const Answer *answer, const char *unit, PutBand put_band, JsonWriter *json);

void put_remarks(JsonWriter *json, const Answer *answer);
void put_source(JsonWriter *json, const char *file, const Origin *origin);
void put_peak(JsonWriter *json, uint64_t value, double time);

/* Writes "growth_per_s", unless the rate is unknown. */
void put_growth_rate(JsonWriter *json, const Answer *answer, Growth growth);
