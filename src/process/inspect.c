#include "process/inspect.h"

#include "base/text.h"

#include <string.h>
#include <time.h>

char *inspect_executable_link(uint32_t pid)
{
    return g_strdup_printf("/proc/%u/exe", pid);
}

char *inspect_executable(uint32_t pid)
{
    g_autofree char *link = inspect_executable_link(pid);
    return g_file_read_link(link, NULL);
}

/* The link outlasts the process only as the path that it points to. */
char *inspect_directory(uint32_t pid)
{
    g_autofree char *link = g_strdup_printf("/proc/%u/cwd", pid);
    return g_file_read_link(link, NULL);
}

static GStrv lines_of(uint32_t pid, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/%s", pid, name);
    g_autofree char *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
}

/* The inode numbers of its sockets, as a set of strings. */
static GHashTable *sockets_of(uint32_t pid)
{
    static const char LEAD[] = "socket:[";
    GHashTable *sockets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *path = g_strdup_printf("/proc/%u/fd", pid);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *link = g_build_filename(path, name, NULL);
        g_autofree char *target = g_file_read_link(link, NULL);
        if (target != NULL && g_str_has_prefix(target, LEAD)) {
            const char *inode = target + strlen(LEAD);
            g_hash_table_add(sockets, g_strndup(inode, strcspn(inode, "]")));
        }
    }
    return sockets;
}

/* One of the kernel's tables of sockets. In each, the fourth column tells a listening socket. */
typedef struct {
    const char *name, *listening;
    guint inode_column;
} SocketTable;

static bool listens_in(uint32_t pid, const SocketTable *table, GHashTable *sockets)
{
    enum { STATE_COLUMN = 3 };
    g_auto(GStrv) lines = lines_of(pid, table->name);
    bool listens = false;
    for (char **line = lines; !listens && *line != NULL; line++) {
        g_auto(GStrv) columns = g_regex_split_simple(" +", g_strstrip(*line), 0, 0);
        listens = g_strv_length(columns) > table->inode_column &&
                  g_str_equal(columns[STATE_COLUMN], table->listening) &&
                  g_hash_table_contains(sockets, columns[table->inode_column]);
    }
    return listens;
}

bool inspect_listens(uint32_t pid)
{
    static const SocketTable TABLES[] = {
        {"net/tcp", "0A", 9}, {"net/tcp6", "0A", 9}, {"net/unix", "00010000", 6}};
    g_autoptr(GHashTable) sockets = sockets_of(pid);
    bool listens = false;
    for (size_t i = 0; g_hash_table_size(sockets) > 0 && i < G_N_ELEMENTS(TABLES); i++) {
        listens = listens || listens_in(pid, &TABLES[i], sockets);
    }
    return listens;
}

double inspect_cpu_seconds(uint32_t pid G_GNUC_UNUSED)
{
#ifdef __linux__
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid((pid_t)pid, &clock) == 0 && clock_gettime(clock, &used) == 0) {
        return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    }
#endif
    return 0;
}

ResidentSplit inspect_resident(uint32_t pid, uint64_t start, uint64_t size)
{
    static const char LEAD[] = "Anonymous:";
    g_auto(GStrv) lines = lines_of(pid, "smaps");
    ResidentSplit split = {0, 0};
    uint64_t *part = NULL, reached = 0;
    for (char **line = lines; *line != NULL; line++) {
        char *end = NULL;
        const uint64_t address = g_ascii_strtoull(*line, &end, 16);
        if (*end == '-') {
            part = address - start < size ? &split.inside : &split.outside;
            part =
                address < reached ? NULL : part; /* a region that grows meanwhile is listed again */
            reached = g_ascii_strtoull(end + 1, NULL, 16);
        } else if (part != NULL && g_str_has_prefix(*line, LEAD)) {
            *part += 1024 * g_ascii_strtoull(*line + strlen(LEAD), NULL, 10);
        }
    }
    return split;
}
