/* What each ticky counter allocates, and how often it is entered. */
#include "analysis/bands/stacking.h"
#include "kinds/fields.h"
#include "kinds/tables.h"

typedef struct {
    uint64_t entries, allocd;
    bool defined; /* whether the arity and kinds are known */
    uint16_t arity;
    const char *argument_kinds;
} TickyFigures;

typedef struct {
    const Groups *groups;
    TickyFigures *figures;
    Tick tick;
} Summing;

static void sum_row(void *context, size_t row G_GNUC_UNUSED, const Entry *entries, size_t count)
{
    const Summing *summing = context;
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = summing->groups->of_band[entries[i].band];
        if (group != NO_GROUP) {
            TickyFigures *figures = &summing->figures[group];
            *(summing->tick == TICK_ENTRIES ? &figures->entries : &figures->allocd) +=
                entries[i].value;
        }
    }
}

/* Returns the figures of each group. Counters that are merged have no single arity. */
static TickyFigures *sum_figures(const Profile *profile, const Stacking *stacking,
                                 const Answer *answer)
{
    const Groups *groups = stacking->selection.groups;
    Summing summing = {groups, g_new0(TickyFigures, groups->names->len), TICK_ENTRIES};
    for (guint i = 0; answer->grouping == GROUP_NONE && i < profile->ticky_counters->len; i++) {
        const TickyCounter *counter = &g_array_index(profile->ticky_counters, TickyCounter, i);
        if (groups->of_band[i] != NO_GROUP) {
            summing.figures[groups->of_band[i]] = (TickyFigures){
                .defined = counter->defined,
                .arity = counter->arity,
                .argument_kinds = counter->argument_kinds,
            };
        }
    }
    for (; summing.tick <= TICK_ALLOCD; summing.tick++) {
        samples_visit(profile->ticks[summing.tick], stacking->selection.first_row,
                      stacking->selection.first_row + answer->count, sum_row, &summing);
    }
    return summing.figures;
}

static void measure_intervals(const Timeline *timeline, const Stacking *stacking, Answer *answer)
{
    const Row *rows = samples_rows(stacking->selection.samples);
    double start = 0;
    if (stacking->selection.first_row > 0) {
        start = clock_reading(timeline->clock, rows[stacking->selection.first_row - 1].time);
    }
    answer->intervals = g_new(double, answer->count);
    for (size_t i = 0; i < answer->count; i++) {
        answer->intervals[i] = answer->times[i] - start;
        start = answer->times[i];
    }
}

/* Returns the band's figures. For the remainder, they are the sums over the folded bands. */
static TickyFigures figures_of(const Answer *answer, const Series *band)
{
    const TickyFigures *by_group = answer->details;
    if (band->group != NO_GROUP) {
        return by_group[band->group];
    }
    TickyFigures sums = {0};
    for (guint i = 0; i < answer->folded->len; i++) {
        sums.entries += by_group[series_at(answer->folded, i)->group].entries;
        sums.allocd += by_group[series_at(answer->folded, i)->group].allocd;
    }
    return sums;
}

static void name_ticky(Answer *answer)
{
    uint64_t bytes = 0;
    uint64_t entries = 0;
    for (guint i = 0; i < answer->bands->len; i++) {
        bytes += series_at(answer->bands, i)->total;
        entries += figures_of(answer, series_at(answer->bands, i)).entries;
    }
    answer->subject = "allocation by ticky counter";
    answer->headline =
        text_keep_printf(answer->text, "%s allocated · %s · %s · %s",
                         show_value(&answer->notation, (double)bytes).text,
                         show_counted(entries, "entry", "entries").text,
                         show_counted(answer->band_count, "counter", "counters").text,
                         show_counted(answer->count, "sample", "samples").text);
}

/* Fills the answer's bands. A counter that allocates nothing is still listed if it was entered. */
static bool stack_counters(const Profile *profile, Stacking stacking, Answer *answer,
                           GError **error)
{
    const guint count = stacking.selection.groups->names->len;
    const TickyFigures *figures = answer->details = sum_figures(profile, &stacking, answer);
    answer->free_details = g_free;
    g_autofree bool *active = g_new(bool, count);
    for (guint i = 0; i < count; i++) {
        active[i] = figures[i].entries + figures[i].allocd > 0;
    }
    stacking.always_listed = active;
    if (!stacking_fill(&stacking, answer, error)) {
        return false;
    }
    name_ticky(answer);
    return true;
}

static const char *why_no_samples(const Profile *profile)
{
    if (profile->ticky_defined) {
        return "it defines ticky counters but holds no sample of them; run with a shorter "
               "interval, such as +RTS -lT -i0.001";
    }
    return profile->origin.before_9_2
               ? "it holds no ticky samples, which its GHC cannot log; build with GHC 9.2 or later "
                 "and -ticky, and run with +RTS -lT"
               : "it holds no ticky samples; build with -ticky (GHC 9.2 or later), and give the "
                 "eventlog of +RTS -lT";
}

