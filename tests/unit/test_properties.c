#include "checks.h"

#include "base/limits.h"
#include "output/json.h"

static const char *const LOGS[] = {"tests/data/hc-8.8.eventlog.zst",
                                   "tests/data/timer-race.eventlog.zst",
                                   "tests/data/two-streams.eventlog.zst",
                                   "tests/data/hi.eventlog.zst",
                                   "examples/ledger.eventlog",
                                   "tests/data/hc.hp",
                                   "tests/data/low-byte-labels.hp"};

static size_t below(GRand *random, size_t limit)
{
    return (size_t)g_rand_int_range(random, 0, (gint32)limit);
}

TEST(every_prefix_gives_a_prefix_of_the_censuses)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const Query query = query_for_everything();
    size_t partial = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LOGS); i++) {
        g_autoptr(GString) log = source_file(LOGS[i]);
        g_auto(Analysed) whole = heap_of(bytes_in(log));
        for (int round = 0; round < 60; round++) {
            g_autoptr(Profile) profile =
                profile_of((Bytes){bytes_in(log).data, below(random, log->len)}, NULL);
            g_autoptr(Answer) answer =
                profile != NULL ? kind_answer(kind_named("heap"), profile, "cut", &query, NULL)
                                : NULL;
            if (answer != NULL) {
                assert_in_range(answer->count, 1, whole.answer->count);
                assert_memory_equal(answer->totals, whole.answer->totals,
                                    answer->count * sizeof *answer->totals);
                assert_true(answer->origin.state != STATE_DAMAGED ||
                            whole.answer->origin.state == STATE_DAMAGED);
                partial += answer->count < whole.answer->count;
            }
        }
    }
    assert_true(partial > 100);
}

/* A loss of whole bands from inside one census cannot be located, but is still reported. */
TEST(lost_bytes_are_reported_and_never_raise_a_total)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(GString) log = source_file("examples/ledger.eventlog");
    g_auto(Analysed) whole = heap_of(bytes_in(log));
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) torn = g_string_new_len(log->str, (gssize)log->len);
        g_string_erase(torn, (gssize)(log->len - 1000 - below(random, 45000)), 512);
        g_auto(Analysed) got = heap_of(bytes_in(torn));
        assert_int_not_equal(got.answer->origin.state, STATE_COMPLETE);
        assert_in_range(got.answer->count, whole.answer->count - 3, whole.answer->count);
        for (size_t i = 0, twin = 0; i < got.answer->count; i++) {
            while (twin + 1 < whole.answer->count &&
                   whole.answer->times[twin] < got.answer->times[i]) {
                twin++;
            }
            assert_true(got.answer->totals[i] <= whole.answer->totals[twin]);
        }
    }
}

static GString *json_in_pieces(Bytes log, size_t read_bytes, size_t chunk_bytes)
{
    const Query query = query_default();
    g_autoptr(Profile) profile = profile_in_pieces(log, read_bytes, chunk_bytes, NULL);
    g_autoptr(Answer) answer = kind_answer(kind_named("heap"), profile, "log", &query, NULL);
    GString *json = g_string_new(NULL);
    write_json(json, chart_unjudged(kind_named("heap"), answer), NULL);
    return json;
}

TEST(any_split_into_reads_gives_the_same_result)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < G_N_ELEMENTS(LOGS); i++) {
        g_autoptr(GString) log = source_file(LOGS[i]);
        g_autoptr(GString) whole = json_in_pieces(bytes_in(log), SIZE_MAX, SOURCE_CHUNK_BYTES);
        for (size_t round = 0; round < 3; round++) {
            g_autoptr(GString) split = json_in_pieces(bytes_in(log), 1 + round * below(random, 999),
                                                      700 + below(random, 9000));
            assert_string_equal(split->str, whole->str);
        }
    }
}

TEST(bands_always_sum_to_the_total)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < 8 * G_N_ELEMENTS(LOGS); i++) {
        g_autoptr(GString) log = source_file(LOGS[i % G_N_ELEMENTS(LOGS)]);
        Query query = query_default();
        query.max_bands = (unsigned)below(random, 12);
        query.trace_percent = (double)below(random, 30);
        query.sort = (SortOrder)below(random, SORT_DEFAULT);
        g_auto(Analysed) got = analysed(bytes_in(log), kind_named("heap"), &query);
        g_auto(Analysed) all = heap_of(bytes_in(log));
        assert_true(query.max_bands == 0 || got.answer->bands->len <= query.max_bands);
        for (size_t at = 0; at < got.answer->count; at++) {
            uint64_t sum = 0;
            for (guint band = 0; band < got.answer->bands->len; band++) {
                assert_true(series_at(got.answer->bands, band)->values[at] <=
                            all.answer->totals[at]);
                sum += series_at(got.answer->bands, band)->values[at];
            }
            assert_int_equal(sum, all.answer->totals[at]);
        }
    }
}

TEST(clocks_never_run_backwards)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GString) log = source_file("tests/data/hc-9.0-N2.eventlog.zst");
    g_autoptr(Profile) profile = profile_of(bytes_in(log), NULL);
    for (ClockKind kind = 0; kind < CLOCK_KIND_COUNT; kind++) {
        g_autoptr(Clock) clock = clock_new(profile, kind);
        double last = 0;
        for (Nanos wall = 0; wall < profile->end; wall += below(random, 400000)) {
            assert_true(clock_reading(clock, wall) >= last);
            last = clock_reading(clock, wall);
        }
        assert_true(last > 1);
    }
}

enum { ROWS = 300, COLUMNS = 700 };

typedef uint64_t PlainTable[ROWS][COLUMNS];

static void subtract_row(void *context, size_t row, const Entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        (*(PlainTable *)context)[row][entries[i].band / 150] -= entries[i].value;
    }
}

/* The values are of every length. */
TEST(the_compact_store_returns_what_a_plain_table_holds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autofree PlainTable *table = g_new0(PlainTable, 1);
    Samples *samples = samples_new();
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t i = 0, column = 0; i < 500; i++) {
            column = below(random, 5) == 0 ? below(random, COLUMNS) : (column + 1) % COLUMNS;
            const uint64_t value = (LIMIT_TOTAL / 1024 - below(random, 16)) >> below(random, 51);
            assert_true(samples_add(samples, (uint32_t)(150 * column + i % 3), value));
            (*table)[row][column] += value;
        }
        samples_commit_row(samples, row, row);
    }
    assert_false(samples_finish(samples));
    samples_visit(samples, 0, ROWS, subtract_row, table);
    samples_free(samples);
    g_autofree PlainTable *zeros = g_new0(PlainTable, 1);
    assert_memory_equal(table, zeros, sizeof(PlainTable));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_gives_a_prefix_of_the_censuses),
        cmocka_unit_test(lost_bytes_are_reported_and_never_raise_a_total),
        cmocka_unit_test(any_split_into_reads_gives_the_same_result),
        cmocka_unit_test(bands_always_sum_to_the_total),
        cmocka_unit_test(clocks_never_run_backwards),
        cmocka_unit_test(the_compact_store_returns_what_a_plain_table_holds),
    };
    return cmocka_run_group_tests_name("properties", tests, NULL, NULL);
}
