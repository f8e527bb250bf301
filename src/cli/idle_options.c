#include "cli/idle_options.h"

static bool was_given(const ChartPlan *charts, const char *name)
{
    bool given = false;
    for (guint i = 0; i < charts->scoped_options->len; i++) {
        given |=
            g_str_equal(g_array_index(charts->scoped_options, ScopedOption, i).name.text, name);
    }
    return given;
}

static bool writes(const OutputPlan *outputs, const char *extension)
{
    const GArray *const lists[] = {outputs->targets, outputs->overviews};
    bool found = false;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            found |= g_array_index(lists[list], Target, i).format == format_named(extension);
        }
    }
    return found;
}

static void warn_of_those_not_in_page(Plan *plan)
{
    for (guint i = 0; i < plan->charts.scoped_options->len; i++) {
        const ScopedOption *option = &g_array_index(plan->charts.scoped_options, ScopedOption, i);
        if (option->not_in_page) {
            warnings_add(plan->warnings, WARNING_NOT_IN_PAGE, NULL, 0, DETAILS(option->name.text));
        }
    }
    if (plan->pictures.theme_chosen && plan->pictures.look.theme == THEME_PRINT) {
        warnings_add(plan->warnings, WARNING_NOT_IN_PAGE, NULL, 0, DETAILS("--theme print"));
    }
}

void warn_of_idle_options(Settings *settings, PlotStyle style)
{
    Plan *plan = &settings->plan;
    const Look *look = &plan->pictures.look;
    const bool shares = look->style == STYLE_PERCENT &&
                        (plan->charts.kind->accepts & SCOPE_STYLE) != 0 && !plan->charts.all_kinds;

    const struct {
        const char *option;
        bool idle;
        const char *where;
    } cases[] = {
        {"--style", look->logarithmic && style != STYLE_AREA && style != STYLE_LINES,
         "with --log, which draws lines"},
        {"--style", plan->pictures.totals, "with --totals, which draws lines"},
        {"--y-max", shares, "with --style percent"},
        {"--gate-on", !plan->judging.gates.limit_increase, "without --max-increase"},

        {"--flat", !writes(&plan->outputs, "json"), "without a JSON output"},
        {"--scale", !writes(&plan->outputs, "png") && !plan_explores(plan), "without a PNG output"},
        {"--svg-text", !writes(&plan->outputs, "svg") && !plan_explores(plan),
         "without an SVG output"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i].idle && was_given(&plan->charts, cases[i].option)) {
            warnings_add(plan->warnings, WARNING_OPTION_IGNORED, NULL, 0,
                         DETAILS(cases[i].option, cases[i].where));
        }
    }
    if (shares && plan->pictures.shared_axes == SHARE_MEMORY) {
        warnings_add(plan->warnings, WARNING_OPTION_IGNORED, NULL, 0,
                     DETAILS("--uniform-scale memory", "with --style percent"));
    }
    charts_warn_of_ignored(&plan->charts, plan->charts.kind, NULL, plan->warnings);
    if (plan_explores(plan)) {
        warn_of_those_not_in_page(plan);
    }
}
