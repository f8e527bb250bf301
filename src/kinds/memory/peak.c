#include "kinds/memory/peak.h"

#include "profile/rts.h"

#include <math.h>

static const struct {
    const char *key, *name, *flag, *advice;
} USES[USE_COUNT] = {
    [USE_LIVE] = {"live", "live data", NULL, NULL},
    [USE_COPY] = {"copy", "room to copy it", "-c",
                  "+RTS -c compacts the old generation in place, at the cost of far longer major "
                  "pauses; --nonmoving-gc does not copy it either, but fragments it"},
    [USE_NURSERY] = {"nursery", "nursery", "-A",
                     "a smaller +RTS -A shrinks it, at the cost of more minor collections"},
    [USE_GARBAGE] = {"garbage", "garbage and slop", "-F",
                     "+RTS -F1.5 collects the old generation sooner than the default of 2, at the "
                     "cost of more major collections"},
    [USE_FREE] =
        {"free", "held but free", "-Fd",
         "+RTS -Fd1 gives it back to the system sooner, at the cost of asking for it again"},
    [USE_OUTSIDE] = {"outside", "outside the heap", NULL,
                     "no flag of the runtime changes that: it is from malloc, as in C libraries"},
};

static uint64_t take(uint64_t *from, uint64_t wanted)
{
    const uint64_t taken = MIN(*from, wanted);
    *from -= taken;
    return taken;
}

static bool copies_old_data(const Origin *origin)
{
    static const char *const FLAGS[] = {"--nonmoving-gc", "-xn", "-c"};
    bool copies = true;
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
        g_autofree char *option = rts_option(origin->command, FLAGS[i]);
        copies &= g_strcmp0(option, FLAGS[i]) != 0;
    }
    return copies;
}

Peak peak_of(const Answer *answer, uint64_t nursery)
{
    Peak peak = {.fragmented = answer->remarks[REMARK_FRAGMENTED].made};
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
    peak.uses[USE_OUTSIDE] = heap > 0 ? answer->peak - MIN(answer->peak, heap) : 0;
    peak.uses[USE_LIVE] = take(&heap, peak.gauges[GAUGE_LIVE]);
    peak.uses[USE_NURSERY] = take(&heap, nursery);
    take(&blocks, peak.uses[USE_LIVE] + peak.uses[USE_NURSERY]);
    peak.uses[USE_GARBAGE] = take(&heap, blocks);
    peak.uses[USE_COPY] = take(&heap, copies_old_data(&answer->origin) ? peak.uses[USE_LIVE] : 0);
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

/* Returns the use whose advice to give. A log without GAUGE_BLOCKS is from before GHC 9.2, which
 * has no -Fd, so free memory gets the advice for garbage. */
static MemoryUse remedy_for(const Peak *peak)
{
    const MemoryUse use = largest_use(peak);
    return use == USE_FREE && peak->gauges[GAUGE_BLOCKS] == 0 ? USE_GARBAGE : use;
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

    return peak->uses[use] > 0 && !peak->fragmented
               ? g_strdup_printf("Beside live data, the largest part is “%s”: %s",
                                 name_of(peak, use), USES[remedy_for(peak)].advice)
               : NULL;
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
    put_string(json, "flag", advice != NULL ? USES[remedy_for(peak)].flag : NULL);
    put_string(json, "advice", advice);
    put_close(json, '}');
}
