#include "kinds/kind.h"

#include "analysis/bands/abridge.h"
#include "analysis/query/patterns.h"
#include "analysis/words/caption.h"
#include "analysis/words/remark_text.h"

enum { DESCRIBED_BANDS = 6 };

const ChartKind *kind_named(const char *name)
{
    const ChartKind *const *kind = CHART_KINDS;
    while (*kind != NULL && g_strcmp0((*kind)->name, name) != 0) {
        kind++;
    }
    return *kind;
}

/* The part of a query that means something for this kind. */
static Query query_for(const ChartKind *kind, Query query)
{
    query.table &= kind->lists_bands;
    if ((kind->accepts & SCOPE_FILTER) == 0) {
        query.include = query.exclude = NULL;
    }
    if ((kind->accepts & SCOPE_RANKING) == 0) {
        query.skip = 0;
        query.renames = query.hidden = query.isolated = NULL;
    }
    return query;
}

/* Applies --rename to every band; if `ranked`, only to the remainder, as ranking did the rest. */
static void relabel(Answer *answer, const GPtrArray *rules, bool ranked)
{
    for (guint i = ranked ? answer->bands->len - 1 : 0; rules != NULL && i < answer->bands->len;
         i++) {
        Band *band = &series_at(answer->bands, i)->name;
        g_autofree const BandRule **picked = !ranked || band_is_remainder(band)
                                                 ? rules_pick(rules, (const Band *[]){band}, 1)
                                                 : NULL;
        if (picked != NULL && picked[0] != NULL) {
            rule_relabel(picked[0], band);
        }
    }
}

Answer *kind_answer(const ChartKind *kind, const Profile *profile, const char *file,
                    const Query *query, GError **error)
{
    if (kind->needs_seconds && query->clock == CLOCK_ALLOCATION) {
        error_set(error, ERROR_NO_DATA,
                  "the %s chart needs a time axis in seconds; leave out --clock allocation",
                  kind->name);
        return NULL;
    }
    const Query asked = query_for(kind, *query);
    g_autoptr(Answer) answer = answer_new(file);
    g_autoptr(Clock) clock = clock_new(
        profile, kind->of_censuses && profile->census_times_false ? CLOCK_CENSUS : query->clock);
    g_autoptr(Clock) seconds =
        query->clock == CLOCK_ALLOCATION ? clock_new(profile, CLOCK_PROGRAM) : NULL;
    Timeline timeline = {.profile = profile,
                         .query = &asked,
                         .clock = clock,
                         .seconds = seconds != NULL ? seconds : clock};
    if (!timeline_open(&timeline, answer, error) || !kind->answer(&timeline, answer, error)) {
        return NULL;
    }
    timeline_close(&timeline, answer);
    relabel(answer, (kind->accepts & SCOPE_AXES) != 0 ? query->renames : NULL,
            asked.renames != NULL);
    answer_mark_namesakes(answer);
    return g_steal_pointer(&answer);
}

