#include "analysis/bands/groups.h"

#include "analysis/bands/ownership.h"
#include "analysis/query/patterns.h"
#include "profile/names/ghc_names.h"
#include "profile/names/naming.h"

enum { MOST_MERGED_LABELS = 50 };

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
    [GROUP_OWN] = {FIELD_MODULE, "own code", "the eventlog of +RTS -hc -l, in a -prof build"},
};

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

static void note_filter(Answer *answer, NoteCode code, const GPtrArray *patterns)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; patterns != NULL && i < patterns->len; i++) {
        text_join_printf(list, " or ", "/%s/", g_regex_get_pattern(patterns->pdata[i]));
    }
    if (list->len > 0) {
        answer_note(answer, code, list->str);
    }
}

static Band name_group(GStringChunk *pool, const Band *member, Grouping grouping)
{
    const Field field = GROUPINGS[grouping].field;
    const char *value = member->field[field];
    if (!text_present(value)) {
        const char *label = text_keep_printf(pool, "(no %s)", GROUPINGS[grouping].words);
        Band rest = band_named(label, label, NULL);
        rest.field[FIELD_TITLE] =
            member->field[FIELD_MODULE] == NULL && ghc_is_closure_type(band_label(member))
                ? "runtime objects"
                : NULL;
        return rest;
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

/* The value by which a band is grouped; NULL if it stays alone. Cut names stay alone, since they
 * may be of different functions. Without grouping, the bands of one retainer set merge by key. */
static const char *shared_value(const Band *band, const Answer *answer)
{
    if (answer->grouping == GROUP_NONE) {
        return answer->origin.breakdown == BREAKDOWN_RETAINER ? band_key(band) : NULL;
    }
    const bool unsure = band->cut && answer->grouping == GROUP_COST_CENTRE;
    return unsure ? NULL : text_or(band->field[GROUPINGS[answer->grouping].field], "");
}

/* The name of the band's group under GROUP_OWN: its innermost frame in the program's own code, else
 * the band itself if band_is_own, else "(no own code)". */
static Band name_own_group(GStringChunk *pool, const Band *band, const GRegex *own)
{
    const uint32_t frame = band_own_frame(band, own);
    if (frame < band->depth) {
        Band caller = naming_stack(pool, band->stack + frame, 1);
        caller.field[FIELD_KEY] = caller.field[FIELD_FAMILY] = caller.field[FIELD_COST_CENTRE];
        return caller;
    }
    return band_is_own(band, own)
               ? *band
               : band_named("(no own code)", "(no own code)", "libraries and the runtime");
}

static Band name_of_group(const Band *band, bool shared, const GRegex *own, Answer *answer)
{
    if (shared && answer->grouping != GROUP_NONE && answer->grouping != GROUP_OWN) {
        return name_group(answer->text, band, answer->grouping);
    }
    Band name = *band;
    band_find_own_caller(answer->text, &name, own);
    return name;
}

static uint32_t group_for(Groups *groups, GHashTable *numbers, const Band *member,
                          const GRegex *own, Answer *answer)
{
    const Band charged =
        answer->grouping == GROUP_OWN ? name_own_group(answer->text, member, own) : *member;
    const Band *band = &charged;
    const char *value = answer->grouping == GROUP_OWN ? band_key(band) : shared_value(band, answer);
    void *number = NULL;
    if (value != NULL && g_hash_table_lookup_extended(numbers, value, NULL, &number)) {
        return GPOINTER_TO_UINT(number);
    }
    Band name = name_of_group(band, value != NULL, own, answer);
    if (band_is_remainder(&name)) {
        name.field[FIELD_KEY] = REMAINDER_KEY "#2";
    }
    if (value != NULL) {
        g_hash_table_insert(numbers, (void *)value, GUINT_TO_POINTER(groups->names->len));
    }
    return g_array_append_val(groups->names, name)->len - 1;
}

/* Lists the labels of merged groups as the runtime's filters do, with commas. */
static void note_merged(Band *group, const Band *member, GStringChunk *pool)
{
    g_auto(GStrv) labels = g_strsplit(band_own_label(group), ",", -1);
    if (g_strv_length(labels) < MOST_MERGED_LABELS &&
        !g_strv_contains((const char *const *)labels, band_own_label(member))) {
        group->field[FIELD_OLD_LABEL] =
            text_keep_printf(pool, "%s,%s", band_own_label(group), band_own_label(member));
        group->field[FIELD_OWN_CALLER] = group->field[FIELD_OWN_PLACE] = NULL;
    }
}

/* Applies the renaming rules. Groups that get one name merge, and keep the first one's location. */
static void rename_groups(Groups *groups, const GPtrArray *rules, GStringChunk *pool)
{
    g_autoptr(GArray) old = g_steal_pointer(&groups->names);
    g_autofree const Band **bands = g_new(const Band *, old->len);
    g_autofree uint32_t *moved = g_new(uint32_t, old->len);
    for (guint i = 0; i < old->len; i++) {
        bands[i] = &g_array_index(old, Band, i);
    }
    g_autofree const BandRule **picked = rules_pick(rules, bands, old->len);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    groups->names = g_array_new(FALSE, FALSE, sizeof(Band));
    for (guint i = 0; i < old->len; i++) {
        Band name = *bands[i];
        if (picked[i] != NULL) {
            rule_relabel(picked[i], &name);
            name.field[FIELD_KEY] = name.field[FIELD_FAMILY] =
                g_str_equal(picked[i]->text, REMAINDER_KEY) ? REMAINDER_KEY "#2" : picked[i]->text;
        }
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, band_key(&name)));
        if (number == 0) {
            number = g_array_append_val(groups->names, name)->len;
            g_hash_table_insert(numbers, (void *)band_key(&name), GUINT_TO_POINTER(number));
        } else {
            note_merged(&g_array_index(groups->names, Band, number - 1), &name, pool);
        }
        moved[i] = number - 1;
    }
    for (size_t i = 0; i < groups->band_count; i++) {
        groups->of_band[i] = groups->of_band[i] != NO_GROUP ? moved[groups->of_band[i]] : NO_GROUP;
    }
}

