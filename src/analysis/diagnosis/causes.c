#include "analysis/diagnosis/causes.h"

/* Slices show at most this share of their arrays. Unevaluated elements are the cause if they hold
 * LAZY_SHARE of the pile, and at least LAZY_FACTOR times their own size. */
static const double MOST_SHOWN = 0.25, LAZY_SHARE = 0.7, LAZY_FACTOR = 3;
enum { MANY_ROOTS = 8 };

typedef bool (*RowTest)(const WeightedTree *tree, size_t row);

static const Holder *row_of(const WeightedTree *tree, size_t row)
{
    return holder_at(tree->holders, row);
}

/* The heaviest row at or below the pile that passes the test, if that has `share` of the pile's
 * weight; else 0. */
static size_t find_inside(const WeightedTree *tree, Pile pile, RowTest test, double share)
{
    size_t best = 0;
    for (size_t row = pile.row; row < tree->after[pile.row]; row++) {
        if (test(tree, row) && (best == 0 || tree->inherited[row] > tree->inherited[best])) {
            best = row;
        }
    }
    return best != 0 && (double)tree->inherited[best] >= share * (double)pile.weight ? best : 0;
}

static bool is_slices(const WeightedTree *tree, size_t index)
{
    const Holder *row = row_of(tree, index);
    uint64_t arrays = 0;
    for (size_t below = index + 1; row->shown > 0 && below < tree->after[index]; below++) {
        arrays += row_of(tree, below)->kind == HOLDER_BYTES ? row_of(tree, below)->own : 0;
    }
    return arrays > row->inherited / 2 && (double)row->shown <= MOST_SHOWN * (double)arrays;
}

static bool is_holes(const WeightedTree *tree, size_t row)
{
    return row_of(tree, row)->holes;
}

static bool is_compact(const WeightedTree *tree, size_t row)
{
    return row_of(tree, row)->kind == HOLDER_COMPACT;
}

static bool is_unevaluated(const WeightedTree *tree, size_t index)
{
    const Holder *row = row_of(tree, index);
    return row->kind == HOLDER_THUNK && row->count >= MANY_ROOTS &&
           (double)row->inherited >= LAZY_FACTOR * (double)row->own;
}

static bool is_queue(const Holder *row)
{
    static const char *const QUEUES[] = {"Chan", "TChan", "TQueue", NULL};
    return g_strv_contains(QUEUES, row->container != NULL ? row->container : row->label);
}

/* A TQueue is usually unpacked, which leaves a list directly in a TVar. Any other such list is a
 * container like the rest. */
static bool is_in_queue(const WeightedTree *tree, size_t row)
{
    const size_t variable = tree->parent[row];
    return is_queue(row_of(tree, row)) || is_queue(row_of(tree, variable)) ||
           is_queue(row_of(tree, tree->parent[variable]));
}

/* Whether the row is a constant's own value, rather than what a top-level variable holds now. */
static bool is_constant(const WeightedTree *tree, size_t row)
{
    for (; row != 0; row = tree->parent[row]) {
        const HolderKind kind = row_of(tree, row)->kind;
        if (kind == HOLDER_CONSTANT || kind == HOLDER_VARIABLE || kind == HOLDER_ARRAY) {
            return kind == HOLDER_CONSTANT;
        }
    }
    return false;
}

/* While a chain of thunks is forced, it turns into a stack with an update frame for each link. */
static bool forces_thunks(const WeightedTree *tree, size_t frames)
{
    const size_t thread = tree->parent[frames];
    for (size_t row = thread + 1; row < tree->after[thread]; row = tree->after[row]) {
        if (row_of(tree, row)->updates &&
            row_of(tree, row)->count >= row_of(tree, frames)->count / 2) {
            return true;
        }
    }
    return false;
}

static Cause cause_in_row(const WeightedTree *tree, size_t index)
{
    const Holder *row = row_of(tree, index);
    const HolderKind above = row_of(tree, tree->parent[index])->kind;
    const bool many_roots = row->count >= row->links + MANY_ROOTS;
    if (row->kind == HOLDER_THREAD) {
        return row->count >= MANY_ROOTS ? CAUSE_BLOCKED_THREADS : CAUSE_DEEP_STACK;
    }
    if (row->kind == HOLDER_FRAME) {
        return forces_thunks(tree, index) ? CAUSE_THUNK_CHAIN : CAUSE_DEEP_STACK;
    }
    if (above == HOLDER_STABLE_POINTERS && many_roots) {
        return CAUSE_STABLE_POINTERS;
    }
    if (above == HOLDER_WEAK_POINTERS && many_roots) {
        return CAUSE_WEAK_POINTERS;
    }
    if (row_is_chain(row)) {
        return row_chain_kind(row) == HOLDER_THUNK ? CAUSE_THUNK_CHAIN : CAUSE_CLOSURE_CHAIN;
    }
    return CAUSE_UNKNOWN;
}

