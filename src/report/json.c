#include "report/report.h"

#include "analysis/compare.h"
#include "analysis/gates.h"
#include "report/json_writer.h"

#include <string.h>

const char *const JSON_FIELD_NAMES[FIELD_COUNT] = {
    [FIELD_KEY] = "key",           [FIELD_FAMILY] = "family",
    [FIELD_LABEL] = "label",       [FIELD_DETAIL] = "detail",
    [FIELD_MODULE] = "module",     [FIELD_PACKAGE] = "package",
    [FIELD_TYPE] = "type",         [FIELD_CLOSURE_TYPE] = "closure_type",
    [FIELD_LOCATION] = "location",
};

static void put_name(JsonWriter *json, const Band *name)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = name->field[field];
        const bool implied = field == FIELD_FAMILY && strcmp(text, band_key(name)) == 0;
        if (JSON_FIELD_NAMES[field] != NULL && text_present(text) && !implied) {
            put_string(json, JSON_FIELD_NAMES[field], text);
        }
    }
}

static void put_source(JsonWriter *json, const View *view)
{
    put_open(json, "source", '{');
    put_string(json, "file", view->file);
    put_string(json, "format", input_format_name(view->origin.format));
    put_string(json, "state", input_state_name(view->origin.state));
    put_string(json, "command", view->origin.command);
    put_string(json, "ghc", view->origin.ghc);
    put_string(json, "date", view->origin.date);
    put_string(json, "breakdown", breakdown_names(view->origin.breakdown)->name);
    put_close(json, '}');
}

static void put_peak_and_mean(JsonWriter *json, const View *view)
{
    put_open(json, "peak", '{');
    put_count(json, "value", view->peak);
    put_number(json, "time_s", view->peak_time, 9);
    put_close(json, '}');
    put_number(json, "mean", view->mean, 0);
}

static void put_time(JsonWriter *json, const View *view)
{
    put_open(json, "clock", '{');
    put_string(json, "name", CLOCK_NAMES[view->clock.kind]);
    put_number(json, "removed_s", view->clock.removed, 9);
    put_string(json, "census", CENSUS_COST_NAMES[view->clock.census]);
    put_close(json, '}');
    put_open(json, "range", '{');
    put_number(json, "from_s", view->from, 9);
    put_number(json, "to_s", view->to, 9);
    put_close(json, '}');
    put_seconds(json, "times_s", view->times, view->count);
    if (view->intervals != NULL) {
        put_seconds(json, "intervals_s", view->intervals, view->count);
    }
}

static void put_ticky(JsonWriter *json, const Series *series)
{
    const TickyFigures *ticky = &series->ticky;
    put_count(json, "allocated", series->total);
    put_count(json, "entries", ticky->entries);
    if (ticky->entries > 0) {
        put_number(json, "bytes_per_entry", (double)series->total / (double)ticky->entries, 2);
    }
    put_count(json, "allocd", ticky->allocd);
    if (ticky->defined) {
        put_count(json, "arity", ticky->arity);
        put_string(json, "argument_kinds", ticky->argument_kinds);
    }
}

