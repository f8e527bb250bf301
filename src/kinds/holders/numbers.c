#include "kinds/holders/numbers.h"

#include "analysis/stored/stored_names.h"

static uint64_t inherited_before(GHashTable *before, const Holder *row)
{
    const Holder *earlier = g_hash_table_lookup(before, row->key);
    return earlier != NULL ? earlier->inherited : 0;
}

static void put_row(JsonWriter *json, const Holder *row, int64_t parent)
{
    put_string(json, "key", row->key);
    put_signed(json, "parent", parent);
    put_count(json, "depth", row->depth);
    put_string(json, "kind", holder_kind_name(row->kind));
    put_string(json, "label", row->label);
    put_bool(json, "near", row->near);
    put_string(json, "title", row->title);
    put_string(json, "module", row->module);
    put_string(json, "location", row->location);
    put_string(json, "made_in", row->made_in);
    put_string(json, "container", row->container);
    put_string(json, "element", row->element);
    put_string(json, "via", row->via);
    put_count(json, "count", row->count);
    put_count(json, "elements", row->elements);
    put_count(json, "shown", row->shown);
    put_count(json, "finalized", row->finalized);
    put_count(json, "own", row->own);
    put_count(json, "inherited", row->inherited);
}

void holders_put_fields(const Holders *holders, GHashTable *before, JsonWriter *json)
{
    put_open(json, "snapshot", '{');
    put_count(json, "live", holders->live);
    put_count(json, "objects", holders->objects);
    put_count(json, "threads", holders->threads);
    put_number(json, "paused_s", holders->paused, 6);
    put_count(json, "chosen_from", holders->chosen_from);
    put_count(json, "unreached", holders->unreached);
    put_count(json, "unread_pointers", holders->unread);
    put_count(json, "late_finalizers", holders->late_finalizers);
    put_string(json, "names", naming_name(holders->naming));
    put_close(json, '}');
    int64_t parents[DEEPEST_HOLDER + 2] = {-1}; /* by depth */
    put_open(json, "nodes", '[');
    for (guint i = 0; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        parents[row->depth + 1] = i;
        put_open(json, NULL, '{');
        put_row(json, row, parents[row->depth]);
        if (before != NULL) {
            put_count(json, "baseline", inherited_before(before, row));
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

void holders_put_rows(const Holders *holders, GHashTable *before, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"depth",  "kind",      "label",   "title",
                                           "module", "location",  "made_in", "count",
                                           "own",    "inherited", "baseline"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS) - (before == NULL); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    for (guint i = 0; i < holders->rows->len; i++) {
        const Holder *row = holder_at(holders, i);
        const char *const texts[] = {holder_kind_name(row->kind),
                                     row->label,
                                     row->title,
                                     row->module,
                                     row->location,
                                     row->made_in};
        csv_count(csv, row->depth);
        for (size_t column = 0; column < G_N_ELEMENTS(texts); column++) {
            csv_text(csv, texts[column]);
        }
        csv_count(csv, row->count);
        csv_count(csv, row->own);
        csv_count(csv, row->inherited);
        if (before != NULL) {
            csv_count(csv, inherited_before(before, row));
        }
        csv_end_row(csv);
    }
}

static Holder row_from_json(const json_t *object)
{
    HolderKind kind = HOLDER_ROOT;
    while (kind < HOLDER_OTHER && !member_is(object, "kind", holder_kind_name(kind))) {
        kind++;
    }
    return (Holder){
        .key = member_text(object, "key"),
        .title = member_text(object, "title"),
        .label = member_text(object, "label"),
        .module = member_text(object, "module"),
        .location = member_text(object, "location"),
        .made_in = member_text(object, "made_in"),
        .container = member_text(object, "container"),
        .element = member_text(object, "element"),
        .via = member_text(object, "via"),
        .kind = kind,
        .depth = (uint32_t)MIN(member_count(object, "depth"), (uint64_t)UINT32_MAX),
        .near = json_is_true(json_object_get(object, "near")),
        .count = member_count(object, "count"),
        .elements = member_count(object, "elements"),
        .shown = member_count(object, "shown"),
        .finalized = member_count(object, "finalized"),
        .own = member_count(object, "own"),
        .inherited = member_count(object, "inherited"),
    };
}

static bool adds_up(const Holders *holders, size_t number)
{
    const Holder *row = holder_at(holders, number);
    uint64_t sum = row->own;
    bool fits = true;
    for (size_t i = number + 1, end = holders_after(holders, number); i < end;
         i = holders_after(holders, i)) {
        fits = fits && g_uint64_checked_add(&sum, sum, holder_at(holders, i)->inherited);
    }
    return fits && sum == row->inherited;
}

static bool read_rows(Holders *holders, const json_t *list)
{
    for (size_t i = 0, deepest = 0; i < json_array_size(list); i++) {
        const Holder row = row_from_json(json_array_get(list, i));
        if (row.key == NULL || row.title == NULL || row.label == NULL ||
            row.depth > MIN(deepest, (size_t)DEEPEST_HOLDER) || (i > 0 && row.depth == 0)) {
            return false;
        }
        holders_add(holders, row);
        deepest = row.depth + 1;
    }
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < holders->rows->len; i++) {
        if (!adds_up(holders, i) || !g_hash_table_add(keys, g_strdup(holder_at(holders, i)->key))) {
            return false;
        }
    }
    return holders->rows->len > 0 && holder_at(holders, 0)->inherited == holders->live;
}

Holders *holders_from_json(const json_t *root)
{
    const json_t *snapshot = json_object_get(root, "snapshot");
    g_autoptr(Holders) holders = holders_new();
    holders->live = member_count(snapshot, "live");
    holders->objects = member_count(snapshot, "objects");
    holders->threads = member_count(snapshot, "threads");
    holders->paused = json_number_value(json_object_get(snapshot, "paused_s"));
    holders->chosen_from = member_count(snapshot, "chosen_from");
    holders->unreached = member_count(snapshot, "unreached");
    holders->unread = member_count(snapshot, "unread_pointers");
    holders->late_finalizers = member_count(snapshot, "late_finalizers");
    for (Naming naming = 0; naming < NAMING_COUNT; naming++) {
        if (member_is(snapshot, "names", naming_name(naming))) {
            holders->naming = naming;
        }
    }
    return read_rows(holders, json_object_get(root, "nodes")) ? g_steal_pointer(&holders) : NULL;
}
