/* All the numbers of a chart. docs/json.md is the contract. */
#pragma once

#include "output/writer.h"

WriteChart write_json;

/* Writes the verdicts as the member "gates". */
void put_verdicts(JsonWriter *json, const Judgement *judgement);
