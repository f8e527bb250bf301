#include "analysis/diagnosis/blame.h"

#include "profile/names/ghc_names.h"
#include "profile/names/own_code.h"

#include <string.h>

/* A row inside a pile can name its maker if it has this share of the pile. */
static const double LEAST_SHARE = 0.05;

/* Where any of the program's sources are at hand, code is its own if its file is among them. */
static bool is_own(const Sightings *sightings, const char *module, const char *location)
{
    if (sightings->own != NULL) {
        return g_regex_match(sightings->own, text_or(module, ""), 0, NULL) ||
               g_regex_match(sightings->own, text_or(location, ""), 0, NULL);
    }
    if (location != NULL && g_hash_table_size(sightings->sources) > 0) {
        return sightings_source(sightings, location) != NULL;
    }
    return own_module(text_or(module, location != NULL ? "Main" : ""), text_or(location, ""), "");
}

/* Thunks, closures and the frames of a recursion are named exactly. Other rows may be named after a
 * helper that was inlined beside them. */
static bool is_misnamed(const Holder *row, const SourceLine *source)
{
    if (row->kind == HOLDER_FRAME || row->kind == HOLDER_THREAD) {
        return source->plainness == PLAIN_ALTOGETHER && !row_is_recursion(row);
    }
    return !holder_is_code(row) && source->plainness != PLAIN_NOT;
}

Binding binding_of_row(const Sightings *sightings, const Holder *row)
{
    const SourceLine *source = sightings_source(sightings, row->location);
    if (source != NULL && is_misnamed(row, source)) {
        return (Binding){0};
    }
    const char *module = holder_code_module(row);
    const char *label = row->kind == HOLDER_CONSTRUCTOR || row->near ? NULL : row->binder;
    label = text_or(row->made_in, label);
    if (source != NULL && source->declaration != NULL) {
        return (Binding){source->declaration, module, row->location};
    }
    return label != NULL ? binding_named(sightings->text, label, module, row->location)
                         : (Binding){0};
}

static bool is_own_code(const Sightings *sightings, const Holder *row)
{
    const Binding binding = binding_of_row(sightings, row);
    return binding.name != NULL && is_own(sightings, binding.module, binding.location);
}

static bool is_own_record(const Sightings *sightings, const Holder *row)
{
    return row->kind == HOLDER_CONSTRUCTOR && row->container == NULL && row->module != NULL &&
           (is_own(sightings, row->module, NULL) ||
            g_hash_table_contains(sightings->modules, row->module));
}

/* Whether the row is on the way from the pile to the row that shows its cause, or below that. A
 * container that is named after its elements leaves that to their row. */
static bool bears_on(const WeightedTree *tree, size_t row, size_t shown)
{
    return row >= shown ? row < tree->after[shown]
                        : shown < tree->after[row] && !holder_at(tree->holders, row)->made_elements;
}

/* The row of the program's own code that has the most of the pile; 0 if there is none. Whatever is
 * inlined ends up in main, so any other name with half as much is preferred. A thread's stack
 * outweighs all that it holds, so there it is enough to occur in most of the threads. */
static size_t maker_inside(const Sightings *sightings, const WeightedTree *tree, Pile pile,
                           size_t shown)
{
    const Holder *top = holder_at(tree->holders, pile.row);
    size_t best = 0;
    uint64_t most = 0;
    for (size_t at = pile.row; at < tree->after[pile.row]; at++) {
        const Holder *row = holder_at(tree->holders, at);
        const bool counts =
            (double)tree->inherited[at] >= LEAST_SHARE * (double)pile.weight ||
            (top->kind == HOLDER_THREAD && holder_is_code(row) && row->count > top->count / 2);
        if (!counts || !bears_on(tree, at, shown) || !is_own_code(sightings, row)) {
            continue;
        }
        const uint64_t weight =
            tree->inherited[at] /
            (g_strcmp0(binding_of_row(sightings, row).name, "main") == 0 ? 2 : 1);
        if (weight > most) {
            best = at;
            most = weight;
        }
    }
    return best;
}

/* A frame is named after whatever was inlined at its call, which need have nothing to do with what
 * the frame holds. So its definition must speak of that, or of its maker. */
static bool knows_of(const SourceLine *source, const Holder *held, const char *maker)
{
    const char *definition = source != NULL ? source->definition : NULL;
    if (definition == NULL || g_str_equal(source->declaration, "main") ||
        definition_mentions(definition, maker)) {
        return true;
    }
    if (g_strcmp0(held->container, "list") == 0) {
        return g_regex_match_simple("^.*::.*(\\[|String)", definition, 0, 0);
    }
    g_auto(GStrv) module = g_strsplit(text_or(held->module, "Main"), ".", 3);
    const char *type = module[1]; /* as in Data.ByteString.Lazy */
    return definition_mentions(definition,
                               held->container != NULL ? held->container : held->label) ||
           definition_mentions(definition, type);
}

