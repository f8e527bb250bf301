#include "heap/graph/objects.h"

#include "heap/graph/frames.h"
#include "heap/graph/threads.h"

/* Places are in words after the header, and for a thunk after the word for its result. */
enum { APPLIED_COUNTS, APPLIED_FUNCTION, APPLIED_ARGUMENTS };
enum { ARRAY_LENGTH, ARRAY_WORDS, ARRAY_ELEMENTS };
enum { CONTINUATION_SIZE = 2, CONTINUATION_FRAMES };
enum { BYTE_CODE_POINTERS = 3 };
enum { LOG_PREVIOUS, LOG_USED, LOG_ENTRIES, LOG_ROOM = 16, LOG_POINTERS = 3 };
/* A compact region's blocks each begin with their owner, which knows its total size. */
enum { COMPACT_OWNER = 1 };
/* A longer row of indirections than this is taken to be a loop. */
enum { MOST_HOPS = 1 << 20, MOST_SELECTIONS = 16 };

/* An object that has been found, and is about to get its node. */
typedef struct {
    uint64_t address;
    uint64_t *object;
    Shape *shape;
    uint32_t parent, slot;
} Visit;

/* Adds a node for the object and marks it visited. Returns the node; or 0, with a fault, if `words`
 * reaches past the copy. */
static inline uint32_t add_object(Walker *walker, const Visit *visit, uint64_t words)
{
    if (words > blocks_words_from(walker->blocks, visit->object) || words > UINT32_MAX) {
        walker_fault(walker);
        return 0;
    }
    const uint32_t node = walker_add_node(walker, visit->shape, words, visit->parent, visit->slot);
    *visit->object = VISITED + node;
    walker->graph->objects++;
    return node;
}

static void note_role(Walker *walker, const Visit *visit, uint32_t node)
{
    const Shape *shape = visit->shape;
    if (shape->role == ROLE_LIST) {
        const uint64_t element = visit->object[shape->first_pointer];
        if (!blocks_span(walker->blocks, element) && walker_static(walker, element)->is_char) {
            walker->graph->nodes[node].flags |= NODE_HOLDS_CHAR;
        }
    } else if (shape->role != ROLE_CHAR) {
        const uint64_t bytes = visit->object[shape->words - 1] << (shape->role == ROLE_WIDE_SLICE);
        const Slice slice = {node, (uint32_t)MIN(bytes, (uint64_t)UINT32_MAX)};
        g_array_append_val(walker->graph->slices, slice);
    }
}

static inline void visit_fixed(Walker *walker, const Visit *visit)
{
    const Shape *shape = visit->shape;
    const uint32_t node = add_object(walker, visit, shape->words);
    if (node == 0) {
        return;
    }
    if (shape->role != ROLE_NONE) {
        note_role(walker, visit, node);
    }
    walker_push_all(walker, visit->object + shape->first_pointer, shape->table.pointers, node);
}

/* Links `node`, a live pinned array, to the one node for its group's unused space, and subtracts
 * the array's size from that node. */
static void charge_holes(Walker *walker, const BlockGroup *group, uint32_t node)
{
    Node *nodes = walker->graph->nodes;
    uint32_t *holes =
        &walker->holes[group - &g_array_index(walker->blocks->map.groups, BlockGroup, 0)];
    if (*holes == 0) {
        *holes = walker_add_made_up(walker, (ShapeKey){.kind = SHAPE_HOLES}, node);
        nodes[*holes].words = *holes != 0 ? (uint32_t)(group->used / WORD_BYTES) : 0;
    } else if (walker_spend(walker, 1)) {
        walker_add_edge(walker, node, *holes, 0);
    }
    nodes[*holes].words -= MIN(nodes[*holes].words, nodes[node].words);
}

/* Visits a byte array, whose payload may not have been copied. A large array is charged its whole
 * group, even if it has been shrunk. */
