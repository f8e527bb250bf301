#include "profile/names/naming.h"

#include "base/limits.h"
#include "profile/names/ghc_names.h"
#include "profile/names/label_names.h"
#include "profile/rts.h"

#include <string.h>

/* The length of "main" in "main.\.\": the binding that holds the lambdas. */
static size_t length_before_lambdas(const char *label)
{
    const char *lambda = strstr(label, ".\\");
    return lambda != NULL ? (size_t)(lambda - label) : strlen(label);
}

static const char *frame_label(GStringChunk *pool, const CostCentre *centre)
{
    const bool module_caf = strcmp(centre->label, "CAF") == 0 && text_present(centre->module);
    return module_caf ? text_keep_printf(pool, "%s.CAF", centre->module) : centre->label;
}

/* Lists the callers. `brief` omits lambdas, and any caller with which the previous name begins. */
static void list_callers(GStringChunk *pool, const Band *band, GString *brief, GString *full)
{
    const char *previous = band_label(band);
    for (uint32_t i = 1; i < band->depth; i++) {
        const char *label = frame_label(pool, band->stack[i]);
        const size_t length = length_before_lambdas(label);
        const bool implied = strncmp(previous, label, length) == 0 &&
                             (previous[length] == '.' || previous[length] == '\0');
        text_join_printf(full, " ", "‹ %s", label);
        if (!implied) {
            text_join_printf(brief, " ", "‹ %.*s", (int)length, label);
            previous = label;
        }
    }
}

static GString *qualified(const CostCentre *centre)
{
    const bool built_in = strcmp(centre->location, "<built-in>") == 0;
    GString *name = g_string_new(built_in ? NULL : centre->module);
    text_join(name, ".", centre->label);
    return name;
}

/* Compilers differ in which lambdas get cost centres: 9.10 gives one to every line of a do block.
 * So in a key, lambdas among the callers count as the binding that holds them. */
static const char *family_of(GStringChunk *pool, const CostCentre *innermost, const Band *band)
{
    g_autoptr(GString) family = qualified(innermost);
    while (g_string_replace(family, ".\\.\\", ".\\", 0) > 0) {
    }
    size_t last_frame = 0;
    for (uint32_t i = 1; i < band->depth; i++) {
        g_autoptr(GString) caller = qualified(band->stack[i]);
        g_string_replace(caller, ".\\", "", 0);
        if (strcmp(family->str + last_frame, caller->str) != 0) {
            last_frame = family->len + 1;
            g_string_append(g_string_append_c(family, '/'), caller->str);
        }
    }
    return text_keep(pool, text_or(family->str, "(unnamed)"));
}

static void describe_stack(GStringChunk *pool, Band *band, const CostCentre *innermost)
{
    g_autoptr(GString) brief = g_string_new(NULL);
    g_autoptr(GString) full = g_string_new(NULL);
    const char *place = ghc_set_location(pool, innermost->location, band);
    text_join(brief, "", ghc_explain(innermost->label));
    list_callers(pool, band, brief, full);
    if (innermost->caf) {
        text_join(brief, " · ", "top-level constant");
    }
    text_join(brief, " · ", place);
    text_join(full, " · ", text_or(band->field[FIELD_LOCATION], innermost->module));
    band->field[FIELD_DETAIL] = text_keep(pool, brief->str);
    band->field[FIELD_FULL_DETAIL] = text_keep(pool, full->str);
}

Band naming_stack(GStringChunk *pool, const CostCentre *const *stack, uint32_t depth)
{
    static const CostCentre ROOT = {"MAIN", "MAIN", "<built-in>", false, false};
    const CostCentre *innermost = depth > 0 ? stack[0] : &ROOT;
    Band band = {.stack = stack, .depth = depth};
    g_autoptr(GString) centre = qualified(innermost);
    band.field[FIELD_COST_CENTRE] = text_keep(pool, centre->str);
    band.field[FIELD_KEY] = band.field[FIELD_FAMILY] = family_of(pool, innermost, &band);
    band.field[FIELD_LABEL] = frame_label(pool, innermost);
    band.field[FIELD_MODULE] = text_or(innermost->module, NULL);
    band.field[FIELD_LOCATION] = text_or(innermost->location, NULL);
    describe_stack(pool, &band, innermost);
    ghc_title_lambda(pool, &band);
    return band;
}

static Band name_logged_stack(Profile *profile, Bytes ids, Definitions *definitions)
{
    const uint32_t depth = (uint32_t)(ids.size / 4);
    const CostCentre **stack = g_new(const CostCentre *, depth + 1);
    g_ptr_array_add(profile->owned, stack);
    for (size_t i = 0; i < depth; i++) {
        uint32_t id = 0;
        memcpy(&id, ids.data + 4 * i, sizeof id);
        stack[i] = definitions_cost_centre(definitions, GUINT32_FROM_BE(id));
    }
    return naming_stack(profile->text, stack, depth);
}

typedef struct {
    Band *band;
    double weight;
} Claim;

/* Text that sorts bands of one name the same way in every run. NULL if the logged name has a stack
 * id, which varies between runs. */
static const char *lasting_detail(const Band *band)
{
    const char *logged = band->field[FIELD_LOGGED];
    if (logged != NULL && ghc_skip_id(logged) != logged) {
        return NULL;
    }
    return band->stack != NULL || band->field[FIELD_CLOSURE_TYPE] != NULL
               ? band->field[FIELD_FULL_DETAIL]
               : logged;
}

