/* Bytes in order from a file or pipe, with gzip and zstd undone. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <sys/types.h>

/* As read(2): the count read, 0 at the end, or -1 with errno set. */
typedef ssize_t (*ReadFunction)(void *context, uint8_t *buffer, size_t size);

/* Whether a read would now have to wait. */
typedef bool (*IdleFunction)(void *context);

typedef enum {
    STREAM_SOUND,
    STREAM_CUT,     /* compressed data ends inside a frame */
    STREAM_CORRUPT, /* compressed data cannot be decoded, or fails its checksum */
    STREAM_FAILED,  /* the system could not read */
} StreamHealth;

typedef struct Stream Stream;

/* `idle` may be NULL. */
Stream *stream_new(ReadFunction read, IdleFunction idle, void *context);
void stream_free(Stream *stream);

/* Reads up to `size` bytes, fewer if the stream ends or its writer is idle. Returns the count,
 * which is 0 only at the end. */
size_t stream_fill(Stream *stream, uint8_t *buffer, size_t size);

/* Whether its first bytes have been read, and showed no compression. */
bool stream_is_plain(const Stream *stream);
bool stream_ended(const Stream *stream);
/* Why the stream ended. Unless it is sound, *reason is a static description. */
StreamHealth stream_health(const Stream *stream, const char **reason);
