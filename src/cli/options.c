#include "cli/options.h"

#include "base/limits.h"
#include "cli/names.h"
#include "cli/option_table.h"
#include "cli/values.h"

#include <getopt.h>
#include <string.h>

enum { HP2PS_KEY_ENTRIES = 20, MAX_JOBS = 1024 };

static bool add_formats(Settings *settings, Value value)
{
    unsigned bits = 0;
    if (!value_choices(value, OUTPUT_NAMES, &bits)) {
        return false;
    }
    for (guint i = 0; i < settings->formats->len; i++) {
        bits &= ~(1U << g_array_index(settings->formats, OutputFormat, i));
    }
    for (OutputFormat format = 0; format < OUTPUT_FORMAT_COUNT; format++) {
        if (bits & (1U << format)) {
            g_array_append_val(settings->formats, format);
        }
    }
    return true;
}

static bool add_pattern(GPtrArray **patterns, Value value)
{
    GRegex *pattern = NULL;
    if (!value_pattern(value, &pattern)) {
        return false;
    }
    if (*patterns == NULL) {
        *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    }
    g_ptr_array_add(*patterns, pattern);
    return true;
}

static bool add_overlays(Query *query, Value value)
{
    static const char *const GAUGES[] = {"live", "blocks", "heap", NULL};
    unsigned bits = 0;
    const bool valid = value_choices(value, GAUGES, &bits);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        query->overlay[gauge] |= (bits & (1U << gauge)) != 0;
    }
    return valid;
}

static bool set_text(const char **text, Value value, const char *allowed)
{
    *text = value.text;
    return value.text[0] != '\0' || value_reject(value, allowed);
}

static bool set_bound(const char **bound, Value value)
{
    static const char ALLOWED[] = "seconds from the start, or a marker's name";
    double number = 0;
    const bool negative = value.text[0] == '-' && parse_seconds(value.text + 1, &number);
    return negative ? value_reject(value, ALLOWED) : set_text(bound, value, ALLOWED);
}

/* Options that pick one of several names. */
static bool apply_choice(Settings *settings, int id, Value value)
{
    static const char *const CHARTS[] = {"heap",   "memory", "stacks", "ticky",
                                         "sparks", "all",    NULL};
    static const char *const CLOCKS[] = {"program", "wall", "mutator", NULL};
    static const char *const AXES[] = {"none", "time", "memory", "both", NULL};
    unsigned index = 0;
    bool valid = false;
    if (id == OPTION_CHART) {
        valid = value_choice(value, CHARTS, &index);
        settings->all_charts = index == CHART_KIND_COUNT;
        settings->chart = settings->all_charts ? CHART_HEAP : (ChartKind)index;
        settings->chart_chosen = true;
    } else if (id == OPTION_CLOCK) {
        valid = value_choice(value, CLOCKS, &index);
        settings->query.clock = (ClockKind)index;
        settings->query.clock_chosen = true;
    } else if (id == OPTION_GROUP_BY) {
        valid = value_choice(value, GROUPING_NAMES + 1, &index);
        settings->query.grouping = (Grouping)(index + 1);
    } else if (id == OPTION_SORT) {
        valid = value_choice(value, SORT_NAMES, &index);
        settings->query.sort = (SortOrder)index;
    } else if (id == OPTION_STYLE) {
        valid = value_choice(value, STYLE_NAMES, &index);
        settings->look.style = (PlotStyle)index;
    } else if (id == OPTION_THEME) {
        valid = value_choice(value, THEME_NAMES, &index);
        settings->look.theme = (ThemeKind)index;
    } else if (id == OPTION_LEGEND) {
        valid = value_choice(value, LEGEND_NAMES, &index);
        settings->look.legend = (LegendPlace)index;
    } else {
        valid = value_choice(value, AXES, &index);
        settings->uniform_time = (index & 1) != 0;
        settings->uniform_memory = (index & 2) != 0;
    }
    return valid;
}

