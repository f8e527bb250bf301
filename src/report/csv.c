#include "report/report.h"

#include "report/json_writer.h"

#include <string.h>

/* An apostrophe in front stops a spreadsheet from running the text as a formula. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    g_autoptr(GString) cell = g_string_new(printable);
    const char first = printable[strspn(printable, " ")];
    if (first != '\0' && strchr("=+-@", first) != NULL) {
        g_string_prepend_c(cell, '\'');
    }
    const bool quoted = strpbrk(cell->str, ",\";") != NULL;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, quoted ? ",\"%s\"" : ",%s", cell->str);
}

/* A band goes by its label, or by its key where that would be ambiguous. */
static void append_headings(GString *out, const View *view)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < view->bands->len; i++) {
        void *label = (void *)band_label(&series_at(view->bands, i)->name);
        g_hash_table_insert(uses, label,
                            GUINT_TO_POINTER(g_hash_table_contains(uses, label) ? 2 : 1));
    }
    g_string_append(out, "time_s,total");
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        const char *label = band_label(&band->name);
        const bool by_key = GPOINTER_TO_UINT(g_hash_table_lookup(uses, label)) > 1 ||
                            series_is_remainder(band) || view->kind == CHART_MEMORY ||
                            view->kind == CHART_SPARKS;
        append_text(out, by_key ? band_key(&band->name) : label);
    }
    g_string_append_c(out, '\n');
}

static void append_nodes(GString *out, const GArray *nodes)
{
    g_string_append(out, "depth,label,module,location,caf,own,inherited\n");
    for (guint i = 0; i < nodes->len; i++) {
        const StackNode *node = &g_array_index(nodes, StackNode, i);
        append_count(out, node->depth);
        append_text(out, band_label(&node->name));
        append_text(out, node->name.field[FIELD_MODULE]);
        append_text(out, node->name.field[FIELD_LOCATION]);
        append_count(g_string_append(out, node->caf ? ",true," : ",false,"), node->own);
        append_count(g_string_append_c(out, ','), node->inherited);
        g_string_append_c(out, '\n');
    }
}

void report_csv(GString *out, const View *view)
{
    if (view->kind == CHART_STACKS) {
        append_nodes(out, view->nodes);
        return;
    }
    append_headings(out, view);
    for (size_t i = 0; i < view->count; i++) {
        g_string_append(out, show_decimal(view->times[i], 9).text);
        append_count(g_string_append_c(out, ','), view->totals[i]);
        for (guint band = 0; band < view->bands->len; band++) {
            append_count(g_string_append_c(out, ','), series_at(view->bands, band)->values[i]);
        }
        g_string_append_c(out, '\n');
    }
}
