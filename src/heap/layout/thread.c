#include "heap/layout/thread.h"

enum { FATE_KILLED = 3, FATE_COMPLETE = 4 };

/* The newest first. GHC 9.6 gave threads a label, and 9.10 widened the reason for waiting. */
static const ThreadLayout LAYOUTS[] = {
    {.wait_byte = 8, .awaited = 5, .capability = 9, .pointers = 4, .words = 16},
    {.wait_byte = 2, .awaited = 4, .capability = 8, .pointers = 4, .words = 15},
    {.wait_byte = 2, .awaited = 4, .capability = 8, .pointers = 3, .words = 14},
};

static ClosureType type_at(const Blocks *blocks, const Segments *segments, uint64_t pointer)
{
    const uint64_t *object = blocks_at(blocks, pointer);
    return info_type(segments,
                     object != NULL ? *object : segments_word(segments, untagged(pointer)));
}

/* True if a thread's `fields` match `layout`: they point to a stack and to a capability (which
 * begins with a black hole's info pointer), and the first and last pointers after the capability
 * lead to closures. */
static bool fits(const Blocks *blocks, const Segments *segments, const ProcessView *view,
                 const uint64_t *fields, const ThreadLayout *layout)
{
    const uint64_t *capability = &fields[layout->capability];
    return type_at(blocks, segments, fields[THREAD_STACK]) == CLOSURE_STACK &&
           info_type(segments, view_word(view, *capability)) == CLOSURE_BLACKHOLE &&
           type_at(blocks, segments, capability[1]) != CLOSURE_INVALID &&
           type_at(blocks, segments, capability[layout->pointers]) != CLOSURE_INVALID;
}

bool thread_layout_find(const Blocks *blocks, const Segments *segments, const ProcessView *view,
                        uint64_t address, ThreadLayout *layout)
{
    static const unsigned HEADERS[] = {PLAIN_HEADER, PROFILED_HEADER};
    const uint64_t *thread = blocks_at(blocks, address);
    for (size_t way = 0; thread != NULL && way < G_N_ELEMENTS(HEADERS); way++) {
        for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
            if (fits(blocks, segments, view, thread + HEADERS[way], &LAYOUTS[i])) {
                *layout = LAYOUTS[i];
                layout->header = HEADERS[way];
                /* A profiled thread also ends in its current cost-centre stack. */
                layout->words += layout->header + (layout->header == PROFILED_HEADER);
                return true;
            }
        }
    }
    return false;
}

ThreadState thread_state(const ThreadLayout *layout, const uint64_t *thread)
{
    /* By the runtime's number for each reason. */
    static const ThreadState STATES[] = {
        [1] = THREAD_AWAITS_MVAR,      [2] = THREAD_AWAITS_THUNK,     [3] = THREAD_AWAITS_IO,
        [4] = THREAD_AWAITS_IO,        [5] = THREAD_SLEEPS,           [6] = THREAD_AWAITS_STM,
        [10] = THREAD_IN_FOREIGN_CALL, [11] = THREAD_IN_FOREIGN_CALL, [12] = THREAD_THROWS,
        [14] = THREAD_AWAITS_MVAR};
    const uint8_t *bytes = (const uint8_t *)&thread[layout->header + THREAD_FATE];
    if (bytes[0] == FATE_KILLED || bytes[0] == FATE_COMPLETE) {
        return THREAD_FINISHED;
    }
    return bytes[layout->wait_byte] < G_N_ELEMENTS(STATES) ? STATES[bytes[layout->wait_byte]]
                                                           : THREAD_READY;
}

bool thread_awaits_object(ThreadState state)
{
    return state == THREAD_AWAITS_MVAR || state == THREAD_AWAITS_THUNK || state == THREAD_THROWS;
}
