/* The container of an eventlog: the header's table of sizes, and where each event ends. */
#pragma once

#include "base/units.h"
#include "formats/eventlog/cursor.h"

typedef enum {
    EVENT_CREATE_THREAD = 0,
    EVENT_STOP_THREAD = 2,
    EVENT_GC_START = 9,
    EVENT_GC_END = 10,
    EVENT_REQUEST_SEQUENTIAL_GC = 11,
    EVENT_REQUEST_PARALLEL_GC = 12,
    EVENT_BLOCK_MARKER = 18,
    EVENT_USER_MESSAGE = 19,
    EVENT_GC_DONE = 22,
    EVENT_RTS_IDENTIFIER = 29,
    EVENT_PROGRAM_ARGS = 30,
    EVENT_PROCESS_ID = 32,
    EVENT_SPARK_COUNTERS = 34,
    EVENT_SPARK_CREATE = 35,
    EVENT_SPARK_DUD = 36,
    EVENT_SPARK_OVERFLOW = 37,
    EVENT_SPARK_RUN = 38,
    EVENT_SPARK_STEAL = 39,
    EVENT_SPARK_FIZZLE = 40,
    EVENT_SPARK_GC = 41,
    EVENT_WALL_CLOCK_TIME = 43,
    EVENT_THREAD_LABEL = 44,
    EVENT_HEAP_ALLOCATED = 49,
    EVENT_HEAP_SIZE = 50,
    EVENT_HEAP_LIVE = 51,
    EVENT_HEAP_INFO = 52,
    EVENT_GC_STATS = 53,
    EVENT_USER_MARKER = 58,
    EVENT_BLOCKS_SIZE = 91,
    EVENT_MERCURY_FIRST = 100,
    EVENT_HEAP_PROF_BEGIN = 160,
    EVENT_COST_CENTRE = 161,
    EVENT_SAMPLE_BEGIN = 162,
    EVENT_SAMPLE_COST_CENTRE = 163,
    EVENT_SAMPLE_STRING = 164,
    EVENT_SAMPLE_END = 165,
    EVENT_BIOGRAPHY_BEGIN = 166,
    EVENT_TIME_PROF_SAMPLE = 167,
    EVENT_IPE = 169,
    EVENT_SWEEP_END = 205,
    EVENT_TICKY_DEFINITION = 210,
    EVENT_TICKY_SAMPLE = 211,
    EVENT_TICKY_BEGIN = 212,
    EVENT_END_OF_DATA = 0xFFFF,
} EventId;

enum {
    EVENT_HEAD_BYTES = 10, /* the id and the timestamp */
    BLOCK_MARKER_BYTES = 24,
    CAPSET_BYTES = 4,
    GLOBAL_CAPABILITY = 0xFFFF,
    THREAD_FINISHED = 5, /* the status of a thread that stops for good */
    SIZE_VARIABLE = 0xFFFF,
};

typedef struct {
    uint32_t count;  /* one more than the highest id */
    uint32_t *sizes; /* by id: 1 + the size of the payload, or 0 if the id is not listed */
} EventTable;

typedef enum { PARSE_DONE, PARSE_NEEDS_MORE, PARSE_INVALID } Parse;

typedef struct {
    uint16_t id;
    Nanos time;
    Bytes payload;
    size_t size; /* of the whole event */
} Event;

static inline bool table_lists(const EventTable *table, uint32_t id)
{
    return id < table->count && table->sizes[id] != 0;
}

bool tables_are_equal(const EventTable *one, const EventTable *other);

bool framing_at_header(Bytes bytes);

/* Whether the header's first entry has its description before its size, as in no released GHC. */
bool framing_is_foreign_header(Bytes bytes);
/* Reads from "hdrb" to "datb". Only on success does it replace *table and set *size. */
Parse framing_parse_header(Bytes bytes, EventTable *table, size_t *size);

/* Corrects the size of an IPE event, whose declared length cannot be trusted. */
Parse framing_measure_ipe(Bytes bytes, size_t declared, Event *event);

static inline Parse framing_parse_event(const EventTable *table, Bytes bytes, Event *event)
{
    if (bytes.size < 2) {
        return PARSE_NEEDS_MORE;
    }
    event->id = load_u16(bytes.data);
    if (!table_lists(table, event->id)) {
        return PARSE_INVALID;
    }
    size_t length = table->sizes[event->id] - 1;
    const size_t head = EVENT_HEAD_BYTES + (length == SIZE_VARIABLE ? 2 : 0);
    if (bytes.size < head) {
        return PARSE_NEEDS_MORE;
    }
    event->time = load_u64(bytes.data + 2);
    if (length == SIZE_VARIABLE) {
        length = load_u16(bytes.data + EVENT_HEAD_BYTES);
    }
    if (event->id == EVENT_IPE) {
        return head > EVENT_HEAD_BYTES ? framing_measure_ipe(bytes, length, event) : PARSE_INVALID;
    }
    event->payload = (Bytes){bytes.data + head, length};
    event->size = head + length;
    return event->size <= bytes.size ? PARSE_DONE : PARSE_NEEDS_MORE;
}