static bool apply_value(Settings *settings, int id, Value value)
{
    Query *query = &settings->query;
    Look *look = &settings->look;
    uint64_t bytes = 0;
    switch (id) {
    case 'o':
        g_ptr_array_add(settings->output_paths, (void *)value.text);
        return value.text[0] != '\0' || value_reject(value, "a file name, or -");
    case 'j':
        return value_count(value, 1, MAX_JOBS, &settings->jobs);
    case OPTION_FORMAT:
        return add_formats(settings, value);
    case OPTION_OUT_DIR:
        return set_text(&settings->out_dir, value, "a directory");
    case OPTION_FROM:
        return set_bound(&query->from, value);
    case OPTION_TO:
        return set_bound(&query->to, value);
    case OPTION_INCLUDE:
        return add_pattern(&query->include, value);
    case OPTION_EXCLUDE:
        return add_pattern(&query->exclude, value);
    case OPTION_BANDS:
        return value_count(value, 0, LIMIT_BANDS, &query->max_bands);
    case OPTION_TRACE:
        return value_percent(value, 100, &query->trace_percent);
    case OPTION_MARKERS:
        return value_pattern(value, &query->markers);
    case OPTION_MESSAGES:
        return value_pattern(value, &query->messages);
    case OPTION_OVERLAY:
        return add_overlays(query, value);
    case OPTION_SIZE:
        return value_page_size(value, &look->width, &look->height);
    case OPTION_SCALE:
        return value_number(value, 0.1, 16, &settings->scale);
    case OPTION_TITLE:
        look->title = value.text;
        return true;
    case OPTION_X_MAX:
        return value_duration(value, &look->limit.x);
    case OPTION_Y_MAX: {
        const bool valid = value_size(value, 1, &bytes);
        look->limit.y = (double)bytes;
        return valid;
    }
    case OPTION_COLORS:
        return set_text(&settings->colours_file, value, "a file name");
    case OPTION_BASELINE:
        return set_text(&settings->baseline_file, value, "a log, or hp2chart's JSON");
    case OPTION_MAX_PEAK:
        settings->gates.limit_peak = true;
        return value_size(value, 0, &settings->gates.max_peak);
    case OPTION_MAX_INCREASE:
        settings->gates.limit_increase = true;
        return value_percent(value, 1e6, &settings->gates.max_increase_percent);
    default:
        return apply_choice(settings, id, value);
    }
}

static void apply_switch(Settings *settings, int id)
{
    const struct {
        int id;
        bool *flag;
    } switches[] = {
        {OPTION_REVERSE, &settings->query.reverse},
        {OPTION_NO_MARKERS, &settings->query.no_markers},
        {OPTION_TRANSPARENT, &settings->look.transparent},
        {OPTION_PATTERN, &settings->look.pattern},
        {OPTION_FAIL_ON_LEAK, &settings->gates.forbid_leaks},
        {OPTION_STRICT, &settings->gates.strict},
        {'q', &settings->quiet},
        {'g', &settings->upright},
        {'M', &settings->look.key_pages},
        {'p', &settings->read_aux},
        {'s', &settings->look.one_line_title},
        {'b', &settings->two_line_title},
        {'y', &settings->query.no_markers},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        *switches[i].flag |= switches[i].id == id;
    }
    if (id == 'h' || id == OPTION_VERSION) {
        settings->action = id == 'h' ? ACTION_HELP : ACTION_VERSION;
    } else if (id == 'c' && settings->look.theme == THEME_PRINT) {
        settings->look.theme = THEME_LIGHT;
    } else if (id == 'd') {
        settings->query.sort = SORT_STDDEV;
    }
}

