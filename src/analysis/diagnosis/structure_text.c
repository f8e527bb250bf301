#include "analysis/diagnosis/structure_text.h"

#include "analysis/diagnosis/blame.h"

#include <string.h>

static const struct {
    const char *what, *remedy;
} CAUSES[CAUSE_COUNT] = {
    [CAUSE_UNKNOWN] = {"data is kept", NULL},
    [CAUSE_THUNK_CHAIN] = {"unevaluated thunks pile up", NULL},
    [CAUSE_CLOSURE_CHAIN] =
        {"closures pile up, each around the one before",
         "Forcing a function does not run it. Instead of composing functions, store the value that "
         "they would compute, and apply each step to that value straight away."},
    [CAUSE_CONTAINER] = {"a container keeps its entries", NULL},
    [CAUSE_QUEUE] = {"a queue fills faster than it is read", NULL},
    [CAUSE_CONSTANT] =
        {"a top-level constant keeps its value",
         "A constant stays for as long as any code may use it. Make it a function of "
         "an argument that it really needs, so that each use computes it afresh."},
    [CAUSE_SLICES] = {"small slices keep large arrays",
                      "Apply `copy` to each slice before it is stored, so that the array it was "
                      "cut from can be freed."},
    [CAUSE_FRAGMENTATION] =
        {"small pinned arrays keep blocks that are mostly empty",
         "Store them as ShortByteString, with `toShort`, which the collector can move."},
    [CAUSE_DEEP_STACK] = {"a stack grows",
                          "Make the recursion a tail call that carries its result in a strict "
                          "accumulator, outside any `catch`."},
    [CAUSE_BLOCKED_THREADS] = {"threads pile up",
                               "Limit the number of threads: start a thread only when an earlier "
                               "one has ended or been cancelled."},
    [CAUSE_STABLE_POINTERS] =
        {"stable pointers are not freed",
         "Call `freeStablePtr`, or `freeHaskellFunPtr` for a callback, after the "
         "last use of each."},
    [CAUSE_WEAK_POINTERS] =
        {"weak pointers pile up on keys that stay alive",
         "A weak pointer keeps its value and its finalizer for as long as its key "
         "lives. Call `finalize` on each one that is no longer needed."},
    [CAUSE_COMPACT_REGION] =
        {"a compact region frees nothing",
         "A compact region is freed only as a whole. Put only long-lived data in it, and when the "
         "data changes, make a new region with `compact` instead of calling `compactAdd`."},
    [CAUSE_LATE_FINALIZERS] =
        {"dead objects keep C memory until their finalizers run",
         "Call `finalizeForeignPtr` after the last use of each. C memory does not count towards "
         "triggering a garbage collection, so finalizers can run very late."},
    [CAUSE_MALLOC] = {"memory outside GHC's heap grows",
                      "Free the memory that you get from malloc, newCString or a C library, and "
                      "use `bracket` so that it is freed after an exception too."},
    [CAUSE_HEAP_SIZE] = {"the runtime holds ever more while live data is flat",
                         "Look at --chart memory; small pinned objects are the usual cause."},
};

const char *cause_in_words(Cause cause)
{
    return CAUSES[cause].what;
}

/* What must be forced depends on what the thunks hang from. */
static char *remedy_for_thunks(const Structure *structure)
{
    const Holder *above = structure->above;
    const char *inside = "Force the value where it is made, with `$!` or a bang pattern.";
    if (above == NULL) {
        return g_strdup(inside);
    }
    if (structure->is_in_record) {
        return g_strdup_printf(
            "Make the field of %s that holds them strict, with `!` before its type.", above->label);
    }
    if (above->kind == HOLDER_VARIABLE) {
        return g_strdup_printf(
            "Force the new value before it is stored in the %s, with `$!` or a primed "
            "function such as `%s`.",
            above->label, g_str_equal(above->label, "TVar") ? "modifyTVar'" : "modifyIORef'");
    }
    if (above->kind == HOLDER_ARRAY || above->container != NULL) {
        return g_strdup_printf("Force each value before it is stored in the %s, with `$!`%s.",
                               text_or(above->container, "array"),
                               g_str_has_suffix(text_or(above->container, ""), "Map")
                                   ? " or the container's Strict module"
                                   : "");
    }
    if (above->kind == HOLDER_CONSTRUCTOR) {
        return g_strdup_printf(
            "Forcing the %s does not force what is inside it. Force that where it is "
            "made, with `$!` or a bang pattern.",
            above->label[0] == '(' || g_str_has_prefix(above->label, "Tuple") ? "tuple"
                                                                              : above->label);
    }
    return g_strdup(inside);
}

static char *remedy_for_container(const Structure *structure)
{
    const bool is_list = g_strcmp0(structure->pile->container, "list") == 0;
    if (structure->is_in_sort) {
        return g_strdup(
            "A sort holds all of its input. If only the first few are needed, fold over "
            "the input and keep just those, in a Set of bounded size.");
    }
    if (is_list && (holder_is_code(structure->above) || structure->above->kind == HOLDER_SHARED)) {
        return g_strdup("Do not keep the whole list: use each element as it is made, in one pass, "
                        "and store only as many as are needed later.");
    }
    if (structure->above->kind == HOLDER_ARRAY || structure->pile->kind == HOLDER_ARRAY) {
        return g_strdup("Keep only the part of the array that is still needed, and use an unboxed "
                        "array if it holds numbers.");
    }
    return g_strdup("Delete the entries that are no longer needed, or bound how many are kept.");
}

