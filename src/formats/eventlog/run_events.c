#include "formats/eventlog/run_events.h"

#include "base/limits.h"

enum { CAPSET_BYTES = 4 };

typedef struct {
    bool collecting, leading;
    Nanos gc_start;
    uint64_t allocated;
    uint64_t sparks[SPARK_KIND_COUNT];
} Capability;

void run_decoder_init(RunDecoder *decoder, Builder *builder, LogParts wanted)
{
    *decoder = (RunDecoder){builder, wanted, GLOBAL_CAPABILITY, false,
                            g_array_new(FALSE, TRUE, sizeof(Capability))};
}

void run_decoder_clear(RunDecoder *decoder)
{
    g_array_unref(decoder->capabilities);
}

void run_decoder_restart(RunDecoder *decoder)
{
    g_array_set_size(decoder->capabilities, 0);
}

static Capability *current_capability(RunDecoder *decoder)
{
    const guint index = (uint16_t)(decoder->capability + 1); /* the global buffer comes first */
    if (index >= decoder->capabilities->len) {
        g_array_set_size(decoder->capabilities, index + 1);
    }
    return &g_array_index(decoder->capabilities, Capability, index);
}

void run_decoder_interrupt(RunDecoder *decoder)
{
    current_capability(decoder)->collecting = false;
}

bool run_decoder_wants(const RunDecoder *decoder, uint16_t id)
{
    switch (id) {
    case EVENT_GC_START:
    case EVENT_GC_END:
    case EVENT_GC_DONE:
    case EVENT_GC_STATS:
    case EVENT_SWEEP_END:
    case EVENT_RTS_IDENTIFIER:
    case EVENT_PROGRAM_ARGS:
    case EVENT_WALL_CLOCK_TIME:
    case EVENT_HEAP_ALLOCATED:
    case EVENT_HEAP_SIZE:
    case EVENT_HEAP_LIVE:
        return true;
    case EVENT_BLOCKS_SIZE:
        return (decoder->wanted & PART_MEMORY) != 0;
    case EVENT_USER_MARKER:
        return (decoder->wanted & PART_MARKERS) != 0;
    case EVENT_USER_MESSAGE:
        return (decoder->wanted & PART_MESSAGES) != 0;
    default:
        return id >= EVENT_SPARK_COUNTERS && id <= EVENT_SPARK_GC &&
               (decoder->wanted & PART_SPARKS) != 0;
    }
}

/* "GHC-9.10.3 rts_thr_p" */
static void decode_identifier(Profile *profile, Bytes identifier)
{
    const char *text = text_keep_bytes(profile->text, identifier);
    const char *version = text + (g_str_has_prefix(text, "GHC-") ? strlen("GHC-") : 0);
    const size_t length = strspn(version, "0123456789.");
    if (version == text && text[0] != '\0' && profile->origin.ghc == NULL) {
        profile->origin.other_runtime = text;
    } else if (profile->origin.ghc == NULL && length > 0) {
        profile->origin.ghc = g_string_chunk_insert_len(profile->text, version, (gssize)length);
        profile->origin.profiling_build = strstr(version, "_p") != NULL;
        profile->origin.threaded = strstr(version, "_thr") != NULL;
    }
}

static void decode_arguments(Builder *builder, Bytes arguments)
{
    g_autoptr(GString) command =
        g_string_new_len((const char *)arguments.data, (gssize)arguments.size);
    const size_t program_bytes = strlen(command->str);
    for (size_t i = 0; i + 1 < command->len; i++) {
        if (command->str[i] == '\0') {
            command->str[i] = ' ';
        }
    }
    builder_set_command(builder, bytes_of(command->str), program_bytes);
}

static void decode_calendar_time(Profile *profile, uint64_t seconds)
{
    const uint64_t year_9999 = UINT64_C(253370764800);
    if (profile->origin.date == NULL && seconds < year_9999) {
        g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc((gint64)seconds);
        g_autofree char *date = g_date_time_format(moment, "%Y-%m-%d %H:%M UTC");
        profile->origin.unix_time = (int64_t)seconds;
        profile->origin.date = text_keep(profile->text, date);
    }
}

/* Only the capability that leads a collection logs its statistics. The others' start and end say
 * little: an idle one's span the program's own work. A log without statistics keeps them all. */
static void decode_gc_stats(RunDecoder *decoder)
{
    if (!decoder->gc_stats_seen) {
        trace_clear(&builder_profile(decoder->builder)->collections);
    }
    decoder->gc_stats_seen = true;
    current_capability(decoder)->leading = true;
}

