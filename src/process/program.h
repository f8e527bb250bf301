/* Asks a Haskell executable how it was built, without running its main. */
#pragma once

#include "base/error.h"
#include "process/brood.h"

typedef struct {
    char *name;     /* of its file, after which the runtime names its logs */
    char *ghc;      /* "9.10.3" */
    char *built_in; /* the runtime options that it was linked with */
    bool closed;    /* it takes no runtime options, so all below is unknown, and `ghc` is NULL */
    bool profiled, threaded;
    bool eventlog_way;    /* linked for logging, which matters only before GHC 9.4 */
    bool has_info_tables; /* as far as its symbols tell */
} Program;

/* The first of the command's `words` is looked up as a shell would. An error says what to build or
 * to pass instead. */
Program *program_ask(char **words, Brood *brood, GError **error);
/* Fails, and says what to build, if the program is closed. */
bool program_check_open(const Program *program, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Looks up `key` in the runtime's reply to --info or --machine-readable, which is a Haskell list of
 * pairs of strings. NULL if it has no such key. The caller frees the result. */
char *program_reply_value(const char *reply, const char *key);
