/* Every option. After a change here, `make docs` rewrites the manual and the completions. */
#include "base/limits.h"
#include "cli/figure_options.h"
#include "cli/hp2ps_flags.h"
#include "cli/launch_options.h"
#include "cli/option.h"

enum { MAX_JOBS = 1024 };

static const char *format_at(size_t index)
{
    return format_takes_charts(&OUTPUT_FORMATS[index]) ? OUTPUT_FORMATS[index].extension : NULL;
}

/* Returns choice `index` of --chart: each kind's name, then "all", then NULL. */
static const char *chart_at(size_t index)
{
    size_t count = 0;
    while (CHART_KINDS[count] != NULL) {
        count++;
    }
    if (index >= count) {
        return index == count ? "all" : NULL;
    }
    return CHART_KINDS[index]->name;
}

static bool add_output(Use use)
{
    g_ptr_array_add(use.settings->output_paths, (void *)use.value.text);
    return use.value.text[0] != '\0' || value_reject(use.value, "a file name, or -");
}

static bool add_formats(Use use)
{
    unsigned bits = 0;
    const bool valid = use_choices(use, &bits);
    for (size_t i = 0; format_at(i) != NULL; i++) {
        if ((bits & (1U << i)) != 0 &&
            !g_ptr_array_find(use.settings->formats, &OUTPUT_FORMATS[i], NULL)) {
            g_ptr_array_add(use.settings->formats, (void *)&OUTPUT_FORMATS[i]);
        }
    }
    return valid;
}

static bool set_chart(Use use)
{
    Plan *plan = &use.settings->plan;
    unsigned index = 0;
    const bool valid = use_choice(use, &index);
    plan->charts.all_kinds = CHART_KINDS[index] == NULL;
    plan->charts.kind = plan->charts.all_kinds ? DEFAULT_KIND : CHART_KINDS[index];
    plan->charts.kind_chosen = true;
    return valid;
}

/* clang-format off */
static const Option OUTPUT[] = {
    {"output", "FILE", "write this file, such as heap.png or heap.html",
     "The file's extension chooses the format, from those of `--format`, and `-` is standard output. The log is read once, however many outputs there are.",
     .letter = 'o', .repeatable = true, .completion = COMPLETE_FILE, .apply = add_output, .common = true},
    {"chart", "KIND", "draw this kind of chart (default heap)",
     "See [charts](charts.md).",
     .name_at = chart_at, .apply = set_chart, .common = true},
    {"format", "LIST", "write these formats (default svg)",
     "Use it where `-o` cannot name the format: with `-o -`, or with many logs.",
     .repeatable = true, .completion = COMPLETE_LIST, .name_at = format_at, .apply = add_formats},
    {"out-dir", "DIR", "without -o, put the files in this directory",
     "Each file is named after its log. The directory is created if need be.",
     .completion = COMPLETE_DIRECTORY, PATH(plan.outputs.out_dir)},
    {"name", "TEXT", "name the run TEXT instead of after its file",
     "Give it once for each input, in their order, and then once more for the baseline.",
     TEXTS(plan.inputs.names)},
    {"uniform-scale", "AXES", "give the charts of all logs the same axes",
     .scope = SCOPE_AXES, CHOICE(plan.pictures.shared_axes, NAMES("none", "time", "memory", "both"))},
    {"flat", NULL, "leave the nested tree out of the JSON of stacks",
     "The flat list of nodes stays. This helps jq 1.6, which cannot read a tree that is over 84 frames deep.",
     .scope = SCOPE_TREE, FLAG(plan.charts.query.flat)},
    {0},
};
/* clang-format on */

static bool set_bound(Use use)
{
    const char *text = use.value.text;
    double number = 0;
    const bool negative = text[0] == '-' && parse_seconds(text + 1, &number);
    return negative || text[0] == '\0'
               ? value_reject(use.value, "seconds from the start, or a marker's name")
               : set_text(use);
}

