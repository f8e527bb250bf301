#include "run/launch/pace.h"

#include "profile/rts.h"
#include "run/inputs/input.h"

#include <math.h>
#include <string.h>

enum { KIB = 1024, MIB = 1024 * KIB };
/* The pace is the nursery's size, which adds to the memory that the program takes. */
enum { LEAST_PACE = 16 * KIB, MOST_PACE = 256 * MIB, COMPARED_CENSUSES = 80 };

/* Half a second outside the collector then has enough censuses for a verdict. A run that is known
 * to be long gets as many as a chart has room for. A time limit may be far more than the run takes,
 * so it counts less. */
static const double SHORTEST_INTERVAL = 0.03;
static const double CENSUSES_IN_RUN = 300;
static const double CENSUSES_IN_LIMIT = 2000;

const char *const PACE_FLAGS[] = {"-i", "-A", "-H", NULL};
const char MEASURING_RUN[] = "measure";

void pace_add_flags(Pace pace, GPtrArray *flags)
{
    g_ptr_array_add(flags, g_strconcat("-i", show_decimal(pace.seconds, 2).text, NULL));
    if (pace.bytes > 0) {
        const bool whole = pace.bytes % MIB == 0;
        g_ptr_array_add(flags,
                        g_strdup_printf("-A%" G_GUINT64_FORMAT "%c",
                                        pace.bytes / (whole ? MIB : KIB), whole ? 'm' : 'k'));
    }
}

static double statistic(const char *text, const char *key)
{
    g_autofree char *value = program_reply_value(text_or(text, ""), key);
    return value != NULL ? fmax(g_ascii_strtod(value, NULL), 0) : 0;
}

bool pace_measure(const Launcher *launcher, const char *announcement, Measurement *measurement,
                  GError **error)
{
    const RunRequest request = {MEASURING_RUN, announcement, g_ptr_array_new(), .measures = true,
                                .repeatable = true};
    g_autoptr(ProgramRun) run = launcher_start(launcher, request, error);
    if (run == NULL) {
        return false;
    }
    program_run_wait(run);
    g_autofree char *path = g_strconcat(run->stem, ".stats", NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    *measurement =
        (Measurement){run->ending, (uint64_t)fmin(statistic(text, "bytes allocated"), 1e18),
                      statistic(text, "mut_cpu_seconds")};
    return true;
}

Pace pace_for_censuses(Measurement measurement, double censuses)
{
    const uint64_t bytes = (uint64_t)((double)measurement.allocated / censuses);
    if (bytes > MOST_PACE) {
        return (Pace){.seconds = fmax(measurement.seconds / censuses, SHORTEST_INTERVAL)};
    }
    return (Pace){.bytes = MAX(bytes - bytes % (bytes > 64UL * MIB ? MIB : 4 * KIB), LEAST_PACE)};
}

Pace pace_for_comparing(Measurement measurement)
{
    uint64_t bytes = LEAST_PACE;
    while (bytes < MOST_PACE && bytes * COMPARED_CENSUSES < measurement.allocated) {
        bytes *= 2;
    }
    return (Pace){.bytes = bytes};
}

static uint64_t pace_in_history(const History *history, const char *name)
{
    const Benchmark *benchmark = g_hash_table_lookup(history->by_name, name);
    if (benchmark == NULL) {
        return 0;
    }
    g_autoptr(RunSummary) summary = history_summary(
        history, &g_array_index(benchmark->runs, HistoryRun, benchmark->runs->len - 1));
    return rts_pace(&summary->origin);
}

/* A file that cannot be read is reported by the pass that needs it. */
static uint64_t pace_in_file(const Launcher *launcher, const char *path)
{
    const Plan *plan = launcher->run->plan;
    g_autoptr(Input) input = path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                 ? input_read(plan, path, NULL, NULL)
                                 : NULL;
    if (input == NULL) {
        return 0;
    }
    if (input->history != NULL) {
        return pace_in_history(input->history,
                               text_or(plan_name(plan, 0), launcher->program->name));
    }
    return rts_pace(input->profile != NULL ? &input->profile->origin : &input->stored->origin);
}

Pace pace_recorded(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    uint64_t bytes = 0;
    for (guint i = 0; bytes == 0 && i < plan->baselines->len; i++) {
        bytes = pace_in_file(launcher, plan->baselines->pdata[i]);
    }
    return (Pace){.bytes = bytes > 0 ? bytes : pace_in_file(launcher, plan->history_file)};
}

/* The arguments after our own options; NULL if those are not there. */
static const char *arguments_in(const char *command)
{
    const char *end = command != NULL ? strstr(command, " -RTS") : NULL;
    return end != NULL ? end + strlen(" -RTS") : NULL;
}

/* Of the program's own work, in the kept log of the same arguments; 0 if there is none. */
static double seconds_last_time(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    g_autofree char *stem = launcher_stem(launcher, launcher->program->name);
    g_autofree char *path = g_strconcat(stem, ".eventlog", NULL);
    g_autoptr(Input) input = input_read(plan, path, NULL, NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (char **word = plan->launch.command + 1; *word != NULL; word++) {
        g_string_append_printf(arguments, " %s", *word);
    }
    if (input == NULL || input->profile == NULL ||
        g_strcmp0(arguments_in(input->profile->origin.command), arguments->str) != 0) {
        return 0;
    }
    g_autoptr(Clock) clock = clock_new(input->profile, CLOCK_PROGRAM);
    return clock_reading(clock, input->profile->end);
}

Pace pace_guessed(const Launcher *launcher)
{
    const double limit = launcher->run->plan->launch.time_limit;
    const double last = seconds_last_time(launcher);
    const double seconds = last > 0 ? (limit > 0 ? fmin(last, limit) : last) / CENSUSES_IN_RUN
                                    : limit / CENSUSES_IN_LIMIT;
    return (Pace){.seconds = fmax(seconds, SHORTEST_INTERVAL)};
}