/* Who made a library's data says nothing of who holds it, nor does what a thread is running. */
static bool can_hold(const Sightings *sightings, const Holder *row, const Holder *held,
                     const char *maker)
{
    if (!holder_is_code(row) || row->kind == HOLDER_THREAD) {
        return is_own_record(sightings, row);
    }
    return is_own_code(sightings, row) &&
           (row->kind != HOLDER_FRAME ||
            (row->location != NULL &&
             knows_of(sightings_source(sightings, row->location), held, maker)));
}

/* The nearest row above `row` that is the program's own code or record; 0 if there is none. */
static size_t holder_above(const Sightings *sightings, const WeightedTree *tree, size_t row,
                           const char *maker)
{
    for (; tree->parent[row] != 0; row = tree->parent[row]) {
        if (can_hold(sightings, holder_at(tree->holders, tree->parent[row]),
                     holder_at(tree->holders, row), maker)) {
            return tree->parent[row];
        }
    }
    return 0;
}

static size_t constant_above(const WeightedTree *tree, size_t row)
{
    while (row != 0 && holder_at(tree->holders, row)->kind != HOLDER_CONSTANT) {
        row = tree->parent[row];
    }
    return row;
}

static Culprit culprit_of(const Sightings *sightings, Binding binding)
{
    return (Culprit){binding.name != NULL ? GROUND_IN_HEAP : GROUND_NONE, binding,
                     .seen = sightings->log};
}

static Culprit holder_of(const Sightings *sightings, const Holder *row)
{
    return culprit_of(sightings, is_own_record(sightings, row)
                                     ? (Binding){row->label, row->module, NULL}
                                     : binding_of_row(sightings, row));
}

/* A path that is too long loses the steps after its root, since those nearest the pile say most. */
static void trace_path(const WeightedTree *tree, size_t last, Structure *structure)
{
    size_t rows[DEEPEST_HOLDER + 1];
    size_t count = 0;
    for (size_t row = last; row != 0 && count < G_N_ELEMENTS(rows); row = tree->parent[row]) {
        if (holder_at(tree->holders, row)->kind != HOLDER_SHARED) {
            rows[count++] = row;
        }
    }
    structure->is_abridged = count > LONGEST_PATH;
    for (size_t i = count; i-- > 0;) {
        if (i + 1 == count || i + 1 < LONGEST_PATH) {
            structure->path[structure->steps++] = holder_at(tree->holders, rows[i]);
        }
    }
}

static uint64_t finalized_inside(const WeightedTree *tree, size_t pile)
{
    uint64_t count = 0;
    for (size_t row = pile; row < tree->after[pile]; row++) {
        count += holder_at(tree->holders, row)->finalized;
    }
    return count;
}

/* Thunks and closures say exactly whose they are. So one that is a library's is named itself, and
 * the program's nearest code is named beside it as the caller. */
static void name_maker(const Sightings *sightings, const WeightedTree *tree, Pile pile,
                       Symptom symptom, Finding *finding)
{
    const Holder *shown = holder_at(tree->holders, symptom.row);
    const Binding direct = binding_of_row(sightings, shown);
    const size_t inside = is_own_code(sightings, shown)
                              ? symptom.row
                              : maker_inside(sightings, tree, pile, symptom.row);
    const Binding own =
        inside != 0 ? binding_of_row(sightings, holder_at(tree->holders, inside)) : (Binding){0};
    const bool is_library_code = direct.name != NULL && inside != symptom.row &&
                                 (shown->kind == HOLDER_THUNK || shown->kind == HOLDER_FUNCTION ||
                                  shown->kind == HOLDER_FRAME);
    finding->made_by = culprit_of(sightings, is_library_code ? direct : own);
    finding->structure.caller = is_library_code ? own : (Binding){0};
    finding->structure.source = sightings_source(sightings, own.location);
    finding->structure.source_location = own.location;
}

Finding blame_pile(const Sightings *sightings, const WeightedTree *tree, Pile pile)
{
    const Symptom symptom = symptom_of(tree, pile);
    Finding finding = {kind_of_cause(symptom.cause), pile.weight, sightings->log,
                       .cause = symptom.cause,
                       .structure = {holder_at(tree->holders, pile.row),
                                     .finalized = finalized_inside(tree, pile.row)}};
    trace_path(tree, symptom.row, &finding.structure);
    name_maker(sightings, tree, pile, symptom, &finding);
    const size_t holder =
        symptom.cause == CAUSE_CONSTANT
            ? constant_above(tree, pile.row)
            : holder_above(sightings, tree,
                           symptom.cause == CAUSE_THUNK_CHAIN ? symptom.row : pile.row,
                           finding.made_by.binding.name);
    if (holder != 0) {
        finding.held_by = holder_of(sightings, holder_at(tree->holders, holder));
    }
    const Holder *above = holder_at(tree->holders, tree->parent[symptom.row]);
    finding.structure.above = above;
    finding.structure.is_in_record = is_own_record(sightings, above);
    finding.structure.is_in_sort = row_is_in_sort(tree, pile.row);
    return finding;
}
