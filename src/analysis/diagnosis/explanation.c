#include "analysis/diagnosis/explanation.h"

#include "analysis/advice/next_run.h"
#include "analysis/diagnosis/structure_text.h"
#include "analysis/words/advice.h"
#include "analysis/words/remark_text.h"
#include "profile/rts.h"

/* A band is named as evidence only if it has 1/LEAST_PART of the peak. Growth of less than LITTLE
 * bytes is called little. */
enum { LISTED_RISES = 3, LEAST_PART = 20, LITTLE = 256 * 1024 };

/* For a finding whose cause the evidence does not show. */
static const struct {
    const char *what, *remedy;
} KINDS[LEAK_HEAP_SIZE + 1] = {
    [LEAK_UNKNOWN] = {"live data grows", "Check whether that data is meant to be kept."},
    [LEAK_DATA] = {"data is kept",
                   "If it is not all needed, delete old entries, bound the cache or queue, or "
                   "consume the list in one pass."},
    [LEAK_PINNED] = {"pinned buffers are kept",
                     "A slice keeps its whole buffer alive, and a small ByteString keeps a whole "
                     "block of pinned memory alive. Store a copy as a ShortByteString, and drop "
                     "what is no longer needed."},
    [LEAK_FOREIGN] = {"memory outside GHC's heap grows",
                      "Free the memory that you get from malloc, newCString or a C library, even "
                      "after an exception: use bracket, alloca or a ForeignPtr with a finalizer."},
};

const char *explain_what(const Finding *finding)
{
    return finding->cause != CAUSE_UNKNOWN ? cause_in_words(finding->cause)
                                           : KINDS[finding->kind].what;
}

static Shown size_of(const Finding *finding)
{
    return show_value(&finding->seen->notation, (double)finding->bytes);
}

char *explain_culprit(const Culprit *culprit)
{
    if (culprit->ground == GROUND_NONE) {
        return NULL;
    }
    g_autoptr(GStringChunk) pool = g_string_chunk_new(64);
    const Band band = binding_as_band(pool, &culprit->binding);
    g_autofree char *name = band_brief_title(&band);
    g_autofree char *place = band_place(&band);
    return g_strdup_printf("%s (%s)", name, text_or(place, culprit->binding.module));
}

char *explain_finding(const Finding *finding)
{
    g_autofree char *maker = explain_culprit(&finding->made_by);
    g_autofree char *holder = explain_culprit(&finding->held_by);
    GString *text = g_string_new(explain_what(finding));
    if (maker != NULL && g_strcmp0(maker, holder) == 0) {
        text_join(text, ", made and held by ", maker);
    } else {
        text_join(text, ", made by ", maker);
        text_join(text, ", held by ", holder);
    }
    return g_string_free(text, FALSE);
}

char *explain_doubt(const Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    if (diagnosis->failure != NULL) {
        return g_strdup_printf("the program %s", diagnosis->failure);
    }
    if (log == NULL) {
        return g_strdup(text_or(diagnosis->unread, "no log has a census of the whole heap"));
    }
    if (log->growth_check == GROWTH_TOO_FEW) {
        return g_strdup_printf("the run ended after %s, too soon to judge; give it more work",
                               log->origin.format == FORMAT_PROCESS
                                   ? show_counted(log->censuses, "snapshot", "snapshots").text
                                   : show_counted(log->censuses, "census", "censuses").text);
    }
    static const RemarkCode CAUSES[] = {REMARK_NO_WORK, REMARK_CENSUS_EXCEEDS_HEAP};
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        if (log->remarks[CAUSES[i]].made) {
            return remark_in_full(CAUSES[i], log->remarks[CAUSES[i]], &log->origin, &log->notation);
        }
    }
    return g_strdup("memory rises, but may yet level off; give the program more work");
}

char *explain_verdict(const Diagnosis *diagnosis)
{
    if (diagnosis->verdict == DIAGNOSED_UNDECIDED) {
        g_autofree char *doubt = explain_doubt(diagnosis);
        return g_strconcat("Undecided: ", doubt, NULL);
    }
    if (diagnosis->verdict == DIAGNOSED_NONE) {
        return g_strdup_printf("No leak was seen in this run: %s not keep growing",
                               diagnosis->judged->has_resident ? "live data and resident memory do"
                                                               : "live data in GHC's heap does");
    }
    const Finding *first = finding_at(diagnosis, 0);
    uint64_t bytes = 0;
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        bytes += finding_at(diagnosis, i)->bytes;
    }
    const Shown size = show_value(&first->seen->notation, (double)bytes);
    if (bytes < LITTLE) {
        return g_strdup_printf(
            "Memory grows, but by only %s, which is too little to matter unless it "
            "runs far longer: %s",
            size.text, explain_what(first));
    }
    return diagnosis->findings->len > 1
               ? g_strdup_printf("Memory grows by %s in %u places; in the largest, %s", size.text,
                                 diagnosis->findings->len, explain_what(first))
               : g_strdup_printf("Memory grows by %s: %s", size.text, explain_what(first));
}

