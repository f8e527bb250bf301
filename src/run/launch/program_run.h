/* One run of the plan's program: its runtime options, and the files that it writes. */
#pragma once

#include "process/capture.h"
#include "process/load.h"
#include "run/inputs/input.h"
#include "run/inputs/resident_file.h"
#include "run/launch/launcher.h"

/* How often a run takes a census. At most one of the two is set. */
typedef struct {
    uint64_t bytes; /* allocated between censuses */
    double seconds;
} Pace;

typedef struct {
    const char *name;         /* of its files */
    const char *announcement; /* what is said before its command */
    const GPtrArray *flags;   /* of char *; may be NULL */
    Pace pace;
    const char *log_flag;    /* such as -l; NULL if the user gives one */
    uint64_t plain_resident; /* for its LaunchFacts */
    bool logs, takes_censuses;
    bool measures;    /* write RTS statistics to .stats, overriding the user's -s */
    bool keeps_input; /* other runs need the same standard input */
    bool bare;        /* it gets no runtime options, and writes no log */
    bool hidden;      /* its output goes to files */
} RunRequest;

typedef struct {
    const Launcher *launcher;
    RunRequest request;
    char *stem;
    bool has_eventlog;
    Child *child; /* NULL once it has been waited for */
    Capture *captures[2];
    Recorder *recorder;
    Load *load;
    bool told_of_terminal;
    /* These are set by program_run_wait. */
    Ending ending;
    LaunchFacts facts;
    uint64_t resident; /* at its peak; 0 if it was not sampled */
    bool lost_input;
    char *load_failure; /* as load_finish gives it */
    char *log;          /* the fullest log: the eventlog, unless a crash lost its end */
} ProgramRun;

/* The request's strings must outlive the run. */
ProgramRun *program_run_start(const Launcher *launcher, const RunRequest *request, GError **error);
/* Starts the command just as it was given. */
ProgramRun *program_run_start_bare(const Launcher *launcher, GError **error);
/* False once the program has ended. It also warns, once, if the program waits for the terminal. */
bool program_run_goes_on(ProgramRun *run);
/* Waits for the program to end, and warns meanwhile if it is slow or waits for the terminal. */
void program_run_wait(ProgramRun *run);
/* Reads the run's log into an Input that borrows from `run`. On an error, its `failure` is set. */
Input *program_run_read(ProgramRun *run, ReadingPlan reading);
/* "exited with status 1", or the like; NULL if nothing went wrong. The caller frees it. */
char *program_run_failure(const ProgramRun *run);
void program_run_free(ProgramRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramRun, program_run_free)
