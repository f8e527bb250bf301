/* Each limit of the leak rule, held by a family of curves whose verdict turns at it. A limit that
 * moves, in either direction, fails one side of its row. */
#include "checks.h"

enum { COUNT = GROWTH_BUCKETS };
#define MB 1e6

/* Bytes at the share `x` of the run, which is census `i`. */
typedef double (*Curve)(double x, int i, double p);

#define CURVE(name, value)                                                                         \
    static double name(double x G_GNUC_UNUSED, int i G_GNUC_UNUSED, double p G_GNUC_UNUSED)        \
    {                                                                                              \
        return (value);                                                                            \
    }
/* clang-format off */
CURVE(nothing, 0)
CURVE(large_table, 1000 * MB)
CURVE(rising_by, p * x)
CURVE(rising_late_by, p * fmax(0, x - 0.75) / 0.25)
CURVE(three_steps_of, p * floor(x * 3.6))
CURVE(power_of_age, MB * pow(x, p))
CURVE(freed_from, x < p ? MB * x : 0)
CURVE(rising_after_a_fall_at, MB * (x < p ? 50 : x))
CURVE(rising_from, MB * (x < p ? 1 : 30 * (x - p)))
CURVE(with_a_step_of, MB * ((1 - p) * x + p * (x > 0.51)))
CURVE(zigzag_of, MB * (x < 0.72 ? p / 2 : x - 0.72 + p * (i % 2)))
CURVE(under_teeth_of, MB * (x + p * (i % 4) / 3))
CURVE(under_teeth_as_long_as, MB * (x + 2 * fmod(i, p) / p))
CURVE(creeping_on_at, MB * (fmin(x, 0.85) + p * fmax(0, x - 0.85)))
CURVE(paused_and_level_from, MB * (fmin(x, 0.1) + fmax(0, fmin(x, p) - 0.4)))
CURVE(small_rise_after_a_fall_at, x < p ? MB : 10000 * x)
CURVE(rising_after_a_dip_at, MB * (x < p ? 10 : x < p + 0.03 ? 0 : 10 + (x - p)))
CURVE(replaced_at, MB * (1 - p * x))
CURVE(straight, MB * x)
/* clang-format on */

typedef struct {
    const char *limit;
    Curve band, rest;  /* of the heap */
    double one, other; /* parameters on its two sides */
    Trend at_one, at_other;
} Limit;

static Trend trend_at(const Limit *row, double parameter)
{
    double times[COUNT];
    uint64_t values[COUNT];
    uint64_t totals[COUNT];
    for (int i = 0; i < COUNT; i++) {
        times[i] = (i + 1.0) / COUNT;
        values[i] = (uint64_t)row->band(times[i], i, parameter);
        totals[i] = values[i] + (uint64_t)row->rest(times[i], i, parameter);
    }
    GrowthPlan plan;
    assert_true(growth_plan(&plan, times, COUNT));
    const Envelope band = envelope_of(&plan, values);
    const Envelope heap = envelope_of(&plan, totals);
    return growth_judge(&plan, &band, &heap).trend;
}

#define S TREND_STEADY
#define U TREND_UNDECIDED
#define G TREND_GROWING
#define F TREND_ROSE_AND_FELL
static const Limit ROWS[] = {
    /* clang-format off */
    {"least bytes", rising_by, nothing, 8500, 9000, S, G},
    {"least share", rising_by, large_table, 1.03 * MB, 1.11 * MB, S, G},
    {"late share", rising_late_by, large_table, 10.2 * MB, 11.2 * MB, S, G},
    {"large share", three_steps_of, large_table, 34 * MB, 36 * MB, S, U},
    {"first start", small_rise_after_a_fall_at, nothing, 0.055, 0.07, G, S},
    {"second start", rising_after_a_fall_at, nothing, 0.415, 0.43, G, S},
    {"third start", rising_after_a_dip_at, nothing, 0.54, 0.56, S, G},
    {"last start", rising_from, nothing, 0.8, 0.815, G, U},
    {"slowing", power_of_age, nothing, 0.59, 0.62, U, G},
    {"fading", power_of_age, nothing, 0.2, 0.23, S, U},
    {"ending", freed_from, nothing, 0.88, 0.9, F, G},
    {"longest pause", paused_and_level_from, nothing, 0.74, 0.76, S, G},
    {"level", creeping_on_at, nothing, 0.06, 0.075, S, G},
    {"large step", with_a_step_of, nothing, 0.265, 0.285, G, U},
    {"lone step", with_a_step_of, nothing, 0.415, 0.435, U, S},
    {"slip", under_teeth_of, nothing, 2.2, 2.4, G, S},
    {"tooth", under_teeth_as_long_as, nothing, 12.8, 13.2, U, S},
    {"clear", zigzag_of, nothing, 0.195, 0.21, G, U},
    {"faint", zigzag_of, nothing, 0.31, 0.33, U, S},
    {"fewest points", power_of_age, nothing, 9.5, 10.5, G, U},
    {"replacement", straight, replaced_at, 0.48, 0.52, G, S},
    /* clang-format on */
};

TEST(each_limit_is_where_it_is_said_to_be)
{
    for (const Limit *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        const Trend one = trend_at(row, row->one);
        const Trend other = trend_at(row, row->other);
        if (one != row->at_one || other != row->at_other) {
            fail_msg("%s: %s at %g and %s at %g", row->limit, trend_name(one), row->one,
                     trend_name(other), row->other);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_limit_is_where_it_is_said_to_be)};
    return cmocka_run_group_tests_name("growth limits", tests, NULL, NULL);
}
