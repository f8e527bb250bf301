/* Takes one line of a .hp file apart. */
#pragma once

#include "base/units.h"
#include "profile/store/band_run.h"

Bytes line_trim_end(Bytes text);

/* What follows `count` bytes and any blanks. */
Bytes line_after(Bytes text, size_t count);

/* The text without a byte-order mark or leading blanks. */
Bytes line_without_mark(Bytes text);

bool line_take_keyword(Bytes line, const char *keyword, Bytes *rest);
GString *line_unquoted(Bytes text);

/* Parses seconds, written with a decimal point or comma. */
bool line_parse_time(Bytes text, Nanos *time);

/* Splits a line into a label and the number that ends it; false if it has no such number, or begins
 * or ends a sample. A number far above LIMIT_TOTAL becomes UINT64_MAX. */
bool line_split_band(Bytes line, Bytes *label, uint64_t *value);

typedef struct {
    BandRun run;
    const uint8_t *starts[BAND_RUN + 1]; /* of each line, and of what follows the last */
} BandLines;

/* Parses the lines at the start of `text`, for as long as they are bands of the usual form. */
void band_lines_parse(Bytes text, const Identities *known, BandLines *lines);
