/* A window of fixed size that slides over a stream. A plain file is read where the window is, and
 * so can be divided among several sources. For a pipe or a compressed file, a second thread reads
 * ahead of the consumer. Files are never mapped, so one that shrinks meanwhile merely ends early.
 */
#pragma once

#include "base/limits.h"
#include "base/text.h"
#include "input/stream.h"

#include <stdatomic.h>

enum {
    SOURCE_MAX_PEEK = LIMIT_LINE_BYTES + 64,
    SOURCE_CHUNK_BYTES = 256 * 1024,
};

/* Prefetches well ahead of `at`, since the window is larger than the nearest cache. The address
 * need not be valid. */
static inline void source_prefetch(const uint8_t *at)
{
    enum { AHEAD = 2048 };
    __builtin_prefetch(
        (const void *)((uintptr_t)at + AHEAD)); /* NOLINT(performance-no-int-to-ptr) */
}

typedef struct Source Source;

/* "-" is standard input. Bytes read from the file are added to *progress, if that is not NULL. */
Source *source_open(const char *path, _Atomic uint64_t *progress, GError **error);

/* `chunk_bytes` is how far the window slides at a time; it never affects what a reader sees. */
Source *source_new(ReadFunction read, void *context, size_t chunk_bytes);

/* How the reading of a source may be shared among threads. */
typedef struct {
    unsigned threads;
    uint64_t part_bytes; /* about how much each takes at a time; 0 to have that chosen */
} Division;

/* A source starts with one thread. */
void source_divide(Source *source, Division division);
Division source_division(const Source *source);

/* The size of a plain file, when it was opened; 0 for any other source, or before the first peek.
 * The next three functions are only for a plain file. */
uint64_t source_plain_size(const Source *source);
/* Another source on the same file, at its start, for use on another thread. */
Source *source_branch(const Source *source);
void source_seek(Source *source, uint64_t offset);
/* Reads at `offset` without moving the window. Returns how many bytes there were. */
size_t source_read_at(const Source *source, uint64_t offset, uint8_t *buffer, size_t size);

/* A reader's progress through bytes that are still being written. */
typedef enum {
    LIVE_READING,
    LIVE_LOST, /* in damaged data, and cannot resume until much more has come */
    LIVE_OVER, /* it has seen the log's own end */
} LiveState;

/* A source for bytes that are still being written. It never reads ahead, so `read` is called only
 * when the reader has done all that it can. It keeps *state up to date. */
Source *source_new_live(ReadFunction read, void *context, LiveState *state);

/* Lets a reader report its state. This has no effect unless the source is live. */
void source_note(Source *source, LiveState state);

void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* The unread bytes in the window: at least `wanted` (up to SOURCE_MAX_PEEK) unless the input ends
 * first. They stay valid until the next peek. */
Bytes source_peek(Source *source, size_t wanted);

/* Grows *window, which starts empty, by at least one byte, and waits for no more than that. False
 * at the end of the input, or at SOURCE_MAX_PEEK. */
bool source_peek_more(Source *source, Bytes *window);
/* Consumes `count` of the bytes last peeked. */
void source_skip(Source *source, size_t count);

/* How many bytes have been consumed, counted after decompression. */
uint64_t source_offset(const Source *source);

/* As stream_health, but STREAM_SOUND until the window has reached the end of the input. */
StreamHealth source_health(const Source *source, const char **reason);

/* Reads all that is left of the source. It is for small files, such as a history or a baseline. */
GString *source_read_all(Source *source, GError **error);

GString *source_read_file(const char *path, GError **error);
