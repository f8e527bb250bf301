#include "cli/figure_options.h"

#include "analysis/query/patterns.h"
#include "output/fonts.h"

#include <string.h>

static const double PX_PER_POINT = 96.0 / 72;
static const double PX_PER_MM = 96 / 25.4;

typedef enum { PRESET_PAPER, PRESET_SLIDE, PRESET_README } Preset;

static bool apply_preset(Use use)
{
    static const struct {
        double width, height, points;
        unsigned bands;
        LegendPlace legend;
    } PRESETS[] = {{85, 58, 8, 5, LEGEND_BOTTOM},
                   {1280, 720, 20, 6, LEGEND_DIRECT},
                   {820, 440, 10, 8, LEGEND_AUTO}};
    unsigned preset = 0;
    Look *look = &use.settings->plan.pictures.look;
    const bool valid = use_choice(use, &preset);
    const double unit = preset == PRESET_PAPER ? PX_PER_MM : 1;
    look->width = PRESETS[preset].width * unit;
    look->height = PRESETS[preset].height * unit;
    look->font_size = PRESETS[preset].points * PX_PER_POINT;
    look->legend = PRESETS[preset].legend;
    look->footer = "";
    look->title = preset == PRESET_PAPER ? "" : NULL;
    look->subtitle = preset == PRESET_SLIDE ? "" : NULL;
    look->plain = preset != PRESET_README;
    look->bands_chosen = look->plain;
    look->for_paper = preset == PRESET_PAPER;
    look->fixed_shape = preset == PRESET_SLIDE;
    look->theme = preset == PRESET_README ? THEME_AUTO : THEME_LIGHT;
    use.settings->plan.charts.query.max_bands = PRESETS[preset].bands;
    return valid;
}

/* Finds the first "=" that is neither escaped nor part of a look-around; NULL if there is none. */
static const char *first_equals(const char *text)
{
    const char *at = strchr(text, '=');
    while (at != NULL && at > text &&
           (at[-1] == '\\' || g_str_has_prefix(MAX(at - 2, text), "(?=") ||
            g_str_has_prefix(MAX(at - 3, text), "(?<="))) {
        at = strchr(at + 1, '=');
    }
    return at;
}

/* Adds the rule REGEX=TEXT, split at `equals`. Returns NULL if the value is not allowed. */
static BandRule *add_rule(Use use, const char *equals, const char *form)
{
    if (equals == NULL || equals == use.value.text || equals[1] == '\0' ||
        !g_utf8_validate(use.value.text, -1, NULL)) {
        value_reject(use.value, form);
        return NULL;
    }
    GPtrArray **rules = use.field;
    if (*rules == NULL) {
        *rules = g_ptr_array_new_with_free_func((GDestroyNotify)rule_free);
    }
    BandRule *rule = g_new0(BandRule, 1);
    rule->text = equals + 1;
    g_ptr_array_add(*rules, rule);
    g_autofree char *pattern = g_strndup(use.value.text, (gsize)(equals - use.value.text));
    return value_pattern((Value){use.value.option, pattern, use.value.error}, &rule->pattern)
               ? rule
               : NULL;
}

static bool add_rename(Use use)
{
    return add_rule(use, first_equals(use.value.text), "REGEX=TEXT, such as 'Bin|Tip=Map'") != NULL;
}

static bool add_colour(Use use)
{
    BandRule *rule =
        add_rule(use, strrchr(use.value.text, '='), "REGEX=COLOR, such as 'Bin=#d62728'");
    return rule != NULL && (parse_colour_name(rule->text, &rule->colour) ||
                            value_reject((Value){use.value.option, rule->text, use.value.error},
                                         "a colour such as #d62728, #c33 or steelblue"));
}

static bool add_note(Use use)
{
    const char *text = use.value.text;
    if (strchr(text, '=') == NULL || text[0] == '=' || !g_utf8_validate(text, -1, NULL)) {
        return value_reject(use.value, "TIME=TEXT or MARKER=TEXT, such as '1.5=cache is full'");
    }
    GPtrArray **notes = use.field;
    if (*notes == NULL) {
        *notes = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    }
    g_ptr_array_add(*notes, g_strsplit(text, "=", 2));
    return true;
}

