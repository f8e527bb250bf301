/* Running totals of what became of sparks. */
#include "kinds/fields.h"
#include "kinds/tables.h"
#include "profile/rts.h"

enum { LISTED_CAPABILITIES = 16 };

typedef struct {
    uint16_t capability;
    uint64_t counts[SPARK_KIND_COUNT];
} SparkTally;

typedef struct {
    bool exact;      /* every spark was logged */
    GArray *tallies; /* one for each capability */
} SparkFacts;

typedef enum {
    FATE_REMAINING,
    FATE_OVERFLOWED,
    FATE_DUD,
    FATE_COLLECTED,
    FATE_FIZZLED,
    FATE_CONVERTED,
    FATE_COUNT,
} Fate;

/* In legend order. "converted" is last, so that it lies on the axis, where it is easy to read. */
static const struct {
    const char *key, *label, *meaning;
} FATES[FATE_COUNT] = {
    {"remaining", "in the pool", "still waiting to run"},
    {"overflowed", "overflowed", "dropped: the pool was full"},
    {"dud", "dud", "already evaluated when sparked"},
    {"gc", "collected", "never needed"},
    {"fizzled", "fizzled", "evaluated by other code first"},
    {"converted", "converted", "run in parallel"},
};

typedef struct {
    double time;
    uint64_t counts[FATE_COUNT];
} Instant;

static const char *const KIND_NAMES[SPARK_KIND_COUNT] = {"created", "dud",     "overflowed", "run",
                                                         "stolen",  "fizzled", "gc"};

static const Fate FATE_OF_KIND[SPARK_KIND_COUNT] = {
    [SPARK_CREATED] = FATE_REMAINING,     [SPARK_DUD] = FATE_DUD,
    [SPARK_OVERFLOWED] = FATE_OVERFLOWED, [SPARK_RUN] = FATE_CONVERTED,
    [SPARK_STOLEN] = FATE_CONVERTED,      [SPARK_FIZZLED] = FATE_FIZZLED,
    [SPARK_COLLECTED] = FATE_COLLECTED,
};

static void tally_step(GArray *tallies, const SparkStep *step)
{
    guint index = 0;
    while (index < tallies->len &&
           g_array_index(tallies, SparkTally, index).capability < step->capability) {
        index++;
    }
    if (index == tallies->len ||
        g_array_index(tallies, SparkTally, index).capability != step->capability) {
        const SparkTally fresh = {.capability = step->capability};
        g_array_insert_val(tallies, index, fresh);
    }
    g_array_index(tallies, SparkTally, index).counts[step->kind] += step->count;
}

/* Returns an array of Instant, and fills `tallies`. Fates count from the window's start, but the
 * pool includes earlier sparks. The pool is clamped at 0, since a spark's theft can be logged
 * before its creation. */
static GArray *count_fates(const Timeline *timeline, GArray *tallies)
{
    const GArray *steps = timeline->profile->sparks;
    GArray *instants = g_array_new(FALSE, FALSE, sizeof(Instant));
    Instant now = {.time = -1};
    int64_t pool = 0;
    for (guint i = 0; i < steps->len; i++) {
        const SparkStep *step = &g_array_index(steps, SparkStep, i);
        const Fate fate = FATE_OF_KIND[step->kind];
        if (fate != FATE_DUD && fate != FATE_OVERFLOWED) {
            pool += fate == FATE_REMAINING ? (int64_t)step->count : -(int64_t)step->count;
        }
        const double time = clock_reading(timeline->clock, step->time);
        if (!timeline_holds(timeline, time)) {
            continue;
        }
        tally_step(tallies, step);
        g_array_set_size(instants, instants->len + (time > now.time ? 1 : 0));
        now.time = time;
        now.counts[fate] += step->count;
        now.counts[FATE_REMAINING] = (uint64_t)MAX(pool, 0);
        g_array_index(instants, Instant, instants->len - 1) = now;
    }
    return instants;
}

