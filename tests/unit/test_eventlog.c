#include "checks.h"

static Log *global_log(int without, const EventType *extra)
{
    Log *log = log_new(without, extra);
    log_block(log, GLOBAL_BUFFER, 1);
    return log;
}

static Analysed finished(Log *log, const ChartKind *kind)
{
    log_finish(log);
    return analysed(bytes_in(log->bytes), kind, NULL);
}

TEST(the_header_decides_every_size)
{
    g_autoptr(Log) log =
        global_log(-1, (const EventType[]){{162, 20}, {2, 6}, {250, 300}, {251, VARIABLE}, {0, 0}});
    log_census(log, MS, "A", 10);
    log_block(log, 0, MS);
    for (int i = 0; i < 40; i++) {
        log_plain(log, 2, MS);
        log_plain(log, 250, MS);
        log_text(log, 251, MS, "from a later GHC");
    }
    log_block(log, GLOBAL_BUFFER, MS);
    log_census(log, 2 * MS, "A", 20);
    g_auto(Analysed) got = finished(log, kind_named("heap"));
    assert_totals(got.answer, (const uint64_t[]){10, 20, 0});
    assert_int_equal(got.answer->origin.state, STATE_COMPLETE);
}

TEST(a_census_can_span_blocks_and_its_names_can_come_last)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    log_plain(log, 162, MS);
    log_stack(log, MS, (const uint32_t[]){2, 1}, 2, 100);
    log_block(log, 0, 1);
    log_text(log, 58, 5, "start");
    log_block(log, GLOBAL_BUFFER, MS);
    log_stack(log, MS, (const uint32_t[]){2, 1}, 2, 11);
    log_stack(log, MS, NULL, 0, 7);
    log_plain(log, 165, MS);
    log_cost_centre(log, MS, 1, "CAF", true);
    log_cost_centre(log, MS, 2, "go", false);
    g_auto(Analysed) got = finished(log, kind_named("heap"));
    const Series *band = band_keyed(got.answer, "Main.go/Main.CAF");
    assert_int_equal(band->peak, 111);
    assert_string_equal(band->name.field[FIELD_LOCATION], "app/Main.hs:2:1-9");
    assert_true(band->name.stack[1]->caf && !band->name.stack[0]->caf);
    assert_int_equal(band_keyed(got.answer, "MAIN")->peak, 7);
}

TEST(info_tables_are_read_whatever_length_they_declare)
{
    g_autofree char *huge_type = g_strnfill(70000, 'T');
    for (int excess = 0; excess <= 1; excess++) {
        g_autoptr(Log) log = global_log(-1, NULL);
        log_info_table(log, 2, 0x80, (const char *[]){"x_info", "15", huge_type, "", "M", ":"},
                       excess);
        log_census(log, MS, "0x40", 10);
        log_info_table(log, MS, 0x40,
                       (const char *[]){"sat_s2r2_info", "16", "Int", "go", "M", "M.hs:3:1-4"},
                       excess);
        g_auto(Analysed) got = finished(log, kind_named("heap"));
        const Band *band = &band_keyed(got.answer, "M.go/Int thunk")->name;
        assert_string_equal(band->field[FIELD_CLOSURE_TYPE], "THUNK_1_0");
        assert_string_equal(band->field[FIELD_FILE], "M.hs");
        assert_int_equal(got.answer->origin.state, STATE_COMPLETE);
    }
}

TEST(keys_lose_package_hashes_and_uniques)
{
    static const char *const NAMES[][3] = {
        {"containers-0.6.7-3f2a:Data.Map.Internal.Bin", "Data.Map.Internal.Bin", "containers"},
        {"ghc-prim:GHC.Types.:", "GHC.Types.:", "ghc-prim"},
        {"<base:Data.List.sat_s37d>", "Data.List.sat", "base"},
        {"<main:Main.go_state>", "Main.go_state", "main"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(Log) log = global_log(-1, NULL);
        log_census(log, MS, NAMES[i][0], 10);
        g_auto(Analysed) got = finished(log, kind_named("heap"));
        assert_string_equal(band_keyed(got.answer, NAMES[i][1])->name.field[FIELD_PACKAGE],
                            NAMES[i][2]);
    }
}

TEST(without_sample_ends_a_census_lasts_to_the_next)
{
    g_autoptr(Log) log = global_log(165, NULL);
    for (uint64_t i = 1; i <= 2; i++) {
        log_plain(log, 162, i * MS);
        log_band(log, i * MS, "A", i);
    }
    g_auto(Analysed) whole = finished(log, kind_named("heap"));
    assert_totals(whole.answer, (const uint64_t[]){1, 2, 0});
    g_auto(Analysed) cut = heap_of((Bytes){bytes_in(log->bytes).data, log->bytes->len - 2});
    assert_totals(cut.answer, (const uint64_t[]){1, 0});
    assert_int_equal(cut.answer->origin.state, STATE_UNFINISHED);
}

TEST(a_biography_has_the_times_of_its_censuses)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    log_open(log, 166, 900 * MS);
    log_number(log, 2, 8);
    log_number(log, 250 * MS, 8);
    log_close(log);
    log_band(log, 900 * MS, "DRAG", 10);
    log_plain(log, 165, 900 * MS);
    g_auto(Analysed) got = finished(log, kind_named("heap"));
    assert_near(got.answer->times[0], 0.25, 1e-12);
}