static bool apply_hp2ps_value(Settings *settings, int id, Value value)
{
    Query *query = &settings->query;
    if (id == 'e') {
        settings->encapsulated = true;
        return value_page_width(value, &settings->look.width, &settings->look.height);
    }
    if (id == 'i') {
        query->sort = SORT_NAME;
        query->reverse = strcmp(value.text, "-") != 0;
        return !query->reverse || value.text[0] == '\0' || strcmp(value.text, "+") == 0 ||
               value_reject(value, "-i, -i+ or -i-");
    }
    value.text = text_or(value.text, "0");
    if (id == 't') {
        return value_percent(value, 100, &query->trace_percent);
    }
    const bool valid = value_count(value, 0, LIMIT_BANDS, &query->max_bands);
    settings->look.legend = query->max_bands == 0 ? LEGEND_NONE : settings->look.legend;
    settings->look.key_pages |= settings->as_hp2ps && query->max_bands > HP2PS_KEY_ENTRIES;
    return valid;
}

static const Option *find_option(int id)
{
    const Option *option = OPTIONS;
    while (option->help != NULL && (option->id != id || id == 0)) {
        option++;
    }
    return option->help != NULL ? option : NULL;
}

static bool apply(Settings *settings, const Option *option, const char *text, GError **error)
{
    if (option->value == NULL) {
        apply_switch(settings, option->id);
        return true;
    }
    g_autofree char *name = option->name != NULL ? g_strconcat("--", option->name, NULL)
                                                 : g_strdup_printf("-%c", option->id);
    const Value value = {name, text_or(text, ""), error};
    return (option->name != NULL ? apply_value : apply_hp2ps_value)(settings, option->id, value);
}

/* For what getopt_long could not take. hp2ps's -? asks for help. */
static bool explain(Settings *settings, const char *word, GError **error)
{
    const Option *option = find_option(optopt);
    if (optopt == '?') {
        settings->action = ACTION_HELP;
        return true;
    }
    if (option != NULL) {
        return option->value != NULL
                   ? error_set(error, ERROR_USAGE, "%s needs a value; give %s", word, option->value)
                   : error_set(error, ERROR_USAGE, "%s: --%s takes no value", word, option->name);
    }
    return optopt != 0
               ? error_set(error, ERROR_USAGE, "unknown option -%c; see hp2chart --help", optopt)
               : error_set(error, ERROR_USAGE, "unknown option %s; see hp2chart --help", word);
}

static void describe_for_getopt(GString *letters, GArray *words)
{
    for (const Option *option = OPTIONS; option->help != NULL; option++) {
        if (option->id > 0 && option->id < OPTION_FORMAT) {
            g_string_append_c(letters, (char)option->id);
            if (option->value != NULL) {
                g_string_append(letters, option->name != NULL ? ":" : "::");
            }
        }
        const struct option word = {option->name,
                                    option->value != NULL ? required_argument : no_argument, NULL,
                                    option->id};
        if (option->name != NULL) {
            g_array_append_val(words, word);
        }
    }
}

Settings *options_parse(int argc, char **argv, GError **error)
{

    g_autoptr(Settings) settings = settings_new(argc > 0 ? argv[0] : "");
    g_autoptr(GString) letters = g_string_new(":");
    g_autoptr(GArray) words = g_array_new(TRUE, TRUE, sizeof(struct option));
    describe_for_getopt(letters, words);
    const struct option *long_options = &g_array_index(words, struct option, 0);
    for (int id = 0; (id = getopt_long(argc, argv, letters->str, long_options, NULL)) != -1;) {
        const bool understood = id != '?' && id != ':';
        if (!(understood ? apply(settings, find_option(id), optarg, error)
                         : explain(settings, argv[optind - 1], error))) {
            return NULL;
        }
    }
    for (int i = optind; i < argc; i++) {
        g_ptr_array_add(settings->inputs, names_find_input(argv[i]));
    }
    if (settings->action == ACTION_RUN && !settings_complete(settings, error)) {
        return NULL;
    }
    return g_steal_pointer(&settings);
}