static void put_series(JsonWriter *json, const char *name, const GArray *list, const View *view)
{
    put_open(json, name, '[');
    for (guint i = 0; i < list->len; i++) {
        const Series *series = series_at(list, i);
        put_open(json, NULL, '{');
        put_name(json, &series->name);
        if (series->name.depth > 0) {
            put_bool(json, "caf", series->name.stack[0]->caf);
        }
        put_count(json, "peak", series->peak);
        put_number(json, "mean", series->mean, 0);
        put_bool(json, "growing", series->growth.growing);
        if (view->growth_check == GROWTH_CHECKED) {
            put_number(json, "growth_per_s", series->growth.rate, 1);
        }
        if (view->kind == CHART_TICKY) {
            put_ticky(json, series);
        }
        if (series->values != NULL) {
            put_counts(json, "values", series->values, view->count);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_markers(JsonWriter *json, const View *view)
{
    put_open(json, "markers", '[');
    for (guint i = 0; i < view->markers->len; i++) {
        const ViewMarker *marker = &g_array_index(view->markers, ViewMarker, i);
        put_open(json, NULL, '{');
        put_number(json, "time_s", marker->time, 9);
        put_string(json, "label", marker->label);
        put_string(json, "kind", marker->message ? "message" : "marker");
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_overlays(JsonWriter *json, const View *view)
{
    put_open(json, "overlays", '[');
    for (guint i = 0; i < view->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(view->overlays, Overlay, i);
        put_open(json, NULL, '{');
        put_string(json, "key", overlay->key);
        put_string(json, "label", overlay->label);
        put_count(json, "peak", overlay->peak);
        put_seconds(json, "times_s", overlay->times, overlay->count);
        put_counts(json, "values", overlay->values, overlay->count);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_tree(JsonWriter *json, const GArray *nodes)
{
    for (guint i = 0; i < nodes->len; i++) {
        const StackNode *node = &g_array_index(nodes, StackNode, i);
        put_open(json, i == 0 ? "tree" : NULL, '{');
        put_string(json, "label", band_label(&node->name));
        put_string(json, "module", node->name.field[FIELD_MODULE]);
        put_string(json, "location", node->name.field[FIELD_LOCATION]);
        put_bool(json, "caf", node->caf);
        put_count(json, "own", node->own);
        put_count(json, "inherited", node->inherited);
        put_open(json, "children", '[');
        const uint32_t next_depth = i + 1 < nodes->len ? node[1].depth : 0;
        for (uint32_t open = node->depth + 1; open > next_depth; open--) {
            put_close(json, ']');
            put_close(json, '}');
        }
    }
}

static void put_memory(JsonWriter *json, const MemoryFacts *facts)
{
    put_open(json, "memory", '{');
    put_count(json, "allocated", facts->allocated);
    put_number(json, "wall_s", facts->wall_seconds, 9);
    put_number(json, "gc_s", facts->gc_seconds, 9);
    put_number(json, "census_s", facts->census_seconds, 9);
    put_number(json, "gc_share", memory_gc_share(facts), 4);
    put_close(json, '}');
}

static void put_sparks(JsonWriter *json, const View *view)
{
    static const char *const NAMES[SPARK_KIND_COUNT] = {"created", "dud",     "overflowed", "run",
                                                        "stolen",  "fizzled", "gc"};
    put_bool(json, "exact", view->sparks_exact);
    put_open(json, "capabilities", '[');
    for (guint i = 0; i < view->spark_tallies->len; i++) {
        const SparkTally *tally = &g_array_index(view->spark_tallies, SparkTally, i);
        put_open(json, NULL, '{');
        put_count(json, "capability", tally->capability);
        put_count(json, "converted", tally->counts[SPARK_RUN] + tally->counts[SPARK_STOLEN]);
        for (SparkKind kind = 0; kind < SPARK_KIND_COUNT; kind++) {
            if (view->sparks_exact || (kind != SPARK_RUN && kind != SPARK_STOLEN)) {
                put_count(json, NAMES[kind], tally->counts[kind]);
            }
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_change(JsonWriter *json, const Change *change)
{
    put_open(json, NULL, '{');
    put_string(json, "key", change->name.field[FIELD_FAMILY]);
    put_string(json, "label", band_label(&change->name));
    put_string(json, "status", change_kind_name(change->kind));
    put_number(json, "mean", change->mean, 0);
    put_number(json, "baseline_mean", change->baseline_mean, 0);
    put_number(json, "mean_change", change_in_mean(change), 0);
    put_count(json, "peak", change->peak);
    put_count(json, "baseline_peak", change->baseline_peak);
    put_number(json, "peak_change", change_in_peak(change), 0);
    put_close(json, '}');
}

static void put_comparison(JsonWriter *json, const View *view)
{
    const View *before = view->baseline;
    put_open(json, "comparison", '{');
    put_open(json, "baseline", '{');
    put_source(json, before);
    put_peak_and_mean(json, before);
    put_close(json, '}');
    put_number(json, "peak_change_percent", 100 * view_peak_change(view), 2);
    put_number(json, "mean_change_percent", 100 * view_mean_change(view), 2);
    put_open(json, "changes", '[');
    for (guint i = 0; i < view->changes->len; i++) {
        put_change(json, &g_array_index(view->changes, Change, i));
    }
    put_close(json, ']');
    put_close(json, '}');
}

static void put_verdicts(JsonWriter *json, const View *view)
{
    put_open(json, "gates", '[');
    for (guint i = 0; i < view->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(view->verdicts, Verdict, i);
        put_open(json, NULL, '{');
        put_string(json, "gate", verdict->gate);
        put_string(json, "result", outcome_name(verdict->outcome));
        put_number(json, "limit", verdict->limit, 3);
        put_number(json, "value", verdict->value, 3);
        put_string(json, "message", verdict->message);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_texts(JsonWriter *json, const char *name, const GPtrArray *texts)
{
    put_open(json, name, '[');
    for (guint i = 0; i < texts->len; i++) {
        put_string(json, NULL, texts->pdata[i]);
    }
    put_close(json, ']');
}

void report_json(GString *out, const View *view)
{
    static const char *const CHECKS[] = {"not-applicable", "unreliable-times", "too-few-censuses",
                                         "checked"};
    JsonWriter json = {.out = out};
    put_open(&json, NULL, '{');
    put_count(&json, "schema", JSON_SCHEMA);
    put_string(&json, "chart", CHART_NAMES[view->kind]);
    put_string(&json, "unit", view->kind == CHART_SPARKS ? "sparks" : "bytes");
    put_source(&json, view);
    put_string(&json, "group_by", GROUPING_NAMES[view->grouping]);
    put_string(&json, "selection", view->selection);
    put_time(&json, view);
    put_counts(&json, "totals", view->totals, view->count);
    put_peak_and_mean(&json, view);
    put_string(&json, "leak_check", CHECKS[view->growth_check]);
    put_bool(&json, "growing", view->growth.growing);
    put_series(&json, "bands", view->bands, view);
    put_series(&json, "folded", view->folded, view);
    put_overlays(&json, view);
    put_markers(&json, view);
    put_tree(&json, view->nodes);
    if (view->kind == CHART_MEMORY) {
        put_memory(&json, &view->memory);
    } else if (view->kind == CHART_SPARKS) {
        put_sparks(&json, view);
    }
    if (view->baseline != NULL) {
        put_comparison(&json, view);
    }
    put_verdicts(&json, view);
    put_texts(&json, "notes", view->notes);
    put_texts(&json, "warnings", view->warnings);
    put_close(&json, '}');
    g_string_append_c(out, '\n');
}
