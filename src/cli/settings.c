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
    *settings =
        (Settings){.plan = {.invoked_as = invoked_as,
                            .inputs = g_ptr_array_new_with_free_func(g_free),
                            .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
                            .baselines = g_ptr_array_new(),
                            .lasting_words = g_ptr_array_new_with_free_func(g_free),
                            .names = g_ptr_array_new(),
                            .overviews = g_array_new(FALSE, FALSE, sizeof(Target)),
                            .kind = DEFAULT_KIND,
                            .query = query_default(),
                            .look = look_default(),
                            .scale = 2,
                            .checkout = text_or(g_getenv("GITHUB_WORKSPACE"), "."),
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
    g_clear_pointer(&settings->plan.query.own, g_regex_unref);
    g_clear_pointer(&settings->plan.query.markers, g_regex_unref);
    g_clear_pointer(&settings->plan.query.messages, g_regex_unref);
    g_free(settings);
}
