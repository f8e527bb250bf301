#include "report/report.h"

#include "analysis/caption.h"
#include "analysis/compare.h"
#include "analysis/gates.h"
#include "report/markup.h"

enum { LISTED_CHANGES = 10, LISTED_NODES = 15 };

static Table *headed_table(const char *alignment, const char *const *headings)
{
    Table *table = table_new(alignment);
    for (size_t i = 0; alignment[i] != '\0'; i++) {
        table_cell(table, headings[i]);
    }
    return table;
}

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

/* From a Band to whether another has the same label and short detail. */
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

static void add_bands(const Markup *markup, const View *view)
{
    const char *const *headings = caption_columns(view);
    const size_t figures = g_strv_length((char **)headings);
    g_autofree char *alignment = g_strdup_printf("l%.*srl", (int)figures, "rrrrrrrr");
    Table *table = table_new(alignment);
    table_cell(table, view->kind == CHART_TICKY ? "counter" : "band");
    for (size_t column = 0; column < figures; column++) {
        table_cell(table, headings[column]);
    }
    table_cell(table, "growing");
    table_cell(table, "details");
    g_autoptr(GHashTable) lookalikes = find_lookalikes(view->bands);
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        table_cell(table, band_title(&band->name));
        for (size_t column = 0; column < figures; column++) {
            table_cell(table, caption_cell(view, band, column).text);
        }
        table_cell(table, band->growth.growing ? show_growth_rate(band->growth.rate).text : "");
        table_cell(table, telling_detail(lookalikes, &band->name));
    }
    markup_table(markup, table);
}

static void add_nodes(const Markup *markup, const View *view)
{
    static const char *const HEADINGS[] = {"cost centre", "own", "inherited", "module", "details"};
    g_autoptr(GArray) nodes = view_owners(view);
    Table *table = headed_table("lrrll", HEADINGS);
    for (guint i = 0; i < MIN(nodes->len, (guint)LISTED_NODES); i++) {
        const StackNode *node = &g_array_index(nodes, StackNode, i);

        table_cell(table, band_title(&node->name));
        table_cell(table, show_bytes((double)node->own).text);
        table_cell(table, show_bytes((double)node->inherited).text);
        table_cell(table, node->name.field[FIELD_MODULE]);
        table_cell(table, node->name.field[FIELD_DETAIL]);
    }
    markup_table(markup, table);
}

static void add_capabilities(const Markup *markup, const View *view)
{
    static const char *const HEADINGS[] = {"capability", "sparks"};
    Table *table = headed_table("rl", HEADINGS);
    for (guint i = 0; i < view->spark_tallies->len; i++) {
        const SparkTally *tally = &g_array_index(view->spark_tallies, SparkTally, i);
        g_autofree char *sparks = caption_spark_tally(view, tally);
        table_cell(table, show_count(tally->capability).text);
        table_cell(table, sparks);
    }
    markup_table(markup, table);
}

static void add_comparison(const Markup *markup, const View *view)
{
    static const char *const HEADINGS[] = {"changed most", "mean change", "baseline mean", "mean",
                                           "peak change",  "status",      "details"};
    g_autofree char *baseline = g_strdup_printf(
        "%s, with peak %s and mean %s", view->baseline->file,
        show_bytes((double)view->baseline->peak).text, show_bytes(view->baseline->mean).text);
    markup_paragraph(markup, "Baseline", baseline);
    Table *table = headed_table("lrrrrll", HEADINGS);
    for (guint i = 0; i < MIN(view->changes->len, (guint)LISTED_CHANGES); i++) {
        const Change *change = &g_array_index(view->changes, Change, i);
        if (change_in_mean(change) == 0) {
            break;
        }
        table_cell(table, band_title(&change->name));
        table_cell(table, show_bytes_change(change_in_mean(change)).text);
        table_cell(table, show_bytes(change->baseline_mean).text);
        table_cell(table, show_bytes(change->mean).text);
        table_cell(table, show_bytes_change(change_in_peak(change)).text);
        table_cell(table, change->kind != CHANGE_KEPT ? change_kind_name(change->kind) : "");
        table_cell(table, change->name.field[FIELD_DETAIL]);
    }
    markup_table(markup, table);
}

static void add_findings(const Markup *markup, const View *view)
{
    bool leaks_judged = false;
    for (guint i = 0; i < view->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(view->verdicts, Verdict, i);
        g_autofree char *lead = g_strdup_printf(
            "--%s %s", verdict->gate,
            verdict->outcome == OUTCOME_FAILED ? "FAILED" : outcome_name(verdict->outcome));
        markup_paragraph(markup, lead, verdict->message);
        leaks_judged |= g_str_equal(verdict->gate, "fail-on-leak");
    }
    if (view->kind == CHART_HEAP && !leaks_judged) {
        g_autofree char *growth = caption_growth(view);
        markup_paragraph(markup, "Leak check", growth);
    }
    for (guint i = 0; i < view->warnings->len; i++) {
        markup_paragraph(markup, "Warning", view->warnings->pdata[i]);
    }
}

static void summarise(const Markup *markup, const View *view, const char *title)
{
    g_autofree char *own_title = caption_title(view);
    g_autofree char *headline = caption_headline(view);
    g_autofree char *notes = caption_notes(view);
    g_autofree char *source = caption_source(view);
    g_autofree char *removed = caption_clock(view);
    if (title == NULL || title[0] != '\0') {
        markup_heading(markup, text_or(title, own_title));
    }
    markup_paragraph(markup, NULL, headline);
    markup_paragraph(markup, "Note", notes);
    add_findings(markup, view);
    if (view->kind == CHART_STACKS) {
        add_nodes(markup, view);
    } else {
        add_bands(markup, view);
    }
    add_capabilities(markup, view);
    if (view->baseline != NULL) {
        add_comparison(markup, view);
    }
    g_autoptr(GString) footer = g_string_new(view->file);
    text_join(footer, " · ", source);
    text_join_printf(footer, " · ", "%s time", CLOCK_NAMES[view->clock.kind]);
    text_join(footer, ", ", removed);
    markup_paragraph(markup, "Source", footer->str);
}

void report_text(GString *out, const View *view, const char *title)
{
    summarise(&(Markup){out, false}, view, title);
}

void report_markdown(GString *out, const View *view, const char *title)
{
    summarise(&(Markup){out, true}, view, title);
}
