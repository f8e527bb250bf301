/* The runtime's records of a thread and its stack. A thread's is the one object whose layout
 * differs between the versions of GHC that we know. Places are in words after the header. */
#pragma once

#include "heap/copy/blocks.h"
#include "heap/layout/info_table.h"

enum { THREAD_LINK, THREAD_NEXT, THREAD_STACK, THREAD_FATE };
enum { STACK_SIZE, STACK_POINTER, STACK_FRAMES };
/* The stack limit is this many words above the stack's lowest address. */
enum { STACK_RESERVE = 21 };
/* Byte offsets: of the register table in a capability, and of the current thread in that table. */
enum { CAPABILITY_REGISTERS = 24, REGISTERS_THREAD = 872 };

typedef struct {
    unsigned header;
    unsigned wait_byte; /* offset of the reason for waiting, in bytes from THREAD_FATE */
    unsigned awaited;   /* the place of the object that the thread waits for */
    unsigned capability;
    unsigned pointers; /* how many pointer fields follow `capability` */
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
/* True if a thread in this state has a heap pointer in its `awaited` field. */
bool thread_awaits_object(ThreadState state);
