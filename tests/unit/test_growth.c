#include "checks.h"

enum { MOST = 200 };

typedef double (*Shape)(double share_of_run);

static bool grows(Shape shape, size_t count, double yardstick, double *rate)
{
    double times[MOST];
    uint64_t values[MOST];
    for (size_t i = 0; i < count; i++) {
        times[i] = 10 * (double)(i + 1) / (double)count;
        values[i] = (uint64_t)(1e6 * shape(times[i] / 10));
    }
    GrowthPlan plan;
    assert_true(growth_plan(&plan, times, count));
    const Growth growth = growth_judge_values(&plan, values, yardstick);
    *rate = growth.rate;
    return growth.growing;
}

static void assert_verdict(Shape shape, bool expected)
{
    double rate = 0;
    for (size_t count = 30; count <= MOST; count += 17) {
        assert_int_equal(grows(shape, count, 2e6, &rate), expected);
    }
}

static double straight(double x)
{
    return x;
}

static double dropped_at_exit(double x)
{
    return x < 0.96 ? x : 0;
}

static double under_sawtooth(double x)
{
    return x + 0.4 * fmod(x * 23, 1);
}

static double after_a_large_phase(double x)
{
    return x < 0.25 ? 3 : x;
}

static double staircase(double x)
{
    return floor(x * 4.99);
}

static double levelling(double x)
{
    return fmin(x, 0.7);
}

static double saturating(double x)
{
    return 1 - exp(-8 * x);
}

static double sawtooth(double x)
{
    return fmod(x * 4.3, 1);
}

static double freed(double x)
{
    return x < 0.85 ? x : 0;
}

static double one_step(double x)
{
    return x < 0.7 ? 1 : 2;
}

TEST(leaks_are_flagged)
{
    const Shape leaks[] = {
        straight, dropped_at_exit, under_sawtooth, after_a_large_phase, staircase, sqrt};
    for (size_t i = 0; i < G_N_ELEMENTS(leaks); i++) {
        assert_verdict(leaks[i], true);
    }
}

TEST(healthy_shapes_are_not)
{
    const Shape healthy[] = {levelling, saturating, sawtooth, freed, one_step};
    for (size_t i = 0; i < G_N_ELEMENTS(healthy); i++) {
        assert_verdict(healthy[i], false);
    }
}

TEST(the_rate_is_the_slope_and_a_small_rise_does_not_matter)
{
    double rate = 0;
    assert_false(grows(straight, 50, 1e9, &rate));
    assert_near(rate, 1e5, 10);
}

TEST(too_few_censuses_give_no_plan)
{
    static const double TIMES[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    GrowthPlan plan;
    assert_false(growth_plan(&plan, TIMES, 9));
    assert_true(growth_plan(&plan, TIMES, 10));
}

/* A band that is nothing but noise, and is the whole heap, is the hardest case to keep quiet. */
TEST(noise_is_rarely_taken_for_a_leak)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int flagged = 0;
    for (int round = 0; round < 4000; round++) {
        const size_t count = (size_t)g_rand_int_range(random, 30, 100);
        double times[MOST];
        uint64_t values[MOST];
        for (size_t i = 0; i < count; i++) {
            times[i] = (double)i;
            values[i] = (uint64_t)g_rand_int_range(random, 1000, 2000);
        }
        GrowthPlan plan;
        growth_plan(&plan, times, count);
        flagged += growth_judge_values(&plan, values, 1500).growing;
    }
    assert_in_range(flagged, 0, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaks_are_flagged),
        cmocka_unit_test(healthy_shapes_are_not),
        cmocka_unit_test(the_rate_is_the_slope_and_a_small_rise_does_not_matter),
        cmocka_unit_test(too_few_censuses_give_no_plan),
        cmocka_unit_test(noise_is_rarely_taken_for_a_leak),
    };
    return cmocka_run_group_tests_name("growth", tests, NULL, NULL);
}
