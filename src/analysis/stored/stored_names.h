/* How the choices and names in hp2chart's own JSON are read back. A member that is missing or
 * unknown gives the first choice. */
#pragma once

#include "analysis/compare/summary.h"
#include "base/json_writer.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The member for each field of a band's name, or NULL if it has none. */
extern const char *const JSON_FIELD_NAMES[FIELD_COUNT];

const char *member_text(const json_t *object, const char *member);
bool member_is(const json_t *object, const char *member, const char *text);
/* `names` ends in NULL. */
unsigned member_choice(const json_t *object, const char *member, const char *const *names);
double member_amount(const json_t *object, const char *member); /* from 0 to LIMIT_TOTAL */
uint64_t member_count(const json_t *object, const char *member);
Trend member_trend(const json_t *object, const char *member);

/* The member "runtime", and the way back from the object that has it. */
void put_runtime(JsonWriter *json, const RuntimeFigures *figures);
RuntimeFigures stored_runtime(const json_t *object);

/* Strings belong to `pool`. The band's key is NULL if the object has none. */
Origin stored_origin(GStringChunk *pool, const json_t *source);
Band stored_band(GStringChunk *pool, const json_t *object);

/* The pace of a run and how it ended, as members that stored_origin reads. */
void put_conditions(JsonWriter *json, const Origin *origin);

void put_coverage(JsonWriter *json, Coverage coverage);
Coverage stored_coverage(const json_t *object);