static void decode_gc_edge(RunDecoder *decoder, bool start, Nanos time)
{
    Capability *capability = current_capability(decoder);
    if (!start && capability->collecting && (capability->leading || !decoder->gc_stats_seen) &&
        time >= capability->gc_start) {
        trace_add(&builder_profile(decoder->builder)->collections, capability->gc_start,
                  time - capability->gc_start);
    }
    capability->collecting = start;
    capability->leading = false;
    capability->gc_start = time;
}

/* How far a running total has risen since it was last seen. */
static uint64_t rise(uint64_t *last, uint64_t now)
{
    const uint64_t step = now - MIN(now, *last);
    *last += step;
    return step;
}

static bool decode_heap_size(RunDecoder *decoder, uint16_t id, Cursor *cursor, Nanos time)
{
    Profile *profile = builder_profile(decoder->builder);
    cursor_bytes(cursor, CAPSET_BYTES);
    const uint64_t bytes = cursor_u64(cursor);
    if (cursor->overrun || bytes > LIMIT_TOTAL) {
        return false;
    }

    if (id == EVENT_HEAP_ALLOCATED) {
        trace_add(&profile->allocations, time,
                  rise(&current_capability(decoder)->allocated, bytes));
    } else if (id == EVENT_HEAP_SIZE) {
        trace_add(&profile->gauges[GAUGE_HEAP], time, bytes);
    } else {
        trace_add(&profile->gauges[id == EVENT_HEAP_LIVE ? GAUGE_LIVE : GAUGE_BLOCKS], time, bytes);
    }
    return true;
}

static bool decode_spark_counters(RunDecoder *decoder, Cursor *cursor, Nanos time)
{
    static const SparkKind LOGGED[] = {SPARK_CREATED, SPARK_DUD,       SPARK_OVERFLOWED,
                                       SPARK_RUN,     SPARK_COLLECTED, SPARK_FIZZLED};
    Capability *capability = current_capability(decoder);
    for (size_t i = 0; i < G_N_ELEMENTS(LOGGED); i++) {
        const uint64_t total = cursor_u64(cursor);
        if (total > LIMIT_TOTAL >> 20) { /* so that the sum over capabilities cannot wrap */
            return false;
        }
        const SparkStep step = {time, rise(&capability->sparks[LOGGED[i]], total),
                                decoder->capability, LOGGED[i]};
        if (step.count > 0) {
            builder_add_sampled_sparks(decoder->builder, step);
        }
    }
    return true;
}

bool run_decoder_event(RunDecoder *decoder, const Event *event, Nanos time)
{
    Profile *profile = builder_profile(decoder->builder);
    Cursor cursor = cursor_over(event->payload);
    switch (event->id) {
    case EVENT_GC_START:
    case EVENT_GC_END:
        decode_gc_edge(decoder, event->id == EVENT_GC_START, time);
        break;
    case EVENT_GC_STATS:
        decode_gc_stats(decoder);
        break;
    case EVENT_GC_DONE:
    case EVENT_SWEEP_END:
        trace_add(&profile->gc_done, time, 0);
        break;
    case EVENT_HEAP_ALLOCATED:
    case EVENT_HEAP_SIZE:
    case EVENT_HEAP_LIVE:
    case EVENT_BLOCKS_SIZE:
        return decode_heap_size(decoder, event->id, &cursor, time);
    case EVENT_USER_MARKER:
    case EVENT_USER_MESSAGE:
        builder_add_marker(decoder->builder, time, event->payload, event->id == EVENT_USER_MESSAGE);
        break;
    case EVENT_RTS_IDENTIFIER:
        cursor_bytes(&cursor, CAPSET_BYTES);
        decode_identifier(profile, cursor_rest(&cursor));
        break;
    case EVENT_PROGRAM_ARGS:
        cursor_bytes(&cursor, CAPSET_BYTES);
        decode_arguments(decoder->builder, cursor_rest(&cursor));
        break;
    case EVENT_WALL_CLOCK_TIME:
        cursor_bytes(&cursor, CAPSET_BYTES);
        decode_calendar_time(profile, cursor_u64(&cursor));
        break;
    case EVENT_SPARK_COUNTERS:
        return decode_spark_counters(decoder, &cursor, time);
    default:
        if (event->id >= EVENT_SPARK_CREATE && event->id <= EVENT_SPARK_GC) {
            /* SparkKind is in the order of these events. */
            builder_add_spark(decoder->builder, time, decoder->capability,
                              (SparkKind)(event->id - EVENT_SPARK_CREATE));
        }
    }
    return !cursor.overrun;
}
