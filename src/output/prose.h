/* A chart in words and tables. */
#pragma once

#include "output/format.h"

WriteChart write_text, write_markdown;