/* The title, the headline and the main bands as prose. */
static char *describe(const Sketch *sketch)
{
    GString *text = g_string_new(sketch->caption.title);
    text_join(text, ". ", sketch->caption.headline);
    text_join(text, ". ", sketch->caption.notes);
    for (guint i = 0; i < MIN(sketch->bands->len, (guint)DESCRIBED_BANDS); i++) {
        const Series *band = series_at(sketch->bands, i);
        g_autofree char *label = band_brief_title(&band->name);
        text_join_printf(text, ". ", "%s: %s %s%s", label, sketch->headings[0],
                         sketch->cells[i].at[0].text,
                         is_growing(sketch_growth(sketch, band)) ? ", growing" : "");
    }
    g_string_replace(text, " · ", ", ", 0);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

Sketch *chart_sketch_at(Chart chart, const Look *look, size_t time_columns)
{
    const Answer *answer = chart.answer;
    const BandColumns *columns = chart.kind->columns;
    Sketch *sketch = sketch_new(answer, &chart.judgement, time_columns, look->limit.x);
    sketch->headings = columns->headings;
    sketch->cell_count = columns->in_legend;
    sketch->cells = g_new0(Cells, answer->bands->len);
    for (guint band = 0; band < answer->bands->len; band++) {
        for (size_t i = 0; i < columns->in_legend; i++) {
            sketch->cells[band].at[i] = columns->cell(answer, series_at(answer->bands, band), i);
        }
    }
    if (look->no_verdicts) {
        sketch->caption.verdict = NULL;
        sketch->unspoken = true;
    }
    sketch->caption.description = text_take(sketch->text, describe(sketch));
    chart.kind->sketch(answer, sketch);
    return sketch;
}

Sketch *chart_sketch(Chart chart, const Look *look, size_t panels)
{
    const size_t room = page_band_room(look);
    if ((chart.kind->accepts & SCOPE_RANKING) == 0 || chart.answer->bands->len <= room) {
        return chart_sketch_at(chart, look, sketch_columns(chart.answer, look, panels));
    }
    Answer abridged = answer_abridged(chart.answer, room);
    Sketch *sketch = chart_sketch_at((Chart){chart.kind, &abridged, chart.judgement}, look,
                                     sketch_columns(&abridged, look, panels));
    abridged_clear(&abridged);
    return sketch;
}

void sketch_add_aside(Sketch *sketch, char *text)
{
    if (text != NULL) {
        sketch->aside =
            text_keep_printf(sketch->text, "%s%s%c%s.", text_or(sketch->aside, ""),
                             sketch->aside != NULL ? " " : "", g_ascii_toupper(text[0]), text + 1);
    }
    g_free(text);
}

void sketch_add_remarks(Sketch *sketch, const Answer *answer)
{
    for (RemarkCode code = 0; code < REMARK_CODE_COUNT && !sketch->unspoken; code++) {
        sketch_add_aside(sketch, remark_is_of_time(code) ? remark_text(answer, code) : NULL);
    }
}

/* Adds each remark once, though several charts may make it. */
static void add_remarks(Report *report, const Chart *charts, size_t count)
{
    for (RemarkCode code = 0; code < REMARK_CODE_COUNT; code++) {
        char *text = NULL;
        for (size_t i = 0; text == NULL && i < count; i++) {
            text = remark_text(charts[i].answer, code);
        }
        report_claim(report, "Remark", text, true);
    }
}

static void add_origin(Report *report, const Answer *answer)
{
    const Origin *origin = &answer->origin;
    g_autofree char *file = g_path_get_basename(answer->file);
    report->title = text_take(report->text, caption_report_title(answer));
    report->program = text_take(report->text, caption_program(answer));
    report->notes = text_take(report->text, caption_notes(answer));
    report_fact(report, "Command", g_strdup(origin_command(origin)));
    report_fact(report, "Compiler",
                origin->ghc != NULL ? g_strconcat("GHC ", origin->ghc, NULL) : NULL);
    report_fact(report, "Started", g_strdup(origin->date));
    report_fact(report, "Log", g_strdup_printf("%s, %s", file, input_state_name(origin->state)));
}

Report *charts_report(const Chart *charts, size_t count)
{
    const Answer *first = charts[0].answer;
    Report *report = report_new();
    add_origin(report, first);
    add_remarks(report, charts, count);
    for (const Chart *chart = charts; chart < charts + count; chart++) {
        if (chart->kind->report != NULL) {
            chart->kind->report(chart->answer, &chart->judgement, report);
        } else if (chart->kind->report_lead != NULL) {
            paragraphs_add(report->findings, chart->kind->report_lead,
                           g_strdup(chart->answer->headline), false);
        }
    }
    if (report->profiled_peak > 0 && report->held_peak > 0) {
        const double times = (double)report->held_peak / (double)report->profiled_peak;
        paragraphs_add(report->findings, "Two peaks",
                       g_strdup_printf("GHC's heap was up to %s times as large as the peak of live "
                                       "data; the heap chart counts only live data",
                                       show_decimal(times, 1).text),
                       false);
    }
    for (guint i = 0; i < first->warnings->len; i++) {
        paragraphs_add(report->findings, "Warning",
                       warning_text_about(first->warnings->pdata[i], first->file), true);
    }
    report_fact(report, "Clock", caption_clock_in_full(first));
    return report;
}

Paragraphs *chart_findings(Chart chart)
{
    Paragraphs *findings = paragraphs_new();
    if (chart.kind->find != NULL) {
        chart.kind->find(chart.answer, &chart.judgement, findings);
    }
    for (RemarkCode code = 0; code < REMARK_CODE_COUNT; code++) {
        paragraphs_add(findings, "Remark", remark_text(chart.answer, code), true);
    }
    return findings;
}
