/* Who holds a heap at one moment: a tree in which each row stands for a crowd of like objects. It
 * has names and sizes, and nothing of what the objects contain. */
#pragma once

#include "base/text.h"

typedef enum {
    HOLDER_ROOT,
    HOLDER_THREAD,
    HOLDER_FRAME,
    HOLDER_CONSTANT,
    HOLDER_STABLE_POINTERS,
    HOLDER_WEAK_POINTERS,
    HOLDER_CONSTRUCTOR,
    HOLDER_THUNK,
    HOLDER_FUNCTION,
    HOLDER_VARIABLE,
    HOLDER_ARRAY,
    HOLDER_BYTES,
    HOLDER_COMPACT,
    HOLDER_SHARED, /* what several rows hold together, under the nearest row that holds them all */
    HOLDER_OTHER,
    HOLDER_KIND_COUNT,
} HolderKind;

enum { DEEPEST_HOLDER = 60 };

/* The key, title and label are always there; the other strings may be NULL. */
typedef struct {
    const char *key;    /* the same in another snapshot of the program */
    const char *title;  /* "125,869 thunks of observe.slowest" */
    const char *plain;  /* of code: the title without its name, "125,869 thunks" */
    const char *label;  /* "observe.slowest" */
    const char *binder; /* the label, if that is a name from the program; NULL for "thunk" */
    const char *module, *location;
    const char *made_in; /* of data: the function that built most of it */
    const char *made_in_module;
    const char *container; /* "Map", if the row is all the nodes of one or more of those */
    const char *element;   /* the label of the child that the title names as their elements */
    const char *via;       /* of what is shared: the title of one row that points to it */
    HolderKind kind;
    HolderKind
        linked_by; /* thunk or function, if most of the links pass through those; else root */
    uint32_t depth;
    bool near;          /* the label is only that of the nearest code that has a name */
    bool made_elements; /* `made_in` built the container's elements, rather than its nodes */
    bool holes;         /* it is the unused parts of pinned blocks */
    bool updates;       /* it is frames that wait to update the thunks which are being forced */
    uint64_t count;     /* of objects; or of threads, frames or variables */
    uint64_t links;     /* how many of those hang from another of them, as in a chain */
    uint64_t elements;  /* of the containers */
    uint64_t shown;     /* of ByteString and Text: how many bytes of their arrays they show */
    uint64_t finalized; /* how many of the objects have a finalizer */
    uint64_t own, inherited; /* inherited includes own */
} Holder;

/* The best source of names that a build has, from the worst. */
typedef enum {
    NAMING_CONSTRUCTORS,
    NAMING_SYMBOLS,
    NAMING_LINES,
    NAMING_COST_CENTRES,
    NAMING_INFO_TABLES,
    NAMING_COUNT,
} Naming;

typedef struct {
    GArray *rows; /* of Holder, in depth-first order, larger children first */
    uint64_t live, objects, threads;
    uint64_t chosen_from;     /* how many snapshots were taken, of which this is the fullest */
    double paused;            /* the seconds for which the process was stopped */
    uint64_t unreached;       /* bytes that have outlived a collection, and that no root leads to */
    uint64_t unread;          /* pointers into memory that is neither the heap nor the program */
    uint64_t late_finalizers; /* of dead objects, which run after the next major collection */
    Naming naming;

    GStringChunk *text;
} Holders;

/* What holds fewer bytes than this, in a heap of `live` bytes, gets no row of its own. */
static inline uint64_t holders_smallest_row(uint64_t live)
{
    return MAX(live / 10000, 1U);
}

Holders *holders_new(void);
Holders *holders_copy(const Holders *holders);
void holders_free(Holders *holders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Holders, holders_free)

/* Appends a copy of the row and of its strings. */
void holders_add(Holders *holders, Holder row);

static inline const Holder *holder_at(const Holders *holders, size_t row)
{
    return &g_array_index(holders->rows, Holder, row);
}

/* The index of the first row after `row` that is not its descendant, or else the row count. */
size_t holders_after(const Holders *holders, size_t row);

/* Whether the row is named after code, rather than after data. */
static inline bool holder_is_code(const Holder *row)
{
    return row->kind == HOLDER_THUNK || row->kind == HOLDER_FUNCTION || row->kind == HOLDER_FRAME ||
           row->kind == HOLDER_THREAD || row->kind == HOLDER_CONSTANT;
}

/* The module that the row's location is in. For data that is where it was made, and `module` where
 * its constructor is defined. */
static inline const char *holder_code_module(const Holder *row)
{
    return row->made_in != NULL ? row->made_in_module : row->module;
}

/* "Metrics.hs:15", from "src/Shop/Metrics.hs:15:7-31" or "src/Shop/Metrics.hs:(15,7)-(16,2)". The
 * caller frees it. */
char *holder_place(const char *location);

/* The names used in JSON. */
const char *holder_kind_name(HolderKind kind);
const char *naming_name(Naming naming);
