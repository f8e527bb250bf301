#include "base/notation.h"

#include "base/text.h"

#include <math.h>

static void set_unit(char unit[UNIT_NAME_BYTES], const char *name)
{
    g_autofree char *printable = text_printable(text_or(name, ""));
    g_strlcpy(unit, printable, UNIT_NAME_BYTES);
    const char *end = NULL;
    g_utf8_validate(unit, -1, &end);
    unit[end - unit] = '\0';
}

Notation notation_for(Along along, const char *value_unit, const char *along_unit)
{
    Notation notation = {.along =
                             along_unit != NULL && along != ALONG_CENSUSES ? ALONG_OTHER : along};
    set_unit(notation.value_unit, value_unit);
    set_unit(notation.along_unit, along_unit);
    return notation;
}

Shown show_value(const Notation *notation, double value)
{
    if (notation->durations && value >= 0.9995 * NANOS_PER_SECOND &&
        value < 9.995 * NANOS_PER_SECOND) {
        return shown("%.2f s", value / NANOS_PER_SECOND);
    }
    if (notation_in_bytes(notation)) {
        return show_in(value, notation_magnitude(notation, value));
    }
    const Shown count = show_count((uint64_t)llround(value));
    return notation->bare_counts ? count : shown("%s %s", count.text, notation->value_unit);
}

Shown show_value_change(const Notation *notation, double value)
{
    return shown("%s%s", sign_of(round(value)), show_value(notation, fabs(value)).text);
}

Shown show_moment(const Notation *notation, double place)
{
    if (notation->along == ALONG_OTHER) {
        return shown("%s %s", show_decimal(place, 2).text, notation->along_unit);
    }
    if (notation->along == ALONG_BYTES) {
        return shown("%s allocated", show_in(place, notation_magnitude(notation, place)).text);
    }
    return notation->along == ALONG_CENSUSES ? shown("no. %.0f", place) : show_seconds(place);
}

Shown show_rate(const Notation *notation, double rate)
{
    if (isnan(rate)) {
        return (Shown){""};
    }
    if (notation->along == ALONG_OTHER) {
        return shown("%s/%s", show_value_change(notation, rate).text, notation->along_unit);
    }
    const bool slow = fabs(rate) < 100 && rate != 0;
    return shown("%s/%s", show_value_change(notation, slow ? rate * 3600 : rate).text,
                 slow ? "h" : "s");
}
