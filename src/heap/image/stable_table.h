/* Finds the runtime's table of stable pointers by what it holds, since a program may have no
 * symbols. */
#pragma once

#include "heap/image/image.h"

/* `variables` are the words of the runtime's static variables, one of which points to the table.
 * Adds its entries to the image's roots. False if there is no such table. */
bool stable_table_read(Image *image, const ProcessView *view, const GArray *variables);
