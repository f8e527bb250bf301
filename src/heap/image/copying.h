/* Copies a process that is held still into an image, and finds its roots. */
#pragma once

#include "heap/image/image.h"

typedef enum {
    COPY_DONE,
    COPY_UNTIMELY,   /* the runtime was collecting, or between two states */
    COPY_NO_THREADS, /* it is starting or ending, or collecting */
    COPY_UNKNOWN_LAYOUT,
    COPY_UNREADABLE,
} CopyResult;

/* Updates the image's regions and block map; false if they cannot be read. If the process is not
 * held, the result is only an estimate. */
bool image_survey(Image *image, const ProcessView *view);

CopyResult image_copy(Image *image, const ProcessView *view, const Standstill *standstill);
