/* The threads that are alive, by label. */
#include "analysis/bands/stacking.h"
#include "kinds/fields.h"
#include "kinds/tables.h"
#include "kinds/threads/live_threads.h"
#include "profile/rts.h"

/* A smaller rise is not growth, since the runtime starts a handful of threads of its own. */
static const double LEAST_RISE = 10;

typedef struct {
    uint64_t created, finished;
} ThreadCounts;

static void count_in_threads(Answer *answer)
{
    const bool decimal = answer->notation.decimal;
    answer->origin.value_unit = "threads";
    answer_set_origin(answer, answer->origin, answer->clock);
    answer->notation.decimal = decimal;
    answer->notation.bare_counts = true;
}

static void name_threads(Answer *answer, ThreadCounts counts)
{
    answer->details = g_memdup2(&counts, sizeof counts);
    answer->free_details = g_free;
    answer->subject = "live threads by label";
    answer->headline = text_keep_printf(answer->text, "Peak %s at %s · %s created in all",
                                        show_counted(answer->peak, "thread", "threads").text,
                                        show_moment(&answer->notation, answer->peak_time).text,
                                        show_count(counts.created).text);
}

static bool stack_labels(const Timeline *timeline, const Samples *samples, Answer *answer,
                         GError **error)
{
    g_autoptr(GArray) names = threads_bands(&timeline->profile->threads);
    const guint count = names->len;
    g_autofree const Band **bands = g_new(const Band *, count);
    for (guint i = 0; i < count; i++) {
        bands[i] = &g_array_index(names, Band, i);
    }
    Stacking stacking = {
        .selection.samples = samples, .least_rise = LEAST_RISE, .query = timeline->query};
    g_autoptr(Groups) groups = timeline_take_rows(timeline, samples, "thread", answer,
                                                  &stacking.selection.first_row, error)
                                   ? groups_new(bands, count, timeline->query, answer, error)
                                   : NULL;
    stacking.selection.groups = groups;
    return groups != NULL && stacking_fill(&stacking, answer, error);
}

static bool threads_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    if (timeline->profile->threads.created.count == 0) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 's');
        return error_set(error, ERROR_NO_DATA, "it holds no scheduler events: %s",
                         text_or(why, "run with +RTS -l, which logs them"));
    }
    count_in_threads(answer);
    const LiveThreads live = live_threads(timeline);
    const bool stacked = stack_labels(timeline, live.samples, answer, error);
    samples_free(live.samples);
    if (stacked) {
        name_threads(answer, (ThreadCounts){live.created, live.finished});
    }
    return stacked;
}

static bool threads_restore(const json_t *root, Answer *answer)
{
    count_in_threads(answer);
    name_threads(answer,
                 (ThreadCounts){member_count(root, "created"), member_count(root, "finished")});
    return json_object_get(root, "created") != NULL;
}

/* Describes the rise in the count of threads, or returns NULL if there is none. */
static char *rise_in_words(const Answer *answer)
{
    g_autoptr(GPtrArray) rising = answer_bands_with(answer, TREND_GROWING);
    if (answer_worst_trend(answer) != TREND_GROWING) {
        return NULL;
    }
    const Series *band = rising->len > 0 ? rising->pdata[0] : NULL;
    g_autofree char *label = band != NULL ? band_brief_title(&band->name) : NULL;
    return g_strdup_printf(
        "the count of live threads keeps rising: %s (%s); each keeps its stack and all that it "
        "refers to",
        text_or(label, "all labels together"),
        text_or(
            show_rate(&answer->notation, (band != NULL ? band->growth : answer->growth).rate).text,
            "times too coarse for a rate"));
}

static void threads_find(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                         Paragraphs *findings)
{
    paragraphs_add(findings, "Finding", rise_in_words(answer), true);
}

static void threads_report(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                           Report *report)
{
    report_claim(report, "Threads", rise_in_words(answer), true);
}

static void threads_sketch(const Answer *answer G_GNUC_UNUSED, Sketch *sketch)
{
    sketch->quantity = "live threads";
    sketch->sequential = false;
}

static void threads_fields(const Answer *answer, JsonWriter *json)
{
    const ThreadCounts *counts = answer->details;
    g_autoptr(GPtrArray) rising = answer_bands_with(answer, TREND_GROWING);
    put_series_fields(answer, "threads", NULL, json);
    put_count(json, "created", counts->created);
    put_count(json, "finished", counts->finished);
    put_open(json, "findings", '[');
    for (guint i = 0; i < rising->len; i++) {
        const Series *band = rising->pdata[i];
        put_open(json, NULL, '{');
        put_string(json, "trend", trend_name(band->growth.trend));
        put_string(json, "key", band_key(&band->name));
        put_string(json, "label", band_label(&band->name));
        put_growth_rate(json, answer, band->growth);
        put_close(json, '}');
    }
    put_close(json, ']');
}

const ChartKind THREADS_CHART = {
    .name = "threads",
    .needs = PART_THREADS,
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_RANKING | SCOPE_AXES | SCOPE_STYLE | SCOPE_COLOURS,
    .columns = &SIZE_COLUMNS,
    .answer = threads_answer,
    .restore = threads_restore,
    .find = threads_find,
    .sketch = threads_sketch,
    .tabulate = tabulate_bands,
    .put_fields = threads_fields,
    .put_rows = put_rows_by_label,
    .report = threads_report,
};
