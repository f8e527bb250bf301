#include "output/page/page_events.h"

#include "analysis/advice/stalls.h"
#include "output/page/page_bands.h"

/* So much of one sort of thing happened at one time. */
typedef struct {
    Nanos time;
    uint64_t sort, amount;
} Happening;

static void add_happening(GArray *all, Happening happening)
{
    if (happening.amount > 0) {
        g_array_append_val(all, happening);
    }
}

static int compare_happenings(const void *left, const void *right)
{
    const int order = compare_by_time(left, right);
    return order != 0 ? order
                      : ORDER(((const Happening *)left)->sort, ((const Happening *)right)->sort);
}

/* Sorts the happenings, and sums those of one sort that fall into one stretch of `quantum`. */
static void merge_happenings(GArray *all, Nanos quantum)
{
    Happening *list = (Happening *)(void *)all->data;
    for (guint i = 0; i < all->len; i++) {
        list[i].time -= list[i].time % quantum;
    }
    g_array_sort(all, compare_happenings);
    guint kept = 0;
    for (guint i = 0; i < all->len; i++) {
        if (kept > 0 && compare_happenings(&list[kept - 1], &list[i]) == 0) {
            list[kept - 1].amount += list[i].amount;
        } else {
            list[kept++] = list[i];
        }
    }
    g_array_set_size(all, kept);
}

/* Writes the members `walls`, `sorts` and `amounts`, and frees `all`. */
static void put_happenings(RunWriter *writer, GArray *all)
{
    const bool fits = all->len <= 4 * writer->most_events;
    writer->thinned |= !fits;
    merge_happenings(all, fits ? 1 : writer->source->profile->end / (writer->most_events / 4) + 1);
    put_member_column(&writer->columns, "walls", all, offsetof(Happening, time));
    put_member_column(&writer->columns, "sorts", all, offsetof(Happening, sort));
    put_member_column(&writer->columns, "amounts", all, offsetof(Happening, amount));
    g_array_unref(all);
}

static GArray *happenings_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Happening));
}

/* A happening's sort is twice the number of the thread's label, and one more if it ends. */
void page_put_threads(RunWriter *writer)
{
    const ThreadLog *log = &writer->source->profile->threads;
    if (log->created.count == 0) {
        return;
    }
    g_autoptr(GHashTable) labels = threads_by_label(log);
    g_autoptr(GArray) bands = threads_bands(log);
    GArray *all = happenings_new();
    const Trace *const traces[] = {&log->created, &log->finished};
    for (size_t side = 0; side < G_N_ELEMENTS(traces); side++) {
        for (TraceCursor step = trace_start(traces[side]); trace_next(&step);) {
            const uint64_t label =
                GPOINTER_TO_UINT(g_hash_table_lookup(labels, GUINT_TO_POINTER(step.reading.value)));
            add_happening(all, (Happening){step.reading.time, 2 * label + side, 1});
        }
    }
    put_open(&writer->columns.json, "threads", '{');
    page_put_groupings(writer, bands);
    put_happenings(writer, all);
    put_close(&writer->columns.json, '}');
}

/* A happening's sort is its SparkKind. */
void page_put_sparks(RunWriter *writer)
{
    const Profile *profile = writer->source->profile;
    if (profile->sparks->len == 0) {
        return;
    }
    GArray *all = happenings_new();
    for (guint i = 0; i < profile->sparks->len; i++) {
        const SparkStep *step = &g_array_index(profile->sparks, SparkStep, i);
        add_happening(all, (Happening){step->time, step->kind, step->count});
    }
    put_open(&writer->columns.json, "sparks", '{');
    put_bool(&writer->columns.json, "exact", profile->sparks_exact);
    put_happenings(writer, all);
    put_close(&writer->columns.json, '}');
}

/* Keeps the highest of each `stride` readings. */
static void keep_highest(GArray *readings, size_t stride)
{
    Reading *list = (Reading *)(void *)readings->data;
    for (size_t i = 0; i < readings->len; i++) {
        if (i % stride == 0 || list[i].value > list[i / stride].value) {
            list[i / stride] = list[i];
        }
    }
    g_array_set_size(readings, (guint)((readings->len + stride - 1) / stride));
}

void page_put_sizes(RunWriter *writer)
{
    const Profile *profile = writer->source->profile;
    JsonWriter *json = &writer->columns.json;
    put_open(json, "gauges", '[');
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        g_autoptr(GArray) readings = trace_sorted(&profile->gauges[gauge]);
        writer->thinned |= readings->len > writer->most_events;
        keep_highest(readings, (MAX(readings->len, 1U) - 1) / writer->most_events + 1);
        put_open(json, NULL, '{');
        put_string(json, "key", GAUGE_NAMES[gauge].key);
        put_string(json, "label", GAUGE_NAMES[gauge].label);
        put_member_column(&writer->columns, "walls", readings, offsetof(Reading, time));
        put_member_column(&writer->columns, "values", readings, offsetof(Reading, value));
        put_close(json, '}');
    }
    put_close(json, ']');
    GArray *all = happenings_new();
    for (TraceCursor step = trace_start(&profile->allocations); trace_next(&step);) {
        add_happening(all, (Happening){step.reading.time, 0, step.reading.value});
    }
    put_open(json, "allocations", '{');
    put_happenings(writer, all);
    put_close(json, '}');
}

static void put_pause_groups(RunWriter *writer, const char *name, const Pauses *pauses)
{
    g_autoptr(GArray) groups = pauses_within(pauses, writer->most_events);
    writer->thinned |= pauses->groups != NULL && groups->len < pauses->groups->len;
    ColumnWriter *columns = &writer->columns;
    put_open(&columns->json, name, '{');
    put_member_column(columns, "walls", groups, offsetof(PauseGroup, time));
    put_member_column(columns, "longest", groups, offsetof(PauseGroup, longest));
    put_member_column(columns, "totals", groups, offsetof(PauseGroup, total));
    put_member_column(columns, "firsts", groups, offsetof(PauseGroup, first));
    put_member_column(columns, "copied", groups, offsetof(PauseGroup, copied));
    put_member_column(columns, "counts", groups, offsetof(PauseGroup, count));
    put_close(&columns->json, '}');
}

void page_put_pauses(RunWriter *writer)
{
    const Profile *profile = writer->source->profile;
    JsonWriter *json = &writer->columns.json;
    size_t generations = MOST_GENERATIONS;
    while (generations > 0 && profile->pauses[generations - 1].groups == NULL) {
        generations--;
    }
    if (generations == 0) {
        return;
    }
    put_open(json, "gc", '{');
    put_open(json, "generations", '[');
    for (size_t i = 0; i < generations; i++) {
        put_pause_groups(writer, NULL, &profile->pauses[i]);
    }
    put_close(json, ']');
    put_pause_groups(writer, "waits", &profile->waits);
    g_autoptr(GArray) idle = idle_collections(profile);
    put_open(json, "idle", '{');
    put_member_column(&writer->columns, "walls", idle, offsetof(LateCollection, time));
    put_member_column(&writer->columns, "lengths", idle, offsetof(LateCollection, length));
    put_close(json, '}');
    put_close(json, '}');
}
