#include "process/address_space.h"

#include "base/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* The limits of one batch, which is one process_vm_readv call. Threads share out the batches. */
enum { BATCH_TRANSFERS = 512, BATCH_BYTES = 4 << 20 };
/* A file's first page has its build id, and so tells it from another of the same name. */
enum { COMPARED_BYTES = 4096 };

struct AddressSpace {
    uint32_t pid;
    unsigned threads;
    GArray *regions;
    GStringChunk *paths;
    GHashTable *files; /* by interned path: a GMappedFile, or NULL if it cannot be had */
};

static void close_file(void *file)
{
    if (file != NULL) {
        g_mapped_file_unref(file);
    }
}

AddressSpace *address_space_new(uint32_t pid, unsigned threads)
{
    AddressSpace *space = g_new(AddressSpace, 1);
    *space = (AddressSpace){pid, threads, g_array_new(FALSE, FALSE, sizeof(Region)),
                            g_string_chunk_new(4096),
                            g_hash_table_new_full(NULL, NULL, NULL, close_file)};
    return space;
}

void address_space_free(AddressSpace *space)
{
    g_array_unref(space->regions);
    g_hash_table_unref(space->files);
    g_string_chunk_free(space->paths);
    g_free(space);
}

typedef struct {
    uint32_t pid;
    GArray *local, *remote; /* of struct iovec */
    GArray *ends;           /* of guint: where each batch ends in `local` and `remote` */
    _Atomic int failure;    /* an errno */
} Reading;

static void read_batch(void *context, size_t batch)
{
    Reading *reading = context;
#ifdef __linux__
    const guint first = batch > 0 ? g_array_index(reading->ends, guint, batch - 1) : 0;
    const guint count = g_array_index(reading->ends, guint, batch) - first;
    const struct iovec *local = &g_array_index(reading->local, struct iovec, first);
    const struct iovec *remote = &g_array_index(reading->remote, struct iovec, first);
    ssize_t missing = -process_vm_readv((pid_t)reading->pid, local, count, remote, count, 0);
    const int failure = missing > 0 ? errno : EFAULT;
    for (guint i = 0; i < count; i++) {
        missing += (ssize_t)local[i].iov_len;
    }
    if (missing != 0) {
        reading->failure = failure;
    }
#else
    (void)batch;
    reading->failure = ENOSYS;
#endif
}

bool address_space_read(const AddressSpace *space, const Transfer *transfers, size_t count)
{
    g_autoptr(GArray) local = g_array_new(FALSE, FALSE, sizeof(struct iovec));
    g_autoptr(GArray) remote = g_array_new(FALSE, FALSE, sizeof(struct iovec));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint));
    size_t bytes = 0, pieces = 0;
    for (const Transfer *transfer = transfers; transfer < transfers + count; transfer++) {
        for (size_t done = 0; done < transfer->size; done += BATCH_BYTES) {
            const size_t size = MIN(transfer->size - done, (size_t)BATCH_BYTES);
            if (bytes + size > BATCH_BYTES || pieces == BATCH_TRANSFERS) {
                g_array_append_val(ends, local->len);
                bytes = pieces = 0;
            }
            const struct iovec here = {(uint8_t *)transfer->into + done, size};
            const struct iovec there = {GSIZE_TO_POINTER(transfer->address + done), size};
            g_array_append_val(local, here);
            g_array_append_val(remote, there);
            bytes += size;
            pieces++;
        }
    }
    if (pieces > 0) {
        g_array_append_val(ends, local->len);
    }
    Reading reading = {space->pid, local, remote, ends, 0};
    parallel_for(ends->len, space->threads, read_batch, &reading);
    errno = reading.failure;
    return reading.failure == 0;
}

/* Maps the file copy-on-write, so that writes never reach it. NULL on failure. */
static GMappedFile *map_privately(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    GMappedFile *file = g_mapped_file_new_from_fd(descriptor, TRUE, NULL);
    close(descriptor);
    return file;
}

/* Opens the file whose start `first` maps; NULL if none matches. It is tried under three names,
 * since the process may have another root, or its executable may have been replaced. */
static GMappedFile *open_file(const AddressSpace *space, const Region *first)
{
    uint8_t mapped[COMPARED_BYTES];
    if (!address_space_read(space, &(Transfer){first->start, sizeof mapped, mapped}, 1)) {
        return NULL;
    }
    g_autofree char *executable = g_strdup_printf("/proc/%u/exe", space->pid);
    g_autofree char *in_its_root = g_strdup_printf("/proc/%u/root%s", space->pid, first->path);
    const char *const names[] = {executable, in_its_root, text_or(first->path, "")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GMappedFile) file =
            g_file_test(names[i], G_FILE_TEST_IS_REGULAR) ? map_privately(names[i]) : NULL;
        if (file != NULL && g_mapped_file_get_length(file) >= sizeof mapped &&
            memcmp(g_mapped_file_get_contents(file), mapped, sizeof mapped) == 0) {
            return g_steal_pointer(&file);
        }
    }
    return NULL;
}

/* A file belongs to the program if some part of it is mapped as code. */
static void attach_files(AddressSpace *space)
{
    Region *regions = (Region *)(void *)space->regions->data;
    g_autoptr(GHashTable) programs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < space->regions->len; i++) {
        if (regions[i].executable && regions[i].path != NULL) {
            g_hash_table_add(programs, (void *)regions[i].path);
        }
    }
    for (Region *region = regions; region < regions + space->regions->len; region++) {
        void *path = (void *)region->path;
        region->of_program = g_hash_table_contains(programs, path);
        if (region->of_program && region->offset == 0 &&
            !g_hash_table_contains(space->files, path)) {
            g_hash_table_insert(space->files, path, open_file(space, region));
        }
        GMappedFile *file = g_hash_table_lookup(space->files, path);
        if (file != NULL) {
            region->file = (Bytes){(const uint8_t *)g_mapped_file_get_contents(file),
                                   g_mapped_file_get_length(file)};
        }
    }
}

/* "55d0c0a00000-55d0c0a21000 r-xp 00002000 fe:01 1234   /usr/bin/shop" */
static bool parse_region(AddressSpace *space, char *line, Region *region)
{
    char *at = line;
    *region = (Region){.start = g_ascii_strtoull(at, &at, 16)};
    region->end = *at == '-' ? g_ascii_strtoull(at + 1, &at, 16) : 0;
    if (region->end <= region->start || strlen(at) < strlen(" rwxp ")) {
        return false;
    }
    region->readable = at[1] == 'r';
    region->writable = at[2] == 'w';
    region->executable = at[3] == 'x';
    region->offset = g_ascii_strtoull(at + strlen(" rwxp "), &at, 16);
    const char *path = strchr(at, '/');
    region->path = path != NULL ? g_string_chunk_insert_const(space->paths, path) : NULL;
    return true;
}

const GArray *address_space_regions(AddressSpace *space)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/maps", space->pid);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    g_array_set_size(space->regions, 0);
    for (char **line = lines; *line != NULL; line++) {
        Region region;
        if (parse_region(space, *line, &region)) {
            g_array_append_val(space->regions, region);
        }
    }
    attach_files(space);
    return space->regions;
}