/* The option that sets a log apart, such as "-hc". */
static const char *flag_of(const Observation *log)
{
    return breakdown_names(log->origin.breakdown)->flag;
}

static char *describe_rise(const Finding *finding)
{
    const Observation *log = finding->seen;
    if (is_outside_censuses(finding->kind)) {
        const RemarkCode code =
            finding->kind == LEAK_FOREIGN ? REMARK_OUTSIDE_HEAP : REMARK_HEAP_SIZE_GROWS;
        g_autofree char *fact = remark_fact(code, log->remarks[code], &log->notation);
        return g_strdup_printf("%c%s.", g_ascii_toupper(fact[0]), fact + 1);
    }
    g_autoptr(GString) parts = g_string_new(NULL);
    for (guint i = 0; i < MIN(log->rises->len, (guint)LISTED_RISES); i++) {
        g_autofree char *title = band_brief_title(&rise_at(log, i)->band);
        if (rise_at(log, i)->bytes >= MIN(log->peak, finding->bytes) / LEAST_PART) {
            text_join_printf(parts, ", ", "%s %s", show_percent(rise_at(log, i)->share).text,
                             title);
        }
    }
    return g_strdup_printf("Live data climbs by %s over %s%s%s%s (%s).", size_of(finding).text,
                           show_counted(log->censuses, "census", "censuses").text,
                           log->released ? ", before it is freed" : "",
                           parts->len > 0 ? "; the rise is " : "", parts->str, flag_of(log));
}

static char *describe_ground(const Culprit *culprit)
{
    static const char *const WORDS[][2] = {
        [GROUND_MAKES] = {"makes", "of the rise"},
        [GROUND_MAKES_THUNKS] = {"keeps making thunks, which hold", "of the rise"},
        [GROUND_MAKES_CONTENTS] = {"makes the values that those thunks hold, which are",
                                   "of the rise"},
        [GROUND_STARTS_THREADS] = {"is charged with the threads' stacks and data, which are",
                                   "of the rise"},
        [GROUND_MAKES_BUFFERS] = {"allocates", "of the buffers that are kept"},
        [GROUND_MAKES_HANDLERS] = {"makes the closures that pile up as the stack grows, which are",
                                   "of the rise"},
        [GROUND_RETAINS] = {"made the variable or the thunks that hold", "of the rise"},
        [GROUND_CONSTANT] = {"is a top-level constant, and its value is", "of the rise"},
        [GROUND_FILLS_CONTAINER] = {"makes",
                                    "of the nodes of a container that grows along with the leak"}};
    g_autofree char *name = text_abridge(culprit->binding.name, NAME_CHARACTERS);
    return g_strdup_printf("%s %s %s %s (%s).", name, WORDS[culprit->ground][0],
                           show_percent(culprit->share).text, WORDS[culprit->ground][1],
                           flag_of(culprit->seen));
}

static void clear_reason(void *reason)
{
    g_free(((Reason *)reason)->text);
}

GArray *explain_reasons(const Diagnosis *diagnosis, const Finding *finding)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Reason));
    g_array_set_clear_func(list, clear_reason);
    if (diagnosis->sightings != NULL) {
        g_array_append_vals(
            list, &(Reason){structure_evidence(diagnosis->sightings, finding), finding->seen}, 1);
        return list;
    }
    g_array_append_vals(list, &(Reason){describe_rise(finding), finding->seen}, 1);
    const bool said_with_maker = finding->made_by.ground == GROUND_MAKES_THUNKS;
    const Culprit *const culprits[] = {&finding->made_by, &finding->contents,
                                       said_with_maker ? NULL : &finding->held_by};
    for (size_t i = 0; i < G_N_ELEMENTS(culprits); i++) {
        if (culprits[i] != NULL && culprits[i]->ground != GROUND_NONE) {
            g_array_append_vals(list, &(Reason){describe_ground(culprits[i]), culprits[i]->seen},
                                1);
        }
    }
    return list;
}

char *explain_remedy(const Finding *finding)
{
    if (finding->cause != CAUSE_UNKNOWN) {
        return structure_remedy(finding);
    }
    if (finding->kind == LEAK_DATA && finding->held_by.ground == GROUND_NONE &&
        finding->structure.pile == NULL && observed_sort(finding->seen, SORT_OF_THUNK).bytes > 0) {
        return g_strdup("Thunks grow along with this data, so a lazy field may be keeping it "
                        "alive: make the fields of the stored values strict. Otherwise delete old "
                        "entries, or bound the cache or queue.");
    }
    return g_strdup(KINDS[finding->kind].remedy);
}

