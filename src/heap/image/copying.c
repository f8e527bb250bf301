#include "heap/image/copying.h"

#include "heap/image/running.h"
#include "heap/image/stable_table.h"

/* In words, within the runtime's record of a generation. */
enum {
    GENERATION_THREADS = 13,
    GENERATION_WEAKS,
    GENERATION_NEXT,
    GENERATION_COLLECTIONS,
    GENERATION_WORDS
};
enum { MOST_GENERATION_RECORDS = 64 };
/* A capability lists the weak pointers made since the last collection. The list's head is in this
 * range of its words, depending on the GHC version. */
enum { FIRST_NEW_WEAKS = 144, LAST_NEW_WEAKS = 149 };
enum { PAGE_BYTES = 4096, MOST_VARIABLE_BYTES = 16 << 20 };

typedef struct {
    Image *image;
    const ProcessView *view;
    GArray *thread_lists; /* the first thread of each */
    GHashTable *threads;  /* the addresses of those met so far */
    GHashTable *capabilities;
} Search;

bool image_survey(Image *image, const ProcessView *view)
{
    const GArray *regions = view->regions(view->context);
    g_array_set_size(image->regions, 0);
    g_array_append_vals(image->regions, regions->data, regions->len);
    return regions->len > 0 && block_map_read(&image->blocks.map, view, regions, image->heap);
}

static void note_lists(Search *search, uint64_t threads, uint64_t weaks)
{
    if (image_object(search->image, threads, CLOSURE_TSO) != NULL) {
        g_array_append_val(search->thread_lists, threads);
    }
    if (image_object(search->image, weaks, CLOSURE_WEAK) != NULL) {
        g_array_append_val(search->image->roots.weak_lists, weaks);
    }
}

/* Notes each generation's lists of threads and weak pointers. The oldest generation's
 * GENERATION_NEXT points to itself. */
static void read_generations(Search *search)
{
    uint64_t address = search->image->blocks.map.first_generation;
    uint64_t record[GENERATION_WORDS];
    search->image->collections = 0;
    for (int i = 0;
         i < MOST_GENERATION_RECORDS && view_read(search->view, address, record, sizeof record);
         i++) {
        note_lists(search, record[GENERATION_THREADS], record[GENERATION_WEAKS]);
        search->image->collections += (uint32_t)record[GENERATION_COLLECTIONS];
        if (record[GENERATION_NEXT] == address) {
            break;
        }
        address = record[GENERATION_NEXT];
    }
}

/* Returns the words of the .bss of the file that contains address `code`; empty on failure. The
 * .bss begins in the last page of the file's data, and continues in anonymous memory. */
static GArray *read_variables(const Search *search, uint64_t code)
{
    const GArray *regions = search->image->regions;
    const Region *runtime = image_region(search->image, code);
    uint64_t start = 0, end = 0;
    for (guint i = 0; runtime != NULL && i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        if (region->writable && region->path != NULL && region->path == runtime->path) {
            start = region->end - PAGE_BYTES;
            end = region->end;
        } else if (region->writable && region->path == NULL &&
                   region->start == start + PAGE_BYTES) {
            end = MIN(region->end, start + MOST_VARIABLE_BYTES);
        }
    }
    GArray *words = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_array_set_size(words, (guint)((end - start) / WORD_BYTES));
    return view_read(search->view, start, words->data, end - start) ? words
                                                                    : g_array_set_size(words, 0);
}

static void follow_threads(Search *search, uint64_t address)
{
    Image *image = search->image;
    const ThreadLayout *layout = &image->layout;
    for (const uint64_t *thread; (thread = image_object(image, address, CLOSURE_TSO)) != NULL &&
                                 g_hash_table_add(search->threads, GSIZE_TO_POINTER(address));
         address = thread[layout->header + THREAD_NEXT]) {
        g_hash_table_add(search->capabilities,
                         GSIZE_TO_POINTER(thread[layout->header + layout->capability]));
        if (thread_state(layout, thread) != THREAD_FINISHED) {
            g_array_append_val(image->roots.threads, address);
        }
    }
}

static int compare_addresses(const void *left, const void *right)
{
    return ORDER(left, right);
}

static bool read_capabilities(Search *search, const Standstill *standstill)
{
    g_autoptr(GList) all =
        g_list_sort(g_hash_table_get_keys(search->capabilities), compare_addresses);
    for (const GList *each = all; each != NULL; each = each->next) {
        const uint64_t capability = GPOINTER_TO_SIZE(each->data);
        for (uint64_t word = FIRST_NEW_WEAKS; word <= LAST_NEW_WEAKS; word++) {
            note_lists(search, 0, view_word(search->view, capability + word * WORD_BYTES));
        }
        const uint64_t thread =
            view_word(search->view, capability + CAPABILITY_REGISTERS + REGISTERS_THREAD);
        if (!running_add(search->image, search->view, standstill, thread)) {
            return false;
        }
    }
    return true;
}

static CopyResult find_roots(Search *search, const Standstill *standstill)
{
    Image *image = search->image;
    read_generations(search);
    if (search->thread_lists->len == 0) {
        return COPY_NO_THREADS;
    }
    const uint64_t first = g_array_index(search->thread_lists, uint64_t, 0);
    g_autoptr(GArray) variables = read_variables(search, *blocks_at(&image->blocks, first));
    if (!thread_layout_find(&image->blocks, image->segments, search->view, first, &image->layout) ||
        !stable_table_read(image, search->view, variables)) {
        return COPY_UNKNOWN_LAYOUT;
    }
    /* While the nonmoving collector marks, it has the old generation's lists in variables. */
    for (guint i = 0; image->blocks.map.nonmoving && i < variables->len; i++) {
        note_lists(search, g_array_index(variables, uint64_t, i),
                   g_array_index(variables, uint64_t, i));
    }
    for (guint i = 0; i < search->thread_lists->len; i++) {
        follow_threads(search, g_array_index(search->thread_lists, uint64_t, i));
    }
    return read_capabilities(search, standstill) ? COPY_DONE : COPY_UNTIMELY;
}

CopyResult image_copy(Image *image, const ProcessView *view, const Standstill *standstill)
{
    image_clear_roots(image);
    if (!image_survey(image, view)) {
        return COPY_UNREADABLE;
    }
    if (image->blocks.map.collecting) {
        return COPY_UNTIMELY;
    }
    if (!blocks_copy(&image->blocks, view) ||
        !segments_copy(image->segments, view, image->regions)) {
        return COPY_UNREADABLE;
    }
    g_autoptr(GArray) thread_lists = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) threads = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) capabilities = g_hash_table_new(NULL, NULL);
    return find_roots(&(Search){image, view, thread_lists, threads, capabilities}, standstill);
}
