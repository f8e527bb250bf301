/* What a program's file shows of it, without running it. */
#pragma once

#include "base/text.h"

/* Whether these bytes of an executable have GHC's runtime, or name it as a library. */
bool executable_is_haskell(Bytes file);

typedef struct {
    bool haskell;
    unsigned major, minor; /* of the GHC that built it; 0 if the file does not say */
    int64_t modified;      /* Unix time, in seconds */
} Executable;

/* All is zero if the file cannot be read. */
Executable executable_read(const char *path);

typedef enum {
    TOOL_NONE,
    TOOL_DRIVER,   /* it builds programs and then runs them, as cabal does */
    TOOL_COMPILER, /* it and all that it starts only build */
    TOOL_HELPER,   /* a driver may start it, though a user's own program could have its name */
} BuildTool;

/* The part that a file of this name plays in building Haskell. These tools are Haskell programs
 * themselves, and must not be taken for the user's. */
BuildTool executable_build_tool(const char *name);
