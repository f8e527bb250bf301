#include "cli/settings.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

const char *const OUTPUT_NAMES[] = {"svg",  "pdf", "png", "eps", "ps",
                                    "json", "csv", "md",  "txt", NULL};

Settings *settings_new(const char *invoked_as)
{
    g_autofree char *name = g_path_get_basename(invoked_as);
    const bool as_hp2ps = strcmp(name, "hp2ps") == 0;
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){.invoked_as = invoked_as,
                           .as_hp2ps = as_hp2ps,
                           .inputs = g_ptr_array_new_with_free_func(g_free),
                           .output_paths = g_ptr_array_new(),
                           .formats = g_array_new(FALSE, FALSE, sizeof(OutputFormat)),
                           .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
                           .query = query_default(),
                           .look = look_default(),
                           .scale = 2,
                           .jobs = g_get_num_processors()};
    if (as_hp2ps) {
        settings->chart_chosen = true;
        settings->query.max_bands = 20;
        settings->look.theme = THEME_PRINT;
        settings->look.width = 864; /* 648 by 432 pt */
        settings->look.height = 576;
    }
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->inputs);
    g_ptr_array_unref(settings->output_paths);
    g_array_unref(settings->formats);
    g_array_unref(settings->targets);
    g_clear_pointer(&settings->query.include, g_ptr_array_unref);
    g_clear_pointer(&settings->query.exclude, g_ptr_array_unref);
    g_clear_pointer(&settings->query.markers, g_regex_unref);
    g_clear_pointer(&settings->query.messages, g_regex_unref);
    g_free(settings);
}

static OutputFormat default_format(const Settings *settings)
{
    if (settings->encapsulated) {
        return OUTPUT_EPS;
    }
    if (settings->as_hp2ps || settings->upright) {
        return OUTPUT_PS;
    }
    return settings->look.key_pages ? OUTPUT_PDF : OUTPUT_SVG;
}

static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/std") ||
           g_str_has_prefix(path, "/dev/fd/") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

/* A pipe or a device has no extension to go by. */
static bool format_of_path(const Settings *settings, const char *path, OutputFormat *format,
                           GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    for (OutputFormat known = 0; dot != NULL && known < OUTPUT_FORMAT_COUNT; known++) {
        if (g_ascii_strcasecmp(dot + 1, OUTPUT_NAMES[known]) == 0) {
            *format = known == OUTPUT_PS && settings->encapsulated ? OUTPUT_EPS : known;
            return true;
        }
    }
    if (settings->formats->len > 1) {
        return error_set(error, ERROR_USAGE, "-o %s takes one format; give --format just one",
                         path);
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && strcmp(path, "-") != 0) {
        return error_set(error, ERROR_USAGE, "-o %s: that is a directory; use --out-dir", path);
    }
    if (settings->formats->len == 0 && !is_stream(path)) {
        g_autofree char *known = g_strjoinv(", ", (char **)OUTPUT_NAMES);
        return error_set(error, ERROR_USAGE,
                         "-o %s: the extension must be one of %s; or give --format", path, known);
    }
    *format = settings->formats->len > 0 ? g_array_index(settings->formats, OutputFormat, 0)
                                         : default_format(settings);
    return true;
}

bool settings_want_pictures(const Settings *settings)
{
    bool wanted = false;
    for (guint i = 0; i < settings->targets->len; i++) {
        wanted |= output_is_picture(g_array_index(settings->targets, Target, i).format);
    }
    return wanted;
}

bool target_gathers(const Settings *settings, const Target *target)
{
    return target->path != NULL &&
           (settings->inputs->len > 1 || (settings->all_charts && target->stream));
}

static bool add_named_target(Settings *settings, const char *path, GError **error)
{
    Target target = {.path = path, .stream = is_stream(path)};
    if (!format_of_path(settings, path, &target.format, error)) {
        return false;
    }
    const bool can_gather = output_has_pages(target.format) || target.format == OUTPUT_MARKDOWN ||
                            target.format == OUTPUT_TEXT;
    if (target_gathers(settings, &target) && !can_gather) {
        return error_set(
            error, ERROR_USAGE,
            "-o %s: only pdf, ps, md and txt can hold several charts; use --format %s with "
            "--out-dir",
            path, OUTPUT_NAMES[target.format]);
    }
    g_array_append_val(settings->targets, target);
    return true;
}

