#include "heap/snapshot.h"

#include "base/units.h"
#include "heap/fold/rows.h"
#include "heap/graph/walk.h"
#include "heap/image/copying.h"
#include "heap/image/moment.h"

/* How many bytes we need for each that is copied: the copy, the graph, and the work on that. */
enum { ROOM_PER_BYTE = 3 };
/* In microseconds. A clean moment is waited for briefly, and a usable one for longer. A major
 * collection of a large heap may take many seconds. */
enum {
    BETWEEN_TRIES = 700,
    BETWEEN_STILL_TRIES = 20, /* for a process that may be stopped at will */
    WAIT_FOR_CLEAN = 10000,
    WAIT_FOR_USABLE = 200000,
    LONGEST_NAP = 50000,
    WAIT_IN_ALL = 60000000
};
enum { MOST_COPIES = 6 };

struct HeapReader {
    const ProcessView *view;
    unsigned threads;
    uint64_t room;
    Image *image; /* NULL until the heap has been found */
    Names *names;
    Graph *graph;
    double paused;
    bool keeps_still;
    Holders *holders; /* found while the process was kept still, and not yet asked for */
};

/* One attempt to hold the process and copy its heap. */
typedef struct {
    HeapReader *reader;
    Moment least; /* the worst moment that will do */
    bool lasting;
    CopyResult result;
} Try;

HeapReader *heap_reader_new(const ProcessView *view, unsigned threads, uint64_t room)
{
    return g_memdup2(&(HeapReader){view, threads, room, .image = NULL}, sizeof(HeapReader));
}

void heap_reader_free(HeapReader *reader)
{
    g_clear_pointer(&reader->graph, graph_free);
    holders_free(reader->holders);
    g_clear_pointer(&reader->names, names_free);
    g_clear_pointer(&reader->image, image_free);
    g_free(reader);
}

void heap_reader_keep_still(HeapReader *reader, bool still)
{
    reader->keeps_still = still;
}

static bool fail_gone(GError **error)
{
    return error_set(error, ERROR_NO_DATA, "it ended before its heap was read");
}

static bool fail_too_large(const HeapReader *reader, GError **error)
{
    const uint64_t bytes = reader->image->blocks.map.to_copy;
    return error_set(error, ERROR_INPUT,
                     "its heap of %s takes about %s to read, and %s is free; free some memory, or "
                     "raise the container's limit",
                     show_bytes((double)bytes).text, show_bytes((double)bytes * ROOM_PER_BYTE).text,
                     show_bytes((double)reader->room).text);
}

static bool find_heap(HeapReader *reader, GError **error)
{
    const GArray *regions = reader->view->regions(reader->view->context);
    const uint64_t heap = blocks_find_heap(reader->view, regions);
    if (regions->len == 0) {
        fail_gone(error);
        return false;
    }
    if (heap == 0) {
        error_set(error, ERROR_NO_DATA,
                  "it has no GHC heap, so it is not a Haskell program; if it is a script or a "
                  "launcher, give the id of the program that it started");
        return false;
    }
    reader->image = image_new(heap);
    reader->names = names_new(reader->view, reader->image->segments);
    return true;
}

/* Does all that can be done while the process still runs, unless it is not to run on unseen. */
static bool prepare(HeapReader *reader, GError **error)
{
    Blocks *blocks = &reader->image->blocks;
    if (!image_survey(reader->image, reader->view)) {
        return reader->image->regions->len > 0 || fail_gone(error);
    }
    return (blocks->map.to_copy * ROOM_PER_BYTE <= reader->room &&
            (reader->keeps_still || blocks_reserve(blocks, reader->threads))) ||
           fail_too_large(reader, error);
}

static void copy_if_timely(void *context, const Standstill *standstill)
{
    Try *try = context;
    HeapReader *reader = try->reader;
    try->lasting = standstill->lasting;
    if (standstill->lasting || moment_judge(reader->view, standstill) >= try->least) {
        try->result = image_copy(reader->image, reader->view, standstill);
    }
    if (try->result == COPY_DONE && reader->keeps_still) {
        reader->graph = walk_image(reader->image);
        if (reader->graph != NULL && reader->graph->faults == 0) {
            reader->holders = heap_reader_holders(reader, NULL);
        }
    }
}

static Moment least_after(int64_t waited)
{
    if (waited < WAIT_FOR_CLEAN) {
        return MOMENT_CLEAN;
    }
    return waited < WAIT_FOR_USABLE ? MOMENT_USABLE : MOMENT_DOUBTFUL;
}

/* Retries while the result is COPY_UNTIMELY, up to WAIT_IN_ALL, and leaves the last attempt in
 * *try. False only if the process cannot be held. */
