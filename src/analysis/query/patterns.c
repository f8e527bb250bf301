#include "analysis/query/patterns.h"

#include "profile/names/ghc_names.h"

#include <string.h>

bool pattern_matches_file(const GRegex *pattern, const char *location)
{
    const gssize length = (gssize)ghc_file_length(location);
    return length > 0 && g_regex_match_full(pattern, location, length, 0, 0, NULL, NULL);
}

bool pattern_matches(const GRegex *pattern, const Band *band)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const bool prose = field == FIELD_DETAIL || field == FIELD_FULL_DETAIL;
        if (!prose && band->field[field] != NULL &&
            g_regex_match(pattern, band->field[field], 0, NULL)) {
            return true;
        }
    }
    for (uint32_t i = 1; i < band->depth; i++) {
        if (g_regex_match(pattern, band->stack[i]->label, 0, NULL) ||
            pattern_matches_file(pattern, band->stack[i]->location)) {
            return true;
        }
    }
    return false;
}

void rule_free(BandRule *rule)
{
    g_clear_pointer(&rule->pattern, g_regex_unref);
    g_free(rule);
}

/* Whether `pattern` selects the band. To select the remainder, the pattern's text also has to
 * contain "OTHER" or "other". */
static bool picks(const GRegex *pattern, const Band *band, bool by_name)
{
    if (band_is_remainder(band)) {
        const char *text = g_regex_get_pattern(pattern);
        return (strstr(text, REMAINDER_KEY) != NULL || strstr(text, "other") != NULL) &&
               pattern_matches(pattern, band);
    }
    return by_name ? g_regex_match(pattern, band_label(band), 0, NULL) ||
                         g_regex_match(pattern, band_title(band), 0, NULL)
                   : pattern_matches(pattern, band);
}

bool rule_matches(const BandRule *rule, const Band *band)
{
    return picks(rule->pattern, band, false);
}

const BandRule **rules_pick(const GPtrArray *rules, const Band *const *bands, size_t count)
{
    const BandRule **picked = g_new0(const BandRule *, count + 1);
    for (guint at = 0; rules != NULL && at < rules->len; at++) {
        BandRule *rule = rules->pdata[at];
        bool found = false;
        for (int by_name = 1; by_name >= 0 && !found; by_name--) {
            for (size_t i = 0; i < count; i++) {
                if (picks(rule->pattern, bands[i], by_name)) {
                    if (picked[i] == NULL) {
                        picked[i] = rule;
                    }
                    rule->used = true;
                    found = true;
                }
            }
        }
    }
    return picked;
}

void rule_relabel(const BandRule *rule, Band *band)
{
    band->field[FIELD_LOGGED] = text_or(band->field[FIELD_LOGGED], band_label(band));
    band->field[FIELD_OLD_KEY] = band_own_key(band);
    band->field[FIELD_OLD_LABEL] = band_own_label(band);
    band->field[FIELD_LABEL] = rule->text;
    band->field[FIELD_TITLE] = band->field[FIELD_DETAIL] = band->field[FIELD_FULL_DETAIL] = NULL;
}
