/* The lines of a small text file that people edit. */
#pragma once

#include "base/text.h"

/* Splits text at LF, CR or CRLF into valid UTF-8 lines, without a byte-order mark or surrounding
 * white space. Free them with g_strfreev. */
char **lines_split(Bytes text);
