#include "run/baseline.h"

#include "formats/read.h"
#include "kinds/stored.h"

/* A log is put to the same question as the inputs, and leaves its profile in *profile. JSON is the
 * answer to an earlier one. */
static Answer *read_answer(const Plan *plan, const char *path, Profile **profile, GError **error)
{
    g_autoptr(Source) source = source_open(path, NULL, error);
    if (source == NULL) {
        return NULL;
    }
    if (stored_recognise(source_peek(source, 1))) {
        g_autoptr(GString) json = source_read_all(source, error);
        return json != NULL ? stored_parse(bytes_in(json), path, error) : NULL;
    }
    *profile = read_profile(source, plan_parts(plan), error);
    return *profile != NULL ? kind_answer(CHART_KINDS[0], *profile, path, &plan->query, error)
                            : NULL;
}

Baseline *baseline_load(const Plan *plan, const char *path, GError **error)
{
    g_autoptr(Profile) profile = NULL;
    g_autoptr(Answer) answer = read_answer(plan, path, &profile, error);
    if (answer == NULL) {
        return NULL;
    }
    if (plan->gates.strict && answer->origin.state != STATE_COMPLETE) {
        error_set(error, ERROR_INPUT, "the baseline is %s, which --strict forbids; record it again",
                  input_state_name(answer->origin.state));
        return NULL;
    }
    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){answer_summary(answer),
                           chart_sketch((Chart){CHART_KINDS[0], answer}, &plan->look, 2),
                           g_ptr_array_ref(answer->warnings)};
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    summary_free(baseline->summary);
    sketch_free(baseline->sketch);
    g_ptr_array_unref(baseline->warnings);
    g_free(baseline);
}
