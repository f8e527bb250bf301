/* The file of --colors: lines of "#rrggbb KEY", comments and blanks. It is only ever added to, so
 * that the user's own comments and line ends stay. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "chart/scene/colour.h"

typedef void (*TakeColour)(void *context, const char *key, Colour colour);

/* Calls `take` for each colour. Returns the text to append to, or NULL if a line is wrong. */
GString *colours_file_parse(Bytes text, TakeColour take, void *context, GError **error);
void colours_file_append(GString *text, const char *key, Colour colour);
