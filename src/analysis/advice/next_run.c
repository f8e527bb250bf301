#include "analysis/advice/next_run.h"

#include "profile/names/ghc_names.h"
#include "profile/rts.h"

#include <string.h>

/* A thread object's size depends on the version and the way of the runtime. */
enum { LEAST_THREAD_BYTES = 104, MOST_THREAD_BYTES = 160, BLOCK_BYTES = 4096 };
enum { LEAST_STACK_PER_THREAD = 4, FEWEST_STEPS = 5 };

static Build build_for(Breakdown breakdown)
{
    if (breakdown == BREAKDOWN_CLOSURE_TYPE) {
        return BUILD_ANY;
    }
    return breakdown == BREAKDOWN_INFO_TABLE ? BUILD_INFO_TABLES : BUILD_PROFILED;
}

/* Takes over `option`. */
static NextRun *add_run(Advice *advice, Purpose purpose, Breakdown breakdown, char *option)
{
    NextRun *run = &advice->runs[advice->count++];
    *run = (NextRun){purpose, build_for(breakdown), breakdown, .view = VIEW_OTHER};
    run->option = option;
    return run;
}

static void add_view(Advice *advice, View view)
{
    static const Purpose PURPOSES[] = {
        [VIEW_TYPES] = PURPOSE_KIND,       [VIEW_SITES] = PURPOSE_SITE,
        [VIEW_MAKERS] = PURPOSE_MAKER,     [VIEW_BUFFERS] = PURPOSE_MAKER,
        [VIEW_RETAINERS] = PURPOSE_HOLDER, [VIEW_CONTAINERS] = PURPOSE_HOLDER};
    const ViewFacts *facts = view_facts(view);
    add_run(advice, PURPOSES[view], facts->breakdown, g_strdup(facts->filter))->view = view;
}

/* Adds the run for `view`, which needs a profiled build, and from GHC 9.2 a cheaper VIEW_SITES run.
 * The VIEW_SITES run comes first unless the build is already profiled. */
static void add_view_or_sites(Advice *advice, const Origin *origin, View view)
{
    const bool has_sites = rts_has(origin, 9, 2) == KNOWN_TRUE;
    if (has_sites && !origin->profiling_build) {
        add_view(advice, VIEW_SITES);
    }
    add_view(advice, view);
    if (has_sites && origin->profiling_build) {
        add_view(advice, VIEW_SITES);
    }
}

/* Joins a flag and a name. NULL if the runtime would split the name, as at a comma or a brace. */
static char *filter_of(const char *flag, const char *name)
{
    return text_present(name) && strpbrk(name, ",{} \n") == NULL ? g_strconcat(flag, name, NULL)
                                                                 : NULL;
}

static bool has_logged_name(const Answer *answer, const Series *band)
{
    const Grouping grouping = answer->grouping;
    return band != NULL && !band->name.cut && !band_is_remainder(&band->name) &&
           (grouping == GROUP_NONE || grouping == GROUP_COST_CENTRE ||
            (grouping == GROUP_OWN && band->name.field[FIELD_MODULE] != NULL));
}

static bool is_labelled(const Series *band, const char *label)
{
    return band != NULL && g_str_equal(band_own_label(&band->name), label);
}

/* Whether the run had a runtime filter that begins with `flag`, such as "-hc". */
static bool has_filter(const Answer *answer, const char *flag)
{
    g_auto(GStrv) filters = g_strsplit(text_or(answer->origin.rts_filter, ""), " ", -1);
    for (char **filter = filters; *filter != NULL; filter++) {
        if (g_str_has_prefix(*filter, flag)) {
            return true;
        }
    }
    return false;
}

/* The fastest-growing band with this label, or without it if `has_it` is false; NULL if none. */
static const Series *growing_band(const Answer *answer, const char *label, bool has_it)
{
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    for (guint i = 0; i < growing->len; i++) {
        if (is_labelled(growing->pdata[i], label) == has_it) {
            return growing->pdata[i];
        }
    }
    return NULL;
}

/* -xt is an error from GHC 9.2, so it is given only where the version is known. */
static void look_at_threads(Advice *advice, const Origin *origin)
{
    add_run(advice, PURPOSE_THREADS, BREAKDOWN_COST_CENTRE,
            rts_has(origin, 9, 2) == KNOWN_FALSE ? g_strdup("-xt") : NULL);
}

static void after_retainers(Advice *advice, const Answer *answer, const Series *band)
{
    const bool located = band != NULL && band->name.field[FIELD_FILE] != NULL;
    if (located || has_filter(answer, "-hc") || has_filter(answer, "-hC")) {
        advice->end = located || (band != NULL && ghc_explain(band_own_label(&band->name)) == NULL)
                          ? END_HOLDER_NAMED
                          : END_HOLDER_SYSTEM;
        return;
    }
    g_auto(GStrv) names =
        g_strsplit(has_logged_name(answer, band) ? band_own_key(&band->name) : "SYSTEM", ",", 2);
    add_run(advice, PURPOSE_HELD, BREAKDOWN_COST_CENTRE, g_strconcat("-hr", names[0], NULL));
}

