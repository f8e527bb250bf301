#include "formats/eventlog/gc_events.h"

#include "base/limits.h"

/* Under keeps_little, allocation is recorded half as often after each so many readings. */
enum { READINGS_PER_DOUBLING = 1 << 16 };

/* No sooner than this after another collection is one taken for idle, whatever +RTS -I says. */
static const Nanos LEAST_IDLE_GAP = 50 * UINT64_C(1000000);

typedef struct {
    bool collecting, leading;
    Nanos gc_start, gc_done;
    Nanos requested; /* when it asked for a collection that has not yet started; else 0 */
    Nanos counted;   /* when its allocation was last logged, which every collection does */
    Reading before;  /* that time and its allocation, as they were when this collection began */
    uint16_t generation;
    uint64_t copied;
    uint64_t allocated;
    Reading held; /* allocation that is not yet in the profile */
    uint32_t held_count;
} Capability;

void gc_decoder_init(GcDecoder *decoder, Profile *profile, LogParts wanted)
{
    *decoder = (GcDecoder){profile, wanted, false, g_array_new(FALSE, TRUE, sizeof(Capability))};
}

static bool keeps_little(const GcDecoder *decoder)
{
    return (decoder->wanted & (PART_PAUSES | PART_MEMORY)) == PART_PAUSES;
}

static void release_allocation(GcDecoder *decoder, Capability *capability)
{
    if (capability->held_count > 0) {
        trace_add(&decoder->profile->allocations, capability->held.time, capability->held.value);
    }
    capability->held.value = capability->held_count = 0;
}

void gc_decoder_restart(GcDecoder *decoder)
{
    for (guint i = 0; i < decoder->capabilities->len; i++) {
        release_allocation(decoder, &g_array_index(decoder->capabilities, Capability, i));
    }
    g_array_set_size(decoder->capabilities, 0);
}

void gc_decoder_clear(GcDecoder *decoder)
{
    gc_decoder_restart(decoder);
    g_array_unref(decoder->capabilities);
}

static Capability *capability_numbered(GcDecoder *decoder, uint16_t number)
{
    const guint index = (uint16_t)(number + 1); /* the global buffer comes first */
    if (index >= decoder->capabilities->len) {
        g_array_set_size(decoder->capabilities, index + 1);
        decoder->profile->process.capabilities = MAX(decoder->profile->process.capabilities, index);
    }
    return &g_array_index(decoder->capabilities, Capability, index);
}

void gc_decoder_interrupt(GcDecoder *decoder, uint16_t capability)
{
    Capability *state = capability_numbered(decoder, capability);
    state->collecting = false;
    state->requested = 0;
}

bool gc_event_is(uint16_t id)
{
    return (id >= EVENT_GC_START && id <= EVENT_REQUEST_PARALLEL_GC) || id == EVENT_GC_DONE ||
           id == EVENT_SWEEP_END || (id >= EVENT_HEAP_ALLOCATED && id <= EVENT_GC_STATS) ||
           id == EVENT_BLOCKS_SIZE;
}

/* Only the capability that leads a collection logs GC_STATS, and only its start and end are kept:
 * an idle capability's also span the program's work. Without GC_STATS, every capability's are
 * kept. */
static void decode_stats(GcDecoder *decoder, Capability *capability, Cursor *cursor)
{
    if (!decoder->stats_seen) {
        trace_clear(&decoder->profile->collections);
    }
    decoder->stats_seen = capability->leading = true;
    capability->generation = cursor_u16(cursor);
    capability->copied = cursor_u64(cursor);
}

static void end_major_collection(GcDecoder *decoder, const Capability *capability, Nanos length)
{
    const Reading *before = &capability->before;
    const LateCollection late = {capability->gc_start, length,
                                 capability->gc_start - MIN(capability->gc_start, before->time),
                                 capability->allocated - before->value};
    if (late.gap >= LEAST_IDLE_GAP) {
        g_array_append_val(decoder->profile->late_collections, late);
    }
    trace_add(&decoder->profile->copied, capability->gc_start,
              MIN(capability->copied, LIMIT_TOTAL));
}

