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

Breakdown breakdown_of_command(const char *command)
{
    const char *options = command != NULL ? strstr(command, "+RTS") : NULL;
    g_auto(GStrv) words = g_strsplit(text_or(options, ""), " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (strcmp(*word, "-hC") == 0) {
            return BREAKDOWN_COST_CENTRE;
        }
        for (Breakdown kind = BREAKDOWN_COST_CENTRE; kind < BREAKDOWN_COUNT; kind++) {
            if (strcmp(*word, NAMES[kind].flag) == 0) {
                return kind;
            }
        }
    }
    return BREAKDOWN_UNKNOWN;
}

Band band_keep(GStringChunk *pool, const Band *band)
{
    Band copy = {0};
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
