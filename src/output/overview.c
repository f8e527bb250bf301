#include "output/overview.h"

#include "kinds/fields.h"
#include "output/json.h"
#include "output/markup.h"

#include <math.h>
#include <string.h>

/* GitHub limits a comment to 65,536 characters; this leaves room for the user's own text. */
enum { COMMENT_BYTES = 64000 };

static bool needs_details(const OverviewRow *row)
{
    return row->verdict <= RUN_UNDECIDED || row->verdict == RUN_NEW;
}

char *overview_details(const OverviewRow *row)
{
    GString *text = g_string_new(row->error);
    for (guint i = 0; i < row->gates->len; i++) {
        const Verdict *verdict = &g_array_index(row->gates, Verdict, i);
        g_autofree char *line = verdict->outcome != OUTCOME_PASSED ? verdict_line(verdict) : NULL;
        text_join(text, ". ", line);
    }
    return g_string_free(text, FALSE);
}

static void add_row(Table *table, const OverviewRow *row)
{
    g_autofree char *name = text_abridge(row->name, RUN_NAME_CHARACTERS);
    table_cell(table, name);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        table_cell(table, !isnan(row->size[measure])
                              ? show_value(&row->notation, row->size[measure]).text
                              : "");
        table_cell(table, !isnan(row->change[measure])
                              ? show_percent_change(row->change[measure]).text
                              : "");
    }
    table_cell(table, row->verdict == RUN_FAILED ? "FAILED" : run_verdict_words(row->verdict));
    table_cell(table, text_or(LEAK_CHANGE_NAMES[row->leak_change],
                              row->trend == TREND_GROWING ? "growing" : ""));
}

void overview_tabulate(const GPtrArray *rows, guint listed, GPtrArray *tables)
{
    static const char *const HEADINGS[] = {"benchmark",  "peak",   "change",  "mean",  "change",
                                           "allocation", "change", "verdict", "growth"};
    Table *table = tables_add(tables);
    table_columns(table, "lrrrrrrll", HEADINGS);
    for (guint i = 0; i < listed; i++) {
        add_row(table, rows->pdata[i]);
    }
}

static void summarise(const Markup *markup, const GPtrArray *rows, const char *title, guint listed,
                      guint detailed)
{
    g_autofree char *own_title = overview_title(rows);
    g_autofree char *tally = overview_tally(rows);
    if (title == NULL || title[0] != '\0') {
        markup_heading(markup, text_or(title, own_title));
    }
    markup_paragraph(markup, NULL, tally);
    g_autoptr(GPtrArray) tables = tables_new();
    overview_tabulate(rows, listed, tables);
    markup_table(markup, tables->pdata[0]);
    for (guint i = 0; i < detailed; i++) {
        const OverviewRow *row = rows->pdata[i];
        if (!needs_details(row)) {
            continue;
        }
        g_autofree char *name = text_abridge(row->name, RUN_NAME_CHARACTERS);
        g_autofree char *details = overview_details(row);
        g_autofree char *text = g_strconcat(name, ": ", details, NULL);
        markup_paragraph(markup, NULL, text);
    }
    if (listed < rows->len || (detailed < rows->len && needs_details(rows->pdata[detailed]))) {
        g_autofree char *cut =
            g_strdup_printf("to fit in a comment, this shows %u of %u rows, and details for at "
                            "most %u; for everything, write the overview as txt or json",
                            listed, rows->len, detailed);
        markup_paragraph(markup, "Shortened", cut);
    }
}

void write_overview_text(GString *out, const GPtrArray *rows, const char *title)
{
    summarise(&(Markup){out, false}, rows, title, rows->len, rows->len);
}

/* Shortens the overview until it fits a GitHub comment, dropping details before rows. */
void write_overview_markdown(GString *out, const GPtrArray *rows, const char *title)
{
    for (guint listed = rows->len, detailed = rows->len;;) {
        summarise(&(Markup){g_string_truncate(out, 0), true}, rows, title, listed, detailed);
        if (out->len <= COMMENT_BYTES || listed == 0) {
            return;
        }
        if (detailed <= 3) {
            listed = listed * 9 / 10;
        }
        detailed = detailed <= 3 ? MIN(detailed, listed) : detailed * 3 / 4;
    }
}

static void put_run(JsonWriter *json, const OverviewRow *row)
{
    put_open(json, NULL, '{');
    put_string(json, "name", row->name);
    put_string(json, "file", row->file);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const char *name = MEASURE_NAMES[measure];
        put_number(json, name, row->size[measure], 0);
        if (row->compared) {
            put_number(json, shown("baseline_%s", name).text, row->baseline_size[measure], 0);
            put_number(json, shown("%s_change_percent", name).text, 100 * row->change[measure], 2);
            put_number(json, shown("%s_noise_percent", name).text, 100 * row->noise[measure], 2);
        }
    }
    put_string(json, "verdict", run_verdict_name(row->verdict));
    put_bool(json, "growing", row->trend == TREND_GROWING);
    put_string(json, "leak", LEAK_CHANGE_NAMES[row->leak_change]);
    put_bool(json, "compared", row->compared);
    g_autofree char *error = row->verdict == RUN_ERROR ? overview_details(row) : NULL;
    put_string(json, "error", error);
    put_string(json, "not_compared", row->verdict != RUN_ERROR ? row->error : NULL);
    const Judgement judgement = judgement_of(NULL, row->gates);
    put_verdicts(json, &judgement);
    put_close(json, '}');
}