/* A census is taken only in a major collection, so the program clock needs no minor one. */
static void end_collection(GcDecoder *decoder, const Capability *capability, Nanos length)
{
    Profile *profile = decoder->profile;
    if (capability->leading && (decoder->wanted & PART_PAUSES) != 0) {
        pauses_add(&profile->pauses[MIN(capability->generation, MOST_GENERATIONS - 1)],
                   capability->gc_start, length, capability->copied);
    }
    if (capability->leading && capability->generation > 0) {
        end_major_collection(decoder, capability, length);
    }
    if (!keeps_little(decoder) ? capability->leading || !decoder->stats_seen
                               : capability->leading && capability->generation > 0) {
        trace_add(&profile->collections, capability->gc_start, length);
        if (keeps_little(decoder)) {
            trace_add(&profile->gc_done, capability->gc_done, 0);
        }
    }
}

static void decode_edge(GcDecoder *decoder, Capability *capability, bool start, Nanos time)
{
    if (!start && capability->collecting && time >= capability->gc_start) {
        end_collection(decoder, capability, time - capability->gc_start);
    }
    if (start && capability->requested > 0 && time >= capability->requested) {
        pauses_add(&decoder->profile->waits, capability->requested, time - capability->requested,
                   0);
    }
    capability->requested = 0;
    capability->before = (Reading){capability->counted, capability->allocated};
    capability->collecting = start;
    capability->leading = false;
    capability->gc_start = time;
}

static void decode_allocation(GcDecoder *decoder, Capability *capability, uint64_t total,
                              Nanos time)
{
    const uint64_t step = total - MIN(total, capability->allocated);
    const size_t doublings =
        keeps_little(decoder) ? decoder->profile->allocations.count / READINGS_PER_DOUBLING : 0;
    capability->allocated += step;
    capability->counted = time;
    capability->held = (Reading){time, capability->held.value + step};
    if (++capability->held_count >> MIN(doublings, 31U) > 0) {
        release_allocation(decoder, capability);
    }
}

static bool decode_size(GcDecoder *decoder, Capability *capability, uint16_t id, uint64_t bytes,
                        Nanos time)
{
    Trace *gauge =
        &decoder->profile
             ->gauges[id == EVENT_HEAP_SIZE ? GAUGE_HEAP
                                            : (id == EVENT_HEAP_LIVE ? GAUGE_LIVE : GAUGE_BLOCKS)];
    if (bytes > LIMIT_TOTAL) {
        return false;
    }
    if (id == EVENT_HEAP_ALLOCATED) {
        decode_allocation(decoder, capability, bytes, time);
    } else if (!keeps_little(decoder) || bytes != gauge->last.value) {
        trace_add(gauge, time, bytes);
    }
    return true;
}

bool gc_decoder_event(GcDecoder *decoder, const Event *event, uint16_t capability, Nanos time)
{
    Capability *state = capability_numbered(decoder, capability);
    if (event->id == EVENT_GC_START || event->id == EVENT_GC_END) {
        decode_edge(decoder, state, event->id == EVENT_GC_START, time);
        return true;
    }
    if (event->id == EVENT_REQUEST_SEQUENTIAL_GC || event->id == EVENT_REQUEST_PARALLEL_GC) {
        state->requested = time;
        return true;
    }
    if (event->id == EVENT_SWEEP_END) {
        decoder->profile->origin.nonmoving = true;
    }
    if (event->id == EVENT_GC_DONE && keeps_little(decoder)) {
        state->gc_done = time;
        return true;
    }
    if (event->id == EVENT_GC_DONE || event->id == EVENT_SWEEP_END) {
        trace_add(&decoder->profile->gc_done, time, 0);
        return true;
    }
    Cursor cursor = cursor_over(event->payload);
    cursor_bytes(&cursor, CAPSET_BYTES);
    if (event->id == EVENT_GC_STATS) {
        decode_stats(decoder, state, &cursor);
    } else if (event->id == EVENT_HEAP_INFO) {
        cursor_u16(&cursor); /* the generations */
        cursor_u64(&cursor); /* the largest heap */
        const uint64_t area = cursor_u64(&cursor);
        decoder->profile->process.allocation_area = MIN(area, LIMIT_TOTAL >> 16);
    } else {
        const uint64_t bytes = cursor_u64(&cursor);
        return !cursor.overrun && decode_size(decoder, state, event->id, bytes, time);
    }
    return true;
}
