#include "heap/fold/crowds.h"

#include "heap/copy/blocks.h"
#include "heap/graph/dominators.h"

#include <string.h>

enum { MOST_CROWDS = 1 << 19, RECENT_ROUTES = 1 << 12 };
/* A bit set in RouteKey.from when several crowds share the node. */
enum { SHARED_ROUTE = 1 << 30 };

/* All that decides a node's crowd. */
typedef struct {
    uint32_t holder; /* the crowd that holds it */
    uint32_t from;   /* the shape that points to it */
    uint32_t slot, shape;
} RouteKey;

/* Totals for the nodes that have the same RouteKey. */
typedef struct {
    RouteKey key;
    Crowd *crowd;
    bool enters; /* its nodes are pointed to from outside `crowd` */
    bool links;  /* they are held by `crowd` or from below it */
    uint64_t count, words, characters, finalized;
} Route;

typedef struct {
    const Crowd *parent;
    const Sort *from, *sort;
    uint64_t slot;
} ChildKey;

typedef struct {
    const Graph *graph;
    const Sorts *sorts;
    const Predecessors *predecessors;
    const uint32_t *dominators;
    uint32_t *crowd_of; /* by node: one more than the id of its crowd; 0 until it has one */
    GPtrArray *crowds;
    GHashTable *children, *routes;
    GPtrArray *routes_in_order;
    Route *recent[RECENT_ROUTES];
} Gatherer;

static guint hash_route(const void *pointer)
{
    const RouteKey *key = pointer;
    const uint32_t mixed = key->holder * 0x9e3779b1U + key->from * 0x85ebca6bU +
                           key->shape * 0xc2b2ae35U + key->slot * 0x27d4eb2fU;
    return mixed ^ mixed >> 15;
}

static gboolean routes_equal(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(RouteKey)) == 0;
}

static guint hash_child(const void *pointer)
{
    const ChildKey *key = pointer;
    return key->parent->id * 0x9e3779b1U + g_direct_hash(key->sort) * 31 +
           g_direct_hash(key->from) + (guint)key->slot;
}

static gboolean children_equal(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(ChildKey)) == 0;
}

static void crowd_free(void *pointer)
{
    Crowd *crowd = pointer;
    g_clear_pointer(&crowd->children, g_ptr_array_unref);
    g_free(crowd);
}

static Crowd *add_crowd(Gatherer *gatherer, Crowd *parent, const Sort *sort, uint32_t slot)
{
    Crowd *crowd = g_new0(Crowd, 1);
    *crowd = (Crowd){sort, parent, .id = gatherer->crowds->len, .slot = slot};
    g_ptr_array_add(gatherer->crowds, crowd);
    if (parent != NULL) {
        crowd->depth = parent->depth + 1;
        if (parent->children == NULL) {
            parent->children = g_ptr_array_new();
        }
        g_ptr_array_add(parent->children, crowd);
    }
    return crowd;
}

/* Finds or adds a child crowd. Returns `parent` instead of adding one past DEEPEST_HOLDER or
 * MOST_CROWDS. */
static Crowd *child_of(Gatherer *gatherer, Crowd *parent, const Sort *from, uint32_t slot,
                       const Sort *sort)
{
    const ChildKey key = {parent, from, sort, slot};
    Crowd *child = g_hash_table_lookup(gatherer->children, &key);
    if (child != NULL) {
        return child;
    }
    if (parent->depth + 1 >= DEEPEST_HOLDER || gatherer->crowds->len >= MOST_CROWDS) {
        return parent;
    }
    child = add_crowd(gatherer, parent, sort, slot);
    g_hash_table_insert(gatherer->children, g_memdup2(&key, sizeof key), child);
    return child;
}

static bool continues(const Crowd *crowd, const Reading *from, uint32_t slot, const Sort *sort)
{
    const Container *container = crowd->sort->container;
    if (container == NULL) {
        return sort == crowd->sort && (sort->kind != HOLDER_VARIABLE || !from->counts);
    }
    if (from->part == NULL) {
        return sort == crowd->sort ||
               (sort->kind == HOLDER_THUNK && from->sort->kind == HOLDER_THUNK);
    }
    return (from->part->spine >> MIN(slot, 7U) & 1) != 0 &&
           (sort == crowd->sort || sort->kind == from->part->through);
}

static bool is_thunk_on_stack(const Crowd *crowd)
{
    return crowd->sort->kind == HOLDER_THUNK && crowd->parent != NULL &&
           crowd->parent->sort->kind == HOLDER_FRAME;
}

/* The nearest crowd of this sort at or above `holder`, where a recursive structure began; or NULL.
 * A generic sort counts only if it occurs twice on that path. A thunk on a stack is no turn of what
 * lies in a container below it: it is work in progress, which may hold any of the program's data.
 */
