#include "analysis/findings.h"

#include "profile/rts.h"

#include <string.h>

enum { LISTED_BANDS = 5, NAME_CHARACTERS = 80, CALL_CHARACTERS = 120, AMPLE_CENSUSES = 60 };

static int compare_rates(const void *left, const void *right)
{
    return ORDER(known_rate((*(const Series *const *)right)->growth),
                 known_rate((*(const Series *const *)left)->growth));
}

static int compare_peaks(const void *left, const void *right)
{
    return ORDER((*(const Series *const *)right)->peak, (*(const Series *const *)left)->peak);
}

GPtrArray *findings_with(const Answer *answer, Trend trend)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        if (((const Series *)all->pdata[i])->growth.trend == trend) {
            g_ptr_array_add(found, all->pdata[i]);
        }
    }
    g_ptr_array_sort(found, trend == TREND_ROSE_AND_FELL ? compare_peaks : compare_rates);
    return found;
}

Trend findings_worst(const Answer *answer)
{
    Trend worst = answer->growth.trend;
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        worst = MAX(worst, ((const Series *)all->pdata[i])->growth.trend);
    }
    return worst;
}

char *band_place(const Band *band)
{
    uint64_t line = band_line(band);
    return line > 0 ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, band->field[FIELD_FILE], line)
                    : NULL;
}

/* The runtime's option that counts only this band; empty if there is none. */
static char *filter_for(const Answer *answer, const Series *series)
{
    const Breakdown breakdown = answer->origin.breakdown;
    const bool selectable = breakdown >= BREAKDOWN_COST_CENTRE && breakdown <= BREAKDOWN_RETAINER;
    if (series == NULL || !selectable || series->name.cut || series->name.renamed ||
        answer->grouping != GROUP_NONE) {
        return g_strdup("");
    }
    const Band *band = &series->name;
    const char *name = breakdown == BREAKDOWN_COST_CENTRE
                           ? band_label(band)
                           : text_or(band->field[FIELD_LOGGED], band_key(band));
    name = breakdown == BREAKDOWN_RETAINER ? band_key(band) : name;
    if (breakdown == BREAKDOWN_COST_CENTRE && g_str_has_suffix(name, ".CAF")) {
        name = "CAF";
    }
    g_autofree char *option = g_strconcat(breakdown_names(breakdown)->flag, name, NULL);
    g_autofree char *quoted = text_for_shell(option);
    return g_strconcat(" ", quoted, NULL);
}

/* The run's own command, unless that is unknown or long. */
static char *call_of(const Answer *answer)
{
    g_autofree char *call = rts_program_call(answer->origin.command);
    g_autofree char *program = text_for_shell(text_or(answer->origin.program, "prog"));
    return g_strconcat("./", text_present(call) && strlen(call) <= CALL_CHARACTERS ? call : program,
                       NULL);
}

static char *advice_for_unnamed_tables(const Answer *answer, const char *call)
{
    g_autofree char *option = rts_log_option(answer->origin.command);
    if (answer->origin.format == FORMAT_HP) {
        return g_strdup_printf("only an eventlog names info tables, so build with -finfo-table-map "
                               "and give that of %s +RTS -hi -l",
                               call);
    }
    if (!answer->origin.names_info_tables && rts_log_class_is_off(answer->origin.command, 'I') &&
        g_ascii_strtoull(text_or(answer->origin.ghc, "0"), NULL, 10) >= 10) {
        return g_strdup_printf("%s left out the names of info tables, so build with "
                               "-finfo-table-map and run %s +RTS -hi %sI",
                               option, call, option);
    }
    return g_strdup_printf("to name it, build with -finfo-table-map -fdistinct-constructor-tables "
                           "and run %s +RTS -hi -l",
                           call);
}

