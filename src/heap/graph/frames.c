#include "heap/graph/frames.h"

/* The words of a RET_FUN frame: the size of the arguments, the function, then the arguments. */
enum { CALL_SIZE = 1, CALL_FUNCTION, CALL_ARGUMENTS };
/* The words of a RET_BCO frame: the byte code, then its variables. */
enum { RETURN_CODE = 1, RETURN_VARIABLES };
enum { UNDERFLOW_CHUNK = 1, MOST_CHUNK_WORDS = (1 << 30) - 1 };

bool frames_of_chunk(const Walker *walker, uint64_t address, Frames *frames)
{
    const uint64_t *chunk = image_object(walker->image, address, CLOSURE_STACK);
    if (chunk == NULL) {
        return false;
    }
    const uint64_t size = (uint32_t)chunk[walker->header + STACK_SIZE];
    const uint64_t bottom = address + (uint64_t)(walker->header + STACK_FRAMES) * WORD_BYTES;
    const uint64_t pointer = chunk[walker->header + STACK_POINTER];
    const uint64_t unused = (pointer - bottom) / WORD_BYTES;
    *frames = (Frames){pointer, size - unused};
    return unused <= size && size <= MOST_CHUNK_WORDS &&
           size < blocks_words_from(walker->blocks, chunk);
}

uint64_t frames_first(Walker *walker, Frames frames, Shape **shape)
{
    const uint64_t *frame = frames.words > 0 ? blocks_at(walker->blocks, frames.address) : NULL;
    *shape = frame != NULL ? shapes_of_object(walker->graph->shapes, *frame, 0) : NULL;
    if (*shape == NULL || !is_frame((*shape)->table.type)) {
        return 0;
    }
    uint64_t fixed = 1, payload = (*shape)->table.bitmap.words;
    if ((*shape)->table.type == CLOSURE_RET_FUN) {
        fixed = CALL_ARGUMENTS;
        payload = frame[CALL_SIZE];
    } else if ((*shape)->table.type == CLOSURE_RET_BCO) {
        Bitmap variables;
        fixed = RETURN_VARIABLES;
        payload =
            walker_arguments(walker, frame[RETURN_CODE], &variables) ? variables.words : UINT64_MAX;
    }
    const uint64_t room = MIN(frames.words, blocks_words_from(walker->blocks, frame));
    return fixed <= room && payload <= room - fixed ? fixed + payload : 0;
}

bool frames_are_sound(Walker *walker, Frames frames)
{
    Shape *shape = NULL;
    for (uint64_t words; (words = frames_first(walker, frames, &shape)) > 0;) {
        frames = frames_after(frames, words);
    }
    return frames.words == 0;
}

static void push_call(Walker *walker, const uint64_t *function, uint64_t arguments, uint32_t node)
{
    Bitmap bitmap;
    if (!walker_arguments(walker, *function, &bitmap)) {
        walker_fault(walker);
        return;
    }
    walker_push_all(walker, function, 1, node);
    walker_push_marked(walker, function + 1, arguments, &bitmap, node);
}

static void push_payload(Walker *walker, uint64_t address, const Shape *shape, uint64_t words,
                         uint32_t node)
{
    const uint64_t *frame = blocks_at(walker->blocks, address);
    if (shape->table.type == CLOSURE_RET_FUN) {
        push_call(walker, &frame[CALL_FUNCTION], words - CALL_ARGUMENTS, node);
    } else if (shape->table.type == CLOSURE_RET_BCO) {
        push_call(walker, &frame[RETURN_CODE], words - RETURN_VARIABLES, node);
    } else {
        walker_push_marked(walker, frame + 1, words - 1, &shape->table.bitmap, node);
    }
}

static void push_frames(Walker *walker, Frames frames, uint32_t owner)
{
    if (frames.words > 0 && walker_spend(walker, 1)) {
        walker->pending[walker->pending_count++] = (Pending){
            frames.address, owner, PENDING_FRAME, (uint32_t)frames.words & MOST_CHUNK_WORDS};
    }
}

void frames_push_chunk(Walker *walker, uint64_t address, uint32_t owner)
{
    if (walker_spend(walker, 1)) {
        walker->pending[walker->pending_count++] = (Pending){address, owner, PENDING_CHUNK, 0};
    }
}

/* The chunk's header and unused space are added to the size of node `chunk.parent`. */
void frames_visit_chunk(Walker *walker, Pending chunk)
{
    Frames frames;
    if (!frames_of_chunk(walker, chunk.address, &frames)) {
        walker_fault(walker);
        return;
    }
    *blocks_at(walker->blocks, chunk.address) = VISITED + chunk.parent;
    walker->graph->nodes[chunk.parent].words +=
        (uint32_t)((frames.address - chunk.address) / WORD_BYTES);
    walker->graph->objects++;
    push_frames(walker, frames, chunk.parent);
}

void frames_visit_frame(Walker *walker, Pending frame)
{
    const Frames frames = {frame.address, frame.detail};
    Shape *shape = NULL;
    const uint64_t words = frames_first(walker, frames, &shape);
    if (words == 0) {
        walker_fault(walker);
    } else if (shape->table.type == CLOSURE_UNDERFLOW_FRAME) {
        walker->graph->nodes[frame.parent].words += (uint32_t)words;
        frames_push_chunk(walker, blocks_at(walker->blocks, frame.address)[UNDERFLOW_CHUNK],
                          frame.parent);
    } else {
        push_frames(walker, frames_after(frames, words), frame.parent);
        push_payload(walker, frame.address, shape, words,
                     walker_add_node(walker, shape, words, frame.parent, 0));
    }
}

void frames_push_saved(Walker *walker, Frames frames, uint32_t owner)
{
    Shape *shape = NULL;
    for (uint64_t words;
         (words = frames_first(walker, frames, &shape)) > 0 && walker_spend(walker, 1);) {
        walker_static(walker, shape->table.references);
        push_payload(walker, frames.address, shape, words, owner);
        frames = frames_after(frames, words);
    }
    if (frames.words > 0) {
        walker_fault(walker);
    }
}
