#include "output/format.h"

#include "output/cairo.h"
#include "output/json.h"
#include "output/overview.h"
#include "output/page/assets.h"
#include "output/page/html.h"
#include "output/prose.h"
#include "output/svg.h"

static void write_csv(GString *out, Chart chart, const char *title G_GNUC_UNUSED)
{
    chart.kind->put_rows(chart.answer, &(CsvWriter){.out = out});
}

const OutputFormat OUTPUT_FORMATS[] = {
    {"svg", .bracket = "&#91;", .write_document = write_svg},
    {"pdf", .many = true, .binary = true, .write_document = write_pdf},
    {"png", .binary = true, .pixels = true, .write_document = write_png},
    {"eps", .write_document = write_eps},
    {"ps", .many = true, .write_document = write_postscript},
    {"html", .bracket = "&#91;", .explores = true, .write_document = write_html},
    {"json", .bracket = "\\u005b", .write_chart = write_json,
     .write_overview = write_overview_json},
    {"csv", .bracket = "\\[", .write_chart = write_csv},
    {"md", .bracket = "\\[", .many = true, .write_chart = write_markdown,
     .write_overview = write_overview_markdown},
    {"txt", .bracket = "\\[", .many = true, .write_chart = write_text,
     .write_overview = write_overview_text},
    {"xml", .bracket = "&#91;", .write_overview = write_overview_junit},
    {0},
};

const OutputFormat *format_named(const char *extension)
{
    for (const OutputFormat *format = OUTPUT_FORMATS; format->extension != NULL; format++) {
        if (g_ascii_strcasecmp(format->extension, extension) == 0) {
            return format;
        }
    }
    return NULL;
}

char *format_list(bool only_many)
{
    GString *list = g_string_new(NULL);
    for (const OutputFormat *format = OUTPUT_FORMATS; format_takes_charts(format); format++) {
        text_join(list, ", ", format->many || !only_many ? format->extension : NULL);
    }
    return g_string_free(list, FALSE);
}

bool format_check_built(const OutputFormat *format, GError **error)
{
    return !format->explores || LEAK_RULE_SIZE > 0 ||
           error_set(error, ERROR_USAGE,
                     "this hp2chart cannot write HTML, since it was built without clang, lld or "
                     "wasi-libc; install them and build it again, or choose another format");
}
