#include "run/launch/kept_files.h"

#include "formats/resident/resident.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

static const char *const ENDINGS[] = {".eventlog", ".hp",     ".prof",  RESIDENT_ENDING,
                                      ".stats",    ".stdout", ".stderr"};

enum { LEDGER_BYTES = 16384 }; /* enough for the files of the last few commands */

struct KeptFiles {
    char *folder;
    int ledger;     /* a hidden file, which is the lock too */
    GString *marks; /* the ledger's text: a line for each file that we wrote */
};

/* Opens and locks the ledger. Returns its descriptor, or -1 with errno set: EWOULDBLOCK if another
 * process holds the lock. Where the file system has no locks, it succeeds without one. */
static int lock_ledger(const char *folder, const char *owner)
{
    g_autofree char *path = g_strconcat(folder, "/.", owner, ".kept", NULL);
    const int ledger = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (ledger >= 0 && flock(ledger, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(ledger);
        errno = EWOULDBLOCK;
        return -1;
    }
    return ledger;
}

KeptFiles *kept_files_claim(const char *folder, const char *owner, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *tried =
            number == 1 ? g_strdup(folder) : g_strdup_printf("%s/%u", folder, number);
        const int ledger = g_mkdir_with_parents(tried, 0777) == 0 ? lock_ledger(tried, owner) : -1;
        if (ledger >= 0) {
            char marks[LEDGER_BYTES + 1] = "";
            G_GNUC_UNUSED const ssize_t size = read(ledger, marks, LEDGER_BYTES);
            KeptFiles *kept = g_new(KeptFiles, 1);
            *kept = (KeptFiles){g_steal_pointer(&tried), ledger, g_string_new(marks)};
            return kept;
        }
        if (errno != EWOULDBLOCK) {
            error_set(error, ERROR_OUTPUT,
                      "cannot keep its logs in %s: %s; give --keep another folder", tried,
                      g_strerror(errno));
            return NULL;
        }
    }
}

void kept_files_free(KeptFiles *kept)
{
    close(kept->ledger);
    g_string_free(kept->marks, TRUE);
    g_free(kept->folder);
    g_free(kept);
}

const char *kept_files_folder(const KeptFiles *kept)
{
    return kept->folder;
}

/* Returns a line that identifies a file even after a move, or NULL if there is no such file. */
static char *mark_of(const char *path)
{
    GStatBuf file;
    return g_lstat(path, &file) == 0
               ? g_strdup_printf("[%ju %jd %jd]\n", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
                                 (intmax_t)file.st_mtime)
               : NULL;
}

void kept_files_note(KeptFiles *kept, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *path = g_strconcat(kept->folder, "/", name, ENDINGS[i], NULL);
        g_autofree char *mark = mark_of(path);
        g_string_prepend(kept->marks, text_or(mark, ""));
    }
    G_GNUC_UNUSED const ssize_t written =
        pwrite(kept->ledger, kept->marks->str, MIN(kept->marks->len, (size_t)LEDGER_BYTES), 0);
}

static bool has_files(const char *stem)
{
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *path = g_strconcat(stem, ENDINGS[i], NULL);
        g_autofree char *mark = mark_of(path);
        found |= mark != NULL;
    }
    return found;
}

/* Renames a run's files. With `drop_ours`, those that we wrote are deleted instead. */
static bool move_files(KeptFiles *kept, const char *from, const char *to, bool drop_ours)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *old = g_strconcat(from, ENDINGS[i], NULL);
        g_autofree char *new = g_strconcat(to, ENDINGS[i], NULL);
        g_autofree char *mark = mark_of(old);
        if (mark == NULL) {
            continue;
        }
        const bool dropped = drop_ours && g_string_replace(kept->marks, mark, "", 0) > 0;
        if ((dropped ? g_unlink(old) : g_rename(old, new)) != 0) {
            return false;
        }
    }
    return true;
}

static char *free_stem_like(const char *stem)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *numbered = g_strdup_printf("%s-%u", stem, number);
        if (!has_files(numbered)) {
            return g_steal_pointer(&numbered);
        }
    }
}

bool kept_files_set_aside(KeptFiles *kept, const char *name, GError **error)
{
    g_autofree char *stem = g_build_filename(kept->folder, name, NULL);
    if (!has_files(stem)) {
        return true;
    }
    g_autofree char *previous = g_build_filename(kept->folder, "previous", NULL);
    g_autofree char *earlier = g_build_filename(previous, name, NULL);
    g_autofree char *spare = free_stem_like(earlier);
    return (g_mkdir_with_parents(previous, 0777) == 0 && move_files(kept, earlier, spare, true) &&
            move_files(kept, stem, earlier, false)) ||
           error_set(error, ERROR_OUTPUT,
                     "cannot move the last logs to %s: %s; give --keep another folder", previous,
                     g_strerror(errno));
}
