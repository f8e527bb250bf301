#include "analysis/caption.h"

#include <string.h>

enum { LISTED_BANDS = 5, NAME_CHARACTERS = 80 };

static const char DOT[] = " · ";

char *caption_program(const Answer *answer)
{
    if (text_present(answer->origin.program)) {
        return g_strdup(answer->origin.program);
    }
    char *name = g_path_get_basename(answer->file);
    name[name[0] != '.' ? strcspn(name, ".") : strlen(name)] = '\0';
    return name;
}

char *caption_subject(const Answer *answer)
{
    return g_strconcat(answer->subject, answer->comparison != NULL ? ", against the baseline" : "",
                       NULL);
}

char *caption_title(const Answer *answer)
{
    g_autofree char *whole_name = caption_program(answer);
    g_autofree char *program = text_abridge(whole_name, 40);
    g_autofree char *subject = caption_subject(answer);
    return g_strdup_printf("%s: %s", program, subject);
}

char *caption_report_title(const Answer *answer)
{
    g_autofree char *program = caption_program(answer);
    return g_strconcat(program, ": memory report", NULL);
}

char *caption_headline(const Answer *answer)
{
    const Comparison *comparison = answer->comparison;
    if (comparison == NULL) {
        return g_strdup(answer->headline);
    }
    return g_strdup_printf(
        "Peak %s (%s) · mean %s (%s) · %s", show_bytes((double)answer->peak).text,
        show_percent_change(comparison->peak_change).text, show_bytes(answer->mean).text,
        show_percent_change(comparison->mean_change).text,
        show_counted(answer->count, "census", "censuses").text);
}

char *caption_source(const Answer *answer)
{
    GString *text = g_string_new(NULL);
    if (answer->origin.ghc != NULL) {
        g_string_printf(text, "GHC %s", answer->origin.ghc);
    }
    text_join(text, DOT, answer->origin.date);
    return g_string_free(text, FALSE);
}

char *caption_notes(const Answer *answer)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < answer->notes->len; i++) {
        text_join(text, DOT, answer->notes->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *caption_clock(const Answer *answer)
{
    const Shown removed = show_seconds(answer->clock.removed);
    if (answer->origin.format == FORMAT_HP) {
        return g_strdup("as the .hp file gives it");
    }
    if (answer->clock.kind == CLOCK_MUTATOR) {
        return g_strdup_printf("%s of garbage collection removed", removed.text);
    }
    if (answer->clock.census == CENSUS_COST_DUMP) {
        return g_strdup("no GC events, so only the writing of censuses is removed");
    }
    return answer->clock.census == CENSUS_COST_WALK
               ? g_strdup_printf("%s of census removed", removed.text)
               : g_strdup("");
}

char *caption_clock_in_full(const Answer *answer)
{
    g_autofree char *removed = caption_clock(answer);
    return g_strconcat(CLOCK_NAMES[answer->clock.kind], " time", text_present(removed) ? ", " : "",
                       removed, NULL);
}

Shown show_peak_time(const Answer *answer)
{
    Shown moment = show_seconds(answer->peak_time);
    if (answer->clock.kind == CLOCK_CENSUS) {
        g_snprintf(moment.text, sizeof moment.text, "no. %.0f", answer->peak_time);
    }
    return moment;
}

Shown show_growth_rate(double bytes_per_second)
{
    Shown rate = show_bytes_change(bytes_per_second);
    if (bytes_per_second > -100 && bytes_per_second < 100 && bytes_per_second != 0) {
        rate = show_bytes_change(bytes_per_second * 3600);
        g_strlcat(rate.text, "/h", sizeof rate.text);
    } else {
        g_strlcat(rate.text, "/s", sizeof rate.text);
    }
    return rate;
}

char *caption_growth(const Answer *answer)
{
    if (answer->growth_check == GROWTH_NOT_APPLICABLE) {
        return g_strdup("no verdict on leaks: eras rise by nature");
    }
    if (answer->growth_check == GROWTH_NO_TIMES) {
        return g_strdup("no verdict on leaks: the times of the censuses are unreliable");
    }
    if (answer->growth_check == GROWTH_TOO_FEW) {
        return g_strdup_printf("no verdict on leaks: too few censuses (%zu, where %d are needed); "
                               "lower +RTS -i",
                               answer->count, GROWTH_MIN_CENSUSES);
    }
    g_autoptr(GPtrArray) growing = answer_growing(answer);
    if (growing->len == 0 && answer->growth.growing) {
        return g_strdup_printf("growing: the heap as a whole (%s), though no one band by much",
                               show_growth_rate(answer->growth.rate).text);
    }
    GString *text = g_string_new(growing->len == 0 ? "no band is growing" : "growing: ");
    for (guint i = 0; i < MIN(growing->len, (guint)LISTED_BANDS); i++) {
        const Series *band = growing->pdata[i];
        g_autofree char *label = text_abridge(band_title(&band->name), NAME_CHARACTERS);
        g_string_append_printf(text, "%s%s (%s)", i > 0 ? ", " : "", label,
                               show_growth_rate(band->growth.rate).text);
    }
    if (growing->len > LISTED_BANDS) {
        g_string_append_printf(text, " and %u more", growing->len - LISTED_BANDS);
    }
    return g_string_free(text, FALSE);
}
