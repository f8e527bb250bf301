#include "checks.h"

#include "chart/plot/axis.h"
#include "output/fonts.h"

static const Point SIZES[] = {{160, 100}, {321, 227}, {321, 480},  {480, 270},
                              {640, 640}, {960, 540}, {1600, 260}, {1920, 1080}};

/* The real fonts: the layout must hold for the widths that are drawn. */
typedef struct {
    Fonts *fonts;
    Typesetter *typesetter;
} Type;

static int open_type(void **state)
{
    g_autofree char *directory = g_build_filename(text_or(g_getenv("SOURCE"), "."), "fonts", NULL);
    Type *type = *state = g_new(Type, 1);
    type->fonts = fonts_open(directory, NULL);
    type->typesetter = typesetter_new(type->fonts);
    return type->fonts == NULL;
}

static int close_type(void **state)
{
    Type *type = *state;
    typesetter_free(type->typesetter);
    fonts_free(type->fonts);
    g_free(type);
    return 0;
}

static Box shrunk(Box box)
{
    return (Box){box.x + 0.01, box.y + 0.01, box.width - 0.02, box.height - 0.02};
}

static void assert_clean(const Scene *scene)
{
    const Item *items = &g_array_index(scene->items, Item, 0);
    for (guint i = 0; i < scene->items->len; i++) {
        const Box box = shrunk(items[i].box);
        if (items[i].kind == ITEM_CLIP && (box.width < 30 || box.height < 15)) {
            fail_msg("%gx%g: the plot is only %gx%g", scene->width, scene->height, box.width,
                     box.height);
        }
        if (items[i].kind != ITEM_TEXT) {
            continue;
        }
        if (box.x < 0 || box.y < 0 || box_right(box) > scene->width ||
            box_bottom(box) > scene->height) {
            fail_msg("%gx%g: '%s' leaves the page", scene->width, scene->height, items[i].text);
        }
        for (guint other = 0; other < i; other++) {
            if (items[other].kind == ITEM_TEXT && boxes_meet(box, items[other].box)) {
                fail_msg("%gx%g: '%s' meets '%s'", scene->width, scene->height, items[i].text,
                         items[other].text);
            }
        }
    }
}

static void assert_clean_everywhere(void **state, const Analysed *got, Answer *baseline)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES) * (LEGEND_AUTO + 1); i++) {
        Look look = look_default();
        look.width = SIZES[i / (LEGEND_AUTO + 1)].x;
        look.height = SIZES[i / (LEGEND_AUTO + 1)].y;
        look.size_chosen = look.bands_chosen = true;
        look.legend = (LegendPlace)(i % (LEGEND_AUTO + 1));
        look.key_pages = look.legend == LEGEND_NONE;
        look.style = (PlotStyle)(i / 5 % STYLE_COUNT);
        g_autoptr(Document) document = document_of(
            chart_of(got), baseline, &look, typesetter_measurer(((Type *)*state)->typesetter));
        for (guint page = 0; page < document->scenes->len; page++) {
            assert_clean(document->scenes->pdata[page]);
        }
    }
}

/* As --preset sets them. */
static const Look PRESETS[] = {
    {.width = 321.3,
     .height = 219.2,
     .font_size = 32.0 / 3,
     .title = "",
     .footer = "",
     .plain = true,
     .for_paper = true,
     .bands_chosen = true},
    {.width = 1280,
     .height = 720,
     .font_size = 80.0 / 3,
     .subtitle = "",
     .footer = "",
     .plain = true,
     .fixed_shape = true,
     .bands_chosen = true},
    {.width = 820,
     .height = 440,
     .font_size = 40.0 / 3,
     .footer = "",
     .y_label = "a name for the axis",
     .logarithmic = true},
};

static void assert_clean_in_presets(void **state, const Analysed *got)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PRESETS) * (LEGEND_AUTO + 1); i++) {
        Look look = PRESETS[i / (LEGEND_AUTO + 1)];
        look.legend = (LegendPlace)(i % (LEGEND_AUTO + 1));
        g_autoptr(Document) document = document_of(
            chart_of(got), NULL, &look, typesetter_measurer(((Type *)*state)->typesetter));
        assert_clean(document->scenes->pdata[0]);
    }
}

static void assert_fit_for_paper(const Scene *scene)
{
    double plot = 0;
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        plot += item->kind == ITEM_CLIP ? item->box.width * item->box.height : 0;
        assert_true(item->kind != ITEM_TEXT || item->style.size * scene->zoom * 0.75 >= 7);
    }
    assert_true(plot == 0 || plot >= 0.55 * scene->width * scene->height);
}

