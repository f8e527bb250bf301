/* Reads back the JSON of an answer, to draw it again or to compare a run with. Every schema
 * that has been released must stay readable here. */
#pragma once

#include "kinds/kind.h"

/* Also accepts JSON with junk in front, so that the parser can report the junk. */
bool stored_recognise(Bytes start);

/* The answer owns all that it refers to. */
Answer *stored_parse(Bytes json, const char *file, const ChartKind **kind, GError **error);
