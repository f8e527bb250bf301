/* A tree of holders as JSON, both ways, and as CSV. */
#pragma once

#include "base/csv_writer.h"
#include "base/json_writer.h"
#include "profile/holders.h"

#include <jansson.h>

/* `before` is the baseline's rows by their keys, and may be NULL. */
void holders_put_fields(const Holders *holders, GHashTable *before, JsonWriter *json);
void holders_put_rows(const Holders *holders, GHashTable *before, CsvWriter *csv);

/* Returns the tree in `root`, or NULL if it is incomplete or its sizes do not add up. */
Holders *holders_from_json(const json_t *root);
