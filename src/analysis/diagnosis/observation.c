#include "analysis/diagnosis/observation.h"

#include "analysis/bands/ownership.h"
#include "analysis/diagnosis/rises.h"
#include "profile/names/ghc_names.h"

#include <string.h>

/* Whether the label's first word is in the list. An info table's label has more words after it. */
static bool is_among(const Band *band, const char *list)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    g_autofree char *name = g_strndup(band_label(band), strcspn(band_label(band), " "));
    return g_strv_contains((const char *const *)names, name);
}

static ObjectSort sort_of(const Band *band)
{
    static const ObjectSort SORTS[] = {[OBJECT_OTHER] = SORT_OF_OTHER,
                                       [OBJECT_THUNK] = SORT_OF_THUNK,
                                       [OBJECT_STACK] = SORT_OF_STACK,
                                       [OBJECT_THREAD] = SORT_OF_THREAD,
                                       [OBJECT_BYTES] = SORT_OF_BYTES};
    const char *type = text_or(band->field[FIELD_CLOSURE_TYPE], "");
    if (g_str_has_prefix(type, "FUN") || g_str_equal(type, "PAP")) {
        return SORT_OF_FUNCTION;
    }
    if (g_str_has_prefix(type, "MUT_VAR") || g_str_has_prefix(type, "MVAR") ||
        g_str_equal(type, "TVAR")) {
        return SORT_OF_VARIABLE;
    }
    if (is_among(band, BUFFER_HANDLES)) {
        return SORT_OF_BUFFER_HANDLE;
    }
    return is_among(band, CONTAINER_NODES) ? SORT_OF_CONTAINER : SORTS[ghc_object_kind(band)];
}

Binding binding_named(GStringChunk *pool, const char *label, const char *module,
                      const char *location)
{
    label += g_str_has_prefix(label, "CAF:") ? strlen("CAF:") : 0;
    label += g_str_has_prefix(label, "$w") || g_str_has_prefix(label, "$s") ? strlen("$w") : 0;
    const bool word = g_unichar_isalpha(g_utf8_get_char(label)) || label[0] == '_';
    if (label[0] == '\0' || ghc_explain(label) != NULL || g_str_has_suffix(label, "CAF") ||
        g_regex_match_simple("^(go\\d*|(main|lvl|ds|sat)\\d+)(_|$)|^\\$f\\w+$", label, 0, 0)) {
        return (Binding){0};
    }
    const char *floated = g_strrstr(label, "_go");
    const bool is_floated = floated != NULL && floated > label &&
                            floated[3 + strspn(floated + 3, "0123456789")] == '\0';
    const size_t length = MIN(word ? strcspn(label, ".") : strlen(label),
                              is_floated ? (size_t)(floated - label) : SIZE_MAX);
    return (Binding){
        g_string_chunk_insert_len(pool, label, (gssize)length), text_keep(pool, module),
        location != NULL && ghc_file_length(location) > 0 ? text_keep(pool, location) : NULL};
}

Band binding_as_band(GStringChunk *pool, const Binding *binding)
{
    Band band = band_named(binding->name, binding->name, NULL);
    band.field[FIELD_MODULE] = binding->module;
    ghc_set_location(pool, text_or(binding->location, ""), &band);
    return band;
}

static Binding binding_of_centre(GStringChunk *pool, const CostCentre *centre)
{
    return binding_named(pool, centre->label, centre->module, centre->location);
}

/* A copy of the set's only retainer that is not the runtime's; NULL if there are none or several,
 * or if the name is cut. */
static char *sole_retainer(const Band *band)
{
    g_auto(GStrv) names = g_strsplit(band->field[FIELD_FAMILY], ",", -1);
    const char *sole = NULL;
    for (char **name = names; *name != NULL; name++) {
        if (ghc_explain(*name) == NULL) {
            if (sole != NULL) {
                return NULL;
            }
            sole = *name;
        }
    }
    return band->cut ? NULL : g_strdup(sole);
}

/* The binding that a band names. An info table's label is "WHAT in BINDER"; main does not count
 * there, since much is inlined into it. */
