#include "analysis/diagnosis/sightings.h"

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

uint64_t *sightings_weigh(const Sightings *sightings, const Holders *holders)
{
    uint64_t *weights = g_new0(uint64_t, holders->rows->len);
    size_t included_until = sightings->include == NULL ? holders->rows->len : 0;
    size_t excluded_until = 0;
    for (size_t i = 1; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        if (i >= included_until && row_matches(sightings, sightings->include, row)) {
            included_until = holders_after(holders, i);
        }
        if (i >= excluded_until && row_matches(sightings, sightings->exclude, row)) {
            excluded_until = holders_after(holders, i);
        }
        if (i < included_until && i >= excluded_until) {
            weights[i] = row->own;
        }
    }
    return weights;
}
