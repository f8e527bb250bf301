/* Reads the command line. */
#pragma once

#include "cli/settings.h"

/* The settings borrow from `argv`. A failure is an ERROR_USAGE. */
Settings *options_parse(int argc, char **argv, GError **error);