/* Leaves out the groups with these keys if `listed` is true, and all other groups if not. */
static void leave_out_by_key(Groups *groups, const GPtrArray *keys, bool listed, Answer *answer)
{
    g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < keys->len; i++) {
        g_hash_table_add(set, keys->pdata[i]);
    }
    size_t found = 0;
    const char *title = NULL;
    for (guint i = 0; i < groups->names->len; i++) {
        const Band *band = &g_array_index(groups->names, Band, i);
        const bool has_key = g_hash_table_remove(set, band_key(band));
        groups->left_out[i] |= has_key == listed;
        if (has_key) {
            title = band_title(band);
        }
        found += has_key;
    }
    for (guint i = 0; i < keys->len; i++) {
        if (g_hash_table_contains(set, keys->pdata[i])) {
            answer_warn(answer, WARNING_NO_KEY,
                        DETAILS(listed ? "--hide" : "--only", keys->pdata[i]));
        }
    }
    answer_note(answer, listed ? NOTE_HIDDEN : NOTE_ISOLATED,
                found == 1 ? title : show_counted(found, "band", "bands").text);
    groups_leave_out(groups);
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
                     GROUPING_NAMES[grouping],
                     grouping == GROUP_OWN ? "module" : GROUPINGS[grouping].words,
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
                                 ? group_for(groups, numbers, bands[i], query->own, answer)
                                 : NO_GROUP;
    }
    if (query->renames != NULL) {
        rename_groups(groups, query->renames, answer->text);
    }
    groups->left_out = g_new0(bool, groups->names->len);
    if (query->hidden != NULL) {
        leave_out_by_key(groups, query->hidden, true, answer);
    }
    if (query->isolated != NULL) {
        leave_out_by_key(groups, query->isolated, false, answer);
    }
    note_filter(answer, NOTE_INCLUDED, query->include);
    note_filter(answer, NOTE_EXCLUDED, query->exclude);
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
}
