#include "output/prose.h"

#include "analysis/gates/gates.h"
#include "analysis/words/caption.h"

#include "output/markup.h"

#include <math.h>

enum { LISTED_CHANGES = 10 };

static void add_change(Table *table, const Change *change, const Notation *notation, bool has_peak)
{
    table_cell(table, band_title(&change->name));
    table_cell(table, show_value_change(notation, change_in(change, MEASURE_MEAN)).text);
    table_cell(table, show_value(notation, change->baseline_size[MEASURE_MEAN]).text);
    table_cell(table, show_value(notation, change->size[MEASURE_MEAN]).text);
    table_cell(table,
               has_peak ? show_value_change(notation, change_in(change, MEASURE_PEAK)).text : "");
    table_cell(table, change->kind != CHANGE_KEPT ? change_kind_name(change->kind) : "");
    table_cell(table, change->name.field[FIELD_DETAIL]);
}

static void tabulate_runtime(const Comparison *comparison, const Notation *notation,
                             GPtrArray *tables)
{
    Table *table = tables_add(tables);
    table_columns(table, "lrrr", (const char *const[]){"figure", "baseline", "this run", "change"});
    for (size_t i = 0; i < RUNTIME_CHANGES; i++) {
        const RuntimeChange figure = comparison_of_runtime(comparison, i);
        table_cell(table, figure.name);
        table_cell(table, isnan(figure.before) ? "" : show_value(notation, figure.before).text);
        table_cell(table, isnan(figure.after) ? "" : show_value(notation, figure.after).text);
        table_cell(table, isnan(figure.change) ? "" : show_percent_change(figure.change).text);
    }
}

void tabulate_changes(const Comparison *comparison, const Notation *notation, size_t most,
                      GPtrArray *tables)
{
    if (comparison->of_runtime) {
        tabulate_runtime(comparison, notation, tables);
        return;
    }
    static const char *const HEADINGS[] = {"changed most", "mean change", "baseline mean", "mean",
                                           "peak change",  "status",      "details"};
    Table *table = tables_add(tables);
    table_columns(table, "lrrrrll", HEADINGS);
    Change rest = {.name = band_named(REMAINDER_KEY, "all others", NULL), .kind = CHANGE_KEPT};
    size_t listed = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        if (listed < most && change_matters(change, comparison)) {
            add_change(table, change, notation, true);
            listed++;
        } else {
            rest.size[MEASURE_MEAN] += change->size[MEASURE_MEAN];
            rest.baseline_size[MEASURE_MEAN] += change->baseline_size[MEASURE_MEAN];
        }
    }
    if (listed > 0 && listed < comparison->changes->len) {
        add_change(table, &rest, notation, false);
    }
}

static void add_comparison(const Markup *markup, const Comparison *comparison,
                           const Notation *notation)
{
    const RunSummary *before = comparison->baseline->centre;
    const size_t runs = comparison->baseline->runs;
    g_autoptr(GString) baseline = g_string_new(before->file);
    text_join(baseline, " ", runs > 1 ? shown("(the median of %zu runs)", runs).text : NULL);
    if (summary_has(before, MEASURE_PEAK) && !comparison->of_runtime) {
        g_string_append_printf(baseline, ", with peak %s and mean %s",
                               show_value(notation, before->size[MEASURE_PEAK]).text,
                               show_value(notation, before->size[MEASURE_MEAN]).text);
    }
    markup_paragraph(markup, "Baseline", baseline->str);
    g_autoptr(GPtrArray) tables = tables_new();
    tabulate_changes(comparison, notation, LISTED_CHANGES, tables);
    markup_table(markup, tables->pdata[0]);
}

static void add_findings(const Markup *markup, Chart chart)
{
    const Answer *answer = chart.answer;
    for (size_t i = 0; i < chart.judgement.verdict_count; i++) {
        const Verdict *verdict = &chart.judgement.verdicts[i];
        g_autofree char *lead = g_strdup_printf(
            "--%s %s", gate_name(verdict->gate),
            verdict->outcome == OUTCOME_FAILED ? "FAILED" : outcome_name(verdict->outcome));
        markup_paragraph(markup, lead, verdict->message);
    }
    g_autoptr(Paragraphs) findings = chart_findings(chart);
    if (chart.kind->words_first) {
        markup_list(markup, findings);
    } else {
        for (guint i = 0; i < findings->len; i++) {
            markup_paragraph(markup, paragraph_at(findings, i)->lead,
                             paragraph_at(findings, i)->text);
        }
    }
    for (guint i = 0; i < answer->warnings->len; i++) {
        g_autofree char *text = warning_text_about(answer->warnings->pdata[i], answer->file);
        markup_paragraph(markup, "Warning", text);
    }
}

static void summarise(const Markup *markup, Chart chart, const char *title)
{
    const Answer *answer = chart.answer;
    const Comparison *comparison = chart.judgement.comparison;
    g_autofree char *own_title = caption_title(answer, comparison);
    g_autofree char *headline = caption_headline(answer, comparison);
    g_autofree char *notes = caption_notes(answer);
    g_autofree char *origin = caption_origin(answer);
    g_autofree char *clock = caption_clock_in_full(answer);
    if (title == NULL || title[0] != '\0') {
        markup_heading(markup, text_or(title, own_title));
    }
    g_autofree char *verdict = comparison_verdict(&chart.judgement, &answer->notation);
    markup_paragraph(markup, "Verdict", verdict);
    markup_paragraph(markup, NULL, headline);
    markup_paragraph(markup, "Note", notes);
    add_findings(markup, chart);
    g_autoptr(GPtrArray) tables = tables_new();
    chart.kind->tabulate(answer, chart.kind->columns, tables);
    for (guint i = 0; i < tables->len; i++) {
        markup_table(markup, tables->pdata[i]);
    }
    if (comparison != NULL) {
        add_comparison(markup, comparison, &answer->notation);
    }
    g_autoptr(GString) footer = g_string_new(origin);
    text_join(footer, " · ", answer->count > 0 ? clock : NULL);
    markup_paragraph(markup, "Source", footer->str);
}

void write_text(GString *out, Chart chart, const char *title)
{
    summarise(&(Markup){out, false}, chart, title);
}

void write_markdown(GString *out, Chart chart, const char *title)
{
    summarise(&(Markup){out, true}, chart, title);
}