static void visit_bytes(Walker *walker, Visit visit)
{
    const GroupKind kind = place_kind(blocks_place(walker->blocks, visit.address));
    const uint64_t words = walker->header + 1 + visit.object[walker->header] / WORD_BYTES +
                           (visit.object[walker->header] % WORD_BYTES != 0);
    if (kind == BLOCKS_SMALL) {
        add_object(walker, &visit, words);
        return;
    }
    const BlockGroup *group = blocks_group(walker->blocks, visit.address);
    if (group == NULL || words > (uint64_t)group->blocks * (BLOCK_BYTES / WORD_BYTES)) {
        walker_fault(walker);
        return;
    }
    if (kind == BLOCKS_PINNED) {
        visit.shape = shapes_find(walker->graph->shapes,
                                  (ShapeKey){SHAPE_PINNED, 0, visit.shape->key.detail});
    }
    const uint32_t node = add_object(walker, &visit, 1);
    const bool shares_group = kind == BLOCKS_PINNED && group->blocks == 1;
    if (node != 0) {
        walker->graph->nodes[node].words = (uint32_t)MIN(
            shares_group ? words : MAX(words, group->used / WORD_BYTES), (uint64_t)UINT32_MAX);
    }
    if (node != 0 && shares_group) {
        charge_holes(walker, group, node);
    }
}

/* `first` is the offset of the elements after the header, and `words` the size from there on. */
static void visit_array(Walker *walker, const Visit *visit, unsigned first, uint64_t words)
{
    const uint64_t *fields = visit->object + walker->header;
    const bool sound = fields[ARRAY_LENGTH] <= words && words <= UINT32_MAX;
    const uint32_t node =
        add_object(walker, visit, sound ? walker->header + first + words : UINT64_MAX);
    if (node != 0) {
        walker_push_all(walker, fields + first, fields[ARRAY_LENGTH], node);
    }
}

/* Visits a PAP or AP. `start` is the offset in words of its APPLIED_COUNTS field. */
static void visit_application(Walker *walker, const Visit *visit, unsigned start)
{
    const uint64_t *fields = visit->object + start;
    const uint64_t count = fields[APPLIED_COUNTS] >> 32;
    Bitmap bitmap;
    const bool sound = walker_arguments(walker, fields[APPLIED_FUNCTION], &bitmap);
    const uint32_t node =
        add_object(walker, visit, sound ? start + APPLIED_ARGUMENTS + count : UINT64_MAX);
    if (node != 0) {
        walker_push_all(walker, &fields[APPLIED_FUNCTION], 1, node);
        walker_push_marked(walker, &fields[APPLIED_ARGUMENTS], count, &bitmap, node);
    }
}

/* Visits an object that holds `words` words of frames at offset `first`. Returns its node, or 0. */
static uint32_t visit_saved_stack(Walker *walker, const Visit *visit, unsigned first,
                                  uint64_t words)
{
    const uint32_t node =
        add_object(walker, visit, words <= UINT32_MAX ? first + words : UINT64_MAX);
    if (node != 0) {
        frames_push_saved(walker, (Frames){visit->address + (uint64_t)first * WORD_BYTES, words},
                          node);
    }
    return node;
}

/* Each entry of a transaction's log has a variable, its old value and its new one. The threaded
 * runtime adds a count, which stands where the next variable would. */
static void visit_transaction_log(Walker *walker, const Visit *visit)
{
    const uint64_t *fields = visit->object + walker->header;
    const uint64_t *entries = &fields[LOG_ENTRIES];
    const Shape *next = walker_peek(walker, entries[LOG_POINTERS]);
    const bool counted = fields[LOG_USED] < 2 || next == NULL || next->table.type != CLOSURE_TVAR;
    const uint64_t stride = LOG_POINTERS + (uint64_t)counted;
    const uint32_t node =
        add_object(walker, visit, walker->header + LOG_ENTRIES + LOG_POINTERS * LOG_ROOM);
    if (node == 0) {
        return;
    }
    walker->graph->nodes[node].words += counted ? LOG_ROOM : 0;
    walker_push_all(walker, &fields[LOG_PREVIOUS], 1, node);
    for (uint64_t i = 0; i < MIN(fields[LOG_USED], (uint64_t)LOG_ROOM); i++) {
        walker_push_all(walker, &entries[i * stride], LOG_POINTERS, node);
    }
}

/* A thread that has not finished is a root, whoever else points to it. */
static void visit_thread(Walker *walker, const Visit *visit)
{
    if (thread_state(&walker->image->layout, visit->object) == THREAD_FINISHED) {
        threads_visit(walker, visit->address, visit->parent, visit->slot);
    } else if (!walker->guessing) {
        g_array_append_val(walker->threads, visit->address);
    }
}

static void visit_with_pointers(Walker *walker, const Visit *visit, uint64_t words, unsigned first,
                                unsigned count)
{
    const uint32_t node = add_object(walker, visit, words);
    if (node != 0) {
        walker_push_all(walker, visit->object + first, count, node);
    }
}

