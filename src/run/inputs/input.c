#include "run/inputs/input.h"

#include "analysis/stored/replay.h"
#include "kinds/stored.h"
#include "output/page/page_run.h"
#include "run/inputs/recognise.h"
#include "run/inputs/resident_file.h"

#include <string.h>

Input *input_of_log(ReadingPlan reading, const char *path, Profile *profile)
{
    Input *input = g_new(Input, 1);
    *input = (Input){profile, .file = path};
    if (profile != NULL) {
        profile->origin.shows_arguments = reading.show_arguments;
    }
    if (profile != NULL && profile->origin.format != FORMAT_PROCESS) {
        resident_load(profile, path);
    }
    return input;
}

static bool parse_json(Input *input, FileFormat format, GString *text, GError **error)
{
    if (format == FILE_HISTORY) {
        input->history = history_parse(text, input->file, error);
        return input->history != NULL;
    }
    input->stored = stored_parse(bytes_in(text), input->file, &input->stored_kind, error);
    g_string_free(text, TRUE);
    return input->stored != NULL;
}

Input *input_read(ReadingPlan reading, const char *path, _Atomic uint64_t *progress, GError **error)
{
    g_autoptr(Source) source = source_open(path, progress, error);
    if (source == NULL) {
        return NULL;
    }
    source_divide(source, (Division){reading.threads, 0});
    const FileFormat format = recognise_source(source);
    if (format != FILE_JSON && format != FILE_HISTORY) {
        Profile *profile = read_log(source, reading.parts, &(Builder *){NULL}, error);
        return profile != NULL ? input_of_log(reading, path, profile) : NULL;
    }
    g_autoptr(Input) input = input_of_log(reading, path, NULL);
    GString *text = source_read_all(source, error);
    if (text == NULL || !parse_json(input, format, text, error)) {
        return NULL;
    }
    if (input->stored != NULL) {
        input->stored->origin.shows_arguments = reading.show_arguments;
    }
    return g_steal_pointer(&input);
}

void input_free(Input *input)
{
    g_clear_pointer(&input->profile, profile_free);
    g_clear_pointer(&input->replay, profile_free);
    g_clear_pointer(&input->stored, answer_free);
    g_clear_pointer(&input->history, history_free);
    g_clear_error(&input->failure);
    g_free(input);
}

static bool asks_anew(const Query *query)
{
    const Query plain = query_default();
    return query->from != NULL || query->to != NULL || query->include != NULL ||
           query->exclude != NULL || query->grouping != plain.grouping ||
           query->max_bands != plain.max_bands || query->skip > 0 ||
           query->trace_percent != plain.trace_percent || query->sort != plain.sort ||
           query->reverse || query->no_markers || query->markers != NULL || query->table ||
           query->last > 0 || query->hidden != NULL || query->isolated != NULL ||
           query->renames != NULL || query->notes != NULL || query->decimal;
}

static bool has_large_remainder(const Answer *stored)
{
    const Series *last = series_at(stored->bands, stored->bands->len - 1);
    return band_is_remainder(&last->name) && last->peak > stored->peak / 50;
}

static bool picks_among_folded(const Answer *stored, const Query *query)
{
    const bool picks = query->include != NULL || query->exclude != NULL ||
                       query->isolated != NULL ||
                       (query->grouping != GROUP_NONE && query->grouping != stored->grouping);
    return picks && has_large_remainder(stored);
}

static Answer *answer_stored(Input *input, const ChartKind *kind, const Query *query,
                             GError **error)
{
    Answer *stored = input->stored;
    if (query == NULL) {
        return g_steal_pointer(&input->stored);
    }
    if (query->clock_chosen && query->clock != stored->clock.kind) {
        answer_warn(stored, WARNING_OTHER_CLOCK,
                    DETAILS(CLOCK_NAMES[stored->clock.kind], CLOCK_NAMES[query->clock],
                            "JSON keeps only the clock that it was written with"));
    }
    if (query_has_overlay(query) && (kind->accepts & SCOPE_OVERLAY) != 0 &&
        (stored->overlays->len == 0 || asks_anew(query))) {
        answer_warn(
            stored, WARNING_OPTION_IGNORED,
            DETAILS("--overlay", "on JSON, which has only the lines that it was written with"));
    }
    if (!asks_anew(query)) {
        return g_steal_pointer(&input->stored);
    }
    if (picks_among_folded(stored, query)) {
        error_set(
            error, ERROR_NO_DATA,
            "too much of it is merged into “others” to filter or group it, since the JSON has no "
            "values for the merged bands; give the log, or write the JSON with --bands 0");
        return NULL;
    }
    Query anew = *query;
    anew.clock = stored->clock.kind;
    anew.clock_chosen = false;
    memset(anew.overlay, 0, sizeof anew.overlay);
    anew.grouping = query->grouping == stored->grouping ? GROUP_NONE : query->grouping;
    input->replay = replay_profile(stored);
    Answer *answer = kind_answer(kind, input->replay, input->file, &anew, error);
    if (answer != NULL) {
        answer->clock = stored->clock;
        answer->remarks[REMARK_NO_WORK] = stored->remarks[REMARK_NO_WORK];
        if (!query_filters_bands(query) && stored->live.values == NULL) {
            answer->remarks[REMARK_CENSUS_MISSES_HEAP] = stored->remarks[REMARK_CENSUS_MISSES_HEAP];
        }
        if (stored->remarks[REMARK_CENSUS_EXCEEDS_HEAP].made) {
            answer_discredit(answer, stored->remarks[REMARK_CENSUS_EXCEEDS_HEAP]);
        }
        answer->coverage.window_inside |= !answer->windowed && stored->coverage.window_inside;
        answer->runtime = answer->windowed ? (RuntimeFigures){0} : stored->runtime;
        if (anew.grouping == GROUP_NONE) {
            answer->grouping = stored->grouping;
        }
        kind->name_answer(answer);
        warnings_copy(answer->warnings, stored->warnings, answer->file);
        for (guint i = 0; i < stored->notes->len; i++) {
            const Note *note = &g_array_index(stored->notes, Note, i);
            answer_note(answer, note->code, note->detail);
        }
    }
    return answer;
}

