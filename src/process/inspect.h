/* What Linux tells of a running process without stopping it. Each function gives NULL, false or 0
 * if the process is gone, and on other systems. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The path of the file that it runs. The caller frees it. */
char *inspect_executable(uint32_t pid);
/* A path by which we can open that file, even if it is in another root. The caller frees it. */
char *inspect_executable_link(uint32_t pid);
/* A path by which we can open its working directory. The caller frees it. */
char *inspect_directory(uint32_t pid);

/* Whether it has a TCP or Unix socket that accepts connections. */
bool inspect_listens(uint32_t pid);

/* The CPU time of all its threads, much finer than a ProcessEntry's. */
double inspect_cpu_seconds(uint32_t pid);

/* Resident bytes that no file backs. */
typedef struct {
    uint64_t inside, outside;
} ResidentSplit;

/* Divides that memory at the `size` bytes from the address `start`. */
ResidentSplit inspect_resident(uint32_t pid, uint64_t start, uint64_t size);
