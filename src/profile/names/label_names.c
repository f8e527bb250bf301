#include "profile/names/label_names.h"

#include "profile/names/ghc_names.h"

#include <string.h>

const char *const BIOGRAPHY_STAGES[] = {"VOID", "LAG", "USE", "INHERENT_USE", "DRAG", NULL};

static const char *joined(GStringChunk *pool, const char *first, const char *separator,
                          const char *second)
{
    if (text_present(first) && text_present(second)) {
        return text_keep_printf(pool, "%s%s%s", first, separator, second);
    }
    return text_or(first, second);
}

static const char CUT_MARK[] = "...";

static bool is_symbol(char character)
{
    return character != '\0' && strchr("!#$%&*+./<=>?@\\^|-~:", character) != NULL;
}

/* Returns the slash that ends the first frame, or else `end`. An operator can hold slashes too, so
 * among symbols a slash is a separator only if it is the last, or follows a word or two symbols. */
static const char *end_of_frame(const char *frame, const char *end)
{
    for (const char *at = frame + 1; at < end; at++) {
        const bool after_word = !is_symbol(at[-1]);
        const bool after_symbols = at - frame >= 2 && at[-1] != '/' && at[-2] != '/' &&
                                   (is_symbol(at[-2]) || at[-1] == '#');
        const bool before_word = at + 1 < end ? !is_symbol(at[1]) : *end != '\0';
        if (*at == '/' && (after_word || before_word || (after_symbols && at + 1 < end))) {
            return at;
        }
    }
    return end;
}

/* "(12)inner/outer/Main.CAF", or "(12)inner/ou..." */
static void name_hp_stack(GStringChunk *pool, Band *band)
{
    const char *logged = band->field[FIELD_LOGGED];
    const char *name = ghc_skip_id(logged);
    const bool cut =
        name != logged && strlen(name) > strlen(CUT_MARK) && g_str_has_suffix(name, CUT_MARK);
    const char *end = name + strlen(name) - (cut ? strlen(CUT_MARK) : 0);
    const char *slash = name < end ? end_of_frame(name, end) : end;
    const char *label = slash < end ? g_string_chunk_insert_len(pool, name, slash - name) : name;
    g_autoptr(GString) callers = g_string_new(ghc_explain(label));
    for (const char *frame = slash + 1; frame <= end; frame = slash + 1) {
        slash = frame < end ? end_of_frame(frame, end) : end;
        text_join_printf(callers, " ", "‹ %.*s%s", (int)(slash - frame), frame,
                         slash == end && cut ? "…" : "");
    }
    band->cut = cut && label == name;
    band->field[FIELD_FAMILY] = name;
    band->field[FIELD_LABEL] = band->field[FIELD_COST_CENTRE] = label;
    band->field[FIELD_DETAIL] = text_keep(pool, callers->str);
    if (name != logged) {
        text_join_printf(callers, " · ", "stack %.*s", (int)(name - logged - 2), logged + 1);
    }
    band->field[FIELD_FULL_DETAIL] = text_keep(pool, callers->str);
}

static void name_retainers(GStringChunk *pool, Band *band, const char *names)
{
    g_autoptr(GString) label = g_string_new(names);
    g_string_replace(label, ",", ", ", 0);
    band->field[FIELD_FAMILY] = names;
    band->field[FIELD_LABEL] = text_keep_printf(pool, "%s%s", label->str, band->cut ? "…" : "");
    band->field[FIELD_DETAIL] = g_str_equal(names, "SYSTEM")
                                    ? "usually a top-level constant or a stack"
                                    : ghc_explain(names);
}

static const CostCentre *best_retainer(const Band *band, GHashTable *centres)
{
    g_auto(GStrv) names = g_strsplit(band->field[FIELD_FAMILY], ",", -1);
    const CostCentre *best = NULL;
    for (char **name = names; *name != NULL && !(band->cut && name[1] == NULL); name++) {
        const CostCentre *centre = g_hash_table_lookup(centres, *name);
        if (centre != NULL && ghc_file_length(centre->location) > 0 &&
            (best == NULL || (centre->own && !best->own))) {
            best = centre;
        }
    }
    return best;
}

void label_locate_retainers(GStringChunk *pool, Band *const *bands, size_t count,
                            const Definitions *definitions)
{
    g_autoptr(GHashTable) centres = definitions_by_label(definitions);
    for (size_t i = 0; i < count; i++) {
        const CostCentre *centre = best_retainer(bands[i], centres);
        if (centre != NULL) {
            bands[i]->field[FIELD_MODULE] = centre->module;
            bands[i]->field[FIELD_DETAIL] = ghc_set_location(pool, centre->location, bands[i]);
        }
    }
}

