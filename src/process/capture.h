/* Keeps what a program prints in a file, up to a limit: its start and its end. */
#pragma once

#include "base/error.h"

typedef struct Capture Capture;

Capture *capture_new(const char *path, GError **error);
/* What the program is to write to. */
int capture_descriptor(const Capture *capture);
/* Takes what is still in the pipe, and completes the file. */
void capture_free(Capture *capture);
