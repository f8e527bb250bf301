/* Finds what the registers and the C stack say of a Haskell thread that was running. */
#pragma once

#include "heap/image/image.h"

/* `address` is a capability's current thread. If it was running, it is added to the image's roots.
 * False only if it was running and its stack or its OS thread cannot be found. */
bool running_add(Image *image, const ProcessView *view, const Standstill *standstill,
                 uint64_t address);
