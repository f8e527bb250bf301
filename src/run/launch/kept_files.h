/* The files that runs of a program leave, in the folder that keeps them. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* Moves an earlier run's files, which are `stem` with some ending, to the folder "previous" beside
 * them. */
bool kept_files_set_aside(const char *stem, GError **error);

/* Some runtimes can write NAME.hp only in the current directory. While this is held, that name is a
 * link to where the file belongs, and a file that had it is safe under another. */
typedef struct Diversion Diversion;

Diversion *diversion_begin(const char *name, const char *target, GError **error);
/* Waits until the runtime has opened the file or is gone, and puts things back. `gone` is NULL if
 * it never started. */
void diversion_end(Diversion *diversion, const _Atomic bool *gone);