static bool ticky_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    const Profile *profile = timeline->profile;
    const GArray *counters = profile->ticky_counters;
    Stacking stacking = {.selection.samples = profile->ticks[TICK_ALLOCATED],
                         .query = timeline->query};
    if (samples_entry_count(stacking.selection.samples) +
            samples_entry_count(profile->ticks[TICK_ENTRIES]) ==
        0) {
        return error_set(error, ERROR_NO_DATA, "%s", why_no_samples(profile));
    }
    if (!timeline_take_rows(timeline, stacking.selection.samples, "ticky sample", answer,
                            &stacking.selection.first_row, error)) {
        return false;
    }
    measure_intervals(timeline, &stacking, answer);
    g_autofree const Band **bands = g_new(const Band *, counters->len);
    for (guint i = 0; i < counters->len; i++) {
        bands[i] = &g_array_index(counters, TickyCounter, i).band;
    }
    g_autoptr(Groups) groups = groups_new(bands, counters->len, timeline->query, answer, error);
    if (groups == NULL) {
        return false;
    }
    if (!profile->ticky_defined) {
        answer_warn(answer, WARNING_TICKY_UNNAMED, NULL);
    }
    stacking.selection.groups = groups;
    return stack_counters(profile, stacking, answer, error);
}

static bool ticky_restore(const json_t *root, Answer *answer)
{
    const json_t *intervals = json_object_get(root, "intervals_s");
    TickyFigures *figures = answer->details =
        g_new(TickyFigures, answer->bands->len + answer->folded->len);
    answer->free_details = g_free;
    answer->intervals = g_new(double, answer->count);
    for (size_t i = 0; i < answer->count; i++) {
        answer->intervals[i] =
            CLAMP(json_number_value(json_array_get(intervals, i)), 0, answer->times[i]);
    }
    for (guint group = 0; group < answer->bands->len + answer->folded->len; group++) {
        const bool folded = group >= answer->bands->len;
        const guint index = group - (folded ? answer->bands->len : 0);
        const json_t *object =
            json_array_get(json_object_get(root, folded ? "folded" : "bands"), index);
        Series *series = series_at(folded ? answer->folded : answer->bands, index);
        const char *kinds = text_keep(answer->text, member_text(object, "argument_kinds"));
        series->group = group;
        series->total = member_count(object, "allocated");
        figures[group] =
            (TickyFigures){member_count(object, "entries"), member_count(object, "allocd"),
                           kinds != NULL, (uint16_t)member_count(object, "arity"), kinds};
    }
    name_ticky(answer);
    return json_array_size(intervals) == answer->count;
}

static Shown ticky_cell(const Answer *answer, const Series *band, size_t column)
{
    const TickyFigures ticky = figures_of(answer, band);
    if (column == 0 || column == 3) {
        return show_value(&answer->notation, (double)(column == 0 ? band->total : ticky.allocd));
    }
    if (column == 1) {
        return show_count(ticky.entries);
    }
    if (column == 2 && ticky.entries > 0) {
        return show_value(&answer->notation, (double)band->total / (double)ticky.entries);
    }
    if (column == 4 && ticky.defined) {
        return show_count(ticky.arity);
    }
    g_autofree char *printable =
        text_printable(column == 5 && ticky.defined ? ticky.argument_kinds : "");
    g_autofree char *kinds = text_abridge(printable, 10);
    return shown("%s", kinds);
}

static void ticky_sketch(const Answer *answer G_GNUC_UNUSED, Sketch *sketch)
{
    sketch->unit = UNIT_BYTES_PER_SECOND;
    sketch->quantity = "allocation";
}

static void put_counter(const Answer *answer, const Series *series, JsonWriter *json)
{
    const TickyFigures ticky = figures_of(answer, series);
    put_count(json, "allocated", series->total);
    put_count(json, "entries", ticky.entries);
    if (ticky.entries > 0) {
        put_number(json, "bytes_per_entry", (double)series->total / (double)ticky.entries, 2);
    }
    put_count(json, "allocd", ticky.allocd);
    if (ticky.defined) {
        put_count(json, "arity", ticky.arity);
        put_string(json, "argument_kinds", ticky.argument_kinds);
    }
}

static void ticky_fields(const Answer *answer, JsonWriter *json)
{
    put_series_fields(answer, "bytes", put_counter, json);
}

static const BandColumns COLUMNS = {
    "counter",
    (const char *const[]){"allocated", "entries", "per entry", "allocd", "arity", "kinds", NULL}, 2,
    ticky_cell};

const ChartKind TICKY_CHART = {
    .name = "ticky",
    .needs = PART_TICKY,
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_RANKING | SCOPE_AXES | SCOPE_STYLE | SCOPE_COLOURS,
    .needs_seconds = true,
    .columns = &COLUMNS,
    .answer = ticky_answer,
    .restore = ticky_restore,
    .sketch = ticky_sketch,
    .tabulate = tabulate_bands,
    .put_fields = ticky_fields,
    .put_rows = put_rows_by_label,
    .report_lead = "Ticky",
};
