#include "analysis/diagnosis/piles.h"

/* So many objects are many, and so many links in a row are a chain. Any program may have a pool of
 * threads and a few dozen nested calls, so it takes more of those. */
enum { MANY = 8, CHAIN_LENGTH = 4, MANY_THREADS = 100, MANY_FRAMES = 200 };

/* The chain beside the shared row's group that points to it; 0 if there is none. */
static size_t chain_of(const WeightedTree *tree, size_t shared)
{
    const char *via = holder_at(tree->holders, shared)->via;
    const size_t holder = tree->parent[tree->parent[shared]];
    for (size_t at = holder + 1; via != NULL && at < tree->after[holder]; at = tree->after[at]) {
        const Holder *row = holder_at(tree->holders, at);
        if (row_is_chain(row) &&
            (g_str_equal(via, row->title) || g_strcmp0(via, row->plain) == 0)) {
            return at;
        }
    }
    return 0;
}

/* What two chains share, like the operands of a minimum and a maximum, goes when they do. */
static void charge_shared_to_chains(WeightedTree *tree)
{
    for (size_t shared = 1; shared < tree->holders->rows->len; shared++) {
        const size_t chain = chain_of(tree, shared);
        for (size_t row = shared; chain != 0 && row < tree->after[shared]; row++) {
            tree->own[chain] += tree->own[row];
            tree->own[row] = 0;
        }
    }
}

WeightedTree weighted_tree_of(const Holders *holders, uint64_t *own, bool is_of_gains)
{
    const size_t count = holders->rows->len;
    WeightedTree tree = {holders, .inherited = g_new0(uint64_t, count),
                         .parent = g_new0(size_t, count), .after = g_new0(size_t, count),
                         .is_of_gains = is_of_gains};
    tree.own = own;
    for (size_t row = count; row-- > 0;) {
        size_t child = row + 1;
        for (; child < count && holder_at(holders, child)->depth > holder_at(holders, row)->depth;
             child = tree.after[child]) {
            tree.parent[child] = row;
        }
        tree.after[row] = child;
    }
    charge_shared_to_chains(&tree);
    for (size_t row = count; row-- > 0;) {
        tree.inherited[row] += own[row];
        if (row > 0) {
            tree.inherited[tree.parent[row]] += tree.inherited[row];
        }
    }
    return tree;
}

void weighted_tree_clear(WeightedTree *tree)
{
    g_free(tree->own);
    g_free(tree->inherited);
    g_free(tree->parent);
    g_free(tree->after);
}

HolderKind row_chain_kind(const Holder *row)
{
    const bool is_record = row->kind == HOLDER_CONSTRUCTOR && row->container == NULL;
    const HolderKind kind = is_record ? row->linked_by : row->kind;
    const bool is_linked = row->count >= MANY &&
                           row->count >= CHAIN_LENGTH * (row->count - MIN(row->links, row->count));
    return is_linked && (kind == HOLDER_THUNK || kind == HOLDER_FUNCTION) ? kind : HOLDER_ROOT;
}

bool row_is_recursion(const Holder *row)
{
    return row->kind == HOLDER_FRAME && row->count >= MANY_FRAMES;
}

static uint64_t many_of(const WeightedTree *tree, const Holder *row)
{
    if (row->kind == HOLDER_FRAME) {
        return MANY_FRAMES;
    }
    return row->kind == HOLDER_THREAD && !tree->is_of_gains ? MANY_THREADS : MANY;
}

/* A row that keeps its size while what it holds grows, like a map of a fixed set of users, is no
 * pile: the row must gain at least half as fast as all that it holds. */
static bool is_pile(const WeightedTree *tree, size_t index)
{
    const Holder *row = holder_at(tree->holders, index);
    const double own = (double)tree->own[index], inherited = (double)tree->inherited[index];
    const bool keeps_pace =
        own > 0 && 2 * own / (double)row->own >= inherited / (double)row->inherited;
    if (row->kind == HOLDER_FRAME && tree->holders->naming == NAMING_COST_CENTRES &&
        3 * own < inherited) {
        return false; /* a profiled build keeps a frame even for a tail call */
    }
    return row->kind != HOLDER_SHARED && keeps_pace &&
           (row->count >= many_of(tree, row) || 2 * own >= inherited);
}

/* A chain inside a pile is a fault of its own, so it is listed apart. Returns the chains' weight.
 */
static uint64_t add_chains(const WeightedTree *tree, size_t pile, uint64_t least, GArray *piles)
{
    uint64_t weight = 0;
    for (size_t row = pile + 1; row < tree->after[pile];) {
        if (row_is_chain(holder_at(tree->holders, row)) && tree->inherited[row] >= least) {
            g_array_append_vals(piles, &(Pile){row, tree->inherited[row]}, 1);
            weight += tree->inherited[row];
            row = tree->after[row];
        } else {
            row++;
        }
    }
    return weight;
}

GArray *piles_in(const WeightedTree *tree, uint64_t least)
{
    GArray *piles = g_array_new(FALSE, FALSE, sizeof(Pile));
    for (size_t row = 1; row < tree->holders->rows->len;) {
        if (tree->inherited[row] >= least && !is_pile(tree, row)) {
            row++;
            continue;
        }
        if (tree->inherited[row] >= least) {
            const bool whole = row_is_chain(holder_at(tree->holders, row));
            const Pile pile = {row, tree->inherited[row] -
                                        (whole ? 0 : add_chains(tree, row, least, piles))};
            if (pile.weight >= least) {
                g_array_append_val(piles, pile);
            }
        }
        row = tree->after[row];
    }
    return piles;
}