/* In a chain of records, the heaviest of the fields that link them. Else the row itself. */
static size_t linking_field(const WeightedTree *tree, size_t index)
{
    const Holder *row = row_of(tree, index);
    size_t best = index;
    for (size_t field = index + 1;
         row->kind == HOLDER_CONSTRUCTOR && row_is_chain(row) && field < tree->after[index];
         field = tree->after[field]) {
        if (row_of(tree, field)->kind == row->linked_by &&
            (best == index || tree->inherited[field] > tree->inherited[best])) {
            best = field;
        }
    }
    return best;
}

bool row_is_in_sort(const WeightedTree *tree, size_t index)
{
    for (; index != 0; index = tree->parent[index]) {
        const Holder *row = row_of(tree, index);
        if (row->kind != HOLDER_THREAD &&
            g_str_has_suffix(text_or(row->module, ""), "Data.OldList") &&
            g_str_has_prefix(row->label, "sort")) {
            return true;
        }
    }
    return false;
}

Symptom symptom_of(const WeightedTree *tree, Pile pile)
{
    static const struct {
        Cause cause;
        RowTest test;
        double share;
    } INSIDE[] = {{CAUSE_COMPACT_REGION, is_compact, 0.5},
                  {CAUSE_SLICES, is_slices, 0.5},
                  {CAUSE_FRAGMENTATION, is_holes, 0.5},
                  {CAUSE_THUNK_CHAIN, is_unevaluated, LAZY_SHARE}};
    if (row_is_in_sort(tree, pile.row)) {
        return (Symptom){CAUSE_CONTAINER, pile.row};
    }
    const Cause cause = cause_in_row(tree, pile.row);
    if (cause != CAUSE_UNKNOWN) {
        return (Symptom){cause, linking_field(tree, pile.row)};
    }
    if (is_in_queue(tree, pile.row)) {
        return (Symptom){CAUSE_QUEUE, pile.row};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(INSIDE); i++) {
        const size_t row = find_inside(tree, pile, INSIDE[i].test, INSIDE[i].share);
        if (row != 0) {
            return (Symptom){INSIDE[i].cause, row};
        }
    }
    if (is_constant(tree, pile.row)) {
        return (Symptom){CAUSE_CONSTANT, pile.row};
    }
    const Holder *row = row_of(tree, pile.row);
    const bool is_data = row->kind == HOLDER_CONSTRUCTOR || row->kind == HOLDER_ARRAY ||
                         row->kind == HOLDER_VARIABLE ||
                         row_of(tree, tree->parent[pile.row])->kind == HOLDER_ARRAY;
    return (Symptom){is_data ? CAUSE_CONTAINER : CAUSE_UNKNOWN, pile.row};
}

static const struct {
    const char *name;
    LeakKind kind;
} CAUSES[CAUSE_COUNT] = {
    [CAUSE_UNKNOWN] = {NULL, LEAK_DATA},
    [CAUSE_THUNK_CHAIN] = {"thunk-chain", LEAK_THUNKS},
    [CAUSE_CLOSURE_CHAIN] = {"closure-chain", LEAK_DATA},
    [CAUSE_CONTAINER] = {"container", LEAK_DATA},
    [CAUSE_QUEUE] = {"queue", LEAK_DATA},
    [CAUSE_CONSTANT] = {"constant", LEAK_DATA},
    [CAUSE_SLICES] = {"slices", LEAK_PINNED},
    [CAUSE_FRAGMENTATION] = {"fragmentation", LEAK_PINNED},
    [CAUSE_DEEP_STACK] = {"deep-stack", LEAK_STACK},
    [CAUSE_BLOCKED_THREADS] = {"blocked-threads", LEAK_THREADS},
    [CAUSE_STABLE_POINTERS] = {"stable-pointers", LEAK_DATA},
    [CAUSE_WEAK_POINTERS] = {"weak-pointers", LEAK_DATA},
    [CAUSE_COMPACT_REGION] = {"compact-region", LEAK_DATA},
    [CAUSE_LATE_FINALIZERS] = {"late-finalizers", LEAK_FOREIGN},
    [CAUSE_MALLOC] = {"malloc", LEAK_FOREIGN},
    [CAUSE_HEAP_SIZE] = {"heap-size", LEAK_HEAP_SIZE},
};

LeakKind kind_of_cause(Cause cause)
{
    return CAUSES[cause].kind;
}

const char *cause_name(Cause cause)
{
    return CAUSES[cause].name;
}
