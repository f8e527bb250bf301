/* Some runtimes can write NAME.hp only in the current directory. While a diversion is held, that
 * name is a link to where the file belongs, and a file that had the name is safe under another.
 *
 * A process of its own makes the change and undoes it, so it is undone even if we are killed. */
#pragma once

#include "base/error.h"

typedef struct Diversion Diversion;

Diversion *diversion_begin(const char *name, const char *target, GError **error);
/* Waits until the target file exists or *gone is true, then undoes the diversion and frees it.
 * `gone` is NULL if the program never started. */
void diversion_end(Diversion *diversion, const _Atomic bool *gone);
