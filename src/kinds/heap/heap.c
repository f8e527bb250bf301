/* The heap profile: the bytes in each band at each census. */
#include "analysis/advice/remarks.h"
#include "analysis/bands/censuses.h"
#include "analysis/words/advice.h"
#include "analysis/words/caption.h"
#include "analysis/words/growth_text.h"
#include "analysis/words/peak_text.h"
#include "analysis/words/remark_text.h"
#include "kinds/fields.h"
#include "kinds/tables.h"

#include <math.h>

static char *headline_of(const Answer *answer)
{
    const Notation *notation = &answer->notation;
    const WholeHeap whole = answer_whole_heap(answer);
    const Remark *excess = &answer->remarks[REMARK_CENSUS_EXCEEDS_HEAP];
    const bool by_live = answer_goes_by_live(answer);
    GString *text = g_string_new(NULL);
    if (excess->made) {
        g_string_printf(text, "Not to be trusted: a census of %s in a heap of %s",
                        show_value(notation, (double)excess->size).text,
                        show_value(notation, (double)excess->beside).text);
    } else {
        g_string_printf(text, "Peak %s%s at %s · mean %s", by_live ? "live data " : "",
                        show_value(notation, (double)whole.peak).text,
                        show_moment(notation, answer->times[whole.peak_index]).text,
                        show_value(notation, whole.mean).text);
    }
    text_join(text, " · ", show_counted(answer->count, "census", "censuses").text);
    if (by_live) {
        g_string_append_printf(text, ", which count at most %s of it",
                               show_value(notation, (double)answer->peak).text);
    }
    return g_string_free(text, FALSE);
}

static void heap_name(Answer *answer)
{
    g_autofree char *grouping = g_strdelimit(
        g_strdup(answer->grouping == GROUP_OWN ? "own code" : GROUPING_NAMES[answer->grouping]),
        "-", ' ');
    const char *words = answer->grouping != GROUP_NONE
                            ? grouping
                            : breakdown_names(answer->origin.breakdown)->words;
    answer->of_censuses = true;
    answer->subject =
        words != NULL ? text_keep_printf(answer->text, "heap by %s", words) : "heap profile";
    answer->headline = text_take(answer->text, headline_of(answer));
}

static bool heap_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    const bool filled = censuses_fill(timeline, answer, error);
    if (filled) {
        heap_name(answer);
        remark_on_sizes(timeline, answer);
        remark_on_censuses(timeline, answer);
    }
    return filled;
}

/* Marks the peak. With --sort change, the legend shows each band's change instead of its peak. */
static void heap_sketch(const Answer *answer, Sketch *sketch)
{
    static const char *const HEADINGS[] = {"change", NULL};
    sketch->marks_peak = !answer_goes_by_live(answer) && answer->growth_check != GROWTH_NO_EVIDENCE;
    if (!sketch->unspoken) {
        sketch_add_aside(sketch, remark_text(answer, REMARK_CENSUS_MISSES_HEAP));
        sketch_add_aside(sketch, remark_text(answer, REMARK_CENSUS_EXCEEDS_HEAP));
    }
    for (guint i = 0; answer->sort == SORT_CHANGE && i < answer->bands->len; i++) {
        sketch->headings = HEADINGS;
        sketch->cells[i].at[0] =
            show_value_change(&answer->notation, (double)series_at(answer->bands, i)->change);
    }
}

static void put_finding(const Answer *answer, const Series *band, JsonWriter *json)
{
    g_autofree char *place = band_place(&band->name);
    g_autofree char *next = advice_text(answer, band);
    put_open(json, NULL, '{');
    put_string(json, "trend", trend_name(band->growth.trend));
    put_string(json, "key", band_key(&band->name));
    put_string(json, "label", band_label(&band->name));
    put_growth_rate(json, answer, band->growth);
    put_string(json, "place", place);
    put_string(json, "own_caller", band->name.field[FIELD_OWN_CALLER]);
    put_string(json, "location", band->name.field[FIELD_LOCATION]);
    put_string(json, "next", next);
    put_close(json, '}');
}

