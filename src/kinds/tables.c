#include "kinds/tables.h"

static Shown size_cell(const Answer *answer, const Series *band, size_t column)
{
    if (column == 2) {
        return show_series_change(&answer->notation, band);
    }
    return show_value(&answer->notation, column == 0 ? (double)band->peak : band->mean);
}

const BandColumns SIZE_COLUMNS = {"band", (const char *const[]){"peak", "mean", "change", NULL}, 1,
                                  size_cell};

static guint hash_wording(const void *band)
{
    return 31 * g_str_hash(band_label(band)) +
           g_str_hash(text_or(((const Band *)band)->field[FIELD_DETAIL], ""));
}

static gboolean same_wording(const void *left, const void *right)
{
    const Band *one = left;
    const Band *other = right;
    return g_str_equal(band_label(one), band_label(other)) &&
           g_strcmp0(one->field[FIELD_DETAIL], other->field[FIELD_DETAIL]) == 0;
}

/* Maps each Band to whether another has the same label and short detail. */
static GHashTable *find_lookalikes(const GArray *bands)
{
    GHashTable *alike = g_hash_table_new(hash_wording, same_wording);
    for (guint i = 0; i < bands->len; i++) {
        Band *name = &series_at(bands, i)->name;
        g_hash_table_insert(alike, name, GINT_TO_POINTER(g_hash_table_contains(alike, name)));
    }
    return alike;
}

static const char *telling_detail(GHashTable *lookalikes, const Band *band)
{
    return g_hash_table_lookup(lookalikes, band) != NULL
               ? text_or(band->field[FIELD_FULL_DETAIL], band_key(band))
               : band->field[FIELD_DETAIL];
}

void tabulate_bands(const Answer *answer, const BandColumns *columns, GPtrArray *tables)
{
    Table *table = tables_add(tables);
    table_column(table, 'l', columns->noun);
    for (size_t column = 0; columns->headings[column] != NULL; column++) {
        table_column(table, 'r', columns->headings[column]);
    }
    table_column(table, 'r', "growing");
    table_column(table, 'l', "details");
    g_autoptr(GHashTable) lookalikes = find_lookalikes(answer->bands);
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *band = series_at(answer->bands, i);
        table_cell(table, band_title(&band->name));
        for (size_t column = 0; columns->headings[column] != NULL; column++) {
            table_cell(table, columns->cell(answer, band, column).text);
        }
        const Shown rate = show_rate(&answer->notation, band->growth.rate);
        table_cell(table, is_growing(band->growth) ? text_or(rate.text, "yes") : "");
        table_cell(table, telling_detail(lookalikes, &band->name));
    }
}

/* Writes a heading, and numbers it if another column has it already. */
static void put_heading(CsvWriter *csv, GHashTable *taken, const char *wanted)
{
    char *heading = text_printable(wanted);
    for (unsigned number = 2; g_hash_table_contains(taken, heading); number++) {
        g_free(heading);
        heading = g_strdup_printf("%s#%u", wanted, number);
    }
    csv_text(csv, heading);
    g_hash_table_add(taken, heading);
}

static void put_headings(const Answer *answer, CsvWriter *csv, bool by_key)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < answer->bands->len; i++) {
        void *label = (void *)band_label(&series_at(answer->bands, i)->name);
        g_hash_table_insert(uses, label, GINT_TO_POINTER(g_hash_table_contains(uses, label)));
    }
    g_autofree char *time = g_strconcat("time_", text_or(answer->notation.along_unit, "s"), NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    put_heading(csv, taken, time);
    if (answer->seconds != NULL) {
        put_heading(csv, taken, "allocated");
    }
    put_heading(csv, taken, "total");
    for (guint i = 0; i < answer->bands->len; i++) {
        const Band *band = &series_at(answer->bands, i)->name;
        const bool shared = g_hash_table_lookup(uses, band_label(band)) != NULL ||
                            g_hash_table_contains(taken, band_label(band));
        put_heading(csv, taken,
                    by_key || shared || band_is_remainder(band) ? band_key(band)
                                                                : band_label(band));
    }
    csv_end_row(csv);
}

static void put_rows(const Answer *answer, CsvWriter *csv, bool by_key)
{
    put_headings(answer, csv, by_key);
    for (size_t i = 0; i < answer->count; i++) {
        csv_number(csv, answer_seconds(answer)[i], 9);
        if (answer->seconds != NULL) {
            csv_number(csv, answer->times[i], 0);
        }
        csv_count(csv, answer->totals[i]);
        for (guint band = 0; band < answer->bands->len; band++) {
            csv_count(csv, series_at(answer->bands, band)->values[i]);
        }
        csv_end_row(csv);
    }
}

void put_rows_by_label(const Answer *answer, CsvWriter *csv)
{
    put_rows(answer, csv, false);
}

void put_rows_by_key(const Answer *answer, CsvWriter *csv)
{
    put_rows(answer, csv, true);
}
