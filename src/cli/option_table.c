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
    {"output", "FILE", "write FILE (svg, pdf, png, html, json), or -",
     "The extension picks the format. One read serves all outputs.",
     .letter = 'o', .repeatable = true, .completion = COMPLETE_FILE, .apply = add_output, .common = true},
    {"format", "LIST", "write these formats (svg)",
     "With `-o`, this is the format of a name that has no extension.",
     .repeatable = true, .completion = COMPLETE_LIST, .name_at = format_at, .apply = add_formats},
    {"out-dir", "DIR", "without -o, write DIR/BASE.EXT for each format",
     "The directory is created.",
     .completion = COMPLETE_DIRECTORY, PATH(plan.outputs.out_dir)},
    {"flat", NULL, "leave the nested tree out of the JSON of stacks",
     "jq 1.6 cannot read one that is over 84 frames deep.", .scope = SCOPE_TREE, FLAG(plan.charts.query.flat)},
    {"chart", "KIND", "draw this kind of chart (heap)",
     "See [charts](charts.md).",
     .name_at = chart_at, .apply = set_chart, .common = true},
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
    {"clock", "CLOCK", "measure time on this clock (program)",
     "See [clocks](clocks.md). On `allocation`, a time is a size, such as `200M`.",
     .scope = SCOPE_TIME, .names = NAMES("program", "wall", "mutator", "allocation"),
     INTO(set_choice, unsigned, plan.charts.query.clock), MARKS(plan.charts.query.clock_chosen)},
    {"from", "TIME", "start at this time, at this marker, or at the peak",
     "A marker or a message goes by its text, and `peak` is the fullest census. Ranking and all figures then concern the window.",
     .scope = SCOPE_TIME, INTO(set_bound, const char *, plan.charts.query.from), .common = true},
    {"to", "TIME", "end at this time, at this marker, or at the peak",
     .scope = SCOPE_TIME, INTO(set_bound, const char *, plan.charts.query.to), .common = true},
    {"last", "DURATION", "show only so long, up to the newest census",
     "As in `90s`, `10m` or `2h`. With `--follow`, older censuses are let go.",
     .scope = SCOPE_TIME, DURATION(plan.charts.query.last)},
    {"follow", NULL, "keep reading, and rewrite the outputs",
     "See [watching a server](recipes.md#watch-a-server).", FLAG(plan.watch.follow), .common = true},
    {"every", "DURATION", "with --follow, rewrite at most so often (2s)", DURATION(plan.watch.every)},
    {"pid", "PID", "show who holds the heap of that running Haskell process",
     "With `--follow` and no file, take censuses of it; see [holders](holders.md). With `--follow` and a log, sample its [resident memory](memory.md).",
COUNT(plan.watch.pid, 1, INT32_MAX)},
    {"include", "REGEX", "keep only matching bands",
     "It is matched against a band's name, key, each caller and its file, module, package, type and location.",
     .scope = SCOPE_FILTER, PATTERNS(plan.charts.query.include),
     .lasting = true, .common = true},
    {"exclude", "REGEX", "leave out matching bands",
     .scope = SCOPE_FILTER, PATTERNS(plan.charts.query.exclude),
     .lasting = true},
    {"only", "KEY", "keep only the band with just this key", "[Keys](json.md#keys) are those after grouping.",
     .scope = SCOPE_RANKING, TEXTS(plan.charts.query.isolated)},
    {"hide", "KEY", "leave out the band with just this key", .scope = SCOPE_RANKING, TEXTS(plan.charts.query.hidden)},
    {"group-by", "FIELD", "merge the bands that share this",
     "The totals do not change.",
     .scope = SCOPE_RANKING, .names = GROUPING_NAMES + 1, .apply = set_grouping, .common = true},
    {"own", "REGEX", "take matching modules or files for your own code",
     "Findings name the innermost caller in that code, and `--group-by own` charges bands to it. See [your own code](growth.md#your-own-code).",
     .scope = SCOPE_RANKING, PATTERN(plan.charts.query.own), .lasting = true},
    {"bands", "N", "show at most N bands, with the remainder (15)",
     "0 is no limit. Without it, a small picture draws only as many as it can name.",
     .scope = SCOPE_RANKING, COUNT(plan.charts.query.max_bands, 0, LIMIT_BANDS), MARKS(plan.pictures.look.bands_chosen), .common = true},
    {"trace", "PERCENT", "fold the smallest bands that sum to under this (1)",
     .scope = SCOPE_RANKING, PERCENT(plan.charts.query.trace_percent, 100),
     .lasting = true},
    {"sort", "ORDER", "order the bands (size)",
     "Only `change` also chooses them: by how far each moved across the window.",
     .scope = SCOPE_RANKING, CHOICE(plan.charts.query.sort, SORT_NAMES)},
    {"reverse", NULL, "reverse that order",
     .scope = SCOPE_RANKING, FLAG(plan.charts.query.reverse)},
    {"skip", "N", "leave out the N first-ranked bands",
     "This shows what is in the remainder. All figures then concern the rest.",
     .scope = SCOPE_RANKING, COUNT(plan.charts.query.skip, 0, LIMIT_BANDS)},
    {"markers", "REGEX", "draw only matching traceMarker lines",
     .scope = SCOPE_AXES, PATTERN(plan.charts.query.markers),
     .lasting = true},
    {"messages", "REGEX", "also draw matching traceEvent lines",
     .scope = SCOPE_AXES, PATTERN(plan.charts.query.messages),
     .lasting = true},
    {"no-markers", NULL, "draw no traceMarker lines",
     .scope = SCOPE_AXES, FLAG(plan.charts.query.no_markers),
     .lasting = true},
    {"overlay", "LIST", "draw the runtime's own sizes over the bands",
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
    {"style", "STYLE", "draw the bands in this way (area)",
     .scope = SCOPE_STYLE, CHOICE(plan.pictures.look.style, STYLE_NAMES)},
    {"size", "WxH", "make the page this size (960x540)",
     "Units are `px` (1/96 in), `pt`, `mm`, `cm` and `in`, as in `85x60mm`.",
     .apply = set_page_size, .not_in_page = true},
    {"scale", "N", "give a PNG N pixels for each px (2)",
     NUMBER(plan.pictures.scale, 0.1, 16), .not_in_page = true},
    {"theme", "THEME", "use these inks (light)",
     "`print` is grey, with patterns. `auto` follows the reader in SVG, and is light elsewhere.",
     CHOICE(plan.pictures.look.theme, THEME_NAMES), MARKS(plan.pictures.theme_chosen), .lasting = true},
    {"transparent", NULL, "leave the background unpainted",
     FLAG(plan.pictures.look.transparent), .not_in_page = true},
    {"pattern", NULL, "hatch the bands",
     .scope = SCOPE_AXES, FLAG(plan.pictures.look.pattern), .not_in_page = true},
    {"title", "TEXT", "replace the title; '' removes the heading",
     TEXT(plan.pictures.look.title), .lasting = true},
    {"legend", "PLACE", "put the legend here",
     "By default it is on the right of a wide page, and otherwise at the bottom. `direct` writes the names on the bands, if they fit.",
     INTO(set_legend, unsigned, plan.pictures.look.legend), .names = LEGEND_NAMES, .not_in_page = true},
    {"x-max", "TIME", "end the time axis here",
     "The chart says so if data is cut off.",
     .scope = SCOPE_AXES, TEXT(x_max), .lasting = true},
    {"y-max", "SIZE", "end the vertical axis here",
     .scope = SCOPE_AXES, INTO(set_height, double, plan.pictures.look.limit.y), .least = 1, .lasting = true},
    {"colors", "FILE", "keep the colours of bands in FILE, from run to run",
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
static const Option BATCHES[] = {
    {"uniform-scale", "AXES", "share these axes among the inputs",
     .scope = SCOPE_AXES, CHOICE(plan.pictures.shared_axes, NAMES("none", "time", "memory", "both"))},
    {"jobs", "N", "work on N cores (all of them)",
     "A batch shares them among its inputs. The outputs are the same for any `N`.",
     .letter = 'j', COUNT(plan.jobs, 1, MAX_JOBS)},
    {"name", "TEXT", "call the next run by this name",
     "The names go to the inputs in order, and then to the baseline. The default is the file's base name.",
     TEXTS(plan.inputs.names)},
    {"baseline", "FILE", "compare with a log, JSON, a directory or a history",
     "Several are repeats of one run. See [baselines](ci.md#baselines).",
     .scope = SCOPE_BASELINE, .completion = COMPLETE_FILE, TEXTS(plan.judging.baselines), .common = true},
    {"max-peak", "SIZE", "exit 3 if the peak is over SIZE",
     "See [gates](ci.md#gates).",
     SIZE(plan.judging.gates.max_peak), MARKS(plan.judging.gates.limit_peak)},
    {"max-resident", "SIZE", "exit 3 if the resident size is ever over SIZE",
     "Where that was not sampled, the heap size stands in.", SIZE(plan.judging.gates.max_resident), MARKS(plan.judging.gates.limit_resident)},
    {"max-increase", "PERCENT", "exit 3 if the peak or the mean rose by more",
     PERCENT(plan.judging.gates.max_increase_percent, 1e6), MARKS(plan.judging.gates.limit_increase), .common = true},
    {"gate-on", "LIST", "apply --max-increase to these (peak,mean)",
     "`both` is the peak and the mean. `allocation` needs no census.",
     .completion = COMPLETE_LIST, .names = NAMES("peak", "mean", "allocation", "both"), .apply = set_gate_on},
    {"accept", NULL, "take this build as the new level",
     "Give it on the first build, and when a rise or a change of settings is meant.", FLAG(plan.judging.gates.accept)},
    {"require-baseline", NULL, "exit 1 for a benchmark that is new", FLAG(plan.judging.gates.require_baseline)},
    {"until-accepted", NULL, "keep failing until it is repaired or accepted",
     "This is what a gate always does, so the option can be left out.", .apply = NULL},
    {"fail-on-leak", NULL, "exit 3 if a band is growing",
     FLAG(plan.judging.gates.forbid_leaks), .common = true},
    {"strict", NULL, "exit 1 if a log is not whole, or a benchmark is missing",
     "Nothing is drawn for such a log.",
     FLAG(plan.judging.gates.strict)},
    {"overview", "FILE", "write one answer for all inputs",
     "As md, txt, json, JUnit xml, html or a picture; `-` is text. No chart of each input is then written unless asked for.",
     .completion = COMPLETE_FILE, TEXTS(overview_paths), .common = true},
    {"annotate", "SERVICE", "print annotations at the guilty lines",
     .names = NAMES("github"), INTO(set_annotate, bool, plan.outputs.annotate)},
    {"history", "FILE", "add each input's summary to this history", "See [history](history.md).",
     .completion = COMPLETE_FILE, PATH(plan.judging.history_file)},
    {"label", "TEXT", "name this build in the history", INTO(set_label, const char *, plan.judging.label)},
    {"show-arguments", NULL, "put the program's arguments in the outputs",
     "Otherwise they are written as `…`, since they may hold secrets.", FLAG(plan.inputs.show_arguments), .lasting = true},
    {"quiet", NULL, "print no warnings and no progress",
     "Failures are still printed.",
     .letter = 'q', FLAG(quiet)},
    {"help", NULL, "print the common options", .letter = 'h', FIXED(action, ACTION_HELP)},
    {"help-all", NULL, "print every option", .common = true, FIXED(action, ACTION_HELP_ALL)},
    {"version", NULL, "print the version",
     FIXED(action, ACTION_VERSION)},
    {0},
};
/* clang-format on */

const OptionSection OPTION_SECTIONS[] = {
    {"Output", OUTPUT},
    {"Starting a program", LAUNCH_OPTIONS},
    {"What is shown", SELECTION},
    {"How it looks", LOOK},
    {"Your own figure", FIGURE_OPTIONS},
    {"Batches and CI", BATCHES},
    {"As in hp2ps", HP2PS_FLAGS},
    {0},
};
