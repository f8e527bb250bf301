#include "cli/targets.h"

#include "base/files.h"
#include "base/limits.h"

#include <math.h>
#include <string.h>

/* Returns the first format that --format names, or else the one that hp2ps's flags imply. */
static const OutputFormat *default_format(const Settings *settings)
{
    if (settings->formats->len > 0) {
        return settings->formats->pdata[0];
    }
    if (settings->encapsulated) {
        return format_named("eps");
    }
    if (settings->as_hp2ps || settings->upright) {
        return format_named("ps");
    }
    return format_named(settings->plan.pictures.look.key_pages ? "pdf" : "svg");
}

static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/std") ||
           g_str_has_prefix(path, "/dev/fd/") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

/* Returns the format from the extension, else --format, else the default for a stream; or NULL. */
static const OutputFormat *format_of_path(const Settings *settings, const char *path,
                                          GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    const OutputFormat *named = dot != NULL ? format_named(dot + 1) : NULL;
    g_autofree char *known = format_list(false);
    if (named != NULL && format_takes_charts(named)) {
        return named == format_named("ps") && settings->encapsulated ? format_named("eps") : named;
    }
    if (settings->formats->len > 1) {
        error_set(error, ERROR_USAGE, "-o %s takes one format; give only one with --format", path);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR) && strcmp(path, "-") != 0) {
        error_set(error, ERROR_USAGE, "-o %s: that is a directory; use --out-dir", path);
    } else if (settings->formats->len == 0 && !is_stream(path)) {
        error_set(error, ERROR_USAGE, "-o %s: the extension must be one of %s; or give --format",
                  path, known);
    } else {
        return default_format(settings);
    }
    return NULL;
}

static bool add_target(Plan *plan, Target target, GError **error)
{
    const double width = round(plan->pictures.look.width * plan->pictures.scale);
    const double height = round(plan->pictures.look.height * plan->pictures.scale);
    if (!format_check_built(target.format, error)) {
        return false;
    }
    if (target.format->explores && (plan->pictures.grid || target_gathers(plan, &target))) {
        return error_set(error, ERROR_USAGE,
                         "an HTML page shows only one input; give --overview FILE.html for a "
                         "summary of all, or --format html with --out-dir for a page each");
    }
    if (target_gathers(plan, &target) && !target.format->many &&
        !(plan->pictures.grid && format_is_picture(target.format))) {
        g_autofree char *able = format_list(true);
        return error_set(error, ERROR_USAGE,
                         "-o %s: only %s can hold several charts; use --format %s with --out-dir%s",
                         target.path, able, target.format->extension,
                         format_is_picture(target.format) && !plan->charts.all_kinds
                             ? ", or --grid for one figure of them all"
                             : "");
    }
    if (target.format->pixels &&
        (fmax(width, height) > LIMIT_PAGE_SIDE || width * height > LIMIT_PIXELS)) {
        return error_set(error, ERROR_USAGE,
                         "--size and --scale make a picture of %.0fx%.0f, past the limit of %d "
                         "pixels a side and %d million in all",
                         width, height, LIMIT_PAGE_SIDE, LIMIT_PIXELS / 1000000);
    }
    plan->charts.query.table |= (plan->charts.all_kinds || plan_diagnoses(plan)) &&
                                format_is_picture(target.format) && target.format->many;
    g_array_append_val(plan->outputs.targets, target);
    return true;
}

static void warn_of_unused_formats(Settings *settings)
{
    const Plan *plan = &settings->plan;
    for (guint i = 0; i < settings->formats->len; i++) {
        const OutputFormat *format = settings->formats->pdata[i];
        bool used = false;
        for (guint at = 0; at < plan->outputs.targets->len; at++) {
            used |= target_at(plan->outputs.targets, at)->format == format;
        }
        if (!used) {
            warnings_add(plan->warnings, WARNING_FORMAT_OVERRULED, NULL, 0,
                         DETAILS(format->extension));
        }
    }
}