static void fill_fates(Answer *answer, const Instant *instants)
{
    for (size_t i = 0; i < answer->count; i++) {
        answer->times[i] = instants[i].time;
    }
    g_autofree double *weights = answer_weights(answer);
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        uint64_t *values = g_new(uint64_t, answer->count);
        for (size_t i = 0; i < answer->count; i++) {
            values[i] = instants[i].counts[fate];
            answer->totals[i] += values[i];
        }
        const Band name = band_named(FATES[fate].key, FATES[fate].label, FATES[fate].meaning);
        answer_add_band(answer, name, values, weights)->total =
            instants[answer->count - 1].counts[fate];
    }
    answer->band_count = FATE_COUNT;
    answer_measure_totals(answer, weights);
}

static void free_facts(void *facts)
{
    g_array_unref(((SparkFacts *)facts)->tallies);
    g_free(facts);
}

static void name_sparks(Answer *answer, bool exact)
{
    const uint64_t all = answer->totals[answer->count - 1];
    const uint64_t converted = series_at(answer->bands, FATE_CONVERTED)->total;
    answer->subject = "the fate of sparks";
    answer->headline = text_keep_printf(
        answer->text, "%s · %s converted (%s) · %s", show_counted(all, "spark", "sparks").text,
        show_count(converted).text, show_percent((double)converted / (double)MAX(all, 1U)).text,
        exact ? "every spark logged" : "sampled at each GC");
}

static bool sparks_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    const GArray *steps = timeline->profile->sparks;
    if (steps->len == 0) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 'p');
        return error_set(error, ERROR_NO_DATA, "it holds no sparks: %s",
                         text_or(why, answer->origin.threaded
                                          ? "the program made none; they come from par"
                                          : "build a program that uses par with -threaded, and run "
                                            "it with +RTS -N -l, or -lf to log every spark"));
    }
    const SparkFacts facts = {timeline->profile->sparks_exact,
                              g_array_new(FALSE, FALSE, sizeof(SparkTally))};
    answer->details = g_memdup2(&facts, sizeof facts);
    answer->free_details = free_facts;
    g_autoptr(GArray) instants = count_fates(timeline, facts.tallies);
    if (instants->len == 0) {
        return timeline_fail_empty(timeline, answer, "spark",
                                   g_array_index(steps, SparkStep, 0).time,
                                   g_array_index(steps, SparkStep, steps->len - 1).time, error);
    }
    if (timeline->from == 0 && g_array_index(instants, Instant, 0).time > 0) {
        const Instant start = {0}; /* a short run may be sampled only at its end */
        g_array_prepend_val(instants, start);
    }
    answer_set_count(answer, instants->len);
    fill_fates(answer, &g_array_index(instants, Instant, 0));
    if (timeline->profile->spark_quantum > 0) {
        answer_note(answer, NOTE_SPARKS_ROUNDED,
                    show_seconds((double)timeline->profile->spark_quantum / NANOS_PER_SECOND).text);
    }
    name_sparks(answer, facts.exact);
    return true;
}

static bool sparks_restore(const json_t *root, Answer *answer)
{
    const json_t *capabilities = json_object_get(root, "capabilities");
    const SparkFacts facts = {json_is_true(json_object_get(root, "exact")),
                              g_array_new(FALSE, FALSE, sizeof(SparkTally))};
    answer->details = g_memdup2(&facts, sizeof facts);
    answer->free_details = free_facts;
    for (size_t i = 0; i < json_array_size(capabilities); i++) {
        const json_t *object = json_array_get(capabilities, i);
        SparkTally tally = {.capability = (uint16_t)member_count(object, "capability")};
        for (SparkKind kind = 0; kind < SPARK_KIND_COUNT; kind++) {
            tally.counts[kind] = member_count(
                object, kind == SPARK_RUN && !facts.exact ? "converted" : KIND_NAMES[kind]);
        }
        g_array_append_val(facts.tallies, tally);
    }
    if (answer->bands->len != FATE_COUNT) {
        return false;
    }
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        series_at(answer->bands, fate)->total =
            series_at(answer->bands, fate)->values[answer->count - 1];
    }
    name_sparks(answer, facts.exact);
    return true;
}

