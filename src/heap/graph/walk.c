#include "heap/graph/walk.h"

#include "heap/graph/objects.h"
#include "heap/graph/threads.h"

/* In words after the header. */
enum { WEAK_C_FINALIZERS, WEAK_KEY, WEAK_VALUE, WEAK_FINALIZER, WEAK_NEXT };
enum { CONSTANT_VALUE, CONSTANT_FORMER_INFO = 2 };
/* For Walker.budget. A sound heap has at most one pointer and one node per word; the rest allows
 * for indirections and roots. */
enum { BUDGET_PER_WORD = 3, SPARE_BUDGET = 1 << 16 };

static uint64_t static_field(const Walker *walker, uint64_t closure, uint64_t field)
{
    return segments_word(walker->image->segments, closure + (walker->header + field) * WORD_BYTES);
}

/* Static closures take no room in the heap, and matter only since they lead to top-level constants.
 * Each of those is a root, whoever may refer to it. */
static void visit_static(Walker *walker, uint64_t address)
{
    const Shape *shape = walker_peek(walker, address);
    if (shape == NULL) {
        const Region *region = image_region(walker->image, address);
        if (region != NULL && region->readable && !region->of_program) {
            walker->graph->unread += !walker->guessing;
        } else {
            walker_fault(walker);
        }
        return;
    }
    const InfoTable *table = &shape->table;
    walker_static(walker, table->references);
    if (table->type == CLOSURE_IND_STATIC) {
        const uint64_t value = static_field(walker, address, CONSTANT_VALUE);
        const ShapeKey key = {SHAPE_CONSTANT, static_field(walker, address, CONSTANT_FORMER_INFO),
                              address};
        walker_push_all(walker, &value, 1,
                        blocks_span(walker->blocks, value) ? walker_add_made_up(walker, key, 0)
                                                           : 0);
    } else if (table->type == CLOSURE_WHITEHOLE) {
        walker_fault(walker);
    } else if (is_constructor(table->type) || table->type == CLOSURE_FUN_STATIC) {
        const uint64_t size = ((uint64_t)walker->header + table->pointers) * WORD_BYTES;
        const bool whole = segments_bytes(walker->image->segments, address, size) != NULL;
        for (uint32_t i = 0; whole && i < table->pointers; i++) {
            walker_static(walker, static_field(walker, address, i));
        }
    }
}

static uint64_t take_last(GArray *addresses)
{
    const uint64_t last = g_array_index(addresses, uint64_t, addresses->len - 1);
    g_array_set_size(addresses, addresses->len - 1);
    return last;
}

/* Visits what is pending, and then each root that this brings to light. */
static void finish_roots(Walker *walker)
{
    for (objects_visit_pending(walker); walker->graph->faults == 0; objects_visit_pending(walker)) {
        if (walker->threads->len > 0) {
            threads_visit(walker, take_last(walker->threads), 0, 0);
        } else if (walker->statics->len > 0) {
            visit_static(walker, take_last(walker->statics));
        } else {
            return;
        }
    }
}

static void walk_strong_roots(Walker *walker)
{
    const Roots *roots = &walker->image->roots;
    for (guint i = 0; i < roots->running->len; i++) {
        threads_settle(walker, &g_array_index(roots->running, Running, i));
    }
    g_array_append_vals(walker->threads, roots->threads->data, roots->threads->len);
    walker_push_all(walker, (const uint64_t *)(void *)roots->stable->data, roots->stable->len,
                    walker_add_made_up(walker, (ShapeKey){.kind = SHAPE_STABLE_POINTERS}, 0));
    finish_roots(walker);
}

static void walk_guesses(Walker *walker)
{
    const GArray *running = walker->image->roots.running;
    walker->first_of_phase = walker->graph->node_count;
    walker->guessing = true;
    for (guint i = 0; i < running->len && walker->graph->faults == 0; i++) {
        threads_guess(walker, &g_array_index(running, Running, i));
        finish_roots(walker);
    }
    walker->guessing = false;
}

static bool is_weak(Walker *walker, uint64_t address)
{
    const Shape *shape =
        blocks_at(walker->blocks, address) != NULL ? walker_peek(walker, address) : NULL;
    return shape != NULL && shape->table.type == CLOSURE_WEAK;
}

/* Returns the addresses of the weak pointers, as uint64_t. Finalized ones, which stay in their
 * lists as constructors, are skipped. */
