/* The sizes past which hp2chart refuses its input. docs/limits.md lists them for users. */
#pragma once

#include <stdint.h>

enum {
    LIMIT_LINE_BYTES = 256 * 1024, /* a line of a text input, or one event */
    LIMIT_LABEL_BYTES = 64 * 1024,
    LIMIT_BANDS = 500 * 1000,
    LIMIT_DEFINITIONS = 5 * 1000 * 1000, /* cost centres, or info tables */
    LIMIT_CENSUSES = 10 * 1000 * 1000,
    LIMIT_MARKERS = 10 * 1000 * 1000,
    LIMIT_NAME_BYTES = 512 * 1024 * 1024, /* all the names of one profile */
    LIMIT_CELLS = 100 * 1000 * 1000,      /* shown bands times censuses */
    LIMIT_SIDE_FILE_BYTES = 1024 * 1024 * 1024,
    LIMIT_PANELS = 36,
    LIMIT_PAGE_MIN_WIDTH = 160, /* px */
    LIMIT_PAGE_MIN_HEIGHT = 100,
    LIMIT_PAGE_SIDE = 16384, /* px of a page, and pixels of a PNG; cairo stops at 32767 */
    LIMIT_PIXELS = 100 * 1000 * 1000,
};

/* The largest total of one census, or of one counter over a run: 1 EiB. The sum of any two fits an
 * int64_t. */
#define LIMIT_TOTAL (UINT64_C(1) << 60)

/* The largest time, in nanoseconds: a little over nine years. */
#define LIMIT_TIME (UINT64_C(1) << 58)
