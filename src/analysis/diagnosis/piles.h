/* Finds the piles in a tree of holders. A pile is the row at which one thing becomes many: the
 * chain below a field, the map below a variable, the threads below the root. What is above it only
 * holds it, and what is below it only comes with it. */
#pragma once

#include "profile/holders.h"

/* A tree in which each row has a weight: its size, or what it has gained. */
typedef struct {
    const Holders *holders;
    uint64_t *own, *inherited; /* the weight of each row, without and with its descendants */
    size_t *parent, *after;    /* of each row; `after` is as holders_after gives it */
    bool is_of_gains;
} WeightedTree;

/* Takes over `own`. */
WeightedTree weighted_tree_of(const Holders *holders, uint64_t *own, bool is_of_gains);
void weighted_tree_clear(WeightedTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WeightedTree, weighted_tree_clear)

/* A chain is thunks or closures of which most hang from one another, or records that hang from one
 * another through those. Returns the kind of the links, or HOLDER_ROOT if the row is no chain. */
HolderKind row_chain_kind(const Holder *row);

static inline bool row_is_chain(const Holder *row)
{
    return row_chain_kind(row) != HOLDER_ROOT;
}

/* Whether the row is more frames than ordinary calls would leave. */
bool row_is_recursion(const Holder *row);

typedef struct {
    size_t row;
    uint64_t weight; /* with what it holds, less the piles inside it */
} Pile;

/* Returns an array of Pile, in the tree's order: those that weigh at least `least`. */
GArray *piles_in(const WeightedTree *tree, uint64_t least);