static void refuse_kind(const Input *input, const ChartKind *kind, GError **error)
{
    if (input->profile != NULL) {
        error_set(error, ERROR_NO_DATA,
                  "it is not a history; make one with --history FILE --label TEXT, and give that");
    } else if (input->stored_kind != NULL) {
        error_set(error, ERROR_NO_DATA, "it is not the JSON of a %s chart%s; give the log",
                  kind->name, kind == input->stored_kind ? " with these options" : "");
    } else {
        error_set(
            error, ERROR_NO_DATA,
            "it is a history, not a run; draw it with --chart history, or give it to --baseline");
    }
}

const ChartKind *input_own_kind(const Input *input)
{
    for (const ChartKind *const *kind = CHART_KINDS; input->history != NULL && *kind != NULL;
         kind++) {
        if ((*kind)->basis == BASIS_HISTORY) {
            return *kind;
        }
    }
    return input->stored_kind;
}

GBytes *input_page_run(const Input *input, const Plan *plan, const Query *query, Chart chart)
{
    const bool stored = input->profile == NULL;
    if (!plan_has_pages(plan) || (stored && chart.kind->name_answer == NULL)) {
        return NULL;
    }
    const Profile *kept = stored ? input->replay : input->profile;
    g_autoptr(Profile) replay = kept == NULL ? replay_profile(chart.answer) : NULL;
    Query own = *query;
    own.clock = stored ? chart.answer->clock.kind : query->clock;
    return page_run(&(PageSource){
        kept != NULL ? kept : replay, &own, chart.answer, plan->pictures.colour_rules, stored,
        stored && has_large_remainder(input->stored != NULL ? input->stored : chart.answer),
        plan_explores(plan) ? 1 : plan_subjects(plan)});
}

bool input_check_log(const Input *input, const ChartKind *kind, GError **error)
{
    if (input->profile == NULL) {
        refuse_kind(input, kind, error);
    }
    return input->profile != NULL;
}

static Answer *answer_history(Input *input, const ChartKind *kind, const Query *query,
                              GError **error)
{
    g_autoptr(Answer) answer = answer_new(input->file);
    return kind->answer_history(g_steal_pointer(&input->history), query, answer, error)
               ? g_steal_pointer(&answer)
               : NULL;
}

Answer *input_answer(Input *input, const ChartKind *kind, const Query *query, GError **error)
{
    if (input->profile != NULL && kind->basis == BASIS_LOG) {
        return kind_answer(kind, input->profile, input->file, query, error);
    }
    if (input->history != NULL && kind->basis == BASIS_HISTORY) {
        return answer_history(input, kind, query, error);
    }
    if (input->stored != NULL && kind == input->stored_kind &&
        (kind->name_answer != NULL || query == NULL || !asks_anew(query))) {
        return answer_stored(input, kind, query, error);
    }
    refuse_kind(input, kind, error);
    return NULL;
}

Chart input_measured(Input *input, const Plan *plan, const Query *query, GError **error)
{
    const bool no_census = input->profile != NULL
                               ? samples_entry_count(input->profile->censuses) == 0 &&
                                     input->profile->allocations.count > 0
                               : input->stored != NULL && input->stored_kind->stands_in;
    const ChartKind *kind =
        no_census && plan_judges_without_censuses(plan) ? STAND_IN_KIND : DEFAULT_KIND;
    return chart_unjudged(kind, input_answer(input, kind, query, error));
}

Sketch *input_wide_sketch(Input *input, const Query *asked, const Look *page, Chart chart)
{
    enum { SPARE_BANDS = 100 };
    Query query = *asked;
    Look look = *page;
    query.max_bands = query.max_bands > 0 ? query.max_bands + SPARE_BANDS : 0;
    query.trace_percent = 0;
    look.bands_chosen = true;
    g_autoptr(Answer) wide =
        input->profile != NULL ? input_answer(input, chart.kind, &query, NULL) : NULL;
    if (wide == NULL) {
        return chart_sketch(chart, &look, 2);
    }
    wide->name = chart.answer->name;
    for (guint i = 0; i < chart.answer->notes->len; i++) { /* a comparison adds notes */
        const Note *note = &g_array_index(chart.answer->notes, Note, i);
        answer_note(wide, note->code, note->detail);
    }
    return chart_sketch_at((Chart){chart.kind, wide, chart.judgement}, &look,
                           (size_t)(look.width / 2));
}