char *findings_next_step(const Answer *answer, const Series *band)
{
    g_autofree char *call = call_of(answer);
    g_autofree char *filter = filter_for(answer, band);
    switch (answer->origin.breakdown) {
    case BREAKDOWN_RETAINER:
        return g_strdup_printf("to see what it holds, run %s +RTS -hc%s -l", call, filter);
    case BREAKDOWN_BIOGRAPHY:
        return g_strdup_printf("to see who holds it, run %s +RTS -hr -l", call);
    case BREAKDOWN_INFO_TABLE:
        if (band != NULL
                ? band->name.field[FIELD_CLOSURE_TYPE] == NULL && answer->grouping == GROUP_NONE
                : !answer->origin.names_info_tables) {
            return advice_for_unnamed_tables(answer, call);
        }
        break;
    case BREAKDOWN_CLOSURE_TYPE:
    case BREAKDOWN_UNKNOWN:
        break;
    default:
        return g_strdup_printf("to see who holds it, run %s +RTS -hr%s -l", call, filter);
    }
    return g_strdup_printf(
        "to see who holds it, %srun %s +RTS -hr -l",
        answer->origin.profiling_build ? "" : "build with -prof -fprof-auto and ", call);
}

/* "auditTrail.xs (+3.8 MiB/s, Ledger.hs:29), …" */
static void append_bands(GString *text, const Answer *answer, const GPtrArray *bands)
{
    for (guint i = 0; i < MIN(bands->len, (guint)LISTED_BANDS); i++) {
        const Series *band = bands->pdata[i];
        g_autofree char *label = text_abridge(band_title(&band->name), NAME_CHARACTERS);
        g_autofree char *place = band_place(&band->name);
        const Shown peak = shown("to %s", show_value(&answer->notation, (double)band->peak).text);
        const Shown rate = show_rate(&answer->notation, band->growth.rate);
        g_autoptr(GString) facts =
            g_string_new(band->growth.trend == TREND_ROSE_AND_FELL
                             ? peak.text
                             : text_or(rate.text, "times too coarse for a rate"));
        text_join(facts, ", ", place);
        g_string_append_printf(text, "%s%s (%s)", i > 0 ? ", " : "", label, facts->str);
    }
    if (bands->len > LISTED_BANDS) {
        g_string_append_printf(text, " and %u more", bands->len - LISTED_BANDS);
    }
}

static char *why_no_check(const Answer *answer)
{
    if (answer->growth_check == GROWTH_NOT_APPLICABLE) {
        return g_strdup("no verdict on leaks: eras rise by nature; profile with +RTS -hc -l");
    }
    if (answer->growth_check == GROWTH_NO_TIMES) {
        return g_strdup_printf(
            "no verdict on leaks: the times of the censuses are unreliable; use the run's %s",
            answer->origin.format == FORMAT_HP ? "eventlog" : ".hp file");
    }
    return g_strdup_printf("no verdict on leaks: too few censuses (%zu, where %d are needed); run "
                           "for longer, or sample more often with a lower +RTS -i",
                           answer->count, GROWTH_MIN_CENSUSES);
}

char *findings_verdict(const Answer *answer)
{
    if (answer->growth_check != GROWTH_CHECKED) {
        return why_no_check(answer);
    }
    const Trend worst = findings_worst(answer);
    if (worst < TREND_UNDECIDED) {
        return g_strdup("no band is growing");
    }
    g_autoptr(GPtrArray) bands = findings_with(answer, worst);
    GString *text = g_string_new(
        worst == TREND_GROWING ? "growing: " : "this run cannot tell whether a rise will go on: ");
    append_bands(text, answer, bands);
    if (bands->len == 0) {
        const Shown rate = show_rate(&answer->notation, answer->growth.rate);
        g_string_append_printf(text, "the heap as a whole (%s), though no one band by much",
                               text_or(rate.text, "times too coarse for a rate"));
    }
    if (worst == TREND_GROWING) {
        g_autofree char *next = findings_next_step(answer, bands->len > 0 ? bands->pdata[0] : NULL);
        text_join(text, "; ", next);
    } else {
        text_join(text, "; ",
                  answer->count < AMPLE_CENSUSES
                      ? "run for longer, and sample more often with a lower +RTS -i"
                      : "run for longer");
    }
    return g_string_free(text, FALSE);
}

char *findings_remark(const Answer *answer)
{
    g_autoptr(GPtrArray) bands = findings_with(answer, TREND_ROSE_AND_FELL);
    GString *text = g_string_new(NULL);
    append_bands(text, answer, bands);
    if (bands->len > 0) {
        g_autofree char *next = findings_next_step(answer, bands->pdata[0]);
        g_string_append_printf(text,
                               " rose and fell again, which is no leak; but if it is a pile of "
                               "thunks, forcing them sooner lowers the peak; %s",
                               next);
    }
    return g_string_free(text, FALSE);
}
