/* Writes a seeded input for the benchmark and the command-line tests to standard output. */
#include "log_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 2 * 1024 * 1024 - 70000, WIDE_BANDS = 4000, WIDE_PRESENT = 1400 };
enum { BY_COST_CENTRE = 1, BY_CLOSURE_TYPE = 7, BY_INFO_TABLE = 8 };

typedef struct {
    Log *log;
    GRand *random;
    uint64_t amount; /* what the command line asked for */
    uint64_t written, time;
    uint16_t capability;
} Maker;

static void emit(Maker *maker, GString *bytes)
{
    if (fwrite(bytes->str, 1, bytes->len, stdout) != bytes->len) {
        _Exit(1);
    }
    maker->written += bytes->len;
    g_string_truncate(bytes, 0);
}

static void next_block(Maker *maker, uint16_t capability)
{
    log_close_block(maker->log);
    emit(maker, maker->log->bytes);
    log_block(maker->log, capability, maker->time);
    maker->capability = capability;
}

/* The time for the next event, in a block that has room for it. */
static uint64_t tick(Maker *maker, uint64_t nanos)
{
    if (maker->log->bytes->len > BLOCK_BYTES) {
        next_block(maker,
                   maker->capability == GLOBAL_BUFFER ? GLOBAL_BUFFER : maker->capability ^ 1);
    }
    return maker->time += nanos;
}

static uint32_t below(Maker *maker, uint32_t limit)
{
    return (uint32_t)g_rand_int_range(maker->random, 0, (gint32)limit);
}

/* As measured in GHC's own -hi profile: seven bands in eight keep their size from one census to the
 * next, one in 25 is new, and half follow the same band as before, since they are listed as the
 * collector meets them. */
typedef struct {
    char label[24];
    uint64_t bytes;
    bool present;
} WideBand;

static WideBand *wide_bands(Maker *maker)
{
    WideBand *bands = g_new0(WideBand, WIDE_BANDS);
    for (uint32_t i = 0, offset = 0; i < WIDE_BANDS; i++) {
        offset += below(maker, 4) == 0 ? 8 * below(maker, 8000) + 24 : 8 * below(maker, 40) + 24;
        g_snprintf(bands[i].label, sizeof bands[i].label, "0x7f99%08x", 0xb8000000 + offset);
        bands[i].bytes = 8 * (uint64_t)(2 + (below(maker, 200000) >> below(maker, 20)));
        bands[i].present = i % 20 < 20 * WIDE_PRESENT / WIDE_BANDS;
    }
    return bands;
}

static void swap_bands(WideBand *one, WideBand *other)
{
    const WideBand kept = *one;
    *one = *other;
    *other = kept;
}

static void drift(Maker *maker, WideBand *bands)
{
    for (int swaps = 0; swaps < 125; swaps++) {
        WideBand *one = &bands[below(maker, WIDE_BANDS)];
        WideBand *other = &bands[below(maker, WIDE_BANDS)];
        const bool present = one->present;
        one->present = other->present;
        other->present = present;
    }
    for (int moves = 0; moves < WIDE_BANDS / 6; moves++) {
        swap_bands(&bands[below(maker, WIDE_BANDS)], &bands[below(maker, WIDE_BANDS)]);
    }
    for (int changes = 0; changes < WIDE_BANDS / 9; changes++) {
        WideBand *band = &bands[below(maker, WIDE_BANDS)];
        const uint32_t reach = (uint32_t)MIN(band->bytes / 100, 2000U) + 4;
        const uint64_t raised = band->bytes + 8 * (uint64_t)below(maker, 2 * reach + 1);
        band->bytes = MAX(raised, 8 * (uint64_t)reach + 16) - 8 * (uint64_t)reach;
    }
}

static void make_wide(Maker *maker)
{
    g_autofree WideBand *bands = wide_bands(maker);
    log_profile_begin(maker->log, tick(maker, 1), BY_INFO_TABLE);
    while (maker->written + maker->log->bytes->len < maker->amount) {
        drift(maker, bands);
        log_plain(maker->log, 162, tick(maker, 100 * MS));
        for (const WideBand *band = bands; band < bands + WIDE_BANDS; band++) {
            if (band->present) {
                log_band(maker->log, tick(maker, 90), band->label, band->bytes);
            }
        }
        log_plain(maker->log, 165, tick(maker, 90));
    }
}

