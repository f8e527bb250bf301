#include "run/launch/pace.h"

#include "profile/command.h"
#include "run/inputs/input.h"

#include <glib/gstdio.h>
#include <math.h>

enum { KIB = 1024, MIB = 1024 * KIB };
/* The pace is the nursery's size, which adds to the memory that the program takes. */
enum { LEAST_PACE = 16 * KIB, MOST_PACE = 256 * MIB, COMPARED_CENSUSES = 80 };

/* SHORTEST_INTERVAL gives enough censuses for a verdict in half a second outside the collector. A
 * run of known length aims for CENSUSES_IN_RUN. A time limit may be far longer than the run, so it
 * is divided into CENSUSES_IN_LIMIT. */
static const double SHORTEST_INTERVAL = 0.03;
static const double CENSUSES_IN_RUN = 300;
static const double CENSUSES_IN_LIMIT = 2000;

const char *const PACE_FLAGS[] = {"-i", "-A", "-H", NULL};

static double statistic(const char *text, const char *key)
{
    g_autofree char *value = program_reply_value(text_or(text, ""), key);
    return value != NULL ? fmax(g_ascii_strtod(value, NULL), 0) : 0;
}

/* The runtime's statistics file is deleted, because it begins with the program's arguments. */
bool pace_measure(const Launcher *launcher, const char *name, const char *announcement,
                  Measurement *measurement, GError **error)
{
    const RunRequest request = {name, announcement, .measures = true, .keeps_input = true,
                                .hidden = true};
    g_autoptr(ProgramRun) run = program_run_start(launcher, &request, error);
    if (run == NULL) {
        return false;
    }
    program_run_wait(run);
    g_autofree char *path = g_strconcat(run->stem, ".stats", NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    if (!text_present(text) && files_disk_is_full(kept_files_folder(launcher->files))) {
        run->facts.finish = FINISH_DISK_FULL;
    }
    g_unlink(path);
    *measurement = (Measurement){run->facts.finish, program_run_failure(run),
                                 (uint64_t)fmin(statistic(text, "bytes allocated"), 1e18),
                                 statistic(text, "mut_cpu_seconds"), run->resident};
    return true;
}

void measurement_clear(Measurement *measurement)
{
    g_free(measurement->failure);
}

Pace pace_for_censuses(const Measurement *measurement, double censuses)
{
    const uint64_t bytes = (uint64_t)((double)measurement->allocated / censuses);
    if (bytes > MOST_PACE || bytes == 0) {
        return (Pace){.seconds = fmax(measurement->seconds / censuses, SHORTEST_INTERVAL)};
    }
    return (Pace){.bytes = MAX(bytes - bytes % (bytes > 64UL * MIB ? MIB : 4 * KIB), LEAST_PACE)};
}

Pace pace_for_comparing(const Measurement *measurement)
{
    uint64_t bytes = LEAST_PACE;
    while (bytes < MOST_PACE && bytes * COMPARED_CENSUSES < measurement->allocated) {
        bytes *= 2;
    }
    return (Pace){.bytes = bytes};
}

/* Whether the command in a log gave the program exactly these arguments. */
static bool has_arguments(const Origin *origin, char **arguments)
{
    g_auto(GStrv) words = g_strsplit(text_or(origin->whole_command, ""), " ", -1);
    g_autoptr(GString) logged = g_string_new(NULL);
    g_autofree char *given = g_strjoinv(" ", arguments);
    CommandReader reader = READING_ARGUMENTS;
    for (size_t i = 1; words[0] != NULL && words[i] != NULL; i++) {
        if (command_read_word(&reader, words[i]) == WORD_ARGUMENT) {
            text_join(logged, " ", words[i]);
        }
    }
    return g_str_equal(logged->str, given);
}

/* Returns the program time of the kept log that has the same arguments, or 0 if there is none. */
static double seconds_last_time(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    g_autofree char *stem = launcher_stem(launcher, launcher->program->name);
    g_autofree char *path = g_strconcat(stem, ".eventlog", NULL);
    g_autoptr(Input) input = input_read((ReadingPlan){.threads = 1}, path, NULL, NULL);
    if (input == NULL || input->profile == NULL ||
        !has_arguments(&input->profile->origin, plan->launch.command + 1)) {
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
