/* All the numbers of a chart. docs/json.md is the contract. */
#pragma once

#include "output/format.h"

WriteChart write_json;