static bool set_grouping(Use use)
{
    unsigned index = 0;
    const bool valid = use_choice(use, &index);
    use.settings->plan.charts.query.grouping = (Grouping)(GROUP_NONE + 1 + index);
    return valid;
}

static bool add_overlays(Use use)
{
    unsigned bits = 0;
    const bool valid = use_choices(use, &bits);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        use.settings->plan.charts.query.overlay[gauge] |= (bits & (1U << gauge)) != 0;
    }
    return valid;
}

/* clang-format off */
static const Option SELECTION[] = {
    {"from", "TIME", "start the chart at this time, marker or 'peak'",
     "Name a marker by its text; `peak` is the largest census. The ranking and all numbers are then those of that part of the run.",
     .scope = SCOPE_TIME, INTO(set_bound, const char *, plan.charts.query.from), .common = true},
    {"to", "TIME", "end the chart at this time, marker or 'peak'",
     .scope = SCOPE_TIME, INTO(set_bound, const char *, plan.charts.query.to), .common = true},
    {"last", "DURATION", "show only this much of the end of the run",
     "With `--follow`, older censuses are forgotten, so that hp2chart's own memory stays flat.",
     .scope = SCOPE_TIME, DURATION(plan.charts.query.last)},
    {"clock", "CLOCK", "measure time on this clock (default program)",
     "See [clocks](clocks.md). On the `allocation` clock, write a time as a size, such as `200M`.",
     .scope = SCOPE_TIME, .names = NAMES("program", "wall", "mutator", "allocation"),
     INTO(set_choice, unsigned, plan.charts.query.clock), MARKS(plan.charts.query.clock_chosen)},
    {"include", "REGEX", "keep only the bands that match",
     "A band matches by its name, key, module, package, type or source location, or by any of its callers or their files.",
     .scope = SCOPE_FILTER, PATTERNS(plan.charts.query.include), .lasting = true},
    {"exclude", "REGEX", "leave out the bands that match",
     .scope = SCOPE_FILTER, PATTERNS(plan.charts.query.exclude), .lasting = true},
    {"only", "KEY", "keep only the band that has exactly this key",
     "The HTML page writes this in its commands; by hand, `--include` is easier. The [key](json.md#keys) is the one that the band has after grouping.",
     .scope = SCOPE_RANKING, TEXTS(plan.charts.query.isolated)},
    {"hide", "KEY", "leave out the band that has exactly this key",
     "The HTML page writes this in its commands; by hand, `--exclude` is easier.",
     .scope = SCOPE_RANKING, TEXTS(plan.charts.query.hidden)},
    {"group-by", "FIELD", "merge the bands that have this in common",
     "The totals do not change.",
     .scope = SCOPE_RANKING, .names = GROUPING_NAMES + 1, .apply = set_grouping},
    {"bands", "N", "draw at most N bands (default 15)",
     "The remainder counts as one of them, and 0 means no limit. Without this option, a small picture draws only as many bands as it has room to name.",
     .scope = SCOPE_RANKING, COUNT(plan.charts.query.max_bands, 0, LIMIT_BANDS), MARKS(plan.pictures.look.bands_chosen)},
    {"trace", "PERCENT", "put tiny bands in the remainder (default 1)",
     "The smallest bands go there for as long as they add up to less than this share of the heap. To draw every band, give `--bands 0 --trace 0`.",
     .scope = SCOPE_RANKING, PERCENT(plan.charts.query.trace_percent, 100), .lasting = true},
    {"sort", "ORDER", "order the bands by this (default size)",
     "`size` is the mean over time, `change` is the last value minus the first, `growth` is the leak check's rate, and `stddev` is how much a band varies. `change` also decides which bands are drawn; the others only reorder them.",
     .scope = SCOPE_RANKING, CHOICE(plan.charts.query.sort, SORT_NAMES)},
    {"reverse", NULL, "reverse the order of the bands",
     .scope = SCOPE_RANKING, FLAG(plan.charts.query.reverse)},
    {"skip", "N", "leave out the first N bands",
     "Use it to see what is in the remainder. All numbers are then those of the bands that are left.",
     .scope = SCOPE_RANKING, COUNT(plan.charts.query.skip, 0, LIMIT_BANDS)},
    {"markers", "REGEX", "draw only the markers that match",
     .scope = SCOPE_AXES, PATTERN(plan.charts.query.markers), .lasting = true},
    {"messages", "REGEX", "draw matching traceEvent messages as markers",
     .scope = SCOPE_AXES, PATTERN(plan.charts.query.messages), .lasting = true},
    {"no-markers", NULL, "draw none of the program's markers",
     .scope = SCOPE_AXES, FLAG(plan.charts.query.no_markers), .lasting = true},
    {"overlay", "LIST", "draw these sizes as lines over the bands", "See [memory](memory.md) for what they measure.",
     .scope = SCOPE_OVERLAY, .repeatable = true, .completion = COMPLETE_LIST,
     .names = NAMES("live", "blocks", "heap", "resident"), .apply = add_overlays},
    {0},
};
/* clang-format on */

