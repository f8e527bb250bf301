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

bool value_choice(Value value, const char *const *names, unsigned *index)
{
    for (unsigned i = 0; names[i] != NULL; i++) {
        if (strcmp(names[i], value.text) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *allowed = g_strconcat("one of ", list, NULL);
    return value_reject(value, allowed);
}

bool value_choices(Value value, const char *const *names, unsigned *bits)
{
    g_auto(GStrv) parts = g_strsplit(value.text[0] != '\0' ? value.text : ",", ",", -1);
    *bits = 0;
    for (char **part = parts; *part != NULL; part++) {
        unsigned index = 0;
        if (!value_choice((Value){value.option, g_strstrip(*part), value.error}, names, &index)) {
            return false;
        }
        *bits |= 1U << index;
    }
    return true;
}

bool value_count(Value value, unsigned least, unsigned most, unsigned *count)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(value.text, 10, least, most, &number, NULL)) {
        *count = (unsigned)number;
        return true;
    }
    g_autofree char *allowed = g_strdup_printf("a whole number from %u to %u", least, most);
    return value_reject(value, allowed);
}

bool value_number(Value value, double least, double most, double *number)
{
    const char *rest = parse_number(value.text, number);
    g_autofree char *allowed = g_strdup_printf("a number from %g to %g", least, most);
    return (rest != NULL && *rest == '\0' && *number >= least && *number <= most) ||
           value_reject(value, allowed);
}

bool value_percent(Value value, double most, double *percent)
{
    g_autofree char *allowed = g_strdup_printf("a percentage from 0 to %.0f, such as 10%%", most);
    return (parse_percent(value.text, percent) && *percent <= most) || value_reject(value, allowed);
}

bool value_size(Value value, uint64_t least, uint64_t *bytes)
{
    return (parse_size(value.text, bytes) && *bytes >= least) ||
           value_reject(value, "a size such as 200M, 1.5GiB or 65536");
}

bool value_duration(Value value, double *seconds)
{
    return (parse_seconds(value.text, seconds) && *seconds >= 1e-6) ||
           value_reject(value, "a time above zero, such as 2.5, 200ms or 10min");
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

/* Reads a number and any unit. *unit is its px, or 0 if there is none. */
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
