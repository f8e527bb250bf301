#include "cli/settings.h"

#include "base/parallel.h"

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
        .inputs = {.paths = g_ptr_array_new_with_free_func(g_free), .names = g_ptr_array_new()},
        .charts = {DEFAULT_KIND, .query = query_default(),
                   .scoped_options = g_array_new(FALSE, FALSE, sizeof(ScopedOption))},
        .judging.baselines = g_ptr_array_new(),
        .pictures = {look_default(), .scale = 2, .invoked_as = invoked_as,
                     .unix_time = date_from_environment(),
                     .lasting_options = g_array_new(FALSE, FALSE, sizeof(PageOption))},
        .outputs = {g_array_new(FALSE, FALSE, sizeof(Target)),
                    g_array_new(FALSE, FALSE, sizeof(Target)),
                    .checkout = text_or(g_getenv("GITHUB_WORKSPACE"), "."), .write_aux = as_hp2ps},
        .jobs = parallel_cores(),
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
    Plan *plan = &settings->plan;
    GPtrArray *const lists[] = {
        settings->output_paths, settings->overview_paths, settings->formats, plan->inputs.paths,
        plan->inputs.names,     plan->judging.baselines,  plan->warnings};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_unref(lists[i]);
    }
    for (guint i = 0; i < plan->pictures.lasting_options->len; i++) {
        g_free(g_array_index(plan->pictures.lasting_options, PageOption, i).name);
        g_free(g_array_index(plan->pictures.lasting_options, PageOption, i).value);
    }
    g_array_unref(plan->pictures.lasting_options);
    g_array_unref(plan->outputs.targets);
    g_array_unref(plan->outputs.overviews);
    g_array_unref(plan->charts.scoped_options);
    g_clear_pointer(&plan->pictures.colour_rules, g_ptr_array_unref);
    query_clear(&plan->charts.query);
    g_free(settings);
}