static bool derive_targets(Settings *settings, GError **error)
{
    if (settings->output_paths->len > 0 && settings->out_dir != NULL) {
        return error_set(error, ERROR_USAGE,
                         "--out-dir is for outputs named after their inputs; with -o, "
                         "put the directory in the name");
    }
    for (guint i = 0; i < settings->output_paths->len; i++) {
        if (!add_named_target(settings, settings->output_paths->pdata[i], error)) {
            return false;
        }
    }
    for (guint i = 0; settings->output_paths->len == 0 && i < MAX(settings->formats->len, 1U);
         i++) {
        const Target target = {settings->formats->len > 0
                                   ? g_array_index(settings->formats, OutputFormat, i)
                                   : default_format(settings),
                               NULL, false};
        g_array_append_val(settings->targets, target);
    }
    return true;
}

static bool check_targets(Settings *settings, GError **error)
{
    const double width = round(settings->look.width * settings->scale);
    const double height = round(settings->look.height * settings->scale);
    for (guint i = 0; i < settings->targets->len; i++) {
        const OutputFormat format = g_array_index(settings->targets, Target, i).format;
        if (format == OUTPUT_PNG &&
            (fmax(width, height) > LIMIT_PAGE_SIDE || width * height > LIMIT_PIXELS)) {
            return error_set(
                error, ERROR_USAGE,
                "--size and --scale make a PNG of %.0fx%.0f, past the limit of %d pixels a "
                "side and %d million in all",
                width, height, LIMIT_PAGE_SIDE, LIMIT_PIXELS / 1000000);
        }
        settings->query.table |= settings->all_charts && output_has_pages(format);
    }
    return true;
}

static bool check_combinations(const Settings *settings, GError **error)
{
    const Query *query = &settings->query;
    double from = 0;
    double to = 0;
    if (query->from != NULL && query->to != NULL && parse_seconds(query->from, &from) &&
        parse_seconds(query->to, &to) && to < from) {
        return error_set(error, ERROR_USAGE, "--to %s comes before --from %s; swap them", query->to,
                         query->from);
    }
    if (query->from != NULL && parse_seconds(query->from, &from) && settings->look.limit.x > 0 &&
        settings->look.limit.x <= from) {
        return error_set(error, ERROR_USAGE, "--x-max must be later than --from %s", query->from);
    }
    if (settings->gates.limit_increase && settings->baseline_file == NULL) {
        return error_set(error, ERROR_USAGE,
                         "--max-increase needs a run to compare with; give --baseline FILE");
    }
    if (settings->baseline_file != NULL && settings->chart != CHART_HEAP) {
        return error_set(error, ERROR_USAGE,
                         "--baseline compares heap profiles; use --chart heap or all");
    }
    if (query_has_overlay(query) &&
        (settings->look.style == STYLE_PERCENT || settings->look.style == STYLE_STREAM)) {
        return error_set(error, ERROR_USAGE,
                         "--overlay needs an axis of bytes; use --style area or lines");
    }
    return true;
}

bool settings_complete(Settings *settings, GError **error)
{
    if (settings->inputs->len == 0 && settings->as_hp2ps) {
        g_ptr_array_add(settings->inputs, g_strdup("-"));
    }
    if (settings->inputs->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "no input; give an eventlog or a .hp file, or see --help");
    }
    const bool filter = settings->as_hp2ps && strcmp(settings->inputs->pdata[0], "-") == 0;
    if (filter && settings->output_paths->len == 0) {
        g_ptr_array_add(settings->output_paths, (void *)"-");
    }
    settings->look.axis_from_zero = settings->uniform_time;
    settings->look.one_line_title &= !settings->two_line_title;
    return check_combinations(settings, error) && derive_targets(settings, error) &&
           check_targets(settings, error);
}