static void put_next_runs(const Answer *answer, JsonWriter *json)
{
    g_auto(Advice) advice =
        advice_is_due(answer) ? advice_for(answer, advice_subject(answer)) : (Advice){0};
    g_autofree char *snapshots =
        advice_is_snapshot(&advice, &answer->origin) ? snapshot_command(&answer->origin) : NULL;
    put_string(json, "snapshot_command", snapshots);
    put_open(json, "next_runs", '[');
    for (const NextRun *run = advice.runs; run < advice.runs + advice.count; run++) {
        g_autofree char *command = next_run_command(&answer->origin, run);
        put_open(json, NULL, '{');
        put_open(json, "rts", '[');
        put_string(json, NULL, breakdown_names(run->breakdown)->flag);
        if (run->option != NULL) {
            put_string(json, NULL, run->option);
        }
        put_close(json, ']');
        put_string(json, "build", build_name(run->build));
        put_string(json, "why", next_run_purpose(run));
        put_string(json, "command", command);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_live(const Answer *answer, JsonWriter *json)
{
    const Series *live = &answer->live;
    put_string(json, "judged_by", answer_goes_by_live(answer) ? "live" : "census");
    if (live->values == NULL) {
        return;
    }
    put_open(json, "live", '{');
    put_peak(json, live->peak,
             answer_seconds(answer)[values_highest_index(live->values, answer->count)]);
    put_number(json, "mean", live->mean, 0);
    put_string(json, "trend", trend_name(live->growth.trend));
    put_growth_rate(json, answer, live->growth);
    put_counts(json, "values", live->values, answer->count);
    put_close(json, '}');
}

static void heap_fields(const Answer *answer, JsonWriter *json)
{
    put_series_fields(answer, "bytes", NULL, json);
    put_live(answer, json);
    const Trend worst = answer_trend(answer);
    put_string(json, "leak_verdict",
               trend_name(worst == TREND_ROSE_AND_FELL ? TREND_STEADY : worst));
    put_open(json, "findings", '[');
    for (Trend trend = TREND_GROWING; trend > TREND_STEADY; trend--) {
        g_autoptr(GPtrArray) bands = answer_bands_with(answer, trend);
        for (guint i = 0; i < bands->len; i++) {
            put_finding(answer, bands->pdata[i], json);
        }
    }
    put_close(json, ']');
    put_next_runs(answer, json);
    put_remarks(json, answer);
}

static char *largest_bands(const Answer *answer)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(answer->table->len, 3U); i++) {
        const Series *band = series_at(answer->table, i);
        g_autofree char *label = text_abridge(band_title(&band->name), 50);
        text_join_printf(text, ", ", "%s (%s%s)", label,
                         show_percent(band->mean / fmax(answer->mean, 1)).text,
                         i == 0 ? " of the mean" : "");
    }
    return g_string_free(text, FALSE);
}

static void copy_table(const Answer *answer, Report *report)
{
    for (guint i = 0; i < answer->table->len; i++) {
        Series row = *series_at(answer->table, i);
        row.name = band_keep(report->text, &row.name);
        row.values = g_memdup2(row.values, SPARKLINE_POINTS * sizeof *row.values);
        g_array_append_val(report->table, row);
    }
    report->band_count = answer->band_count;
    report->growth_checked = answer->growth_check == GROWTH_CHECKED;
}

static void state_growth(const Answer *answer, const Series *band, Report *report)
{
    g_autofree char *label = band != NULL ? growth_band_name(&band->name) : NULL;
    g_autofree char *place = band != NULL ? band_place(&band->name) : NULL;
    g_autofree char *next = advice_text(answer, advice_subject(answer));
    const bool of_whole = band == NULL || answer_goes_by_live(answer);
    const Shown rate = show_rate(&answer->notation,
                                 (of_whole ? answer_whole_heap(answer).growth : band->growth).rate);
    report->verdict = text_keep_printf(report->text, "Memory keeps growing in %s%s%s",
                                       text_or(label, "the heap as a whole"),
                                       place != NULL ? ", at " : "", text_or(place, ""));
    report->advice = text_keep_printf(report->text,
                                      "It rises%s%s to the end of the run. What to do next: check "
                                      "whether that data is meant to be kept; %s",
                                      rate.text[0] != '\0' ? " by " : "",
                                      rate.text + (rate.text[0] == '+'), next);
}