static bool set_page_size(Use use)
{
    Look *look = &use.settings->plan.pictures.look;
    look->size_chosen = true;
    return value_page_size(use.value, &look->width, &look->height);
}

/* "right" and "bottom" get SCOPE_AXES, since a chart without axes has one place for its legend. */
static bool set_legend(Use use)
{
    const ScopedOption placed = {shown("--legend %s", use.value.text), .scope = SCOPE_AXES};
    const bool valid = set_choice(use);
    use.settings->legend_chosen = true;
    if (use.settings->plan.pictures.look.legend <= LEGEND_BOTTOM) {
        g_array_append_val(use.settings->plan.charts.scoped_options, placed);
    }
    return valid;
}

static bool set_height(Use use)
{
    uint64_t bytes = 0;
    const bool valid = set_size((Use){use.option, use.settings, use.value, &bytes});
    *(double *)use.field = (double)bytes;
    return valid;
}

/* clang-format off */
static const Option LOOK[] = {
    {"style", "STYLE", "draw the bands in this way (default area)",
     .scope = SCOPE_STYLE, CHOICE(plan.pictures.look.style, STYLE_NAMES)},
    {"size", "WxH", "make the picture this size (default 960x540)",
     "The unit is `px`, which is 1/96 of an inch, unless you add `pt`, `mm`, `cm` or `in`, as in `85x60mm`.",
     .apply = set_page_size, .not_in_page = true},
    {"scale", "N", "draw a PNG at N times its size (default 2)",
     NUMBER(plan.pictures.scale, 0.1, 16), .not_in_page = true},
    {"theme", "THEME", "use this colour scheme (default light)",
     "`print` is grey, with patterns. With `auto`, an SVG is light or dark as its reader's system is, and other pictures are light.",
     CHOICE(plan.pictures.look.theme, THEME_NAMES), MARKS(plan.pictures.theme_chosen), .lasting = true},
    {"transparent", NULL, "make the background transparent",
     FLAG(plan.pictures.look.transparent), .not_in_page = true},
    {"pattern", NULL, "fill the bands with patterns as well as colours",
     .scope = SCOPE_AXES, FLAG(plan.pictures.look.pattern), .not_in_page = true},
    {"title", "TEXT", "replace the title; '' removes it",
     "An empty title removes both the title and the line under it.",
     TEXT(plan.pictures.look.title), .lasting = true},
    {"legend", "PLACE", "put the legend here",
     "By default it is on the right of a wide picture, and otherwise at the bottom. `direct` writes the names on the bands, if they fit.",
     INTO(set_legend, unsigned, plan.pictures.look.legend), .names = LEGEND_NAMES, .not_in_page = true},
    {"x-max", "TIME", "end the time axis here",
     "Use it to line up several charts; to look at a part of a run, use `--to`, which also changes the numbers. The chart says so if data is cut off.",
     .scope = SCOPE_AXES, TEXT(x_max), .lasting = true},
    {"y-max", "SIZE", "end the vertical axis here",
     .scope = SCOPE_AXES, INTO(set_height, double, plan.pictures.look.limit.y), .least = 1, .lasting = true},
    {"colors", "FILE", "remember each band's colour in this file",
     .scope = SCOPE_COLOURS, .completion = COMPLETE_FILE, PATH(plan.pictures.colours_file), .lasting = true},
    {0},
};
/* clang-format on */

