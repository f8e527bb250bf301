#include "analysis/advice/next_run.h"

#include "profile/rts.h"

static char *filter_for(const Answer *answer, const Series *series)
{
    const Breakdown breakdown = answer->origin.breakdown;
    const bool selectable = breakdown >= BREAKDOWN_COST_CENTRE && breakdown <= BREAKDOWN_RETAINER;
    if (series == NULL || !selectable || series->name.cut || series->name.renamed ||
        answer->grouping != GROUP_NONE) {
        return NULL;
    }
    const Band *band = &series->name;
    const char *name = breakdown == BREAKDOWN_COST_CENTRE
                           ? band_label(band)
                           : text_or(band->field[FIELD_LOGGED], band_key(band));
    name = breakdown == BREAKDOWN_RETAINER ? band_key(band) : name;
    if (breakdown == BREAKDOWN_COST_CENTRE && g_str_has_suffix(name, ".CAF")) {
        name = "CAF";
    }
    return g_strconcat(breakdown_names(breakdown)->flag, name, NULL);
}

static NextRun run_to_name_tables(const Origin *origin)
{
    if (origin->format == FORMAT_HP) {
        return (NextRun){PURPOSE_NAME_IN_EVENTLOG, BUILD_INFO_TABLES,
                         .breakdown = BREAKDOWN_INFO_TABLE};
    }
    if (!origin->names_info_tables && rts_log_class_is_off(origin->command, 'I') &&
        g_ascii_strtoull(text_or(origin->ghc, "0"), NULL, 10) >= 10) {
        g_autofree char *option = rts_log_option(origin->command);
        return (NextRun){PURPOSE_LOG_NAMES, BUILD_INFO_TABLES, BREAKDOWN_INFO_TABLE, NULL,
                         g_strconcat(option, "I", NULL)};
    }
    return (NextRun){PURPOSE_NAME, BUILD_DISTINCT_TABLES, .breakdown = BREAKDOWN_INFO_TABLE};
}

NextRun next_run_for(const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    const bool named = band != NULL ? band->name.field[FIELD_CLOSURE_TYPE] != NULL ||
                                          answer->grouping != GROUP_NONE
                                    : origin->names_info_tables;
    if (origin->breakdown == BREAKDOWN_INFO_TABLE && !named) {
        return run_to_name_tables(origin);
    }
    if (origin->breakdown == BREAKDOWN_RETAINER) {
        return (NextRun){PURPOSE_HELD, BUILD_AS_IT_IS, BREAKDOWN_COST_CENTRE,
                         filter_for(answer, band), NULL};
    }
    const bool any_build = origin->breakdown == BREAKDOWN_INFO_TABLE ||
                           origin->breakdown == BREAKDOWN_CLOSURE_TYPE ||
                           origin->breakdown == BREAKDOWN_UNKNOWN;
    return (NextRun){PURPOSE_HOLDER,
                     any_build && !origin->profiling_build ? BUILD_PROFILED : BUILD_AS_IT_IS,
                     BREAKDOWN_RETAINER, filter_for(answer, band), NULL};
}

void next_run_clear(NextRun *run)
{
    g_free(run->filter);
    g_free(run->log_option);
}
