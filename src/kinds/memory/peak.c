#include "kinds/memory/peak.h"

#include <math.h>

static const char SOONER[] = "+RTS -F1.5 collects the old generation sooner than the default of 2, "
                             "at the cost of more major collections";

/* tests/programs/runtime-flags runs each flag on a program of its kind. -Fd is not among them, as
 * it only gives memory back after the peak. */
static const struct {
    const char *key, *name, *flag, *advice;
} USES[USE_COUNT] = {
    [USE_LIVE] = {"live", "live data", NULL, NULL},
    [USE_COPY] = {"copy", "room to copy it", "-c",
                  "+RTS -c compacts the old generation in place, at the cost of far longer major "
                  "pauses"},
    [USE_NURSERY] = {"nursery", "nursery", "-A",
                     "a smaller +RTS -A shrinks it, at the cost of more minor collections"},
    [USE_GARBAGE] = {"garbage", "garbage and slop", "-F", SOONER},
    [USE_FREE] = {"free", "held but free", "-F", SOONER},
    [USE_RETURNED] = {"returned", "given back but still resident",
                      "--disable-delayed-os-memory-return",
                      "the system takes those pages when it needs them; +RTS "
                      "--disable-delayed-os-memory-return makes it take them at once"},
    [USE_OUTSIDE] = {"outside", "outside the heap", NULL,
                     "no +RTS flag changes that, since it comes from malloc, as in C libraries"},
};

/* A collection logs its sizes just after the instant that stands for it. */
static const Nanos LOGGING_TIME = 500 * UINT64_C(1000);

static uint64_t highest_until(const Trace *trace, Nanos time)
{
    uint64_t highest = 0;
    for (TraceCursor step = trace_start(trace); trace_next(&step);) {
        if (step.reading.time <= time + LOGGING_TIME) {
            highest = MAX(highest, step.reading.value);
        }
    }
    return highest;
}

PeakFacts peak_facts(const Profile *profile, Nanos time)
{
    return (PeakFacts){profile->process.allocation_area * MAX(profile->process.capabilities, 1U),
                       highest_until(&profile->copied, time),
                       highest_until(&profile->gauges[GAUGE_HEAP], time)};
}

void peak_facts_put(const PeakFacts *facts, JsonWriter *json)
{
    put_count(json, "nursery", facts->nursery);
    put_count(json, "most_copied", facts->copied);
    put_count(json, "largest_heap", facts->largest);
}

/* JSON from 1.x does not say what was copied, and took it to be all live data. */
PeakFacts peak_facts_stored(const Answer *answer, const json_t *object)
{
    if (json_object_get(object, "most_copied") == NULL) {
        return (PeakFacts){member_count(object, "nursery"), answer->runtime.live,
                           answer->runtime.heap_size};
    }
    return (PeakFacts){member_count(object, "nursery"), member_count(object, "most_copied"),
                       member_count(object, "largest_heap")};
}

static uint64_t take(uint64_t *from, uint64_t wanted)
{
    const uint64_t taken = MIN(*from, wanted);
    *from -= taken;
    return taken;
}

/* Large, pinned and compact objects are never copied, so only what was copied needs room. The heap
 * size is logged after a collection, which may by then have given that room back. */
