#include "kinds/diagnosis/telling.h"

#include "analysis/diagnosis/explanation.h"
#include "analysis/diagnosis/structure_text.h"
#include "analysis/words/growth_text.h"
#include "analysis/words/peak_text.h"

/* A diagnosis from snapshots has one step: their chart over time. */
static const ExhibitLink OVER_TIME = {.number = 1};

static char *maker_in_words(const Finding *finding)
{
    char *maker = explain_culprit(&finding->made_by);
    if (finding->structure.caller.name == NULL) {
        return maker;
    }
    g_autofree char *library = maker;
    g_autofree char *caller =
        explain_culprit(&(Culprit){GROUND_IN_HEAP, finding->structure.caller, .share = 0});
    return g_strdup_printf("%s, in a library, on behalf of %s", library, caller);
}

/* The link to the finding's pile, in the snapshot that has it; none if it has no pile. */
static ExhibitLink link_to_pile(const Diagnosis *diagnosis, const Finding *finding)
{
    const Holder *pile = finding->structure.pile;
    for (guint i = 0; pile != NULL && i < diagnosis->sightings->all->len; i++) {
        const Holders *tree = sighting_at(diagnosis->sightings, i)->holders;
        if ((uintptr_t)pile - (uintptr_t)holder_at(tree, 0) < tree->rows->len * sizeof *pile) {
            return (ExhibitLink){i + 1, true, pile->key};
        }
    }
    return (ExhibitLink){0};
}

static ExhibitLink link_to_peak(const Diagnosis *diagnosis)
{
    const Sighting *largest = diagnosis->peak.largest;
    return largest != NULL
               ? (ExhibitLink){(unsigned)(largest - sighting_at(diagnosis->sightings, 0)) + 1, true,
                               NULL}
               : OVER_TIME;
}

/* The log that gave the verdict is the first step, unless the evidence begins with another. */
static ExhibitLink link_to_judged(const Diagnosis *diagnosis)
{
    g_autoptr(GArray) reasons =
        diagnosis->findings->len > 0 ? explain_reasons(diagnosis, finding_at(diagnosis, 0)) : NULL;
    const bool first = reasons == NULL || reasons->len == 0 ||
                       g_array_index(reasons, Reason, 0).seen == diagnosis->judged;
    return (ExhibitLink){.number = first ? 1 : 0};
}

static void tell_names(const Diagnosis *diagnosis, const Finding *finding, bool alarming,
                       Paragraphs *out)
{
    paragraphs_add(out, "Made by", maker_in_words(finding), alarming);
    paragraphs_add(out, "Line", structure_source(finding), false);
    paragraphs_add(out, "Held by", explain_culprit(&finding->held_by), alarming);
    paragraphs_put(out, (Paragraph){"Path", structure_path(diagnosis->sightings, finding),
                                    .exhibit = link_to_pile(diagnosis, finding)});
}

/* "8.6 MiB, 47% of the rise: unevaluated thunks pile up" */
static char *heading_of(const Finding *finding, const char *whole)
{
    return g_strdup_printf("%s, %s of the %s: %s",
                           show_value(&finding->seen->notation, (double)finding->bytes).text,
                           show_percent(finding->share).text, whole, explain_what(finding));
}

/* *steps counts the steps that the evidence so far has, as diagnosis_steps lists them. */
static void tell_leak(const Diagnosis *diagnosis, const Finding *finding, unsigned *steps,
                      Paragraphs *out)
{
    if (diagnosis->findings->len > 1) {
        paragraphs_add(out, "Finding", heading_of(finding, "rise"), true);
    }
    tell_names(diagnosis, finding, true, out);
    if (diagnosis->sightings != NULL) {
        const ExhibitLink pile = link_to_pile(diagnosis, finding);
        paragraphs_put(out, (Paragraph){"Evidence", structure_particulars(finding),
                                        .exhibit = pile.number > 0 ? pile : OVER_TIME});
    } else {
        g_autoptr(GArray) reasons = explain_reasons(diagnosis, finding);
        for (guint i = 0; i < reasons->len; i++) {
            paragraphs_put(out,
                           (Paragraph){"Evidence", g_strdup(g_array_index(reasons, Reason, i).text),
                                       .exhibit.number = ++*steps});
        }
    }
    paragraphs_add(out, "Remedy", explain_remedy(finding), false);
}

static bool is_told_as_leak(const Diagnosis *diagnosis, const Finding *part)
{
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        const Finding *leak = finding_at(diagnosis, i);
        if (leak->cause == part->cause &&
            g_strcmp0(leak->made_by.binding.name, part->made_by.binding.name) == 0) {
            return true;
        }
    }
    return false;
}

/* A small peak gets no parts, and one beside a leak no remedies, since the leak comes first. */
static void tell_peak(const Diagnosis *diagnosis, Paragraphs *out)
{
    const GArray *parts = diagnosis->peak.findings;
    paragraphs_put(out, (Paragraph){"Peak", structure_peak(diagnosis), .exhibit = OVER_TIME});
    for (guint i = 0; explain_peak_matters(diagnosis) && i < parts->len; i++) {
        const Finding *part = &g_array_index(parts, Finding, i);
        if (is_told_as_leak(diagnosis, part)) {
            continue;
        }
        paragraphs_put(out, (Paragraph){"At the peak", heading_of(part, "peak"),
                                        .exhibit = link_to_peak(diagnosis)});
        tell_names(diagnosis, part, false, out);
        if (diagnosis->findings->len == 0 && i == 0) {
            paragraphs_add(out, "To lower it", explain_remedy(part), false);
        }
    }
}

static char *scope_of_snapshots(const Diagnosis *diagnosis)
{
    const Sightings *sightings = diagnosis->sightings;
    const Sighting *last = sighting_at(sightings, sightings->all->len - 1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s of one run of the unmodified program, over %s",
                    show_counted(sightings->all->len, "snapshot", "snapshots").text,
                    show_seconds(last->seconds - sighting_at(sightings, 0)->seconds).text);
    if (sightings_are_filtered(sightings)) {
        g_string_append(text, ", without what --include or --exclude leaves out");
    }
    if (diagnosis->judged != sightings->log) {
        g_string_append_printf(
            text, "; the verdict is based on %s of a run under the profiler",
            show_counted(diagnosis->judged->censuses, "census", "censuses").text);
    }
    return g_string_free(text, FALSE);
}

void tell_diagnosis(const Diagnosis *diagnosis, const Inquiry *inquiry, Paragraphs *out)
{
    unsigned steps = 0;
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        tell_leak(diagnosis, finding_at(diagnosis, i), &steps, out);
    }
    if (diagnosis->sightings != NULL) {
        tell_peak(diagnosis, out);
        paragraphs_put(
            out, (Paragraph){"Looked at", scope_of_snapshots(diagnosis), .exhibit = OVER_TIME});
    } else if (diagnosis->judged != NULL) {
        const Answer *chart = inquiry_chart_of(inquiry, diagnosis->judged);
        paragraphs_put(out, (Paragraph){"At the peak", peak_bands(chart),
                                        .exhibit = link_to_judged(diagnosis)});
        if (diagnosis->verdict == DIAGNOSED_NONE) {
            paragraphs_add(out, "Looked at", growth_scope(chart), false);
            paragraphs_add(out, "Note", growth_of_fallen(chart), false);
        }
    }
    g_autoptr(GPtrArray) open = explain_not_measured(diagnosis);
    for (guint i = 0; i < open->len; i++) {
        paragraphs_add(out, "Unknown", g_strdup(open->pdata[i]), false);
    }
}
