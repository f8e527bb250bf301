#include "chart/legend/legend.h"

#include "chart/scene/text_fit.h"

static void clear_entry(void *pointer)
{
    LegendEntry *entry = pointer;
    g_free(entry->key);
    g_free(entry->label);
    g_free(entry->detail);
    g_free(entry->full_detail);
}

Legend *legend_new(const char *const *headings, size_t cell_count)
{
    Legend *legend = g_new(Legend, 1);
    *legend =
        (Legend){g_array_new(FALSE, TRUE, sizeof(LegendEntry)), headings, cell_count, false, false};
    g_array_set_clear_func(legend->entries, clear_entry);
    return legend;
}

void legend_free(Legend *legend)
{
    g_array_unref(legend->entries);
    g_free(legend);
}

LegendEntry *legend_add(Legend *legend, const Band *name, Paint paint)
{
    const LegendEntry entry = {
        .key = g_strdup(band_key(name)),
        .paint = paint,
        .label = fit_printable(band_title(name)),
        .detail = fit_printable(name->field[FIELD_DETAIL]),
        .full_detail = fit_printable(text_or(name->field[FIELD_FULL_DETAIL], band_key(name))),
        .muted = band_is_remainder(name),
    };
    g_array_append_val(legend->entries, entry);
    return &g_array_index(legend->entries, LegendEntry, legend->entries->len - 1);
}

void legend_tag_growth(LegendEntry *entry, const Notation *notation, Growth growth)
{
    if (is_growing(growth)) {
        const Shown rate = show_rate(notation, growth.rate);
        const char *unsigned_rate = rate.text + (rate.text[0] == '+' ? 1 : 0);
        entry->tags[0] = shown("↗ growing%s%s", rate.text[0] != '\0' ? " " : "", unsigned_rate);
        entry->tags[1] = shown("↗ growing");
        entry->tags[2] = shown("growing");
    }
}

void legend_make_plain(Legend *legend)
{
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < legend->entries->len; i++) {
        char *label = g_array_index(legend->entries, LegendEntry, i).label;
        g_hash_table_insert(shared, label, GINT_TO_POINTER(g_hash_table_contains(shared, label)));
    }
    for (guint i = 0; i < legend->entries->len; i++) {
        LegendEntry *entry = &g_array_index(legend->entries, LegendEntry, i);
        if (g_hash_table_lookup(shared, entry->label) == NULL) {
            entry->detail[0] = '\0';
        }
        if (entry->tags[2].text[0] != '\0') {
            entry->tags[0] = entry->tags[2];
        }
        entry->tags[1] = entry->tags[2] = (Shown){""};
    }
}
