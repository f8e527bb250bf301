/* The noise, steps and creep that decide builds. Sizes are given as they are, and results follow by
 * arithmetic. */
#include "analysis/compare/noise.h"
#include "analysis/history/steps.h"
#include "checks.h"

enum { LABELS = 40 };

TEST(centres_and_spreads_are_those_of_arithmetic)
{
    static const double VALUES[] = {9, 2, 4, 4, 5, 5, 7, 4};
    assert_near(median_of(VALUES, 8), 4.5, 0);
    assert_near(median_of(VALUES, 3), 4, 0);
    assert_near(median_of(VALUES, 1), 9, 0);
    assert_near(mean_of(VALUES, 8), 5, 0);
    assert_near(deviation_of(VALUES, 8), sqrt(32.0 / 7), 1e-12);
    assert_near(deviation_of(VALUES, 1), 0, 0);
    assert_near(log_size(0), 0, 0);
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* A level of 1 MB that rises by `slope` for each label, and by `step` halfway. */
static void fill(double logs[LABELS], double slope, double step, double noise, GRand *random)
{
    for (size_t i = 0; i < LABELS; i++) {
        logs[i] = log(1e6 * pow(1 + slope, (double)i) * (i >= LABELS / 2 ? 1 + step : 1)) +
                  noise * normal(random);
    }
}

TEST(a_slope_and_a_step_are_not_noise)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double logs[LABELS];
    fill(logs, 0.01, 0.3, 0, random);
    assert_near(deviation_along(logs, LABELS), 0, 1e-9);
    double sum = 0;
    for (int round = 0; round < 200; round++) {
        fill(logs, 0.01, 0.3, 0.02, random);
        sum += deviation_along(logs, LABELS) / 200;
    }
    assert_near(sum, 0.02, 0.002);
}

/* These are the rates in docs/ci.md. */
TEST(one_more_run_rarely_passes_the_noise_limit)
{
    static const struct {
        size_t runs;
        double once_in;
    } RATES[] = {{2, 21}, {3, 70}, {4, 120}, {8, 200}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t row = 0; row < G_N_ELEMENTS(RATES); row++) {
        const size_t runs = RATES[row].runs;
        int over = 0;
        for (int round = 0; round < 20000; round++) {
            double logs[16];
            for (size_t i = 0; i < runs; i++) {
                logs[i] = 0.03 * normal(random);
            }
            over += expm1(0.03 * normal(random) - median_of(logs, runs)) >
                    noise_of(deviation_of(logs, runs), runs);
        }
        assert_near(20000.0 / over, RATES[row].once_in, 0.2 * RATES[row].once_in);
    }
    assert_near(noise_of(0.5, 1), 0, 0);
}

TEST(a_step_is_found_where_it_is_and_as_large)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    static const struct {
        double step, noise;
    } CASES[] = {{0.03, 0}, {-0.2, 0}, {0.2, 0.01}, {0.06, 0.015}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        double logs[LABELS];
        fill(logs, 0, CASES[i].step, CASES[i].noise, random);
        g_autoptr(GArray) steps = steps_find(logs, LABELS);
        assert_int_equal(steps->len, 1);
        const Step *step = &g_array_index(steps, Step, 0);
        assert_int_equal(step->at, LABELS / 2);
        assert_near(expm1(step->after - step->before), CASES[i].step, 1e-9 + 1.5 * CASES[i].noise);
    }
}

TEST(a_spike_a_slope_and_a_small_change_are_no_step)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    double logs[3][LABELS];
    fill(logs[0], 0, 0, 0, random);
    logs[0][17] += 1;
    fill(logs[1], 0.04, 0, 0, random);
    fill(logs[2], 0, 0.02, 0, random);
    for (size_t i = 0; i < 3; i++) {
        g_autoptr(GArray) steps = steps_find(logs[i], LABELS);
        assert_int_equal(steps->len, 0);
    }
}

TEST(a_fall_that_gathers_pace_is_neither_noise_nor_a_step)
{
    static const double MEANS[] = {759397, 757088, 746529, 723698, 690908, 657841};
    double logs[G_N_ELEMENTS(MEANS)];
    for (size_t i = 0; i < G_N_ELEMENTS(MEANS); i++) {
        logs[i] = log(MEANS[i]);
    }
    g_autoptr(GArray) steps = steps_find(logs, G_N_ELEMENTS(MEANS));
    assert_int_equal(steps->len, 0);
    assert_true(deviation_along(logs, G_N_ELEMENTS(MEANS)) < 0.01);
}

TEST(two_levels_that_change_places_flip)
{
    assert_int_equal(flips_find((const double[]){1, 1.2, 1, 1.2, 1.2, 1}, 6).count, 4);
    assert_int_equal(flips_find((const double[]){1, 1.2, 1, 1, 1, 1}, 6).count, 0);
    assert_int_equal(flips_find((const double[]){1, 1.2, 1, 1.1, 1.2, 1}, 6).count, 0);
}

TEST(noise_is_rarely_a_step_or_a_creep)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int found = 0;
    for (int round = 0; round < 1000; round++) {
        double logs[LABELS];
        fill(logs, 0, 0, 0.03, random);
        g_autoptr(GArray) steps = steps_find(logs, LABELS);
        found += steps->len > 0 || creep_find(logs, LABELS, steps, 0.05, 0.05).rise > 0;
    }
    assert_in_range(found, 0, 25);
}

TEST(a_creep_is_the_rise_without_the_steps)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    double logs[LABELS];
    fill(logs, 0.003, 0.5, 0, random);
    g_autoptr(GArray) steps = steps_find(logs, LABELS);
    const Creep creep = creep_find(logs, LABELS, steps, 0.05, 0.05);
    assert_near(creep.rise, pow(1.003, LABELS - 2) - 1, 1e-9);
    assert_int_equal(creep.from, 0);
    assert_int_equal(creep.to, LABELS - 1);
    assert_near(creep_find(logs, LABELS, steps, 0.05, 0.13).rise, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centres_and_spreads_are_those_of_arithmetic),
        cmocka_unit_test(a_slope_and_a_step_are_not_noise),
        cmocka_unit_test(one_more_run_rarely_passes_the_noise_limit),
        cmocka_unit_test(a_step_is_found_where_it_is_and_as_large),
        cmocka_unit_test(a_spike_a_slope_and_a_small_change_are_no_step),
        cmocka_unit_test(a_fall_that_gathers_pace_is_neither_noise_nor_a_step),
        cmocka_unit_test(two_levels_that_change_places_flip),
        cmocka_unit_test(noise_is_rarely_a_step_or_a_creep),
        cmocka_unit_test(a_creep_is_the_rise_without_the_steps),
    };
    return cmocka_run_group_tests_name("steps", tests, NULL, NULL);
}