static Shown sparks_cell(const Answer *answer, const Series *band, size_t column)
{
    const uint64_t all = MAX(answer->totals[answer->count - 1], 1U);
    return column == 0 ? show_count(band->total) : show_percent((double)band->total / (double)all);
}

static Shown show_tally(const SparkFacts *facts, const SparkTally *tally)
{
    const Shown run = show_count(tally->counts[SPARK_RUN]);
    return facts->exact
               ? shown("%s run, %s stolen", run.text, show_count(tally->counts[SPARK_STOLEN]).text)
               : shown("%s converted", run.text);
}

static void sparks_sketch(const Answer *answer, Sketch *sketch)
{
    static const FixedColour COLOURS[] = {{"remaining", 0x92C5F5, 3},
                                          {"overflowed", 0xE8604C, 4},
                                          {"dud", 0xC9B6F2, 5},
                                          {"gc", 0x9C6643, 6},
                                          {"fizzled", 0xF2B134, 7},
                                          {"converted", 0x1C7C8C, 0},
                                          {0}};
    const SparkFacts *facts = answer->details;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(facts->tallies->len, (guint)LISTED_CAPABILITIES); i++) {
        const SparkTally *tally = &g_array_index(facts->tallies, SparkTally, i);
        text_join_printf(text, " · ", "%s %u: %s", i == 0 ? "Capability" : "capability",
                         tally->capability, show_tally(facts, tally).text);
    }
    text_join(text, " · ", facts->tallies->len > LISTED_CAPABILITIES ? "…" : NULL);
    sketch->aside = text_keep(sketch->text, text->str);
    sketch->unit = UNIT_COUNT;
    sketch->quantity = "sparks";
    sketch->stepped = facts->exact;
    sketch->fixed_colours = COLOURS;
}

static void sparks_tabulate(const Answer *answer, const BandColumns *columns, GPtrArray *tables)
{
    const SparkFacts *facts = answer->details;
    tabulate_bands(answer, columns, tables);
    Table *table = tables_add(tables);
    table_columns(table, "rl", (const char *const[]){"capability", "sparks"});
    for (guint i = 0; i < facts->tallies->len; i++) {
        const SparkTally *tally = &g_array_index(facts->tallies, SparkTally, i);
        table_cell(table, show_count(tally->capability).text);
        table_cell(table, show_tally(facts, tally).text);
    }
}

static void sparks_fields(const Answer *answer, JsonWriter *json)
{
    const SparkFacts *facts = answer->details;
    put_series_fields(answer, "sparks", NULL, json);
    put_bool(json, "exact", facts->exact);
    put_open(json, "capabilities", '[');
    for (guint i = 0; i < facts->tallies->len; i++) {
        const SparkTally *tally = &g_array_index(facts->tallies, SparkTally, i);
        put_open(json, NULL, '{');
        put_count(json, "capability", tally->capability);
        put_count(json, "converted", tally->counts[SPARK_RUN] + tally->counts[SPARK_STOLEN]);
        for (SparkKind kind = 0; kind < SPARK_KIND_COUNT; kind++) {
            if (facts->exact || (kind != SPARK_RUN && kind != SPARK_STOLEN)) {
                put_count(json, KIND_NAMES[kind], tally->counts[kind]);
            }
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

static const BandColumns COLUMNS = {"band", (const char *const[]){"sparks", "share", NULL}, 2,
                                    sparks_cell};

const ChartKind SPARKS_CHART = {
    .name = "sparks",
    .needs = PART_SPARKS,
    .accepts = SCOPE_TIME | SCOPE_AXES | SCOPE_STYLE,
    .needs_seconds = true,
    .columns = &COLUMNS,
    .answer = sparks_answer,
    .restore = sparks_restore,
    .sketch = sparks_sketch,
    .tabulate = sparks_tabulate,
    .put_fields = sparks_fields,
    .put_rows = put_rows_by_key,
    .report_lead = "Sparks",
};
