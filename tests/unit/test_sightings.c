/* The reasoning of a diagnosis, on made-up snapshots. Expected sizes are arithmetic on the rows. */
#include "analysis/diagnosis/explanation.h"
#include "analysis/diagnosis/structure_text.h"
#include "checks.h"
#include "run/diagnosis/schedule.h"

enum { SNAPSHOTS = 40, OBJECT = 32, STEP = 1000, MIB = 1 << 20 };

/* Adds the rows below the main thread, when the run has gone `at` of SNAPSHOTS steps. */
typedef void (*Fill)(Holders *holders, uint64_t at);

typedef struct {
    Evidence evidence;
    Diagnosis diagnosis;
} Case;

static void case_clear(Case *made)
{
    diagnosis_clear(&made->diagnosis);
    g_ptr_array_unref(made->evidence.logs);
    sightings_free(made->evidence.sightings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static void add_row(Holders *holders, uint32_t depth, Holder row)
{
    g_autofree char *key = g_strdup_printf("%u", holders->rows->len);
    row.key = key;
    row.title = row.label;
    row.depth = depth;
    row.count = MAX(row.count, 1U);
    row.own = row.own > 0 ? row.own : row.count * OBJECT;
    holders_add(holders, row);
}

static Holder record(const char *name, uint64_t count)
{
    return (Holder){.label = name, .module = "Main", .kind = HOLDER_CONSTRUCTOR, .count = count};
}

static Holder container(const char *name, uint64_t count)
{
    return (Holder){.label = "Node", .container = name, .kind = HOLDER_CONSTRUCTOR, .count = count};
}

static Holder chain(HolderKind kind, const char *binder, uint64_t count)
{
    return (Holder){.label = binder,
                    .binder = binder,
                    .module = "Main",
                    .location = "Main.hs:7:1",
                    .kind = kind,
                    .count = count,
                    .links = count - 1};
}

static Holders *snapshot_of(Fill fill, uint64_t at)
{
    Holders *holders = holders_new();
    add_row(holders, 0, (Holder){.label = "the heap", .kind = HOLDER_ROOT});
    add_row(holders, 1, (Holder){.label = "thread", .kind = HOLDER_THREAD});
    fill(holders, at);
    for (size_t row = 0; row < holders->rows->len; row++) {
        for (size_t below = row; below < holders_after(holders, row); below++) {
            g_array_index(holders->rows, Holder, row).inherited += holder_at(holders, below)->own;
        }
    }
    holders->live = holder_at(holders, 0)->inherited;
    return holders;
}

/* Takes every `stride`th snapshot. The heap never gives back the room that it has needed. */
static Case watched(Fill fill, uint64_t stride)
{
    Case made = {{g_ptr_array_new_with_free_func((GDestroyNotify)observation_free),
                  .sightings = sightings_new()},
                 .diagnosis = {0}};
    Observation *log = observation_new(VIEW_TYPES);
    g_ptr_array_add(made.evidence.logs, log);
    made.evidence.sightings->log = log;
    uint64_t room = 0;
    for (uint64_t at = stride; at <= SNAPSHOTS; at += stride) {
        Holders *holders = snapshot_of(fill, at);
        room = MAX(room, 2 * holders->live);
        const Sighting sighting = {(double)at, 100 * at, room, MIB, holders};
        g_array_append_val(made.evidence.sightings->all, sighting);
    }
    return made;
}

static Diagnosed verdict_of(Case *made)
{
    diagnosis_clear(&made->diagnosis);
    made->diagnosis = diagnose(&made->evidence);
    return made->diagnosis.verdict;
}

static Sighting *sighting_in(const Case *made, size_t index)
{
    return &g_array_index(made->evidence.sightings->all, Sighting, index);
}

static void two_leaks_and_a_full_cache(Holders *holders, uint64_t at)
{
    add_row(holders, 2, record("Metrics", 1));
    add_row(holders, 3, chain(HOLDER_THUNK, "observe.slowest", 3 * at * STEP));
    add_row(holders, 2, record("Cache", 1));
    add_row(holders, 3, container("IntMap", 20 * MIN(at, 8U) * STEP));
    add_row(holders, 2, record("Sessions", 1));
    add_row(holders, 3, container("Map", at * STEP));
}

TEST(every_leak_is_found_with_its_share_and_a_full_cache_is_only_in_the_peak)
{
    g_auto(Case) made = watched(two_leaks_and_a_full_cache, 1);
    assert_int_equal(verdict_of(&made), DIAGNOSED_LEAK);
    assert_int_equal(made.diagnosis.findings->len, 2);
    const Finding *first = finding_at(&made.diagnosis, 0), *second = finding_at(&made.diagnosis, 1);
    assert_int_equal(first->cause, CAUSE_THUNK_CHAIN);
    assert_int_equal(first->bytes, 3 * (SNAPSHOTS - 1) * STEP * OBJECT);
    assert_near(first->share, 0.75, 1e-9);
    assert_string_equal(first->made_by.binding.name, "observe");
    assert_string_equal(first->held_by.binding.name, "Metrics");
    g_autofree char *remedy = explain_remedy(first);
    assert_holds(remedy, "field of Metrics");
    assert_int_equal(second->cause, CAUSE_CONTAINER);
    assert_string_equal(second->held_by.binding.name, "Sessions");
    assert_null(second->made_by.binding.name);
    const Finding *largest = &g_array_index(made.diagnosis.peak.findings, Finding, 0);
    assert_string_equal(largest->held_by.binding.name, "Cache");
    assert_near(largest->share, 160.0 / (160 + 120 + 40), 0.001);
}

static GPtrArray *patterns_of(const char *pattern)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    g_ptr_array_add(patterns, g_regex_new(pattern, 0, 0, NULL));
    return patterns;
}

/* In every third snapshot the cache is being updated, so that its map hangs from no record. */
static void a_filling_cache(Holders *holders, uint64_t at)
{
    Holder map = container("IntMap", at * STEP);
    const bool is_shared = at % 3 == 1;
    map.via = is_shared ? "a frame" : NULL;
    add_row(holders, 2,
            is_shared ? (Holder){.label = "shared", .kind = HOLDER_SHARED} : record("Cache", 1));
    add_row(holders, 3, map);
}

TEST(a_filter_excuses_all_that_a_row_holds)
{
    g_autoptr(GPtrArray) cache = patterns_of("Cache");
    g_auto(Case) filling = watched(a_filling_cache, 1);
    assert_int_equal(verdict_of(&filling), DIAGNOSED_LEAK);
    sightings_set_filters(filling.evidence.sightings, NULL, cache);
    assert_int_equal(verdict_of(&filling), DIAGNOSED_NONE);

    g_autoptr(GPtrArray) sessions = patterns_of("^Sessions$");
    g_auto(Case) leaking = watched(two_leaks_and_a_full_cache, 1);
    sightings_set_filters(leaking.evidence.sightings, sessions, cache);
    assert_int_equal(verdict_of(&leaking), DIAGNOSED_LEAK);
    assert_int_equal(leaking.diagnosis.findings->len, 1);
    assert_string_equal(finding_at(&leaking.diagnosis, 0)->held_by.binding.name, "Sessions");
}

/* Batches of one size, which the later snapshots happen to meet ever fuller. */
static void aliased_batches(Holders *holders, uint64_t at)
{
    add_row(holders, 2, container("list", (at == 3 ? SNAPSHOTS : at) * STEP));
}

static void chains_that_come_and_go(Holders *holders, uint64_t at)
{
    add_row(holders, 2, chain(HOLDER_THUNK, "add", (1 + at % 7) * 20 * STEP));
}

static void a_chain_that_is_forced_once(Holders *holders, uint64_t at)
{
    add_row(holders, 2, chain(HOLDER_THUNK, "add", at < SNAPSHOTS / 2 ? at * 20 * STEP : 1));
}

static void a_table_that_is_dropped(Holders *holders, uint64_t at)
{
    add_row(holders, 2, container("Map", at < SNAPSHOTS / 2 ? at * 20 * STEP : 1));
}

static void a_list_that_ends_in_a_leap(Holders *holders, uint64_t at)
{
    add_row(holders, 2, container("list", (at == SNAPSHOTS ? 3 : 1) * at * STEP));
}

TEST(what_is_freed_again_is_a_leak_only_if_it_is_one_long_chain)
{
    static const struct {
        Fill fill;
        Diagnosed verdict;
    } CASES[] = {{aliased_batches, DIAGNOSED_NONE},
                 {chains_that_come_and_go, DIAGNOSED_NONE},
                 {a_table_that_is_dropped, DIAGNOSED_NONE},
                 {a_chain_that_is_forced_once, DIAGNOSED_LEAK},
                 {a_list_that_ends_in_a_leap, DIAGNOSED_LEAK}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Case) made = watched(CASES[i].fill, 1);
        assert_int_equal(verdict_of(&made), CASES[i].verdict);
    }
}