/* The runtime filter that selects the band's maker, or NULL. A library's band is selected by its
 * caller in the program's own code, with -hC, which matches anywhere in a stack. */
static char *filter_on_maker(const Answer *answer, const Series *band)
{
    const char *caller = band->name.field[FIELD_OWN_CALLER];
    const char *name = text_or(caller, band_own_label(&band->name));
    g_auto(GStrv) names = g_strsplit(name, ",", band_is_renamed(&band->name) ? -1 : 1);
    g_autoptr(GString) filter = g_string_new(NULL);
    for (char **one = names; *one != NULL; one++) {
        const char *flag = caller != NULL || answer->grouping == GROUP_OWN ? "-hC" : "-hc";
        g_autofree char *part =
            filter_of(one == names ? flag : ",", g_str_has_suffix(*one, ".CAF") ? "CAF" : *one);
        if (part == NULL) {
            return NULL;
        }
        g_string_append(filter, part);
    }
    return g_strdup(text_or(filter->str, NULL));
}

/* Whether nearly every change in the band is by a whole number of objects of this size. */
static bool moves_in_steps_of(const Series *band, size_t count, uint64_t bytes)
{
    size_t moves = 0;
    size_t whole = 0;
    for (size_t i = 1; i < count; i++) {
        const uint64_t step =
            MAX(band->values[i], band->values[i - 1]) - MIN(band->values[i], band->values[i - 1]);
        moves += step > 0;
        whole += step > 0 && step % bytes == 0;
    }
    return moves >= FEWEST_STEPS && 5 * whole >= 4 * moves;
}

/* SYSTEM also has compact regions, stable names and more. It shows threads if it grows by whole
 * thread objects, beside several times as much in another band for their stacks. */
static bool shows_threads(const Answer *answer)
{
    const Series *system = growing_band(answer, "SYSTEM", true);
    const Series *stacks = growing_band(answer, "SYSTEM", false);
    if (system == NULL || stacks == NULL || system->values == NULL ||
        !rts_census_counts_stacks(&answer->origin) ||
        stacks->peak - stacks->first < LEAST_STACK_PER_THREAD * (system->peak - system->first)) {
        return false;
    }
    bool whole = false;
    for (uint64_t bytes = LEAST_THREAD_BYTES; bytes <= MOST_THREAD_BYTES; bytes += sizeof bytes) {
        whole |= moves_in_steps_of(system, answer->count, bytes);
    }
    return whole && !moves_in_steps_of(system, answer->count, BLOCK_BYTES);
}

/* Thread objects are charged to SYSTEM, and their stacks to whoever started them. */
static void after_cost_centres(Advice *advice, const Answer *answer, const Series *band)
{
    if (is_labelled(band, "PINNED")) {
        band = advice->proxy = growing_band(answer, "PINNED", false);
        advice->end = band == NULL ? END_PINNED : END_NOT_REACHED;
    }
    if (has_filter(answer, "-hr")) {
        advice->end = END_MAKER_NAMED;
    } else if (shows_threads(answer)) {
        advice->end = END_THREADS;
    } else if (is_labelled(band, "SYSTEM")) {
        advice->end = END_SYSTEM;
    } else if (is_labelled(band, "MAIN")) {
        advice->end = END_UNNAMED;
    }
    if (advice->end == END_NOT_REACHED) {
        char *filter = has_logged_name(answer, band) ? filter_on_maker(answer, band) : NULL;
        /* Every stack contains MAIN, so -hCMAIN excludes nothing. It only tells after_retainers to
         * advise no further run. */
        add_run(advice, PURPOSE_HOLDER, BREAKDOWN_RETAINER,
                filter != NULL ? filter : g_strdup("-hCMAIN"));
    }
}

static void after_biography(Advice *advice, const Series *band)
{
    g_autofree char *state = g_ascii_strdown(band != NULL ? band_own_key(&band->name) : "", -1);
    const bool selectable =
        g_strv_contains((const char *const[]){"lag", "use", "drag", "void", NULL}, state);
    add_run(advice, selectable ? PURPOSE_STATE : PURPOSE_MAKER, BREAKDOWN_COST_CENTRE,
            selectable ? filter_of("-hb", state) : NULL);
}

