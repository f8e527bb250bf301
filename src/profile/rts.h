/* What a run's command line asked of GHC's runtime, and what that runtime could do. */
#pragma once

#include "profile/profile.h"

/* The breakdown that the command asks for, or BREAKDOWN_UNKNOWN. `command` may be NULL. */
Breakdown rts_breakdown(const char *command);
/* The command's restrictions on what is counted, such as "-hcmain -hTBin"; empty for none. */
char *rts_filters(const char *command);
/* The bytes to which the names in a .hp file, and those of retainer sets, are cut. */
size_t rts_label_length(const char *command);
/* The program's own arguments in the command, quoted for a shell. */
char *rts_program_arguments(const char *command);

/* The command's runtime options, as an array of char *. */
GPtrArray *rts_options(const char *command);
/* The last of the `options` that begins with `prefix`, since the last one wins; NULL if none. */
const char *rts_last_option(const GPtrArray *options, const char *prefix);
/* A copy of the command's last option that begins with `prefix`; NULL if there is none. */
char *rts_option(const char *command, const char *prefix);

/* Likewise, but the prefix must be followed by a number, so that "-A" does not find "-AL8m". */
char *rts_number_option(const char *command, const char *prefix);

typedef enum { KNOWN_FALSE, KNOWN_TRUE, NOT_KNOWN } Known;

/* Whether the program was built by this version of GHC or a later one. */
Known rts_has(const Origin *origin, unsigned major, unsigned minor);
/* Whether the program was built with -prof. A .hp file shows that only by its breakdown. */
bool rts_is_profiled(const Origin *origin);
/* Whether the run's censuses count threads and their stacks, as far as that is known. */
bool rts_census_counts_stacks(const Origin *origin);

/* Whether the command chooses the nonmoving collector. */
bool rts_asks_for_nonmoving(const char *command);
/* The seconds of idleness after which the runtime collects; 0 if it never does. */
double rts_idle_delay(const Origin *origin);

/* Whether the program can safely be given --eventlog-flush-interval. */
bool rts_can_flush(const Origin *origin);
/* The bytes that one thread allocated between censuses; 0 if they were timed, or if unknown. */
uint64_t rts_pace(const Origin *origin, const ProcessFacts *process);
/* Adds the options that make the runtime take a census after every `pace` bytes of allocation. */
void rts_add_pace_flags(uint64_t pace, uint32_t capabilities, GPtrArray *flags);
/* The size in the last of `options` that is `prefix` and then a number; 0 if there is none. */
uint64_t rts_size_option(const GPtrArray *options, const char *prefix);

/* Adds copies of the options for `breakdown`, with those for stacks, uncut names and eras. */
void rts_add_census_flags(const Origin *origin, Breakdown breakdown, GPtrArray *flags);
/* An eventlog without the scheduler and the sparks. It does not begin by turning everything off,
 * since from GHC 10 that includes the names of info tables. */
#define RTS_BRIEF_LOG "-l-s-p"
#define RTS_PROFILING_ADVICE                                                                       \
    "put `profiling: True` and `profiling-detail: all-functions` in cabal.project.local, or give " \
    "--profile to both stack build and stack exec, or give ghc -prof -fprof-auto"

/* Whether the command's last -l option turns off a class of events, such as 'g' in "-l-g". */
bool rts_log_class_is_off(const char *command, char letter);

/* Why the log lacks events of the -l class `letter`, and what to do; NULL if nothing in `origin`
 * explains it. */
char *rts_why_not_logged(const Origin *origin, char letter);
/* Advice for a log that is cut short: the text `first`, and then a way to get a whole log. */
char *rts_flush_advice(const Origin *origin, const char *first);
