/* The memory of a made-up Haskell process, laid out as by GHC 9.0. It has one idle thread. */
#pragma once

#include "heap/layout/info_table.h"

typedef enum { FAKE_CODE, FAKE_DATA, FAKE_MALLOC, FAKE_HEAP, FAKE_PART_COUNT } FakePart;

typedef struct {
    ProcessView view;
    GArray *regions; /* by FakePart */
    uint64_t *memory[FAKE_PART_COUNT];
    uint64_t used[FAKE_PART_COUNT]; /* in words */
    uint64_t nil;                   /* a static constructor without fields */
    uint64_t thread, stable_table, stable_count;
    uint64_t idle_bytes; /* of the thread and its stack */
    unsigned holds;      /* how often it was stopped */
} FakeProcess;

FakeProcess *fake_process_new(void);
void fake_process_free(FakeProcess *fake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FakeProcess, fake_process_free)

/* Adds an info table, and returns its info pointer. `name` is a constructor's, or NULL. */
uint64_t fake_info(FakeProcess *fake, ClosureType type, uint32_t pointers, uint32_t others,
                   const char *name);
/* Adds an object with these words after its info pointer, and returns its address. */
uint64_t fake_object(FakeProcess *fake, uint64_t info, size_t count, const uint64_t *words);
/* Makes a stable pointer to the object. */
void fake_root(FakeProcess *fake, uint64_t object);
/* Pushes a frame that holds the object onto the thread's stack. */
void fake_push(FakeProcess *fake, uint64_t object);
/* NULL if nothing is mapped there. */
uint64_t *fake_word(FakeProcess *fake, uint64_t address);
