#include "checks.h"

enum { MOST = 200 };

typedef double (*Curve)(double share_of_run);

/* Of a band that lies on a steady rest of the heap. */
static Growth judge_values(const uint64_t *values, const double *times, size_t count, uint64_t rest)
{
    uint64_t totals[MOST];
    for (size_t i = 0; i < count; i++) {
        totals[i] = values[i] + rest;
    }
    GrowthPlan plan;
    assert_true(growth_plan(&plan, times, count));
    const Envelope band = envelope_of(&plan, values);
    const Envelope heap = envelope_of(&plan, totals);
    return growth_judge(&plan, &band, &heap);
}

/* The run takes ten seconds, and 1 on the curve is `size` bytes. */
static Growth judge(Curve curve, size_t count, double size, uint64_t rest)
{
    double times[MOST];
    uint64_t values[MOST];
    for (size_t i = 0; i < count; i++) {
        times[i] = 10 * (double)(i + 1) / (double)count;
        values[i] = (uint64_t)(size * curve(times[i] / 10));
    }
    return judge_values(values, times, count, rest);
}

static void assert_trend(const Curve *curves, Trend least, Trend most)
{
    for (const Curve *curve = curves; *curve != NULL; curve++) {
        for (size_t count = 30; count <= MOST; count += 17) {
            const Trend trend = judge(*curve, count, 1e6, 1000000).trend;
            if (trend < least || trend > most) {
                fail_msg("curve %td with %zu censuses is %s", curve - curves, count,
                         trend_name(trend));
            }
        }
    }
}

#define CURVE(name, value)                                                                         \
    static double name(double x)                                                                   \
    {                                                                                              \
        return (value);                                                                            \
    }

/* clang-format off */
CURVE(straight, x)
CURVE(dropped_at_exit, x < 0.96 ? x : 0)
CURVE(under_sawtooth, x + 0.4 * fmod(x * 23, 1))
CURVE(after_a_large_phase, x < 0.25 ? 3 : x)
CURVE(after_a_warm_up, 20 * fmin(x, 0.3) + x)
CURVE(starting_late, fmax(0, x - 0.78))
CURVE(on_a_large_table, 50 + x)
CURVE(staircase, floor(x * 4.99))

CURVE(levelling, fmin(x, 0.7))
CURVE(saturating, 1 - exp(-4 * x))
CURVE(sawtooth, fmod(x * 4.3, 1))
CURVE(one_step, x < 0.7 ? 1 : 2)
CURVE(two_steps, 1 + (x > 0.5) + (x > 0.8))
CURVE(steps_that_stop, floor(fmin(x, 0.55) * 10))

CURVE(freed, x < 0.85 ? x : 0)
CURVE(forced_at_the_end, x < 0.8 ? x : 4 * (1 - x))

CURVE(freed_at_the_end, x < 0.93 ? x : 0)
CURVE(accelerating, x * x)
CURVE(logarithm, log(1 + 200 * x))
CURVE(three_steps, floor(x * 3.6))
/* clang-format on */

TEST(leaks_are_growing)
{
    assert_trend((const Curve[]){straight, dropped_at_exit, under_sawtooth, after_a_large_phase,
                                 after_a_warm_up, starting_late, on_a_large_table, staircase,
                                 freed_at_the_end, accelerating, NULL},
                 TREND_GROWING, TREND_GROWING);
}

TEST(healthy_shapes_are_steady)
{
    assert_trend((const Curve[]){levelling, saturating, logarithm, sawtooth, one_step, two_steps,
                                 steps_that_stop, NULL},
                 TREND_STEADY, TREND_STEADY);
}

TEST(a_pile_that_is_freed_rose_and_fell)
{
    assert_trend((const Curve[]){freed, forced_at_the_end, NULL}, TREND_ROSE_AND_FELL,
                 TREND_ROSE_AND_FELL);
}

TEST(three_steps_cannot_tell)
{
    assert_trend((const Curve[]){three_steps, sqrt, NULL}, TREND_UNDECIDED, TREND_UNDECIDED);
}

TEST(the_rate_is_the_slope_and_a_tiny_rise_does_not_matter)
{
    assert_int_equal(judge(straight, 50, 1e5, 10000000).trend, TREND_GROWING);
    assert_int_equal(judge(straight, 50, 1e5, 1000000000).trend, TREND_STEADY);
    assert_int_equal(judge(straight, 50, 300, 1000).trend, TREND_STEADY);
    assert_near(judge(straight, 50, 1e6, 0).rate, 1e5, 10);
    assert_near(judge(starting_late, 150, 1e6, 0).rate, 1e5, 10);
}

TEST(coarse_times_give_no_rate)
{
    double times[60];
    uint64_t values[60];
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        times[i] = floor((double)i / 29) / 100;
        values[i] = 10000 * i;
    }
    const Growth growth = judge_values(values, times, G_N_ELEMENTS(times), 0);
    assert_true(is_growing(growth) && isnan(growth.rate));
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
            values[i] = (uint64_t)g_rand_int_range(random, 1000000, 2000000);
        }
        flagged += is_growing(judge_values(values, times, count, 0));
    }
    assert_in_range(flagged, 0, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaks_are_growing),
        cmocka_unit_test(healthy_shapes_are_steady),
        cmocka_unit_test(a_pile_that_is_freed_rose_and_fell),
        cmocka_unit_test(three_steps_cannot_tell),
        cmocka_unit_test(the_rate_is_the_slope_and_a_tiny_rise_does_not_matter),
        cmocka_unit_test(coarse_times_give_no_rate),
        cmocka_unit_test(too_few_censuses_give_no_plan),
        cmocka_unit_test(noise_is_rarely_taken_for_a_leak),
    };
    return cmocka_run_group_tests_name("growth", tests, NULL, NULL);
}