static int compare_claims(const void *left_claim, const void *right_claim)
{
    const Claim *left = left_claim;
    const Claim *right = right_claim;
    int order =
        text_compare_natural(left->band->field[FIELD_LOCATION], right->band->field[FIELD_LOCATION]);
    if (order == 0) {
        order = text_compare_natural(lasting_detail(left->band), lasting_detail(right->band));
    }
    return order != 0 ? order : ORDER(right->weight, left->weight);
}

void naming_assign_keys(GStringChunk *pool, Band *const *bands, size_t count,
                        const Samples *samples)
{
    g_autoptr(GArray) claims = g_array_sized_new(FALSE, FALSE, sizeof(Claim), (guint)count);
    for (size_t i = 0; i < count; i++) {
        const Claim claim = {bands[i], samples_band_weight(samples, (uint32_t)i)};
        g_array_append_val(claims, claim);
    }
    g_array_sort(claims, compare_claims);

    /* Maps each key that is in use to the last number that was appended to it. */
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(taken, (void *)REMAINDER_KEY, GUINT_TO_POINTER(1));
    for (size_t i = 0; i < count; i++) {
        Band *band = g_array_index(claims, Claim, i).band;
        const char *family = band->field[FIELD_FAMILY];
        const char *key = family;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, family));
        while (g_hash_table_contains(taken, key)) {
            key = text_keep_printf(pool, "%s#%u", family, ++number);
        }
        g_hash_table_insert(taken, (void *)family, GUINT_TO_POINTER(number));
        g_hash_table_insert(taken, (void *)key, GUINT_TO_POINTER(1));
        band->field[FIELD_KEY] = key;
    }
}

static void settle_breakdown(Profile *profile, const Identities *identities, const char **labels)
{
    Origin *origin = &profile->origin;
    const uint32_t count = identities_count(identities);
    if (origin->breakdown == BREAKDOWN_UNKNOWN) {
        origin->breakdown = rts_breakdown(origin->command);
    }
    if (origin->breakdown == BREAKDOWN_UNKNOWN && count > 0) {
        origin->breakdown = identities_kind(identities, 0) == IDENTITY_STACK
                                ? BREAKDOWN_COST_CENTRE
                                : label_guess_breakdown(labels, count);
    }
}

/* ", site 3" for GHC's "Bin_Main_3_con_info"; otherwise ", line N", or empty if that is unknown. */
static Shown site_of(const Band *band)
{
    const char *detail = text_or(band->field[FIELD_FULL_DETAIL], "");
    const char *end = g_strrstr(detail, "_con_info");
    const char *start = end;
    while (start != NULL && start > detail && g_ascii_isdigit(start[-1])) {
        start--;
    }
    if (start != end && start > detail && start[-1] == '_') {
        return shown(", site %.*s", (int)(end - start), start);
    }
    return band_line(band) > 0 ? shown(", line %" G_GUINT64_FORMAT, band_line(band)) : (Shown){""};
}

/* Many info tables share a label, so their titles also say where each is. */
static void title_namesakes(GStringChunk *pool, Band *const *bands, size_t count)
{
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        void *label = (void *)band_label(bands[i]);
        g_hash_table_insert(shared, label, GINT_TO_POINTER(g_hash_table_contains(shared, label)));
    }
    for (size_t i = 0; i < count; i++) {
        Band *band = bands[i];

        if (g_hash_table_lookup(shared, band_label(band)) != NULL) {
            band->field[FIELD_TITLE] =
                text_keep_printf(pool, "%s%s", band_title(band), site_of(band).text);
        }
    }
}

size_t naming_name_bands(Profile *profile, const Identities *identities, Definitions *definitions)
{
    const uint32_t count = identities_count(identities);
    g_autofree const char **labels = g_new(const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = identities_kind(identities, i) == IDENTITY_LABEL
                        ? text_keep_bytes(profile->text, identities_bytes(identities, i))
                        : "";
    }
    settle_breakdown(profile, identities, labels);
    definitions_find_own(definitions);

    g_array_set_size(profile->bands, count);
    g_autofree Band **bands = g_new(Band *, count);
    size_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        bands[i] = &g_array_index(profile->bands, Band, i);
        *bands[i] =
            identities_kind(identities, i) == IDENTITY_STACK
                ? name_logged_stack(profile, identities_bytes(identities, i), definitions)
                : label_name(profile->text, labels[i], profile->origin.breakdown, definitions);
        if (bands[i]->stack == NULL) {
            ghc_title_lambda(profile->text, bands[i]);
        }
        bytes += strlen(bands[i]->field[FIELD_FAMILY]);
        if (bytes > LIMIT_NAME_BYTES) {
            return bytes;
        }
    }
    if (profile->origin.breakdown == BREAKDOWN_INFO_TABLE) {
        title_namesakes(profile->text, bands, count);
    }
    if (profile->origin.breakdown == BREAKDOWN_RETAINER) {
        label_key_retainers(profile->text, bands, count, rts_label_length(profile->origin.command));
        label_locate_retainers(profile->text, bands, count, definitions);
    } else {
        naming_assign_keys(profile->text, bands, count, profile->censuses);
    }
    return bytes;
}
