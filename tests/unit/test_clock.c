#include "checks.h"

/* One census: collection from 100 to 160 ms, last GC_DONE at 130, written from 150 to 151. Then a
 * plain collection from 200 to 210, and a marker at 300. */
static Log *run_with(bool gc_events)
{
    Log *log = log_new(-1, NULL);
    static const struct {
        uint16_t capability, id;
        uint64_t ms;
    } EVENTS[] = {{0, 9, 100},  {0, 22, 120}, {0, 10, 160}, {0, 9, 200}, {0, 22, 205},
                  {0, 10, 210}, {1, 9, 101},  {1, 22, 130}, {1, 10, 155}};
    for (size_t i = 0; gc_events && i < G_N_ELEMENTS(EVENTS); i++) {
        log_block(log, EVENTS[i].capability, 1);
        log_plain(log, EVENTS[i].id, EVENTS[i].ms * MS);
    }
    log_block(log, GLOBAL_BUFFER, 1);
    log_plain(log, 162, 150 * MS);
    log_band(log, 150 * MS, "A", 8);
    log_plain(log, 165, 151 * MS);
    log_text(log, 58, 300 * MS, "end");
    log_finish(log);
    return log;
}

static void assert_times(bool gc_events, ClockKind wanted, ClockFacts facts, double census,
                         double marker)
{
    g_autoptr(Log) log = run_with(gc_events);
    Query query = query_default();
    query.clock = wanted;
    g_auto(Analysed) got = analysed(bytes_in(log->bytes), kind_named("heap"), &query);
    assert_int_equal(got.answer->clock.kind, facts.kind);
    assert_int_equal(got.answer->clock.census, facts.census);
    assert_near(got.answer->clock.removed, facts.removed, 1e-9);
    assert_near(got.answer->times[0], census, 1e-9);
    assert_near(g_array_index(got.answer->markers, TimedMarker, 0).time, marker, 1e-9);
}

TEST(the_wall_clock_removes_nothing)
{
    assert_times(true, CLOCK_WALL, (ClockFacts){CLOCK_WALL, CENSUS_COST_NONE, 0}, 0.150, 0.300);
}

TEST(the_program_clock_removes_the_walk_of_any_capability)
{
    assert_times(true, CLOCK_PROGRAM, (ClockFacts){CLOCK_PROGRAM, CENSUS_COST_WALK, 0.021}, 0.130,
                 0.279);
}

TEST(the_mutator_clock_removes_the_union_of_collections)
{
    assert_times(true, CLOCK_MUTATOR, (ClockFacts){CLOCK_MUTATOR, CENSUS_COST_WALK, 0.070}, 0.100,
                 0.230);
}

TEST(without_gc_events_only_the_writing_is_removed)
{
    assert_times(false, CLOCK_MUTATOR, (ClockFacts){CLOCK_PROGRAM, CENSUS_COST_DUMP, 0.001}, 0.150,
                 0.299);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wall_clock_removes_nothing),
        cmocka_unit_test(the_program_clock_removes_the_walk_of_any_capability),
        cmocka_unit_test(the_mutator_clock_removes_the_union_of_collections),
        cmocka_unit_test(without_gc_events_only_the_writing_is_removed),
    };
    return cmocka_run_group_tests_name("clock", tests, NULL, NULL);
}
