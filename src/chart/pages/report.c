#include "chart/pages/report.h"

Report *report_new(void)
{
    Report *report = g_new0(Report, 1);
    report->key_figures = g_array_new(FALSE, FALSE, sizeof(KeyFigure));
    report->findings = paragraphs_new();
    report->facts = paragraphs_new();
    report->table = series_array_new();
    report->text = g_string_chunk_new(1024);
    return report;
}

void report_free(Report *report)
{
    g_array_unref(report->key_figures);
    g_array_unref(report->findings);
    g_array_unref(report->facts);
    g_array_unref(report->table);
    g_string_chunk_free(report->text);
    g_free(report);
}

void report_claim(Report *report, const char *lead, char *text, bool alarming)
{
    paragraphs_put(report->findings, (Paragraph){lead, text, alarming, .is_claim = true});
}

void report_fact(Report *report, const char *lead, char *text)
{
    paragraphs_add(report->facts, lead, text, false);
}

void report_key_figure(Report *report, const char *name, Shown value)
{
    const KeyFigure figure = {name, value};
    g_array_append_val(report->key_figures, figure);
}

void report_drop_verdicts(Report *report)
{
    report->verdict = report->advice = NULL;
    report->growth_checked = false;
    for (guint i = report->findings->len; i-- > 0;) {
        if (paragraph_at(report->findings, i)->is_claim) {
            g_array_remove_index(report->findings, i);
        }
    }
    for (guint i = 0; i < report->table->len; i++) {
        series_at(report->table, i)->growth = (Growth){TREND_STEADY, 0};
    }
}