static bool add_named_targets(Settings *settings, GError **error)
{
    if (settings->plan.outputs.out_dir != NULL) {
        return error_set(error, ERROR_USAGE,
                         "--out-dir is for outputs named after their inputs; with -o, put the "
                         "directory in the name");
    }
    for (guint i = 0; i < settings->output_paths->len; i++) {
        const char *path = settings->output_paths->pdata[i];
        const Target target = {format_of_path(settings, path, error), path, NULL, is_stream(path)};
        if (target.format == NULL || !add_target(&settings->plan, target, error)) {
            return false;
        }
    }
    warn_of_unused_formats(settings);
    return true;
}

static bool add_overview(OutputPlan *outputs, const char *path, const OutputFormat *stream_format,
                         GError **error)
{
    const char *dot = strrchr(path, '.');
    const OutputFormat *named = dot != NULL ? format_named(dot + 1) : NULL;
    const Target target = {named == NULL && is_stream(path) ? stream_format : named, path, NULL,
                           is_stream(path)};
    if (target.format == NULL ||
        (!format_is_picture(target.format) && target.format->write_overview == NULL)) {
        return error_set(
            error, ERROR_USAGE,
            "--overview %s: the extension must be md, txt, json, xml, html, or that of a picture",
            path);
    }
    g_array_append_val(outputs->overviews, target);
    return format_check_built(target.format, error);
}

static bool has_standard_output(const GPtrArray *paths)
{
    bool found = false;
    for (guint i = 0; i < paths->len; i++) {
        found |= files_is_standard_output(paths->pdata[i]);
    }
    return found;
}

/* True if text goes to standard output unasked, as it does for a diagnosis or a single snapshot. */
static bool prints_text(const Settings *settings)
{
    const Plan *plan = &settings->plan;
    const bool is_one_snapshot =
        plan->watch.of_process && !plan->watch.follow && plan->outputs.out_dir == NULL;
    return (plan_diagnoses(plan) || is_one_snapshot) &&
           !has_standard_output(settings->output_paths) &&
           !has_standard_output(settings->overview_paths) &&
           (plan->launch.diagnose || (plan_diagnoses(plan) && plan->watch.of_process) ||
            (settings->output_paths->len == 0 && settings->formats->len == 0));
}

bool targets_derive(Settings *settings, GError **error)
{
    Plan *plan = &settings->plan;
    if (prints_text(settings)) {
        g_array_append_vals(plan->outputs.targets, &(Target){format_named("txt"), "-", NULL, true},
                            1);
    }
    for (guint i = 0; i < settings->overview_paths->len; i++) {
        if (!add_overview(&plan->outputs, settings->overview_paths->pdata[i],
                          settings->formats->len == 1 ? settings->formats->pdata[0]
                                                      : format_named("txt"),
                          error)) {
            return false;
        }
    }
    const bool sums_up = plan->outputs.overviews->len > 0 || plan->judging.history_file != NULL ||
                         plan->outputs.annotate || prints_text(settings);
    const bool format_is_taken =
        g_ptr_array_find_with_equal_func(settings->overview_paths, "-", g_str_equal, NULL);
    if (sums_up && settings->output_paths->len == 0 &&
        (settings->formats->len == 0 || format_is_taken) && plan->outputs.out_dir == NULL) {
        return true;
    }
    if (settings->output_paths->len > 0) {
        return add_named_targets(settings, error);
    }
    for (guint i = 0; i < MAX(settings->formats->len, 1U); i++) {
        const OutputFormat *format =
            i == 0 ? default_format(settings) : settings->formats->pdata[i];
        const bool named_as_ps = settings->as_hp2ps && format == format_named("eps");
        const Target target = {format, NULL, named_as_ps ? "ps" : format->extension, false};
        if (!add_target(&settings->plan, target, error)) {
            return false;
        }
    }
    return true;
}
