#include "profile/store/trace.h"

#include "base/text.h"
#include "profile/store/varint.h"

void trace_add(Trace *trace, Nanos time, uint64_t value)
{
    uint8_t code[2 * VARINT_MAX_BYTES];
    uint8_t *end = varint_put(code, zigzag(time - trace->last.time));
    end = varint_put(end, zigzag(value - trace->last.value));
    if (trace->bytes == NULL) {
        trace->bytes = g_string_new(NULL);
    }
    g_string_append_len(trace->bytes, (const char *)code, end - code);
    trace->last = (Reading){time, value};
    trace->count++;
}

Trace trace_copy(const Trace *trace)
{
    return (Trace){trace->bytes != NULL
                       ? g_string_new_len(trace->bytes->str, (gssize)trace->bytes->len)
                       : NULL,
                   trace->count, trace->last};
}

void trace_clear(Trace *trace)
{
    if (trace->bytes != NULL) {
        g_string_free(trace->bytes, TRUE);
    }
    *trace = (Trace){0};
}

TraceCursor trace_start(const Trace *trace)
{
    return (TraceCursor){.at = (const uint8_t *)(trace->count > 0 ? trace->bytes->str : ""),
                         .left = trace->count};
}

bool trace_next(TraceCursor *cursor)
{
    if (cursor->left == 0) {
        return false;
    }
    cursor->left--;
    cursor->reading.time += unzigzag(varint_get(&cursor->at));
    cursor->reading.value += unzigzag(varint_get(&cursor->at));
    return true;
}

int compare_by_time(const void *left, const void *right)
{
    return ORDER(*(const Nanos *)left, *(const Nanos *)right);
}

GArray *trace_sorted(const Trace *trace)
{
    GArray *readings = g_array_sized_new(FALSE, FALSE, sizeof(Reading), (guint)trace->count);
    for (TraceCursor cursor = trace_start(trace); trace_next(&cursor);) {
        g_array_append_val(readings, cursor.reading);
    }
    g_array_sort(readings, compare_by_time); /* stable */
    return readings;
}

Nanos trace_latest_time(const Trace *trace)
{
    Nanos latest = 0;
    for (TraceCursor step = trace_start(trace); trace_next(&step);) {
        latest = MAX(latest, step.reading.time);
    }
    return latest;
}
