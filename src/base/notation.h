/* How the two quantities of a chart are written: its values, and the places along its axis. */
#pragma once

#include "base/units.h"

typedef enum {
    ALONG_SECONDS,

    ALONG_CENSUSES,
    ALONG_BYTES, /* allocated; rates are still for each second */
    ALONG_OTHER, /* a unit that a .hp file declares */
} Along;

enum { UNIT_NAME_BYTES = 20 };

/* A zeroed Notation means values in bytes, along an axis of seconds. */
typedef struct {
    Along along;
    char value_unit[UNIT_NAME_BYTES]; /* empty for bytes */
    char along_unit[UNIT_NAME_BYTES]; /* for ALONG_OTHER */
    bool bare_counts;                 /* show_value omits value_unit, since the chart states it */
    bool durations;                   /* the values are nanoseconds */
    bool decimal;                     /* multiples of 1000 bytes */
} Notation;

/* `value_unit` and `along_unit` are text from a log, or NULL for bytes and for the unit of
 * `along`. */
Notation notation_for(Along along, const char *value_unit, const char *along_unit);

static inline bool notation_in_bytes(const Notation *notation)
{
    return notation->value_unit[0] == '\0';
}

static inline Magnitude notation_magnitude(const Notation *notation, double bytes)
{
    if (notation->durations) {
        return duration_magnitude(bytes);
    }
    return size_magnitude(bytes, notation->decimal);
}

Shown show_value(const Notation *notation, double value);        /* 27.1 MiB */
Shown show_value_change(const Notation *notation, double value); /* +1.2 MiB */
Shown show_moment(const Notation *notation, double place);       /* 0.42 s */
/* "+3.8 MiB/s"; empty for NaN. */
Shown show_rate(const Notation *notation, double rate);
