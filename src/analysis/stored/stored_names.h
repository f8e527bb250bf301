/* Writes and reads the values that a chart's JSON and a history both store. */
#pragma once

#include "analysis/compare/summary.h"
#include "base/json_members.h"
#include "base/json_writer.h"

/* The member for each field of a band's name, or NULL if it has none. */
extern const char *const JSON_FIELD_NAMES[FIELD_COUNT];

Trend member_trend(const json_t *object, const char *member);

/* These write the member "runtime", and read it from the object that has it. */
void put_runtime(JsonWriter *json, const RuntimeFigures *figures);
RuntimeFigures stored_runtime(const json_t *object);

/* Strings belong to `pool`. The band's key is NULL if the object has none. */
Origin stored_origin(GStringChunk *pool, const json_t *source);
Band stored_band(GStringChunk *pool, const json_t *object);

/* The pace of a run and how it ended, as members that stored_origin reads. */
void put_conditions(JsonWriter *json, const Origin *origin);

void put_coverage(JsonWriter *json, Coverage coverage);
Coverage stored_coverage(const json_t *object);
