#include "formats/eventlog/run_events.h"

#include "base/limits.h"

#include <string.h>

bool run_event_is_wanted(LogParts wanted, uint16_t id)
{
    switch (id) {
    case EVENT_RTS_IDENTIFIER:
    case EVENT_PROGRAM_ARGS:
    case EVENT_PROCESS_ID:
    case EVENT_WALL_CLOCK_TIME:
        return true;
    case EVENT_CREATE_THREAD:
    case EVENT_STOP_THREAD:
    case EVENT_THREAD_LABEL:
        return (wanted & PART_THREADS) != 0;
    case EVENT_USER_MARKER:
        return (wanted & PART_MARKERS) != 0;
    case EVENT_USER_MESSAGE:
        return (wanted & PART_MESSAGES) != 0;
    default:
        return id >= EVENT_SPARK_COUNTERS && id <= EVENT_SPARK_GC && (wanted & PART_SPARKS) != 0;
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

static void decode_calendar_time(Profile *profile, Cursor *cursor, Nanos time)
{
    const uint64_t seconds = cursor_u64(cursor);
    const uint32_t nanos = cursor_u32(cursor);
    const uint64_t year_9999 = UINT64_C(253370764800);
    if (profile->origin.date == NULL && seconds < year_9999) {
        g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc((gint64)seconds);
        g_autofree char *date = g_date_time_format(moment, "%Y-%m-%d %H:%M UTC");
        profile->origin.unix_time = (int64_t)seconds;
        profile->process.started = seconds < INT64_MAX / 2000000000
                                       ? (int64_t)(seconds * 1000000000 + nanos) - (int64_t)time
                                       : 0;
        profile->origin.date = text_keep(profile->text, date);
    }
}

static void decode_thread(ThreadLog *threads, uint16_t event, Cursor *cursor, Nanos time)
{
    const uint32_t id = cursor_u32(cursor);
    if (event == EVENT_THREAD_LABEL) {
        threads_label(threads, id, cursor_rest(cursor));
    } else if (event == EVENT_CREATE_THREAD) {
        trace_add(&threads->created, time, id);
    } else if (cursor_u16(cursor) == THREAD_FINISHED) {
        trace_add(&threads->finished, time, id);
    }
}

static bool decode_spark_counters(Builder *builder, GArray *sparks, Cursor *cursor,
                                  uint16_t capability, Nanos time)
{
    static const SparkKind LOGGED[] = {SPARK_CREATED, SPARK_DUD,       SPARK_OVERFLOWED,
                                       SPARK_RUN,     SPARK_COLLECTED, SPARK_FIZZLED};
    const guint index = (uint16_t)(capability + 1); /* the global buffer comes first */
    g_array_set_size(sparks, MAX(sparks->len, index + 1));
    uint64_t *last = g_array_index(sparks, SparkCounters, index).totals;
    for (size_t i = 0; i < G_N_ELEMENTS(LOGGED); i++) {
        const uint64_t total = cursor_u64(cursor);
        if (total > LIMIT_TOTAL >> 20) { /* so that the sum over capabilities cannot wrap */
            return false;
        }
        const SparkStep step = {time, total - MIN(total, last[LOGGED[i]]), capability, LOGGED[i]};
        last[LOGGED[i]] += step.count;
        if (step.count > 0) {
            builder_add_sampled_sparks(builder, step);
        }
    }
    return true;
}

bool run_event_decode(Builder *builder, GArray *sparks, const Event *event, uint16_t capability,
                      Nanos time)
{
    Profile *profile = builder_profile(builder);
    Cursor cursor = cursor_over(event->payload);
    switch (event->id) {
    case EVENT_CREATE_THREAD:
    case EVENT_STOP_THREAD:
    case EVENT_THREAD_LABEL:
        decode_thread(&profile->threads, event->id, &cursor, time);
        break;
    case EVENT_PROCESS_ID:
        cursor_bytes(&cursor, CAPSET_BYTES);
        profile->process.id = cursor_u32(&cursor);
        break;
    case EVENT_USER_MARKER:
    case EVENT_USER_MESSAGE:
        builder_add_marker(builder, time, event->payload, event->id == EVENT_USER_MESSAGE);
        break;
    case EVENT_RTS_IDENTIFIER:
        cursor_bytes(&cursor, CAPSET_BYTES);
        decode_identifier(profile, cursor_rest(&cursor));
        break;
    case EVENT_PROGRAM_ARGS:
        cursor_bytes(&cursor, CAPSET_BYTES);
        builder_set_command(builder, cursor_rest(&cursor), '\0');
        break;
    case EVENT_WALL_CLOCK_TIME:
        cursor_bytes(&cursor, CAPSET_BYTES);
        decode_calendar_time(profile, &cursor, time);
        break;
    case EVENT_SPARK_COUNTERS:
        return decode_spark_counters(builder, sparks, &cursor, capability, time);
    default:
        if (event->id >= EVENT_SPARK_CREATE && event->id <= EVENT_SPARK_GC) {
            /* SparkKind is in the order of these events. */
            builder_add_spark(builder, time, capability,
                              (SparkKind)(event->id - EVENT_SPARK_CREATE));
        }
    }
    return !cursor.overrun;
}
