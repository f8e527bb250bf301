/* Something that the user should know, though the work goes on. A warning is a value; warning.c
 * alone has the words. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* From best to worst. */
typedef enum { STATE_COMPLETE, STATE_UNFINISHED, STATE_DAMAGED, STATE_COUNT } InputState;

typedef enum {
    /* Of reading */
    WARNING_COMPRESSED_CUT,
    WARNING_COMPRESSED_CORRUPT,
    WARNING_EVENTLOG_CUT,
    WARNING_EVENTLOG_APPENDED,
    WARNING_EVENTLOG_TIMER_RACE,
    WARNING_EVENTLOG_BYTES_MISSING,
    WARNING_EVENTLOG_DAMAGED,
    WARNING_HP_NOT_CLOSED,
    WARNING_HP_CUT,
    WARNING_HP_BAD_LINE,
    WARNING_SEVERAL_RUNS,
    WARNING_TIME_BACKWARDS,
    WARNING_TIME_BACKWARDS_COUNTED,
    WARNING_ONE_TIME,
    WARNING_FALSE_TIMES,
    WARNING_STORED,
    WARNING_NAMES_MISSING,
    WARNING_WAITING,
    WARNING_RESTARTED,
    WARNING_OTHER_PROGRAM,
    WARNING_RESIDENT_UNUSED,
    WARNING_RESIDENT_BAD_LINE,
    WARNING_RESIDENT_CUT,
    WARNING_HISTORY_TORN,
    WARNING_HISTORY_FOREIGN,
    WARNING_HISTORY_MORE,
    /* Of a query and its answer */
    WARNING_OTHER_CLOCK,
    WARNING_NAMES_CUT,
    WARNING_RETAINERS_CUT,
    WARNING_OPTION_IGNORED,
    WARNING_NOT_IN_PAGE,
    WARNING_REGROUPED,
    WARNING_FEW_CENSUSES,
    WARNING_FORMAT_OVERRULED,
    WARNING_RULE_UNUSED,
    WARNING_NO_KEY,
    WARNING_NOTE_OUTSIDE,
    WARNING_NO_FONT,
    WARNING_NO_GLYPH,
    WARNING_PANELS_OMITTED,
    WARNING_NO_OVERLAY,
    WARNING_TICKY_UNNAMED,
    WARNING_OTHER_CHART,
    /* Of a comparison */
    WARNING_BASELINE_FORMAT,
    WARNING_BASELINE_CLOCK,
    WARNING_BASELINE_SELECTION,
    WARNING_BASELINE_STATE,
    WARNING_BASELINE_PACING,
    WARNING_NOT_COMPARED,
    WARNING_BENCHMARK_MISSING,
    WARNING_CODE_COUNT,
} WarningCode;

typedef struct {
    WarningCode code;
    char *file;     /* the file that it is about; NULL while a reader holds it */
    uint64_t place; /* a line or a byte offset, if the code has one */
    char **details; /* the texts for {1}, {2}… in its wording */
} Warning;

#define DETAILS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* An empty list of Warning. */
GPtrArray *warnings_new(void);
/* `details` is from DETAILS, or NULL. */
void warnings_add(GPtrArray *warnings, WarningCode code, const char *file, uint64_t place,
                  const char *const *details);
/* Appends copies of the warnings in `from`. Those that name no file get `file`. */
void warnings_copy(GPtrArray *warnings, const GPtrArray *from, const char *file);
/* The first warning that implies the worst state; NULL if all leave the input complete. */
const Warning *warnings_worst(const GPtrArray *warnings);

InputState warning_state(const Warning *warning);
/* "what happened; what to do". The caller frees it. */
char *warning_text(const Warning *warning);
/* Like warning_text, but begins with the warning's file unless that is `subject`. */
char *warning_text_about(const Warning *warning, const char *subject);

const char *input_state_name(InputState state);
