#include "run/inputs/baseline.h"

#include "analysis/compare/conditions.h"
#include "analysis/compare/summarise.h"
#include "analysis/gates/increase_gate.h"
#include "analysis/history/history_baseline.h"
#include "base/guard.h"

#include <stdarg.h>

#define FIRST_BUILD "if this is the first build, give --accept"

/* One input's search for its baseline. */
typedef struct {
    Baseline *baseline;
    const Baselines *baselines;
    HistoryQuestion question;
    const RunSummary *run;
} Search;

G_GNUC_PRINTF(3, 4) static void give_up(const Search *search, Lack lack, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    search->baseline->lack = lack;
    search->baseline->why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Returns `advice`, unless the user has already given the --accept that it suggests. */
static const char *unless_accepted(const Search *search, const char *advice)
{
    return search->baselines->plan->judging.gates.accept
               ? "this run is accepted, and takes the baseline's place"
               : advice;
}

/* Returns whether `earlier` is whole and was measured as this run was. If not, records why. */
static bool can_stand_against(const Search *search, const RunSummary *earlier)
{
    const char *name = search->question.name;
    g_auto(Difference) difference = settings_difference(earlier, search->run);
    if (run_shortfall(&earlier->origin, earlier->coverage) != NULL) {
        const Finish finish = earlier->origin.launch.finish;
        give_up(search, LACK_LEVEL,
                "%s is not compared: its baseline is only a part of a run (%s); %s", name,
                finish >= FINISH_INTERRUPTED ? FINISH_NAMES[finish]
                                             : input_state_name(earlier->origin.state),
                unless_accepted(
                    search, "record the baseline again, or give --accept to start from this run"));
    } else if (difference.of[0] != NULL) {
        give_up(search, LACK_LEVEL,
                "%s is not compared: the baseline has %s and this run has %s; %s", name,
                difference.of[0], difference.of[1],
                unless_accepted(search, "measure it the same way as the baseline, or give --accept "
                                        "to start from this run"));
    }
    return search->baseline->lack == LACK_NONE;
}

static bool is_gated(const Search *search)
{
    return lack_is_error(&search->baselines->plan->judging.gates, LACK_SENSE);
}

static bool lacks_key(const GPtrArray *warnings, const Warning *lack)
{
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = warnings->pdata[i];
        if (warning->code == WARNING_NO_KEY && g_str_equal(warning->details[1], lack->details[1])) {
            return true;
        }
    }
    return false;
}

/* Adds the run's warnings. A band may have come or gone, so a key for --hide or --only is only
 * missing if the baseline lacks it too. */
static void join_warnings(GPtrArray *warnings, const PastRun *run)
{
    for (guint i = warnings->len; run->is_log && i-- > 0;) {
        const Warning *warning = warnings->pdata[i];
        if (warning->code == WARNING_NO_KEY && !lacks_key(run->warnings, warning)) {
            g_ptr_array_remove_index(warnings, i);
        }
    }
    for (guint i = 0; i < run->warnings->len; i++) {
        const Warning *warning = run->warnings->pdata[i];
        if (warning->code != WARNING_NO_KEY) {
            warnings_add(warnings, warning->code, warning->file, warning->place,
                         (const char *const *)warning->details);
        }
    }
}

/* Makes `runs` the reference. With a gate, they must be whole and measured as this run was; without
 * one, they are used anyway, with warnings. */
static void refer_to_runs(const Search *search, const GPtrArray *runs, Answer *answer)
{
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func((GDestroyNotify)summary_free);
    bool by_live = search->run->by_live;
    for (guint i = 0; i < runs->len; i++) {
        const PastRun *run = runs->pdata[i];
        if (is_gated(search) && !can_stand_against(search, run->summary)) {
            return;
        }
        g_ptr_array_add(summaries, summary_copy(run->summary));
        by_live |= run->summary->by_live;
        if (!g_str_equal(run->summary->file, answer->file)) {
            join_warnings(answer->warnings, run);
        }
    }
    for (guint i = 0; by_live && i < summaries->len; i++) {
        summary_go_by_live(summaries->pdata[i]);
    }
    size_t typical = 0;
    search->baseline->reference = reference_of_repeats(summaries, &typical);
    const PastRun *shown = runs->pdata[typical];
    search->baseline->sketch = shown->sketch;
    search->baseline->page_run = runs->len == 1 ? shown->page_run : NULL;
}

static const char *emptiness_of(const History *history, const char *label)
{
    if (history->labels->len == 0) {
        return "has no line that can be read; restore it, or give --accept to start anew";
    }
    if (history->benchmarks->len == 0) {
        return "has only runs that could not be judged; " FIRST_BUILD;
    }
    return label != NULL ? "has no build earlier than the one with this --label; give each build a "
                           "--label of its own, or, " FIRST_BUILD
                         : "has no run; " FIRST_BUILD;
}

