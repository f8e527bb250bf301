/* The state of one run of the program, and the passes over it. */
#pragma once

#include "cli/files.h"
#include "cli/messages.h"
#include "cli/settings.h"
#include "formats/aux_file.h"
#include "formats/read.h"

/* One input. Between the passes it holds only what is to be drawn. */
typedef struct {
    const char *input, *base;
    Messages messages;
    AuxFile *aux;
    GPtrArray *sketches;  /* of View; empty if the input failed, or nothing needs colours */
    GPtrArray *summaries; /* of GString, by target: this input's part of a gathered report */
} Job;

typedef struct {
    const Settings *settings;
    Messages messages;
    Guard *guard;
    GPtrArray *bases;
    Job *jobs;
    size_t job_count;
    _Atomic uint64_t bytes_read;

    Profile *baseline_profile; /* NULL if the baseline is JSON */
    View *baseline, *baseline_sketch;
    Palette *palette;
    Extent shared[CHART_KIND_COUNT]; /* for --uniform-scale */
} Run;

Run *run_new(const Settings *settings);

/* Returns the exit status. */
ExitStatus run_close(Run *run);

/* Reads the baseline and the colours. False if the run cannot go on. */
bool run_prepare(Run *run);

/* Reads each input, judges it, writes its reports, and keeps its sketches. */
void run_read_inputs(Run *run);

/* Settles what the charts share: colours, and on request axes. */
void run_harmonise(Run *run);

void run_draw_pictures(Run *run);

/* Writes one output, creating --out-dir if need be, and reports any failure. */
bool run_write(const Run *run, Messages *messages, const char *path, OutputFormat format,
               const GString *bytes);

/* The parts of a log that these settings need. */
Wants run_wants(const Settings *settings);
