#include "analysis/caption.h"

#include "analysis/compare.h"

#include <string.h>

enum { LISTED_BANDS = 5, NAME_CHARACTERS = 80 };

static const char DOT[] = " · ";

char *caption_program(const View *view)
{
    if (text_present(view->origin.program)) {
        return g_strdup(view->origin.program);
    }
    char *name = g_path_get_basename(view->file);
    name[name[0] != '.' ? strcspn(name, ".") : strlen(name)] = '\0';
    return name;
}

static char *heap_subject(const View *view)
{
    g_autofree char *grouping = g_strdelimit(g_strdup(GROUPING_NAMES[view->grouping]), "-", ' ');
    const char *words =
        view->grouping != GROUP_NONE ? grouping : breakdown_names(view->origin.breakdown)->words;
    return g_strconcat(words != NULL ? "heap by " : "heap profile", text_or(words, ""),
                       view->baseline != NULL ? ", against the baseline" : "", NULL);
}

char *caption_subject(const View *view)
{
    static const char *const SUBJECTS[CHART_KIND_COUNT] = {
        [CHART_MEMORY] = "memory held and used",
        [CHART_STACKS] = "cost-centre stacks at the peak",
        [CHART_TICKY] = "allocation by ticky counter",
        [CHART_SPARKS] = "the fate of sparks",
    };
    return view->kind == CHART_HEAP ? heap_subject(view) : g_strdup(SUBJECTS[view->kind]);
}

char *caption_title(const View *view)
{
    g_autofree char *whole_name = caption_program(view);
    g_autofree char *program = text_abridge(whole_name, 40);
    g_autofree char *subject = caption_subject(view);
    return g_strdup_printf("%s: %s", program, subject);
}

char *caption_report_title(const View *view)
{
    g_autofree char *program = caption_program(view);
    return g_strconcat(program, ": memory report", NULL);
}

static void add_count(GString *text, uint64_t count, const char *one, const char *many)
{
    text_join_printf(text, DOT, "%s %s", show_count(count).text, plural(count, one, many));
}

static void add_heap_headline(GString *text, const View *view)
{
    if (view->baseline != NULL) {
        g_string_printf(text, "Peak %s (%s) · mean %s (%s)", show_bytes((double)view->peak).text,
                        show_percent_change(view_peak_change(view)).text,
                        show_bytes(view->mean).text,
                        show_percent_change(view_mean_change(view)).text);
    } else {
        g_string_printf(text, "Peak %s at %s · mean %s", show_bytes((double)view->peak).text,
                        show_peak_time(view).text, show_bytes(view->mean).text);
    }
    add_count(text, view->sample_count, "census", "censuses");
}

static void add_memory_headline(GString *text, const View *view)
{
    const MemoryFacts *facts = &view->memory;
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *line = series_at(view->bands, i);
        text_join_printf(text, ", ", "%s%s %s", i == 0 ? "Peak " : "", band_key(&line->name),
                         show_bytes((double)line->peak).text);
    }
    if (facts->allocated > 0) {
        text_join_printf(text, DOT, "%s allocated", show_bytes((double)facts->allocated).text);
    }
    if (memory_gc_share(facts) > 0) {
        text_join_printf(text, DOT, "%s of the time in GC",
                         show_percent(memory_gc_share(facts)).text);
    }
}

static void add_ticky_headline(GString *text, const View *view)
{
    uint64_t bytes = 0;
    uint64_t entries = 0;
    for (guint i = 0; i < view->bands->len; i++) {
        bytes += series_at(view->bands, i)->total;
        entries += series_at(view->bands, i)->ticky.entries;
    }
    g_string_printf(text, "%s allocated", show_bytes((double)bytes).text);
    add_count(text, entries, "entry", "entries");
    add_count(text, view->band_count, "counter", "counters");
    add_count(text, view->sample_count, "sample", "samples");
}

static void add_sparks_headline(GString *text, const View *view)
{
    const uint64_t all = view->totals[view->count - 1];
    const uint64_t converted = series_at(view->bands, view->bands->len - 1)->total;
    add_count(text, all, "spark", "sparks");
    text_join_printf(text, DOT, "%s converted (%s)", show_count(converted).text,
                     show_percent((double)converted / (double)MAX(all, 1U)).text);
    text_join(text, DOT, view->sparks_exact ? "every spark logged" : "sampled at each GC");
}

char *caption_headline(const View *view)
{
    GString *text = g_string_new(NULL);
    if (view->kind == CHART_MEMORY) {
        add_memory_headline(text, view);
    } else if (view->kind == CHART_TICKY) {
        add_ticky_headline(text, view);
    } else if (view->kind == CHART_SPARKS) {
        add_sparks_headline(text, view);
    } else if (view->kind == CHART_STACKS) {
        g_string_printf(text, "%s in the census at %s · callers above, callees below",
                        show_bytes((double)view->peak).text, show_peak_time(view).text);
    } else {
        add_heap_headline(text, view);
    }
    return g_string_free(text, FALSE);
}

