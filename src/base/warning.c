#include "base/warning.h"

#include <inttypes.h>
#include <string.h>

#define DAMAGED_AT "it is damaged at byte offset {@}: skipped {1} in {2}, and {3}; "

/* {@} stands for the place, and {1} for the first detail. */
static const char *const WORDINGS[WARNING_CODE_COUNT] = {
    [WARNING_COMPRESSED_CUT] = "{1}; copy or download the file again",
    [WARNING_COMPRESSED_CORRUPT] = "the compressed data is corrupt ({1}), so figures may be wrong "
                                   "or missing; copy or download the file again",
    [WARNING_EVENTLOG_CUT] =
        "it is cut short at byte offset {@}, so only what came before is shown; the program was "
        "killed or is still running, or the copy is partial",
    [WARNING_EVENTLOG_APPENDED] = DAMAGED_AT
    "a second log follows one that was cut short; give each log as a file of its own",
    [WARNING_EVENTLOG_TIMER_RACE] =
        DAMAGED_AT "the likely cause is +RTS -p with -l in a non-threaded program: drop -p, or "
                   "link with -threaded",
    [WARNING_EVENTLOG_BYTES_MISSING] =
        DAMAGED_AT "bytes are missing, so a total may be wrong; copy it again, in binary mode "
                   "rather than text mode",
    [WARNING_EVENTLOG_DAMAGED] =
        DAMAGED_AT "copy it again, in binary mode rather than text mode, or use the run's .hp file",
    [WARNING_HP_NOT_CLOSED] = "it is cut short after line {@}, with no closing sample; the program "
                              "was killed or is still running",
    [WARNING_HP_CUT] = "it is cut short at line {@}, so the census begun at line {1} is left out; "
                       "the program was killed or is still running",
    [WARNING_HP_BAD_LINE] = "line {@} is not valid in a .hp file, so the census that holds it was "
                            "skipped ({1}); was the file edited, or written by two processes?",
    [WARNING_SEVERAL_RUNS] =
        "it holds more than one run, and time runs backwards between them, so each is drawn after "
        "the one before; give each run's log as a file of its own",
    [WARNING_TIME_BACKWARDS] =
        "time runs backwards, so the censuses were put in time order; the likely cause is "
        "forkProcess, after which two processes write to one file; give each process's eventlog",
    [WARNING_NAMES_MISSING] = "the names of {1} are missing, so numbers stand for them: the "
                              "runtime logs names at its start, and this log begins later or has "
                              "lost them; read it from the start, or use +RTS -hT",
    [WARNING_WAITING] = "it does not exist yet; waiting for it",
    [WARNING_RESTARTED] = "the log started again from the beginning, as when the program restarts; "
                          "the earlier run has been judged, and the new one is now being followed",
    [WARNING_OTHER_PROGRAM] = "one log is of {1} and another of {2}; the diagnosis is valid only "
                              "if both come from the same program with the same input",
    [WARNING_RESIDENT_UNUSED] = "{1} is left out: {2}",
    [WARNING_RESIDENT_BAD_LINE] = "line {@} of {1} is not a sample, and is skipped",
    [WARNING_RESIDENT_CUT] =
        "{1} is cut short, so the resident size is known for only a part of the run",
    [WARNING_STORED] = "a warning from when this JSON was written: {1}",
    [WARNING_OTHER_CLOCK] = "the {1} clock is used, not the {2} clock: {3}",
    [WARNING_NAMES_CUT] =
        "GHC truncated names such as {1}, so bands that look alike may be different functions, and "
        "are never merged; run with +RTS -L200, or give the eventlog",
    [WARNING_RETAINERS_CUT] = "GHC truncated names such as {1}, so retainer sets that begin alike "
                              "count as one; run with +RTS -L200",
    [WARNING_REGROUPED] = "the figure is grouped by {1}, since most of it would otherwise be in "
                          "the grey band of “others”; give --group-by or --bands to choose",
    [WARNING_FEW_CENSUSES] = "the runtime's timer took only {1}, so the chart is coarse and has no "
                             "verdict on leaks; give --pace auto to take more",
    [WARNING_NOT_IN_PAGE] = "{1} applies only to pictures, and has no effect on the HTML page",
    [WARNING_OPTION_IGNORED] = "{1} has no effect {2}; leave it out",
    [WARNING_FORMAT_OVERRULED] = "--format {1} is ignored, since the extension given with -o "
                                 "decides the format; end the name in .{1}, or leave out --format",
    [WARNING_RULE_UNUSED] =
        "{1} '{2}' matches no band; list the bands' names with -o - --format txt",
    [WARNING_NO_KEY] =
        "{1} '{2}' is not the key of any band; list the keys with -o - --format json",
    [WARNING_NOTE_OUTSIDE] = "--note at '{1}' is outside the chart, and is not drawn",
    [WARNING_NO_FONT] =
        "--font '{1}' is neither a font file nor an installed font family, so Inter is used",
    [WARNING_PANELS_OMITTED] = "the picture has no room for {1} of its charts; choose fewer, give "
                               "a larger --size, or write md, txt or html, which hold every chart",
    [WARNING_NO_GLYPH] = "no installed font has every character of '{1}', so some are drawn as "
                         "boxes; install a font that has them, or give one with --font",
    [WARNING_ONE_TIME] = "all its censuses carry the same time, so the axis shows census numbers; "
                         "for a time axis, run for longer, or use the eventlog of +RTS -l",
    [WARNING_TIME_BACKWARDS_COUNTED] =
        "time runs backwards, so the censuses keep the order of the file and the axis shows census "
        "numbers; the likely cause is --nonmoving-gc, or else forkProcess; the eventlog has true "
        "times",
    [WARNING_FALSE_TIMES] =
        "with a biography filter the runtime writes every census at exit, so the sample times are "
        "meaningless and the axis shows census numbers; for a time axis use the run's .hp file",
    [WARNING_NO_OVERLAY] = "--overlay {1}: there are no readings to draw: {2}",
    [WARNING_TICKY_UNNAMED] = "the ticky counters have no names, since GHC logs those only at "
                              "exit; let the program finish",
    [WARNING_OTHER_CHART] = "drawing the {1} chart, since {2}",
    [WARNING_HISTORY_TORN] = "line {@} is cut short, as when a job is killed, and is skipped",
    [WARNING_HISTORY_FOREIGN] =
        "line {@} is not a run, and is skipped; was the file edited or merged?",
    [WARNING_HISTORY_MORE] = "line {@} is skipped too, as are any more that are not runs",
    [WARNING_BENCHMARK_MISSING] = "missing: the baseline has {1}, but no input has such a name",
    [WARNING_BASELINE_FORMAT] = "an eventlog and a .hp file name their bands differently, so few "
                                "will match; compare two eventlogs, or two .hp files",
    [WARNING_BASELINE_CLOCK] =
        "the baseline is on the {1} clock, so the means are weighted differently",
    [WARNING_BASELINE_SELECTION] = "the baseline was written with {1} and this run has {2}; use "
                                   "the same window and filter for both",
    [WARNING_BASELINE_PACING] =
        "only one of this run and the baseline took its censuses by allocation (--pace or +RTS "
        "-i0), so their figures differ even if the program has not changed; run both the same way",
    [WARNING_NOT_COMPARED] = "{1}",
    [WARNING_BASELINE_STATE] = "the baseline's log is {1}",
};

