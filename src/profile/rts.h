/* What a run's command line asked of GHC's runtime, and what that runtime could do. */
#pragma once

#include "profile/profile.h"

/* The breakdown that the command asks for, if any. It may be NULL. */
Breakdown rts_breakdown(const char *command);
/* Its restrictions on what is counted, such as "-hcmain -hTBin"; empty for none. */
char *rts_filters(const char *command);
/* The bytes to which the names in a .hp file, and those of retainer sets, are cut. */
size_t rts_label_length(const char *command);
/* The command without the runtime's options, quoted for a shell. */
char *rts_program_call(const char *command);

/* Of char *: all its options. */
GPtrArray *rts_options(const char *command);
/* The last of such a list that begins so, as that is the one that holds; NULL if there is none. */
const char *rts_last_option(const GPtrArray *options, const char *prefix);
/* Its last option that begins so; NULL if there is none. */
char *rts_option(const char *command, const char *prefix);

typedef enum { KNOWN_FALSE, KNOWN_TRUE, NOT_KNOWN } Known;

/* Whether its GHC is this version or a later one. */
Known rts_has(const Origin *origin, unsigned major, unsigned minor);
/* Whether its censuses count threads and their stacks, as far as that is known. */
bool rts_census_counts_stacks(const Origin *origin);

/* Whether --eventlog-flush-interval is safe to give it. */
bool rts_can_flush(const Origin *origin);
/* The bytes that one thread allocated between censuses; 0 if they were timed, or that is not known.
 */
uint64_t rts_pace(const Origin *origin, const ProcessFacts *process);
/* Adds the options that give such a pace on so many capabilities. */
void rts_add_pace_flags(uint64_t pace, uint32_t capabilities, GPtrArray *flags);
/* The size in the last of `options` that is `prefix` and then a number; 0 if there is none. */
uint64_t rts_size_option(const GPtrArray *options, const char *prefix);

/* Adds, as copies, the options that make its censuses whole: with stacks, and with uncut names. */
void rts_add_census_flags(const Origin *origin, Breakdown breakdown, GPtrArray *flags);
/* An eventlog of the collector and the program's markers, without the scheduler. */
#define RTS_BRIEF_LOG "-l-agu"
#define RTS_PROFILING_ADVICE                                                                       \
    "put `profiling: True` and `profiling-detail: all-functions` in cabal.project.local, or give " \
    "stack --profile, or ghc -prof -fprof-auto"

/* Whether the command's last -l option turns off a class of events, such as 'g' in "-l-g". */
bool rts_log_class_is_off(const char *command, char letter);

/* Why a log lacks events of a class that are there in any whole eventlog, and what to do; NULL if
 * nothing in the log explains it. */
char *rts_why_not_logged(const Origin *origin, char letter);
/* What to do about a log that is cut short, besides `first`. */
char *rts_flush_advice(const Origin *origin, const char *first);