/* GHC's length limit includes the set's id, so the same set is cut shorter under a longer id. */
void label_key_retainers(GStringChunk *pool, Band *const *bands, size_t count, size_t length)
{
    size_t kept = length;
    for (size_t i = 0; i < count; i++) {
        const char *logged = bands[i]->field[FIELD_LOGGED];
        if (logged != NULL && strlen(logged) == length) {
            kept = MIN(kept, strlen(ghc_skip_id(logged)));
        }
    }
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        if (strlen(text_or(bands[i]->field[FIELD_LOGGED], "")) == length) {
            g_hash_table_add(stems, g_strndup(bands[i]->field[FIELD_FAMILY], kept));
        }
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *stem = g_strndup(bands[i]->field[FIELD_FAMILY], kept);
        if (kept > 0 && g_hash_table_contains(stems, stem)) {
            bands[i]->cut = true;
            name_retainers(pool, bands[i], text_keep_bytes(pool, bytes_of(stem)));
        }
        const char *family = bands[i]->field[FIELD_FAMILY];
        bands[i]->field[FIELD_KEY] =
            g_str_equal(family, REMAINDER_KEY) ? REMAINDER_KEY "#2" : family;
    }
}

/* "containers-0.7:Data.Map.Internal.Bin", "<main:Main.sat_s2r2>", "Bin" or "THUNK_1_0". */
static void name_closure(GStringChunk *pool, Band *band, Breakdown breakdown)
{
    const char *logged = band->field[FIELD_LOGGED];
    const size_t length = strlen(logged);
    const bool code = length > 2 && logged[0] == '<' && logged[length - 1] == '>';
    g_autofree char *name = code ? g_strndup(logged + 1, length - 2) : g_strdup(logged);
    ghc_split_name(pool, name, band);
    const char *label = band_label(band);
    const char *module = band->field[FIELD_MODULE];
    band->field[FIELD_FAMILY] =
        joined(pool, module, ".", code ? ghc_drop_unique(pool, label) : label);
    const char *meaning = code ? "thunk or function" : ghc_explain(label);
    band->field[FIELD_DETAIL] = joined(pool, meaning, " · ", module);
    band->field[FIELD_FULL_DETAIL] = joined(pool, module, " · ", band->field[FIELD_PACKAGE]);
    if (breakdown == BREAKDOWN_CLOSURE_TYPE) {
        band->field[FIELD_CLOSURE_TYPE] = module != NULL ? "CONSTR" : label;
    }
}

/* "Entry" for "Entry_Main_1_con_info"; NULL if the table is not a constructor's. */
static const char *constructor_of(GStringChunk *pool, const Provenance *table)
{
    if (!g_str_has_suffix(table->name, "_con_info")) {
        return NULL;
    }
    g_autofree char *module_part = g_strdup_printf("_%s_", table->module);
    const char *end = g_strrstr(table->name, module_part);
    if (!(end != NULL && end > table->name)) {
        end = g_strrstr(table->name, "_con_info");
    }
    return g_string_chunk_insert_len(pool, table->name, end - table->name);
}

/* The name of the binding that a table was made for, less "_info" and its unique. */
static const char *binding_of(GStringChunk *pool, const Provenance *table)
{
    const size_t length = strlen(table->name) - (g_str_has_suffix(table->name, "_info") ? 5 : 0);
    return ghc_drop_unique(pool, g_string_chunk_insert_len(pool, table->name, (gssize)length));
}

static const char *kind_of(const char *closure_type)
{
    if (g_str_has_prefix(closure_type, "THUNK")) {
        return "thunk";
    }
    return g_str_has_prefix(closure_type, "FUN") ? "function" : closure_type;
}

void label_name_from_table(GStringChunk *pool, Band *band, const Provenance *table)
{
    const char *closure_type = ghc_closure_type(table->closure_type);
    const char *constructor = constructor_of(pool, table);
    const char *binding = binding_of(pool, table);
    const char *binder = text_or(table->label, constructor != NULL ? NULL : binding);
    const char *what = constructor;
    if (constructor == NULL) {
        what = joined(pool, table->type, " ", kind_of(closure_type));
    } else if (strcmp(constructor, ":") == 0) {
        what = "(:)";
    }
    const char *place = text_or(ghc_set_location(pool, table->location, band), table->module);
    const char *meaning = ghc_explain(text_or(constructor, closure_type));
    const bool obvious = constructor == NULL && kind_of(closure_type) != closure_type;
    band->field[FIELD_LABEL] = text_or(joined(pool, what, " in ", binder), table->name);
    band->field[FIELD_TITLE] =
        text_present(what) ? joined(pool, text_or(binder, table->module), ": ", what) : NULL;
    band->field[FIELD_FAMILY] = text_keep_printf(
        pool, "%s/%s", text_or(joined(pool, table->module, ".", binder), ""), text_or(what, ""));
    band->field[FIELD_DETAIL] = joined(pool, place, " · ", obvious ? NULL : meaning);
    band->field[FIELD_FULL_DETAIL] =
        joined(pool, text_or(band->field[FIELD_LOCATION], table->module), " · ", table->name);
    band->field[FIELD_MODULE] = text_or(table->module, NULL);
    band->field[FIELD_TYPE] = text_or(table->type, NULL);
    band->field[FIELD_CLOSURE_TYPE] = text_or(closure_type, NULL);
}

enum { ADDRESS_DIGITS = 5 }; /* so many last digits tell addresses apart in a legend */

