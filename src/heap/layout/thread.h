/* The runtime's records of a thread and its stack. A thread's is the one object whose layout
 * differs between the versions of GHC that we know. Places are in words after the header. */
#pragma once

#include "heap/copy/blocks.h"
#include "heap/layout/info_table.h"

enum { THREAD_LINK, THREAD_NEXT, THREAD_STACK, THREAD_FATE };
enum { STACK_SIZE, STACK_POINTER, STACK_FRAMES };
/* Haskell code keeps its stack's limit so many words above the bottom. */
enum { STACK_RESERVE = 21 };
/* In bytes: where a capability has its registers, and where those have the thread that it runs. */
enum { CAPABILITY_REGISTERS = 24, REGISTERS_THREAD = 872 };

typedef struct {
    unsigned header;
    unsigned wait_byte; /* where it says why it waits, in bytes from THREAD_FATE */
    unsigned awaited;   /* what it waits for */
    unsigned capability;
    unsigned pointers; /* how many follow the capability */
    unsigned words;    /* in all, with the header */
} ThreadLayout;

typedef enum {
    THREAD_READY,
    THREAD_AWAITS_MVAR,
    THREAD_AWAITS_THUNK,
    THREAD_AWAITS_IO,
    THREAD_SLEEPS,
    THREAD_AWAITS_STM,
    THREAD_IN_FOREIGN_CALL,
    THREAD_THROWS,
    THREAD_FINISHED,
} ThreadState;

/* Finds the layout that the thread at `address` has. False if it has none that we know. */
bool thread_layout_find(const Blocks *blocks, const Segments *segments, const ProcessView *view,
                        uint64_t address, ThreadLayout *layout);

ThreadState thread_state(const ThreadLayout *layout, const uint64_t *thread);
/* Whether what it waits for is an object. */
bool thread_awaits_object(ThreadState state);
