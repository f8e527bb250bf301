#include "cli/option_table.h"

#include <glib.h>

const Option OPTIONS[] = {
    {0, NULL, NULL, "Output"},
    {'o', "output", "FILE", "write FILE, or - for standard output; repeatable"},
    {OPTION_FORMAT, "format", "LIST", "svg (default), pdf, png, eps, ps, json, csv, md, txt"},
    {OPTION_OUT_DIR, "out-dir", "DIR", "without -o, write DIR/BASE.EXT for each format"},
    {OPTION_CHART, "chart", "KIND", "heap (default), memory, stacks, ticky, sparks, all"},
    {0, NULL, NULL, "What is shown"},
    {OPTION_CLOCK, "clock", "CLOCK", "program (default: less censuses), wall, mutator"},
    {OPTION_FROM, "from", "TIME", "start at these seconds, or at this marker"},
    {OPTION_TO, "to", "TIME", "end at these seconds, or at this marker"},
    {OPTION_INCLUDE, "include", "REGEX", "keep only matching bands; repeatable"},
    {OPTION_EXCLUDE, "exclude", "REGEX", "leave out matching bands; repeatable"},
    {OPTION_GROUP_BY, "group-by", "FIELD",
     "stack, cost-centre, module, package, file, type,\nclosure-type"},
    {OPTION_BANDS, "bands", "N", "at most N bands with the remainder (15; 0 is all)"},
    {OPTION_TRACE, "trace", "PERCENT", "fold the smallest that sum to under PERCENT (1)"},
    {OPTION_SORT, "sort", "ORDER", "size (default), peak, growth, stddev, name"},
    {OPTION_REVERSE, "reverse", NULL, "reverse that order"},
    {OPTION_MARKERS, "markers", "REGEX", "draw only matching traceMarker lines"},
    {OPTION_MESSAGES, "messages", "REGEX", "also draw matching traceEvent lines"},
    {OPTION_NO_MARKERS, "no-markers", NULL, "draw no traceMarker lines"},
    {OPTION_OVERLAY, "overlay", "LIST", "lines over the heap chart: live, blocks, heap"},
    {0, NULL, NULL, "How it looks"},
    {OPTION_STYLE, "style", "STYLE", "area (default), percent, lines, stream"},
    {OPTION_SIZE, "size", "WxH", "in px, pt, mm or in (960x540), such as 85x60mm"},
    {OPTION_SCALE, "scale", "N", "PNG pixels per px (2)"},
    {OPTION_THEME, "theme", "THEME", "light (default), dark, print"},
    {OPTION_TRANSPARENT, "transparent", NULL, "leave the background unpainted"},
    {OPTION_PATTERN, "pattern", NULL, "hatch the bands"},
    {OPTION_TITLE, "title", "TEXT", "replace the title; '' removes the heading"},
    {OPTION_LEGEND, "legend", "PLACE", "right, bottom, none (default: to suit the page)"},
    {OPTION_X_MAX, "x-max", "TIME", "end the time axis here"},
    {OPTION_Y_MAX, "y-max", "SIZE", "end the vertical axis here, such as 200M"},
    {OPTION_COLORS, "colors", "FILE", "keep the colours of bands in FILE"},
    {0, NULL, NULL, "Batches and CI"},
    {OPTION_UNIFORM_SCALE, "uniform-scale", "AXES",
     "share axes among inputs: time, memory, both, none"},
    {'j', "jobs", "N", "work on N inputs at once (all cores)"},
    {OPTION_BASELINE, "baseline", "FILE", "compare with another log, or with hp2chart's JSON"},
    {OPTION_MAX_PEAK, "max-peak", "SIZE", "exit 3 if the peak is over SIZE"},
    {OPTION_MAX_INCREASE, "max-increase", "PERCENT",
     "exit 3 if peak or mean rose more than PERCENT"},
    {OPTION_FAIL_ON_LEAK, "fail-on-leak", NULL, "exit 3 if a band is growing"},
    {OPTION_STRICT, "strict", NULL, "fail on unfinished or damaged input"},
    {'q', "quiet", NULL, "print no warnings and no progress"},
    {'h', "help", NULL, "print this help"},
    {OPTION_VERSION, "version", NULL, "print the version"},
    {0, NULL, NULL, "As in hp2ps"},
    {'b', NULL, NULL, "heading on two lines"},
    {'c', NULL, NULL, "colour"},
    {'d', NULL, NULL, "order by standard deviation"},
    {'e', NULL, "WIDTH", "EPS of this width, in pt, mm or in"},
    {'g', NULL, NULL, "upright PostScript page"},
    {'i', NULL, "[+-]", "order by name, the greatest or least on top"},
    {'M', NULL, NULL, "key on its own pages"},
    {'m', NULL, "N", "at most N bands; 0 is all, with no key"},
    {'p', NULL, NULL, "take ranges and order from BASE.aux"},
    {'s', NULL, NULL, "heading on one line"},
    {'t', NULL, "PERCENT", "as --trace"},
    {'y', NULL, NULL, "as --no-markers"},
    {0, NULL, NULL, NULL},
};

enum { HELP_COLUMN = 28 };

static char *usage_of(const Option *option)
{
    if (option->name == NULL) {
        return g_strdup_printf("-%c%s", option->id, option->value != NULL ? option->value : "");
    }
    GString *usage = g_string_new(NULL);
    if (option->id < OPTION_FORMAT) {
        g_string_printf(usage, "-%c, ", option->id);
    }
    g_string_append_printf(usage, "--%s %s", option->name,
                           option->value != NULL ? option->value : "");
    return g_string_free(usage, FALSE);
}

void print_help(FILE *stream)
{
    g_autoptr(GString) text = g_string_new(
        "Usage: hp2chart [OPTION]... FILE...\n"
        "Chart the heap profile in a GHC eventlog or .hp file, which may be compressed with\n"
        "gzip or zstd. FILE - is standard input. To get a log, run with +RTS -hT -l.\n");
    for (const Option *option = OPTIONS; option->help != NULL; option++) {
        if (option->id == 0) {
            g_string_append_printf(text, "\n%s:\n", option->help);
            continue;
        }
        g_autofree char *usage = usage_of(option);
        g_auto(GStrv) lines = g_strsplit(option->help, "\n", -1);
        for (char **line = lines; *line != NULL; line++) {
            g_string_append_printf(text, "  %-*s%s\n", HELP_COLUMN - 2, line == lines ? usage : "",
                                   *line);
        }
    }
    g_string_append(text,
                    "\nExit status: 0 done, 1 an input or output failed, 2 wrong usage, 3 a gate "
                    "failed.\n");
    (void)fputs(text->str, stream); /* the caller checks the stream */
}
