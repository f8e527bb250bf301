#include "process/kept_input.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <unistd.h>

enum { PIECE_BYTES = 16384, POLL_MILLISECONDS = 20 };

struct KeptInput {
    off_t start; /* the initial offset of standard input; negative unless it is a file */
    bool is_pipe;
    int store; /* what has come through the pipe so far; -1 before the first run */
    off_t stored;
    bool ended, lost; /* ended: no more input will come; lost: `store` could not take some */

    int ends[2]; /* of the pipe to the present run */
    GThread *feeder;
    _Atomic bool closing;
};

KeptInput *kept_input_new(void)
{
    struct stat input = {0};
    (void)fstat(STDIN_FILENO, &input);
    KeptInput *kept = g_new0(KeptInput, 1);
    kept->start = S_ISREG(input.st_mode) ? lseek(STDIN_FILENO, 0, SEEK_CUR) : -1;
    kept->is_pipe = S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode);
    kept->store = -1;
    return kept;
}

void kept_input_free(KeptInput *kept)
{
    if (kept->store >= 0) {
        close(kept->store);
    }
    g_free(kept);
}

/* Waits until the descriptor is ready for `event`. Returns false if the run ends first. */
static bool await(const KeptInput *kept, int descriptor, short event)
{
    while (!kept->closing) {
        if (poll(&(struct pollfd){descriptor, event, 0}, 1, POLL_MILLISECONDS) > 0) {
            return true;
        }
    }
    return false;
}

static void store_more(KeptInput *kept)
{
    char piece[PIECE_BYTES];
    const ssize_t size = read(STDIN_FILENO, piece, sizeof piece);
    if (size <= 0) {
        kept->ended = size == 0 || (errno != EINTR && errno != EAGAIN);
    } else if (pwrite(kept->store, piece, (size_t)size, kept->stored) == size) {
        kept->stored += size;
    } else {
        kept->ended = kept->lost = true;
    }
}

static void *feed(void *context)
{
    KeptInput *kept = context;
    char piece[PIECE_BYTES];
    for (off_t fed = 0; (fed < kept->stored || !kept->ended) && !kept->closing;) {
        if (fed == kept->stored) {
            if (await(kept, STDIN_FILENO, POLLIN)) {
                store_more(kept);
            }
            continue;
        }
        const ssize_t size = pread(kept->store, piece, sizeof piece, fed);
        if (size > 0 && await(kept, kept->ends[1], POLLOUT)) {
            const ssize_t written = write(kept->ends[1], piece, (size_t)size);
            fed += MAX(written, 0);
        }
    }
    close(kept->ends[1]);
    return NULL;
}

bool kept_input_open(KeptInput *kept, int *descriptor, GError **error)
{
    if (!kept->is_pipe) {
        const bool rewound = kept->start >= 0 && lseek(STDIN_FILENO, kept->start, SEEK_SET) >= 0;
        *descriptor = rewound ? STDIN_FILENO : -1;
        return true;
    }
    if (kept->store < 0) {
        kept->store = files_open_nameless(error);
    }
    if (kept->store < 0 || !g_unix_open_pipe(kept->ends, FD_CLOEXEC, error)) {
        return false;
    }
    g_unix_set_fd_nonblocking(kept->ends[1], TRUE, NULL);
    kept->closing = false;
    kept->feeder = g_thread_new("input", feed, kept);
    *descriptor = kept->ends[0];
    return true;
}

bool kept_input_close(KeptInput *kept)
{
    if (kept->feeder != NULL) {
        kept->closing = true;
        g_thread_join(g_steal_pointer(&kept->feeder));
        close(kept->ends[0]);
    }
    return !kept->lost;
}
