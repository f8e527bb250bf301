/* Finds what the registers and the C stack say of a Haskell thread that was running. */
#pragma once

#include "heap/image/image.h"

/* `address` is what a capability gives as its current thread. If that thread was running, it is
 * added to the image's roots. False if no thread of the system could be matched with it. */
bool running_add(Image *image, const ProcessView *view, const Standstill *standstill,
                 uint64_t address);
