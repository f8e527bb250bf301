/* Every kind, style and theme, at three sizes, against the records in tests/data/scenes. After a
 * change that is meant, `make scenes` writes them anew: read the diff, and look at the pictures. */
#include "checks.h"

#include "scene_text.h"

static const Point SIZES[] = {{321, 227}, {960, 540}, {1920, 1080}};

#define LEDGER "examples/ledger.eventlog"

typedef struct {
    const char *name, *log, *baseline;
    const char *kind; /* NULL for the heap */
    unsigned bands;   /* 0 for the default */
    bool overlay, report;
    Look look; /* without its size */
} Case;

static const Case CASES[] = {
    {"heap", LEDGER, .look.legend = LEGEND_AUTO},
    {"memory", LEDGER, .kind = "memory", .look.legend = LEGEND_AUTO},
    {"stacks", LEDGER, .kind = "stacks", .look.legend = LEGEND_AUTO},
    {"ticky", "examples/ledger-ticky.eventlog.zst", .kind = "ticky", .bands = 5,
     .look.legend = LEGEND_AUTO},
    {"sparks", "examples/sparks.eventlog.zst", .kind = "sparks", .look.legend = LEGEND_AUTO},
    {"comparison", LEDGER, "examples/ledger-fixed.eventlog.zst", .bands = 5,
     .look.legend = LEGEND_AUTO},
    {"report", "tests/data/hc-8.8.hp", .bands = 3, .report = true, .look.legend = LEGEND_AUTO},
    {"overlay", LEDGER, .bands = 4, .overlay = true, .look.legend = LEGEND_BOTTOM},
    {"percent", LEDGER, .bands = 4, .look.style = STYLE_PERCENT},
    {"lines", LEDGER, .bands = 4, .look.style = STYLE_LINES},
    {"stream", LEDGER, .bands = 4, .look = {.style = STYLE_STREAM, .legend = LEGEND_NONE}},
    {"direct", LEDGER, .bands = 6, .look.legend = LEGEND_DIRECT},
    {"log", LEDGER, .bands = 4, .look = {.logarithmic = true, .y_label = "size"}},
    {"dark", LEDGER, .bands = 4, .look.theme = THEME_DARK},
    {"print", LEDGER, .bands = 4, .look.theme = THEME_PRINT},
    {"pattern", LEDGER, .bands = 4, .look = {.pattern = true, .transparent = true}},
};

static Analysed answer_of(const Case *test, const char *path)
{
    Query query = query_default();
    if (test->bands > 0) {
        query.max_bands = test->bands;
    }
    query.overlay[GAUGE_LIVE] = query.overlay[GAUGE_HEAP] = test->overlay;
    query.table = test->report;
    g_autoptr(GString) log = source_file(path);
    return analysed(bytes_in(log), kind_named(text_or(test->kind, "heap")), &query);
}

static GString *record_of(const Case *test)
{
    g_auto(Analysed) got = answer_of(test, test->log);
    g_auto(Analysed) baseline = answer_of(test, text_or(test->baseline, test->log));
    if (test->baseline != NULL) {
        compare_analysed(&got, &baseline);
    }
    GString *record = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        Look look = test->look;
        look.size_chosen = true;
        look.width = SIZES[i].x;
        look.height = SIZES[i].y;
        g_autoptr(Document) document =
            document_of(chart_of(&got), test->baseline != NULL ? baseline.answer : NULL, &look,
                        even_measurer());
        for (guint page = 0; page < document->scenes->len; page++) {
            scene_append_text(record, document->scenes->pdata[page]);
        }
    }
    return record;
}

static void matches_its_record(void **state)
{
    const Case *test = *state;
    g_autoptr(GString) record = record_of(test);
    g_autofree char *path = g_strdup_printf("tests/data/scenes/%s.txt", test->name);
    if (g_getenv("RECORD_SCENES") != NULL) {
        g_autofree char *whole_path = g_build_filename(g_getenv("SOURCE"), path, NULL);
        assert_true(g_file_set_contents(whole_path, record->str, -1, NULL));
    }
    g_autoptr(GString) expected = source_file(path);
    g_auto(GStrv) lines = g_strsplit(record->str, "\n", -1);
    g_auto(GStrv) expected_lines = g_strsplit(expected->str, "\n", -1);
    for (size_t i = 0; lines[i] != NULL && expected_lines[i] != NULL; i++) {
        assert_string_equal(lines[i], expected_lines[i]);
    }
    assert_int_equal(record->len, expected->len);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(CASES)];
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        tests[i] =
            (struct CMUnitTest){CASES[i].name, matches_its_record, NULL, NULL, (void *)&CASES[i]};
    }
    return cmocka_run_group_tests_name("scenes", tests, NULL, NULL);
}
