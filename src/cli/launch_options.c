#include "cli/launch_options.h"

enum { LEAST_PACE = 16 * 1024 };

static const char *breakdown_at(size_t index)
{
    return index + 1 < BREAKDOWN_COUNT ? breakdown_names((Breakdown)(index + 1))->name : NULL;
}

/* Accepts a breakdown's name, or its flag as "c", "hc" or "-hc". */
static bool set_breakdown(Use use)
{
    Breakdown *chosen = &use.settings->plan.launch.breakdown;
    for (*chosen = BREAKDOWN_COST_CENTRE; *chosen < BREAKDOWN_COUNT; (*chosen)++) {
        if (use.value.text[0] != '\0' &&
            g_str_has_suffix(breakdown_names(*chosen)->flag, use.value.text)) {
            return true;
        }
    }
    unsigned index = 0;
    const bool valid = use_choice(use, &index);
    *chosen = (Breakdown)(index + 1);
    return valid;
}

static bool set_pace(Use use)
{
    LaunchPlan *launch = &use.settings->plan.launch;
    launch->pace = 0;
    launch->measure_pace = g_str_equal(use.value.text, "auto");
    return launch->measure_pace ||
           (parse_size(use.value.text, &launch->pace) && launch->pace >= LEAST_PACE) ||
           value_reject(use.value, "auto, or a size of at least 16K, such as 4M");
}

/* clang-format off */
const Option LAUNCH_OPTIONS[] = {
    {"run", NULL, "run PROGRAM with heap profiling, and draw its log",
     "See [how a program is started](logs.md#how---run-starts-a-program).", FLAG(plan.launch.once), .common = true},
    {"breakdown", "KIND", "with --run, divide the heap into bands by this",
     "The letter of GHC's `-h` flag works too. The default is the most informative one that the program's build allows.",
     .name_at = breakdown_at, .apply = set_breakdown},
    {"pace", "SIZE", "take a census for each SIZE allocated, or 'auto'",
     "See [paced runs](ci.md#why-the-runs-are-paced).", .apply = set_pace},
    {"time-limit", "DURATION", "stop the program after this long",
     "With `--diagnose --pid`, only the watching stops, and the process goes on.", DURATION(plan.launch.time_limit)},
    {"keep", "DIR", "keep the logs here (default PROGRAM.heap)",
     .completion = COMPLETE_DIRECTORY, PATH(plan.launch.keep)},
    {0},
};
/* clang-format on */
