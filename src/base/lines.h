/* The lines of a small text file that people edit. */
#pragma once

#include "base/text.h"

/* Valid UTF-8 lines, whatever ends them, less any byte-order mark and surrounding white space. Free
 * with g_strfreev. */
char **lines_split(Bytes text);