static GArray *list_weak_pointers(Walker *walker)
{
    const GArray *lists = walker->image->roots.weak_lists;
    GArray *weaks = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lists->len; i++) {
        uint64_t address = g_array_index(lists, uint64_t, i);
        for (const uint64_t *weak; (weak = blocks_at(walker->blocks, address)) != NULL &&
                                   g_hash_table_add(listed, GSIZE_TO_POINTER(address));
             address = weak[walker->header + WEAK_NEXT]) {
            g_array_append_vals(weaks, &address, is_weak(walker, address));
        }
    }
    return weaks;
}

/* Where there is no finalizer, the field points to a static closure of the runtime's. */
static bool has_finalizer(const Walker *walker, const uint64_t *fields)
{
    return blocks_span(walker->blocks, fields[WEAK_C_FINALIZERS]) ||
           blocks_span(walker->blocks, fields[WEAK_FINALIZER]);
}

/* If the weak pointer's key is alive, walks the weak pointer, its value and its finalizers, and
 * returns true. */
static bool revive(Walker *walker, uint64_t address, uint32_t root)
{
    const uint64_t *fields = blocks_at(walker->blocks, address) + walker->header;
    const uint64_t key = objects_resolve(walker, fields[WEAK_KEY]);
    const uint64_t *object = blocks_at(walker->blocks, key);
    const uint32_t node = object != NULL ? walker_node_of(walker, object) : 0;
    if (object != NULL && node == 0 &&
        place_kind(blocks_place(walker->blocks, key)) != BLOCKS_COMPACT) {
        return false;
    }
    if (node != 0 && has_finalizer(walker, fields)) {
        walker->graph->nodes[node].flags |= NODE_FINALIZED;
    }
    const uint64_t kept[] = {address, fields[WEAK_VALUE], fields[WEAK_FINALIZER]};
    walker_push_all(walker, kept, G_N_ELEMENTS(kept), root);
    objects_visit_pending(walker);
    return true;
}

/* What one weak pointer keeps may be the key of another, so this goes on until none is added. */
static void walk_weak_pointers(Walker *walker)
{
    g_autoptr(GArray) waiting = list_weak_pointers(walker);
    uint64_t *weaks = (uint64_t *)(void *)waiting->data;
    walker->first_of_phase = walker->graph->node_count;
    for (guint before = 0; waiting->len != before && walker->graph->faults == 0;) {
        const uint32_t root =
            walker_add_made_up(walker, (ShapeKey){.kind = SHAPE_WEAK_POINTERS}, 0);
        guint left = 0;
        before = waiting->len;
        for (guint i = 0; i < before; i++) {
            if (!revive(walker, weaks[i], root)) {
                weaks[left++] = weaks[i];
            }
        }
        g_array_set_size(waiting, left);
        finish_roots(walker);
    }
    for (guint i = 0; i < waiting->len; i++) {
        walker->graph->late_finalizers +=
            has_finalizer(walker, blocks_at(walker->blocks, weaks[i]) + walker->header);
    }
}

static void walk_phases(Walker *walker)
{
    Graph *graph = walker->graph;
    walker_add_made_up(walker, (ShapeKey){.kind = SHAPE_ROOT}, 0);
    walk_strong_roots(walker);
    walk_guesses(walker);
    walk_weak_pointers(walker);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        graph->words += graph->nodes[i].words;
    }
}

Graph *walk_image(Image *image)
{
    const Blocks *blocks = &image->blocks;
    const uint64_t budget =
        BUDGET_PER_WORD * (blocks->words + image->roots.stable->len) + SPARE_BUDGET;
    g_autoptr(Graph) graph = g_new0(Graph, 1);
    graph->shapes = shapes_new(image->segments, image->layout.header);
    graph->slices = g_array_new(FALSE, FALSE, sizeof(Slice));
    g_autofree Walker *walker = g_new0(Walker, 1);
    walker->budget = MIN(budget, (uint64_t)UINT32_MAX - 1);
    graph->node_slab = slab_new(walker->budget, sizeof(Node));
    graph->edge_slab = slab_new(walker->budget, sizeof(Edge));
    g_auto(Slab) pending = slab_new(walker->budget, sizeof(Pending));
    if (graph->node_slab.data == NULL || graph->edge_slab.data == NULL || pending.data == NULL) {
        return NULL;
    }
    graph->nodes = graph->node_slab.data;
    graph->edges = graph->edge_slab.data;
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) statics = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) met_statics = g_hash_table_new(NULL, NULL);
    g_autofree uint32_t *holes = g_new0(uint32_t, blocks->map.groups->len);
    *walker = (Walker){image,
                       blocks,
                       image->layout.header,
                       graph,
                       pending.data,
                       0,
                       walker->budget,
                       .threads = threads,
                       .statics = statics,
                       .met_statics = met_statics,
                       .holes = holes};
    walk_phases(walker);
    return g_steal_pointer(&graph);
}