/* The warnings that mean that a part of the input is lost. All others leave it STATE_COMPLETE. */
static const InputState STATES[WARNING_CODE_COUNT] = {
    [WARNING_COMPRESSED_CUT] = STATE_UNFINISHED,   [WARNING_COMPRESSED_CORRUPT] = STATE_DAMAGED,
    [WARNING_EVENTLOG_CUT] = STATE_UNFINISHED,     [WARNING_EVENTLOG_APPENDED] = STATE_DAMAGED,
    [WARNING_EVENTLOG_TIMER_RACE] = STATE_DAMAGED, [WARNING_EVENTLOG_BYTES_MISSING] = STATE_DAMAGED,
    [WARNING_EVENTLOG_DAMAGED] = STATE_DAMAGED,    [WARNING_HP_NOT_CLOSED] = STATE_UNFINISHED,
    [WARNING_HP_CUT] = STATE_UNFINISHED,           [WARNING_HP_BAD_LINE] = STATE_DAMAGED,
};

static void free_warning(void *pointer)
{
    Warning *warning = pointer;
    g_free(warning->file);
    g_strfreev(warning->details);
    g_free(warning);
}

GPtrArray *warnings_new(void)
{
    return g_ptr_array_new_with_free_func(free_warning);
}

void warnings_add(GPtrArray *warnings, WarningCode code, const char *file, uint64_t place,
                  const char *const *details)
{
    const Warning warning = {code, g_strdup(file), place, g_strdupv((char **)details)};
    g_ptr_array_add(warnings, g_memdup2(&warning, sizeof warning));
}

void warnings_copy(GPtrArray *warnings, const GPtrArray *from, const char *file)
{
    for (guint i = 0; i < from->len; i++) {
        const Warning *warning = from->pdata[i];
        warnings_add(warnings, warning->code, warning->file != NULL ? warning->file : file,
                     warning->place, (const char *const *)warning->details);
    }
}

const Warning *warnings_worst(const GPtrArray *warnings)
{
    const Warning *worst = NULL;
    for (guint i = 0; i < warnings->len; i++) {
        if (warning_state(warnings->pdata[i]) >
            (worst != NULL ? warning_state(worst) : STATE_COMPLETE)) {
            worst = warnings->pdata[i];
        }
    }
    return worst;
}

InputState warning_state(const Warning *warning)
{
    return STATES[warning->code];
}

char *warning_text(const Warning *warning)
{
    GString *text = g_string_new(NULL);
    const char *rest = WORDINGS[warning->code];
    for (const char *gap = NULL; (gap = strchr(rest, '{')) != NULL; rest = gap + strlen("{1}")) {
        g_string_append_len(text, rest, gap - rest);
        if (gap[1] == '@') {
            g_string_append_printf(text, "%" PRIu64, warning->place);
        } else {
            g_string_append(text, warning->details[gap[1] - '1']);
        }
    }
    return g_string_free(g_string_append(text, rest), FALSE);
}

char *warning_text_about(const Warning *warning, const char *subject)
{
    g_autofree char *text = warning_text(warning);
    return g_strcmp0(warning->file, subject) == 0 ? g_steal_pointer(&text)
                                                  : g_strconcat(warning->file, ": ", text, NULL);
}

const char *input_state_name(InputState state)
{
    static const char *const NAMES[STATE_COUNT] = {"complete", "unfinished", "damaged"};
    return NAMES[state];
}
