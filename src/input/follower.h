/* Reads a file that is still being written, a FIFO or standard input, and waits for more. */
#pragma once

#include "input/source.h"

enum { FOLLOWER_HEAD_BYTES = 3, FOLLOWER_TAIL_BYTES = 64 };

typedef struct {
    const char *path;
    /* Called before each read, and several times a second while `idle`. Returning false ends the
     * input there. */
    bool (*go_on)(void *context, bool idle);
    void *context;

    LiveState state; /* after LIVE_OVER, running out of bytes ends the input */
    /* Set if the input ended because the file began again with the same first bytes. A rotated file
     * that goes on with other bytes is read on. */
    bool restarted;

    int descriptor;
    bool regular;
    off_t offset, checked_size;
    uint8_t tail[FOLLOWER_TAIL_BYTES]; /* the last bytes read, by which a rewritten file is known */
    size_t tail_size;
    uint8_t head[FOLLOWER_HEAD_BYTES];
    size_t head_size;
} Follower;

/* Opens the file, waiting until it exists. The caller sets only the first three members. Returns
 * false, with errno set, if the file cannot be opened or go_on ended the wait. */
bool follower_open(Follower *follower);
void follower_close(Follower *follower);

/* A ReadFunction whose `context` is a Follower. */
ssize_t follower_read(void *context, uint8_t *buffer, size_t size);
