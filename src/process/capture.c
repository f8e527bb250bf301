#include "process/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <unistd.h>

enum { KEPT_BYTES = 256 * 1024, PIECE_BYTES = 65536, POLL_MILLISECONDS = 20 };
/* The most reads after the program ends, since a leftover process may write for ever. */
enum { LAST_PIECES = 32 };

struct Capture {
    int file, ends[2];
    size_t received;
    GString *tail; /* the last of what came after the first KEPT_BYTES */
    GThread *reader;
    _Atomic bool closing;
};

/* A full disk loses output, which is no reason to stop the program. */
static void append(const Capture *capture, const char *bytes, size_t size)
{
    G_GNUC_UNUSED const ssize_t written = write(capture->file, bytes, size);
}

static void keep(Capture *capture, const char *bytes, size_t size)
{
    const size_t head = MIN(size, KEPT_BYTES - MIN(capture->received, (size_t)KEPT_BYTES));
    append(capture, bytes, head);
    capture->received += size;
    g_string_append_len(capture->tail, bytes + head, (gssize)(size - head));
    if (capture->tail->len > (size_t)2 * KEPT_BYTES) {
        g_string_erase(capture->tail, 0, (gssize)(capture->tail->len - KEPT_BYTES));
    }
}

static void *read_output(void *context)
{
    Capture *capture = context;
    char piece[PIECE_BYTES];
    for (size_t last_pieces = 0; last_pieces < LAST_PIECES;) {
        const bool closing = capture->closing;
        struct pollfd pipe = {capture->ends[0], POLLIN, 0};
        const bool ready = poll(&pipe, 1, closing ? 0 : POLL_MILLISECONDS) > 0;
        const ssize_t size = ready ? read(pipe.fd, piece, sizeof piece) : 0;
        if (size > 0) {
            keep(capture, piece, (size_t)size);
        } else if (closing) {
            break;
        }
        last_pieces += closing;
    }
    return NULL;
}

Capture *capture_new(const char *path, GError **error)
{
    g_autofree Capture *capture = g_new0(Capture, 1);
    capture->file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (capture->file < 0) {
        error_set(error, ERROR_OUTPUT, "cannot write %s: %s; give --keep another folder", path,
                  g_strerror(errno));
        return NULL;
    }
    if (!g_unix_open_pipe(capture->ends, FD_CLOEXEC, error)) {
        close(capture->file);
        return NULL;
    }
    capture->tail = g_string_new(NULL);
    capture->reader = g_thread_new("output", read_output, capture);
    return g_steal_pointer(&capture);
}

int capture_descriptor(const Capture *capture)
{
    return capture->ends[1];
}

void capture_free(Capture *capture)
{
    capture->closing = true;
    close(capture->ends[1]);
    g_thread_join(capture->reader);
    if (capture->received > KEPT_BYTES + capture->tail->len) {
        g_autofree char *gap = g_strdup_printf("\n[%zu bytes are left out]\n",
                                               capture->received - KEPT_BYTES - capture->tail->len);
        g_string_prepend(capture->tail, gap);
    }
    append(capture, capture->tail->str, capture->tail->len);
    close(capture->ends[0]);
    close(capture->file);
    g_string_free(capture->tail, TRUE);
    g_free(capture);
}
