/* A kind of chart: everything in which one differs from another. Each has a folder here, and a
 * line in list.c. No other code asks which kind it has. */
#pragma once

#include "analysis/gates/verdict.h"
#include "analysis/history/history.h"
#include "analysis/query/timeline.h"
#include "analysis/stored/stored_names.h"
#include "base/csv_writer.h"
#include "base/json_writer.h"
#include "base/table.h"
#include "chart/pages/report.h"

/* The groups of options that mean something for one kind and nothing for another. */
typedef enum {
    SCOPE_TIME = 1 << 0,     /* the clock and the window */
    SCOPE_FILTER = 1 << 1,   /* which bands count */
    SCOPE_RANKING = 1 << 2,  /* how bands are merged, chosen and ordered */
    SCOPE_AXES = 1 << 3,     /* series over time: the ends of the axes, markers, patterns */
    SCOPE_STYLE = 1 << 4,    /* how bands are stacked */
    SCOPE_COLOURS = 1 << 5,  /* which colour each band has */
    SCOPE_OVERLAY = 1 << 6,  /* the runtime's sizes over the bands */
    SCOPE_BASELINE = 1 << 7, /* another run beside this one */
    SCOPE_TREE = 1 << 8,     /* how the chart's JSON nests */
} Scope;
typedef uint32_t Scopes; /* a set of Scope */

/* The figures that stand beside a band's name. */
typedef struct {
    const char *noun;            /* what a band is called */
    const char *const *headings; /* ending in NULL; the first matters most */
    size_t in_legend;            /* how many of them a picture shows */
    Shown (*cell)(const Answer *answer, const Series *band, size_t column);
} BandColumns;

/* What a kind's answer is worked out from. */
typedef enum {
    BASIS_LOG,
    BASIS_HISTORY,
    BASIS_EVIDENCE, /* from any number of logs, by the pipeline in run/diagnosis */
} Basis;

typedef struct {
    const char *name;
    Basis basis;
    LogParts needs;
    Scopes accepts;
    bool lists_bands; /* a report ends in a table of its bands */
    bool is_gated;    /* it is the heap itself, which gates, baselines and histories measure */
    bool stands_in;   /* gates measure this kind where a log has no census */
    bool is_default;  /* no option is needed to ask for it */
    bool words_first; /* its findings are the point, and are set as one list */

    bool of_censuses;   /* it plots censuses, by number if their times are false */
    bool of_snapshot;   /* it needs a snapshot of the process, not a log */
    bool needs_seconds; /* it has no meaning on the allocation clock */
    const BandColumns *columns;

    /* Fills an answer that timeline_open has prepared, its subject and headline too. Or fails with
     * ERROR_NO_DATA, and says how to get a log that has what it needs. */
    bool (*answer)(const Timeline *timeline, Answer *answer, GError **error);
    /* Like `answer`, for a kind with BASIS_HISTORY. The answer takes over `history`. */
    bool (*answer_history)(History *history, const Query *query, Answer *answer, GError **error);
    /* Completes an answer whose series were read from JSON, and returns false if the JSON lacks
     * something. It is NULL for a kind that cannot be read back. */
    bool (*restore)(const json_t *root, Answer *answer);
    /* For a kind that gates do not measure: compares the answer with an earlier one of its own
     * kind. May be NULL. */
    void (*set_against)(Answer *answer, const Answer *baseline);
    /* Sets the subject and headline again. If it is NULL, stored JSON cannot take a new query. */
    void (*name_answer)(Answer *answer);
    /* Adds the answer's findings, in words. May be NULL. */
    void (*find)(const Answer *answer, const Judgement *judgement, Paragraphs *findings);
    /* Adapts the default sketch, which shows bytes over time, to this kind. */
    void (*sketch)(const Answer *answer, Sketch *sketch);
    /* Adds tables for people to read. */
    void (*tabulate)(const Answer *answer, const BandColumns *columns, GPtrArray *tables);
    /* These write all the answer's numbers, as JSON members and as CSV rows. */
    void (*put_fields)(const Answer *answer, JsonWriter *json);
    void (*put_rows)(const Answer *answer, CsvWriter *csv);
    /* Adds to the first page of a report. May be NULL. */
    void (*report)(const Answer *answer, const Judgement *judgement, Report *report);
    /* If `report` is NULL, a report lists the answer's headline under this heading. May be NULL. */
    const char *report_lead;
} ChartKind;

/* In the order of a report, ending in NULL. */
extern const ChartKind *const CHART_KINDS[];
/* What is drawn unless another is asked for, and what baselines and gates measure. */
extern const ChartKind *const DEFAULT_KIND;
/* What gates measure, and what is drawn, where a log has no census. */
extern const ChartKind *const STAND_IN_KIND;
/* What --pid alone gives. */
extern const ChartKind *const SNAPSHOT_KIND;
/* What --diagnose gives. */
extern const ChartKind *const DIAGNOSIS_KIND;

/* An answer, with its kind and the judgement on its run. */
typedef struct {
    const ChartKind *kind;
    Answer *answer;
    Judgement judgement;
} Chart;

static inline Chart chart_unjudged(const ChartKind *kind, Answer *answer)
{
    return (Chart){kind, answer, {0}};
}

/* Whether a report or a page about one log includes this kind, if the log has the data. */
static inline bool kind_suits_report(const ChartKind *kind)
{
    return kind->basis == BASIS_LOG;
}

/* Returns NULL if no kind has that name. */
const ChartKind *kind_named(const char *name);

/* Answers `query`, or returns NULL. `kind` must have BASIS_LOG. `file` names the input. */
Answer *kind_answer(const ChartKind *kind, const Profile *profile, const char *file,
                    const Query *query, GError **error);

/* Sketches a chart for a page of this look that has `panels` panels. */
Sketch *chart_sketch(Chart chart, const Look *look, size_t panels);
/* Sketches a chart with all its bands, in `time_columns` columns. */
Sketch *chart_sketch_at(Chart chart, const Look *look, size_t time_columns);

/* Adds a sentence to the text under the figure. Takes over `text`, which may be NULL. */
void sketch_add_aside(Sketch *sketch, char *text);
/* Adds the answer's remarks on lost time there, unless the sketch is to give no advice. */
void sketch_add_remarks(Sketch *sketch, const Answer *answer);

/* Makes the report on several charts of one log. */
Report *charts_report(const Chart *charts, size_t count);

/* Returns the findings of the chart's kind, and then the answer's remarks. */
Paragraphs *chart_findings(Chart chart);
