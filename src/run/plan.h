/* Everything that one run is to do. It does not change once the run has begun. */
#pragma once

#include "analysis/gates/verdict.h"
#include "output/format.h"

typedef struct {
    const OutputFormat *format;
    const char *path;      /* NULL if it is named after each input; "-" for standard output */
    const char *extension; /* for such a name */
    bool stream;           /* a pipe or a device, whose name cannot be varied */
} Target;

typedef enum { SHARE_NONE, SHARE_TIME, SHARE_MEMORY, SHARE_BOTH } SharedAxes;

/* An option that was given, and that some kinds of chart ignore. */
typedef struct {
    Shown name;
    Scopes scope;
    bool not_in_page;
} ScopedOption;

/* The program that is started, in place of inputs. */
typedef struct {
    bool once, diagnose;
    char **command;      /* its name and arguments, ending in NULL */
    Breakdown breakdown; /* unknown for the best that its build allows */
    uint64_t pace;       /* bytes allocated between censuses; 0 for a timer */
    bool measure_pace;
    double time_limit; /* seconds; 0 for none */
    const char *keep;  /* the folder of its logs; NULL for one named after it */
} Launch;

typedef struct {
    const char *invoked_as; /* the fonts may be beside it */
    GPtrArray *inputs;      /* of char * */
    Launch launch;
    GArray *targets;
    const char *out_dir;

    const ChartKind *kind;
    bool kind_chosen, all_kinds;
    Query query;
    Look look;
    double scale;
    const char *font; /* a family or a file; NULL for the bundled one */
    bool svg_text, theme_chosen;
    bool grid;               /* one figure has all the inputs */
    bool totals;             /* that figure has a line for each, rather than a panel */
    GPtrArray *colour_rules; /* of BandRule; NULL for none */
    int64_t unix_time;       /* the date of every picture; negative for each log's own */
    SharedAxes shared_axes;
    const char *colours_file;
    GPtrArray *baselines; /* of const char *: files, directories and histories */
    GPtrArray *names;  /* of const char *: for the inputs, and then the baseline; may be too few */
    GArray *overviews; /* of Target */
    bool annotate;
    const char *checkout; /* the folder that annotations give paths from */
    const char *history_file, *label;
    Gates gates;

    bool read_aux, write_aux, sideways; /* as hp2ps does */
    unsigned jobs;
    bool show_arguments;

    GPtrArray *lasting_words; /* the options that a page's commands repeat, with their values */
    bool follow;
    unsigned pid; /* of the process whose resident memory is sampled meanwhile; 0 for none */
    double every; /* seconds between the refreshes of outputs; 0 unless the input is followed */
    GArray *scoped_options;
    GPtrArray *warnings; /* about the plan itself */
} Plan;

static inline const Target *plan_target(const Plan *plan, size_t index)
{
    return &g_array_index(plan->targets, Target, index);
}

static inline bool plan_launches(const Plan *plan)
{
    return plan->launch.once || plan->launch.diagnose;
}

bool plan_wants_pictures(const Plan *plan);
bool plan_explores(const Plan *plan); /* whether an input gets an HTML page */
bool plan_uses_standard_output(const Plan *plan);
/* Whether each input's heap is judged, whichever chart is drawn. */
bool plan_judges(const Plan *plan);

/* Whether a log without censuses is judged by the runtime's figures alone, rather than refused. */
bool plan_judges_without_censuses(const Plan *plan);
/* Whether all the inputs make one answer. */
bool plan_joins(const Plan *plan);
/* How many answers of each kind it has: one for each input, or that one. */
guint plan_subjects(const Plan *plan);

/* Whether panels that have this answer beside another show the same bands. */
bool plan_shares_bands(const Plan *plan, const ChartKind *kind, const Answer *answer);
/* How many bands such panels have, with the remainder; 0 for all. */
size_t plan_band_room(const Plan *plan);

/* The name that the user gave an input, or past those the baseline; NULL if none. */
const char *plan_name(const Plan *plan, size_t input);

/* The parts of a log that it needs. */
LogParts plan_parts(const Plan *plan);
/* Whether one file gathers what would otherwise be several. */
bool target_gathers(const Plan *plan, const Target *target);

/* Adds a warning, about `file`, for each option that means nothing for this kind. */
void plan_warn_of_ignored(const Plan *plan, const ChartKind *kind, const char *file,
                          GPtrArray *warnings);
