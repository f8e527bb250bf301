/* Everything that the command line decides. */
#pragma once

#include "analysis/gates.h"
#include "chart/look.h"
#include "render/render.h"

/* The pictures have the values of PictureFormat. */
typedef enum {
    OUTPUT_SVG = PICTURE_SVG,
    OUTPUT_PDF = PICTURE_PDF,
    OUTPUT_PNG = PICTURE_PNG,
    OUTPUT_EPS = PICTURE_EPS,
    OUTPUT_PS = PICTURE_PS,
    OUTPUT_JSON,
    OUTPUT_CSV,
    OUTPUT_MARKDOWN,
    OUTPUT_TEXT,
    OUTPUT_FORMAT_COUNT,
} OutputFormat;

/* Also the extensions. Ends in NULL. */
extern const char *const OUTPUT_NAMES[OUTPUT_FORMAT_COUNT + 1];

typedef struct {
    OutputFormat format;
    const char *path; /* NULL if it is named after each input; "-" for standard output */
    bool stream;      /* a pipe or a device, whose name cannot be varied */
} Target;

typedef enum { ACTION_RUN, ACTION_HELP, ACTION_VERSION } Action;

typedef struct {
    Action action;
    const char *invoked_as;
    bool as_hp2ps;     /* called through a link of that name */
    GPtrArray *inputs; /* of char * */

    GPtrArray *output_paths; /* as given with -o */
    GArray *formats;         /* of OutputFormat, as given with --format */
    const char *out_dir;
    GArray *targets; /* what those three come to */

    ChartKind chart;
    bool chart_chosen, all_charts;
    Query query;
    Look look;
    double scale;
    bool uniform_time, uniform_memory;
    const char *colours_file, *baseline_file;
    Gates gates;

    bool encapsulated, upright, read_aux; /* hp2ps's -e, -g and -p */
    bool two_line_title;                  /* its -b, which beats -s */
    unsigned jobs;
    bool quiet;
} Settings;

Settings *settings_new(const char *invoked_as);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* Once all options are in: derives the targets, and rejects combinations that make no sense. */
bool settings_complete(Settings *settings, GError **error);

static inline bool output_is_picture(OutputFormat format)
{
    return format < OUTPUT_JSON;
}

static inline bool output_has_pages(OutputFormat format)
{
    return output_is_picture(format) && picture_has_pages((PictureFormat)format);
}

bool settings_want_pictures(const Settings *settings);

/* Whether one file gathers what would otherwise be several. */
bool target_gathers(const Settings *settings, const Target *target);
