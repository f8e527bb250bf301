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

/* A view, with the profile that it borrows from. */
typedef struct {
    Profile *profile;
    View *view;
} Answer;

/* `query` is NULL for everything. */
Answer answer_for(Bytes log, ChartKind kind, const Query *query);
Answer heap_of(Bytes log);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

const Series *band_keyed(const View *view, const char *key);

/* The totals are these, up to the 0 that ends them. */
void assert_totals(const View *view, const uint64_t *expected);

/* Reading `log` fails with a message that holds `part`. */
void assert_refused(Bytes log, const char *part);

/* The bytes of a file under the top of the source tree, decompressed. */
GString *source_file(const char *path);
