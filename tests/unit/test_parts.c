/* However a log is divided among threads, the result is that of reading it from a pipe. Any further
 * arguments are more logs to try. */
#include "checks.h"
#include "formats/eventlog/framing.h"
#include "output/json.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { ROUNDS = 8 };

static size_t below(GRand *random, size_t limit)
{
    return (size_t)g_rand_int_range(random, 0, (gint32)MAX(limit, 1U));
}

/* Cuts each block into many, so that even a small log has boundaries inside its censuses. Whatever
 * cannot be parsed is left as it is. */
static GString *with_small_blocks(Bytes log, GRand *random)
{
    enum { SIZE_AT = EVENT_HEAD_BYTES };
    EventTable table = {0, NULL};
    size_t at = 0, block = 0;
    const bool is_eventlog =
        framing_at_header(log) && framing_parse_header(log, &table, &at) == PARSE_DONE;
    GString *cut = g_string_new_len((const char *)log.data, (gssize)at);
    const uint8_t *marker = NULL;
    for (Event event;
         is_eventlog &&
         framing_parse_event(&table, (Bytes){log.data + at, log.size - at}, &event) == PARSE_DONE;
         at += event.size) {
        const bool is_marker = event.id == EVENT_BLOCK_MARKER && event.size == BLOCK_MARKER_BYTES;
        marker = is_marker ? log.data + at : marker;
        if (is_marker || (marker != NULL && below(random, 60) == 0)) {
            block = cut->len;
            g_string_append_len(cut, (const char *)marker, BLOCK_MARKER_BYTES);
        }
        g_string_append_len(cut, (const char *)log.data + at, is_marker ? 0 : (gssize)event.size);
        if (marker != NULL) {
            memcpy(cut->str + block + SIZE_AT,
                   &(uint32_t){GUINT32_TO_BE((uint32_t)(cut->len - block))}, sizeof(uint32_t));
        }
    }
    g_free(table.sizes);
    return g_string_append_len(cut, (const char *)log.data + at, (gssize)(log.size - at));
}

static void damage(GString *log, GRand *random)
{
    const size_t at = log->len / 8 + below(random, log->len - log->len / 8);
    const size_t size = MIN(1 + below(random, 300), log->len - at);
    switch (below(random, 4)) {
    case 0:
        g_string_erase(log, (gssize)at, (gssize)size);
        break;
    case 1:
        memset(log->str + at, 0, size);
        break;
    case 2:
        g_string_insert_len(log, (gssize)at, log->str + below(random, log->len - size),
                            (gssize)size);
        break;
    default:
        log->str[at] = (char)below(random, 256);
    }
}

/* All that can be seen of a profile: each chart's JSON, and the order of the bands. */
static GString *description_of(const Profile *profile, const GError *error)
{
    static const char *const KINDS[] = {"heap", "gc", "memory", "threads", "sparks"};
    GString *text = g_string_new(profile == NULL ? error->message : NULL);
    const Query query = query_for_everything();
    for (size_t i = 0; profile != NULL && i < G_N_ELEMENTS(KINDS); i++) {
        g_autoptr(Answer) answer = kind_answer(kind_named(KINDS[i]), profile, "log", &query, NULL);
        if (answer != NULL) {
            write_json(text, chart_unjudged(kind_named(KINDS[i]), answer), NULL);
        }
    }
    for (guint band = 0; profile != NULL && band < profile->bands->len; band++) {
        g_string_append_printf(text, "%s %.0f\n",
                               g_array_index(profile->bands, Band, band).field[FIELD_KEY],
                               samples_band_weight(profile->censuses, band));
    }
    return text;
}

static GString *read_in_parts(const char *path, Division division)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_open(path, NULL, NULL);
    source_divide(source, division);
    g_autoptr(Profile) profile = read_log(source, ~(LogParts)0, &(Builder *){NULL}, &error);
    return description_of(profile, error);
}

static void assert_same_in_parts(const GString *log, GRand *random)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    assert_true(g_file_set_contents_full(path, log->str, (gssize)log->len, 0, 0600, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile =
        profile_in_pieces(bytes_in(log), SIZE_MAX, 700 + below(random, 9000), &error);
    g_autoptr(GString) piped = description_of(profile, error);
    const Division division = {2 + (unsigned)below(random, 3),
                               1 + below(random, log->len >> (1 + below(random, 6)))};
    g_autoptr(GString) divided = read_in_parts(path, division);
    g_unlink(path);
    assert_string_equal(divided->str, piped->str);
}

static void try_log(const GString *log, GRand *random)
{
    assert_same_in_parts(log, random);
    g_autoptr(GString) restarted = with_small_blocks(bytes_in(log), random);
    assert_same_in_parts(g_string_append_len(restarted, log->str, (gssize)log->len), random);
    for (int round = 0; round < ROUNDS && log->len > 1000; round++) {
        g_autoptr(GString) varied = with_small_blocks(bytes_in(log), random);
        for (int faults = 0; faults < round / 2; faults++) {
            damage(varied, random);
        }
        assert_same_in_parts(varied, random);
    }
}

TEST(any_division_gives_the_same_result_even_of_a_damaged_log)
{
    static const char *const LOGS[] = {"tests/data/hc-8.8.eventlog.zst",
                                       "tests/data/timer-race.eventlog.zst",
                                       "tests/data/two-streams.eventlog.zst",
                                       "tests/data/hi.eventlog.zst",
                                       "examples/ledger.eventlog",
                                       "examples/sessions.eventlog.zst",
                                       "tests/data/hc.hp",
                                       "tests/data/low-byte-labels.hp"};
    g_autoptr(GRand) random = g_rand_new_with_seed(34);
    for (size_t i = 0; i < G_N_ELEMENTS(LOGS); i++) {
        g_autoptr(GString) log = source_file(LOGS[i]);
        try_log(log, random);
    }
}

static void so_it_does_for_the_logs_that_were_given(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (char **path = *state; *path != NULL; path++) {
        print_message("%s\n", *path);
        g_autoptr(GString) log = source_read_file(*path, NULL);
        if (log != NULL) {
            try_log(log, random);
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest own[] = {
        cmocka_unit_test(any_division_gives_the_same_result_even_of_a_damaged_log)};
    const struct CMUnitTest given[] = {
        cmocka_unit_test_prestate(so_it_does_for_the_logs_that_were_given, (void *)(argv + 1))};
    return argc > 1 ? cmocka_run_group_tests_name("parts", given, NULL, NULL)
                    : cmocka_run_group_tests_name("parts", own, NULL, NULL);
}