char *caption_source(const View *view)
{
    const Origin *origin = &view->origin;
    GString *text = g_string_new(origin->command);
    if (origin->ghc != NULL) {
        text_join_printf(text, DOT, "GHC %s", origin->ghc);
    }
    text_join(text, DOT, origin->date);
    return g_string_free(text, FALSE);
}

char *caption_notes(const View *view)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < view->notes->len; i++) {
        text_join(text, DOT, view->notes->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *caption_clock(const View *view)
{
    const Shown removed = show_seconds(view->clock.removed);
    if (view->origin.format == FORMAT_HP) {
        return g_strdup("as the .hp file gives it");
    }
    if (view->clock.kind == CLOCK_MUTATOR) {
        return g_strdup_printf("%s of garbage collection removed", removed.text);
    }
    if (view->clock.census == CENSUS_COST_DUMP) {
        return g_strdup("no GC events, so only the writing of censuses is removed");
    }
    return view->clock.census == CENSUS_COST_WALK
               ? g_strdup_printf("%s of census removed", removed.text)
               : g_strdup("");
}

Shown show_peak_time(const View *view)
{
    Shown moment = show_seconds(view->peak_time);
    if (view->clock.kind == CLOCK_CENSUS) {
        g_snprintf(moment.text, sizeof moment.text, "no. %.0f", view->peak_time);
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

char *caption_growth(const View *view)
{
    if (view->growth_check == GROWTH_NOT_APPLICABLE) {
        return g_strdup("no verdict on leaks: eras rise by nature");
    }
    if (view->growth_check == GROWTH_NO_TIMES) {
        return g_strdup("no verdict on leaks: the times of the censuses are unreliable");
    }
    if (view->growth_check == GROWTH_TOO_FEW) {
        return g_strdup_printf("no verdict on leaks: too few censuses (%zu, where %d are needed); "
                               "lower +RTS -i",
                               view->sample_count, GROWTH_MIN_CENSUSES);
    }
    g_autoptr(GPtrArray) growing = view_growing(view);
    if (growing->len == 0 && view->growth.growing) {
        return g_strdup_printf("growing: the heap as a whole (%s), though no one band by much",
                               show_growth_rate(view->growth.rate).text);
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

char *caption_description(const View *view)
{
    g_autofree char *title = caption_title(view);
    g_autofree char *headline = caption_headline(view);
    g_autofree char *notes = caption_notes(view);
    GString *text = g_string_new(title);
    text_join(text, ". ", headline);
    text_join(text, ". ", notes);
    for (guint i = 0; i < MIN(view->bands->len, (guint)LISTED_BANDS + 1); i++) {
        const Series *band = series_at(view->bands, i);
        g_autofree char *label = text_abridge(band_title(&band->name), NAME_CHARACTERS);
        text_join_printf(text, ". ", "%s: %s %s%s", label, caption_columns(view)[0],
                         caption_cell(view, band, 0).text, band->growth.growing ? ", growing" : "");
    }
    g_string_replace(text, DOT, ", ", 0);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

char *caption_spark_tally(const View *view, const SparkTally *tally)
{
    const Shown run = show_count(tally->counts[SPARK_RUN]);
    return view->sparks_exact ? g_strdup_printf("%s run, %s stolen", run.text,
                                                show_count(tally->counts[SPARK_STOLEN]).text)
                              : g_strdup_printf("%s converted", run.text);
}

const char *const *caption_columns(const View *view)
{
    static const char *const SIZES[] = {"peak", "mean", NULL};
    static const char *const TICKY[] = {"allocated", "entries", "per entry", "allocd",
                                        "arity",     "kinds",   NULL};
    static const char *const SPARKS[] = {"sparks", "share", NULL};
    if (view->kind == CHART_TICKY) {
        return TICKY;
    }
    return view->kind == CHART_SPARKS ? SPARKS : SIZES;
}

static Shown ticky_cell(const Series *series, size_t column)
{
    const TickyFigures *ticky = &series->ticky;
    Shown cell = {""};
    if (column == 0 || column == 3) {
        cell = show_bytes((double)(column == 0 ? series->total : ticky->allocd));
    } else if (column == 1) {
        cell = show_count(ticky->entries);
    } else if (column == 2 && ticky->entries > 0) {
        cell = show_bytes((double)series->total / (double)ticky->entries);
    } else if (column == 4 && ticky->defined) {
        cell = show_count(ticky->arity);
    } else if (column == 5 && ticky->defined) {
        g_autofree char *printable = text_printable(ticky->argument_kinds);
        g_autofree char *kinds = text_abridge(printable, 10);
        g_strlcpy(cell.text, kinds, sizeof cell.text);
    }
    return cell;
}

Shown caption_cell(const View *view, const Series *series, size_t column)
{
    if (view->kind == CHART_TICKY) {
        return ticky_cell(series, column);
    }
    if (view->kind == CHART_SPARKS) {
        const uint64_t all = MAX(view->totals[view->count - 1], 1U);
        return column == 0 ? show_count(series->total)
                           : show_percent((double)series->total / (double)all);
    }
    return show_bytes(column == 0 ? (double)series->peak : series->mean);
}