static Crowd *earlier_turn(Crowd *holder, const Sort *sort)
{
    Crowd *nearest = NULL;
    bool in_container = false;
    for (Crowd *above = holder; above != NULL; above = above->parent) {
        if (in_container && is_thunk_on_stack(above)) {
            continue;
        }
        in_container = in_container || above->sort->container != NULL;
        if (above->sort == sort && (!sort->generic || nearest != NULL)) {
            return sort->generic ? nearest : above;
        }
        if (above->sort == sort) {
            nearest = above;
        }
    }
    return NULL;
}

/* True if each pointer slot of `from` gets a child crowd of its own. False for arrays, stacks,
 * roots, and container nodes with no single element field, such as a Seq's. */
static bool slots_differ(const Reading *from)
{
    const HolderKind kind = from->sort->kind;
    return from->part != NULL ? from->part->value < LAST_SLOT
                              : kind == HOLDER_CONSTRUCTOR || kind == HOLDER_FUNCTION ||
                                    kind == HOLDER_THUNK || kind == HOLDER_FRAME;
}

static void choose_crowd(Gatherer *gatherer, Route *route, const Crowd *via)
{
    const RouteKey *key = &route->key;
    const Reading *from = &gatherer->sorts->of_shape[key->from & (SHARED_ROUTE - 1)];
    const Sort *sort = gatherer->sorts->of_shape[key->shape].sort;
    const uint32_t slot = slots_differ(from) ? key->slot : 0;
    Crowd *holder = gatherer->crowds->pdata[key->holder];
    const bool shared = (key->from & SHARED_ROUTE) != 0;
    if (!shared && continues(holder, from, key->slot, sort)) {
        route->crowd = holder;
        route->links = true;
        return;
    }
    route->enters = true;
    route->crowd = earlier_turn(holder, sort);
    route->links = route->crowd != NULL;
    if (route->crowd == NULL && shared) {
        Crowd *group = holder->sort == gatherer->sorts->shared
                           ? holder
                           : child_of(gatherer, holder, NULL, 0, gatherer->sorts->shared);
        route->crowd = child_of(gatherer, group, from->sort, slot, sort);
        if (route->crowd->via == NULL && route->crowd != group) {
            route->crowd->via = via;
        }
    } else if (route->crowd == NULL) {
        route->crowd = child_of(gatherer, holder, NULL, slot, sort);
        route->crowd->is_value |=
            from->part != NULL && (!slots_differ(from) || slot == from->part->value);
    }
}

static Crowd *crowd_of(const Gatherer *gatherer, uint32_t node)
{
    return gatherer->crowds->pdata[gatherer->crowd_of[node] - 1];
}

static Route *find_route(Gatherer *gatherer, RouteKey key, uint32_t from)
{
    Route **recent = &gatherer->recent[hash_route(&key) % RECENT_ROUTES];
    if (*recent == NULL || !routes_equal(*recent, &key)) {
        *recent = g_hash_table_lookup(gatherer->routes, &key);
    }
    if (*recent == NULL) {
        *recent = g_new0(Route, 1);
        (*recent)->key = key;
        choose_crowd(gatherer, *recent, crowd_of(gatherer, from));
        g_hash_table_add(gatherer->routes, *recent);
        g_ptr_array_add(gatherer->routes_in_order, *recent);
    }
    return *recent;
}

static const Crowd *common_holder(const Crowd *left, const Crowd *right)
{
    while (left != right) {
        if (left->depth >= right->depth) {
            left = left->parent;
        } else {
            right = right->parent;
        }
    }
    return left;
}

/* The route of a node with several pointers to it, whose holder is the common ancestor of their
 * crowds. A pointer from a node with no crowd yet closes a cycle, so the dominator's crowd is used
 * for it. */
static Route *route_of_shared(Gatherer *gatherer, uint32_t number)
{
    const Graph *graph = gatherer->graph;
    const uint32_t *first = gatherer->predecessors->first.data,
                   *next = gatherer->predecessors->next.data;
    const Node *node = &graph->nodes[number];
    const Crowd *holder = crowd_of(gatherer, node->parent);
    Edge highest = {node->parent, number, node->slot};
    for (uint32_t each = first[number]; each != 0; each = next[each - 1]) {
        const Edge *edge = &graph->edges[each - 1];
        const bool placed = gatherer->crowd_of[edge->from] != 0;
        const Crowd *other = crowd_of(gatherer, placed ? edge->from : gatherer->dominators[number]);
        holder = common_holder(holder, other);
        if (placed && other->depth < crowd_of(gatherer, highest.from)->depth) {
            highest = *edge;
        }
    }
    const uint32_t mark = crowd_of(gatherer, highest.from) == holder ? 0 : SHARED_ROUTE;
    return find_route(
        gatherer,
        (RouteKey){holder->id, graph->nodes[highest.from].shape | mark, highest.slot, node->shape},
        highest.from);
}