static void explain_emptiness(const Search *search)
{
    const Baselines *baselines = search->baselines;
    const char *name = search->question.name;
    const char *path = baselines->plan->judging.baselines->pdata[0];
    const char *cause = "does not exist; check its name and that it was restored, or, " FIRST_BUILD;
    if (baselines->histories->len > 0) {
        const History *history = baselines->histories->pdata[0];
        path = history->file;
        cause = emptiness_of(history, search->question.label);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        cause = "is a directory with no logs or JSON files in it; restore it, or, " FIRST_BUILD;
    } else if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        cause = "is empty; restore it, or, " FIRST_BUILD;
    }
    if (baselines->plan->judging.gates.accept) {
        cause = "has no earlier build, so this run is accepted as the first";
    }
    give_up(search, LACK_LEVEL, "%s is not compared: the baseline %s %s", name, path, cause);
}

static void refer_to_histories(const Search *search)
{
    const GPtrArray *histories = search->baselines->histories;
    Baseline *baseline = search->baseline;
    for (guint i = 0; baseline->reference == NULL && i < histories->len; i++) {
        baseline->reference =
            history_reference(histories->pdata[i], &search->question, search->run);
    }
    for (guint i = 0; baseline->reference == NULL && i < histories->len; i++) {
        g_autoptr(RunSummary) latest = history_latest(histories->pdata[i], &search->question);
        if (latest != NULL && !can_stand_against(search, latest)) {
            return;
        }
    }
    if (baseline->reference != NULL) {
        return;
    }
    if (baselines_have_level(search->baselines)) {
        give_up(search, LACK_BENCHMARK,
                "%s is new: the baseline has no run of that name, so it is not compared",
                search->question.name);
    } else {
        explain_emptiness(search);
    }
}

/* Whether the input at `path` is also its own baseline. A baseline file is read before the program
 * runs, so a picture may use it; a gate may not, or a regression would pass the second time. */
static bool is_its_own_baseline(const Search *search, const char *path)
{
    const GPtrArray *runs = search->baselines->runs;
    bool own = baselines_folder_holds(search->baselines, path);
    for (guint i = 0; is_gated(search) && i < runs->len; i++) {
        own |= files_are_one(((const PastRun *)runs->pdata[i])->path, path);
    }
    return own;
}

static bool find_reference(const Search *search, const char *path, const char *const *names,
                           Answer *answer, GError **error)
{
    const Baselines *baselines = search->baselines;
    if (baselines->plan->judging.baselines->len == 0) {
        give_up(search, LACK_SENSE, "%s is not compared, as there is no --baseline", names[0]);
        return true;
    }
    if (is_its_own_baseline(search, path)) {
        give_up(search, LACK_SENSE,
                "%s is not compared: it would be its own baseline; keep the baseline apart from "
                "new logs, or use a history",
                names[0]);
        return true;
    }
    search->baseline->runs = baselines_read_named(baselines, names, answer->origin.format, error);
    if (search->baseline->runs == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_extend(runs, baselines->runs, NULL, NULL);
    g_ptr_array_extend(runs, search->baseline->runs, NULL, NULL);
    if (runs->len > 0) {
        refer_to_runs(search, runs, answer);
    } else {
        refer_to_histories(search);
    }
    return true;
}

bool baseline_compare(Baseline *baseline, const Baselines *baselines, const char *path,
                      const char *const *names, Answer *answer, GError **error)
{
    const Gates *gates = &baselines->plan->judging.gates;
    g_autoptr(RunSummary) run = answer_summary(answer);
    const Search search = {baseline, baselines, {names[0], baselines->plan->judging.label}, run};
    if (!find_reference(&search, path, names, answer, error)) {
        return false;
    }
    if (baseline->reference == NULL) {
        return true;
    }
    baseline->comparison = answer_compare(answer, baseline->reference, error);
    if (baseline->comparison != NULL && gates->limit_increase &&
        !increase_can_be_judged(gates, baseline->comparison)) {
        give_up(&search, gates->accept ? LACK_LEVEL : LACK_SENSE,
                "%s is not compared: it or its baseline lacks a figure that --gate-on names; the "
                "peak and the mean need censuses, and the allocation needs an eventlog",
                names[0]);
    }
    return baseline->comparison != NULL;
}

void baseline_clear(Baseline *baseline)
{
    g_clear_pointer(&baseline->comparison, comparison_free);
    g_clear_pointer(&baseline->why, g_free);
    g_clear_pointer(&baseline->reference, reference_free);
    g_clear_pointer(&baseline->runs, g_ptr_array_unref);
}
