#include "formats/eventlog/events.h"

#include "base/limits.h"
#include "formats/eventlog/gc_events.h"
#include "formats/eventlog/run_events.h"
#include "input/source.h"

typedef enum {
    CENSUS_NONE,
    CENSUS_OPEN,
    CENSUS_LOST,     /* its remaining bands are ignored */
    CENSUS_POSSIBLE, /* after a gap, which may have swallowed the start of one */
} CensusState;

struct Decoder {
    Builder *builder;
    Profile *profile;
    LogParts wanted;
    uint16_t capability; /* of the events now being read */
    GcDecoder gc;
    GArray *sparks;         /* of SparkCounters */
    bool samples_have_ends; /* from GHC 8.10 */
    bool ticks_cumulative;
    bool saw_time_profile;

    CensusState census;
    Nanos census_time, census_written;
    bool census_deferred; /* written long after it was taken */
    uint64_t lost_censuses;

    bool first_block;
    Nanos shift; /* places a second run after the first */
};

Decoder *decoder_new(Builder *builder, LogParts wanted)
{
    Decoder *decoder = g_new0(Decoder, 1);
    decoder->builder = builder;
    decoder->profile = builder_profile(builder);
    decoder->wanted = wanted;
    decoder->capability = GLOBAL_CAPABILITY;
    decoder->sparks = g_array_new(FALSE, TRUE, sizeof(SparkCounters));
    gc_decoder_init(&decoder->gc, decoder->profile, wanted);
    return decoder;
}

void decoder_free(Decoder *decoder)
{
    gc_decoder_clear(&decoder->gc);
    g_array_unref(decoder->sparks);
    g_free(decoder);
}

static void lose_census(Decoder *decoder)
{
    if (decoder->census == CENSUS_OPEN) {
        builder_discard_census(decoder->builder);
        decoder->lost_censuses++;
        decoder->census = CENSUS_LOST;
    }
}

static void commit_census(Decoder *decoder)
{
    if (decoder->census == CENSUS_OPEN) {
        builder_commit_census(decoder->builder, decoder->census_time,
                              decoder->census_deferred ? decoder->census_time
                                                       : decoder->census_written);
    }
    decoder->census = CENSUS_NONE;
}

void decoder_begin_stream(Decoder *decoder, const EventTable *table)
{
    lose_census(decoder);
    decoder->samples_have_ends = table_lists(table, EVENT_SAMPLE_END);
    decoder->ticks_cumulative = !table_lists(table, EVENT_TICKY_BEGIN);
    decoder->profile->origin.before_9_2 = !table_lists(table, EVENT_IPE);
    decoder->first_block = true;
    if (table_lists(table, EVENT_MERCURY_FIRST) && !table_lists(table, EVENT_HEAP_PROF_BEGIN)) {
        decoder->profile->origin.other_runtime = "Mercury";
    }
}

void decoder_end_stream(Decoder *decoder)
{
    if (decoder->samples_have_ends) {
        lose_census(decoder);
    } else {
        commit_census(decoder);
    }
}

/* A restarted stream keeps its clock. One that begins far earlier is another run. */
static void notice_new_run(Decoder *decoder, Nanos opened)
{
    const Nanos end = decoder->profile->end;
    if (opened < (end - decoder->shift) / 2 && end < LIMIT_TIME) {
        decoder->shift = builder_next_run(decoder->builder);
        gc_decoder_restart(&decoder->gc);
        g_array_set_size(decoder->sparks, 0);
    }
}

void decoder_begin_block(Decoder *decoder, uint16_t capability, Nanos opened)
{
    if (decoder->first_block) {
        notice_new_run(decoder, opened);
    }
    decoder->first_block = false;
    decoder->capability = capability;
}

void decoder_interrupt(Decoder *decoder)
{
    lose_census(decoder);
    if (decoder->census == CENSUS_NONE) {
        decoder->census = CENSUS_POSSIBLE;
    }
    gc_decoder_interrupt(&decoder->gc, decoder->capability);
}

uint64_t decoder_lost_censuses(const Decoder *decoder)
{
    return decoder->lost_censuses;
}

bool decoder_saw_time_profile(const Decoder *decoder)
{
    return decoder->saw_time_profile;
}

bool decoder_wants(const Decoder *decoder, uint16_t id)
{
    if (id >= EVENT_TICKY_DEFINITION && id <= EVENT_TICKY_BEGIN) {
        return (decoder->wanted & PART_TICKY) != 0;
    }
    return (id >= EVENT_HEAP_PROF_BEGIN && id <= EVENT_IPE) || gc_event_is(id) ||
           run_event_is_wanted(decoder->wanted, id);
}

static bool begin_census(Decoder *decoder, Nanos taken, Nanos written)
{
    if (decoder->census == CENSUS_OPEN && decoder->samples_have_ends) {
        return false;
    }
    commit_census(decoder);
    decoder->census = CENSUS_OPEN;
    decoder->census_time = taken;
    decoder->census_written = written;
    decoder->census_deferred = taken != written;

    return true;
}

