#include "profile/band.h"

#include <string.h>

static const BreakdownNames NAMES[BREAKDOWN_COUNT] = {
    [BREAKDOWN_UNKNOWN] = {"unknown", NULL, "-h"},
    [BREAKDOWN_COST_CENTRE] = {"cost-centre", "cost centre", "-hc"},
    [BREAKDOWN_MODULE] = {"module", "module", "-hm"},
    [BREAKDOWN_DESCRIPTION] = {"closure-description", "closure description", "-hd"},
    [BREAKDOWN_TYPE] = {"type", "type", "-hy"},
    [BREAKDOWN_RETAINER] = {"retainer", "retainer", "-hr"},
    [BREAKDOWN_BIOGRAPHY] = {"biography", "biography", "-hb"},
    [BREAKDOWN_CLOSURE_TYPE] = {"closure-type", "closure type", "-hT"},
    [BREAKDOWN_INFO_TABLE] = {"info-table", "info table", "-hi"},
    [BREAKDOWN_ERA] = {"era", "era", "-he"},
};

const BreakdownNames *breakdown_names(Breakdown breakdown)
{
    return &NAMES[breakdown];
}

char *band_brief_title(const Band *band)
{
    g_autofree char *title = g_strconcat(band_title(band), band->has_namesake ? " of " : NULL,
                                         band->field[FIELD_MODULE], NULL);
    return text_abridge(title, NAME_CHARACTERS);
}

Band band_keep(GStringChunk *pool, const Band *band)
{
    Band copy = {.cut = band->cut, .has_namesake = band->has_namesake};
    for (Field field = 0; field < FIELD_COUNT; field++) {
        copy.field[field] = text_keep(pool, band->field[field]);
    }
    return copy;
}

Band band_named(const char *key, const char *label, const char *detail)
{
    return (Band){.field = {[FIELD_KEY] = key,
                            [FIELD_FAMILY] = key,
                            [FIELD_LABEL] = label,
                            [FIELD_DETAIL] = detail}};
}

uint64_t band_line(const Band *band)
{
    if (band->field[FIELD_FILE] == NULL || band->field[FIELD_LOCATION] == NULL) {
        return 0;
    }
    const char *span = band->field[FIELD_LOCATION] + strlen(band->field[FIELD_FILE]);
    return g_ascii_strtoull(span + strspn(span, ":("), NULL, 10);
}

char *band_place(const Band *band)
{
    if (band->field[FIELD_OWN_PLACE] != NULL) {
        return g_strdup(band->field[FIELD_OWN_PLACE]);
    }
    const uint64_t line = band_line(band);
    return line > 0 ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, band->field[FIELD_FILE], line)
                    : NULL;
}
