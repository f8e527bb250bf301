/* Everything that was kept of one log. Immutable once built; all times are on the wall clock. */
#pragma once

#include "base/warning.h"
#include "profile/band.h"
#include "profile/collections.h"
#include "profile/holders.h"
#include "profile/store/samples.h"
#include "profile/store/trace.h"
#include "profile/threads.h"

typedef enum { FORMAT_EVENTLOG, FORMAT_HP, FORMAT_PROCESS, INPUT_FORMAT_COUNT } InputFormat;

/* The parts of a log that take memory, and that not every chart needs. */
typedef enum {
    PART_MARKERS = 1 << 0,
    PART_MESSAGES = 1 << 1,
    PART_MEMORY = 1 << 2, /* every minor collection, even with PART_PAUSES */
    PART_TICKY = 1 << 3,
    PART_SPARKS = 1 << 4,
    /* Each pause. Without PART_MEMORY, little else is kept of minor collections, so that any number
     * fit; the mutator and allocation clocks cannot then be used. */
    PART_PAUSES = 1 << 5,
    PART_THREADS = 1 << 6,
} LogPart;
typedef uint32_t LogParts; /* a set of LogPart */

/* How a program's run came to its end. */
typedef enum {
    FINISH_UNKNOWN,
    FINISH_NORMAL,
    FINISH_TIME_LIMIT,
    FINISH_INTERRUPTED,
    FINISH_FAILED,
    FINISH_DISK_FULL,
    FINISH_COUNT,
} Finish;

/* Ends in NULL. */
extern const char *const FINISH_NAMES[FINISH_COUNT + 1];

/* What only the process that started a program knows of its run. All zero for any other run. */
typedef struct {
    Finish finish;
    double time_limit;       /* in seconds, if that is what ended it */
    uint64_t pace;           /* the bytes between censuses, if hp2chart set a pace */
    uint64_t plain_resident; /* the peak resident size of the same command without that pace */
} LaunchFacts;

/* Where a profile came from. Strings may be NULL. */
typedef struct {
    InputFormat format;
    InputState state;
    Breakdown breakdown;
    const char *program;       /* the base name of the executable */
    const char *command;       /* with the runtime's flags, and the arguments concealed */
    const char *whole_command; /* may hold secrets, so outputs go through origin_command */
    bool shows_arguments;
    const char *ghc;           /* "9.10.3" */
    const char *date;          /* for people: UTC from an eventlog, as written from a .hp file */
    const char *other_runtime; /* its name, if it is not GHC's */
    const char *rts_filter;    /* restrictions such as -hmMain that the runtime applied */
    const char *value_unit, *time_unit; /* what a .hp file declares, unless bytes and seconds */
    int64_t unix_time;                  /* 0 if unknown */
    bool profiling_build, threaded;
    bool nonmoving; /* the old generation had the nonmoving collector */
    bool paced;     /* a census followed each collection, as with +RTS -i0, and no timer */
    uint64_t pace;  /* the bytes allocated between paced censuses; 0 if that is not known */
    LaunchFacts launch;
    bool names_info_tables;
    bool before_9_2; /* judged from the header's events, since a killed run may log no version */
} Origin;

typedef struct {
    Nanos time;
    const char *label;
    bool message; /* from traceEvent rather than traceMarker */
} Marker;

/* A .hp file's clock is the CPU time less that of the collector. In an idle threaded program the
 * two nearly cancel, so it can step back by up to this many nanoseconds, even below zero. */
enum { HP_CLOCK_JITTER = 5 * 1000 * 1000 };

typedef enum { GAUGE_LIVE, GAUGE_BLOCKS, GAUGE_HEAP, GAUGE_RESIDENT, GAUGE_COUNT } Gauge;

typedef struct {
    const char *key, *label, *meaning;
} GaugeNames;

extern const GaugeNames GAUGE_NAMES[GAUGE_COUNT];

/* The three figures of a ticky sample. */
typedef enum { TICK_ALLOCATED, TICK_ENTRIES, TICK_ALLOCD, TICK_COUNT } Tick;

typedef struct {
    Band band;
    bool defined;
    uint16_t arity;
    const char *argument_kinds;
} TickyCounter;