/* Whether a band event, or the end of a census, is believable at this point. */
static bool continue_census(Decoder *decoder, Nanos time)
{
    if (decoder->census == CENSUS_POSSIBLE) {
        decoder->census = CENSUS_LOST;
        decoder->lost_censuses++;
    }
    if (decoder->census != CENSUS_OPEN) {
        return decoder->census == CENSUS_LOST;
    }
    decoder->census_written = time;
    return time >= decoder->census_time;
}

/* Adds one band to the open census. Returns false if the event is out of place, its length is not
 * exact or the builder rejects it, since one bad band spoils a census. */
static bool decode_band(Decoder *decoder, const Event *event, Nanos time)
{
    enum { VALUE_AT = 1, NAME_AT = 9 };
    const Bytes payload = event->payload;
    if (payload.size <= NAME_AT || !continue_census(decoder, time)) {
        return false;
    }
    const bool stack = event->id == EVENT_SAMPLE_COST_CENTRE;
    const Bytes identity = {payload.data + NAME_AT + (stack ? 1 : 0), payload.size - NAME_AT - 1};
    if (stack ? identity.size != 4 * (size_t)payload.data[NAME_AT]
              : payload.data[payload.size - 1] != 0) {
        return false;
    }
    return decoder->census != CENSUS_OPEN ||
           builder_add_band(decoder->builder, stack ? IDENTITY_STACK : IDENTITY_LABEL, identity,
                            load_u64(payload.data + VALUE_AT));
}

__attribute__((always_inline)) static inline void parse_bands(uint16_t id, Bytes bytes,
                                                              const Identities *known,
                                                              Nanos earliest, Nanos latest,
                                                              BandEvents *events)
{
    enum { LENGTH_AT = EVENT_HEAD_BYTES, VALUE_AT = LENGTH_AT + 3, NAME_AT = VALUE_AT + 8 };
    const size_t stack = id == EVENT_SAMPLE_COST_CENTRE;
    const IdentityKind kind = stack ? IDENTITY_STACK : IDENTITY_LABEL;
    const Identities table = *known; /* a copy, which the stores below cannot be taken to change */
    const uint8_t *at = bytes.data;
    const uint8_t *const end = bytes.data + bytes.size;
    size_t count = 0;
    uint64_t total = 0;
    Nanos lowest = LIMIT_TIME;
    events->starts[0] = at;
    while (count < BAND_RUN && end - at > NAME_AT && load_u16(at) == id) {
        source_prefetch(at);
        const size_t size = LENGTH_AT + 2U + load_u16(at + LENGTH_AT);
        const Nanos time = load_u64(at + 2);
        const uint64_t value = load_u64(at + VALUE_AT);
        if (size <= NAME_AT || size > (size_t)(end - at) || time < earliest || time > latest ||
            value >= RUN_VALUE_LIMIT ||
            (stack ? size - NAME_AT - 1 != 4 * (size_t)at[NAME_AT] : at[size - 1] != 0)) {
            break;
        }
        const Bytes identity = {at + NAME_AT + stack, size - NAME_AT - 1};
        const uint32_t band = identities_find(&table, kind, identity);
        events->run.entries[count] = (Entry){band, value};
        total += value;
        lowest = MIN(lowest, time);
        at += size;
        events->starts[++count] = at;
        if (band == IDENTITY_UNKNOWN) {
            events->run.unknown = identity;
            break;
        }
    }
    events->run.kind = kind;
    events->run.count = count;
    events->run.total = total;
    events->earliest = lowest;
}

/* Each id gets a loop of its own, with fewer tests in it. */
void band_events_parse(Bytes bytes, const Identities *known, Nanos earliest, Nanos latest,
                       BandEvents *events)
{
    if (load_u16(bytes.data) == EVENT_SAMPLE_COST_CENTRE) {
        parse_bands(EVENT_SAMPLE_COST_CENTRE, bytes, known, earliest, latest, events);
    } else {
        parse_bands(EVENT_SAMPLE_STRING, bytes, known, earliest, latest, events);
    }
}

size_t decoder_take_bands(Decoder *decoder, Bytes bytes, Nanos earliest, Nanos latest)
{
    if (decoder->census != CENSUS_OPEN) {
        return 0;
    }
    BandEvents events;
    band_events_parse(bytes, builder_identities(decoder->builder),
                      MAX(earliest + decoder->shift, decoder->census_time) - decoder->shift, latest,
                      &events);
    const size_t added = builder_add_bands(decoder->builder, &events.run);
    if (added > 0) {
        decoder->census_written = band_event_time(&events, added - 1) + decoder->shift;
    }
    return (size_t)(events.starts[added] - bytes.data);
}

bool decoder_take_piece(Decoder *decoder, Batch *batch, const Piece *piece)
{
    if (decoder->census != CENSUS_OPEN || piece->earliest + decoder->shift < decoder->census_time ||
        !batch_deliver(batch, piece, decoder->builder)) {
        return false;
    }
    decoder->census_written = piece->last_time + decoder->shift;
    return true;
}

