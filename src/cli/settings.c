#include "cli/settings.h"

#include "base/limits.h"
#include "cli/targets.h"
#include "cli/values.h"

#include <string.h>

static int64_t date_from_environment(void)
{
    gint64 epoch = 0;
    return g_ascii_string_to_signed(text_or(g_getenv("SOURCE_DATE_EPOCH"), ""), 10, 0, G_MAXINT64,
                                    &epoch, NULL)
               ? epoch
               : -1;
}

Settings *settings_new(const char *invoked_as)
{
    g_autofree char *name = g_path_get_basename(invoked_as);
    const bool as_hp2ps = strcmp(name, "hp2ps") == 0;
    Settings *settings = g_new(Settings, 1);
    *settings =
        (Settings){.plan = {.invoked_as = invoked_as,
                            .inputs = g_ptr_array_new_with_free_func(g_free),
                            .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
                            .baselines = g_ptr_array_new(),
                            .lasting_words = g_ptr_array_new_with_free_func(g_free),
                            .names = g_ptr_array_new(),
                            .overviews = g_array_new(FALSE, FALSE, sizeof(Target)),
                            .kind = CHART_KINDS[0],
                            .query = query_default(),
                            .look = look_default(),
                            .scale = 2,
                            .unix_time = date_from_environment(),
                            .write_aux = as_hp2ps,
                            .scoped_options = g_array_new(FALSE, FALSE, sizeof(ScopedOption)),
                            .warnings = warnings_new(),
                            .jobs = g_get_num_processors()},
                   .as_hp2ps = as_hp2ps,
                   .output_paths = g_ptr_array_new(),
                   .overview_paths = g_ptr_array_new(),
                   .formats = g_ptr_array_new()};
    if (as_hp2ps) {
        settings->plan.kind_chosen = true;
        settings->plan.query.max_bands = 20;
        settings->plan.look.bands_chosen = true;
        settings->plan.look.theme = THEME_PRINT;
        settings->plan.look.width = 864; /* 648 by 432 pt */
        settings->plan.look.height = 576;
    }
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->plan.inputs);
    g_ptr_array_unref(settings->output_paths);
    g_ptr_array_unref(settings->formats);
    g_ptr_array_unref(settings->overview_paths);
    g_ptr_array_unref(settings->plan.baselines);
    g_ptr_array_unref(settings->plan.names);
    g_array_unref(settings->plan.overviews);
    g_array_unref(settings->plan.scoped_options);
    g_ptr_array_unref(settings->plan.warnings);
    g_array_unref(settings->plan.targets);
    g_clear_pointer(&settings->plan.query.include, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.query.exclude, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.query.renames, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.query.notes, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.colour_rules, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.query.hidden, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.query.isolated, g_ptr_array_unref);
    g_ptr_array_unref(settings->plan.lasting_words);
    g_clear_pointer(&settings->plan.query.markers, g_regex_unref);
    g_clear_pointer(&settings->plan.query.messages, g_regex_unref);
    g_free(settings);
}

static bool check_combinations(const Settings *settings, GError **error)
{
    const Query *query = &settings->plan.query;
    double from = 0;
    double to = 0;
    if (query->from != NULL && query->to != NULL && clock_parse(query->clock, query->from, &from) &&
        clock_parse(query->clock, query->to, &to) && to < from) {
        return error_set(error, ERROR_USAGE, "--to %s comes before --from %s; swap them", query->to,
                         query->from);
    }
    if (query->from != NULL && clock_parse(query->clock, query->from, &from) &&
        settings->plan.look.limit.x > 0 && settings->plan.look.limit.x <= from) {
        return error_set(error, ERROR_USAGE, "--x-max must be later than --from %s", query->from);
    }
    if (settings->plan.gates.limit_increase && settings->plan.baselines->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "--max-increase needs a run to compare with; give --baseline FILE");
    }
    if (settings->plan.baselines->len > 0 && (settings->plan.kind->accepts & SCOPE_BASELINE) == 0) {
        return error_set(error, ERROR_USAGE,
                         "--baseline compares heap profiles; use --chart heap or all");
    }
    if (query_has_overlay(query) &&
        (settings->plan.look.style == STYLE_PERCENT || settings->plan.look.style == STYLE_STREAM)) {
        return error_set(error, ERROR_USAGE,
                         "--overlay needs an axis of bytes; use --style area or lines");
    }
    return true;
}