static void a_steady_table(Holders *holders, uint64_t at G_GNUC_UNUSED)
{
    add_row(holders, 2, container("Map", STEP));
}

static void a_growing_table(Holders *holders, uint64_t at)
{
    add_row(holders, 2, container("Map", at * STEP));
}

TEST(a_few_snapshots_can_show_a_leak_but_clear_nothing)
{
    g_auto(Case) steady = watched(a_steady_table, 8);
    assert_int_equal(verdict_of(&steady), DIAGNOSED_UNDECIDED);
    g_auto(Case) five = watched(a_growing_table, 8);
    assert_int_equal(verdict_of(&five), DIAGNOSED_LEAK);
    g_auto(Case) four = watched(a_growing_table, 10);
    assert_int_equal(verdict_of(&four), DIAGNOSED_UNDECIDED);

    Observation *log = observation_new(VIEW_TYPES);
    log->trend = TREND_GROWING;
    log->peak = (uint64_t)SNAPSHOTS * STEP * OBJECT;
    g_ptr_array_add(four.evidence.logs, log);
    assert_int_equal(verdict_of(&four), DIAGNOSED_LEAK);
    assert_int_equal(finding_at(&four.diagnosis, 0)->cause, CAUSE_CONTAINER);
    assert_int_equal(four.diagnosis.open, 0);
}

