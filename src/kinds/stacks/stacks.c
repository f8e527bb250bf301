/* Who called whom: the cost-centre stacks at the peak. */
#include "analysis/bands/censuses.h"
#include "analysis/words/caption.h"
#include "kinds/fields.h"
#include "kinds/icicle.h"
#include "kinds/stacks/tree.h"
#include "kinds/tables.h"
#include "profile/rts.h"

enum { LISTED_NODES = 15 };

static bool has_stacks(const Profile *profile)
{
    for (guint i = 0; i < profile->bands->len; i++) {
        if (g_array_index(profile->bands, Band, i).stack == NULL) {
            return false;
        }
    }
    return profile->bands->len > 0;
}

static const char *how_to_get_stacks(const Origin *origin)
{
    if (origin->format == FORMAT_HP && origin->breakdown == BREAKDOWN_COST_CENTRE) {
        return "a .hp file truncates them, so run the -prof build with +RTS -hc -l, and give the "
               "eventlog";
    }
    return rts_is_profiled(origin)
               ? "run with +RTS -hc -l, and give the eventlog"
               : "build with -prof -fprof-auto, run with +RTS -hc -l, and give the eventlog";
}

/* Takes over `nodes`. */
static void name_stacks(Answer *answer, GArray *nodes)
{
    answer->details = nodes;
    answer->free_details = (GDestroyNotify)g_array_unref;
    answer->subject = "cost-centre stacks at the peak";
    answer->headline = text_keep_printf(
        answer->text, "%s in the census at %s · callers above, callees below",
        show_value(&answer->notation, (double)answer->peak).text, show_peak_time(answer).text);
}

static bool stacks_restore(const json_t *root, Answer *answer)
{
    const json_t *list = json_object_get(root, "nodes");
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(TreeNode));
    name_stacks(answer, nodes);
    for (size_t i = 0, deepest = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        const uint64_t depth = member_count(object, "depth");
        const TreeNode node = {stored_band(answer->text, object), (uint32_t)depth,
                               json_is_true(json_object_get(object, "caf")),
                               member_count(object, "own"), member_count(object, "inherited")};
        if (band_key(&node.name) == NULL || depth > MIN(deepest, (size_t)UINT8_MAX) ||
            (i > 0 && depth == 0) || node.inherited > answer->peak) {
            return false;
        }
        g_array_append_val(nodes, node);
        deepest = depth + 1;
    }
    return nodes->len > 0 && answer->peak > 0;
}

static bool stacks_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    if (answer->origin.breakdown == BREAKDOWN_COST_CENTRE && timeline->profile->bands->len == 0) {
        return censuses_fill(timeline, answer, error); /* fails, and says why there is no census */
    }
    if (!has_stacks(timeline->profile)) {
        return error_set(error, ERROR_NO_DATA, "it holds no cost-centre stacks; %s",
                         how_to_get_stacks(&answer->origin));
    }
    if (!censuses_fill(timeline, answer, error)) {
        return false;
    }
    if (answer->peak == 0) {
        return error_set(error, ERROR_NO_DATA,
                         "every census here is empty; widen the window or filter");
    }
    answer->flat = timeline->query->flat;
    name_stacks(answer, tree_at_peak(timeline, answer));
    return true;
}

/* Nodes that are too narrow to see are left out. */
static void stacks_sketch(const Answer *answer, Sketch *sketch)
{
    const GArray *nodes = answer->details;
    sketch->drawing = &ICICLE;
    sketch->shapes = g_array_new(FALSE, FALSE, sizeof(TreeNode));
    for (guint i = 0; i < nodes->len; i++) {
        TreeNode node = g_array_index(nodes, TreeNode, i);
        if (node.inherited >= answer->peak / (2 * sketch->columns)) {
            node.name = band_keep(sketch->text, &node.name);
            g_array_append_val(sketch->shapes, node);
        }
    }
}

static void stacks_tabulate(const Answer *answer, const BandColumns *columns G_GNUC_UNUSED,
                            GPtrArray *tables)
{
    static const char *const HEADINGS[] = {"cost centre", "own", "inherited", "module", "details"};
    g_autoptr(GArray) nodes = tree_owners(answer->details);
    Table *table = tables_add(tables);
    table_columns(table, "lrrll", HEADINGS);
    for (guint i = 0; i < MIN(nodes->len, (guint)LISTED_NODES); i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);

        table_cell(table, band_title(&node->name));
        table_cell(table, show_value(&answer->notation, (double)node->own).text);
        table_cell(table, show_value(&answer->notation, (double)node->inherited).text);
        table_cell(table, node->name.field[FIELD_MODULE]);
        table_cell(table, node->name.field[FIELD_DETAIL]);
    }
}

static void put_node(JsonWriter *json, const TreeNode *node)
{
    put_string(json, "label", band_label(&node->name));
    put_string(json, "module", node->name.field[FIELD_MODULE]);
    put_string(json, "location", node->name.field[FIELD_LOCATION]);
    put_bool(json, "caf", node->caf);
    put_count(json, "own", node->own);
    put_count(json, "inherited", node->inherited);
}

static void put_flat(JsonWriter *json, const GArray *nodes)
{
    int64_t parents[UINT8_MAX + 2] = {-1}; /* by depth */
    put_open(json, "nodes", '[');
    for (guint i = 0; i < nodes->len; i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        parents[node->depth + 1] = i;
        put_open(json, NULL, '{');
        put_signed(json, "parent", parents[node->depth]);
        put_count(json, "depth", node->depth);
        put_string(json, "key", band_key(&node->name));
        put_string(json, "detail", node->name.field[FIELD_DETAIL]);
        put_node(json, node);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void stacks_fields(const Answer *answer, JsonWriter *json)
{
    const GArray *nodes = answer->details;
    put_series_fields(answer, "bytes", NULL, json);
    put_flat(json, nodes);
    for (guint i = 0; !answer->flat && i < nodes->len; i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        put_open(json, i == 0 ? "tree" : NULL, '{');
        put_node(json, node);
        put_open(json, "children", '[');
        const uint32_t next_depth = i + 1 < nodes->len ? node[1].depth : 0;
        for (uint32_t open = node->depth + 1; open > next_depth; open--) {
            put_close(json, ']');
            put_close(json, '}');
        }
    }
}

static void stacks_rows(const Answer *answer, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"depth", "label", "module",   "location",
                                           "caf",   "own",   "inherited"};
    const GArray *nodes = answer->details;
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    for (guint i = 0; i < nodes->len; i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        csv_count(csv, node->depth);
        csv_text(csv, band_label(&node->name));
        csv_text(csv, node->name.field[FIELD_MODULE]);
        csv_text(csv, node->name.field[FIELD_LOCATION]);
        csv_text(csv, node->caf ? "true" : "false");
        csv_count(csv, node->own);
        csv_count(csv, node->inherited);
        csv_end_row(csv);
    }
}

const ChartKind STACKS_CHART = {
    .name = "stacks",
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_COLOURS | SCOPE_TREE,
    .of_censuses = true,
    .columns = &SIZE_COLUMNS,
    .answer = stacks_answer,
    .restore = stacks_restore,
    .sketch = stacks_sketch,
    .tabulate = stacks_tabulate,
    .put_fields = stacks_fields,
    .put_rows = stacks_rows,
};
