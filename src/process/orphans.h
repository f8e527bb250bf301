/* Keeps a child's own children from outliving the run, even those that left its process group.
 * These do nothing but on Linux. */
#pragma once

#include <stdbool.h>

/* Makes this process the parent of any descendant whose own parent ends. It declines, with false,
 * if there are children already, such as a shell's process substitution, which are not ours. */
bool orphans_adopt(void);
/* After that: kills and reaps every child of this process. */
void orphans_kill(void);
/* For a child, before exec. */
void orphans_die_with_parent(void);
