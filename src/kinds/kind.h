/* A kind of chart: everything in which one differs from another. Each has a folder here, and a
 * line in list.c. No other code asks which kind it has. */
#pragma once

#include "analysis/history.h"
#include "analysis/stored_names.h"
#include "analysis/timeline.h"
#include "base/csv_writer.h"
#include "base/json_writer.h"
#include "base/table.h"
#include "chart/report.h"

/* The groups of options that mean something for one kind and nothing for another. */
typedef enum {
    SCOPE_TIME = 1 << 0,     /* the clock and the window */
    SCOPE_FILTER = 1 << 1,   /* which bands count */
    SCOPE_RANKING = 1 << 2,  /* how they are merged, chosen and ordered */
    SCOPE_AXES = 1 << 3,     /* series over time: the ends of the axes, markers, patterns */
    SCOPE_STYLE = 1 << 4,    /* how bands are stacked */
    SCOPE_COLOURS = 1 << 5,  /* which colour each band has */
    SCOPE_OVERLAY = 1 << 6,  /* the runtime's sizes over the bands */
    SCOPE_BASELINE = 1 << 7, /* another run beside this one */
} Scope;
typedef uint32_t Scopes; /* a set of Scope */

/* The figures that stand beside a band's name. */
typedef struct {
    const char *noun;            /* what a band is called */
    const char *const *headings; /* ending in NULL; the first matters most */
    size_t in_legend;            /* how many of them a picture shows */
    Shown (*cell)(const Answer *answer, const Series *band, size_t column);
} BandColumns;

typedef struct {
    const char *name;
    LogParts needs;
    Scopes accepts;
    bool judged;        /* gates and the leak rule concern its answer, whichever chart is drawn */
    bool stands_in;     /* unless a chart was asked for, it is drawn of a log that has no census */
    bool of_censuses;   /* its times are theirs, so it counts them where those are false */
    bool needs_seconds; /* it has no meaning on the allocation clock */
    const BandColumns *columns;

    /* Fills an answer that timeline_open has prepared, its subject and headline too. Or fails with
     * ERROR_NO_DATA, and says how to get a log that has what it needs. */
    bool (*answer)(const Timeline *timeline, Answer *answer, GError **error);
    /* In place of that, for a kind that is drawn from a history. It takes the history over. */
    bool (*answer_history)(History *history, const Query *query, Answer *answer, GError **error);
    /* Sets the subject and headline of an answer that was stored. Only the judged kind has it. */
    void (*name_answer)(Answer *answer);
    /* For another kind: completes an answer whose series were read from its JSON. False if that
     * lacks something. NULL if it cannot be done. */
    bool (*restore)(const json_t *root, Answer *answer);
    /* Adjusts a sketch of plain bytes over time. */
    void (*sketch)(const Answer *answer, Sketch *sketch);
    /* Adds tables for people to read. */
    void (*tabulate)(const Answer *answer, const BandColumns *columns, GPtrArray *tables);
    /* All its numbers, as members of an object and as rows. */
    void (*put_fields)(const Answer *answer, JsonWriter *json);
    void (*put_rows)(const Answer *answer, CsvWriter *csv);
    /* Adds to the first page of a report. May be NULL. */
    void (*report)(const Answer *answer, Report *report);
} ChartKind;

/* In the order of a report, ending in NULL. The first is the default, and is the one judged. */
extern const ChartKind *const CHART_KINDS[];

/* An answer, with the kind that understands it. */
typedef struct {
    const ChartKind *kind;
    Answer *answer;
} Chart;

/* NULL if there is none. */
const ChartKind *kind_named(const char *name);

/* `file` is what the input is called. */
Answer *kind_answer(const ChartKind *kind, const Profile *profile, const char *file,
                    const Query *query, GError **error);
/* For a page of this look with so many panels. */
Sketch *chart_sketch(Chart chart, const Look *look, size_t panels);
/* With all its bands, and so many columns of time. */
Sketch *chart_sketch_at(Chart chart, const Look *look, size_t time_columns);

/* The charts are of one log. */
Report *charts_report(const Chart *charts, size_t count);
