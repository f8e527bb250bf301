#include "cli/hp2ps_flags.h"

#include "base/limits.h"

#include <string.h>

enum { HP2PS_KEY_ENTRIES = 20 };

static bool use_colour(Use use)
{
    Look *look = &use.settings->plan.pictures.look;
    if (look->theme == THEME_PRINT) {
        look->theme = THEME_LIGHT;
    }
    return true;
}

static bool encapsulate(Use use)
{
    Look *look = &use.settings->plan.pictures.look;
    return value_page_width(use.value, &look->width, &look->height);
}

static bool sort_by_name(Use use)
{
    Query *query = &use.settings->plan.charts.query;
    const char *text = use.value.text;
    query->sort = SORT_NAME;
    query->reverse = strcmp(text, "-") != 0;
    return !query->reverse || text[0] == '\0' || strcmp(text, "+") == 0 ||
           value_reject(use.value, "-i, -i+ or -i-");
}

static bool limit_bands(Use use)
{
    Plan *plan = &use.settings->plan;
    use.value.text = text_or(use.value.text, "0");
    const bool valid = set_count(use);
    plan->pictures.look.bands_chosen = true;
    if (plan->charts.query.max_bands == 0) {
        plan->pictures.look.legend = LEGEND_NONE;
    }
    plan->pictures.look.key_pages |=
        use.settings->as_hp2ps && plan->charts.query.max_bands > HP2PS_KEY_ENTRIES;
    return valid;
}

static bool set_trace(Use use)
{
    use.value.text = text_or(use.value.text, "0");
    return set_percent(use);
}

/* clang-format off */
const Option HP2PS_FLAGS[] = {
    {NULL, NULL, "put the heading on two lines", .letter = 'b', FLAG(two_line_title), .not_in_page = true},
    {NULL, NULL, "use colour", "That is the default, unless hp2chart is called through a link named `hp2ps`.",
     .letter = 'c', .apply = use_colour, .not_in_page = true},
    {NULL, NULL, "the same as --sort stddev",
     .letter = 'd', .scope = SCOPE_RANKING, FIXED(plan.charts.query.sort, SORT_STDDEV)},
    {NULL, "WIDTH", "write EPS of this width, in pt, mm or in", "The height is two thirds of the width.",
     .letter = 'e', .apply = encapsulate, MARKS(encapsulated), .not_in_page = true},
    {NULL, NULL, "write an upright PostScript page", .letter = 'g', FLAG(upright), .not_in_page = true},
    {NULL, "[+-]", "order by name, with the last (+) or first (-) on top",
     .letter = 'i', .scope = SCOPE_RANKING, .apply = sort_by_name},
    {NULL, NULL, "put the legend on pages of its own",
     "The default format is then PDF. A format that has no pages keeps the legend beside the chart.",
     .letter = 'M', FLAG(plan.pictures.look.key_pages), .not_in_page = true},
    {NULL, "N", "like --bands, but 0 also leaves out the legend",
     .letter = 'm', .scope = SCOPE_RANKING, INTO(limit_bands, unsigned, plan.charts.query.max_bands), .most = LIMIT_BANDS},
    {NULL, NULL, "draw the chart to match an earlier one", "The axes, the order of the bands and their shades are read from the `.aux` file that has the log's name, in the current directory.", .letter = 'p', FLAG(plan.inputs.read_aux), .not_in_page = true},
    {NULL, NULL, "put the heading on one line", .letter = 's', FLAG(plan.pictures.look.one_line_title), .not_in_page = true},
    {NULL, "PERCENT", "the same as --trace", .letter = 't', .scope = SCOPE_RANKING, INTO(set_trace, double, plan.charts.query.trace_percent), .most = 100, .lasting = true},
    {NULL, NULL, "the same as --no-markers", .letter = 'y', .scope = SCOPE_AXES, FLAG(plan.charts.query.no_markers), .lasting = true},
    {0},
};
/* clang-format on */