TEST(growth_that_stops_after_the_last_snapshot_is_no_leak)
{
    g_auto(Case) made = watched(a_growing_table, 1);
    made.evidence.sightings->tail = (Tail){SNAPSHOTS / 2.0, 0};
    assert_int_equal(verdict_of(&made), DIAGNOSED_NONE);
    made.evidence.sightings->tail.grown = (uint64_t)SNAPSHOTS / 2 * STEP * OBJECT;
    assert_int_equal(verdict_of(&made), DIAGNOSED_LEAK);
}

TEST(memory_outside_the_heap_is_charged_to_finalizers_or_to_malloc)
{
    g_auto(Case) made = watched(a_steady_table, 1);
    assert_int_equal(verdict_of(&made), DIAGNOSED_NONE);
    for (size_t i = 0; i < SNAPSHOTS; i++) {
        sighting_in(&made, i)->outside = (i + 1) * MIB;
    }
    assert_int_equal(verdict_of(&made), DIAGNOSED_LEAK);
    assert_int_equal(finding_at(&made.diagnosis, 0)->cause, CAUSE_MALLOC);
    assert_int_equal(finding_at(&made.diagnosis, 0)->bytes, (SNAPSHOTS - 1) * MIB);
    sighting_in(&made, SNAPSHOTS - 1)->holders->late_finalizers = STEP;
    assert_int_equal(verdict_of(&made), DIAGNOSED_LEAK);
    assert_int_equal(finding_at(&made.diagnosis, 0)->cause, CAUSE_LATE_FINALIZERS);
}

static void a_chain_without_a_name(Holders *holders, uint64_t at)
{
    add_row(holders, 2, chain(HOLDER_FUNCTION, "go3", 1 + at * STEP));
}

static void a_chain_with_a_neighbours_name(Holders *holders, uint64_t at)
{
    Holder thunks = chain(HOLDER_THUNK, "render", at * STEP);
    thunks.near = true;
    add_row(holders, 2, thunks);
}

TEST(a_name_that_is_made_up_or_only_near_is_not_given)
{
    g_auto(Case) made_up = watched(a_chain_without_a_name, 1);
    assert_int_equal(verdict_of(&made_up), DIAGNOSED_LEAK);
    const Finding *finding = finding_at(&made_up.diagnosis, 0);
    assert_int_equal(finding->cause, CAUSE_CLOSURE_CHAIN);
    assert_null(finding->made_by.binding.name);
    assert_string_equal(structure_label(made_up.evidence.sightings, finding->structure.pile),
                        "function");
    g_auto(Case) near = watched(a_chain_with_a_neighbours_name, 1);
    assert_int_equal(verdict_of(&near), DIAGNOSED_LEAK);
    assert_null(finding_at(&near.diagnosis, 0)->made_by.binding.name);
}

