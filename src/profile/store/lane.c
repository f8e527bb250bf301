#include "profile/store/lane.h"

#include "profile/store/varint.h"

#include <string.h>

struct Lane {
    GString *code;   /* for each row, its serial and entry count as varints, and then its code */
    size_t capacity; /* of each array by band */
    Guesses guesses;
    uint32_t *places; /* all 0, except while repeats are merged */
    double *weights;
};

static void *grown(void *array, size_t element_size, size_t from, size_t to)
{
    uint8_t *larger = g_realloc_n(array, to, element_size);
    memset(larger + from * element_size, 0, (to - from) * element_size);
    return larger;
}

static void make_room(Lane *lane, uint32_t band)
{
    const size_t from = lane->capacity;
    const size_t to = 2 * (size_t)band + 64;
    lane->guesses.values = grown(lane->guesses.values, sizeof(uint64_t), from, to);
    lane->guesses.followers = grown(lane->guesses.followers, sizeof(uint32_t), from, to);
    lane->places = grown(lane->places, sizeof(uint32_t), from, to);
    lane->weights = grown(lane->weights, sizeof(double), from, to);
    lane->capacity = to;
}

Lane *lane_new(void)
{
    Lane *lane = g_new0(Lane, 1);
    lane->code = g_string_new(NULL);
    make_room(lane, 0);
    return lane;
}

Lane *lane_copy(const Lane *lane)
{
    Lane *copy = g_memdup2(lane, sizeof *lane);
    copy->code = g_string_sized_new(lane->code->len + ROW_CODE_SLACK);
    g_string_append_len(copy->code, lane->code->str, (gssize)lane->code->len);
    copy->guesses.values = g_memdup2(lane->guesses.values, lane->capacity * sizeof(uint64_t));
    copy->guesses.followers = g_memdup2(lane->guesses.followers, lane->capacity * sizeof(uint32_t));
    copy->places = g_new0(uint32_t, lane->capacity);
    copy->weights = g_memdup2(lane->weights, lane->capacity * sizeof(double));
    return copy;
}

void lane_free(Lane *lane)
{
    g_string_free(lane->code, TRUE);
    g_free(lane->guesses.values);
    g_free(lane->guesses.followers);
    g_free(lane->places);
    g_free(lane->weights);
    g_free(lane);
}

size_t lane_merge_repeats(Lane *lane, Entry *entries, size_t count)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Entry entry = entries[i];
        if (G_UNLIKELY(entry.band >= lane->capacity)) {
            make_room(lane, entry.band);
        }
        uint32_t *place = &lane->places[entry.band];
        if (G_LIKELY(*place == 0)) {
            entries[kept++] = entry;
            *place = kept;
        } else {
            entries[*place - 1].value += entry.value;
        }
    }
    for (size_t i = 0; i < kept; i++) {
        lane->places[entries[i].band] = 0;
    }
    return kept;
}

void lane_append(Lane *lane, uint32_t serial, Entry *entries, size_t count)
{
    count = lane_merge_repeats(lane, entries, count);
    const size_t used = lane->code->len;
    g_string_set_size(lane->code, used + (size_t)2 * VARINT_MAX_BYTES + count * ROW_CODE_MAX_ENTRY +
                                      ROW_CODE_SLACK);
    uint8_t *const start = (uint8_t *)lane->code->str;
    uint8_t *at = varint_put(varint_put(start + used, serial), count);
    at = row_encode(at, entries, count, &lane->guesses);
    g_string_truncate(lane->code, (size_t)(at - start)); /* the slack stays allocated */
    for (size_t i = 0; i < count; i++) {
        lane->weights[entries[i].band] += (double)(int64_t)entries[i].value;
    }
}

double lane_band_weight(const Lane *lane, uint32_t band)
{
    return band < lane->capacity ? lane->weights[band] : 0;
}

void lane_visit(const Lane *lane, size_t end, LaneVisitor visit, void *context)
{
    g_autofree uint64_t *values = g_new0(uint64_t, lane->capacity);
    g_autofree uint32_t *followers = g_new0(uint32_t, lane->capacity);
    g_autofree Entry *entries = g_new(Entry, lane->capacity);
    Guesses guesses = {values, followers, 0};
    const uint8_t *at = (const uint8_t *)lane->code->str;
    const uint8_t *const code_end = at + lane->code->len;
    for (size_t serial = 0; at < code_end && (serial = varint_get(&at)) < end;) {
        const size_t count = varint_get(&at);
        at = row_decode(at, entries, count, &guesses);
        visit(context, serial, entries, count);
    }
}