Peak peak_of(const Answer *answer, const PeakFacts *facts)
{
    Peak peak = {.profiles = answer->overlays->len > 0};
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *line = series_at(answer->bands, i);
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            if (g_str_equal(band_key(&line->name), GAUGE_NAMES[gauge].key)) {
                peak.gauges[gauge] = line->values[answer_peak_index(answer)];
            }
        }
    }
    uint64_t heap = peak.gauges[GAUGE_HEAP];
    uint64_t blocks = peak.gauges[GAUGE_BLOCKS];
    uint64_t beyond = heap > 0 ? answer->peak - MIN(answer->peak, heap) : 0;
    peak.uses[USE_RETURNED] = take(&beyond, facts->largest - MIN(facts->largest, heap));
    peak.uses[USE_COPY] = take(&beyond, facts->copied);
    peak.uses[USE_OUTSIDE] = beyond;
    peak.uses[USE_LIVE] = take(&heap, peak.gauges[GAUGE_LIVE]);
    peak.uses[USE_NURSERY] = take(&heap, facts->nursery);
    take(&blocks, peak.uses[USE_LIVE] + peak.uses[USE_NURSERY]);
    peak.uses[USE_GARBAGE] = take(&heap, blocks);
    peak.uses[USE_COPY] +=
        take(&heap, MIN(facts->copied - peak.uses[USE_COPY], peak.uses[USE_LIVE]));
    peak.uses[USE_FREE] = heap;
    return peak;
}

/* Returns the name of `use`. Without GAUGE_BLOCKS, garbage cannot be told from free memory. */
static const char *name_of(const Peak *peak, MemoryUse use)
{
    return use == USE_FREE && peak->gauges[GAUGE_BLOCKS] == 0 ? "garbage or free" : USES[use].name;
}

/* Returns the largest use other than live data. */
static MemoryUse largest_use(const Peak *peak)
{
    return USE_COPY + (MemoryUse)values_highest_index(peak->uses + USE_COPY, USE_COUNT - USE_COPY);
}

char *peak_in_words(const Answer *answer, const Peak *peak)
{
    g_autoptr(GString) parts = g_string_new(NULL);
    for (MemoryUse use = 0; use < USE_COUNT; use++) {
        if (peak->uses[use] > 0) {
            text_join_printf(parts, " + ", "%s %s",
                             show_value(&answer->notation, (double)peak->uses[use]).text,
                             name_of(peak, use));
        }
    }
    return parts->len > 0
               ? g_strdup_printf("%s at %s = %s",
                                 show_value(&answer->notation, (double)answer->peak).text,
                                 show_moment(&answer->notation, answer->peak_time).text, parts->str)
               : NULL;
}

char *peak_advice(const Peak *peak)
{
    const MemoryUse use = largest_use(peak);
    if (peak->uses[use] == 0) {
        return NULL;
    }
    return g_strdup_printf("Beside live data, the largest part is “%s”: %s%s", name_of(peak, use),
                           USES[use].advice,
                           use == USE_COPY && !peak->profiles
                               ? "; --nonmoving-gc also avoids the copy, but fragments the heap"
                               : "");
}

void peak_tabulate(const Answer *answer, const Peak *peak, GPtrArray *tables)
{
    Table *table = tables_add(tables);
    table_columns(table, "lrr", (const char *const[]){"at the peak", "size", "share"});
    for (MemoryUse use = 0; use < USE_COUNT; use++) {
        if (peak->uses[use] > 0) {
            table_cell(table, name_of(peak, use));
            table_cell(table, show_value(&answer->notation, (double)peak->uses[use]).text);
            table_cell(table,
                       show_percent((double)peak->uses[use] / (double)MAX(answer->peak, 1U)).text);
        }
    }
}

void peak_put(const Answer *answer, const Peak *peak, JsonWriter *json)
{
    g_autofree char *advice = peak_advice(peak);
    put_open(json, "at_peak", '{');
    put_number(json, "time_s", answer_seconds(answer)[answer_peak_index(answer)], 9);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        put_number(json, GAUGE_NAMES[gauge].key,
                   peak->gauges[gauge] > 0 || gauge == GAUGE_LIVE ? (double)peak->gauges[gauge]
                                                                  : (double)NAN,
                   0);
    }
    put_open(json, "parts", '{');
    for (MemoryUse use = 0; use < USE_COUNT; use++) {
        put_count(json, USES[use].key, peak->uses[use]);
    }
    put_close(json, '}');
    put_string(json, "flag", advice != NULL ? USES[largest_use(peak)].flag : NULL);
    put_string(json, "advice", advice);
    put_close(json, '}');
}