static char *remedy_for_queue(const Structure *structure)
{
    const bool may_broadcast = g_strcmp0(structure->pile->container, "TChan") == 0;
    return g_strconcat("Bound the queue with a TBQueue, so that its writers wait for its readers.",
                       may_broadcast ? " If this TChan is only written to, and read only through "
                                       "`dupTChan`, create it with `newBroadcastTChan` instead."
                                     : "",
                       NULL);
}

char *structure_remedy(const Finding *finding)
{
    switch (finding->cause) {
    case CAUSE_THUNK_CHAIN:
        return remedy_for_thunks(&finding->structure);
    case CAUSE_CONTAINER:
        return remedy_for_container(&finding->structure);
    case CAUSE_QUEUE:
        return remedy_for_queue(&finding->structure);
    default:
        return g_strdup(CAUSES[finding->cause].remedy);
    }
}

const char *structure_label(const Sightings *sightings, const Holder *row)
{
    if (!holder_is_code(row) || row->binder == NULL) {
        return row->label;
    }
    const Binding binding = binding_of_row(sightings, row);
    if (binding.name == NULL) {
        return holder_kind_name(row->kind);
    }
    return g_str_has_prefix(row->label, binding.name) && row->label[strlen(binding.name)] == '.'
               ? row->label
               : binding.name;
}

/* Code that has no true name is told by its module, if it is what the path leads to. */
static char *title_in_path(const Sightings *sightings, const Holder *row, bool last)
{
    if (!holder_is_code(row) || row->plain == NULL) {
        return g_strdup(row->title);
    }
    if (binding_of_row(sightings, row).name == NULL) {
        return g_strjoin(" in ", row->plain, last ? row->module : NULL, NULL);
    }
    const char *label = structure_label(sightings, row);
    return row->kind == HOLDER_CONSTANT
               ? g_strconcat("the constant ", label, NULL)
               : g_strjoin(row->kind == HOLDER_THREAD ? " in " : " of ", row->plain, label, NULL);
}

static void append_step(GString *text, const Sightings *sightings, const Holder *row, bool last)
{
    g_autofree char *title = title_in_path(sightings, row, last);
    g_autofree char *place = row->location != NULL && (last || holder_is_code(row)) &&
                                     binding_of_row(sightings, row).name != NULL
                                 ? holder_place(row->location)
                                 : NULL;
    text_join(text, " → ", title);
    if (place != NULL) {
        g_string_append_printf(text, " (%s)", place);
    }
}

char *structure_path(const Sightings *sightings, const Finding *finding)
{
    const Structure *structure = &finding->structure;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < structure->steps; i++) {
        const Holder *row = structure->path[i];
        if (row->via != NULL) {
            text_join_printf(text, " → ", "%s and others", row->via);
        }
        append_step(text, sightings, row, i + 1 == structure->steps);
        text_join(text, " → ", i == 0 && structure->is_abridged ? "…" : NULL);
    }
    return g_string_free(text, text->len == 0);
}

char *structure_source(const Finding *finding)
{
    const Structure *structure = &finding->structure;
    if (structure->source == NULL) {
        return NULL;
    }
    g_autofree char *place = holder_place(structure->source_location);
    return g_strdup_printf("%s: %s", place, structure->source->text);
}

static Shown size_in(const Observation *log, uint64_t bytes)
{
    return show_value(&log->notation, (double)bytes);
}

char *structure_particulars(const Finding *finding)
{
    const Structure *structure = &finding->structure;
    const Observation *log = finding->seen;
    const Holder *last = structure->steps > 0 ? structure->path[structure->steps - 1] : NULL;
    if (finding->cause == CAUSE_LATE_FINALIZERS) {
        return g_strdup_printf("Up to %s dead objects were waiting for their finalizers.",
                               show_count(structure->finalized).text);
    }
    if (last != NULL && structure->outside > 0) {
        return g_strdup_printf(
            "They take %s, and keep %s objects that have finalizers. Memory outside GHC's "
            "heap grows with them, by %s.",
            size_in(log, finding->bytes - structure->outside).text,
            show_count(structure->finalized).text, size_in(log, structure->outside).text);
    }
    if (last != NULL && finding->cause == CAUSE_SLICES) {
        return g_strdup_printf("The slices use only %s, but keep %s alive.",
                               size_in(log, last->shown).text, size_in(log, last->inherited).text);
    }
    return NULL;
}

char *structure_evidence(const Sightings *sightings, const Finding *finding)
{
    g_autofree char *particulars = structure_particulars(finding);
    return g_strdup_printf("It grew by %s over %s, and is %s of the rise.%s%s",
                           size_in(sightings->log, finding->bytes).text,
                           show_counted(sightings->all->len, "snapshot", "snapshots").text,
                           show_percent(finding->share).text, particulars != NULL ? " " : "",
                           text_or(particulars, ""));
}

char *structure_peak(const Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    const Sighting *largest = diagnosis->peak.largest;
    const uint64_t live = MIN(largest->holders->live, largest->heap_resident);
    const uint64_t process = largest->heap_resident + largest->outside;
    const uint64_t most = diagnosis->sightings->most_resident;
    GString *text = g_string_new(NULL);
    if (largest->holders->live < diagnosis->peak.bytes - diagnosis->peak.bytes / 8) {
        g_string_printf(text, "Live data reached %s. ", size_in(log, diagnosis->peak.bytes).text);
    }
    g_string_append_printf(
        text,
        "At %s the process took %s: %s of live data, %s of "
        "garbage and room for the collector, and %s outside GHC's heap.",
        show_seconds(largest->seconds).text, size_in(log, process).text, size_in(log, live).text,
        size_in(log, largest->heap_resident - live).text, size_in(log, largest->outside).text);
    if (most > process + process / 8) {
        g_string_append_printf(text, " At another time it took %s.", size_in(log, most).text);
    }
    return g_string_free(text, FALSE);
}