/* Words the report's verdict and advice for a reader who does not know GHC's terms. */
static void state_verdict(const Answer *answer, Report *report)
{
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    const Trend worst = answer_trend(answer);
    g_autofree char *finding = growth_verdict(answer);
    g_autofree char *scope = growth_scope(answer);
    const bool size_grows = answer->remarks[REMARK_HEAP_SIZE_GROWS].made;
    const bool outside = answer->remarks[REMARK_OUTSIDE_HEAP].made;
    report->alarming = worst == TREND_GROWING || size_grows || outside;
    if (worst == TREND_GROWING) {
        state_growth(answer, growing->len > 0 ? growing->pdata[0] : NULL, report);
        report_claim(report, "Looked at", g_steal_pointer(&scope), false);
    } else if (worst == TREND_UNDECIDED) {
        report->verdict = "This run cannot tell whether memory keeps growing";
        report->advice =
            text_keep_printf(report->text, "%c%s", g_ascii_toupper(finding[0]), finding + 1);
        report_claim(report, "Looked at", g_steal_pointer(&scope), false);
    } else {
        report->verdict = size_grows ? "The heap size keeps growing, though live data does not"
                                     : "Live data in GHC's heap does not keep growing";
        if (outside) {
            report->verdict = "Memory keeps growing outside GHC's heap";
        }
        report->advice = text_keep_printf(report->text, "This is based on %s.%s", scope,
                                          answer->runtime.resident > 0
                                              ? ""
                                              : " If the process still grows, run it with hp2chart "
                                                "--run, which also samples its resident size.");
    }
}

static bool heap_restore(const json_t *root G_GNUC_UNUSED, Answer *answer)
{
    heap_name(answer);
    return true;
}

/* The leak check is left out if the leak gate is set, since that gate says the same. */
static void heap_find(const Answer *answer, const Judgement *judgement, Paragraphs *findings)
{
    paragraphs_add(findings, answer_goes_by_live(answer) ? "In the largest census" : "At the peak",
                   peak_bands(answer), false);
    if (judgement_on(judgement, GATE_LEAK) == NULL) {
        paragraphs_add(findings, "Leak check", growth_verdict(answer), false);
    }
    paragraphs_add(findings, "Looked at", growth_scope(answer), false);
    paragraphs_add(findings, "Note", growth_of_fallen(answer), false);
}

static void heap_report(const Answer *answer, const Judgement *judgement, Report *report)
{
    const WholeHeap whole = answer_whole_heap(answer);
    const bool trusted = answer->growth_check != GROWTH_NO_EVIDENCE;
    if (trusted) {
        report_key_figure(report, "peak of live data",
                          show_value(&answer->notation, (double)whole.peak));
        report_key_figure(report, "mean of live data", show_value(&answer->notation, whole.mean));
    }
    state_verdict(answer, report);
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    report_claim(report, "Leak check", growing->len > 1 ? growth_verdict(answer) : NULL, false);
    report_claim(report, "Note", growth_of_fallen(answer), false);
    paragraphs_add(report->findings, "Largest", largest_bands(answer), false);
    if (judgement->comparison != NULL) {
        paragraphs_add(report->findings, "Baseline",
                       caption_headline(answer, judgement->comparison), false);
    }
    for (size_t i = 0; i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        report_claim(report, "Gate", verdict_line(verdict), outcome_is_red(verdict->outcome));
    }
    g_autofree char *subject = caption_subject(answer, judgement->comparison);
    report_fact(report, "Profile",
                g_strdup_printf("%s: %s, %s", subject,
                                show_counted(answer->count, "census", "censuses").text,
                                show_counted(answer->band_count, "band", "bands").text));
    report->profiled_peak = answer->notes->len == 0 && trusted ? whole.peak : 0;
    copy_table(answer, report);
}

const ChartKind HEAP_CHART = {
    .name = "heap",
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_RANKING | SCOPE_AXES | SCOPE_STYLE |
               SCOPE_COLOURS | SCOPE_OVERLAY | SCOPE_BASELINE,
    .lists_bands = true,
    .is_gated = true,
    .is_default = true,
    .of_censuses = true,
    .columns = &SIZE_COLUMNS,
    .answer = heap_answer,
    .restore = heap_restore,
    .name_answer = heap_name,
    .find = heap_find,
    .sketch = heap_sketch,
    .tabulate = tabulate_bands,
    .put_fields = heap_fields,
    .put_rows = put_rows_by_label,
    .report = heap_report,
};
