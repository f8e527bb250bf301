/* Asks a Haskell executable how it was built, without running its main. */
#pragma once

#include "base/error.h"
#include "process/brood.h"

typedef struct {
    char *name;     /* of its file, after which the runtime names its logs */
    char *path;     /* of that file; NULL for a `wrapper` */
    char *ghc;      /* "9.10.3" */
    char *built_in; /* the runtime options that it was linked with */
    bool closed;    /* it takes no runtime options, so `ghc` is NULL and its way is unknown */
    bool wrapper;   /* it is no Haskell program, but may start one; it is `closed` too */
    bool profiled, threaded;
    bool eventlog_way;    /* linked for logging, which matters only before GHC 9.4 */
    bool has_info_tables; /* it was built with -finfo-table-map */
} Program;

/* Asks the program words[0], which is looked up as a shell would. Returns NULL on failure, with an
 * error that says what to build or to pass instead. */
Program *program_ask(char **words, Brood *brood, GError **error);
/* As program_ask, but a script, a build tool or any other executable gives a `wrapper`. */
Program *program_ask_any(char **words, Brood *brood, GError **error);
/* Fails, and says how to rebuild it, if the program takes no runtime options (`closed`). */
bool program_check_open(const Program *program, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Looks up `key` in the runtime's reply to --info or --machine-readable, which is a Haskell list of
 * pairs of strings. NULL if it has no such key. The caller frees the result. */
char *program_reply_value(const char *reply, const char *key);
