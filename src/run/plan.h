/* What the command line asks for, in parts, each for the code that reads it. Nothing changes a plan
 * once the run has begun. */
#pragma once

#include "analysis/gates/verdict.h"
#include "output/format.h"
#include "output/page/content.h"

/* The files that are read. For a program that is started, the only path is its name. */
typedef struct {
    GPtrArray *paths; /* of char * */
    GPtrArray *names; /* from --name: for the inputs, and then the baseline; may be too few */
    bool read_aux;    /* as hp2ps -p does */
    bool show_arguments;
} InputPlan;

/* The program that is started, in place of inputs. */
typedef struct {
    bool once, diagnose;
    char **command;      /* its name and arguments, ending in NULL */
    Breakdown breakdown; /* BREAKDOWN_UNKNOWN picks the best that its build allows */
    uint64_t pace;       /* bytes allocated between censuses; 0 for a timer */
    bool measure_pace;
    double time_limit; /* seconds; 0 for none */
    const char *load;  /* the shell command that gives a server work; NULL for none */
    const char *keep;  /* the folder of its logs; NULL for one named after it */
} LaunchPlan;

/* Whether the input is read while it grows. */
typedef struct {
    bool follow;
    unsigned pid;    /* of the process whose resident memory is sampled meanwhile; 0 for none */
    bool of_process; /* there is no log, so we take snapshots of that process */
    double snapshot_every; /* seconds between snapshots; 0 spaces them by cost */
    double every; /* seconds between the refreshes of outputs; 0 unless the input is followed */
} WatchPlan;

/* An option that was given, and that some kinds of chart ignore. */
typedef struct {
    Shown name;
    Scopes scope;
    bool not_in_page;
} ScopedOption;

/* The question that is put to each input. */
typedef struct {
    const ChartKind *kind;
    bool kind_chosen, all_kinds;
    Query query;
    GArray *scoped_options;
} ChartPlan;

/* What each run is compared with and held to, and where its verdict is recorded. */
typedef struct {
    Gates gates;
    GPtrArray *baselines; /* of const char *: files, directories and histories */
    const char *history_file, *label;
} JudgingPlan;

typedef enum { SHARE_NONE, SHARE_TIME, SHARE_MEMORY, SHARE_BOTH } SharedAxes;

/* How pictures and pages look. */
typedef struct {
    Look look;
    double scale;
    const char *font;       /* a family or a file; NULL for the bundled one */
    const char *invoked_as; /* the bundled fonts may be beside the program */
    bool svg_text, theme_chosen, sideways;
    bool grid;               /* one figure has all the inputs */
    bool totals;             /* that figure has a line for each, rather than a panel */
    GPtrArray *colour_rules; /* of BandRule; NULL for none */
    const char *colours_file;
    int64_t unix_time; /* the date of every picture; negative for each log's own */
    SharedAxes shared_axes;
    GArray *lasting_options; /* of PageOption: those that a page's commands repeat */
} PicturePlan;

typedef struct {
    const OutputFormat *format;
    const char *path;      /* NULL if it is named after each input; "-" for standard output */
    const char *extension; /* used when `path` is NULL */
    bool stream;           /* a pipe or a device, whose name cannot be varied */
} Target;

/* The files that are written. */
typedef struct {
    GArray *targets, *overviews; /* of Target */
    const char *out_dir;
    bool annotate;
    const char *checkout; /* the folder that annotations give paths from */
    bool write_aux;       /* as hp2ps does */
} OutputPlan;

typedef struct {
    InputPlan inputs;
    LaunchPlan launch;
    WatchPlan watch;
    ChartPlan charts;
    JudgingPlan judging;
    PicturePlan pictures;
    OutputPlan outputs;
    unsigned jobs;
    GPtrArray *warnings; /* about the plan itself */
} Plan;

static inline const Target *target_at(const GArray *targets, size_t index)
{
    return &g_array_index(targets, Target, index);
}

static inline bool plan_launches(const Plan *plan)
{
    return plan->launch.once || plan->launch.diagnose;
}

static inline bool plan_diagnoses(const Plan *plan)
{
    return plan->charts.kind->basis == BASIS_EVIDENCE;
}

/* Whether an interrupt only ends the watching, after which the outputs are still written. */
static inline bool plan_winds_up(const Plan *plan)
{
    return plan->watch.follow || plan_launches(plan) ||
           (plan->watch.of_process && plan_diagnoses(plan));
}

bool outputs_have_pictures(const OutputPlan *outputs);
bool outputs_use_standard_output(const OutputPlan *outputs);
/* Whether charts are sketched: for pictures, or only to give their bands colours. */
bool plan_draws(const Plan *plan);
/* Whether an input gets an HTML page. */
bool plan_explores(const Plan *plan);
/* Whether each input's heap is judged, whichever chart is drawn. */
bool plan_judges(const Plan *plan);
/* Whether there is a gate, overview, annotation or history: plan_judges, but ignoring baselines. */
bool plan_gates_or_records(const Plan *plan);
/* Whether a log without censuses is judged by the runtime's figures alone, rather than refused. */
bool plan_judges_without_censuses(const Plan *plan);
/* Returns how many answers of each kind the plan has: one for each input, or one diagnosis. */
guint plan_subjects(const Plan *plan);

/* Whether this answer and the panels beside it are made to show the same bands. */
bool plan_shares_bands(const Plan *plan, const ChartKind *kind, const Answer *answer);
/* How many bands, with the remainder, panels that share their bands may have; 0 for no limit. */
size_t plan_band_room(const Plan *plan);

/* Returns the user's name for input `index`, or NULL. The baseline's comes after the inputs'. */
const char *inputs_name(const InputPlan *inputs, size_t index);

/* How a log is read. */
typedef struct {
    LogParts parts;
    bool show_arguments;
    unsigned threads; /* its share of the jobs, since a batch reads several logs at once */
} ReadingPlan;

/* Whether an HTML page will have a chart of each input: its own page, or an overview. */
bool plan_has_pages(const Plan *plan);
/* Says which parts of a log must be read to answer `query`. */
ReadingPlan plan_reading(const Plan *plan, const Query *query);
/* True if `target` is one file for several inputs or charts, rather than a file for each. */
bool target_gathers(const Plan *plan, const Target *target);

/* Adds a warning, about `file`, for each option that means nothing for this kind. */
void charts_warn_of_ignored(const ChartPlan *charts, const ChartKind *kind, const char *file,
                            GPtrArray *warnings);
