/* cmocka, and helpers that fail the running test rather than return an error. */
#pragma once

#include "fixtures.h"
#include "log_writer.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)
#define assert_near(value, expected, tolerance)                                                    \
    assert_true(fabs((value) - (expected)) <= (tolerance))
#define assert_holds(text, part) assert_non_null(strstr(text, part))

/* An answer, with the profile that it borrows from. */
typedef struct {
    Profile *profile;
    const ChartKind *kind;
    Answer *answer;
    Reference *baseline; /* this and the next are NULL unless it was compared */
    Comparison *comparison;
} Analysed;

/* `query` is NULL for everything. */
Analysed analysed(Bytes log, const ChartKind *kind, const Query *query);
Analysed heap_of(Bytes log);
void analysed_clear(Analysed *got);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analysed, analysed_clear)

void compare_analysed(Analysed *got, const Analysed *baseline);

static inline Chart chart_of(const Analysed *got)
{
    return (Chart){got->kind, got->answer, {.comparison = got->comparison}};
}

/* The words of its first warning hold `part`. */
void assert_warned(const Answer *answer, const char *part);
const Series *band_keyed(const Answer *answer, const char *key);

/* The totals are these, up to the 0 that ends them. */
void assert_totals(const Answer *answer, const uint64_t *expected);

/* Reading `log` fails with a message that holds `part`. */
void assert_refused(Bytes log, const char *part);

/* The bytes of a file under the top of the source tree, decompressed. */
GString *source_file(const char *path);