static void decode_profile_begin(Decoder *decoder, Cursor *cursor)
{
    static const char FILTER_LETTERS[] = "mdycCrb";
    Profile *profile = decoder->profile;
    cursor_u8(cursor); /* the profile's number */
    const uint64_t period = cursor_u64(cursor);
    const uint32_t breakdown = cursor_u32(cursor);
    g_autoptr(GString) filters = g_string_new(NULL);
    Bytes filter = {0};
    for (const char *letter = FILTER_LETTERS; *letter != '\0'; letter++) {
        filter = cursor_string(cursor);
        if (filter.size > 0) {
            text_join_printf(filters, " ", "-h%c%.*s", *letter, (int)filter.size, filter.data);
        }
    }
    if (cursor->overrun || profile->heap_profile_started) {
        return;
    }
    profile->heap_profile_started = true;
    profile->origin.paced = period == 0;
    profile->origin.breakdown = breakdown < BREAKDOWN_COUNT ? breakdown : BREAKDOWN_UNKNOWN;
    profile->origin.rts_filter =
        text_or(text_keep_bytes(profile->text, bytes_of(filters->str)), NULL);
    profile->census_times_false = filter.size > 0 && breakdown != BREAKDOWN_BIOGRAPHY;
    if (profile->census_times_false) {
        builder_warn(decoder->builder, WARNING_FALSE_TIMES, 0, NULL);
    }
}

static void decode_cost_centre(Decoder *decoder, Cursor *cursor)
{
    const uint32_t id = cursor_u32(cursor);
    Bytes texts[3];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        texts[i] = cursor_string(cursor);
    }
    const bool caf = (cursor_u8(cursor) & 1) != 0;

    if (!cursor->overrun && !builder_define_cost_centre(decoder->builder, id, texts, caf) &&
        decoder->shift > 0) {
        builder_refuse(decoder->builder,
                       "it holds the logs of different programs; give each as a file of its own");
    }
}

static void decode_ticky_definition(Decoder *decoder, Cursor *cursor)
{
    const uint64_t id = cursor_u64(cursor);
    const uint16_t arity = cursor_u16(cursor);
    const Bytes kinds = cursor_string(cursor);
    const Bytes name = cursor_string(cursor);
    const uint64_t info_table = cursor_left(cursor) >= 8 ? cursor_u64(cursor) : 0;
    if (!cursor->overrun) {
        builder_define_ticky(decoder->builder, id, arity, kinds, name, info_table);
    }
}

static void decode_ticky_sample(Decoder *decoder, Cursor *cursor, Nanos time)
{
    const uint64_t id = cursor_u64(cursor);
    uint64_t ticks[TICK_COUNT];
    ticks[TICK_ENTRIES] = cursor_u64(cursor);
    ticks[TICK_ALLOCATED] = cursor_u64(cursor);
    ticks[TICK_ALLOCD] = cursor_u64(cursor);
    builder_add_ticks(decoder->builder, time, id, ticks, decoder->ticks_cumulative);
}

static bool decode_other(Decoder *decoder, const Event *event, Nanos time)
{
    Cursor cursor = cursor_over(event->payload);
    switch (event->id) {
    case EVENT_SAMPLE_BEGIN:
        return begin_census(decoder, time, time);
    case EVENT_BIOGRAPHY_BEGIN: {
        cursor_u64(&cursor); /* the sample's number */
        const Nanos taken = cursor_u64(&cursor);
        return taken <= LIMIT_TIME && begin_census(decoder, taken + decoder->shift, time);
    }
    case EVENT_SAMPLE_END:
        if (!continue_census(decoder, time)) {
            return false;
        }
        commit_census(decoder);
        return true;
    case EVENT_HEAP_PROF_BEGIN:
        decode_profile_begin(decoder, &cursor);
        break;
    case EVENT_COST_CENTRE:
        decode_cost_centre(decoder, &cursor);
        break;
    case EVENT_TIME_PROF_SAMPLE:
        decoder->saw_time_profile = true;
        break;
    case EVENT_IPE: {
        const uint64_t address = cursor_u64(&cursor);
        builder_define_info_table(decoder->builder, address, cursor_rest(&cursor));
        break;
    }
    case EVENT_TICKY_DEFINITION:
        decode_ticky_definition(decoder, &cursor);
        break;
    case EVENT_TICKY_SAMPLE:
        decode_ticky_sample(decoder, &cursor, time);
        break;
    case EVENT_TICKY_BEGIN:
        builder_begin_ticks(decoder->builder, time);
        break;
    default:
        if (gc_event_is(event->id)) {
            return gc_decoder_event(&decoder->gc, event, decoder->capability, time);
        }
        return run_event_decode(decoder->builder, decoder->sparks, event, decoder->capability,
                                time);
    }
    return !cursor.overrun;
}

bool decoder_event(Decoder *decoder, const Event *event)
{
    const Nanos time = event->time + decoder->shift;
    if (event->id == EVENT_SAMPLE_STRING || event->id == EVENT_SAMPLE_COST_CENTRE) {
        return decode_band(decoder, event, time);
    }
    decoder->profile->end = MAX(decoder->profile->end, time);
    return decode_other(decoder, event, time);
}
