#include "input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RING_CHUNKS = 6, IDLE_MILLISECONDS = 20 };

/* What is left of one chunk is copied just in front of the next, so a peek is contiguous. */
typedef struct {
    uint8_t *memory; /* SOURCE_MAX_PEEK of headroom, then the data */
    size_t size;
    bool last;
} Chunk;

struct Source {
    const uint8_t *at, *end;
    uint64_t end_offset;
    bool exhausted;

    Stream *stream;
    int descriptor;
    int cancel[2]; /* when reading a pipe: closing cancel[1] ends a wait for its writer */
    _Atomic uint64_t *progress;

    Division division;

    /* A regular file. Once it is known to be plain, `stream` and all chunks but the first are
     * unused. */
    uint64_t file_start, file_size;
    bool is_plain;
    int read_error; /* an errno, or 0 */

    LiveState *live; /* NULL unless it is live */
    size_t chunk_bytes;
    Chunk ring[RING_CHUNKS];
    GThread *reader;
    Chunk *current;            /* holds the window; NULL before the first peek */
    GAsyncQueue *full, *empty; /* of Chunk: those that wait to be read, and to be filled */
    _Atomic bool closing;
};

static Source *source_init(Source *source, ReadFunction read, IdleFunction idle, void *context,
                           size_t chunk_bytes)
{
    source->at = source->end = (const uint8_t *)"";
    source->stream = stream_new(read, idle, context);
    source->descriptor = source->cancel[0] = source->cancel[1] = -1;
    source->chunk_bytes = chunk_bytes;
    source->division.threads = 1;
    source->full = g_async_queue_new();
    source->empty = g_async_queue_new();
    for (size_t i = 0; i < RING_CHUNKS; i++) {
        g_async_queue_push(source->empty, &source->ring[i]);
    }
    return source;
}

Source *source_new(ReadFunction read, void *context, size_t chunk_bytes)
{
    return source_init(g_new0(Source, 1), read, NULL, context, chunk_bytes);
}

static bool always_idle(void *context G_GNUC_UNUSED)
{
    return true;
}

Source *source_new_live(ReadFunction read, void *context, LiveState *state)
{
    Source *source =
        source_init(g_new0(Source, 1), read, always_idle, context, SOURCE_CHUNK_BYTES / 8);
    source->live = state;
    return source;
}

void source_note(Source *source, LiveState state)
{
    if (source->live != NULL) {
        *source->live = *source->live == LIVE_OVER ? LIVE_OVER : state;
    }
}

static bool writer_is_idle(void *context)
{
    struct pollfd input = {((const Source *)context)->descriptor, POLLIN, 0};
    return poll(&input, 1, IDLE_MILLISECONDS) == 0;
}

static ssize_t read_descriptor(void *context, uint8_t *buffer, size_t size)
{
    const Source *source = context;
    struct pollfd awaited[] = {{source->cancel[0], POLLIN, 0}, {source->descriptor, POLLIN, 0}};
    if (source->cancel[0] >= 0 && (poll(awaited, 2, -1) < 0 || awaited[0].revents != 0)) {
        return awaited[0].revents != 0 ? 0 : -1;
    }
    const ssize_t count = read(source->descriptor, buffer, size);
    if (count > 0 && source->progress != NULL) {
        atomic_fetch_add(source->progress, (uint64_t)count);
    }
    return count;
}

Source *source_open(const char *path, _Atomic uint64_t *progress, GError **error)
{
    const int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (descriptor < 0) {
        error_set(error, ERROR_INPUT, "cannot open it: %s; check the name and its permissions",
                  g_strerror(errno));
        return NULL;
    }
    Source *source = g_new0(Source, 1);
    struct stat file = {0};
    const bool piped = fstat(descriptor, &file) == 0 && !S_ISREG(file.st_mode);
    source_init(source, read_descriptor, piped ? writer_is_idle : NULL, source, SOURCE_CHUNK_BYTES);
    const off_t start = lseek(descriptor, 0, SEEK_CUR);
    if (piped) {
        g_unix_open_pipe(source->cancel, FD_CLOEXEC, NULL);
    } else if (start >= 0 && file.st_size > start) {
        source->file_start = (uint64_t)start;
        source->file_size = (uint64_t)(file.st_size - start);
    }
    source->descriptor = descriptor;
    source->progress = progress;
    return source;
}

void source_divide(Source *source, Division division)
{
    source->division = division;
}

Division source_division(const Source *source)
{
    return source->division;
}

uint64_t source_plain_size(const Source *source)
{
    return source->is_plain ? source->file_size : 0;
}

Source *source_branch(const Source *source)
{
    Source *branch = source_new(NULL, NULL, source->chunk_bytes);
    branch->descriptor = fcntl(source->descriptor, F_DUPFD_CLOEXEC, 0);
    branch->file_start = source->file_start;
    branch->is_plain = true;
    branch->ring->memory = g_malloc(SOURCE_MAX_PEEK + source->chunk_bytes);
    return branch;
}

/* Counts the bytes from where the window ends to `offset` as read. */
static void advance_to(Source *source, uint64_t offset)
{
    if (source->progress != NULL) {
        atomic_fetch_add(source->progress, offset - source->end_offset);
    }
    source->end_offset = offset;
}

