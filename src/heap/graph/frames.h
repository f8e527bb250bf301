/* Walks stacks. Each frame of a thread's stack is a node, whose parent is the thread. */
#pragma once

#include "heap/graph/walker.h"

/* A run of stack frames that starts at `address` and is `words` long. */
typedef struct {
    uint64_t address, words;
} Frames;

/* Sets *frames to those of the stack chunk at `address`. False if no valid chunk is there. */
bool frames_of_chunk(const Walker *walker, uint64_t address, Frames *frames);

/* Returns the size in words of the first frame, and sets *shape; 0 if it is not a valid frame. */
uint64_t frames_first(Walker *walker, Frames frames, Shape **shape);

static inline Frames frames_after(Frames frames, uint64_t words)
{
    return (Frames){frames.address + words * WORD_BYTES, frames.words - words};
}

/* True if `frames` parses as valid frames, exactly to its end. */
bool frames_are_sound(Walker *walker, Frames frames);

void frames_push_chunk(Walker *walker, uint64_t address, uint32_t owner);
void frames_visit_chunk(Walker *walker, Pending chunk);
void frames_visit_frame(Walker *walker, Pending frame);

/* Pushes the pointers of frames saved inside a heap object. They get no nodes, and belong to
 * `owner`. */
void frames_push_saved(Walker *walker, Frames frames, uint32_t owner);
