#include "profile/names/definitions.h"

#include "profile/names/ghc_names.h"
#include "profile/names/own_code.h"

#include <string.h>

/* An info table, left undecoded: a large program defines millions and uses a few thousand. */
typedef struct {
    uint64_t address;
    const char *six_strings;
} RawTable;

struct Definitions {
    Profile *profile;
    GHashTable *cost_centres; /* by id */
    GHashTable *missing;      /* by id: made-up cost centres */
    GArray *tables;
    bool tables_sorted;
    GStringChunk *table_text;
};

Definitions *definitions_new(Profile *profile)
{
    Definitions *definitions = g_new0(Definitions, 1);
    definitions->profile = profile;
    definitions->cost_centres = g_hash_table_new(NULL, NULL);
    definitions->missing = g_hash_table_new(NULL, NULL);
    definitions->tables = g_array_new(FALSE, FALSE, sizeof(RawTable));
    definitions->table_text = g_string_chunk_new(65536);
    return definitions;
}

void definitions_free(Definitions *definitions)
{
    g_hash_table_unref(definitions->cost_centres);
    g_hash_table_unref(definitions->missing);
    g_array_unref(definitions->tables);
    g_string_chunk_free(definitions->table_text);
    g_free(definitions);
}

void definitions_serve(Definitions *definitions, Profile *profile)
{
    definitions->profile = profile;
    g_hash_table_remove_all(definitions->missing);
}

size_t definitions_missing(const Definitions *definitions)
{
    return g_hash_table_size(definitions->missing);
}

size_t definitions_count(const Definitions *definitions)
{
    return MAX(g_hash_table_size(definitions->cost_centres), definitions->tables->len);
}

static const CostCentre *keep_cost_centre(Definitions *definitions, GHashTable *table, uint32_t id,
                                          CostCentre centre)
{
    CostCentre *kept = g_memdup2(&centre, sizeof centre);
    g_ptr_array_add(definitions->profile->owned, kept);
    g_hash_table_insert(table, GUINT_TO_POINTER(id), kept);
    return kept;
}

bool definitions_add_cost_centre(Definitions *definitions, uint32_t id, const Bytes texts[3],
                                 bool caf)
{
    GStringChunk *pool = definitions->profile->text;
    const CostCentre centre = {text_keep_bytes(pool, texts[0]), text_keep_bytes(pool, texts[1]),
                               text_keep_bytes(pool, texts[2]), caf, false};
    const CostCentre *known = g_hash_table_lookup(definitions->cost_centres, GUINT_TO_POINTER(id));
    if (known == NULL) {
        known = keep_cost_centre(definitions, definitions->cost_centres, id, centre);
    }
    return strcmp(known->label, centre.label) == 0 && strcmp(known->module, centre.module) == 0;
}

const CostCentre *definitions_cost_centre(Definitions *definitions, uint32_t id)
{
    const CostCentre *known = g_hash_table_lookup(definitions->cost_centres, GUINT_TO_POINTER(id));
    if (known == NULL) {
        known = g_hash_table_lookup(definitions->missing, GUINT_TO_POINTER(id));
    }
    if (known != NULL) {
        return known;
    }
    const char *label = text_keep_printf(definitions->profile->text, "cost centre %u", id);
    return keep_cost_centre(definitions, definitions->missing, id,
                            (CostCentre){label, "", "", false, false});
}

void definitions_find_own(Definitions *definitions)
{
    g_autoptr(GList) all = g_hash_table_get_values(definitions->cost_centres);
    const char *main_location = "";
    for (const GList *link = all; link != NULL; link = link->next) {
        const CostCentre *centre = link->data;
        if (g_str_equal(centre->module, "Main") && ghc_file_length(centre->location) > 0 &&
            strcmp(centre->location, main_location) > 0) {
            main_location = centre->location;
        }
    }
    for (const GList *link = all; link != NULL; link = link->next) {
        CostCentre *centre = link->data;
        centre->own = own_module(centre->module, centre->location, main_location);
    }
}

GHashTable *definitions_by_label(const Definitions *definitions)
{
    g_autoptr(GList) all = g_hash_table_get_values(definitions->cost_centres);
    GHashTable *found[2]; /* the libraries', and the program's own */
    for (size_t own = 0; own < 2; own++) {
        found[own] = g_hash_table_new(g_str_hash, g_str_equal);
    }
    for (const GList *link = all; link != NULL; link = link->next) {
        const CostCentre *centre = link->data;
        g_hash_table_insert(found[centre->own], (void *)centre->label,
                            g_hash_table_contains(found[centre->own], centre->label) ? NULL
                                                                                     : link->data);
    }
    GHashTableIter own;
    g_hash_table_iter_init(&own, found[1]);
    for (void *label = NULL, *centre = NULL; g_hash_table_iter_next(&own, &label, &centre);) {
        g_hash_table_insert(found[0], label, centre);
    }
    g_hash_table_unref(found[1]);
    return found[0];
}

void definitions_add_info_table(Definitions *definitions, uint64_t address, Bytes six_strings)
{
    const RawTable table = {address, g_string_chunk_insert_len(definitions->table_text,
                                                               (const char *)six_strings.data,
                                                               (gssize)six_strings.size)};
    g_array_append_val(definitions->tables, table);
    definitions->tables_sorted = false;
}

static int compare_addresses(const void *left, const void *right)
{
    return ORDER(((const RawTable *)left)->address, ((const RawTable *)right)->address);
}

bool definitions_info_table(Definitions *definitions, uint64_t address, Provenance *table)
{
    if (!definitions->tables_sorted) {
        g_array_sort(definitions->tables, compare_addresses);
        definitions->tables_sorted = true;
    }
    const RawTable wanted = {address, NULL};
    guint index = 0;
    if (address == 0 ||
        !g_array_binary_search(definitions->tables, &wanted, compare_addresses, &index)) {
        return false;
    }
    const char **const members[] = {&table->name,  &table->closure_type, &table->type,
                                    &table->label, &table->module,       &table->location};
    const char *next = g_array_index(definitions->tables, RawTable, index).six_strings;
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        *members[i] = text_keep_bytes(definitions->profile->text, bytes_of(next));
        next += strlen(next) + 1;
    }
    return true;
}
