#include "input/follower.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 50, LOST_PAUSES = 20 };

static bool is_standard_input(const Follower *follower)
{
    return strcmp(follower->path, "-") == 0;
}

bool follower_open(Follower *follower)
{
    while ((follower->descriptor = is_standard_input(follower)
                                       ? dup(STDIN_FILENO)
                                       : open(follower->path, O_RDONLY | O_NONBLOCK)) < 0) {
        if (errno != ENOENT) {
            return false;
        }
        if (!follower->go_on(follower->context, true)) {
            errno = ENOENT;
            return false;
        }
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    struct stat file;
    follower->regular = fstat(follower->descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
                        !is_standard_input(follower);
    return true;
}

void follower_close(Follower *follower)
{
    close(follower->descriptor);
}

static bool is_zeros(const uint8_t *bytes, size_t count)
{
    return count > 0 && bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* True if the bytes last read are no longer at their offset. The size alone cannot tell, since a
 * restart may write past the old end between checks. Zeros there do not count: a writer whose file
 * was truncated goes on at its old offset. */
static bool was_rewritten(Follower *follower)
{
    struct stat file;
    if (fstat(follower->descriptor, &file) != 0 || file.st_size == follower->checked_size ||
        file.st_size < FOLLOWER_HEAD_BYTES) {
        return false;
    }
    follower->checked_size = file.st_size;
    uint8_t tail[FOLLOWER_TAIL_BYTES];
    const ssize_t count = pread(follower->descriptor, tail, follower->tail_size,
                                follower->offset - (off_t)follower->tail_size);
    if (count == (ssize_t)follower->tail_size && is_zeros(tail, follower->tail_size)) {
        memcpy(follower->tail, tail, follower->tail_size);
    }
    return count != (ssize_t)follower->tail_size ||
           memcmp(tail, follower->tail, follower->tail_size) != 0;
}

/* True if `path` now names another file. One shorter than FOLLOWER_HEAD_BYTES does not count, since
 * the writer may still have the old file open. */
static bool was_replaced(const Follower *follower)
{
    struct stat open_file;
    struct stat named_file;
    return fstat(follower->descriptor, &open_file) == 0 && stat(follower->path, &named_file) == 0 &&
           (open_file.st_ino != named_file.st_ino || open_file.st_dev != named_file.st_dev) &&
           named_file.st_size >= FOLLOWER_HEAD_BYTES;
}

/* Switches to the file that now has the name, or sets `restarted` if that is another run's log. */
static void turn_to_new_file(Follower *follower)
{
    uint8_t head[FOLLOWER_HEAD_BYTES];
    const int descriptor = open(follower->path, O_RDONLY | O_NONBLOCK);
    follower->restarted = descriptor < 0 ||
                          pread(descriptor, head, sizeof head, 0) != (ssize_t)sizeof head ||
                          memcmp(head, follower->head, follower->head_size) == 0;
    if (!follower->restarted) {
        dup2(descriptor, follower->descriptor);
        follower->offset = follower->checked_size = 0;
        follower->tail_size = 0;
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static void remember_head(Follower *follower, const uint8_t *bytes, size_t count)
{
    const size_t fresh = MIN(count, sizeof follower->head - follower->head_size);
    memcpy(follower->head + follower->head_size, bytes, fresh);
    follower->head_size += fresh;
}

static void remember_tail(Follower *follower, const uint8_t *bytes, size_t count)
{
    const size_t fresh = MIN(count, sizeof follower->tail);
    const size_t old = MIN(follower->tail_size, sizeof follower->tail - fresh);
    memmove(follower->tail, follower->tail + follower->tail_size - old, old);
    memcpy(follower->tail + old, bytes + count - fresh, fresh);
    follower->tail_size = old + fresh;
    follower->offset += (off_t)count;
}

/* As read(2), but EAGAIN stands for "nothing yet". */
static ssize_t read_now(Follower *follower, uint8_t *buffer, size_t size)
{
    struct pollfd input = {follower->descriptor, POLLIN, 0};
    if (follower->regular && was_rewritten(follower)) {
        turn_to_new_file(follower);
    }
    const bool ready = !follower->restarted && poll(&input, 1, 0) > 0;
    const ssize_t count = ready ? read(follower->descriptor, buffer, size) : 0;
    if (count > 0) {
        remember_head(follower, buffer, (size_t)count);
        remember_tail(follower, buffer, (size_t)count);
    }
    if (count == 0 && !follower->restarted && follower->regular && follower->state != LIVE_OVER &&
        was_replaced(follower)) {
        turn_to_new_file(follower);
    }
    if (count != 0 || follower->restarted || follower->state == LIVE_OVER ||
        (ready && !follower->regular)) {
        return count;
    }
    errno = EAGAIN;
    return -1;
}

/* True if the last bytes read are an eventlog's end marker, which a reader in LIVE_LOST would
 * miss. */
static bool ends_like_a_log(const Follower *follower)
{
    return follower->tail_size >= 2 &&
           memcmp(follower->tail + follower->tail_size - 2, "\xFF\xFF", 2) == 0;
}

ssize_t follower_read(void *context, uint8_t *buffer, size_t size)
{
    Follower *follower = context;
    for (uint64_t pauses = 0; follower->go_on(follower->context, pauses > 0); pauses++) {
        if (pauses > LOST_PAUSES && follower->state == LIVE_LOST && ends_like_a_log(follower)) {
            follower->state = LIVE_OVER;
        }
        if (pauses > 0) {
            poll(&(struct pollfd){follower->descriptor, POLLIN, 0}, follower->regular ? 0 : 1,
                 PAUSE_MILLISECONDS);
        }
        const ssize_t count = read_now(follower, buffer, size);
        if (count >= 0 || errno != EAGAIN) {
            return count;
        }
    }
    return 0;
}
