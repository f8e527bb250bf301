#include "kinds/threads/live_threads.h"

/* Events are counted into time slots, to avoid sorting. A row covers SLOTS_PER_ROW slots. */
enum { ROWS = 512, SLOTS_PER_ROW = 256, SLOTS = ROWS * SLOTS_PER_ROW };

typedef struct {
    const Trace *traces[2]; /* thread creations, then thread ends */
    Nanos from, to, width;  /* the window, and the length of a slot */
} Grid;

/* Returns the slot of `time`. Times before the window fall in slot 0. */
static size_t slot_of(const Grid *grid, Nanos time)
{
    return (size_t)((time - MIN(time, grid->from)) / grid->width);
}

/* Sets chosen[row] to each row's busiest slot, with a last row at the window's end, and returns the
 * number of rows. Also counts live->created and live->finished. */
static size_t choose_slots(const Grid *grid, size_t chosen[ROWS + 1], LiveThreads *live)
{
    g_autofree int64_t *changes = g_new0(int64_t, SLOTS);
    for (size_t side = 0; side < 2; side++) {
        for (TraceCursor step = trace_start(grid->traces[side]); trace_next(&step);) {
            if (step.reading.time <= grid->to) {
                changes[slot_of(grid, step.reading.time)] += side == 0 ? 1 : -1;
                *(side == 0 ? &live->created : &live->finished) += step.reading.time >= grid->from;
            }
        }
    }
    int64_t alive = 0;
    int64_t most = 0;
    const size_t last = slot_of(grid, grid->to);
    for (size_t slot = 0; slot <= last; slot++) {
        alive += changes[slot];
        if (slot % SLOTS_PER_ROW == 0 || alive >= most) {
            most = alive;
            chosen[slot / SLOTS_PER_ROW] = slot;
        }
    }
    const size_t rows = last / SLOTS_PER_ROW + 1;
    chosen[rows] = last;
    return rows + (chosen[rows - 1] < last);
}

LiveThreads live_threads(const Timeline *timeline)
{
    const ThreadLog *log = &timeline->profile->threads;
    const size_t width = 1 + (log->labels != NULL ? log->labels->len : 0);
    Grid grid = {.traces = {&log->created, &log->finished}};
    timeline_wall_window(timeline, &grid.from, &grid.to);
    grid.width = (grid.to - grid.from) / SLOTS + 1;
    LiveThreads live = {samples_new(), 0, 0};
    size_t chosen[ROWS + 1] = {0};
    const size_t rows = choose_slots(&grid, chosen, &live);
    g_autoptr(GHashTable) columns = threads_by_label(log);
    g_autofree int64_t *changes = g_new0(int64_t, (rows + 1) * width);
    for (size_t side = 0; side < 2; side++) {
        for (TraceCursor step = trace_start(grid.traces[side]); trace_next(&step);) {
            if (step.reading.time <= grid.to) {
                const size_t slot = slot_of(&grid, step.reading.time);
                const size_t row = slot / SLOTS_PER_ROW + (slot > chosen[slot / SLOTS_PER_ROW]);
                changes[row * width + GPOINTER_TO_UINT(g_hash_table_lookup(
                                          columns, GUINT_TO_POINTER(step.reading.value)))] +=
                    side == 0 ? 1 : -1;
            }
        }
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < width; column++) {
            const int64_t alive = changes[row * width + column];
            changes[(row + 1) * width + column] += alive;
            samples_add(live.samples, (uint32_t)column, (uint64_t)MAX(alive, 0));
        }
        const Nanos time = MIN(grid.from + (chosen[row] + 1) * grid.width - 1, grid.to);
        samples_commit_row(live.samples, time, time);
    }
    samples_finish(live.samples);
    return live;
}