void source_seek(Source *source, uint64_t offset)
{
    advance_to(source, offset);
    source->at = source->end;
    source->exhausted = false;
}

size_t source_read_at(const Source *source, uint64_t offset, uint8_t *buffer, size_t size)
{
    const ssize_t count =
        pread(source->descriptor, buffer, size, (off_t)(source->file_start + offset));
    return count > 0 ? (size_t)count : 0;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

void source_free(Source *source)
{
    close_if_open(source->cancel[1]);
    if (source->reader != NULL) {
        source->closing = true;
        g_async_queue_push(source->empty, source); /* only to wake the thread */
        g_thread_join(source->reader);
    }
    for (size_t i = 0; i < RING_CHUNKS; i++) {
        g_free(source->ring[i].memory);
    }
    close_if_open(source->cancel[0]);
    close_if_open(source->descriptor);
    stream_free(source->stream);
    g_async_queue_unref(source->full);
    g_async_queue_unref(source->empty);
    g_free(source);
}

/* Waits for an empty chunk and fills it. Returns false if the stream is over or being closed. */
static bool fill_next_chunk(Source *source)
{
    Chunk *chunk = g_async_queue_pop(source->empty);
    if (source->closing) {
        return false;
    }
    if (chunk->memory == NULL) {
        chunk->memory = g_malloc(SOURCE_MAX_PEEK + source->chunk_bytes);
    }
    chunk->size = stream_fill(source->stream, chunk->memory + SOURCE_MAX_PEEK, source->chunk_bytes);
    chunk->last = stream_ended(source->stream);
    g_async_queue_push(source->full, chunk);
    return !stream_ended(source->stream);
}

static void *read_ahead(void *context)
{
    while (fill_next_chunk(context)) {
    }
    return NULL;
}

static void slide_over_plain_file(Source *source)
{
    uint8_t *data = source->ring->memory + SOURCE_MAX_PEEK;
    const size_t left = (size_t)(source->end - source->at);
    source->at = memmove(data - left, source->at, left);
    errno = 0;
    const size_t count = source_read_at(source, source->end_offset, data, source->chunk_bytes);
    source->end = data + count;
    source->exhausted = count == 0;
    source->read_error = count == 0 ? errno : 0;
    advance_to(source, source->end_offset + count);
}

static void slide(Source *source)
{
    if (source->is_plain) {
        slide_over_plain_file(source);
        return;
    }
    if (source->current != NULL && source->reader == NULL && source->live == NULL) {
        source->reader = g_thread_try_new("read-ahead", read_ahead, source, NULL);
    }
    if (source->reader == NULL) {
        fill_next_chunk(source);
    }
    Chunk *chunk = g_async_queue_pop(source->full);
    uint8_t *data = chunk->memory + SOURCE_MAX_PEEK;
    const size_t left = (size_t)(source->end - source->at);
    source->at = memcpy(data - left, source->at, left);
    source->end = data + chunk->size;
    source->end_offset += chunk->size;
    source->exhausted = chunk->last;
    if (source->current != NULL) {
        g_async_queue_push(source->empty, source->current);
    }
    source->current = chunk;
    source->is_plain =
        source->file_size > 0 && stream_is_plain(source->stream) && source->reader == NULL;
}

Bytes source_peek(Source *source, size_t wanted)
{
    wanted = MIN(wanted, (size_t)SOURCE_MAX_PEEK);
    while ((size_t)(source->end - source->at) < wanted && !source->exhausted) {
        slide(source);
    }
    return (Bytes){source->at, (size_t)(source->end - source->at)};
}

bool source_peek_more(Source *source, Bytes *window)
{
    const size_t seen = window->size;
    *window = source_peek(source, seen + 1);
    window->size = MIN(window->size, (size_t)SOURCE_MAX_PEEK);
    return window->size > seen;
}

void source_skip(Source *source, size_t count)
{
    source->at += count;
}

uint64_t source_offset(const Source *source)
{
    return source->end_offset - (uint64_t)(source->end - source->at);
}

StreamHealth source_health(const Source *source, const char **reason)
{
    if (source->read_error != 0) {
        *reason = g_strerror(source->read_error);
        return STREAM_FAILED;
    }
    return source->exhausted ? stream_health(source->stream, reason) : STREAM_SOUND;
}

GString *source_read_all(Source *source, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (Bytes next = source_peek(source, 1); next.size > 0; next = source_peek(source, 1)) {
        if (all->len + next.size > LIMIT_SIDE_FILE_BYTES) {
            error_set(error, ERROR_INPUT,
                      "it is larger than the limit of %d MiB; is it the right file?",
                      LIMIT_SIDE_FILE_BYTES >> 20);
            return NULL;
        }
        g_string_append_len(all, (const char *)next.data, (gssize)next.size);
        source_skip(source, next.size);
    }
    const char *reason = NULL;
    if (source_health(source, &reason) != STREAM_SOUND) {
        error_set(error, ERROR_INPUT, "cannot read it: %s; check the file", reason);
        return NULL;
    }
    return g_steal_pointer(&all);
}

GString *source_read_file(const char *path, GError **error)
{
    g_autoptr(Source) source = source_open(path, NULL, error);
    return source != NULL ? source_read_all(source, error) : NULL;
}
