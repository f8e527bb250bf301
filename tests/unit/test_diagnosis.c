/* The reasoning of a diagnosis, on made-up evidence. */
#include "analysis/advice/next_run.h"
#include "analysis/diagnosis/explanation.h"
#include "checks.h"

enum { MIB = 1024 * 1024, RISE = 10 * MIB };

typedef struct {
    Evidence evidence;
    Diagnosis diagnosis;
} Case;

static Case case_new(void)
{
    return (Case){.evidence.logs =
                      g_ptr_array_new_with_free_func((GDestroyNotify)observation_free)};
}

static void case_clear(Case *made)
{
    diagnosis_clear(&made->diagnosis);
    g_ptr_array_unref(made->evidence.logs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static const Diagnosis *reason(Case *made)
{
    diagnosis_clear(&made->diagnosis);
    made->diagnosis = diagnose(&made->evidence);
    return &made->diagnosis;
}

static const Finding *first_finding(Case *made)
{
    assert_int_equal(reason(made)->verdict, DIAGNOSED_LEAK);
    return finding_at(&made->diagnosis, 0);
}

static Observation *add_log(Case *made, View view, Trend trend)
{
    Observation *log = observation_new(view);
    log->origin.breakdown = view_facts(view)->breakdown;
    log->origin.rts_filter = view_facts(view)->filter;
    log->censuses = 40;
    log->growth_check = GROWTH_CHECKED;
    log->trend = trend;
    log->first = MIB;
    log->peak = MIB + RISE;
    g_ptr_array_add(made->evidence.logs, log);
    return log;
}

/* `binding` is NULL for a band that is charged to none. */
static Rise *add_rise(Observation *log, ObjectSort sort, const char *binding, double share)
{
    const char *label = text_or(binding, "SYSTEM");
    const Rise rise = {band_named(label, label, NULL),
                       sort,
                       {binding, "Main", NULL},
                       .share = share,
                       .bytes = (uint64_t)(share * RISE)};
    g_array_append_val(log->rises, rise);
    return &g_array_index(log->rises, Rise, log->rises->len - 1);
}

static LeakKind kind_of_mixture(ObjectSort sort, double share, ObjectSort rest)
{
    g_auto(Case) made = case_new();
    Observation *log = add_log(&made, VIEW_TYPES, TREND_GROWING);
    add_rise(log, rest, NULL, 1 - share);
    add_rise(log, sort, NULL, share);
    return first_finding(&made)->kind;
}

TEST(a_little_of_what_holds_much_decides_the_kind)
{
    assert_int_equal(kind_of_mixture(SORT_OF_THUNK, 0.05, SORT_OF_OTHER), LEAK_THUNKS);
    assert_int_equal(kind_of_mixture(SORT_OF_THUNK, 0.01, SORT_OF_OTHER), LEAK_DATA);
    assert_int_equal(kind_of_mixture(SORT_OF_STACK, 0.05, SORT_OF_OTHER), LEAK_STACK);
    assert_int_equal(kind_of_mixture(SORT_OF_THREAD, 0.05, SORT_OF_STACK), LEAK_THREADS);
    assert_int_equal(kind_of_mixture(SORT_OF_BUFFER_HANDLE, 0.01, SORT_OF_BYTES), LEAK_PINNED);
    assert_int_equal(kind_of_mixture(SORT_OF_OTHER, 0.01, SORT_OF_BYTES), LEAK_DATA);
}

TEST(in_a_container_thunks_count_only_if_they_are_most)
{
    assert_int_equal(kind_of_mixture(SORT_OF_THUNK, 0.3, SORT_OF_CONTAINER), LEAK_DATA);
    assert_int_equal(kind_of_mixture(SORT_OF_THUNK, 0.6, SORT_OF_CONTAINER), LEAK_THUNKS);
}

TEST(a_stack_that_evaluates_a_chain_is_a_leak_of_thunks)
{
    g_auto(Case) made = case_new();
    Observation *log = add_log(&made, VIEW_TYPES, TREND_STEADY);
    add_rise(log, SORT_OF_STACK, NULL, 0.6);
    add_rise(log, SORT_OF_THUNK, NULL, 0.4);
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_NONE);
    log->piles_up = true;
    assert_int_equal(first_finding(&made)->kind, LEAK_STACK);
    log->chains = true;
    assert_int_equal(first_finding(&made)->kind, LEAK_THUNKS);
}

TEST(findings_come_largest_first)
{
    g_auto(Case) made = case_new();
    Observation *log = add_log(&made, VIEW_TYPES, TREND_GROWING);
    add_rise(log, SORT_OF_OTHER, NULL, 1);
    log->remarks[REMARK_OUTSIDE_HEAP] = (Remark){true, 100UL * MIB, 20UL * MIB};
    assert_int_equal(first_finding(&made)->kind, LEAK_FOREIGN);
    assert_int_equal(finding_at(&made.diagnosis, 0)->bytes, 80 * MIB);
    assert_int_equal(finding_at(&made.diagnosis, 1)->bytes, RISE);
    log->remarks[REMARK_OUTSIDE_HEAP].size = 25UL * MIB;
    assert_int_equal(first_finding(&made)->kind, LEAK_DATA);
    assert_int_equal(made.diagnosis.findings->len, 2);
}

TEST(what_was_not_measured_is_undecided)
{
    g_auto(Case) made = case_new();
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_UNDECIDED);
    add_log(&made, VIEW_CONTAINERS, TREND_GROWING); /* its filter hides most of the heap */
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_UNDECIDED);
    Observation *log = add_log(&made, VIEW_TYPES, TREND_STEADY);
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_NONE);
    log->remarks[REMARK_NO_WORK].made = true;
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_UNDECIDED);
    log->remarks[REMARK_NO_WORK].made = false;
    made.evidence.failure = "exited with status 1";
    g_autofree char *words = explain_verdict(reason(&made));
    assert_string_equal(words, "Undecided: the program exited with status 1");
    log->trend = TREND_GROWING; /* a crash does not discard what was found before it */
    assert_int_equal(reason(&made)->verdict, DIAGNOSED_LEAK);
}