static bool copy_heap(HeapReader *reader, Try *try, GError **error)
{
    const int64_t start = g_get_monotonic_time();
    const int64_t shortest_nap = reader->keeps_still ? BETWEEN_STILL_TRIES : BETWEEN_TRIES;
    for (int64_t waited = 0;; waited = g_get_monotonic_time() - start) {
        *try = (Try){reader, least_after(waited), false, COPY_UNTIMELY};
        if (!reader->view->hold(reader->view->context, copy_if_timely, try, &reader->paused,
                                error)) {
            return false;
        }
        if (try->result != COPY_UNTIMELY || try->lasting || waited > WAIT_IN_ALL) {
            return true;
        }
        g_usleep((gulong)CLAMP(waited / 16, shortest_nap, LONGEST_NAP));
    }
}

static bool explain_failure(const HeapReader *reader, const Try *try, GError **error)
{
    if (reader->view->regions(reader->view->context)->len == 0) {
        return fail_gone(error);
    }
    if (try->result == COPY_UNKNOWN_LAYOUT) {
        return error_set(
            error, ERROR_INPUT,
            "its runtime has a memory layout that hp2chart does not know (it knows those of GHC "
            "8.10 to 9.10); run it with +RTS -hT -l, and chart the eventlog");
    }
    if (try->lasting) {
        return error_set(error, ERROR_NO_DATA,
                         "it is stopped in the middle of a change to its heap; let it go on with "
                         "kill -CONT, and try again");
    }
    if (try->result == COPY_NO_THREADS) {
        return error_set(error, ERROR_NO_DATA,
                         "it has no Haskell thread, so it is starting or ending; try again");
    }
    if (try->result == COPY_UNTIMELY) {
        return error_set(error, ERROR_INPUT,
                         "it was collecting garbage for a whole minute; try again");
    }
    return error_set(error, ERROR_INPUT,
                     "its heap was copied %d times, but no copy was consistent enough to read; try "
                     "again, or run it with +RTS -hT -l and chart the eventlog",
                     MOST_COPIES);
}

/* Copies and walks the heap, up to MOST_COPIES times. A copy with even one fault is discarded. */
static bool take(HeapReader *reader, GError **error)
{
    Try try = {0};
    for (int copies = 0; copies < MOST_COPIES && !try.lasting; copies++) {
        g_clear_pointer(&reader->graph, graph_free);
        if (!prepare(reader, error) || !copy_heap(reader, &try, error)) {
            return false;
        }
        if (try.result == COPY_UNTIMELY) {
            break;
        }
        if (try.result == COPY_DONE) {
            if (!reader->keeps_still) {
                reader->graph = walk_image(reader->image);
            }
            if (reader->graph == NULL || reader->graph->faults == 0) {
                return reader->graph != NULL || fail_too_large(reader, error);
            }
        }
        g_usleep(BETWEEN_TRIES);
    }
    return explain_failure(reader, &try, error);
}

bool heap_reader_take(HeapReader *reader, SnapshotSizes *sizes, GError **error)
{
    reader->paused = 0;
    g_clear_pointer(&reader->holders, holders_free);
    const bool taken = (reader->image != NULL || find_heap(reader, error)) && take(reader, error);
    *sizes = (SnapshotSizes){.paused = reader->paused};
    if (taken) {
        sizes->live = reader->graph->words * WORD_BYTES;
        sizes->heap_size = reader->image->blocks.map.in_use;
        sizes->kept = reader->image->blocks.map.kept;
        sizes->address = reader->image->heap;
        sizes->collections = reader->image->collections;
    }
    return taken;
}

bool heap_reader_gauge(const HeapReader *reader, uint64_t *kept)
{
    const GArray *regions = reader->view->regions(reader->view->context);
    BlockMap map = {0};
    const bool measured = reader->image != NULL && regions->len > 0 &&
                          block_map_read(&map, reader->view, regions, reader->image->heap) &&
                          !map.collecting;
    *kept = map.kept;
    block_map_clear(&map);
    return measured;
}

void heap_reader_census(const HeapReader *reader, CensusFunction add, void *context)
{
    census_take(reader->graph, add, context);
}

Holders *heap_reader_holders(HeapReader *reader, GError **error)
{
    if (reader->holders != NULL) {
        return g_steal_pointer(&reader->holders);
    }
    const Graph *graph = reader->graph;
    g_autoptr(Sorts) sorts = sorts_new(graph->shapes, reader->names);
    g_autoptr(GPtrArray) crowds = crowds_gather(graph, sorts);
    if (crowds == NULL) {
        fail_too_large(reader, error);
        return NULL;
    }
    Holders *holders = holders_new();
    const uint64_t kept = reader->image->blocks.map.kept;
    holders->live = graph->words * WORD_BYTES;
    holders->objects = graph->objects;
    holders->threads = graph->threads;
    holders->paused = reader->paused;
    holders->unreached = kept - MIN(kept, holders->live);
    holders->unread = graph->unread;
    holders->late_finalizers = graph->late_finalizers;
    holders->naming = sorts->naming;
    rows_list(crowds->pdata[0], holders);
    return holders;
}
