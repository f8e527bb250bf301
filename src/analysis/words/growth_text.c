#include "analysis/words/growth_text.h"

#include "analysis/words/advice.h"
#include "profile/names/ghc_names.h"
#include "profile/rts.h"

enum { LISTED_BANDS = 5, AMPLE_CENSUSES = 60 };
static const char NO_RATE[] = "times too coarse for a rate";

char *growth_band_name(const Band *band)
{
    g_autofree char *title = band_brief_title(band);
    g_autofree char *caller =
        text_abridge(text_or(band->field[FIELD_OWN_CALLER], ""), NAME_CHARACTERS);
    return g_strconcat(title, caller[0] != '\0' ? " under " : "", caller, NULL);
}

/* "auditTrail.xs (+3.8 MiB/s, Ledger.hs:29), …" */
static void append_bands(GString *text, const Answer *answer, const GPtrArray *bands)
{
    for (guint i = 0; i < MIN(bands->len, (guint)LISTED_BANDS); i++) {
        const Series *band = bands->pdata[i];
        g_autofree char *label = growth_band_name(&band->name);
        g_autofree char *place = band_place(&band->name);
        const Shown peak = shown("to %s", show_value(&answer->notation, (double)band->peak).text);
        const Shown rate = show_rate(&answer->notation, band->growth.rate);
        g_autoptr(GString) facts = g_string_new(
            band->growth.trend == TREND_ROSE_AND_FELL ? peak.text : text_or(rate.text, NO_RATE));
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
        return g_strdup("no verdict on leaks: in a profile by era, bands rise even without a leak; "
                        "profile with +RTS -hc -l");
    }
    if (answer->growth_check == GROWTH_NO_EVIDENCE) {
        return g_strdup("no verdict on leaks: the censuses count more than the heap holds");
    }
    if (answer->growth_check == GROWTH_NO_TIMES) {
        return g_strdup_printf(
            "no verdict on leaks: the times of the censuses are unreliable; use the run's %s",
            answer->origin.format == FORMAT_HP ? "eventlog" : ".hp file");
    }
    return g_strdup_printf("no verdict on leaks: too few censuses (%zu, where %d are needed); run "
                           "for longer%s",
                           answer->count, GROWTH_MIN_CENSUSES,
                           answer->origin.format == FORMAT_PROCESS
                               ? ""
                               : ", or sample more often with a lower +RTS -i");
}

char *growth_verdict(const Answer *answer)
{
    if (answer->growth_check != GROWTH_CHECKED) {
        return why_no_check(answer);
    }
    const Trend worst = answer_worst_trend(answer);
    const bool by_live = answer_goes_by_live(answer);
    if (worst < TREND_GROWING && answer_misses_heap(answer) && !by_live) {
        return g_strdup("no verdict on leaks: the censuses count too little of the live data");
    }
    if (worst < TREND_UNDECIDED) {
        return g_strdup(by_live ? "neither a band nor the live data as a whole is growing"
                                : "no band is growing");
    }
    g_autoptr(GPtrArray) bands = answer_bands_with(answer, worst);
    GString *text = g_string_new(
        worst == TREND_GROWING ? "growing: " : "this run cannot tell whether a rise will go on: ");
    const Growth whole = answer_whole_heap(answer).growth;
    const Shown rate = show_rate(&answer->notation, whole.rate);
    if (by_live && whole.trend == worst) {
        g_string_append_printf(text, "live data as a whole (%s)%s", text_or(rate.text, NO_RATE),
                               bands->len > 0 ? ", and among the bands that the census counts, "
                                              : ", in a part that the census does not count");
    } else if (bands->len == 0) {
        g_string_append_printf(
            text, "the heap as a whole (%s), though no single band grows by much",
            text_or(show_rate(&answer->notation, answer->growth.rate).text, NO_RATE));
    }
    append_bands(text, answer, bands);
    if (worst == TREND_GROWING) {
        g_autofree char *next = advice_text(answer, advice_subject(answer));
        text_join(text, "; ", next);
    } else {
        text_join(text, "; ",
                  answer->count < AMPLE_CENSUSES && answer->origin.format != FORMAT_PROCESS
                      ? "run for longer, and sample more often with a lower +RTS -i"
                      : "run for longer");
    }
    return g_string_free(text, FALSE);
}

char *growth_scope(const Answer *answer)
{
    const bool stacks = answer_goes_by_live(answer) || rts_census_counts_stacks(&answer->origin);
    return g_strdup_printf(
        "%s of live data in GHC's heap%s; memory from malloc, as in C libraries, is not in GHC's "
        "logs%s",
        show_counted(answer->count, "census", "censuses").text,
        stacks ? "" : ", which may leave out threads and their stacks",
        answer->runtime.resident > 0 ? ", but counts in the resident size, which was sampled" : "");
}

char *growth_of_fallen(const Answer *answer)
{
    g_autoptr(GPtrArray) bands = answer_bands_with(answer, TREND_ROSE_AND_FELL);
    GString *text = g_string_new(NULL);
    append_bands(text, answer, bands);
    if (bands->len > 0) {
        g_autofree char *next = advice_text(answer, bands->pdata[0]);
        const bool thunks =
            ghc_object_kind(&((const Series *)bands->pdata[0])->name) == OBJECT_THUNK;
        g_string_append_printf(text, " rose and fell again, so it was %s; %s",
                               thunks ? "a build-up of thunks: forcing them sooner lowers the peak"
                                      : "held for only a part of the run",
                               next);
    }
    return g_string_free(text, FALSE);
}
