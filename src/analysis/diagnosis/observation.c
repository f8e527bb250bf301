#include "analysis/diagnosis/observation.h"

#include "analysis/bands/ownership.h"
#include "analysis/diagnosis/rises.h"
#include "profile/names/ghc_names.h"

#include <string.h>

#define CONTAINER_NODES "Bin,Tip,Leaf,BitmapIndexed,Full,Collision,Deep,Node2,Node3"
#define BUFFER_HANDLES "PlainPtr,MallocPtr"

const ViewFacts *view_facts(View view)
{
    static const ViewFacts FACTS[] = {
        [VIEW_TYPES] = {"hT", "what grows", BREAKDOWN_CLOSURE_TYPE, NULL},
        [VIEW_SITES] = {"hi", "where it is allocated", BREAKDOWN_INFO_TABLE, NULL},
        [VIEW_MAKERS] = {"hc", "who makes it", BREAKDOWN_COST_CENTRE, NULL},
        [VIEW_RETAINERS] = {"hr", "who holds it", BREAKDOWN_RETAINER, NULL},
        [VIEW_CONTAINERS] = {"hc-containers", "who fills the container", BREAKDOWN_COST_CENTRE,
                             "-hd" CONTAINER_NODES},
        [VIEW_BUFFERS] = {"hc-buffers", "who makes the buffers", BREAKDOWN_COST_CENTRE,
                          "-hd" BUFFER_HANDLES},
        [VIEW_OTHER] = {"other", "what grows", BREAKDOWN_UNKNOWN, NULL}};
    return &FACTS[view];
}

/* Retainers answer for whatever a filter picked. */
static View view_of(const Origin *origin)
{
    View view = 0;
    for (; view < VIEW_OTHER; view++) {
        if (view_facts(view)->breakdown == origin->breakdown &&
            (view == VIEW_RETAINERS ||
             g_strcmp0(view_facts(view)->filter, origin->rts_filter) == 0)) {
            break;
        }
    }
    return view == VIEW_SITES && !origin->names_info_tables ? VIEW_OTHER : view;
}

/* An info table's label goes on after its constructor. */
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

/* "go" for "go.step.\", "$wgo" and "CAF:go". An operator's dots are its own. */
static Binding binding_named(GStringChunk *pool, const char *label, const char *module,
                             const char *location)
{
    label += g_str_has_prefix(label, "CAF:") ? strlen("CAF:") : 0;
    label += g_str_has_prefix(label, "$w") || g_str_has_prefix(label, "$s") ? strlen("$w") : 0;
    const bool word = g_unichar_isalpha(g_utf8_get_char(label)) || label[0] == '_';
    if (label[0] == '\0' || ghc_explain(label) != NULL || g_str_has_suffix(label, "CAF")) {
        return (Binding){0};
    }
    return (Binding){
        g_string_chunk_insert_len(pool, label, word ? (gssize)strcspn(label, ".") : -1),
        text_keep(pool, module),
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

/* A set of retainers names a binding if it has only that one, beside the runtime. */
static char *sole_retainer(const Band *band)
{
    g_auto(GStrv) names = g_strsplit(band->field[FIELD_FAMILY], ",", -1);
    const char *sole = NULL;
    for (char **name = names; *name != NULL; name++) {
        if (ghc_explain(*name) == NULL && sole != NULL) {
            return NULL;
        }
        sole = ghc_explain(*name) == NULL ? *name : sole;
    }
    return band->cut ? NULL : g_strdup(sole);
}

/* An info table's label is "WHAT in BINDER". Much is inlined into main, which then says nothing. */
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

/* A .hp file has no modules, so it cannot tell whose a name is. */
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

/* main is a constant too, and says nothing. */
static Binding constant_of(GStringChunk *pool, const Band *band)
{
    if (band->depth < 2 || !band->stack[band->depth - 1]->caf ||
        !band->stack[band->depth - 2]->own) {
        return (Binding){0};
    }
    const Binding constant = binding_of_centre(pool, band->stack[band->depth - 2]);
    return g_strcmp0(constant.name, "main") != 0 ? constant : (Binding){0};
}

Observation *observation_new(const Answer *whole, Answer *chart, const GRegex *own, double seconds)
{
    const Rises weighed = rises_of(whole);
    g_autoptr(GArray) rises = weighed.bands;
    Observation *observation = g_new(Observation, 1);
    *observation = (Observation){view_of(&whole->origin),
                                 chart,
                                 g_array_new(FALSE, FALSE, sizeof(Rise)),
                                 answer_trend(whole),
                                 weighed.pile_up,
                                 weighed.chains,
                                 seconds};
    answer_detach(chart);
    for (guint i = 0; i < rises->len; i++) {
        const BandRise *found = &g_array_index(rises, BandRise, i);
        const Band *band = &found->band->name;
        const Rise rise = {band_keep(chart->text, band),
                           sort_of(band),
                           binding_of(chart->text, band, observation->view, own),
                           constant_of(chart->text, band),
                           found->share,
                           found->bytes};
        g_array_append_val(observation->rises, rise);
    }
    return observation;
}

void observation_free(Observation *observation)
{
    answer_free(observation->chart);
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
