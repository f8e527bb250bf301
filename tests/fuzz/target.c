/* The libFuzzer target: one reader, chosen by $FUZZ_READER, and on through reports and layout. */
#include "analysis/compare/summarise.h"
#include "analysis/gates/gates.h"
#include "fake_process.h"
#include "fixtures.h"
#include "formats/hp/aux_file.h"
#include "formats/resident/resident.h"
#include "heap/snapshot.h"
#include "kinds/diagnosis/diagnosis.h"
#include "kinds/stored.h"
#include "output/format.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char SMALL_PROFILE[] = "JOB \"p\"\nBEGIN_SAMPLE 0.1\nA\t100\nB\t50\nEND_SAMPLE 0.1\n"
                                    "BEGIN_SAMPLE 0.2\nA\t200\nB\t70\nEND_SAMPLE 0.2\n";

static void require_finite(const Scene *scene)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        g_assert(isfinite(item->box.x + item->box.y + item->box.width + item->box.height));
        g_assert(item->text == NULL || g_utf8_validate(item->text, -1, NULL));
        for (guint at = 0; item->points != NULL && at < item->points->len; at++) {
            const Point point = g_array_index(item->points, Point, at);
            g_assert(isfinite(point.x + point.y));
        }
    }
}

/* `variety` picks among the looks, so that the fuzzer reaches them all. */
static void present(Chart chart, Answer *baseline, size_t variety, Extent limit)
{
    g_autoptr(GString) out = g_string_new(NULL);
    format_named("json")->write_chart(out, chart, NULL);
    g_autoptr(Answer) read_back =
        stored_parse(bytes_in(out), "json", &(const ChartKind *){NULL}, NULL);
    g_assert(read_back != NULL || !chart.kind->is_gated);
    format_named("csv")->write_chart(out, chart, NULL);
    format_named("md")->write_chart(out, chart, NULL);
    g_assert(g_utf8_validate(out->str, (gssize)out->len, NULL));

    if (chart.kind->sketch == NULL) {
        return;
    }
    Look look = look_default();
    look.style = (PlotStyle)(variety % STYLE_COUNT);
    if (variety % 3 == 0) {
        look.width = 320;
    }
    look.limit = limit;
    g_autoptr(Document) document = document_of(chart, baseline, &look, even_measurer());
    for (guint i = 0; i < document->scenes->len; i++) {
        require_finite(document->scenes->pdata[i]);
    }
}

static void fuzz_log(Bytes log)
{
    g_autoptr(Profile) profile = profile_of(log, NULL);
    Query query = query_default();
    query.clock = (ClockKind)(log.size % CLOCK_CENSUS);
    query.grouping = log.size % 5 == 0 ? (Grouping)(log.size / 5 % GROUP_COUNT) : GROUP_NONE;
    query.table = log.size % 7 == 0;
    for (const ChartKind *const *kind = CHART_KINDS; profile != NULL && *kind != NULL; kind++) {
        g_autoptr(Answer) answer =
            kind_suits_report(*kind) ? kind_answer(*kind, profile, "log", &query, NULL) : NULL;
        if (answer != NULL) {
            present(chart_unjudged(*kind, answer), NULL, log.size, (Extent){0, 0});
        }
    }
    g_autoptr(Inquiry) inquiry = inquiry_new();
    if (profile != NULL && inquiry_add_log(inquiry, profile, "log", &query, NULL)) {
        g_autoptr(Answer) answer = diagnosis_answer(inquiry, "log", &query);
        present(chart_unjudged(DIAGNOSIS_KIND, answer), NULL, log.size, (Extent){0, 0});
    }
}

static void fuzz_aux(Bytes text, Answer *answer)
{
    g_autoptr(AuxFile) aux = aux_file_parse(text, NULL);
    if (aux != NULL) {
        present(chart_unjudged(DEFAULT_KIND, answer), NULL, text.size,
                (Extent){aux->x_range, aux->y_range});
    }
}

/* Whatever is added to a colours file must load again. */
static void fuzz_colours(Bytes text, const Answer *answer)
{
    g_autoptr(Palette) palette = palette_new();
    if (palette_load(palette, text, NULL)) {
        g_autoptr(Sketch) sketch = sketch_new(answer, &(Judgement){0}, 100, 0);
        palette_assign_sketch(palette, sketch);
        g_autoptr(GString) updated = palette_updated_text(palette);
        g_autoptr(Palette) again = palette_new();
        g_assert(updated == NULL || palette_load(again, bytes_in(updated), NULL));
    }
}