static void make_wide_hp(Maker *maker)
{
    g_autofree WideBand *bands = wide_bands(maker);
    g_autoptr(GString) text = g_string_new("JOB \"wide\"\nDATE \"Thu Jan  1 00:00 2026\"\n"
                                           "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n");
    for (unsigned census = 1; maker->written < maker->amount; census++) {
        drift(maker, bands);
        g_string_append_printf(text, "BEGIN_SAMPLE %f\n", census / 10.0);
        for (const WideBand *band = bands; band < bands + WIDE_BANDS; band++) {
            if (band->present) {
                g_string_append_printf(text, "%s\t%" PRIu64 "\n", band->label, band->bytes);
            }
        }
        g_string_append_printf(text, "END_SAMPLE %f\n", census / 10.0);
        emit(maker, text);
    }
}

/* Returns the time at which a census could run inside it. */
static uint64_t collect_garbage(Maker *maker)
{
    log_plain(maker->log, 9, tick(maker, 500));
    log_plain(maker->log, 22, maker->time += 200000);
    const uint64_t inside = maker->time += 50000;
    log_heap_size(maker->log, 49, ++maker->time, maker->written);
    log_plain(maker->log, 53, ++maker->time);
    log_heap_size(maker->log, 50, ++maker->time, UINT64_C(64) << 20);
    log_heap_size(maker->log, 91, ++maker->time, (uint64_t)(8000 + below(maker, 4000)) << 12);
    log_plain(maker->log, 10, maker->time += 9000);
    return inside;
}

/* Threads run and stop in no pattern that a branch predictor could learn. */
static void make_scheduler(Maker *maker)
{
    static const uint16_t EVENTS[] = {1, 2, 8, 1, 2};
    g_autoptr(GArray) censuses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    next_block(maker, 0);
    for (unsigned round = 0; maker->written + maker->log->bytes->len < maker->amount; round++) {
        for (int i = 0; i < 500; i++) {
            log_plain(maker->log, EVENTS[below(maker, G_N_ELEMENTS(EVENTS))], tick(maker, 700));
        }
        const uint64_t inside = collect_garbage(maker);
        if (round % 100 == 0) {
            g_array_append_val(censuses, inside);
            log_text(maker->log, 58, maker->time, "phase");
        }
    }
    maker->time = 1;
    next_block(maker, GLOBAL_BUFFER);
    log_profile_begin(maker->log, 2, BY_CLOSURE_TYPE);
    for (guint i = 0; i < censuses->len; i++) {
        log_census(maker->log, g_array_index(censuses, uint64_t, i), "STACK",
                   8000000 + 8 * (uint64_t)below(maker, 99999));
    }
}

/* Every hundredth is a major one, and one minor one, a third of the way through, takes 50 ms. */
static void make_collections(Maker *maker)
{
    next_block(maker, 0);
    for (uint64_t i = 0; i < maker->amount; i++) {
        log_plain(maker->log, 9, tick(maker, 90000));
        maker->time += i == maker->amount / 3 ? 50 * MS : 9000 + below(maker, 2000);
        log_open(maker->log, 53, maker->time);
        log_number(maker->log, 0, 4);
        log_number(maker->log, i % 100 == 99, 2);
        log_number(maker->log, 1000, 8);
        log_close(maker->log);
        log_plain(maker->log, 10, maker->time);
    }
}

/* Threads with numbered labels, of which every other one never ends. */
static void make_threads(Maker *maker)
{
    next_block(maker, 0);
    for (uint64_t id = 1; id <= maker->amount; id++) {
        log_open(maker->log, 0, tick(maker, MS));
        log_number(maker->log, id, 4);
        log_close(maker->log);
        g_autofree char *label =
            g_strdup_printf("%s %" PRIu64, id % 2 == 0 ? "job" : "session", id);
        log_open(maker->log, 44, maker->time);
        log_number(maker->log, id, 4);
        g_string_append(maker->log->bytes, label);
        log_close(maker->log);
        if (id % 2 == 0) {
            log_open(maker->log, 2, tick(maker, MS / 2));
            log_number(maker->log, id, 4);
            log_number(maker->log, 5, 2);
            log_close(maker->log);
        }
    }
}

/* One census, a third of the way through, is ten times the rest. */
static void make_censuses(Maker *maker)
{
    for (uint64_t i = 0; i < maker->amount; i++) {
        log_plain(maker->log, 162, tick(maker, MS));
        for (uint32_t band = 0; band < 15; band++) {
            const char label[] = {'B', (char)('a' + band), '\0'};
            const bool spike = band == 0 && i == maker->amount / 3;
            log_band(maker->log, maker->time, label,
                     spike ? 1500000 : 8000 + 8 * (uint64_t)below(maker, 500));
        }
        log_plain(maker->log, 165, maker->time);
    }
}