TEST(environment_variables_are_not_kept)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    log_text(log, 31, 2, "SECRET=1");
    log_text(log, 30, 2, "/home/someone/prog");
    log_census(log, MS, "A", 1);
    g_auto(Analysed) got = finished(log, kind_named("heap"));
    assert_string_equal(got.answer->origin.command, "prog");
}

/* As the timer does when a non-threaded program runs with -p. */
TEST(an_event_spliced_in_anywhere_never_gives_a_wrong_total)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    size_t starts[10];
    for (uint64_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        starts[i] = log->bytes->len;
        log_plain(log, 162, (i + 1) * MS);
        log_band(log, (i + 1) * MS + 5, "first", 1000 * (i + 1));
        log_band(log, (i + 1) * MS + 9, "second", 8);
        log_plain(log, 165, (i + 1) * MS + 20);
    }
    g_autoptr(Log) timer = log_new(-1, NULL);
    log_text(timer, 167, 5 * MS + 7, "a tick's payload");
    for (size_t at = starts[4]; at < starts[5]; at++) {
        g_autoptr(Log) broken = g_memdup2(log, sizeof *log);
        broken->bytes = g_string_new_len(log->bytes->str, (gssize)log->bytes->len);
        g_string_insert_len(broken->bytes, (gssize)at, timer->bytes->str + timer->event_start,
                            (gssize)(timer->bytes->len - timer->event_start));
        g_auto(Analysed) got = finished(broken, kind_named("heap"));
        assert_in_range(got.answer->count, 9, 10);
        assert_true(got.answer->count == 10 || got.answer->origin.state == STATE_DAMAGED);
        for (size_t i = 0; i < got.answer->count; i++) {
            assert_int_equal(got.answer->totals[i], lround(got.answer->times[i] * 1000) * 1000 + 8);
        }
    }
}

TEST(every_garbled_label_is_remembered)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    static const char *const LABELS[] = {"good", "a?b", "c?d", "a?b", "good"};
    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++) {
        log_census(log, (i + 1) * MS, LABELS[i], i + 1);
        for (int filler = 0; filler < 5; filler++) {
            log_text(log, 19, (i + 1) * MS, "sound");
        }
    }
    log_finish(log);
    for (char *at = NULL; (at = memchr(log->bytes->str, '?', log->bytes->len)) != NULL;) {
        *at = '\0';
    }
    g_auto(Analysed) got = heap_of(bytes_in(log->bytes));
    assert_totals(got.answer, (const uint64_t[]){1, 5, 0});
}

TEST(an_info_table_id_has_a_module_and_zero_is_no_entry)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    log_info_table(log, 2, UINT64_C(0x100000002),
                   (const char *[]){"a_info", "15", "Int", "f", "A", ":"}, 1);
    log_info_table(log, 2, UINT64_C(0x200000002),
                   (const char *[]){"b_info", "15", "Int", "g", "B", ":"}, 1);
    log_info_table(log, 2, 0, (const char *[]){"c_info", "15", "Int", "h", "C", ":"}, 1);
    log_census(log, MS, "0x200000002", 10);
    log_census(log, 2 * MS, "0x0", 20);
    g_auto(Analysed) got = finished(log, kind_named("heap"));
    assert_int_equal(band_keyed(got.answer, "B.g/Int thunk")->peak, 10);
    assert_string_equal(band_label(&band_keyed(got.answer, "0x0")->name), "no info-table entry");
}

TEST(a_second_run_follows_the_first)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    log_census(log, 10 * MS, "A", 1);
    log_census(log, 20 * MS, "A", 2);
    log_finish(log);
    g_autoptr(GString) twice = g_string_new_len(log->bytes->str, (gssize)log->bytes->len);
    g_string_append_len(twice, log->bytes->str, (gssize)log->bytes->len);
    g_auto(Analysed) got = heap_of(bytes_in(twice));
    assert_totals(got.answer, (const uint64_t[]){1, 2, 1, 2, 0});
    assert_warned(got.answer, "more than one run");
}

