/* What the info table of a Haskell object or stack frame says. The table lies just before the code
 * to which the object's first word points. All this is the same from GHC 8.10 to 9.10. */
#pragma once

#include "heap/copy/segments.h"

/* The runtime's own numbers. */
typedef enum {
    CLOSURE_INVALID,
    CLOSURE_CONSTR = 1,
    CLOSURE_CONSTR_NOCAF = 7,
    CLOSURE_FUN,
    CLOSURE_FUN_STATIC = 14,
    CLOSURE_THUNK,
    CLOSURE_THUNK_STATIC = 21,
    CLOSURE_SELECTOR,
    CLOSURE_BCO,
    CLOSURE_AP,
    CLOSURE_PAP,
    CLOSURE_AP_STACK,
    CLOSURE_IND,
    CLOSURE_IND_STATIC,
    CLOSURE_RET_BCO,
    CLOSURE_RET_SMALL,
    CLOSURE_RET_BIG,
    CLOSURE_RET_FUN,
    CLOSURE_UPDATE_FRAME,
    CLOSURE_CATCH_FRAME,
    CLOSURE_UNDERFLOW_FRAME,
    CLOSURE_STOP_FRAME,
    CLOSURE_BLOCKING_QUEUE,
    CLOSURE_BLACKHOLE,
    CLOSURE_MVAR_CLEAN,
    CLOSURE_MVAR_DIRTY,
    CLOSURE_TVAR,
    CLOSURE_ARR_WORDS,
    CLOSURE_ARRAY,
    CLOSURE_LAST_ARRAY = 46,
    CLOSURE_MUT_VAR_CLEAN,
    CLOSURE_MUT_VAR_DIRTY,
    CLOSURE_WEAK,
    CLOSURE_PRIM,
    CLOSURE_MUT_PRIM,
    CLOSURE_TSO,
    CLOSURE_STACK,
    CLOSURE_TREC_CHUNK,
    CLOSURE_ATOMICALLY_FRAME,
    CLOSURE_CATCH_RETRY_FRAME,
    CLOSURE_CATCH_STM_FRAME,
    CLOSURE_WHITEHOLE,
    CLOSURE_SMALL_ARRAY,
    CLOSURE_LAST_SMALL_ARRAY = 62,
    CLOSURE_COMPACT,
    CLOSURE_CONTINUATION,
    CLOSURE_TYPE_COUNT,
} ClosureType;

/* The words before an object's payload. A profiled build adds two, the first of which points to the
 * cost-centre stack. */
enum { PLAIN_HEADER = 1, PROFILED_HEADER = 3 };

/* A pointer has a tag in its low bits if it is known to point at a value. */
enum { TAG_MASK = 7 };

static inline uint64_t untagged(uint64_t pointer)
{
    return pointer & ~(uint64_t)TAG_MASK;
}

static inline bool is_constructor(ClosureType type)
{
    return type >= CLOSURE_CONSTR && type <= CLOSURE_CONSTR_NOCAF;
}

static inline bool is_function(ClosureType type)
{
    return type >= CLOSURE_FUN && type <= CLOSURE_FUN_STATIC;
}

static inline bool is_thunk(ClosureType type)
{
    return type >= CLOSURE_THUNK && type <= CLOSURE_THUNK_STATIC;
}

static inline bool is_frame(ClosureType type)
{
    return (type >= CLOSURE_RET_BCO && type <= CLOSURE_STOP_FRAME) ||
           (type >= CLOSURE_ATOMICALLY_FRAME && type <= CLOSURE_CATCH_STM_FRAME);
}

/* Which of a row of words are pointers. A bit is set for each word that is not one. */
typedef struct {
    uint64_t words;
    uint64_t bits;
    const uint8_t *long_bits; /* in place of `bits`, if not NULL */
} Bitmap;

static inline bool bitmap_is_pointer(const Bitmap *bitmap, uint64_t word)
{
    const uint64_t bit = bitmap->long_bits != NULL
                             ? (uint64_t)bitmap->long_bits[word / 8] >> word % 8
                             : bitmap->bits >> word % 64;
    return (bit & 1) == 0;
}

typedef struct {
    ClosureType type;
    uint32_t pointers,
        others; /* payload words of each kind. For a selector, `pointers` is the field index */
    uint64_t references; /* the static closure that lists what its code may use; 0 for none */
    Bitmap bitmap;       /* of a frame's payload, or a function's arguments */
} InfoTable;

/* The info pointer of the table that begins at `start`, which is how a log refers to it. */
uint64_t info_of_table(uint64_t start, unsigned header);
/* CLOSURE_INVALID if `info` points to no info table. */
ClosureType info_type(const Segments *segments, uint64_t info);
InfoTable info_table_read(const Segments *segments, uint64_t info, unsigned header);

/* "containers-0.7:Data.Map.Internal.Bin", for a constructor's table. */
Bytes info_constructor(const Segments *segments, uint64_t info, unsigned header);
/* Only for a profiled build: the object's type, and its name, such as "<Main.sat_s1x>". */
Bytes info_profiled_type(const Segments *segments, uint64_t info);
Bytes info_profiled_name(const Segments *segments, uint64_t info);