static void visit_irregular(Walker *walker, Visit visit)
{
    const unsigned header = walker->header;
    const uint64_t *fields = visit.object + header;
    const ClosureType type = visit.shape->table.type;
    if (type == CLOSURE_ARR_WORDS) {
        visit_bytes(walker, visit);
    } else if (type >= CLOSURE_ARRAY && type <= CLOSURE_LAST_ARRAY) {
        visit_array(walker, &visit, ARRAY_ELEMENTS, fields[ARRAY_WORDS]);
    } else if (type >= CLOSURE_SMALL_ARRAY && type <= CLOSURE_LAST_SMALL_ARRAY) {
        visit_array(walker, &visit, ARRAY_LENGTH + 1, fields[ARRAY_LENGTH]);
    } else if (type == CLOSURE_PAP || type == CLOSURE_AP) {
        visit_application(walker, &visit, header + (type == CLOSURE_AP));
    } else if (type == CLOSURE_SELECTOR) {
        visit_with_pointers(walker, &visit, header + 2, header + 1, 1);
    } else if (type == CLOSURE_BLACKHOLE) {
        visit_with_pointers(walker, &visit, header + 1, header, 1);
    } else if (type == CLOSURE_BCO) {
        visit_with_pointers(walker, &visit, fields[BYTE_CODE_POINTERS] >> 32, header,
                            BYTE_CODE_POINTERS);
    } else if (type == CLOSURE_AP_STACK) {
        const uint32_t node =
            visit_saved_stack(walker, &visit, header + 1 + APPLIED_ARGUMENTS, fields[1]);
        walker_push_all(walker, &fields[1 + APPLIED_FUNCTION], node != 0, node);
    } else if (type == CLOSURE_CONTINUATION) {
        visit_saved_stack(walker, &visit, header + CONTINUATION_FRAMES, fields[CONTINUATION_SIZE]);
    } else if (type == CLOSURE_TREC_CHUNK) {
        visit_transaction_log(walker, &visit);
    } else if (type == CLOSURE_TSO) {
        visit_thread(walker, &visit);
    } else if (type == CLOSURE_STACK) { /* a copy of one, which no thread owns */
        frames_push_chunk(walker, visit.address,
                          walker_add_node(walker, visit.shape, 0, visit.parent, visit.slot));
    } else {
        walker_fault(walker); /* such as an object that was locked, in order to be changed */
    }
}

static void add_reference(Walker *walker, const Pending *pending, uint32_t node)
{
    const Graph *graph = walker->graph;
    const Shape *shape =
        graph->nodes[node].parent == 0 ? shapes_at(graph->shapes, graph->nodes[node].shape) : NULL;
    if (shape == NULL || shape->key.kind != SHAPE_THREAD) {
        walker_add_edge(walker, pending->parent, node, pending->detail);
    }
}

static void visit_compact(Walker *walker, const Pending *pending, uint64_t address)
{
    const uint64_t owner =
        blocks_at(walker->blocks, address - address % BLOCK_BYTES)[COMPACT_OWNER];
    uint64_t *region = blocks_at(walker->blocks, owner);
    if (region != NULL && walker_node_of(walker, region) != 0) {
        add_reference(walker, pending, walker_node_of(walker, region));
    } else if (image_object(walker->image, owner, CLOSURE_COMPACT) != NULL) {
        Shape *shape = shapes_find(walker->graph->shapes, (ShapeKey){.kind = SHAPE_COMPACT});
        const uint64_t words = MIN(region[walker->header], walker->blocks->map.in_use / WORD_BYTES);
        *region = VISITED + walker_add_node(walker, shape, words, pending->parent, pending->detail);
        walker->graph->objects++;
    } else {
        walker_fault(walker);
    }
}

/* True if the black hole points to a value, rather than to the thread that is evaluating it or to a
 * queue of threads. */
static bool leads_to_value(Walker *walker, const uint64_t *black_hole)
{
    const uint64_t target = black_hole[walker->header];
    const Shape *shape = target == untagged(target) ? walker_peek(walker, target) : NULL;
    return shape == NULL || (shape->table.type != CLOSURE_TSO && shape->key.kind != SHAPE_THREAD &&
                             shape->table.type != CLOSURE_BLOCKING_QUEUE);
}

static uint64_t resolve(Walker *walker, uint64_t pointer, unsigned selections);

