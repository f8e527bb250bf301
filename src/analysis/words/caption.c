#include "analysis/words/caption.h"

#include <math.h>
#include <string.h>

static const char DOT[] = " · ";

char *caption_program(const Answer *answer)
{
    if (answer->name != NULL) {
        return g_strdup(answer->name);
    }
    if (text_present(answer->origin.program)) {
        return g_strdup(answer->origin.program);
    }
    char *name = g_path_get_basename(answer->file);
    name[name[0] != '.' ? strcspn(name, ".") : strlen(name)] = '\0';
    return name;
}

char *caption_subject(const Answer *answer, const Comparison *comparison)
{
    return g_strconcat(answer->subject, comparison != NULL ? ", against the baseline" : "", NULL);
}

char *caption_title(const Answer *answer, const Comparison *comparison)
{
    g_autofree char *whole_name = caption_program(answer);
    g_autofree char *program = text_abridge(whole_name, 40);
    g_autofree char *subject = caption_subject(answer, comparison);
    return g_strdup_printf("%s: %s", program, subject);
}

char *caption_report_title(const Answer *answer)
{
    g_autofree char *program = caption_program(answer);
    return g_strconcat(program, ": memory report", NULL);
}

static char *headline_of_runtime(const Answer *answer, const Comparison *comparison)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < RUNTIME_CHANGES; i++) {
        const RuntimeChange figure = comparison_of_runtime(comparison, i);
        if (!isnan(figure.change)) {
            text_join_printf(text, DOT, "%s %s to %s (%s)", figure.name,
                             show_value(&answer->notation, figure.before).text,
                             show_value(&answer->notation, figure.after).text,
                             show_percent_change(figure.change).text);
        }
    }
    text_join(text, "", text->len == 0 ? answer->headline : NULL);
    text->str[0] = g_ascii_toupper(text->str[0]);
    return g_string_free(text, FALSE);
}

char *caption_headline(const Answer *answer, const Comparison *comparison)
{
    if (comparison != NULL && comparison->of_runtime) {
        return headline_of_runtime(answer, comparison);
    }
    if (comparison == NULL || isnan(comparison->change[MEASURE_PEAK])) {
        return g_strdup(answer->headline);
    }
    const RunSummary *run = comparison->run;
    return g_strdup_printf(
        "Peak %s%s (%s) · mean %s (%s) · %s", run->by_live ? "live data " : "",
        show_value(&answer->notation, run->size[MEASURE_PEAK]).text,
        show_percent_change(comparison->change[MEASURE_PEAK]).text,
        show_value(&answer->notation, run->by_live ? run->size[MEASURE_MEAN] : answer->mean).text,
        show_percent_change(comparison->change[MEASURE_MEAN]).text,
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

char *caption_origin(const Answer *answer)
{
    const char *command = text_or(origin_command(&answer->origin), "");
    const size_t length = strlen(text_or(answer->file, ""));
    const bool named_twice = strncmp(command, text_or(answer->file, ""), length) == 0 &&
                             (command[length] == ' ' || command[length] == '\0');
    g_autofree char *source = caption_source(answer);
    GString *text = g_string_new(named_twice ? NULL : answer->file);
    text_join(text, DOT, command);
    text_join(text, DOT, source);
    return g_string_free(text, FALSE);
}

char *caption_notes(const Answer *answer)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < answer->notes->len; i++) {
        g_autofree char *note = note_text(g_array_index(answer->notes, Note, i));
        text_join(text, DOT, note);
    }
    return g_string_free(text, FALSE);
}

char *caption_clock(const Answer *answer)
{
    const Shown removed = show_seconds(answer->clock.removed);
    if (answer->clock.kind == CLOCK_CENSUS || answer->clock.kind == CLOCK_ALLOCATION ||
        answer->notation.along == ALONG_OTHER) {
        return g_strdup("");
    }
    if (answer->origin.format == FORMAT_PROCESS) {
        return g_strdup("pauses for snapshots removed");
    }
    if (answer->origin.format == FORMAT_HP && answer->clock.kind != CLOCK_WALL) {
        return g_strdup("as the .hp file gives it");
    }
    if (answer->clock.kind == CLOCK_MUTATOR) {
        return g_strdup_printf("%s of garbage collection removed", removed.text);
    }
    if (answer->clock.census == CENSUS_COST_DUMP) {
        return g_strdup("no GC events, so only time spent writing censuses is removed");
    }
    return answer->clock.census == CENSUS_COST_WALK
               ? g_strdup_printf("%s of census time removed", removed.text)
               : g_strdup("");
}

char *caption_clock_in_full(const Answer *answer)
{
    if (answer->clock.kind == CLOCK_ALLOCATION) {
        return g_strdup("by bytes allocated");
    }
    if (answer->notation.along == ALONG_OTHER) {
        return g_strconcat("time in ", answer->notation.along_unit, NULL);
    }
    g_autofree char *removed = caption_clock(answer);
    return g_strconcat(CLOCK_NAMES[answer->clock.kind], " time", text_present(removed) ? ", " : "",
                       removed, NULL);
}

Shown show_peak_time(const Answer *answer)
{
    return show_moment(&answer->notation, answer->peak_time);
}
