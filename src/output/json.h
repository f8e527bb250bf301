/* All the numbers of a chart. docs/json.md is the contract. */
#pragma once

#include "output/format.h"

WriteChart write_json;

/* The member "gates", from an array of Verdict. */
void put_verdicts(JsonWriter *json, const GArray *verdicts);