void write_overview_json(GString *out, const GPtrArray *rows, const char *title G_GNUC_UNUSED)
{
    JsonWriter json = {.out = out};
    put_open(&json, NULL, '{');
    put_count(&json, "schema", JSON_SCHEMA);
    put_open(&json, "runs", '[');
    for (guint i = 0; i < rows->len; i++) {
        put_run(&json, rows->pdata[i]);
    }
    put_close(&json, ']');
    put_close(&json, '}');
    g_string_append_c(out, '\n');
}

static char *for_xml(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_markup_escape_text(printable, -1);
}

static void append_test_case(GString *out, const OverviewRow *row)
{
    static const char *const ELEMENTS[RUN_VERDICT_COUNT] = {[RUN_FAILED] = "failure",
                                                            [RUN_ERROR] = "error",
                                                            [RUN_UNDECIDED] = "skipped",
                                                            [RUN_MISSING] = "skipped",
                                                            [RUN_NEW] = "skipped"};
    const char *element = ELEMENTS[row->verdict];
    const Verdict *gate = overview_row_gate(row);
    g_autofree char *name = for_xml(row->name);
    g_autofree char *brief = for_xml(gate != NULL ? gate->brief : run_verdict_words(row->verdict));
    g_autofree char *plain_details = overview_details(row);
    g_autofree char *details = for_xml(plain_details);
    g_string_append_printf(out, "    <testcase classname=\"memory\" name=\"%s\">\n", name);
    if (element != NULL) {
        g_string_append_printf(out, "      <%s message=\"%s\">%s</%s>\n", element, brief, details,
                               element);
    }
    g_autoptr(GString) figures = g_string_new(NULL);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        text_join(figures, ", ",
                  isnan(row->size[measure])
                      ? NULL
                      : shown("%s %.0f", MEASURE_NAMES[measure], row->size[measure]).text);
    }
    if (figures->len > 0) {
        g_string_append_printf(out, "      <system-out>%s</system-out>\n", figures->str);
    }
    g_string_append(out, "    </testcase>\n");
}

void write_overview_junit(GString *out, const GPtrArray *rows, const char *title)
{
    g_autofree char *name = for_xml(text_or(title, "hp2chart"));
    g_autofree char *counts =
        g_strdup_printf("name=\"%s\" tests=\"%u\" failures=\"%zu\" errors=\"%zu\"", name, rows->len,
                        overview_count(rows, RUN_FAILED), overview_count(rows, RUN_ERROR));
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  "
                           "<testsuite %s skipped=\"%zu\">\n",
                           counts, counts,
                           overview_count(rows, RUN_UNDECIDED) + overview_count(rows, RUN_MISSING) +
                               overview_count(rows, RUN_NEW));
    for (guint i = 0; i < rows->len; i++) {
        append_test_case(out, rows->pdata[i]);
    }
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
}

/* Appends `text` escaped and without line breaks, so it cannot start another workflow command. */
static void append_for_github(GString *out, const char *text, bool property)
{
    g_autofree char *printable = text_printable(text);
    for (const char *at = printable; *at != '\0'; at++) {
        if (*at == '%' || (property && (*at == ':' || *at == ','))) {
            g_string_append_printf(out, "%%%02X", (unsigned)*at);
        } else {
            g_string_append_c(out, *at);
        }
    }
}

static void annotate(GString *out, const char *level, const OverviewRow *row, const Band *guilty,
                     const char *message)
{
    g_string_append_printf(out, "::%s ", level);
    g_autofree char *place = guilty != NULL ? band_place(guilty) : NULL;
    char *line = place != NULL ? strrchr(place, ':') : NULL;
    if (line != NULL && text_is_digits(line + 1)) {
        *line++ = '\0';
        append_for_github(g_string_append(out, "file="), place, true);
        g_string_append_printf(out, ",line=%s,", line);
    }
    append_for_github(g_string_append(out, "title=Memory of "), row->name, true);
    append_for_github(g_string_append(out, "::"), message, false);
    g_string_append_c(out, '\n');
}

void write_github_annotations(GString *out, const GPtrArray *rows, const char *title G_GNUC_UNUSED)
{
    for (guint i = 0; i < rows->len; i++) {
        const OverviewRow *row = rows->pdata[i];
        if (row->error != NULL || row->verdict == RUN_MISSING) {
            annotate(out, row->verdict == RUN_ERROR ? "error" : "warning", row, NULL,
                     text_or(row->error, "it is in the baseline, but did not run"));
        }
        for (guint at = 0; at < row->gates->len; at++) {
            const Verdict *verdict = &g_array_index(row->gates, Verdict, at);
            g_autofree char *line = verdict_line(verdict);
            if (verdict->outcome != OUTCOME_PASSED) {
                annotate(out, outcome_is_red(verdict->outcome) ? "error" : "warning", row,
                         &verdict->guilty, line);
            }
        }
    }
}