static bool set_gate_on(Use use)
{
    enum { BOTH = 1U << MEASURE_COUNT, PEAK_AND_MEAN = 1U << MEASURE_PEAK | 1U << MEASURE_MEAN };
    unsigned bits = 0;
    const bool valid = use_choices(use, &bits);
    use.settings->plan.judging.gates.gate_on =
        (bits & BOTH) != 0 ? (bits & ~(unsigned)BOTH) | PEAK_AND_MEAN : bits;
    return valid;
}

static bool set_annotate(Use use)
{
    unsigned index = 0;
    return use_choice(use, &index) && set_flag(use);
}

static bool set_label(Use use)
{
    return g_utf8_validate(use.value.text, -1, NULL) ? set_path(use)
                                                     : value_reject(use.value, "text in UTF-8");
}

/* clang-format off */
static const Option PROCESSES[] = {
    {"pid", "PID", "show who holds the heap of that process",
     "See [looking into a running process](holders.md). With `--follow`, it takes censuses of the process. With `--follow` and a log, it samples the process's [resident size](memory.md#resident-size).",
     COUNT(plan.watch.pid, 1, INT32_MAX), .common = true},
    {"follow", NULL, "keep watching the log or process, and redraw",
     "See [watching a program](watching.md).", FLAG(plan.watch.follow), .common = true},
    {"every", "DURATION", "with --follow, wait this long between updates",
     "The default for a log is 2 seconds.", DURATION(plan.watch.every)},
    {0},
};

static const Option LEAKS[] = {
    {"diagnose", NULL, "run PROGRAM, and say what leaks and where",
     "It also says what fills the heap at its peak. With `--pid`, it watches a process that is already running. See [finding a leak](leaks.md).",
     FLAG(plan.launch.diagnose), .common = true},
    {"load", "COMMAND", "once PROGRAM listens, run COMMAND to load it",
     "The shell runs the command, which must succeed. hp2chart then stops the server. It works with `--run` too.",
     PATH(plan.launch.load), .common = true},
    {"fail-on-leak", NULL, "exit with status 3 if memory keeps growing",
     "See [the leak check](growth.md).", FLAG(plan.judging.gates.forbid_leaks), .common = true},
    {"own", "REGEX", "say which modules or files are your own code",
     "If a library's function leaks, hp2chart then names the nearest function of yours that calls it. See [your own code](growth.md#your-own-code).",
     .scope = SCOPE_RANKING, PATTERN(plan.charts.query.own), .lasting = true},
    {0},
};

