#include "cli/values.h"

#include "base/limits.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

static const Magnitude LENGTHS[] = {
    {"px", 1}, {"pt", 96.0 / 72}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96}};

bool value_reject(Value value, const char *allowed)
{
    return error_set(value.error, ERROR_USAGE, "%s: '%s' is not allowed; give %s", value.option,
                     value.text, allowed);
}

bool value_pattern(Value value, GRegex **pattern)
{
    g_autoptr(GError) problem = NULL;
    g_clear_pointer(pattern, g_regex_unref);
    g_autofree char *text = g_utf8_make_valid(value.text, -1);
    *pattern = g_regex_new(text, 0, 0, &problem);
    return *pattern != NULL ||
           error_set(value.error, ERROR_USAGE, "%s: %s; give a Perl-style regular expression",
                     value.option, problem->message);
}

/* Reads a number and an optional unit, and returns the rest of `text`, or NULL. *unit is the unit's
 * size in px, or 0 if there is none. */
static const char *parse_length(const char *text, double *number, double *unit)
{
    const char *rest = parse_number(text, number);
    *unit = 0;
    for (size_t i = 0; rest != NULL && i < G_N_ELEMENTS(LENGTHS); i++) {
        if (g_str_has_prefix(rest, LENGTHS[i].name)) {
            *unit = LENGTHS[i].size;
            return rest + strlen(LENGTHS[i].name);
        }
    }
    return rest;
}

static bool check_page(Value value, double width, double height)
{
    g_autofree char *allowed =
        g_strdup_printf("a size within the limits of %dx%d and %dx%d px", LIMIT_PAGE_MIN_WIDTH,
                        LIMIT_PAGE_MIN_HEIGHT, LIMIT_PAGE_SIDE, LIMIT_PAGE_SIDE);
    return (width >= LIMIT_PAGE_MIN_WIDTH && height >= LIMIT_PAGE_MIN_HEIGHT &&
            fmax(width, height) <= LIMIT_PAGE_SIDE) ||
           value_reject(value, allowed);
}

bool value_page_size(Value value, double *width, double *height)
{
    double width_unit = 0;
    double height_unit = 0;
    const char *rest = parse_length(value.text, width, &width_unit);
    rest = rest != NULL && g_ascii_tolower(*rest) == 'x'
               ? parse_length(rest + 1, height, &height_unit)
               : NULL;
    if (rest == NULL || *rest != '\0') {
        return value_reject(value, "WIDTHxHEIGHT in px, pt, mm or in, such as 960x540 or 85x60mm");
    }
    const double either = fmax(1, fmax(width_unit, height_unit));
    *width *= width_unit > 0 ? width_unit : either;
    *height *= height_unit > 0 ? height_unit : either;
    return check_page(value, *width, *height);
}

bool value_page_width(Value value, double *width, double *height)
{
    double unit = 0;
    const char *rest = parse_length(value.text, width, &unit);
    if (rest == NULL || *rest != '\0') {
        return value_reject(value, "a width in pt, mm or in, attached, as in -e8in");
    }
    *width *= unit > 0 ? unit : LENGTHS[1].size;
    *height = *width * 2 / 3;
    return check_page(value, *width, *height);
}