static const char PROGRAM[] = "module Shop.Desk where\n"
                              "data Bid = Bid { lot :: Int, watchers :: [Weak Int] }\n"
                              "data Desk = Desk\n"
                              "  { bids :: [Bid] }\n"
                              "roll :: Int -> Int\n"
                              "roll s = s * 48271\n"
                              "makeBid :: Int -> Bid\n"
                              "makeBid i\n"
                              "  = Bid (roll i) []\n"
                              "file :: Bid -> Desk -> Desk\n"
                              "file b d = d { bids = b : bids d }\n"
                              "total :: [Bid] -> Int\n"
                              "total (Bid n _ : _) = n\n"
                              "accept x = forkIO (serve x)\n"
                              "serve x = wait x\n"
                              "main = mapM_ accept [1 ..]\n"
                              "a <+> b = a\n"
                              "instance Show Bid\n";
enum { ROLL = 6, MAKE_BID = 9, FILE_BID = 11, TOTAL = 13, ACCEPT, SERVE, MAIN, OPERATOR, INSTANCE };

static Plainness plainness_at(const SourceText *source, guint line)
{
    g_autofree char *definition = source_text_definition(source, line);
    return definition_plainness(definition);
}

TEST(the_source_corrects_where_ghc_says_that_something_was_made)
{
    g_autoptr(SourceText) source = source_text_new(PROGRAM);
    assert_string_equal(source_text_module(source), "Shop.Desk");
    assert_string_equal(source_text_binding(source, MAKE_BID), "makeBid");
    assert_null(source_text_binding(source, OPERATOR));
    assert_true(source_text_declares(source, INSTANCE) && source_text_declares(source, 4));
    assert_int_equal(source_text_maker(source, "Weak", ROLL), ROLL);
    assert_int_equal(source_text_maker(source, "Desk", FILE_BID), FILE_BID);
    assert_int_equal(source_text_maker(source, "Desk", ROLL), 0);
    assert_int_equal(source_text_maker(source, "Bid", ROLL), MAKE_BID);
    assert_int_equal(source_text_setter(source, "bids"), FILE_BID);
    assert_int_equal(source_text_forker(source, MAIN), ACCEPT);
    assert_int_equal(source_text_forker(source, SERVE), SERVE);
    assert_int_equal(plainness_at(source, ROLL), PLAIN_ALTOGETHER);
    assert_int_equal(plainness_at(source, TOTAL), PLAIN_RESULT);
    assert_int_equal(plainness_at(source, MAKE_BID), PLAIN_NOT);
}

TEST(a_snapshot_waits_until_it_is_earned_or_the_process_has_grown)
{
    Schedule schedule = {.resident = 0};
    schedule_note(&schedule, (Vitals){10, 10, MIB}, 1);
    assert_false(schedule_is_due(&schedule, (Vitals){11, 11, MIB}));
    assert_true(schedule_is_due(&schedule, (Vitals){12, 12, MIB}));
    assert_true(schedule_is_due(&schedule, (Vitals){11, 11, (uint64_t)2 * MIB}));
    assert_false(schedule_is_due(&schedule, (Vitals){12, 10, MIB}));
    assert_true(schedule_is_due(&schedule, (Vitals){16, 10, MIB}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_leak_is_found_with_its_share_and_a_full_cache_is_only_in_the_peak),
        cmocka_unit_test(a_filter_excuses_all_that_a_row_holds),
        cmocka_unit_test(what_is_freed_again_is_a_leak_only_if_it_is_one_long_chain),
        cmocka_unit_test(a_few_snapshots_can_show_a_leak_but_clear_nothing),
        cmocka_unit_test(growth_that_stops_after_the_last_snapshot_is_no_leak),
        cmocka_unit_test(memory_outside_the_heap_is_charged_to_finalizers_or_to_malloc),
        cmocka_unit_test(a_name_that_is_made_up_or_only_near_is_not_given),
        cmocka_unit_test(the_source_corrects_where_ghc_says_that_something_was_made),
        cmocka_unit_test(a_snapshot_waits_until_it_is_earned_or_the_process_has_grown),
    };
    return cmocka_run_group_tests_name("sightings", tests, NULL, NULL);
}