TEST(a_text_mode_transfer_is_named)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    for (size_t i = log->bytes->len; i-- > 0;) {
        if (log->bytes->str[i] == '\n') {
            g_string_insert_c(log->bytes, (gssize)i, '\r');
        }
    }
    assert_refused(bytes_in(log->bytes), "text-mode");
    assert_refused(bytes_of("hdrbhetbet"), "cut short");
}

static void add_ticks(Log *log, uint64_t time, uint64_t id, uint64_t entries, uint64_t bytes)
{
    log_open(log, 211, time);
    log_number(log, id, 8);
    log_number(log, entries, 8);
    log_number(log, bytes, 8);
    log_close(log);
}

static void define_counter(Log *log, uint64_t id, const char *kinds, const char *name, int form)
{
    log_open(log, 210, 9 * MS);
    log_number(log, id, 8);
    log_number(log, 2, 2);
    log_string(log, kinds);
    log_string(log, name);
    if (form > 0) {
        log_number(log, 0x40 + id, 8);
    }
    if (form > 1) {
        log_string(log, "{}");
    }
    log_close(log);
}

/* One of the figures that a table gives for a counter. */
static Shown figure_of(const Analysed *got, const char *key, const char *heading)
{
    const BandColumns *columns = got->kind->columns;
    size_t column = 0;
    while (strcmp(columns->headings[column], heading) != 0) {
        column++;
    }
    return columns->cell(got->answer, band_keyed(got->answer, key), column);
}

TEST(ticky_definitions_come_in_three_forms_or_not_at_all)
{
    g_autoptr(Log) log = global_log(-1, NULL);
    for (uint64_t group = 1; group <= 2; group++) {
        log_plain(log, 212, group * MS);
        for (uint64_t id = 1; id <= 4; id++) {
            add_ticks(log, group * MS, id, id, 100 * id);
        }
    }
    define_counter(log, 1, "LM", "go{v s1bK} (Main) (fun)", 0);
    define_counter(log, 2, "{\"args\":\"iL\"}", "Main.f{v r1} (fun)", 1);
    define_counter(log, 3, "", "sat_s2X4{v} (Main) (thk) in s2WW", 2);
    log_info_table(log, 9 * MS, 0x43,
                   (const char *[]){"sat_s2X4_info", "15", "Int", "f", "Main", "M.hs:7:1-2"}, 1);
    g_auto(Analysed) got = finished(log, kind_named("ticky"));
    assert_totals(got.answer, (const uint64_t[]){1000, 1000, 0});
    assert_string_equal(figure_of(&got, "Main.go", "kinds").text, "LM");
    assert_string_equal(figure_of(&got, "Main.f", "kinds").text, "iL");
    assert_string_equal(band_keyed(got.answer, "Main.sat")->name.field[FIELD_LOCATION],
                        "M.hs:7:1-2");
    assert_string_equal(figure_of(&got, "counter 0x4", "entries").text, "8");
}

TEST(early_ticky_samples_are_cumulative)
{
    g_autoptr(Log) log = global_log(212, NULL);
    add_ticks(log, MS, 1, 1, 100);
    add_ticks(log, 2 * MS, 1, 5, 250);
    g_auto(Analysed) got = finished(log, kind_named("ticky"));
    assert_totals(got.answer, (const uint64_t[]){100, 150, 0});
    assert_string_equal(figure_of(&got, "counter 0x1", "entries").text, "5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_decides_every_size),
        cmocka_unit_test(a_census_can_span_blocks_and_its_names_can_come_last),
        cmocka_unit_test(info_tables_are_read_whatever_length_they_declare),
        cmocka_unit_test(keys_lose_package_hashes_and_uniques),
        cmocka_unit_test(without_sample_ends_a_census_lasts_to_the_next),
        cmocka_unit_test(a_biography_has_the_times_of_its_censuses),
        cmocka_unit_test(environment_variables_are_not_kept),
        cmocka_unit_test(an_event_spliced_in_anywhere_never_gives_a_wrong_total),
        cmocka_unit_test(every_garbled_label_is_remembered),
        cmocka_unit_test(an_info_table_id_has_a_module_and_zero_is_no_entry),
        cmocka_unit_test(a_second_run_follows_the_first),
        cmocka_unit_test(a_text_mode_transfer_is_named),
        cmocka_unit_test(ticky_definitions_come_in_three_forms_or_not_at_all),
        cmocka_unit_test(early_ticky_samples_are_cumulative),
    };
    return cmocka_run_group_tests_name("eventlog", tests, NULL, NULL);
}
