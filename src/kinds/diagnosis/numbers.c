#include "kinds/diagnosis/numbers.h"

#include "analysis/diagnosis/causes.h"
#include "analysis/diagnosis/explanation.h"
#include "analysis/diagnosis/structure_text.h"
#include "profile/rts.h"

static void put_binding(JsonWriter *json, const char *name, const Binding *binding)
{
    if (binding->name == NULL) {
        put_string(json, name, NULL);
        return;
    }
    put_open(json, name, '{');
    put_string(json, "name", binding->name);
    put_string(json, "module", binding->module);
    put_string(json, "location", binding->location);
    put_close(json, '}');
}

static void put_path(JsonWriter *json, const Sightings *sightings, const Structure *structure)
{
    put_open(json, "path", '[');
    for (size_t i = 0; i < structure->steps; i++) {
        const Holder *row = structure->path[i];
        put_open(json, NULL, '{');
        put_string(json, "kind", holder_kind_name(row->kind));
        put_string(json, "label", structure_label(sightings, row));
        put_string(json, "location", row->location);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_finding(JsonWriter *json, const Diagnosis *diagnosis, const Finding *finding,
                        bool of_peak)
{
    const Structure *structure = &finding->structure;
    g_autoptr(GArray) reasons = explain_reasons(diagnosis, finding);
    g_autofree char *remedy = explain_remedy(finding);
    put_open(json, NULL, '{');
    put_string(json, "kind", leak_kind_name(finding->kind));
    put_string(json, "cause", cause_name(finding->cause));
    put_count(json, "bytes", finding->bytes);
    put_number(json, "share", finding->share, 3);
    put_binding(json, "made_by", &finding->made_by.binding);
    put_binding(json, "called_from", &structure->caller);
    put_binding(json, "held_by", &finding->held_by.binding);
    put_path(json, diagnosis->sightings, structure);
    put_string(json, "line", structure->source != NULL ? structure->source->text : NULL);
    put_open(json, "evidence", '[');
    for (guint i = 0; !of_peak && i < reasons->len; i++) {
        put_string(json, NULL, g_array_index(reasons, Reason, i).text);
    }
    put_close(json, ']');
    put_string(json, "remedy", remedy);
    put_close(json, '}');
}

static void put_findings(JsonWriter *json, const Diagnosis *diagnosis, const GArray *findings)
{
    put_open(json, "findings", '[');
    for (guint i = 0; i < findings->len; i++) {
        put_finding(json, diagnosis, &g_array_index(findings, Finding, i),
                    findings != diagnosis->findings);
    }
    put_close(json, ']');
}

static void put_peak(JsonWriter *json, const Diagnosis *diagnosis)
{
    const Peak *peak = &diagnosis->peak;
    if (diagnosis->judged == NULL) {
        put_string(json, "peak", NULL);
        return;
    }
    put_open(json, "peak", '{');
    put_count(json, "bytes", peak->bytes);
    put_number(json, "time_s", peak->seconds, 3);
    if (peak->largest != NULL) {
        put_open(json, "process", '{');
        put_count(json, "resident", peak->largest->heap_resident + peak->largest->outside);
        put_count(json, "live", peak->largest->holders->live);
        put_count(json, "outside_heap", peak->largest->outside);
        put_close(json, '}');
    }
    put_findings(json, diagnosis, peak->findings);
    put_close(json, '}');
}

static void put_runs(JsonWriter *json, const Inquiry *inquiry)
{
    put_open(json, "runs", '[');
    for (guint i = 0; i < inquiry->exhibits->len; i++) {
        const Exhibit *run = exhibit_at(inquiry, i);
        const bool watched = run->chart->origin.format == FORMAT_PROCESS;
        g_autoptr(GPtrArray) options = rts_options(run->chart->origin.command);
        put_open(json, NULL, '{');
        put_string(json, "log", watched ? NULL : run->chart->file);
        put_strings(json, "rts", options);
        put_number(json, "seconds", run->seconds, 3);
        put_count(json, "snapshots", watched ? run->chart->count : 0);
        put_close(json, '}');
    }
    put_close(json, ']');
}

void diagnosis_put_fields(const Diagnosis *diagnosis, const Inquiry *inquiry, const char *summary,
                          JsonWriter *json)
{
    put_string(json, "verdict", diagnosed_name(diagnosis->verdict));
    put_string(json, "summary", summary);
    put_findings(json, diagnosis, diagnosis->findings);
    put_peak(json, diagnosis);
    put_runs(json, inquiry);
    g_autoptr(GPtrArray) not_measured = explain_not_measured(diagnosis);
    put_strings(json, "not_measured", not_measured);
}

void diagnosis_put_rows(const Diagnosis *diagnosis, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"verdict", "kind",    "bytes",   "made_by",
                                           "made_at", "held_by", "held_at", "cause"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    for (guint i = 0; i < MAX(diagnosis->findings->len, 1U); i++) {
        const Finding *finding =
            i < diagnosis->findings->len ? finding_at(diagnosis, i) : &(Finding){0};
        csv_text(csv, diagnosed_name(diagnosis->verdict));
        csv_text(csv, leak_kind_name(finding->kind));
        csv_count(csv, finding->bytes);
        csv_text(csv, finding->made_by.binding.name);
        csv_text(csv, finding->made_by.binding.location);
        csv_text(csv, finding->held_by.binding.name);
        csv_text(csv, finding->held_by.binding.location);
        csv_text(csv, cause_name(finding->cause));
        csv_end_row(csv);
    }
}
