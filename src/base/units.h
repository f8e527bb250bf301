/* Quantities as people read and type them. Nothing here depends on the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Nanos;

#define NANOS_PER_SECOND 1e9

typedef enum { UNIT_BYTES, UNIT_BYTES_PER_SECOND, UNIT_COUNT, UNIT_PERCENT } Unit;

/* Returned by value, so that `show_bytes(n).text` can be an argument. */
typedef struct {
    char text[64];
} Shown;

/* A multiple of a base unit, such as {"MiB", 1048576}. */
typedef struct {
    const char *name;
    double size;
} Magnitude;

/* Formats into a Shown. The result is cut to fit, so do not use it for text from a log. */
Shown shown(const char *format, ...) G_GNUC_PRINTF(1, 2);

Magnitude size_magnitude(double bytes, bool decimal); /* KiB, MiB…, or kB, MB… if `decimal` */
Magnitude time_magnitude(double seconds);
Magnitude duration_magnitude(double nanos); /* µs, ms or s */

const char *sign_of(double value); /* "+", "−" or "" */
Shown show_bytes(double bytes);    /* 27.1 MiB */
Shown show_in(double value, Magnitude unit);
Shown show_count(uint64_t count);                                      /* 15,180,553 */
Shown show_counted(uint64_t count, const char *one, const char *many); /* 1,200 bands */
Shown show_seconds(double seconds);                                    /* 0.42 s, 12.5 min */
Shown show_percent(double fraction);                                   /* 43% */
Shown show_percent_change(double fraction);
Shown show_quantity(double value, Unit unit);

/* At most `decimals` places, without trailing zeros. */
Shown show_decimal(double value, int decimals);

/* Reads the unsigned decimal number that starts `text`. Returns what follows it and any spaces,
 * or NULL if there is no such number. */
const char *parse_number(const char *text, double *number);

/* "200M", "1.5 GiB", "64mb". Every multiple is binary, as in GHC's own flags. */
bool parse_size(const char *text, uint64_t *bytes);

/* "1.5", "1.5s", "200ms", "2min", "1h". */
bool parse_seconds(const char *text, double *seconds);

/* "10" or "10%". */
bool parse_percent(const char *text, double *percent);
