/* Who holds the heap: the tree of one snapshot of a process. */
#include "analysis/words/caption.h"
#include "kinds/fields.h"
#include "kinds/holders/growth.h"
#include "kinds/holders/numbers.h"
#include "kinds/holders/outline.h"
#include "kinds/icicle.h"
#include "kinds/kind.h"
#include "kinds/tables.h"

enum { LINES_ON_SCREEN = 18, SMALLEST_LINE_SHARE = 100 };

typedef struct {
    Holders *holders;
    /* These are NULL without a baseline. */
    Holders *baseline, *grown;
    GHashTable *before;
    const char *other_program; /* the baseline's, if it has another name */
} Details;

/* The bands of the chart, which give the rows their colours. */
typedef enum {
    BAND_DATA,
    BAND_THUNKS,
    BAND_BYTES,
    BAND_FUNCTIONS,
    BAND_STACKS,
    BAND_OTHER,
    BAND_COUNT
} HolderBand;
static const char *const BAND_NAMES[BAND_COUNT] = {[BAND_DATA] = "data",
                                                   [BAND_THUNKS] = "thunks",
                                                   [BAND_BYTES] = "byte arrays",
                                                   [BAND_FUNCTIONS] = "closures",
                                                   [BAND_STACKS] = "threads and stacks",
                                                   [BAND_OTHER] = "holes and small parts"};

static HolderBand band_of(HolderKind kind)
{
    switch (kind) {
    case HOLDER_CONSTRUCTOR:
    case HOLDER_VARIABLE:
    case HOLDER_ARRAY:
    case HOLDER_COMPACT:
        return BAND_DATA;
    case HOLDER_THUNK:
        return BAND_THUNKS;
    case HOLDER_BYTES:
        return BAND_BYTES;
    case HOLDER_FUNCTION:
        return BAND_FUNCTIONS;
    case HOLDER_THREAD:
    case HOLDER_FRAME:
        return BAND_STACKS;
    default:
        return BAND_OTHER;
    }
}

static void details_free(void *pointer)
{
    Details *details = pointer;
    g_clear_pointer(&details->before, g_hash_table_unref);
    holders_free(details->holders);
    holders_free(details->baseline);
    holders_free(details->grown);
    g_free(details);
}

/* Returns the tree of growth since the baseline if anything grew, and otherwise the whole tree. */
static const Holders *shown_tree(const Answer *answer)
{
    const Details *details = answer->details;
    return details->grown != NULL && details->grown->live > 0 ? details->grown : details->holders;
}

/* Takes over `holders`. */
static void name_holders(Answer *answer, Holders *holders)
{
    answer->details = g_memdup2(&(Details){.holders = holders}, sizeof(Details));
    answer->free_details = details_free;
    answer->subject = "who holds the heap";
    answer->headline =
        text_keep_printf(answer->text, "%s live in %s and %s · stopped for %s",
                         show_bytes((double)holders->live).text,
                         show_counted(holders->objects, "object", "objects").text,
                         show_counted(holders->threads, "thread", "threads").text,
                         shown("%.*f ms", holders->paused < 0.01, 1000 * holders->paused).text);
}

static void add_bands(Answer *answer, const Holders *holders)
{
    uint64_t bytes[BAND_COUNT] = {0};
    for (guint i = 0; i < holders->rows->len; i++) {
        bytes[band_of(holder_at(holders, i)->kind)] += holder_at(holders, i)->own;
    }
    const double whole = 1;
    for (HolderBand band = 0; band < BAND_COUNT; band++) {
        if (bytes[band] > 0) {
            answer_add_band(answer, band_named(BAND_NAMES[band], BAND_NAMES[band], NULL),
                            g_memdup2(&bytes[band], sizeof *bytes), &whole);
        }
    }
    answer->band_count = answer->bands->len;
    answer->totals[0] = holders->live;
    answer_measure_totals(answer, &whole);
}

static bool holders_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    const Profile *profile = timeline->profile;
    if (profile->holders == NULL) {
        return error_set(error, ERROR_NO_DATA,
                         "a log does not say who holds the heap; give --pid PID while the program "
                         "runs, or start it with --run");
    }
    answer_set_count(answer, 1);
    answer->times[0] = (double)profile->holders_time / 1e9;
    add_bands(answer, profile->holders);
    name_holders(answer, holders_copy(profile->holders));
    return true;
}

static bool holders_restore(const json_t *root, Answer *answer)
{
    Holders *holders = holders_from_json(root);
    if (holders != NULL) {
        name_holders(answer, holders);
    }
    return holders != NULL && holders->live == answer->peak && holders->live > 0;
}

static void holders_set_against(Answer *answer, const Answer *baseline)
{
    Details *details = answer->details;
    details->baseline = holders_copy(((const Details *)baseline->details)->holders);
    details->before = holders_by_key(details->baseline);
    details->grown = holders_grown(details->holders, details->before,
                                   holders_smallest_row(details->baseline->live));
    g_autofree char *program = caption_program(answer);
    g_autofree char *earlier = caption_program(baseline);
    if (!g_str_equal(program, earlier)) {
        details->other_program = text_keep(answer->text, earlier);
    }
    const double live = (double)details->holders->live, before = (double)details->baseline->live;
    if (details->grown->live > 0) {
        answer->subject = "what grew in the heap";
    }
    answer->headline = text_keep_printf(
        answer->text, "%s live, %s from %s in the baseline · %s", show_bytes(live).text,
        show_value_change(&answer->notation, live - before).text, show_bytes(before).text,
        details->grown->live > 0
            ? shown("what grew comes to %s", show_bytes((double)details->grown->live).text).text
            : "nothing grew");
}

