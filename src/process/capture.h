/* Keeps what a program prints in a file, up to a limit: its start and its end. */
#pragma once

#include "base/error.h"

typedef struct Capture Capture;

Capture *capture_new(const char *path, GError **error);
/* The descriptor to which the program's output should go. */
int capture_descriptor(const Capture *capture);
/* Reads what is still in the pipe, completes the file and frees the capture. */
void capture_free(Capture *capture);
