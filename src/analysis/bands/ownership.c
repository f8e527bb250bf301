#include "analysis/bands/ownership.h"

#include "analysis/query/patterns.h"
#include "profile/names/naming.h"
#include "profile/names/own_code.h"

static bool is_picked(const GRegex *pattern, const char *module, const char *location)
{
    return g_regex_match(pattern, module, 0, NULL) || pattern_matches_file(pattern, location);
}

uint32_t band_own_frame(const Band *band, const GRegex *pattern)
{
    uint32_t frame = 0;
    for (; frame < band->depth; frame++) {
        const CostCentre *centre = band->stack[frame];
        if (pattern != NULL ? is_picked(pattern, centre->module, centre->location) : centre->own) {
            break;
        }
    }
    return frame;
}

bool band_is_own(const Band *band, const GRegex *pattern)
{
    const char *module = text_or(band->field[FIELD_MODULE], "");
    const char *location = text_or(band->field[FIELD_LOCATION], "");
    if (band->stack != NULL) {
        return band->depth > 0 && band_own_frame(band, pattern) == 0;
    }
    if (pattern != NULL) {
        return is_picked(pattern, module, location);
    }
    return g_strcmp0(band->field[FIELD_PACKAGE], "main") == 0 || own_module(module, location, "");
}

void band_find_own_caller(GStringChunk *pool, Band *band, const GRegex *pattern)
{
    const uint32_t frame = band_own_frame(band, pattern);
    if (frame > 0 && frame < band->depth) {
        const Band caller = naming_stack(pool, band->stack + frame, 1);
        band->field[FIELD_OWN_CALLER] = band_label(&caller);
        band->field[FIELD_OWN_PLACE] = text_take(pool, band_place(&caller));
    }
}
