/* Writes eventlogs for tests and benchmarks. It shares no code or constants with the reader. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define MS UINT64_C(1000000)

enum { GLOBAL_BUFFER = 0xFFFF, VARIABLE = 0xFFFF };

typedef struct {
    uint16_t id, size;
} EventType;

typedef struct {
    GString *bytes;
    uint16_t sizes[256];
    size_t block_start; /* 0 if no block is open */
    size_t event_start;
    uint64_t latest;
} Log;

/* The header lists the events of a current GHC, less the id `without` (-1 for none), and then
 * `extra`, which may replace a size; that ends with zeros and may be NULL. */
Log *log_new(int without, const EventType *extra);
void log_free(Log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, log_free)

/* Closes any open block and opens another. */
void log_block(Log *log, uint16_t capability, uint64_t time);
void log_close_block(Log *log);
void log_finish(Log *log);

/* An event is log_open, its fields, then log_close, which pads or sets the length. */
void log_open(Log *log, uint16_t id, uint64_t time);
void log_number(Log *log, uint64_t value, size_t bytes);
void log_string(Log *log, const char *text);
void log_close(Log *log);

/* With a payload of zeros. */
void log_plain(Log *log, uint16_t id, uint64_t time);

void log_text(Log *log, uint16_t id, uint64_t time, const char *text);
void log_heap_size(Log *log, uint16_t id, uint64_t time, uint64_t bytes);
void log_profile_begin(Log *log, uint64_t time, uint32_t breakdown);
void log_cost_centre(Log *log, uint64_t time, uint32_t id, const char *label, bool caf);
void log_band(Log *log, uint64_t time, const char *label, uint64_t bytes);
void log_stack(Log *log, uint64_t time, const uint32_t *ids, uint8_t depth, uint64_t bytes);

/* `excess` is added to the declared length, as current GHCs add 1. */
void log_info_table(Log *log, uint64_t time, uint64_t address, const char *const texts[6],
                    int excess);

/* A whole census of one band. */
void log_census(Log *log, uint64_t time, const char *label, uint64_t bytes);
