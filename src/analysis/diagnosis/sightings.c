#include "analysis/diagnosis/sightings.h"

enum { SEEN_INSIDE = 1, SEEN_OUTSIDE = 2 };

static void clear_sighting(void *sighting)
{
    holders_free(((Sighting *)sighting)->holders);
}

Sightings *sightings_new(void)
{
    const Sightings sightings = {g_array_new(FALSE, FALSE, sizeof(Sighting)),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                                 g_hash_table_new(g_str_hash, g_str_equal),
                                 .text = g_string_chunk_new(1024)};
    g_array_set_clear_func(sightings.all, clear_sighting);
    return g_memdup2(&sightings, sizeof sightings);
}

void sightings_free(Sightings *sightings)
{
    g_array_unref(sightings->all);
    g_hash_table_unref(sightings->sources);
    g_hash_table_unref(sightings->modules);
    g_clear_pointer(&sightings->include.containers, g_hash_table_unref);
    g_clear_pointer(&sightings->exclude.containers, g_hash_table_unref);
    g_string_chunk_free(sightings->text);
    g_free(sightings);
}

const SourceLine *sightings_source(const Sightings *sightings, const char *location)
{
    return location != NULL ? g_hash_table_lookup(sightings->sources, location) : NULL;
}

static bool row_matches(const Sightings *sightings, const GPtrArray *patterns, const Holder *row)
{
    const SourceLine *source = sightings_source(sightings, row->location);
    const char *const names[] = {row->label,
                                 row->module,
                                 row->location,
                                 row->made_in,
                                 row->container,
                                 row->element,
                                 source != NULL ? source->declaration : NULL};
    for (guint i = 0; patterns != NULL && i < patterns->len; i++) {
        for (size_t name = 0; name < G_N_ELEMENTS(names); name++) {
            if (names[name] != NULL && g_regex_match(patterns->pdata[i], names[name], 0, NULL)) {
                return true;
            }
        }
    }
    return false;
}

static char *signature_of(const Holder *row)
{
    return g_strconcat(row->container, " ", row->element, NULL);
}

static bool is_picked(const Sightings *sightings, const Filter *filter, const Holder *row)
{
    g_autofree char *signature =
        row->via != NULL && row->container != NULL ? signature_of(row) : NULL;
    return row_matches(sightings, filter->patterns, row) ||
           (signature != NULL && filter->containers != NULL &&
            GPOINTER_TO_INT(g_hash_table_lookup(filter->containers, signature)) == SEEN_INSIDE);
}

static void learn_containers(const Sightings *sightings, Filter *filter, const Holders *holders)
{
    size_t picked_until = 0;
    for (size_t i = 1; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        if (i >= picked_until && row_matches(sightings, filter->patterns, row)) {
            picked_until = holders_after(holders, i);
        }
        if (row->container != NULL && row->via == NULL && row->inherited > holders->live / 100) {
            char *signature = signature_of(row);
            const int seen = GPOINTER_TO_INT(g_hash_table_lookup(filter->containers, signature));
            g_hash_table_insert(
                filter->containers, signature,
                GINT_TO_POINTER(seen | (i < picked_until ? SEEN_INSIDE : SEEN_OUTSIDE)));
        }
    }
}

static Filter filter_of(const Sightings *sightings, const GPtrArray *patterns)
{
    Filter filter = {patterns, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; patterns != NULL && i < sightings->all->len; i++) {
        learn_containers(sightings, &filter, sighting_at(sightings, i)->holders);
    }
    return filter;
}

void sightings_set_filters(Sightings *sightings, const GPtrArray *include, const GPtrArray *exclude)
{
    sightings->include = filter_of(sightings, include);
    sightings->exclude = filter_of(sightings, exclude);
}

uint64_t *sightings_weigh(const Sightings *sightings, const Holders *holders)
{
    uint64_t *weights = g_new0(uint64_t, holders->rows->len);
    size_t included_until = sightings->include.patterns == NULL ? holders->rows->len : 0;
    size_t excluded_until = 0;
    for (size_t i = 1; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        if (i >= included_until && is_picked(sightings, &sightings->include, row)) {
            included_until = holders_after(holders, i);
        }
        if (i >= excluded_until && is_picked(sightings, &sightings->exclude, row)) {
            excluded_until = holders_after(holders, i);
        }
        if (i < included_until && i >= excluded_until) {
            weights[i] = row->own;
        }
    }
    return weights;
}
