#include "checks.h"

#include "formats/hp/aux_file.h"
#include "formats/hp/hp_line.h"

#define HEADER "JOB \"p\"\nDATE \"d\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define TWO_CENSUSES                                                                               \
    HEADER                                                                                         \
    "BEGIN_SAMPLE 0.00\nEND_SAMPLE 0.00\nBEGIN_SAMPLE 0.10\nA\t100\nB\t50\nEND_SAMPLE 0.10\n"      \
    "BEGIN_SAMPLE 0.20\nA\t200\nB\t70\nEND_SAMPLE 0.20\n"

static const uint64_t TOTALS[] = {150, 270, 0};

TEST(editors_do_not_change_the_result)
{
    static const char *const EDITS[][2] = {{"\n", "\r\n"},
                                           {"\n", "\n\n"},
                                           {"\t", "   "},
                                           {"0.", "0,"},
                                           {"\n", " \n"},
                                           {"E 0", "E\t0"},
                                           {"JOB", "\xEF\xBB\xBFJOB"},
                                           {"END_SAMPLE 0.20\n", "END_SAMPLE 0.20"}};
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autoptr(GString) text = g_string_new(TWO_CENSUSES);
        g_string_replace(text, EDITS[i][0], EDITS[i][1], 0);
        g_auto(Analysed) got = heap_of(bytes_in(text));
        assert_totals(got.answer, TOTALS);
        assert_near(got.answer->times[1], 0.2, 1e-12);
        assert_int_equal(band_keyed(got.answer, "B")->peak, 70);
        assert_string_equal(got.answer->origin.command, "p");
        assert_int_equal(got.answer->warnings->len, 0);
    }
}

TEST(only_the_opening_and_closing_empty_samples_are_dropped)
{
    g_auto(Analysed) got = heap_of(bytes_of(TWO_CENSUSES "BEGIN_SAMPLE 0.3\nEND_SAMPLE 0.3\n"
                                                         "BEGIN_SAMPLE 0.4\nA\t8\nEND_SAMPLE 0.4\n"
                                                         "BEGIN_SAMPLE 9.0\nEND_SAMPLE 9.0\n"));
    assert_int_equal(got.answer->count, 4);
    assert_int_equal(got.answer->totals[2], 0);
    assert_near(got.answer->to, 0.4, 1e-12);
}

TEST(a_cut_census_is_dropped_with_its_line)
{
    static const char *const ENDINGS[] = {"BEGIN_SAMPLE 0.3\nA\t30", "BEGIN_SAMPLE 0.3\nAB",
                                          "BEGIN_SA", "BEGIN_SAMPLE 0.3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *text = g_strconcat(TWO_CENSUSES, ENDINGS[i], NULL);
        g_auto(Analysed) got = heap_of(bytes_of(text));
        assert_totals(got.answer, TOTALS);
        assert_int_equal(got.answer->origin.state, STATE_UNFINISHED);
        assert_warned(got.answer, "line 15");
    }
}

TEST(a_census_with_a_bad_line_is_skipped_whole)
{
    g_auto(Analysed) got =
        heap_of(bytes_of(TWO_CENSUSES "BEGIN_SAMPLE 0.3\nA\t1\nB\t-5\nEND_SAMPLE 0.3\n"
                                      "BEGIN_SAMPLE 0.4\nA\t9\nEND_SAMPLE 0.4\n"));
    assert_totals(got.answer, (const uint64_t[]){150, 270, 9, 0});
    assert_int_equal(got.answer->origin.state, STATE_DAMAGED);
    assert_warned(got.answer, "line 17");
}

TEST(lost_lines_never_merge_two_censuses)
{
    static const char *const HOLES[] = {"BEGIN_SAMPLE 0.3\nA\t1\nA\t2\nEND_SAMPLE 0.4\n",
                                        "BEGIN_SAMPLE 0.3\nA\t1\nB??\t2\nEND_SAMPLE 0.3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(HOLES); i++) {
        g_autoptr(GString) text = g_string_append(g_string_new(TWO_CENSUSES), HOLES[i]);
        g_strdelimit(text->str, "?", '\0');
        g_auto(Analysed) got = heap_of(bytes_in(text));
        assert_totals(got.answer, TOTALS);
        assert_int_equal(got.answer->origin.state, STATE_DAMAGED);
    }
}

TEST(a_killed_run_is_unfinished)
{
    g_auto(Analysed) got =
        heap_of(bytes_of(HEADER "BEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\nBEGIN_SAMPLE "
                                "0.100000\nA\t1\nEND_SAMPLE 0.100000\n"));
    assert_int_equal(got.answer->origin.state, STATE_UNFINISHED);
}

TEST(a_second_run_follows_the_first)
{
    g_auto(Analysed) got = heap_of(bytes_of(TWO_CENSUSES TWO_CENSUSES));
    assert_totals(got.answer, (const uint64_t[]){150, 270, 150, 270, 0});
    assert_warned(got.answer, "more than one run");
}

/* Found by fuzzing: the key was empty, and the JSON would not load as a baseline. */
TEST(a_group_without_a_name_has_a_key)
{
    Query query = query_for_everything();
    query.grouping = GROUP_COST_CENTRE;
    g_auto(Analysed) got = analysed(bytes_of(HEADER "BEGIN_SAMPLE 1\n(1)\t5\nEND_SAMPLE 1\n"),
                                    kind_named("heap"), &query);
    assert_int_equal(band_keyed(got.answer, "(no cost centre)")->peak, 5);
}

