#include "heap/fold/runtime_sorts.h"

#define GENERIC(of_kind, singular, plural)                                                         \
    {                                                                                              \
        of_kind, .one = (singular), .many = (plural), .generic = true                              \
    }
#define NAMED(of_kind, singular, plural)                                                           \
    {                                                                                              \
        of_kind, .one = (singular), .many = (plural)                                               \
    }

static const Sort IO_REF = GENERIC(HOLDER_VARIABLE, "IORef", "IORefs");
static const Sort M_VAR = GENERIC(HOLDER_VARIABLE, "MVar", "MVars");
static const Sort T_VAR = GENERIC(HOLDER_VARIABLE, "TVar", "TVars");
static const Sort UNDER_EVALUATION =
    GENERIC(HOLDER_OTHER, "thunk under evaluation", "thunks under evaluation");

static const Sort BY_SHAPE_KIND[] = {
    [SHAPE_PINNED] = GENERIC(HOLDER_BYTES, "pinned byte array", "pinned byte arrays"),
    [SHAPE_HOLES] = {HOLDER_OTHER, .one = "holes in a pinned block", .many = "pinned blocks' holes",
                     .generic = true, .holes = true},
    [SHAPE_ROOT] = GENERIC(HOLDER_ROOT, "the heap", "the heap"),
    [SHAPE_THREAD] = NAMED(HOLDER_THREAD, "thread", "threads"),
    [SHAPE_REGISTERS] = NAMED(HOLDER_FRAME, "running call", "running calls"),
    [SHAPE_CONSTANT] = NAMED(HOLDER_CONSTANT, "top-level constant", "top-level constants"),
    [SHAPE_STABLE_POINTERS] = GENERIC(HOLDER_STABLE_POINTERS, "stable pointers", "stable pointers"),
    [SHAPE_WEAK_POINTERS] = GENERIC(HOLDER_WEAK_POINTERS, "weak pointers and finalizers",
                                    "weak pointers and finalizers"),
    [SHAPE_COMPACT] = GENERIC(HOLDER_COMPACT, "compact region", "compact regions"),
};

static const char *const THREAD_STATES[] = {
    [THREAD_READY] = "running",
    [THREAD_AWAITS_MVAR] = "waiting on an MVar",
    [THREAD_AWAITS_THUNK] = "waiting on a thunk",
    [THREAD_AWAITS_IO] = "waiting for I/O",
    [THREAD_SLEEPS] = "asleep",
    [THREAD_AWAITS_STM] = "waiting in STM",
    [THREAD_IN_FOREIGN_CALL] = "in a foreign call",
    [THREAD_THROWS] = "waiting to throw",
    [THREAD_FINISHED] = "that finished",
};

static Sort sort_of_frame(ClosureType type)
{
    if (type == CLOSURE_UPDATE_FRAME) {
        return (Sort){HOLDER_FRAME, .one = "update frame", .many = "update frames", .generic = true,
                      .updates = true};
    }
    if (type == CLOSURE_CATCH_FRAME) {
        return (Sort)GENERIC(HOLDER_FRAME, "exception handler", "exception handlers");
    }
    if (type >= CLOSURE_ATOMICALLY_FRAME) {
        return (Sort)GENERIC(HOLDER_FRAME, "STM frame", "STM frames");
    }
    return (Sort)NAMED(HOLDER_FRAME, "stack frame", "stack frames");
}

static Sort sort_of_primitive(ClosureType type)
{
    switch (type) {
    case CLOSURE_MUT_VAR_CLEAN:
    case CLOSURE_MUT_VAR_DIRTY:
        return IO_REF;
    case CLOSURE_MVAR_CLEAN:
    case CLOSURE_MVAR_DIRTY:
        return M_VAR;
    case CLOSURE_TVAR:
        return T_VAR;
    case CLOSURE_ARR_WORDS:
        return (Sort)GENERIC(HOLDER_BYTES, "byte array", "byte arrays");
    case CLOSURE_SELECTOR:
        return (Sort)GENERIC(HOLDER_THUNK, "selector thunk", "selector thunks");
    case CLOSURE_AP:
    case CLOSURE_AP_STACK:
        return (Sort)GENERIC(HOLDER_THUNK, "suspended call", "suspended calls");
    case CLOSURE_PAP:
        return (Sort)GENERIC(HOLDER_FUNCTION, "partial application", "partial applications");
    case CLOSURE_BCO:
        return (Sort)GENERIC(HOLDER_FUNCTION, "interpreted function", "interpreted functions");
    case CLOSURE_CONTINUATION:
        return (Sort)GENERIC(HOLDER_FUNCTION, "continuation", "continuations");
    case CLOSURE_BLACKHOLE:
        return UNDER_EVALUATION;
    case CLOSURE_WEAK:
        return (Sort)GENERIC(HOLDER_OTHER, "weak pointer", "weak pointers");
    case CLOSURE_TREC_CHUNK:
        return (Sort)GENERIC(HOLDER_OTHER, "transaction log", "transaction logs");
    case CLOSURE_STACK:
        return (Sort)GENERIC(HOLDER_OTHER, "stack chunk", "stack chunks");
    default:
        return (Sort)GENERIC(HOLDER_OTHER, "object of the runtime's", "objects of the runtime's");
    }
}

Sort runtime_sort(const Shape *shape)
{
    const ClosureType type = shape->table.type;
    if (shape->key.kind == SHAPE_EVALUATING) {
        return UNDER_EVALUATION;
    }
    if (shape->key.kind != SHAPE_OBJECT) {
        Sort sort = BY_SHAPE_KIND[shape->key.kind];
        sort.state = shape->key.kind == SHAPE_THREAD ? THREAD_STATES[shape->state] : NULL;
        return sort;
    }
    if (is_thunk(type)) {
        return (Sort)NAMED(HOLDER_THUNK, "thunk", "thunks");
    }
    if (is_function(type)) {
        return (Sort)NAMED(HOLDER_FUNCTION, "closure", "closures");
    }
    if ((type >= CLOSURE_ARRAY && type <= CLOSURE_LAST_ARRAY) ||
        (type >= CLOSURE_SMALL_ARRAY && type <= CLOSURE_LAST_SMALL_ARRAY)) {
        return (Sort)GENERIC(HOLDER_ARRAY, "array", "arrays");
    }
    return is_frame(type) ? sort_of_frame(type) : sort_of_primitive(type);
}

const Sort *runtime_sort_in_box(const char *module, const char *constructor)
{
    if (!g_str_has_prefix(module, "GHC.")) {
        return NULL;
    }
    if (g_str_equal(constructor, "STRef")) {
        return &IO_REF;
    }
    if (g_str_equal(constructor, "MVar")) {
        return &M_VAR;
    }
    return g_str_equal(constructor, "TVar") ? &T_VAR : NULL;
}
