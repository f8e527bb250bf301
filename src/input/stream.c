#include "input/stream.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PACKED_BYTES = 64 * 1024, MAGIC_BYTES = 4 };

typedef enum { CODEC_UNKNOWN, CODEC_NONE, CODEC_GZIP, CODEC_ZSTD } Codec;

struct Stream {
    ReadFunction read;
    IdleFunction idle;
    void *context;
    Codec codec;
    bool drained; /* `read` has no more */
    bool ended;   /* the decoder has no more either */
    bool in_frame;
    StreamHealth health;
    const char *reason;
    z_stream gzip;
    ZSTD_DStream *zstd;
    size_t packed_at, packed_size;
    uint8_t packed[PACKED_BYTES];
};

Stream *stream_new(ReadFunction read, IdleFunction idle, void *context)
{
    Stream *stream = g_new0(Stream, 1);
    stream->read = read;
    stream->idle = idle;
    stream->context = context;
    return stream;
}

void stream_free(Stream *stream)
{
    if (stream->codec == CODEC_GZIP) {
        inflateEnd(&stream->gzip);
    }
    ZSTD_freeDStream(stream->zstd);
    g_free(stream);
}

static void stop(Stream *stream, StreamHealth health, const char *reason)
{
    stream->ended = true;
    if (stream->health == STREAM_SOUND) {
        stream->health = health;
        stream->reason = reason;
    }
}

static size_t read_some(Stream *stream, uint8_t *buffer, size_t size)
{
    while (!stream->drained) {
        const ssize_t count = stream->read(stream->context, buffer, size);
        if (count > 0) {
            return (size_t)count;
        }
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count < 0) {
            stop(stream, STREAM_FAILED, g_strerror(errno));
        }
        stream->drained = true;
    }
    return 0;
}

/* A zstd file may open with a skippable frame, as those of pzstd do. */
static bool is_zstd(const uint8_t *magic)
{
    return memcmp(magic, "\x28\xB5\x2F\xFD", 4) == 0 ||
           ((magic[0] & 0xF0) == 0x50 && memcmp(magic + 1, "\x2A\x4D\x18", 3) == 0);
}

static void choose_codec(Stream *stream)
{
    while (stream->packed_size < MAGIC_BYTES && !stream->drained) {
        stream->packed_size += read_some(stream, stream->packed + stream->packed_size,
                                         MAGIC_BYTES - stream->packed_size);
    }
    bool ready = true;
    stream->codec = CODEC_NONE;
    if (memcmp(stream->packed, "\x1F\x8B", 2) == 0) {
        stream->codec = CODEC_GZIP;
        ready = inflateInit2(&stream->gzip, MAX_WBITS + 16) == Z_OK;
    } else if (is_zstd(stream->packed)) {
        stream->codec = CODEC_ZSTD;
        stream->zstd = ZSTD_createDStream();
        ready = stream->zstd != NULL;
    }
    if (!ready) {
        stop(stream, STREAM_FAILED, g_strerror(ENOMEM));
    }
}

static size_t step_plain(Stream *stream, uint8_t *buffer, size_t size)
{
    size_t count = MIN(size, stream->packed_size - stream->packed_at);
    memcpy(buffer, stream->packed + stream->packed_at, count);
    stream->packed_at += count;
    if (count == 0) {
        count = read_some(stream, buffer, size);
        stream->ended = count == 0;
    }
    return count;
}

static size_t step_gzip(Stream *stream, uint8_t *buffer, size_t size)
{
    if (!stream->in_frame && stream->packed[stream->packed_at] == 0) {
        stream->packed_at++; /* padding after a member, which gzip itself ignores */
        return 0;
    }
    z_stream *gzip = &stream->gzip;
    gzip->next_in = stream->packed + stream->packed_at;
    gzip->avail_in = (uInt)(stream->packed_size - stream->packed_at);
    gzip->next_out = buffer;
    gzip->avail_out = (uInt)size;
    const int status = inflate(gzip, Z_NO_FLUSH);
    stream->packed_at = stream->packed_size - gzip->avail_in;
    stream->in_frame = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
        inflateReset(gzip); /* another member may follow */
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
        stop(stream, STREAM_CORRUPT, gzip->msg != NULL ? gzip->msg : zError(status));
    }
    return size - gzip->avail_out;
}

static size_t step_zstd(Stream *stream, void *buffer, size_t size)
{
    ZSTD_inBuffer in = {stream->packed, stream->packed_size, stream->packed_at};
    ZSTD_outBuffer out = {buffer, size, 0};
    const size_t status = ZSTD_decompressStream(stream->zstd, &out, &in);
    stream->packed_at = in.pos;
    stream->in_frame = status != 0;
    if (ZSTD_isError(status)) {
        const bool too_wide = ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge;
        stop(stream, STREAM_CORRUPT,
             too_wide ? "its zstd window is over the limit of 128 MiB (pipe it through zstd -dc "
                        "--long=31)"
                      : ZSTD_getErrorName(status));
    }
    return out.pos;
}

static size_t step_compressed(Stream *stream, uint8_t *buffer, size_t size)
{
    if (stream->packed_at == stream->packed_size) {
        stream->packed_at = 0;
        stream->packed_size = read_some(stream, stream->packed, PACKED_BYTES);
    }
    const bool starved = stream->packed_size == 0;
    if (starved && !stream->in_frame) {
        stream->ended = true;
        return 0;
    }
    /* The decoder may still hold output after its input has run out. */
    const size_t count = stream->codec == CODEC_GZIP ? step_gzip(stream, buffer, size)
                                                     : step_zstd(stream, buffer, size);
    if (starved && count == 0 && stream->in_frame) {
        stop(stream, STREAM_CUT, "the compressed data is cut short");
    }
    return count;
}

static bool must_wait(const Stream *stream)
{
    return stream->packed_at == stream->packed_size && stream->idle != NULL &&
           stream->idle(stream->context);
}

size_t stream_fill(Stream *stream, uint8_t *buffer, size_t size)
{
    if (stream->codec == CODEC_UNKNOWN) {
        choose_codec(stream);
    }
    size_t filled = 0;
    while (filled < size && !stream->ended && (filled == 0 || !must_wait(stream))) {
        filled += stream->codec == CODEC_NONE
                      ? step_plain(stream, buffer + filled, size - filled)
                      : step_compressed(stream, buffer + filled, size - filled);
    }
    return filled;
}

bool stream_is_plain(const Stream *stream)
{
    return stream->codec == CODEC_NONE;
}

bool stream_ended(const Stream *stream)
{
    return stream->ended;
}

StreamHealth stream_health(const Stream *stream, const char **reason)
{
    *reason = stream->reason;
    return stream->health;
}