TEST(labels_can_be_anything)
{
    g_auto(Analysed) got =
        heap_of(bytes_of(HEADER "BEGIN_SAMPLE 1\nMARK\t1\na b\t2\n\t4\nOTHER\t8\n\"q\t16\n"
                                "a b\t32\nbig\t6442450944\nEND_SAMPLE 1\n"));
    assert_int_equal(band_keyed(got.answer, "MARK")->peak, 1);
    assert_int_equal(band_keyed(got.answer, "a b")->peak, 34);
    assert_int_equal(band_keyed(got.answer, "OTHER#2")->peak, 8);
    assert_int_equal(got.answer->peak, UINT64_C(6442450944) + 63);
}

TEST(jobs_keep_their_quotes_and_lines)
{
    static const char *const JOBS[][2] = {{"\"p \"\"x\"\"\"", "p \"x\""},
                                          {"\"p {\"e\": 2}\"", "p {\"e\": 2}"},
                                          {"\"p ..\\in\\\"", "p ..\\in\\"},
                                          {"\"p a\nb\"", "p a\nb"}};
    for (size_t i = 0; i < G_N_ELEMENTS(JOBS); i++) {
        g_autoptr(GString) text = g_string_new(TWO_CENSUSES);
        g_string_replace(text, "\"p\"", JOBS[i][0], 1);
        g_auto(Analysed) got = heap_of(bytes_in(text));
        assert_string_equal(got.answer->origin.whole_command, JOBS[i][1]);
        assert_totals(got.answer, TOTALS);
    }
}

TEST(stacks_that_are_cut_alike_keep_stable_keys)
{
    g_auto(Analysed) got = heap_of(bytes_of(
        HEADER "BEGIN_SAMPLE 1\n(7)go/lo...\t10\n(9)go/lo...\t30\nEND_SAMPLE 1\nMARK 1.5\n"));
    assert_int_equal(got.answer->origin.breakdown, BREAKDOWN_COST_CENTRE);
    assert_int_equal(band_keyed(got.answer, "go/lo...")->peak, 30);
    assert_string_equal(band_label(&band_keyed(got.answer, "go/lo...#2")->name), "go");
    assert_int_equal(got.answer->markers->len, 1);
}

TEST(limits_are_refused)
{
    assert_refused(bytes_of(HEADER "BEGIN_SAMPLE 1\nA\t18446744073709551616\nEND_SAMPLE 1\n"),
                   "limit");
    assert_refused(bytes_of(HEADER "BEGIN_SAMPLE 1\nA\t1152921504606846976\nB\t1\nEND_SAMPLE 1\n"),
                   "limit");
    g_autofree char *filler = g_strnfill(300000, 'x');
    g_autofree char *long_line = g_strconcat(HEADER, filler, "\n", NULL);
    assert_refused(bytes_of(long_line), "line 5 is longer than the limit");
    g_autofree char *long_label =
        g_strconcat(HEADER "BEGIN_SAMPLE 1\n", filler + 200000, "\t1\n", NULL);
    assert_refused(bytes_of(long_label), "bytes in a band's name");
}

TEST(the_quick_split_agrees_with_the_plain_one)
{
    static const char ALPHABET[] = "\t\t 0123456789/:\xB5x";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Identities *none = identities_new();
    size_t quick = 0;
    for (int round = 0; round < 50000; round++) {
        uint8_t bytes[15];
        const Bytes line = {bytes, (size_t)g_rand_int_range(random, 0, sizeof bytes - 1)};
        for (size_t i = 0; i < line.size; i++) {
            bytes[i] = (uint8_t)ALPHABET[g_rand_int_range(random, 0, sizeof ALPHABET - 1)];
        }
        bytes[line.size] = '\n';
        BandLines lines;
        band_lines_parse((Bytes){bytes, line.size + 1}, none, &lines);
        if (lines.run.count > 0) {
            Bytes label;
            uint64_t value = 0;
            assert_true(line_split_band(line, &label, &value));
            assert_int_equal(lines.run.entries[0].value, value);
            assert_int_equal(lines.run.unknown.size, label.size);
            quick++;
        }
    }
    identities_free(none);
    assert_true(quick > 1000);
}

TEST(aux_files_are_read_as_hp2ps_writes_them)
{
    g_autoptr(AuxFile) aux = aux_file_parse(
        bytes_of("X_RANGE 1.25\r\nY_RANGE 300.00 ORDER 0x40 2\nSHADE (3)a/b 0.20\n"), NULL);
    assert_near(aux->x_range, 1.25, 0);
    assert_near(aux->y_range, 300, 0);
    assert_int_equal(GPOINTER_TO_UINT(g_hash_table_lookup(aux->order, "0x40")), 2);
    assert_near(*(double *)g_hash_table_lookup(aux->shades, "(3)a/b"), 0.2, 1e-9);
    g_autoptr(GError) error = NULL;
    assert_null(aux_file_parse(bytes_of("X_RANGE 1\nORDER a\n"), &error));
    assert_holds(error->message, "line 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editors_do_not_change_the_result),
        cmocka_unit_test(only_the_opening_and_closing_empty_samples_are_dropped),
        cmocka_unit_test(a_cut_census_is_dropped_with_its_line),
        cmocka_unit_test(a_census_with_a_bad_line_is_skipped_whole),
        cmocka_unit_test(lost_lines_never_merge_two_censuses),
        cmocka_unit_test(a_killed_run_is_unfinished),
        cmocka_unit_test(a_second_run_follows_the_first),
        cmocka_unit_test(a_group_without_a_name_has_a_key),
        cmocka_unit_test(labels_can_be_anything),
        cmocka_unit_test(jobs_keep_their_quotes_and_lines),
        cmocka_unit_test(stacks_that_are_cut_alike_keep_stable_keys),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(the_quick_split_agrees_with_the_plain_one),
        cmocka_unit_test(aux_files_are_read_as_hp2ps_writes_them),
    };
    return cmocka_run_group_tests_name("hp", tests, NULL, NULL);
}