static void place_node(Gatherer *gatherer, uint32_t number)
{
    const Node *nodes = gatherer->graph->nodes, *node = &nodes[number];
    const uint32_t *first = gatherer->predecessors->first.data;
    Route *route = first[number] != 0
                       ? route_of_shared(gatherer, number)
                       : find_route(gatherer,
                                    (RouteKey){gatherer->crowd_of[node->parent] - 1,
                                               nodes[node->parent].shape, node->slot, node->shape},
                                    node->parent);
    gatherer->crowd_of[number] = route->crowd->id + 1;
    route->count += node->words > 0;
    route->words += node->words;
    route->characters += (node->flags & NODE_HOLDS_CHAR) != 0;
    route->finalized += (node->flags & NODE_FINALIZED) != 0;
}

static void add_route(const Route *route, const Sorts *sorts)
{
    const Reading *reading = &sorts->of_shape[route->key.shape];
    const HolderKind from = sorts->of_shape[route->key.from & (SHARED_ROUTE - 1)].sort->kind;
    Crowd *crowd = route->crowd;
    const uint64_t bytes = route->words * WORD_BYTES;
    crowd->count += reading->counts ? route->count : 0;
    crowd->entries += route->enters ? route->count : 0;
    crowd->links += route->links ? route->count : 0;
    crowd->lazy_links += route->links && from == HOLDER_THUNK ? route->count : 0;
    crowd->closure_links += route->links && from == HOLDER_FUNCTION ? route->count : 0;
    crowd->elements += reading->part != NULL ? reading->part->elements * route->count : 0;
    crowd->characters += route->characters;
    crowd->finalized += route->finalized;
    crowd->own += bytes;
    if (reading->sort == crowd->sort && bytes >= crowd->commonest_bytes) {
        crowd->commonest = reading;
        crowd->commonest_bytes = bytes;
    }
}

static void add_to_maker(const Route *route, const Sorts *sorts)
{
    Crowd *crowd = route->crowd;
    if (crowd->commonest != NULL && g_strcmp0(sorts->of_shape[route->key.shape].maker.binder,
                                              crowd->commonest->maker.binder) == 0) {
        crowd->maker_bytes += route->words * WORD_BYTES;
    }
}

static void add_up(const Gatherer *gatherer)
{
    for (guint i = 0; i < gatherer->routes_in_order->len; i++) {
        add_route(gatherer->routes_in_order->pdata[i], gatherer->sorts);
    }
    for (guint i = 0; i < gatherer->routes_in_order->len; i++) {
        add_to_maker(gatherer->routes_in_order->pdata[i], gatherer->sorts);
    }
    for (guint i = 0; i < gatherer->graph->slices->len; i++) {
        const Slice slice = g_array_index(gatherer->graph->slices, Slice, i);
        crowd_of(gatherer, slice.node)->shown += slice.bytes;
    }
    for (guint i = gatherer->crowds->len; i > 0; i--) {
        Crowd *crowd = gatherer->crowds->pdata[i - 1];
        crowd->inherited += crowd->own;
        if (crowd->parent != NULL) {
            crowd->parent->inherited += crowd->inherited;
        }
    }
}

GPtrArray *crowds_gather(const Graph *graph, const Sorts *sorts)
{
    g_auto(Predecessors) predecessors = {0};
    if (!predecessors_list(graph, &predecessors)) {
        return NULL;
    }
    g_auto(Slab) dominators = dominators_find(graph, &predecessors);
    g_auto(Slab) order = graph_in_order(graph);
    g_auto(Slab) crowd_numbers = slab_new(graph->node_count, sizeof(uint32_t));
    if (dominators.data == NULL || order.data == NULL || crowd_numbers.data == NULL) {
        return NULL;
    }
    g_autoptr(GHashTable) children =
        g_hash_table_new_full(hash_child, children_equal, g_free, NULL);
    g_autoptr(GHashTable) routes = g_hash_table_new(hash_route, routes_equal);
    g_autoptr(GPtrArray) routes_in_order = g_ptr_array_new_with_free_func(g_free);
    Gatherer gatherer = {graph,
                         sorts,
                         &predecessors,
                         dominators.data,
                         crowd_numbers.data,
                         g_ptr_array_new_with_free_func(crowd_free),
                         children,
                         routes,
                         routes_in_order,
                         {NULL}};
    gatherer.crowd_of[0] = add_crowd(&gatherer, NULL, sorts->of_shape[0].sort, 0)->id + 1;
    for (uint32_t i = 1; i < graph->node_count; i++) {
        place_node(&gatherer, ((const uint32_t *)order.data)[i]);
    }
    add_up(&gatherer);
    return gatherer.crowds;
}
