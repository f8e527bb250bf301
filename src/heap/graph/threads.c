#include "heap/graph/threads.h"

#include "heap/graph/frames.h"

/* How far back from an instruction the start of its function is looked for. */
enum { LONGEST_FUNCTION = 32768 };

/* Threads with the same state and the same top frames share a shape. */
static Shape *shape_of_thread(Walker *walker, const uint64_t *thread, uint64_t chunk)
{
    const ThreadState state = thread_state(&walker->image->layout, thread);
    uint64_t top[TOP_FRAMES + 1] = {0};
    uint64_t hash = state;
    Frames frames = {0};
    Shape *frame = NULL;
    const bool has_frames = frames_of_chunk(walker, chunk, &frames);
    for (uint64_t i = 0, words;
         has_frames && i < TOP_FRAMES && (words = frames_first(walker, frames, &frame)) > 0; i++) {
        top[i] = frame->key.info;
        hash = (hash ^ top[i]) * UINT64_C(0x100000001b3);
        frames = frames_after(frames, words);
    }
    const ThreadLayout *way = &walker->image->layout;
    const uint64_t centres = way->header == PROFILED_HEADER ? thread[way->words - 1] : 0;
    Shape *shape =
        shapes_find(walker->graph->shapes, (ShapeKey){SHAPE_THREAD, state, hash ^ centres});
    if (shape->frames == NULL) {
        shape->state = state;
        shape->centres = centres;
        shape->frames = g_memdup2(top, sizeof top);
    }
    return shape;
}

void threads_visit(Walker *walker, uint64_t address, uint32_t parent, uint32_t slot)
{
    const ThreadLayout *layout = &walker->image->layout;
    if (image_object(walker->image, address, CLOSURE_TSO) == NULL) {
        return;
    }
    uint64_t *thread = blocks_at(walker->blocks, address);
    const uint64_t *fields = thread + layout->header;
    Shape *shape = shape_of_thread(walker, thread, fields[THREAD_STACK]);
    const uint32_t node = walker_add_node(walker, shape, layout->words, parent, slot);
    *thread = VISITED + node;
    walker->graph->objects++;
    walker->graph->threads += shape->state != THREAD_FINISHED;
    walker_push_all(walker, &fields[THREAD_LINK], 1, node);
    walker_push_all(walker, &fields[layout->capability + 1], layout->pointers, node);
    if (thread_awaits_object(shape->state)) {
        walker_push_all(walker, &fields[layout->awaited], 1, node);
    }
    frames_push_chunk(walker, fields[THREAD_STACK], node);
}

static bool is_guessed(const Running *running, uint64_t pointer)
{
    for (guint i = 0; i < running->guesses->len; i++) {
        if (g_array_index(running->guesses, uint64_t, i) == pointer) {
            return true;
        }
    }
    return false;
}

/* Marks the thunk of each update frame as EVALUATING, to drop its free variables as a collection
 * would. A thunk in running->guesses is skipped, since the code may not have read its variables
 * yet. */
static void mark_evaluating(Walker *walker, const Running *running, Frames frames)
{
    Shape *shape = NULL;
    for (uint64_t words; (words = frames_first(walker, frames, &shape)) > 0;
         frames = frames_after(frames, words)) {
        if (shape->table.type != CLOSURE_UPDATE_FRAME) {
            continue;
        }
        const uint64_t updatee = blocks_at(walker->blocks, frames.address)[walker->header];
        uint64_t *thunk = blocks_at(walker->blocks, updatee);
        const ClosureType type =
            thunk != NULL ? info_type(walker->image->segments, *thunk) : CLOSURE_INVALID;
        if ((is_thunk(type) || type == CLOSURE_SELECTOR || type == CLOSURE_AP ||
             type == CLOSURE_AP_STACK) &&
            !is_guessed(running, updatee)) {
            *thunk = EVALUATING;
        }
    }
}

/* How many words at the top of a running thread's stack can only be guesses: those above the first
 * valid frame, and that frame too if it is a return frame, whose slots the code may be reusing. */