static void fuzz_baseline(Bytes text, Answer *answer)
{
    const ChartKind *kind = NULL;
    g_autoptr(Answer) baseline = stored_parse(text, "baseline", &kind, NULL);
    if (baseline != NULL && !kind->is_gated) {
        present(chart_unjudged(kind, baseline), NULL, text.size, (Extent){0, 0});
        return;
    }
    g_autoptr(Reference) summary =
        baseline != NULL ? reference_new(answer_summary(baseline)) : NULL;
    g_autoptr(Comparison) comparison =
        baseline != NULL ? answer_compare(answer, summary, NULL) : NULL;
    if (comparison != NULL) {
        g_autoptr(GArray) verdicts = gates_judge(&(Gates){.limit_increase = true}, answer,
                                                 &(Standing){comparison, LACK_NONE, NULL});
        present((Chart){DEFAULT_KIND, answer, judgement_of(comparison, verdicts)}, baseline,
                text.size, (Extent){0, 0});
    }
}

static void fuzz_history(Bytes text, const Query *query)
{
    History *history = history_parse(g_string_new_len((const char *)text.data, (gssize)text.size),
                                     "history", NULL);
    const ChartKind *kind = kind_named("history");
    g_autoptr(Answer) answer = answer_new("history");
    if (history != NULL && kind->answer_history(history, query, answer, NULL)) {
        present(chart_unjudged(kind, answer), NULL, text.size, (Extent){0, 0});
    }
}

static void fuzz_resident(Bytes text, Profile *profile, const Query *query)
{
    resident_attach(profile, text, "resident");
    g_autoptr(Answer) answer = kind_answer(STAND_IN_KIND, profile, "small", query, NULL);
    if (answer != NULL) {
        present(chart_unjudged(STAND_IN_KIND, answer), NULL, text.size, (Extent){0, 0});
    }
}

static void ignore_band(void *context G_GNUC_UNUSED, Bytes name G_GNUC_UNUSED,
                        uint64_t bytes G_GNUC_UNUSED)
{
}

/* The input is a list of changes to a sound process that has an object of every type. Each writes
 * a number, or the address of one of those objects, over a word that is in use. */
static void fuzz_heap(Bytes input)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    uint64_t objects[CLOSURE_TYPE_COUNT] = {fake->thread};
    for (ClosureType type = CLOSURE_CONSTR; type < CLOSURE_TYPE_COUNT; type++) {
        const uint64_t nil = fake->nil;
        objects[type] = fake_object(fake, fake_info(fake, type, 2, 1, "ghc-prim:GHC.Types.:"), 5,
                                    (uint64_t[]){nil, nil, nil, nil, nil});
    }
    fake_root(fake, objects[CLOSURE_CONSTR]);
    struct {
        uint8_t part, is_object;
        uint16_t word;
        uint32_t halves[2];
    } change;
    for (size_t at = 0; at + sizeof change <= input.size; at += sizeof change) {
        memcpy(&change, input.data + at, sizeof change);
        const FakePart part = change.part % FAKE_PART_COUNT;
        const uint64_t number = change.halves[0] | (uint64_t)change.halves[1] << 32;
        fake->memory[part][change.word % fake->used[part]] =
            change.is_object % 2 ? objects[number % CLOSURE_TYPE_COUNT] + (number >> 8) % 8
                                 : number;
    }
    g_autoptr(HeapReader) reader = heap_reader_new(&fake->view, 1, 1 << 28);
    SnapshotSizes sizes;
    if (heap_reader_take(reader, &sizes, NULL)) {
        heap_reader_census(reader, ignore_band, NULL);
        g_autoptr(Holders) holders = heap_reader_holders(reader, NULL);
        g_assert(holders == NULL || holder_at(holders, 0)->inherited == sizes.live);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *reader = text_or(g_getenv("FUZZ_READER"), "eventlog");
    const Bytes input = {data, size};
    if (g_str_equal(reader, "eventlog") || g_str_equal(reader, "hp")) {
        fuzz_log(input);
        return 0;
    }
    if (g_str_equal(reader, "heap")) {
        fuzz_heap(input);
        return 0;
    }
    const Query query = query_default();
    g_autoptr(Profile) profile = profile_of(bytes_of(SMALL_PROFILE), NULL);
    g_autoptr(Answer) answer = kind_answer(kind_named("heap"), profile, "small", &query, NULL);
    if (g_str_equal(reader, "aux")) {
        fuzz_aux(input, answer);
    } else if (g_str_equal(reader, "history")) {
        fuzz_history(input, &query);
    } else if (g_str_equal(reader, "resident")) {
        fuzz_resident(input, profile, &query);
    } else if (g_str_equal(reader, "colours")) {
        fuzz_colours(input, answer);
    } else {
        fuzz_baseline(input, answer);
    }
    return 0;
}
