/* A window of fixed size that slides over a stream. Past the first chunk, a second thread reads
 * and decompresses ahead of the consumer. Files are read, never mapped, so one that shrinks
 * meanwhile merely ends early. */
#pragma once

#include "base/limits.h"
#include "base/text.h"
#include "input/stream.h"

#include <stdatomic.h>

enum {
    SOURCE_MAX_PEEK = LIMIT_LINE_BYTES + 64,
    SOURCE_CHUNK_BYTES = 512 * 1024,
};

/* Prefetches well ahead of `at`, since another core filled the window. The address need not be
 * valid. */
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
