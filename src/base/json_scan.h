/* Finds the members of a JSON object without building it, for files of very many lines. It checks
 * only that strings and brackets close. */
#pragma once

#include "base/text.h"

typedef struct {
    const uint8_t *at, *end;
    bool closed; /* the object has ended, and nothing follows it */
} JsonScanner;

JsonScanner json_scan(Bytes object);
/* Gives the next member: its name without the quotes, and its value as it is written. Returns false
 * at the end, or at anything unexpected. */
bool json_scan_member(JsonScanner *scanner, Bytes *name, Bytes *value);

/* Each takes a value as it is written. NULL, or NaN, if it is of another type. */
char *json_scanned_string(Bytes value);
double json_scanned_number(Bytes value);
