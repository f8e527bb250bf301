#include "output/json.h"

#include "kinds/fields.h"

static void put_change(JsonWriter *json, const Change *change)
{
    put_open(json, NULL, '{');
    put_string(json, "key", change->family);
    put_string(json, "label", band_label(&change->name));
    put_string(json, "member", band_key(&change->name));
    put_count(json, "members", change->members);
    put_string(json, "status", change_kind_name(change->kind));
    put_number(json, "mean", change->size[MEASURE_MEAN], 0);
    put_number(json, "baseline_mean", change->baseline_size[MEASURE_MEAN], 0);
    put_number(json, "mean_change", change_in(change, MEASURE_MEAN), 0);
    put_number(json, "peak", change->size[MEASURE_PEAK], 0);
    put_number(json, "baseline_peak", change->baseline_size[MEASURE_PEAK], 0);
    put_number(json, "peak_change", change_in(change, MEASURE_PEAK), 0);
    put_close(json, '}');
}

static void put_runtime_changes(JsonWriter *json, const Comparison *comparison)
{
    put_open(json, "runtime", '{');
    for (size_t i = 0; i < RUNTIME_CHANGES; i++) {
        const RuntimeChange figure = comparison_of_runtime(comparison, i);
        put_open(json, figure.key, '{');
        put_number(json, "before", figure.before, 0);
        put_number(json, "after", figure.after, 0);
        put_number(json, "change_percent", 100 * figure.change, 2);
        put_close(json, '}');
    }
    put_close(json, '}');
}

static void put_comparison(JsonWriter *json, const Comparison *comparison)
{
    const RunSummary *before = comparison->baseline->centre;
    put_open(json, "comparison", '{');
    put_string(json, "judged_by", comparison->run->by_live ? "live" : "census");
    put_open(json, "baseline", '{');
    put_source(json, before->file, &before->origin);
    if (summary_has(before, MEASURE_PEAK)) {
        put_peak(json, (uint64_t)before->size[MEASURE_PEAK], before->peak_time);
    }
    put_number(json, "mean", before->size[MEASURE_MEAN], 0);
    put_number(json, "allocation", before->size[MEASURE_ALLOCATION], 0);
    put_count(json, "runs", comparison->baseline->runs);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        put_number(json, shown("%s_noise_percent", MEASURE_NAMES[measure]).text,
                   100 * comparison->baseline->noise[measure], 2);
    }
    put_close(json, '}');
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        put_number(json, shown("%s_change_percent", MEASURE_NAMES[measure]).text,
                   100 * comparison->change[measure], 2);
    }
    put_runtime_changes(json, comparison);
    put_string(json, "leak", LEAK_CHANGE_NAMES[comparison_leak_change(comparison)]);
    put_open(json, "changes", '[');
    for (guint i = 0; i < comparison->changes->len; i++) {
        put_change(json, &g_array_index(comparison->changes, Change, i));
    }
    put_close(json, ']');
    put_close(json, '}');
}

void put_verdicts(JsonWriter *json, const Judgement *judgement)
{
    put_open(json, "gates", '[');
    for (size_t i = 0; i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        put_open(json, NULL, '{');
        put_string(json, "gate", gate_name(verdict->gate));
        put_string(json, "result", outcome_name(verdict->outcome));
        put_number(json, "limit", verdict->limit, 3);
        put_number(json, "value", verdict->value, 3);
        put_string(json, "message", verdict->message);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_caveats(JsonWriter *json, const Answer *answer)
{
    put_open(json, "notes", '[');
    for (guint i = 0; i < answer->notes->len; i++) {
        g_autofree char *text = note_text(g_array_index(answer->notes, Note, i));
        put_string(json, NULL, text);
    }
    put_close(json, ']');
    put_open(json, "note_codes", '[');
    for (guint i = 0; i < answer->notes->len; i++) {
        put_string(json, NULL, NOTE_NAMES[g_array_index(answer->notes, Note, i).code]);
    }
    put_close(json, ']');
    put_open(json, "warnings", '[');
    for (guint i = 0; i < answer->warnings->len; i++) {
        g_autofree char *text = warning_text_about(answer->warnings->pdata[i], answer->file);
        put_string(json, NULL, text);
    }
    put_close(json, ']');
}

void write_json(GString *out, Chart chart, const char *title G_GNUC_UNUSED)
{
    JsonWriter json = {.out = out};
    put_open(&json, NULL, '{');
    put_count(&json, "schema", JSON_SCHEMA);
    put_string(&json, "chart", chart.kind->name);
    chart.kind->put_fields(chart.answer, &json);
    if (chart.judgement.comparison != NULL) {
        put_comparison(&json, chart.judgement.comparison);
    }
    put_verdicts(&json, &chart.judgement);
    put_caveats(&json, chart.answer);
    put_close(&json, '}');
    g_string_append_c(out, '\n');
}