/* Describes the run that would add most to the diagnosis; NULL if none would add anything. */
static char *describe_next_run(const Diagnosis *diagnosis)
{
    const Observation *judged = diagnosis->judged;
    g_auto(Advice) advice = advice_for_views(&judged->origin, diagnosis->open);
    if (advice.count == 0) {
        return NULL;
    }
    const NextRun *run = &advice.runs[advice.runs[0].view == VIEW_SITES];
    if (run->view == VIEW_TYPES) {
        return g_strdup("The kind of leak: add the log of a run with +RTS -hT -l.");
    }
    if (!judged->origin.profiling_build && judged->view <= VIEW_SITES) {
        const bool named = finding_at(diagnosis, 0)->made_by.ground != GROUND_NONE;
        const char *question = named ? "Who holds it" : "Who makes it and who holds it";
        g_autofree char *command = snapshot_command(&judged->origin);
        return judged->origin.launch.finish == FINISH_UNKNOWN
                   ? g_strdup_printf("%s: snapshots would show this, and need no rebuild; run %s",
                                     question, command)
                   : g_strdup_printf("%s: a profiled build would show this; " RTS_PROFILING_ADVICE
                                     ".",
                                     question);
    }
    const char *question = view_facts(run->view)->question;
    return g_strdup_printf("%c%s: add the log of a profiled run with +RTS %s%s%s -l.",
                           g_ascii_toupper(question[0]), question + 1,
                           breakdown_names(run->breakdown)->flag, run->option != NULL ? " " : "",
                           text_or(run->option, ""));
}

/* Says why the finding lacks a maker or a holder; NULL if it lacks neither. */
static const char *why_unnamed(const Finding *finding)
{
    if (finding->kind == LEAK_FOREIGN) {
        return "Who allocates it: GHC does not log calls to malloc; use heaptrack or valgrind's "
               "massif to find out.";
    }
    if (finding->kind == LEAK_HEAP_SIZE) {
        return "Who causes it: the extra memory is not live data, and a census counts only live "
               "data.";
    }
    if (finding->made_by.ground == GROUND_NONE) {
        return finding->kind == LEAK_STACK
                   ? "Which function recurses: GHC's profiler does not record which function uses "
                     "the stack."
                   : "Who makes it: no single function in your code stands out; build with "
                     "-fprof-auto to give every function a cost centre, and use --own to say which "
                     "code is yours.";
    }
    if (finding->kind == LEAK_THREADS) {
        return "What the threads wait for: label them with labelThread, and see --chart threads.";
    }
    return finding->held_by.ground == GROUND_NONE && finding->kind != LEAK_STACK
               ? "Who holds it: no retainer in the program's own code stands out, which happens "
                 "when the data is an argument of a function that is still running. Look at the "
                 "callers of the function that makes it."
               : NULL;
}

static void list_unseen_in_snapshots(const Diagnosis *diagnosis, GPtrArray *list)
{
    const Sightings *sightings = diagnosis->sightings;
    const GArray *findings =
        diagnosis->findings->len > 0 ? diagnosis->findings : diagnosis->peak.findings;
    bool in_heap = false;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        in_heap |= finding->structure.pile != NULL;
        if (finding->cause == CAUSE_MALLOC) {
            g_ptr_array_add(list, g_strdup(why_unnamed(finding)));
        }
    }
    if (in_heap && diagnosis->peak.largest->holders->naming < NAMING_LINES &&
        (diagnosis->findings->len > 0 || explain_peak_matters(diagnosis))) {
        g_ptr_array_add(
            list, g_strdup_printf("Which line makes it: this build has no source locations; %s",
                                  sightings->advice_for_lines));
    }
    if (sightings->others != NULL) {
        g_ptr_array_add(
            list, g_strdup_printf(
                      "The other programs: this diagnosis covers only the most alarming of %s.",
                      sightings->others));
    }
}

bool explain_peak_matters(const Diagnosis *diagnosis)
{
    const GArray *parts = diagnosis->peak.findings;
    return parts->len > 0 && g_array_index(parts, Finding, 0).bytes >= 4 * (uint64_t)LITTLE;
}

GPtrArray *explain_not_measured(const Diagnosis *diagnosis)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    if (diagnosis->sightings != NULL) {
        list_unseen_in_snapshots(diagnosis, list);
        return list;
    }
    if (diagnosis->unread != NULL && diagnosis->judged != NULL) {
        g_ptr_array_add(
            list,
            g_strdup_printf("The chain of references that holds it: only snapshots show that, and "
                            "this diagnosis used GHC's profiler instead, because %s.",
                            diagnosis->unread));
    }
    char *next_run = diagnosis->verdict == DIAGNOSED_LEAK && diagnosis->judged != NULL
                         ? describe_next_run(diagnosis)
                         : NULL;
    if (next_run != NULL) {
        g_ptr_array_add(list, next_run);
    }
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        const Finding *finding = finding_at(diagnosis, i);
        const char *why = why_unnamed(finding);
        if (why != NULL && (next_run == NULL || is_outside_censuses(finding->kind))) {
            g_ptr_array_add(list, g_strdup(why));
        }
    }
    if (diagnosis->judged != NULL && !diagnosis->judged->has_resident) {
        g_ptr_array_add(list, g_strdup("Memory outside GHC's heap: resident memory was not "
                                       "sampled; on Linux, --diagnose samples it."));
    }
    return list;
}