static bool check_suite(const Plan *plan, GError **error)
{
    if (plan->history_file != NULL && plan->label == NULL) {
        return error_set(error, ERROR_USAGE,
                         "--history needs a name for this build; give --label TEXT");
    }
    if (plan->label != NULL && plan->history_file == NULL && plan->baselines->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "--label names a build in a history; give --history FILE");
    }
    if (plan->grid && (plan->all_kinds || (plan->kind->accepts & SCOPE_AXES) == 0 ||
                       plan->inputs->len > LIMIT_PANELS)) {
        return error_set(
            error, ERROR_USAGE,
            "--grid takes one chart over time of at most %d inputs; give --overview FILE for more",
            LIMIT_PANELS);
    }
    if (plan->names->len > plan->inputs->len + (plan->baselines->len > 0)) {
        return error_set(error, ERROR_USAGE,
                         "--name is given more often than there are runs; give one for each input, "
                         "and then the baseline");
    }
    return true;
}

static bool check_following(Plan *plan, GError **error)
{
    if (plan->query.last > 0 && (plan->query.from != NULL || plan->query.to != NULL)) {
        return error_set(error, ERROR_USAGE,
                         "--last is a window of its own; leave out --from and --to");
    }
    if (plan->follow ? plan->inputs->len > 1 : plan->every > 0) {
        return error_set(error, ERROR_USAGE, "%s",
                         plan->follow ? "--follow takes one input; start it once for each"
                                      : "--every is for --follow; give that too");
    }
    plan->every = plan->follow && plan->every == 0 ? 2 : plan->every;
    return true;
}

static bool read_x_max(Settings *settings, GError **error)
{
    const ClockKind clock = settings->plan.query.clock;
    double *limit = &settings->plan.look.limit.x;
    return settings->x_max == NULL ||
           (clock_parse(clock, settings->x_max, limit) && *limit >= 1e-6) ||
           value_reject((Value){"--x-max", settings->x_max, error},
                        clock == CLOCK_ALLOCATION
                            ? "a size such as 200M"
                            : "a time above zero, such as 2.5, 200ms or 10min");
}

static void warn_of_ignored(Plan *plan)
{
    plan_warn_of_ignored(plan, plan->kind, NULL, plan->warnings);
    if (plan->look.logarithmic && plan->look.style != STYLE_AREA &&
        plan->look.style != STYLE_LINES) {
        warnings_add(plan->warnings, WARNING_OPTION_IGNORED, NULL, 0,
                     DETAILS("--style", "with --log, which draws lines"));
    }
    plan->look.style = plan->look.logarithmic ? STYLE_LINES : plan->look.style;
    const bool shares = plan->look.style == STYLE_PERCENT &&
                        (plan->kind->accepts & SCOPE_STYLE) != 0 && !plan->all_kinds;
    if (shares && plan->look.limit.y > 0) {
        warnings_add(plan->warnings, WARNING_OPTION_IGNORED, NULL, 0,
                     DETAILS("--y-max", "with --style percent"));
    }
    if (shares && plan->shared_axes == SHARE_MEMORY) {
        warnings_add(plan->warnings, WARNING_OPTION_IGNORED, NULL, 0,
                     DETAILS("--uniform-scale memory", "with --style percent"));
    }
}

bool settings_complete(Settings *settings, GError **error)
{
    if (settings->plan.inputs->len == 0 && settings->as_hp2ps) {
        g_ptr_array_add(settings->plan.inputs, g_strdup("-"));
    }
    if (settings->plan.inputs->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "no input; give an eventlog or a .hp file, or see --help");
    }
    const bool filter = settings->as_hp2ps && strcmp(settings->plan.inputs->pdata[0], "-") == 0;
    if (filter && settings->output_paths->len == 0) {
        g_ptr_array_add(settings->output_paths, (void *)"-");
    }
    settings->plan.look.axis_from_zero = (settings->plan.shared_axes & SHARE_TIME) != 0;
    settings->plan.kind_chosen |= settings->plan.grid; /* no other chart can stand in for a panel */
    settings->plan.sideways = settings->as_hp2ps && !settings->upright;
    settings->plan.look.one_line_title &= !settings->two_line_title;
    warn_of_ignored(&settings->plan);
    return read_x_max(settings, error) && check_following(&settings->plan, error) &&
           check_combinations(settings, error) && check_suite(&settings->plan, error) &&
           targets_derive(settings, error);
}