TEST(the_retainer_that_keeps_making_thunks_is_their_maker)
{
    g_auto(Case) made = case_new();
    Observation *types = add_log(&made, VIEW_TYPES, TREND_GROWING);
    add_rise(types, SORT_OF_OTHER, NULL, 0.9);
    add_rise(types, SORT_OF_THUNK, NULL, 0.1);
    Observation *makers = add_log(&made, VIEW_MAKERS, TREND_GROWING);
    add_rise(makers, SORT_OF_OTHER, "parse", 0.9);
    add_rise(makers, SORT_OF_OTHER, "observe", 0.1);
    assert_null(first_finding(&made)->made_by.binding.name);
    add_rise(add_log(&made, VIEW_RETAINERS, TREND_GROWING), SORT_OF_OTHER, "observe", 1);
    assert_string_equal(first_finding(&made)->made_by.binding.name, "observe");
    assert_string_equal(first_finding(&made)->contents.binding.name, "parse");
}

TEST(a_constant_holds_what_the_runtime_retains)
{
    g_auto(Case) made = case_new();
    add_rise(add_log(&made, VIEW_TYPES, TREND_GROWING), SORT_OF_OTHER, NULL, 1);
    add_rise(add_log(&made, VIEW_MAKERS, TREND_GROWING), SORT_OF_OTHER, "sieve", 1)->constant =
        (Binding){"primes", "Main", NULL};
    assert_int_equal(first_finding(&made)->held_by.ground, GROUND_NONE);
    add_rise(add_log(&made, VIEW_RETAINERS, TREND_GROWING), SORT_OF_OTHER, NULL, 1);
    assert_int_equal(first_finding(&made)->held_by.ground, GROUND_CONSTANT);
    assert_string_equal(first_finding(&made)->held_by.binding.name, "primes");
    g_autofree char *remedy = explain_remedy(first_finding(&made));
    assert_holds(remedy, "A constant stays");
}

TEST(an_uneven_rise_is_checked_at_another_pace)
{
    g_auto(Case) made = case_new();
    Observation *log = add_log(&made, VIEW_TYPES, TREND_GROWING);
    add_rise(log, SORT_OF_OTHER, NULL, 1);
    assert_false(reason(&made)->may_be_aliased);
    log->falls = 2;
    assert_true(reason(&made)->may_be_aliased);
    log->falls = 0;
    log->origin.pace = 4UL * RISE;
    assert_true(reason(&made)->may_be_aliased);
}

static View next_view_of(Case *made, const Origin *build)
{
    g_auto(Advice) advice = advice_for_views(build, reason(made)->open);
    const NextRun *run = advice_without_rebuild(&advice, build, 0);
    return run != NULL ? run->view : VIEW_OTHER;
}

TEST(next_runs_follow_the_build_and_come_to_an_end)
{
    const Origin profiled = {.ghc = "9.10.3", .profiling_build = true};
    g_auto(Case) made = case_new();
    assert_int_equal(next_view_of(&made, &profiled), VIEW_TYPES);
    add_rise(add_log(&made, VIEW_TYPES, TREND_GROWING), SORT_OF_CONTAINER, NULL, 1);
    assert_int_equal(next_view_of(&made, &(Origin){.ghc = "9.10.3"}), VIEW_OTHER);
    assert_int_equal(next_view_of(&made, &(Origin){.ghc = "9.10.3", .names_info_tables = true}),
                     VIEW_SITES);
    static const View ORDER[] = {VIEW_MAKERS, VIEW_RETAINERS, VIEW_CONTAINERS};
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        assert_int_equal(next_view_of(&made, &profiled), ORDER[i]);
        add_log(&made, ORDER[i], TREND_GROWING);
    }
    assert_int_equal(next_view_of(&made, &profiled), VIEW_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_little_of_what_holds_much_decides_the_kind),
        cmocka_unit_test(in_a_container_thunks_count_only_if_they_are_most),
        cmocka_unit_test(a_stack_that_evaluates_a_chain_is_a_leak_of_thunks),
        cmocka_unit_test(findings_come_largest_first),
        cmocka_unit_test(what_was_not_measured_is_undecided),
        cmocka_unit_test(the_retainer_that_keeps_making_thunks_is_their_maker),
        cmocka_unit_test(a_constant_holds_what_the_runtime_retains),
        cmocka_unit_test(an_uneven_rise_is_checked_at_another_pace),
        cmocka_unit_test(next_runs_follow_the_build_and_come_to_an_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