static bool set_font_size(Use use)
{
    g_autofree char *number = g_strndup(
        use.value.text, strlen(use.value.text) - (g_str_has_suffix(use.value.text, "pt") ? 2 : 0));
    use.value.text = number;
    const bool valid = set_number(use);
    *(double *)use.field *= PX_PER_POINT;
    return valid;
}

static bool set_units(Use use)
{
    unsigned index = 0;
    const bool valid = use_choice(use, &index);
    *(bool *)use.field = index == 1;
    return valid;
}

/* clang-format off */
const Option FIGURE_OPTIONS[] = {
    {"preset", "USE", "choose the size and lettering for this use",
     "Your other options override it, whatever their order. See [figures](figures.md).",
     .names = NAMES("paper", "slide", "readme"), .first = true, .apply = apply_preset, .not_in_page = true},
    {"grid", NULL, "draw all logs in one figure, a panel for each",
     "The panels have the same axes. Without `-o`, the file is called `grid`.", FLAG(plan.pictures.grid)},
    {"totals", NULL, "draw all logs in one chart, a line for each",
     "It works for the heap chart and the memory chart. Without `-o`, the file is called `totals`.", FLAG(plan.pictures.totals)},
    {"no-verdicts", NULL, "say nothing of leaks or gates in the pictures", "The chart of a history still marks its steps, and an overview still gives its verdicts.",
     FLAG(plan.pictures.look.no_verdicts), .not_in_page = true},
    {"rename", "REGEX=TEXT", "give matching bands this name",
     "Bands that get the same name are merged. The pattern is matched against the bands' names. If no name matches, it is tried on the other fields that `--include` searches. `others` matches the remainder.",
     .repeatable = true, .scope = SCOPE_AXES, INTO(add_rename, GPtrArray *, plan.charts.query.renames),
     .lasting = true},
    {"color", "REGEX=COLOR", "give matching bands this CSS colour or #rrggbb",
     "The pattern is matched as for `--rename`, against the new names.",
     .repeatable = true, INTO(add_colour, GPtrArray *, plan.pictures.colour_rules),
     .lasting = true},
    {"note", "TIME=TEXT", "add a marker at this time, or reword a marker",
     "To reword one of the program's markers, give its name in place of `TIME`.",
     .repeatable = true, .scope = SCOPE_AXES, INTO(add_note, GPtrArray *, plan.charts.query.notes)},
    {"subtitle", "TEXT", "replace the line under the title; '' removes it", TEXT(plan.pictures.look.subtitle), .lasting = true},
    {"footer", "TEXT", "replace the footer; '' removes it", TEXT(plan.pictures.look.footer), .lasting = true},
    {"x-label", "TEXT", "label the time axis; '' removes the label", .scope = SCOPE_AXES, TEXT(plan.pictures.look.x_label), .lasting = true},
    {"y-label", "TEXT", "label the vertical axis; '' removes the label", .scope = SCOPE_AXES, TEXT(plan.pictures.look.y_label), .lasting = true},
    {"font", "FONT", "use this font family or file (default Inter)",
     .completion = COMPLETE_FILE, PATH(plan.pictures.font), .not_in_page = true},
    {"font-size", "POINTS", "make the main text this size",
     "Small text is about a tenth smaller. All text shrinks if it would leave no room for the chart.",
     INTO(set_font_size, double, plan.pictures.look.font_size), .least = 4, .most = 200, .not_in_page = true},
    {"units", "UNITS", "write sizes as MiB or as MB (default binary)", "Sizes that you give in options are always binary.",
     .names = NAMES("binary", "decimal"), INTO(set_units, bool, plan.charts.query.decimal),
     .lasting = true},
    {"log", NULL, "draw the bands as lines on a logarithmic axis", .scope = SCOPE_AXES, FLAG(plan.pictures.look.logarithmic), .lasting = true},
    {"svg-text", NULL, "write an SVG's text as text, so it can be edited", FLAG(plan.pictures.svg_text), .not_in_page = true},
    {0},
};
/* clang-format on */
