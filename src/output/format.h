/* The formats that can be written. Each is a row in format.c. */
#pragma once

#include "output/writer.h"

typedef struct {
    const char *extension;
    bool many;   /* one file can hold several charts, as pages or as sections */
    bool binary; /* not for a terminal */
    bool pixels;
    bool explores;       /* an interactive page with all of one input, whatever the chart */
    const char *bracket; /* an escape for "["; NULL if no label is written out as text */
    /* At most one of write_chart (numbers and words) and write_document (pictures) is set. */
    WriteChart *write_chart;
    WriteDocument *write_document;
    WriteOverview *write_overview; /* may be NULL; a picture needs none */
} OutputFormat;

/* The formats that take charts come first. The last row has no extension. */
extern const OutputFormat OUTPUT_FORMATS[];

/* Finds a format by its extension, ignoring case. Returns NULL if there is none. */
const OutputFormat *format_named(const char *extension);
/* Fails, with the cause, for a format that this build left out. */
bool format_check_built(const OutputFormat *format, GError **error);
/* The extensions of all formats, or of those that hold many charts, as "pdf, ps". */
char *format_list(bool only_many);

static inline bool format_is_picture(const OutputFormat *format)
{
    return format->write_document != NULL;
}

static inline bool format_takes_charts(const OutputFormat *format)
{
    return format_is_picture(format) || format->write_chart != NULL;
}