static void name_info_table(GStringChunk *pool, Band *band, Definitions *definitions)
{
    const char *label = band_label(band);
    char *end = NULL;
    const uint64_t address = g_ascii_strtoull(label, &end, 16);
    Provenance table;
    if (address == 0 && (*end == '\0' || g_str_equal(end, "(nil)"))) {
        /* From GHC 10, all tables without an entry have the address 0. */
        band->field[FIELD_LABEL] = "no info-table entry";
        band->field[FIELD_DETAIL] = "built without -finfo-table-map";
    } else if (*end == '\0' && definitions_info_table(definitions, address, &table)) {
        label_name_from_table(pool, band, &table);
        for (Field field = FIELD_DETAIL;
             band->field[FIELD_FILE] == NULL && field <= FIELD_FULL_DETAIL; field++) {
            band->field[field] = joined(pool, "GHC recorded no line", " · ", band->field[field]);
        }
    } else {
        const size_t hidden = strlen(label) - MIN(strlen(label), (size_t)ADDRESS_DIGITS);
        band->field[FIELD_TITLE] = text_keep_printf(pool, "unnamed …%s", label + hidden);
        band->field[FIELD_DETAIL] = "from code built without -finfo-table-map";
        band->field[FIELD_FULL_DETAIL] = label;
    }
}

Band label_name(GStringChunk *pool, const char *logged, Breakdown breakdown,
                Definitions *definitions)
{
    Band band = {.field = {[FIELD_FAMILY] = logged,
                           [FIELD_LABEL] = logged,
                           [FIELD_LOGGED] = logged,
                           [FIELD_DETAIL] = ghc_explain(logged)}};
    if (breakdown == BREAKDOWN_RETAINER) {
        name_retainers(pool, &band, ghc_skip_id(logged));
    } else if (breakdown == BREAKDOWN_COST_CENTRE || ghc_skip_id(logged) != logged) {
        name_hp_stack(pool, &band);
    } else if (breakdown == BREAKDOWN_DESCRIPTION || breakdown == BREAKDOWN_CLOSURE_TYPE) {
        name_closure(pool, &band, breakdown);
    } else if (breakdown == BREAKDOWN_INFO_TABLE) {
        name_info_table(pool, &band, definitions);
    } else if (breakdown == BREAKDOWN_ERA) {
        band.field[FIELD_LABEL] = text_keep_printf(pool, "era %s", logged);
    } else if (breakdown == BREAKDOWN_MODULE) {
        band.field[FIELD_MODULE] = logged;
    } else if (breakdown == BREAKDOWN_TYPE) {
        band.field[FIELD_TYPE] = logged;
    }
    band.field[FIELD_LABEL] = text_or(band_label(&band), "(unnamed)");
    band.field[FIELD_FAMILY] = text_or(band.field[FIELD_FAMILY], "(unnamed)");
    return band;
}

static Breakdown breakdown_shown_by(const char *label)
{
    const char *colon = strchr(label, ':');
    if (ghc_skip_id(label) != label) {
        return BREAKDOWN_COST_CENTRE;
    }
    if (g_str_has_prefix(label, "0x") || g_str_equal(label, "(nil)") || g_str_equal(label, "0")) {
        return BREAKDOWN_INFO_TABLE;
    }
    if (text_is_digits(label)) {
        return BREAKDOWN_ERA;
    }
    if (g_strv_contains(BIOGRAPHY_STAGES, label)) {
        return BREAKDOWN_BIOGRAPHY;
    }
    if (label[0] == '<' && g_str_has_suffix(label, ">")) {
        return BREAKDOWN_DESCRIPTION;
    }
    if (g_str_has_prefix(label, "->")) {
        return BREAKDOWN_TYPE;
    }
    const bool constructor = colon != NULL && colon > label && ghc_module_length(colon + 1) > 0;
    const bool sized = ghc_is_closure_type(label) && g_ascii_isdigit(label[strlen(label) - 1]);
    return constructor || sized ? BREAKDOWN_CLOSURE_TYPE : BREAKDOWN_UNKNOWN;
}

Breakdown label_guess_breakdown(const char *const *labels, size_t count)
{
    size_t votes[BREAKDOWN_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        votes[breakdown_shown_by(labels[i])]++;
    }
    /* A UNIFORM breakdown needs every label to have its shape. For a MIXED one, one is enough. */
    static const Breakdown UNIFORM[] = {BREAKDOWN_INFO_TABLE, BREAKDOWN_ERA, BREAKDOWN_BIOGRAPHY};
    static const Breakdown MIXED[] = {BREAKDOWN_COST_CENTRE, BREAKDOWN_DESCRIPTION, BREAKDOWN_TYPE,
                                      BREAKDOWN_CLOSURE_TYPE};
    for (size_t i = 0; i < G_N_ELEMENTS(UNIFORM); i++) {
        if (votes[UNIFORM[i]] == count) {
            return UNIFORM[i];
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MIXED); i++) {
        if (votes[MIXED[i]] > 0) {
            return MIXED[i];
        }
    }
    return BREAKDOWN_UNKNOWN;
}