/* LAYOUT_LOGS may name more logs, with spaces between. */
TEST(presets_are_clean_for_every_legend_and_kind)
{
    g_autofree char *list =
        g_strconcat("examples/ledger.eventlog examples/ledger-ticky.eventlog.zst "
                    "examples/sparks.eventlog.zst tests/data/hi.eventlog.zst tests/data/hr.hp ",
                    g_getenv("LAYOUT_LOGS"), NULL);
    g_auto(GStrv) logs = g_strsplit(g_strstrip(list), " ", -1);
    Query query = query_default();
    query.max_bands = 5;
    for (char **path = logs; *path != NULL; path++) {
        g_autoptr(GString) log = source_file(*path);
        g_autoptr(Profile) profile = profile_of(bytes_in(log), NULL);
        for (const ChartKind *const *kind = CHART_KINDS; profile != NULL && *kind != NULL; kind++) {
            g_autoptr(Answer) answer =
                kind_suits_report(*kind) ? kind_answer(*kind, profile, *path, &query, NULL) : NULL;
            if (answer == NULL) {
                continue;
            }
            print_message("%s %s\n", *path, (*kind)->name);
            assert_clean_in_presets(state, &(Analysed){.kind = *kind, .answer = answer});
            Look paper = PRESETS[0];
            paper.legend = LEGEND_BOTTOM;
            g_autoptr(Document) document =
                document_of(chart_unjudged(*kind, answer), NULL, &paper,
                            typesetter_measurer(((Type *)*state)->typesetter));
            assert_fit_for_paper(document->scenes->pdata[0]);
        }
    }
}

/* Long names that differ only late, namesakes, growing bands, and crowded markers. */
static Log *awkward_log(unsigned bands)
{
    Log *log = log_new(-1, NULL);
    log_block(log, GLOBAL_BUFFER, 1);
    log_text(
        log, 30, 1,
        "a-program-with-quite-a-long-name --and --many --arguments=that-go-on-and-on-for-ever");
    for (uint32_t id = 1; id <= bands; id++) {
        g_autofree char *label =
            g_strdup_printf("aRatherLongFunctionName.inner.helper.worker%u.step", id % 40);
        log_cost_centre(log, 1, id, label, false);
    }
    for (uint64_t census = 1; census <= 24; census++) {
        log_plain(log, 162, census * 100 * MS);
        for (uint32_t id = 1; id <= bands; id++) {
            log_stack(log, census * 100 * MS, (const uint32_t[]){id, 1}, 2,
                      900000 + (id < 4 ? census * 900000 : id));
        }
        log_plain(log, 165, census * 100 * MS);
        log_text(log, 58, census * census * 4 * MS,
                 census % 3 == 0 ? "a long marker label here" : "m");
    }
    log_finish(log);
    return log;
}

TEST(no_text_meets_or_leaves_the_page_with_1_to_60_bands)
{
    static const unsigned COUNTS[] = {1, 7, 15, 31, 60};
    Query query = query_for_everything();
    query.from = "0.01";
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        g_autoptr(Log) log = awkward_log(COUNTS[i]);
        g_auto(Analysed) got = analysed(bytes_in(log->bytes), kind_named("heap"), &query);
        assert_clean_everywhere(state, &got, NULL);
    }
}

TEST(every_kind_of_page_is_clean)
{
    static const char *const LOGS[] = {
        "tests/data/hi.eventlog.zst",  "examples/ledger.eventlog",
        "examples/ledger.eventlog",    "examples/sessions.eventlog.zst",
        "examples/ledger.eventlog",    "examples/ledger-ticky.eventlog.zst",
        "examples/sparks.eventlog.zst"};
    Query query = query_default();
    query.table = true;
    for (size_t kind = 0; kind < G_N_ELEMENTS(LOGS); kind++) {
        g_autoptr(GString) log = source_file(LOGS[kind]);
        g_auto(Analysed) got = analysed(bytes_in(log), CHART_KINDS[kind], &query);
        assert_clean_everywhere(state, &got, NULL);
    }
    g_autoptr(Log) few = awkward_log(5);
    g_autoptr(Log) many = awkward_log(20);
    g_auto(Analysed) before = heap_of(bytes_in(few->bytes));
    g_auto(Analysed) after = heap_of(bytes_in(many->bytes));
    compare_analysed(&after, &before);
    assert_clean_everywhere(state, &after, before.answer);
}

