/* What a piece of Haskell code is called in its source. */
#pragma once

#include "profile/holders.h"

/* Any of the strings may be NULL. */
typedef struct {
    const char *binder, *module, *location;
    bool near; /* the binder is a neighbour's */
    Naming source;
} CodeName;

/* A binder as its author wrote it: "$wgo1" gives "go". NULL for a name that the compiler made up.
 */
const char *binder_tidy(GStringChunk *pool, const char *binder);

/* Decodes a symbol such as "shopzm0zi1_ShopziApp_zdwrender_info". The result is empty unless the
 * symbol has GHC's form. */
CodeName code_name_of_symbol(GStringChunk *pool, const char *symbol);