static void add_censuses_of(Maker *maker, uint64_t bands)
{
    for (int census = 0; census < 20; census++) {
        log_plain(maker->log, 162, tick(maker, 100 * MS));
        for (uint64_t band = 0; band < bands; band++) {
            char label[24];
            g_snprintf(label, sizeof label, "0x%" PRIx64, 0x400000 + 16 * band);
            log_band(maker->log, tick(maker, 1), label, 16 + 8 * (uint64_t)below(maker, 5000));
        }
        log_plain(maker->log, 165, tick(maker, 1));
    }
}

/* Each spark is made, and then run or fizzled. */
static void make_sparks(Maker *maker)
{
    next_block(maker, 0);
    for (uint64_t i = 0; i < maker->amount; i++) {
        log_plain(maker->log, i % 2 == 0 ? 35 : (uint16_t)(38 + 2 * below(maker, 2)),
                  tick(maker, 300));
    }
}

static void make_bands(Maker *maker)
{
    log_profile_begin(maker->log, tick(maker, 1), BY_INFO_TABLE);
    add_censuses_of(maker, maker->amount);
}

static void make_info_tables(Maker *maker)
{
    for (uint64_t i = maker->amount; i-- > 0;) {
        g_autofree char *binder = g_strdup_printf("go%" PRIu64, i);
        const char *const texts[] = {"sat_s1aB_info", "15", "Int", binder, "Main", "Main.hs:1:1-9"};
        log_info_table(maker->log, tick(maker, 1), 0x400000 + 16 * i, texts, 1);
    }
    add_censuses_of(maker, 100);
}

static void add_texts(Maker *maker, uint16_t id)
{
    for (uint64_t i = 0; i < maker->amount; i++) {
        g_autofree char *text = g_strdup_printf("request %" PRIu64, i);
        log_text(maker->log, id, tick(maker, MS), text);
        if (i % (maker->amount / 50 + 1) == 0) {
            log_census(maker->log, maker->time, "Request",
                       1000000 + 8 * (uint64_t)below(maker, 50000));
        }
    }
}

static void make_markers(Maker *maker)
{
    add_texts(maker, 58);
}

static void make_messages(Maker *maker)
{
    add_texts(maker, 19);
}

/* A stack 255 deep with bytes at every level, and thousands that branch off its base. */
static void make_stacks(Maker *maker)
{
    uint32_t ids[255];
    for (uint32_t id = 1; id <= 255; id++) {
        g_autofree char *label = g_strdup_printf("step%u", id);
        log_cost_centre(maker->log, tick(maker, 1), id, label, id == 1);
        ids[255 - id] = id;
    }
    log_profile_begin(maker->log, tick(maker, 1), BY_COST_CENTRE);
    log_plain(maker->log, 162, tick(maker, MS));
    for (uint32_t depth = 1; depth <= 255; depth++) {
        log_stack(maker->log, maker->time, ids + 255 - depth, (uint8_t)depth, 4000);
    }
    for (uint32_t i = 0; i < maker->amount; i++) {
        const uint32_t branch[] = {1 + i % 255, 3 + i / 255 % 250, 1};
        log_stack(maker->log, tick(maker, 1), branch, 3, 400);
    }
    log_plain(maker->log, 165, maker->time);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*make)(Maker *);
    } KINDS[] = {{"wide", make_wide},
                 {"wide-hp", make_wide_hp},
                 {"scheduler", make_scheduler},
                 {"censuses", make_censuses},
                 {"bands", make_bands},
                 {"info-tables", make_info_tables},
                 {"markers", make_markers},
                 {"messages", make_messages},
                 {"stacks", make_stacks},
                 {"sparks", make_sparks},
                 {"collections", make_collections},
                 {"threads", make_threads}};
    for (size_t i = 0; argc == 3 && i < G_N_ELEMENTS(KINDS); i++) {
        if (strcmp(argv[1], KINDS[i].name) != 0) {
            continue;
        }
        g_autoptr(Log) log = log_new(-1, NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        Maker maker = {log, random, g_ascii_strtoull(argv[2], NULL, 10), 0, 1000, GLOBAL_BUFFER};
        log_block(log, GLOBAL_BUFFER, maker.time);
        KINDS[i].make(&maker);
        log_finish(log);
        if (KINDS[i].make != make_wide_hp) {
            emit(&maker, log->bytes);
        }
        return fflush(stdout) != 0;
    }
    g_printerr("usage: generate wide|wide-hp|scheduler BYTES\n"
               "       generate censuses|bands|info-tables|markers|messages|stacks|sparks COUNT\n"
               "       generate collections|threads COUNT\n");
    return 2;
}
