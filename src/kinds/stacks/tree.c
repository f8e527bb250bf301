#include "kinds/stacks/tree.h"

#include "analysis/bands/groups.h"
#include "profile/names/naming.h"

typedef struct {
    const Band *band;
    uint64_t bytes;
} Leaf;

/* The leaves under one node of the tree: their stacks are equal from the root down to that node. */
typedef struct {
    const Leaf *leaves;
    size_t count;
    uint64_t bytes;
} Branch;

typedef struct {
    const Timeline *timeline;
    GArray *leaves;
} Gathering;

static void gather_row(void *context, size_t row G_GNUC_UNUSED, const Entry *entries, size_t count)
{
    const Gathering *gathering = context;
    for (size_t i = 0; i < count; i++) {
        const Leaf leaf = {
            &g_array_index(gathering->timeline->profile->bands, Band, entries[i].band),
            entries[i].value};
        if (groups_filter_keeps(gathering->timeline->query, leaf.band)) {
            g_array_append_val(gathering->leaves, leaf);
        }
    }
}

/* Returns the frame at `level`, counted from the outermost, or NULL past the innermost. */
static const CostCentre *frame_at(const Leaf *leaf, uint32_t level)
{
    return level < leaf->band->depth ? leaf->band->stack[leaf->band->depth - 1 - level] : NULL;
}

static int compare_frames(const CostCentre *left, const CostCentre *right)
{
    if (left == right || left == NULL || right == NULL) {
        return ORDER(left != NULL, right != NULL);
    }
    int order = text_compare_natural(left->label, right->label);
    if (order == 0) {
        order = text_compare_natural(left->module, right->module);
    }
    return order != 0 ? order : text_compare_natural(left->location, right->location);
}

static int compare_leaves(const void *left, const void *right)
{
    for (uint32_t level = 0;; level++) {
        const int order = compare_frames(frame_at(left, level), frame_at(right, level));
        if (order != 0 || frame_at(left, level) == NULL) {
            return order;
        }
    }
}

static int compare_branches(const void *left, const void *right)
{
    return ORDER(((const Branch *)right)->bytes, ((const Branch *)left)->bytes);
}

/* Returns the child branches, largest first. Sets node->own from the stacks that end here. */
static GArray *split_branch(Branch branch, TreeNode *node)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(Branch));
    for (size_t i = 0; i < branch.count;) {
        const CostCentre *frame = frame_at(&branch.leaves[i], node->depth);
        Branch child = {&branch.leaves[i], 0, 0};
        for (; i < branch.count &&
               compare_frames(frame_at(&branch.leaves[i], node->depth), frame) == 0;
             i++) {
            child.count++;
            child.bytes += branch.leaves[i].bytes;
        }
        if (frame == NULL) {
            node->own = child.bytes;
        } else {
            g_array_append_val(children, child);
        }
    }
    g_array_sort(children, compare_branches);
    return children;
}

/* Recurses no deeper than a stack, which has at most 255 frames. A node that holds bytes of its
 * own takes the name of that band, and so shares its key and colour with the heap chart. */
static void add_branch(GArray *nodes, GStringChunk *pool, Branch branch, uint32_t depth)
{
    const Band *first = branch.leaves[0].band;
    const CostCentre *const *stack = first->stack + (first->depth - depth);
    TreeNode node = {.depth = depth, .caf = depth > 0 && stack[0]->caf, .inherited = branch.bytes};
    node.name = first->depth == depth ? *first : naming_stack(pool, stack, MIN(depth, 1U));
    g_autoptr(GArray) children = split_branch(branch, &node);
    g_array_append_val(nodes, node);
    for (guint i = 0; i < children->len; i++) {
        add_branch(nodes, pool, g_array_index(children, Branch, i), depth + 1);
    }
}

GArray *tree_at_peak(const Timeline *timeline, const Answer *answer)
{
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(Leaf));
    Gathering gathering = {timeline, leaves};
    const size_t row =
        timeline_first_row(timeline, timeline->profile->censuses) + answer_peak_index(answer);
    samples_visit(timeline->profile->censuses, row, row + 1, gather_row, &gathering);
    g_array_sort(leaves, compare_leaves);
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(TreeNode));
    add_branch(nodes, answer->text,
               (Branch){&g_array_index(leaves, Leaf, 0), leaves->len, answer->peak}, 0);
    return nodes;
}
