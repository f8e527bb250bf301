/* Reads back the JSON of an answer, to draw it again or to compare a run with. Every schema
 * that has been released must stay readable here. */
#pragma once

#include "kinds/kind.h"

/* True if `start` looks like JSON, even with junk in front, which the parser will then report. */
bool stored_recognise(Bytes start);

/* Returns the stored answer and sets *kind, or returns NULL. The answer borrows nothing. */
Answer *stored_parse(Bytes json, const char *file, const ChartKind **kind, GError **error);
