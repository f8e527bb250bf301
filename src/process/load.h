/* A shell command that gives a server work: it starts once the server listens, and the server is
 * stopped when it ends. */
#pragma once

#include "process/child.h"

typedef struct Load Load;

/* Begins to wait for `server`, or one of its descendants, to listen. The command's output goes to
 * our standard error. `interrupted` is as in a ChildPlan. */
Load *load_start(const char *command, Child *server, Brood *brood, const _Atomic bool *interrupted);

/* Call it after the server has gone, and before child_finish. Frees `load`. Returns NULL if the
 * command ran to its end and succeeded; otherwise what happened to the server, as in "was not
 * loaded, since …", which the caller frees. */
char *load_finish(Load *load);
