/* The parts of the names that GHC prints. Results are static, or owned by `pool`. */
#pragma once

#include "profile/band.h"

/* "THUNK_1_0" for the "16" of an IPE event; the text itself if it is no known number. */
const char *ghc_closure_type(const char *number);

/* Whether the runtime uses this name for a kind of heap object. */
bool ghc_is_closure_type(const char *name);

/* A few words on a name of the runtime's own, such as ARR_WORDS or PINNED, or NULL. */
const char *ghc_explain(const char *name);

typedef enum { OBJECT_OTHER, OBJECT_THUNK, OBJECT_STACK, OBJECT_THREAD, OBJECT_BYTES } ObjectKind;

/* What the band's name says of the objects in it. */
ObjectKind ghc_object_kind(const Band *band);
/* The size in bytes of each object if the band is a ByteString constructor; otherwise 0. */
unsigned ghc_byte_string_bytes(const Band *band);

/* A copy of a key in which GHC's own modules have the names that they had before they were moved,
 * so that it is the same with every compiler. */
char *ghc_portable_key(const char *key);

/* The length of "Main.hs" in "Main.hs:12:1-9"; 0 if that is no real location. */
size_t ghc_file_length(const char *location);

/* The length of "Data.Map" in "Data.Map.Bin"; 0 if the name is not qualified. */
size_t ghc_module_length(const char *name);

/* Sets the package, module and label from "containers-0.7-inplace:Data.Map.Bin" or a shorter
 * form. The package loses its version and hash. */
void ghc_split_name(GStringChunk *pool, const char *name, Band *band);

/* "sat" for "sat_s4AT": the name less the suffix that changes with every build. */
const char *ghc_drop_unique(GStringChunk *pool, const char *name);

/* Sets the location and file if `location` is a real one. Returns "Main.hs:12" or NULL. */
const char *ghc_set_location(GStringChunk *pool, const char *location, Band *band);

/* The name after the "(123)" that numbers a stack or retainer set; `label` if there is none. */
const char *ghc_skip_id(const char *label);

/* Titles a band whose label has the marks of lambdas: "main.\.\" is "lambda in main". */
void ghc_title_lambda(GStringChunk *pool, Band *band);
