/* Another process, as seen from outside: its memory and its registers. process/ provides this view
 * and heap/ reads through it, so neither knows the other, and a test can stand in for a process. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* One mapping of an address space. */
typedef struct {
    uint64_t start, end;
    const char *path; /* of the file that it maps; NULL for anonymous memory */
    uint64_t offset;  /* in that file */
    Bytes file;       /* if of_program, a private copy of the whole file; empty if unreadable */
    bool of_program;  /* the file is the executable or one of its libraries */
    bool readable, writable, executable;
} Region;

typedef struct {
    uint64_t address;
    size_t size;
    void *into;
} Transfer;

/* The general registers of x86-64. */
typedef enum {
    RAX,
    RBX,
    RCX,
    RDX,
    RSI,
    RDI,
    RBP,
    RSP,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    REGISTER_COUNT,
} Register;

/* One thread of the operating system, while it is stopped. */
typedef struct {
    uint64_t registers[REGISTER_COUNT];
    uint64_t instruction;
    bool in_system_call;
    bool asleep; /* it was blocked in the system call */
} CpuState;

/* A moment at which every thread of the process is stopped. */
typedef struct {
    const CpuState *cpus;
    size_t count;
    bool lasting; /* someone else had stopped the process, so no other moment will come */
} Standstill;

typedef void (*StandstillFunction)(void *context, const Standstill *standstill);

typedef struct {
    void *context;
    /* Returns an array of Region, sorted by address, or an empty one once the process is gone. The
     * array is valid until the next call; its paths and files last as long as the view. */
    const GArray *(*regions)(void *context);
    /* False unless every transfer is complete. */
    bool (*read)(void *context, const Transfer *transfers, size_t count);
    /* Stops the process, calls `function`, and lets the process go on. Adds the time for which it
     * was stopped to *seconds. */
    bool (*hold)(void *context, StandstillFunction function, void *argument, double *seconds,
                 GError **error);
} ProcessView;

static inline bool view_read(const ProcessView *view, uint64_t address, void *into, size_t size)
{
    return view->read(view->context, &(Transfer){address, size, into}, 1);
}

/* 0 if the word cannot be read. */
static inline uint64_t view_word(const ProcessView *view, uint64_t address)
{
    uint64_t word = 0;
    return view_read(view, address, &word, sizeof word) ? word : 0;
}