static const Option GATES[] = {
    {"max-increase", "PERCENT", "exit with status 3 if memory rose more than this",
     "The run is compared with `--baseline`, or else with `--history`. See [gating a build](ci.md).",
     PERCENT(plan.judging.gates.max_increase_percent, 1e6), MARKS(plan.judging.gates.limit_increase), .common = true},
    {"history", "FILE", "add this build's numbers to a history file", "See [the history](history.md).",
     .completion = COMPLETE_FILE, PATH(plan.judging.history_file), .common = true},
    {"label", "TEXT", "name this build in the history", "A commit's hash will do.",
     INTO(set_label, const char *, plan.judging.label), .common = true},
    {"accept", NULL, "make this build the baseline, even if it rose",
     "Give it on the first build, and whenever a rise or a change of settings is intended. Gates other than `--max-increase` still apply.", FLAG(plan.judging.gates.accept)},
    {"baseline", "FILE", "compare with a log, JSON, directory or history",
     "If you give several, they count as repeats of one run. See [baselines](ci.md#baselines).",
     .scope = SCOPE_BASELINE, .completion = COMPLETE_FILE, TEXTS(plan.judging.baselines)},
    {"gate-on", "LIST", "what --max-increase checks (default peak,mean)",
     "`both` means the peak and the mean. `allocation` works on a log that has no censuses.",
     .completion = COMPLETE_LIST, .names = NAMES("peak", "mean", "allocation", "both"), .apply = set_gate_on},
    {"max-peak", "SIZE", "exit with status 3 if the live heap exceeds SIZE",
     SIZE(plan.judging.gates.max_peak), MARKS(plan.judging.gates.limit_peak)},
    {"max-resident", "SIZE", "exit with status 3 if the process exceeds SIZE",
     "This limits the [resident size](memory.md#resident-size). If that was not sampled, it limits the heap size instead.",
     SIZE(plan.judging.gates.max_resident), MARKS(plan.judging.gates.limit_resident)},
    {"require-baseline", NULL, "exit with status 1 if a benchmark is new",
     "Otherwise a benchmark that the baseline lacks is reported as not compared.", FLAG(plan.judging.gates.require_baseline)},
    {"strict", NULL, "exit with status 1 if a log is not whole",
     "Such a log is then not drawn. It is also an error if a benchmark of the baseline did not run.",
     FLAG(plan.judging.gates.strict)},
    {"until-accepted", NULL, "has no effect, and can be left out",
     "A gate always keeps failing until the rise is fixed or accepted.", .apply = NULL},
    {"overview", "FILE", "write one summary of all the inputs",
     "The file can be md, txt, json, JUnit xml, html or a picture, and `-` prints text. The inputs then get no charts of their own, unless you also give `-o`, `--format` or `--out-dir`.",
     .completion = COMPLETE_FILE, TEXTS(overview_paths)},
    {"annotate", "SERVICE", "mark the lines at fault in a pull request",
     .names = NAMES("github"), INTO(set_annotate, bool, plan.outputs.annotate)},
    {0},
};

static const Option GENERAL[] = {
    {"show-arguments", NULL, "show the program's arguments in the outputs",
     "Otherwise they are written as `…`, since they may hold secrets.", FLAG(plan.inputs.show_arguments), .lasting = true},
    {"jobs", "N", "use at most N cores (default all)",
     "The outputs are the same for any number.",
     .letter = 'j', COUNT(plan.jobs, 1, MAX_JOBS)},
    {"quiet", NULL, "print no warnings and no progress",
     "Errors and failed gates are still printed.",
     .letter = 'q', FLAG(quiet)},
    {"help", NULL, "print the common options", .letter = 'h', FIXED(action, ACTION_HELP)},
    {"help-all", NULL, "print every option", FIXED(action, ACTION_HELP_ALL)},
    {"version", NULL, "print the version", FIXED(action, ACTION_VERSION)},
    {0},
};
/* clang-format on */

const OptionSection OPTION_SECTIONS[] = {
    {"Draw a log", OUTPUT, .main_task = true},
    {"Start the program that writes the log", LAUNCH_OPTIONS, false},
    {"Choose what is shown", SELECTION, false},
    {"Change how it looks", LOOK, false},
    {"Make a figure", FIGURE_OPTIONS, false},
    {"Look into a running process", PROCESSES, .main_task = true},
    {"Find a leak", LEAKS, .main_task = true},
    {"Gate a build", GATES, .main_task = true},
    {"For any task", GENERAL, false},
    {"As in hp2ps", HP2PS_FLAGS, false},
    {0},
};