static const char *how_to_name_more(Naming naming)
{
    switch (naming) {
    case NAMING_CONSTRUCTORS:
        return "Only constructors have names in this build. To name thunks and functions too, "
               "build with -finfo-table-map (before GHC 9.6, -g).";
    case NAMING_SYMBOLS:
        return "A name marked “near” is that of neighbouring code. For exact names, build with "
               "-finfo-table-map (before GHC 9.6, -g).";
    default:
        return NULL;
    }
}

static void holders_find(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                         Paragraphs *findings)
{
    const Holders *holders = ((const Details *)answer->details)->holders;
    const char *other = ((const Details *)answer->details)->other_program;
    if (other != NULL) {
        paragraphs_add(findings, "Baseline",
                       g_strdup_printf("The baseline is a snapshot of another program, %s.", other),
                       true);
    }
    if (holders->chosen_from > 1 || answer->origin.launch.finish != FINISH_UNKNOWN) {
        paragraphs_add(
            findings, "Moment",
            g_strdup_printf(
                "This is the fullest of %s; the heap may have been larger at another time.",
                show_counted(holders->chosen_from, "snapshot", "snapshots").text),
            holders->chosen_from < GROWTH_MIN_CENSUSES);
    }
    if (holders->unreached > holders->live / 20 && holders->unreached > 1 << 20) {
        paragraphs_add(
            findings, "Not counted",
            g_strdup_printf(
                "A further %s is unreachable, and is waiting for the next major collection.",
                show_bytes((double)holders->unreached).text),
            false);
    }
    if (holders->unread > 0) {
        paragraphs_add(
            findings, "Not followed",
            g_strdup_printf("%s into code that was loaded at run time, as in GHCi. Data that only "
                            "that code holds is not counted.",
                            show_counted(holders->unread, "pointer leads", "pointers lead").text),
            true);
    }
    if (how_to_name_more(holders->naming) != NULL) {
        paragraphs_add(findings, "Names", g_strdup(how_to_name_more(holders->naming)), false);
    }
}

/* Rows that are too narrow to see are left out, and so is the root, which has all the width. */
static void holders_sketch(const Answer *answer, Sketch *sketch)
{
    const Holders *holders = shown_tree(answer);
    sketch->drawing = &ICICLE_OF_BANDS;
    sketch->peak = holders->live;
    sketch->shapes = g_array_new(FALSE, FALSE, sizeof(TreeNode));
    for (guint i = 1; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        const char *band = BAND_NAMES[band_of(row->kind)];
        TreeNode node = {band_named(band, band, NULL), row->depth - 1, false, row->own,
                         row->inherited};
        node.name.field[FIELD_TITLE] = row->title;
        node.name.field[row->location != NULL ? FIELD_LOCATION : FIELD_MODULE] =
            text_or(row->location, row->module);
        node.name.field[FIELD_FILE] = row->location;
        if (row->inherited >= holders->live / (2 * sketch->columns)) {
            node.name = band_keep(sketch->text, &node.name);
            g_array_append_val(sketch->shapes, node);
        }
    }
}

static void holders_tabulate(const Answer *answer, const BandColumns *columns G_GNUC_UNUSED,
                             GPtrArray *tables)
{
    const Details *details = answer->details;
    const Holders *holders = shown_tree(answer);
    g_autoptr(GArray) lines =
        outline_of(holders, LINES_ON_SCREEN, holders->live / SMALLEST_LINE_SHARE);
    Table *table = tables_add(tables);
    table_column(table, 'r', holders == details->grown ? "grew" : "holds");
    table_column(table, 'l', "holder");
    for (guint i = 0; i < lines->len; i++) {
        const OutlineLine *line = &g_array_index(lines, OutlineLine, i);
        g_autoptr(GString) text = g_string_new(NULL);
        for (uint32_t level = 0; level < line->indent; level++) {
            g_string_append(text, "\u00a0\u00a0"); /* Markdown and HTML would drop plain spaces */
        }
        const double bytes = (double)line->first->inherited;
        table_cell(table, holders == details->grown
                              ? show_value_change(&answer->notation, bytes).text
                              : show_bytes(bytes).text);
        table_wide_cell(table, g_string_append(text, line->text)->str);
    }
}

static void holders_fields(const Answer *answer, JsonWriter *json)
{
    const Details *details = answer->details;
    put_series_fields(answer, "bytes", NULL, json);
    holders_put_fields(details->holders, details->before, json);
}

static void holders_rows(const Answer *answer, CsvWriter *csv)
{
    const Details *details = answer->details;
    holders_put_rows(details->holders, details->before, csv);
}

static Shown own_cell(const Answer *answer G_GNUC_UNUSED, const Series *band,
                      size_t column G_GNUC_UNUSED)
{
    return show_bytes((double)band->peak);
}

static const BandColumns OWN_COLUMN = {"kind", (const char *const[]){"in all", NULL}, 1, own_cell};

const ChartKind HOLDERS_CHART = {
    .name = "holders",
    .accepts = SCOPE_COLOURS | SCOPE_BASELINE,
    .of_snapshot = true,
    .columns = &OWN_COLUMN,
    .answer = holders_answer,
    .restore = holders_restore,
    .set_against = holders_set_against,
    .find = holders_find,
    .sketch = holders_sketch,
    .tabulate = holders_tabulate,
    .put_fields = holders_fields,
    .put_rows = holders_rows,
};
