#include "cli/settings.h"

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
    *settings = (Settings){.as_hp2ps = as_hp2ps,
                           .output_paths = g_ptr_array_new(),
                           .overview_paths = g_ptr_array_new(),
                           .formats = g_ptr_array_new()};
    settings->plan = (Plan){
        .inputs = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()},
        .charts = {DEFAULT_KIND, .query = query_default(),
                   .scoped_options = g_array_new(FALSE, FALSE, sizeof(ScopedOption))},
        .judging.baselines = g_ptr_array_new(),
        .pictures = {look_default(), .scale = 2, .invoked_as = invoked_as,
                     .unix_time = date_from_environment(),
                     .lasting_words = g_ptr_array_new_with_free_func(g_free)},
        .outputs = {g_array_new(FALSE, FALSE, sizeof(Target)),
                    g_array_new(FALSE, FALSE, sizeof(Target)),
                    .checkout = text_or(g_getenv("GITHUB_WORKSPACE"), "."), .write_aux = as_hp2ps},
        .jobs = g_get_num_processors(),
        .warnings = warnings_new()};
    if (as_hp2ps) {
        settings->plan.charts.kind_chosen = true;
        settings->plan.charts.query.max_bands = 20;
        settings->plan.pictures.look.bands_chosen = true;
        settings->plan.pictures.look.theme = THEME_PRINT;
        settings->plan.pictures.look.width = 864; /* 648 by 432 pt */
        settings->plan.pictures.look.height = 576;
    }
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->plan.inputs.paths);
    g_ptr_array_unref(settings->output_paths);
    g_ptr_array_unref(settings->formats);
    g_ptr_array_unref(settings->overview_paths);
    g_ptr_array_unref(settings->plan.judging.baselines);
    g_ptr_array_unref(settings->plan.inputs.names);
    g_array_unref(settings->plan.outputs.overviews);
    g_array_unref(settings->plan.charts.scoped_options);
    g_ptr_array_unref(settings->plan.warnings);
    g_array_unref(settings->plan.outputs.targets);
    g_clear_pointer(&settings->plan.charts.query.include, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.charts.query.exclude, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.charts.query.renames, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.charts.query.notes, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.pictures.colour_rules, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.charts.query.hidden, g_ptr_array_unref);
    g_clear_pointer(&settings->plan.charts.query.isolated, g_ptr_array_unref);
    g_ptr_array_unref(settings->plan.pictures.lasting_words);
    g_clear_pointer(&settings->plan.charts.query.own, g_regex_unref);
    g_clear_pointer(&settings->plan.charts.query.markers, g_regex_unref);
    g_clear_pointer(&settings->plan.charts.query.messages, g_regex_unref);
    g_free(settings);
}