static void after_info_tables(Advice *advice, const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    if (origin->format == FORMAT_HP) {
        add_run(advice, PURPOSE_NAME_IN_EVENTLOG, BREAKDOWN_INFO_TABLE, NULL);
    } else if (band != NULL && band->name.field[FIELD_MODULE] != NULL) {
        add_run(advice, PURPOSE_HOLDER, BREAKDOWN_RETAINER, NULL);
    } else if (origin->names_info_tables) {
        add_run(advice, PURPOSE_MAKER, BREAKDOWN_COST_CENTRE, NULL);
    } else {
        const bool left_out =
            rts_has(origin, 10, 0) == KNOWN_TRUE && rts_log_class_is_off(origin->command, 'I');
        add_run(advice, left_out ? PURPOSE_LOG_NAMES : PURPOSE_SITE, BREAKDOWN_INFO_TABLE, NULL);
    }
}

static void after_other(Advice *advice, const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    const bool selectable = origin->breakdown >= BREAKDOWN_MODULE &&
                            origin->breakdown <= BREAKDOWN_TYPE && has_logged_name(answer, band) &&
                            answer->grouping == GROUP_NONE;
    if (selectable) {
        add_run(
            advice, PURPOSE_MAKER, BREAKDOWN_COST_CENTRE,
            filter_of(breakdown_names(origin->breakdown)->flag, band->name.field[FIELD_LOGGED]));
    } else {
        add_view_or_sites(advice, origin, VIEW_MAKERS);
    }
}

Advice advice_for(const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    const ObjectKind kind = band != NULL ? ghc_object_kind(&band->name) : OBJECT_OTHER;
    const bool misses_stacks =
        band == NULL && answer_misses_heap(answer) && !rts_census_counts_stacks(origin);
    Advice advice = {0};
    if (misses_stacks || (origin->breakdown != BREAKDOWN_COST_CENTRE &&
                          (kind == OBJECT_STACK || kind == OBJECT_THREAD))) {
        look_at_threads(&advice, origin);
    } else if (origin->breakdown == BREAKDOWN_COST_CENTRE) {
        after_cost_centres(&advice, answer, band);
    } else if (origin->breakdown == BREAKDOWN_RETAINER) {
        after_retainers(&advice, answer, band);
    } else if (origin->breakdown == BREAKDOWN_BIOGRAPHY) {
        after_biography(&advice, band);
    } else if (origin->breakdown == BREAKDOWN_INFO_TABLE) {
        after_info_tables(&advice, answer, band);
    } else {
        after_other(&advice, answer, band);
    }
    return advice;
}

Advice advice_for_views(const Origin *origin, ViewSet open)
{
    Advice advice = {0};
    View first = 0;
    while (first < VIEW_OTHER && (open & view_bit(first)) == 0) {
        first++;
    }
    if (first == VIEW_TYPES) {
        add_view(&advice, first);
    } else if (first != VIEW_OTHER) {
        add_view_or_sites(&advice, origin, first);
    }
    return advice;
}

const NextRun *advice_without_rebuild(const Advice *advice, const Origin *build, ViewSet tried)
{
    const bool has[] = {[BUILD_PROFILED] = build->profiling_build,
                        [BUILD_INFO_TABLES] = build->names_info_tables && !build->profiling_build,
                        [BUILD_ANY] = true};
    for (const NextRun *run = advice->runs; run < advice->runs + advice->count; run++) {
        if (has[run->build] && (tried & view_bit(run->view)) == 0) {
            return run;
        }
    }
    return NULL;
}

static bool needs_rebuild(const NextRun *run, const Origin *origin)
{
    if (run->build == BUILD_INFO_TABLES) {
        return run->purpose == PURPOSE_SITE && !origin->names_info_tables;
    }
    return run->build == BUILD_PROFILED && !rts_is_profiled(origin);
}

bool advice_is_snapshot(const Advice *advice, const Origin *origin)
{
    if (advice->count > 0) {
        return origin->format == FORMAT_PROCESS || needs_rebuild(&advice->runs[0], origin);
    }
    return advice->end == END_HOLDER_SYSTEM || advice->end == END_SYSTEM ||
           advice->end == END_PINNED || advice->end == END_UNNAMED;
}

const Series *advice_subject(const Answer *answer)
{
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    g_autoptr(GPtrArray) fallen = answer_bands_with(answer, TREND_ROSE_AND_FELL);
    if (answer_misses_heap(answer) && !rts_census_counts_stacks(&answer->origin)) {
        return NULL;
    }
    if (growing->len > 0) {
        return growing->pdata[0];
    }
    return fallen->len > 0 && !is_growing(answer->growth) ? fallen->pdata[0] : NULL;
}

bool advice_is_due(const Answer *answer)
{
    return advice_subject(answer) != NULL || is_growing(answer_whole_heap(answer).growth) ||
           (answer_misses_heap(answer) && !rts_census_counts_stacks(&answer->origin));
}

void advice_clear(Advice *advice)
{
    for (size_t i = 0; i < advice->count; i++) {
        g_free(advice->runs[i].option);
    }
}

const char *build_name(Build build)
{
    return build == BUILD_PROFILED ? "profiled" : "info-tables";
}
