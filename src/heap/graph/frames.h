/* Walks stacks. Each frame of a thread's stack is a node, whose parent is the thread. */
#pragma once

#include "heap/graph/walker.h"

/* The frames of a chunk of stack: those from `address` on, which take so many words. */
typedef struct {
    uint64_t address, words;
} Frames;

/* The frames of the chunk at `address`. False if it is none. */
bool frames_of_chunk(const Walker *walker, uint64_t address, Frames *frames);

/* The words of the first of the frames, and its shape; 0 if it is none. */
uint64_t frames_first(Walker *walker, Frames frames, Shape **shape);

static inline Frames frames_after(Frames frames, uint64_t words)
{
    return (Frames){frames.address + words * WORD_BYTES, frames.words - words};
}

/* Whether they are frames, all the way to their end. */
bool frames_are_sound(Walker *walker, Frames frames);

void frames_push_chunk(Walker *walker, uint64_t address, uint32_t owner);
void frames_visit_chunk(Walker *walker, Pending chunk);
void frames_visit_frame(Walker *walker, Pending frame);

/* For frames that were saved in an object, and so are part of its node. */
void frames_push_saved(Walker *walker, Frames frames, uint32_t owner);
