#include "analysis/groups.h"

#include "profile/names/ghc_names.h"
#include "profile/names/naming.h"

static const struct {
    Field field;
    const char *words, *remedy;
} GROUPINGS[GROUP_COUNT] = {
    [GROUP_STACK] = {FIELD_COST_CENTRE, "cost-centre stack", "+RTS -hc -l, in a -prof build"},
    [GROUP_COST_CENTRE] = {FIELD_COST_CENTRE, "cost centre", "+RTS -hc -l, in a -prof build"},
    [GROUP_MODULE] = {FIELD_MODULE, "module",
                      "+RTS -hm or -hT, or the eventlog of -hc -l or -hi -l"},
    [GROUP_PACKAGE] = {FIELD_PACKAGE, "package", "+RTS -hT"},
    [GROUP_FILE] = {FIELD_FILE, "source file",
                    "the eventlog of +RTS -hc -l, or of -hi -l in a -finfo-table-map build"},
    [GROUP_TYPE] = {FIELD_TYPE, "type",
                    "+RTS -hy, or the eventlog of -hi -l in a -finfo-table-map build"},
    [GROUP_CLOSURE_TYPE] = {FIELD_CLOSURE_TYPE, "closure type",
                            "+RTS -hT, or the eventlog of -hi -l in a -finfo-table-map build"},
};

static bool pattern_matches(const GRegex *pattern, const Band *band)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const bool prose = field == FIELD_DETAIL || field == FIELD_FULL_DETAIL;
        if (!prose && band->field[field] != NULL &&
            g_regex_match(pattern, band->field[field], 0, NULL)) {
            return true;
        }
    }
    for (uint32_t i = 1; i < band->depth; i++) {
        if (g_regex_match(pattern, band->stack[i]->label, 0, NULL)) {
            return true;
        }
    }
    return false;
}

static bool any_matches(const GPtrArray *patterns, const Band *band)
{
    for (guint i = 0; patterns != NULL && i < patterns->len; i++) {
        if (pattern_matches(patterns->pdata[i], band)) {
            return true;
        }
    }
    return false;
}

bool groups_filter_keeps(const Query *query, const Band *band)
{
    return (query->include == NULL || any_matches(query->include, band)) &&
           !any_matches(query->exclude, band);
}

static void note_filter(Answer *answer, const char *lead, const GPtrArray *patterns)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; patterns != NULL && i < patterns->len; i++) {
        text_join_printf(list, " or ", "/%s/", g_regex_get_pattern(patterns->pdata[i]));
    }
    if (list->len > 0) {
        answer_note(answer, "Filter: %s bands matching %s", lead, list->str);
    }
}

static Band name_group(GStringChunk *pool, const Band *member, Grouping grouping)
{
    const Field field = GROUPINGS[grouping].field;
    const char *value = member->field[field];
    if (!text_present(value)) {
        const char *label = text_keep_printf(pool, "(no %s)", GROUPINGS[grouping].words);
        return band_named(label, label, NULL);
    }
    if (grouping == GROUP_COST_CENTRE && member->stack != NULL) {
        Band centre = naming_stack(pool, member->stack, MIN(member->depth, 1U));
        centre.field[FIELD_KEY] = value;
        return centre;
    }
    Band name = band_named(value, value, ghc_explain(value));
    name.field[field] = value;
    return name;
}

/* What the bands of one group share; NULL for a band that stays alone. Two names that were cut
 * alike may be of two functions, but the bands of one retainer set have only their key in common.
 */
static const char *shared_value(const Band *band, const Answer *answer)
{
    if (answer->grouping == GROUP_NONE) {
        return answer->origin.breakdown == BREAKDOWN_RETAINER ? band_key(band) : NULL;
    }
    const bool unsure = band->cut && answer->grouping == GROUP_COST_CENTRE;
    return unsure ? NULL : text_or(band->field[GROUPINGS[answer->grouping].field], "");
}

static uint32_t group_for(Groups *groups, GHashTable *numbers, const Band *band, Answer *answer)
{
    const char *value = shared_value(band, answer);
    void *number = NULL;
    if (value != NULL && g_hash_table_lookup_extended(numbers, value, NULL, &number)) {
        return GPOINTER_TO_UINT(number);
    }
    Band name = value != NULL && answer->grouping != GROUP_NONE
                    ? name_group(answer->text, band, answer->grouping)
                    : *band;
    if (band_is_remainder(&name)) {
        name.field[FIELD_KEY] = REMAINDER_KEY "#2";
    }
    if (value != NULL) {
        g_hash_table_insert(numbers, (void *)value, GUINT_TO_POINTER(groups->names->len));
    }
    return g_array_append_val(groups->names, name)->len - 1;
}

static bool check_grouping(const Band *const *bands, size_t count, Grouping grouping,
                           GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (grouping == GROUP_NONE || bands[i]->field[GROUPINGS[grouping].field] != NULL) {
            return true;
        }
    }
    return error_set(error, ERROR_NO_DATA, "--group-by %s: this profile gives no band's %s; use %s",
                     GROUPING_NAMES[grouping], GROUPINGS[grouping].words,
                     GROUPINGS[grouping].remedy);
}

Groups *groups_new(const Band *const *bands, size_t count, const Query *query, Answer *answer,
                   GError **error)
{
    if (!check_grouping(bands, count, query->grouping, error)) {
        return NULL;
    }
    answer->grouping = query->grouping == GROUP_STACK ? GROUP_NONE : query->grouping;
    Groups *groups = g_new(Groups, 1);
    groups->band_count = count;
    groups->of_band = g_new(uint32_t, count);
    groups->names = g_array_new(FALSE, FALSE, sizeof(Band));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        groups->of_band[i] = groups_filter_keeps(query, bands[i])
                                 ? group_for(groups, numbers, bands[i], answer)
                                 : NO_GROUP;
    }
    groups->left_out = g_new0(bool, groups->names->len);
    groups->one_to_one = groups->names->len == count;
    note_filter(answer, "only", query->include);
    note_filter(answer, "without", query->exclude);
    return groups;
}

void groups_free(Groups *groups)
{
    g_free(groups->of_band);
    g_free(groups->left_out);
    g_array_unref(groups->names);
    g_free(groups);
}

void groups_leave_out(Groups *groups)
{
    for (size_t i = 0; i < groups->band_count; i++) {
        if (groups->of_band[i] != NO_GROUP && groups->left_out[groups->of_band[i]]) {
            groups->of_band[i] = NO_GROUP;
        }
    }
    groups->one_to_one = false;
}
