#include "heap/census.h"

#include "heap/copy/blocks.h"

static const char *type_name(ClosureType type)
{
    static const char *const NAMES[CLOSURE_TYPE_COUNT] = {
        [CLOSURE_SELECTOR] = "THUNK_SELECTOR",
        [CLOSURE_BCO] = "BCO",
        [CLOSURE_AP] = "AP",
        [CLOSURE_PAP] = "PAP",
        [CLOSURE_AP_STACK] = "AP_STACK",
        [CLOSURE_BLACKHOLE] = "BLACKHOLE",
        [CLOSURE_BLOCKING_QUEUE] = "BLOCKING_QUEUE",
        [CLOSURE_MVAR_CLEAN] = "MVAR_CLEAN",
        [CLOSURE_MVAR_DIRTY] = "MVAR_CLEAN",
        [CLOSURE_TVAR] = "TVAR",
        [CLOSURE_ARR_WORDS] = "ARR_WORDS",
        [CLOSURE_MUT_VAR_CLEAN] = "MUT_VAR_CLEAN",
        [CLOSURE_MUT_VAR_DIRTY] = "MUT_VAR_CLEAN",
        [CLOSURE_WEAK] = "WEAK",
        [CLOSURE_STACK] = "STACK",
        [CLOSURE_TREC_CHUNK] = "TREC_CHUNK",
        [CLOSURE_MUT_PRIM] = "MUT_PRIM",
        [CLOSURE_CONTINUATION] = "CONTINUATION",
    };
    if (is_thunk(type) || is_function(type)) {
        return is_thunk(type) ? "THUNK" : "FUN";
    }
    if (type >= CLOSURE_ARRAY && type <= CLOSURE_LAST_ARRAY) {
        return "MUT_ARR_PTRS_CLEAN";
    }
    if (type >= CLOSURE_SMALL_ARRAY && type <= CLOSURE_LAST_SMALL_ARRAY) {
        return "SMALL_MUT_ARR_PTRS_CLEAN";
    }
    return is_frame(type) ? "STACK" : text_or(NAMES[type], "PRIM");
}

static Bytes band_name(const Shapes *shapes, const Shape *shape)
{
    switch (shape->key.kind) {
    case SHAPE_PINNED:
    case SHAPE_HOLES:
        return bytes_of("ARR_WORDS");
    case SHAPE_THREAD:
        return bytes_of("TSO");
    case SHAPE_COMPACT:
        return bytes_of("COMPACT_NFDATA");
    case SHAPE_EVALUATING:
        return bytes_of("BLACKHOLE");
    default:
        return is_constructor(shape->table.type)
                   ? info_constructor(shapes->segments, shape->key.info, shapes->header)
                   : bytes_of(type_name(shape->table.type));
    }
}

void census_take(const Graph *graph, CensusFunction add, void *context)
{
    g_autofree uint64_t *words = g_new0(uint64_t, graph->shapes->all->len);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        words[graph->nodes[i].shape] += graph->nodes[i].words;
    }
    for (uint32_t i = 0; i < graph->shapes->all->len; i++) {
        if (words[i] > 0) {
            add(context, band_name(graph->shapes, shapes_at(graph->shapes, i)),
                words[i] * WORD_BYTES);
        }
    }
}