static char *name_in(const Band *band, View view)
{
    if (view == VIEW_RETAINERS) {
        return sole_retainer(band);
    }
    if (view == VIEW_SITES) {
        const char *binder = g_strrstr(band_label(band), " in ");
        return binder != NULL && band->field[FIELD_FILE] != NULL && !g_str_equal(binder, " in main")
                   ? g_strdup(binder + strlen(" in "))
                   : NULL;
    }
    return view_facts(view)->breakdown == BREAKDOWN_COST_CENTRE && !band->cut
               ? g_strdup(band_label(band))
               : NULL;
}

/* The own-code binding that the band is charged to. Its name is NULL if there is none, or if the
 * band has no module to tell by, as in a .hp file. */
static Binding binding_of(GStringChunk *pool, const Band *band, View view, const GRegex *own)
{
    if (band->stack != NULL) {
        const uint32_t frame = band_own_frame(band, own);
        return frame < band->depth ? binding_of_centre(pool, band->stack[frame]) : (Binding){0};
    }
    g_autofree char *name = name_in(band, view);
    return name != NULL && band->field[FIELD_MODULE] != NULL && band_is_own(band, own)
               ? binding_named(pool, name, band->field[FIELD_MODULE], band->field[FIELD_LOCATION])
               : (Binding){0};
}

/* The own top-level constant at the root of the band's stack. main is too general to count. */
static Binding constant_of(GStringChunk *pool, const Band *band)
{
    if (band->depth < 2 || !band->stack[band->depth - 1]->caf ||
        !band->stack[band->depth - 2]->own) {
        return (Binding){0};
    }
    const Binding constant = binding_of_centre(pool, band->stack[band->depth - 2]);
    return g_strcmp0(constant.name, "main") != 0 ? constant : (Binding){0};
}

Observation *observation_new(View view)
{
    Observation *observation = g_new(Observation, 1);
    *observation = (Observation){view, .rises = g_array_new(FALSE, FALSE, sizeof(Rise)),
                                 .text = g_string_chunk_new(1024)};
    return observation;
}

static void observe_totals(Observation *observation, const Answer *heap)
{
    observation->censuses = heap->count;
    observation->growth_check = heap->growth_check;
    observation->trend = answer_trend(heap);
    const WholeHeap whole = answer_whole_heap(heap);
    observation->first = whole.values[0];
    observation->peak = whole.peak;
    observation->peak_seconds = answer_seconds(heap)[whole.peak_index];
    for (size_t i = 1; i < heap->count * 3 / 4; i++) {
        observation->falls += whole.values[i] + whole.peak / 20 < whole.values[i - 1];
    }
    observation->released = whole.values[MAX(heap->count * 19 / 20, 1U) - 1] < whole.peak / 2;
}

Observation *observation_of(const Answer *heap, const GRegex *own)
{
    const Rises weighed = rises_of(heap);
    g_autoptr(GArray) rises = weighed.bands;
    Observation *observation = observation_new(view_of(&heap->origin));
    GStringChunk *pool = observation->text;
    observation->origin = origin_keep(pool, heap->origin);
    observation->notation = heap->notation;
    observation->has_resident = heap->runtime.resident > 0;
    observation->piles_up = weighed.pile_up;
    observation->chains = weighed.chains;
    memcpy(observation->remarks, heap->remarks, sizeof heap->remarks);
    observe_totals(observation, heap);
    for (guint i = 0; i < rises->len; i++) {
        const BandRise *found = &g_array_index(rises, BandRise, i);
        const Band *band = &found->band->name;
        const Rise rise = {
            band_keep(pool, band),   sort_of(band), binding_of(pool, band, observation->view, own),
            constant_of(pool, band), found->share,  found->bytes};
        g_array_append_val(observation->rises, rise);
    }
    return observation;
}

void observation_free(Observation *observation)
{
    g_string_chunk_free(observation->text);
    g_array_unref(observation->rises);
    g_free(observation);
}

Rise observed_sort(const Observation *observation, ObjectSort sort)
{
    Rise sum = {.sort = sort};
    for (guint i = 0; i < observation->rises->len; i++) {
        if (rise_at(observation, i)->sort == sort) {
            sum.share += rise_at(observation, i)->share;
            sum.bytes += rise_at(observation, i)->bytes;
        }
    }
    return sum;
}