typedef enum {
    SPARK_CREATED,
    SPARK_DUD,
    SPARK_OVERFLOWED,
    SPARK_RUN, /* the sampled counters include the stolen ones here */
    SPARK_STOLEN,
    SPARK_FIZZLED,
    SPARK_COLLECTED,
    SPARK_KIND_COUNT,
} SparkKind;

/* A rise in one capability's count of one kind. */
typedef struct {
    Nanos time;
    uint64_t count;
    uint16_t capability;
    SparkKind kind;
} SparkStep;

/* What the clocks need to know about the start of a log that profile_forget has dropped. */
typedef struct {
    Nanos until;                       /* 0 if nothing was dropped */
    Nanos in_censuses, in_collections; /* how much the program and the mutator clock had removed */
    uint64_t allocated;
    size_t censuses;
} Forgotten;

/* What the runtime says of its process. Each is 0 if it does not. */
typedef struct {
    int64_t started; /* Unix time, in nanoseconds, at the log's zero */
    uint32_t id, capabilities;
    uint64_t allocation_area; /* of each capability */
    uint64_t log_bytes;
    double cpu_seconds; /* from our first snapshot of it to the last */
} ProcessFacts;

typedef struct {
    Origin origin;
    ProcessFacts process;
    Forgotten forgotten;
    GPtrArray *warnings; /* of Warning */
    Nanos end;           /* the latest time in the log */

    Samples *censuses;
    GArray *bands;             /* of Band, by column of `censuses` */
    bool being_written;        /* this is a snapshot */
    bool heap_profile_started; /* the runtime was asked for censuses */
    bool censuses_reordered;   /* their times ran backwards */
    bool census_times_jitter;  /* some were up to HP_CLOCK_JITTER too early, and were moved */
    bool census_times_false;   /* the censuses are then kept in file order, and only counted */

    Holders *holders; /* of the fullest snapshot of a process; NULL for a log */
    Nanos holders_time;

    GArray *markers; /* of Marker, in time order */
    GStringChunk *marker_text;

    Trace collections; /* the value is its length */
    Trace gc_done;     /* when a collector thread ran out of work, or a sweep ended */
    Trace gauges[GAUGE_COUNT];
    Trace mapped;      /* resident pages of files, which GAUGE_RESIDENT leaves out */
    bool resident_cut; /* the resident sizes are damaged, or end before the run does */
    Pauses pauses[MOST_GENERATIONS];
    Pauses waits;             /* from each request for a collection to its start */
    GArray *late_collections; /* of LateCollection */
    Trace copied;             /* the bytes that each major collection copied */
    ThreadLog threads;
    Trace allocations; /* the value is the bytes allocated since the capability's last reading */

    Samples *ticks[TICK_COUNT]; /* with the same rows; each holds what one interval added */
    GArray *ticky_counters;     /* of TickyCounter, by column of `ticks` */
    bool ticky_defined;         /* the log defines counters, sampled or not */

    GArray *sparks;      /* of SparkStep, in time order */
    Nanos spark_quantum; /* what their times were rounded up to; 0 if they were not */
    bool sparks_exact;   /* from an event for each spark, rather than from sampled counters */

    GStringChunk *text;
    GPtrArray *owned; /* other memory that the members point into */
} Profile;

Profile *profile_new(InputFormat format);

/* Copies a profile that is still being built. The copy borrows its text. */
Profile *profile_copy(Profile *profile);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

const char *input_format_name(InputFormat format);
/* A copy whose strings belong to `pool`. */
Origin origin_keep(GStringChunk *pool, Origin origin);
/* Sets both forms of the command, from words that begin with the program's name and end in NULL. */
void origin_set_command(Origin *origin, GStringChunk *pool, const char *const *words);
/* The command as outputs show it; may be NULL. */
const char *origin_command(const Origin *origin);
/* Records the launch facts, and takes the pace from them if they have one. */
void origin_set_launch(Origin *origin, LaunchFacts launch);

/* Whether its times are those of a .hp file's censuses. Until such a file has one, all that can be
 * drawn is the resident size, and that goes by the wall clock. */
static inline bool profile_has_hp_clock(const Profile *profile)
{
    return profile->origin.format == FORMAT_HP && samples_row_count(profile->censuses) > 0;
}