static uint64_t unsettled_words(Walker *walker, Frames frames)
{
    uint64_t skipped = 0;
    while (skipped < frames.words && !frames_are_sound(walker, frames_after(frames, skipped))) {
        skipped++;
    }
    Shape *top = NULL;
    const uint64_t words = frames_first(walker, frames_after(frames, skipped), &top);
    const bool reusable =
        words > 0 && top->table.type >= CLOSURE_RET_BCO && top->table.type <= CLOSURE_RET_FUN;
    return reusable ? skipped + words : skipped;
}

void threads_settle(Walker *walker, Running *running)
{
    const uint64_t address =
        blocks_at(walker->blocks, running->thread)[walker->header + THREAD_STACK];
    uint64_t *chunk = blocks_at(walker->blocks, address);
    Frames frames;
    if (chunk != NULL) {
        chunk[walker->header + STACK_POINTER] = running->stack_pointer;
    }
    if (chunk == NULL || !frames_of_chunk(walker, address, &frames)) {
        walker_fault(walker);
        return;
    }
    const uint64_t unsettled = unsettled_words(walker, frames);
    if (unsettled == frames.words) {
        walker_fault(walker);
        return;
    }
    mark_evaluating(walker, running, frames_after(frames, unsettled));
    for (uint64_t i = 0; i < unsettled; i++) {
        const uint64_t *word = blocks_at(walker->blocks, frames.address + i * WORD_BYTES);
        g_array_append_vals(running->guesses, word, word != NULL);
    }
    chunk[walker->header + STACK_POINTER] = frames_after(frames, unsettled).address;
}

/* Queues the top-level constants that the running code may use, by scanning back from `instruction`
 * through the info tables of its continuations and function. Returns the function's info pointer,
 * or 0. */
static uint64_t note_running_code(Walker *walker, uint64_t instruction)
{
    const Segments *segments = walker->image->segments;
    for (uint64_t info = untagged(instruction);
         instruction - info < LONGEST_FUNCTION && segments_have_code(segments, info);
         info -= WORD_BYTES) {
        const InfoTable table = info_table_read(segments, info, walker->header);
        const bool begins_function = is_function(table.type) || is_thunk(table.type);
        if ((!begins_function && !is_frame(table.type)) || table.pointers > UINT8_MAX ||
            table.others > UINT8_MAX ||
            (table.references != 0 && walker_peek(walker, table.references) == NULL)) {
            continue;
        }
        walker_static(walker, table.references);
        if (begins_function) {
            return info;
        }
    }
    return 0;
}

/* True if `pointer` could point to an object of this shape: not a frame or stack, and tagged only
 * if it is a value. */
static bool could_be_object(const Shape *shape, uint64_t pointer)
{
    const ClosureType type = shape->table.type;
    return !is_frame(type) && type != CLOSURE_STACK &&
           (pointer == untagged(pointer) || is_constructor(type) || is_function(type) ||
            type == CLOSURE_PAP);
}

void threads_guess(Walker *walker, const Running *running)
{
    const uint32_t thread = walker_node_of(walker, blocks_at(walker->blocks, running->thread));
    const ShapeKey like_thread =
        shapes_at(walker->graph->shapes, walker->graph->nodes[thread].shape)->key;
    if (thread == 0) {
        return;
    }
    /* The thread has been walked already, so a node of no size stands in for it. */
    const uint32_t stand_in = walker_add_made_up(walker, like_thread, 0);
    const ShapeKey registers = {SHAPE_REGISTERS, note_running_code(walker, running->instruction),
                                0};
    const uint32_t node = walker_add_made_up(walker, registers, stand_in);
    for (guint i = 0; i < running->guesses->len; i++) {
        const uint64_t word = g_array_index(running->guesses, uint64_t, i);
        const Shape *returned_to = shapes_of_object(walker->graph->shapes, word, 0);
        const Shape *shape = walker_peek(walker, word);
        if (returned_to != NULL && is_frame(returned_to->table.type)) {
            walker_static(walker, returned_to->table.references);
        } else if (shape != NULL && could_be_object(shape, word) && walker_spend(walker, 1)) {
            walker_push(walker, word, node, i);
        }
    }
}