/* A row is the text that follows a swatch, up to its figure. */
TEST(sixty_legend_entries_are_all_there_and_all_different)
{
    g_autoptr(Log) log = awkward_log(60);
    g_auto(Analysed) got = heap_of(bytes_in(log->bytes));
    const Look look = look_default();
    g_autoptr(Document) document =
        document_of(chart_of(&got), NULL, &look, typesetter_measurer(((Type *)*state)->typesetter));
    const GArray *items = ((const Scene *)document->scenes->pdata[0])->items;
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len; i++) {
        const Item *swatch = &g_array_index(items, Item, i);
        if (swatch->kind != ITEM_TILE || swatch->box.width != swatch->box.height) {
            continue;
        }
        GString *row = g_string_new(NULL);
        for (const Item *item = swatch + 1;
             item->kind == ITEM_TEXT && item->box.y < box_bottom(swatch->box) &&
             item->box.y > swatch->box.y - 5;
             item++) {
            text_join(row, " ", item->style.face != FACE_FIGURES ? item->text : NULL);
        }
        g_hash_table_add(rows, g_string_free(row, FALSE));
    }
    assert_int_equal(g_hash_table_size(rows), 60);
}

TEST(one_census_is_a_bar_as_high_as_its_total)
{
    g_auto(Analysed) got =
        heap_of(bytes_of("JOB \"p\"\nBEGIN_SAMPLE 2\nA\t600\nB\t400\nEND_SAMPLE 2\n"));
    Look look = look_default();
    look.limit.y = 2000;
    g_autoptr(Document) document = document_of(chart_of(&got), NULL, &look, even_measurer());
    const Item *frame = &g_array_index(((const Scene *)document->scenes->pdata[0])->items, Item, 0);
    while (frame->kind != ITEM_CLIP) {
        frame++;
    }
    const Point *top = &g_array_index(frame[1].points, Point, 0);
    const Point *lower = &g_array_index(frame[2].points, Point, 0);
    assert_true(top[1].x - top[0].x > 20);
    assert_near(box_bottom(frame->box) - top->y, 0.5 * frame->box.height, 1e-6);
    assert_near(box_bottom(frame->box) - lower->y, 0.2 * frame->box.height, 1e-6);
}

TEST(ticks_are_round_in_their_unit)
{
    const Axis bytes = axis_for_values(29e6, UNIT_BYTES, &(Notation){0}, 8);
    assert_near(bytes.step, 5 * 1048576.0, 0);
    assert_string_equal(axis_label(&bytes, bytes.count - 1).text, "25 MiB");
    const Axis time = axis_along(130, 2000, &(Notation){0}, 8);
    assert_string_equal(time.magnitude.name, "min");
    assert_string_equal(axis_number(&time, 0).text, "5");
}

TEST(colours_are_unique_and_neighbours_distinct_to_the_colour_blind)
{
    assert_true(colour_distance(0xC05030, 0x708A20) < 0.06); /* red and green of one lightness */
    g_autoptr(Log) log = awkward_log(60);
    g_auto(Analysed) got = heap_of(bytes_in(log->bytes));
    g_autoptr(Palette) palette = palette_new();
    g_autoptr(Sketch) sketch = sketch_new(got.answer, &(Judgement){0}, 100, 0);
    palette_assign_sketch(palette, sketch);
    for (ThemeKind theme = 0; theme < THEME_COUNT; theme++) {
        const Look look = {.theme = theme};
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        Colour above = 0;
        for (guint i = 0; i < 60; i++) {
            const Colour colour =
                palette_paint(palette, &look, sketch, &series_at(got.answer->bands, i)->name)
                    .ink.colour;
            assert_true(g_hash_table_add(seen, GUINT_TO_POINTER(colour)));
            assert_true(theme == THEME_PRINT || colour_distance(colour, above) > 0.1);
            above = colour;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_text_meets_or_leaves_the_page_with_1_to_60_bands),
        cmocka_unit_test(presets_are_clean_for_every_legend_and_kind),
        cmocka_unit_test(every_kind_of_page_is_clean),
        cmocka_unit_test(sixty_legend_entries_are_all_there_and_all_different),
        cmocka_unit_test(one_census_is_a_bar_as_high_as_its_total),
        cmocka_unit_test(ticks_are_round_in_their_unit),
        cmocka_unit_test(colours_are_unique_and_neighbours_distinct_to_the_colour_blind),
    };
    return cmocka_run_group_tests_name("layout", tests, open_type, close_type);
}