/* The field that a selector thunk would give, if its record has been evaluated; else 0. */
static uint64_t selected_field(Walker *walker, const uint64_t *selector, const Shape *shape,
                               unsigned selections)
{
    const uint64_t pointer = selections < MOST_SELECTIONS
                                 ? resolve(walker, selector[walker->header + 1], selections + 1)
                                 : 0;
    const uint64_t *record = blocks_at(walker->blocks, pointer);
    const Shape *of_record =
        record != NULL && place_kind(blocks_place(walker->blocks, pointer)) != BLOCKS_COMPACT
            ? walker_peek(walker, pointer)
            : NULL;
    const uint32_t field = shape->table.pointers;
    const bool selectable = of_record != NULL && is_constructor(of_record->table.type) &&
                            field < of_record->table.pointers &&
                            of_record->words <= blocks_words_from(walker->blocks, record);
    return selectable ? record[walker->header + field] : 0;
}

static uint64_t resolve(Walker *walker, uint64_t pointer, unsigned selections)
{
    for (unsigned hops = 0; hops < MOST_HOPS; hops++) {
        const uint64_t *object = blocks_at(walker->blocks, pointer);
        const Shape *shape =
            object != NULL && place_kind(blocks_place(walker->blocks, pointer)) != BLOCKS_COMPACT
                ? shapes_of_object(walker->graph->shapes, *object, 0)
                : NULL;
        const ClosureType type = shape != NULL ? shape->table.type : CLOSURE_INVALID;
        uint64_t next = 0;
        if (type == CLOSURE_IND || (type == CLOSURE_BLACKHOLE && leads_to_value(walker, object))) {
            next = object[walker->header];
        } else if (type == CLOSURE_SELECTOR) {
            next = selected_field(walker, object, shape, ++selections);
        }
        if (next == 0 || !walker_spend(walker, 1)) {
            break;
        }
        pointer = next;
    }
    return pointer;
}

uint64_t objects_resolve(Walker *walker, uint64_t pointer)
{
    return resolve(walker, pointer, 0);
}

static inline bool may_redirect(ClosureType type)
{
    return type == CLOSURE_IND || type == CLOSURE_BLACKHOLE || type == CLOSURE_SELECTOR;
}

/* Adds a thunk under evaluation at the size of the black hole that will replace it, without
 * following its free variables. */
static void visit_evaluating(Walker *walker, Visit visit)
{
    visit.shape = shapes_find(walker->graph->shapes, (ShapeKey){.kind = SHAPE_EVALUATING});
    add_object(walker, &visit, walker->header + 1);
}

/* Visits the object at `pointer`. Returns false, having done nothing, if `resolved` is false and
 * the object may be an indirection; the caller then resolves it. */
static inline bool visit_pointer(Walker *walker, const Pending *pending, uint64_t pointer,
                                 bool resolved)
{
    Visit visit = {untagged(pointer), blocks_at(walker->blocks, pointer), NULL, pending->parent,
                   pending->detail};
    if (visit.object == NULL) {
        walker_fault(walker);
        return true;
    }
    if (place_kind(blocks_place(walker->blocks, pointer)) == BLOCKS_COMPACT) {
        visit_compact(walker, pending, pointer);
        return true;
    }
    const uint32_t node = walker_node_of(walker, visit.object);
    if (node != 0) {
        add_reference(walker, pending, node);
        return true;
    }
    const uint64_t stack = walker->header == PROFILED_HEADER ? visit.object[1] : 0;
    visit.shape = shapes_of_object(walker->graph->shapes, *visit.object, stack);
    if (visit.shape != NULL && visit.shape->words > 0) {
        visit_fixed(walker, &visit);
    } else if (visit.shape != NULL && !resolved && may_redirect(visit.shape->table.type)) {
        return false;
    } else if (visit.shape != NULL) {
        visit_irregular(walker, visit);
    } else if (*visit.object == EVALUATING) {
        visit_evaluating(walker, visit);
    } else {
        walker_fault(walker);
    }
    return true;
}

static void visit_redirected(Walker *walker, const Pending *pending)
{
    const uint64_t target = objects_resolve(walker, pending->address);
    if (blocks_span(walker->blocks, target)) {
        visit_pointer(walker, pending, target, true);
    } else {
        walker_static(walker, target);
    }
}

void objects_visit_pending(Walker *walker)
{
    while (walker->pending_count > 0 && walker->graph->faults == 0) {
        const Pending pending = walker->pending[--walker->pending_count];
        if (pending.kind == PENDING_FRAME) {
            frames_visit_frame(walker, pending);
        } else if (pending.kind == PENDING_CHUNK) {
            frames_visit_chunk(walker, pending);
        } else if (!visit_pointer(walker, &pending, pending.address, false)) {
            visit_redirected(walker, &pending);
        }
    }
}
