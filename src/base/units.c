#include "base/units.h"

#include "base/limits.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { PREFIX_COUNT = 7 };

Shown shown(const char *format, ...)
{
    Shown result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Magnitude size_magnitude(double bytes, bool decimal)
{
    static const char *const BINARY[PREFIX_COUNT] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    static const char *const DECIMAL[PREFIX_COUNT] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    const double base = decimal ? 1000 : 1024;
    size_t power = 0;
    double size = 1;
    while (power + 1 < PREFIX_COUNT && bytes >= size * (base - 0.5)) {
        size *= base;
        power++;
    }
    return (Magnitude){decimal ? DECIMAL[power] : BINARY[power], size};
}

Magnitude duration_magnitude(double nanos)
{
    if (nanos >= 999.5e6) {
        return (Magnitude){"s", 1e9};
    }
    return nanos >= 999.5e3 ? (Magnitude){"ms", 1e6} : (Magnitude){"µs", 1e3};
}

Magnitude time_magnitude(double seconds)
{
    if (seconds >= 3 * 3600) {
        return (Magnitude){"h", 3600};
    }
    return seconds >= 300 ? (Magnitude){"min", 60} : (Magnitude){"s", 1};
}

Shown show_in(double value, Magnitude unit)
{
    return shown("%.*f %s", unit.size > 1 && value / unit.size < 99.95 ? 1 : 0, value / unit.size,
                 unit.name);
}

Shown show_bytes(double bytes)
{
    return show_in(bytes, size_magnitude(bytes, false));
}

const char *sign_of(double value)
{
    if (value == 0) {
        return "";
    }
    return value > 0 ? "+" : "−";
}

Shown show_count(uint64_t count)
{
    const Shown digits = shown("%" PRIu64, count);
    const size_t length = strlen(digits.text);
    Shown result = {{0}};
    for (size_t from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0) {
            result.text[to++] = ',';
        }
        result.text[to++] = digits.text[from];
    }
    return result;
}

Shown show_counted(uint64_t count, const char *one, const char *many)
{
    return shown("%s %s", show_count(count).text, count == 1 ? one : many);
}

Shown show_decimal(double value, int decimals)
{
    Shown result = shown("%.*f", decimals, value);
    if (strchr(result.text, '.') != NULL) {
        size_t length = strlen(result.text);
        while (result.text[length - 1] == '0') {
            length--;
        }
        result.text[result.text[length - 1] == '.' ? length - 1 : length] = '\0';
    }
    return result;
}

Shown show_seconds(double seconds)
{
    const Magnitude unit = time_magnitude(seconds);
    const double value = seconds / unit.size;
    int decimals = value < 10 ? 2 : 1;
    if (value > 0 && value < 0.1) {
        decimals = MIN(9, 1 - (int)floor(log10(value)));
    }
    return shown("%s %s", show_decimal(value, decimals).text, unit.name);
}

Shown show_percent(double fraction)
{
    const double percent = 100 * fraction;
    if (percent > 0 && percent < 0.05) {
        return shown("<0.1%%");
    }
    return shown("%s%%", show_decimal(percent, percent < 99.95 ? 1 : 0).text);
}

Shown show_percent_change(double fraction)
{
    return shown("%s%s", sign_of(round(1000 * fraction)),
                 show_percent(fabs(round(1000 * fraction)) / 1000).text);
}

Shown show_quantity(double value, Unit unit)
{
    switch (unit) {
    case UNIT_BYTES_PER_SECOND:
        return shown("%s/s", show_bytes(value).text);
    case UNIT_COUNT:
        return show_count((uint64_t)llround(value));
    case UNIT_PERCENT:
        return show_percent(value / 100);
    case UNIT_BYTES:
        break;
    }
    return show_bytes(value);
}

const char *parse_number(const char *text, double *number)
{
    /* strtod alone would also take signs, "nan", and the "0x" of a size such as 0x540. */
    const size_t length = strspn(text, "0123456789.");
    g_autofree char *digits = g_strndup(text, length);
    char *end = NULL;
    *number = g_ascii_strtod(digits, &end);
    if (length == 0 || *end != '\0' || !isfinite(*number)) {
        return NULL;
    }
    return text + length + strspn(text + length, " ");
}

bool parse_size(const char *text, uint64_t *bytes)
{
    static const char PREFIXES[] = "kmgtp";
    double number = 0;
    const char *unit = parse_number(text, &number);
    if (unit == NULL) {
        return false;
    }
    const char *prefix = *unit != '\0' ? strchr(PREFIXES, g_ascii_tolower(*unit)) : NULL;
    if (prefix != NULL) {
        number = ldexp(number, 10 * (int)(prefix - PREFIXES + 1));
        unit += g_ascii_tolower(unit[1]) == 'i' ? 2 : 1;
    }
    if ((*unit != '\0' && g_ascii_strcasecmp(unit, "b") != 0) || number > (double)LIMIT_TOTAL) {
        return false;
    }
    *bytes = (uint64_t)llround(number);
    return true;
}

bool parse_seconds(const char *text, double *seconds)
{
    static const Magnitude UNITS[] = {{"", 1},   {"s", 1},    {"ms", 1e-3}, {"min", 60},
                                      {"m", 60}, {"h", 3600}, {"d", 86400}};
    double number = 0;
    const char *unit = parse_number(text, &number);
    for (size_t i = 0; unit != NULL && i < G_N_ELEMENTS(UNITS); i++) {
        if (strcmp(unit, UNITS[i].name) == 0) {
            *seconds = number * UNITS[i].size;
            return *seconds <= (double)LIMIT_TIME / NANOS_PER_SECOND;
        }
    }
    return false;
}

bool parse_percent(const char *text, double *percent)
{
    const char *unit = parse_number(text, percent);
    return unit != NULL && (*unit == '\0' || strcmp(unit, "%") == 0) && *percent <= 1e9;
}
