#include "heap/copy/segments.h"

#include <string.h>

enum { LONGEST_NAME = 1024 };
/* Code that the runtime loads itself, as in GHCi, is in anonymous memory. An executable anonymous
 * region larger than this is not taken for such code. */
enum { LARGEST_ANONYMOUS_CODE = 256 << 20 };

struct Segments {
    GArray *list;
    GHashTable *copies; /* of GByteArray, by the start of the segment */
};

Segments *segments_new(void)
{
    Segments *segments = g_new(Segments, 1);
    segments->list = g_array_new(FALSE, FALSE, sizeof(Segment));
    segments->copies = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_byte_array_unref);
    return segments;
}

static Bytes bytes_in_file(const Region *region)
{
    return (Bytes){region->file.data + region->offset,
                   MIN(region->end - region->start, region->file.size - region->offset)};
}

Segments *segments_of_file(const GArray *regions)
{
    Segments *segments = segments_new();
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        const Segment segment = {*region, bytes_in_file(region), false};
        g_array_append_val(segments->list, segment);
    }
    return segments;
}

void segments_free(Segments *segments)
{
    g_array_unref(segments->list);
    g_hash_table_unref(segments->copies);
    g_free(segments);
}

static bool is_segment(const Region *region)
{
    const uint64_t size = region->end - region->start;
    const bool loaded_code =
        region->path == NULL && region->executable && size <= LARGEST_ANONYMOUS_CODE;
    return region->readable && size < G_MAXUINT && (region->of_program || loaded_code);
}

/* True if the region may differ from its file. That includes the read-only data just before a
 * file's writable part, which the loader relocates and then protects. */
static bool may_change(const Region *region, const Region *next)
{
    return region->writable || region->path == NULL ||
           (!region->executable && next != NULL && next->path == region->path && next->writable &&
            next->start == region->end);
}

static void plan_copy(Segments *segments, Segment *segment, GArray *transfers)
{
    const uint64_t start = segment->region.start;
    const guint size = (guint)(segment->region.end - start);
    GByteArray *copy = g_hash_table_lookup(segments->copies, GSIZE_TO_POINTER(start));
    if (copy == NULL) {
        copy = g_byte_array_new();
        g_hash_table_insert(segments->copies, GSIZE_TO_POINTER(start), copy);
    }
    if (segment->region.writable || segment->region.path == NULL || copy->len != size) {
        g_byte_array_set_size(copy, size);
        const Transfer transfer = {start, size, copy->data};
        g_array_append_val(transfers, transfer);
    }
    segment->bytes = (Bytes){copy->data, size};
}

bool segments_copy(Segments *segments, const ProcessView *view, const GArray *regions)
{
    g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(Transfer));
    g_array_set_size(segments->list, 0);
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        if (!is_segment(region)) {
            continue;
        }
        Segment segment = {*region,
                           .changes = may_change(region, i + 1 < regions->len ? region + 1 : NULL)};
        if (segment.changes || region->offset >= region->file.size) {
            plan_copy(segments, &segment, transfers);
        } else {
            segment.bytes = bytes_in_file(region);
        }
        g_array_append_val(segments->list, segment);
    }
    return view->read(view->context, (const Transfer *)(void *)transfers->data, transfers->len);
}

const GArray *segments_all(const Segments *segments)
{
    return segments->list;
}

static int compare_with_segment(const void *key, const void *element)
{
    const uint64_t address = *(const uint64_t *)key;
    const Segment *segment = element;
    if (address < segment->region.start) {
        return -1;
    }
    return address - segment->region.start >= segment->bytes.size;
}

const Segment *segments_find(const Segments *segments, uint64_t address)
{
    const GArray *list = segments->list;
    return list->len > 0
               ? bsearch(&address, list->data, list->len, sizeof(Segment), compare_with_segment)
               : NULL;
}

static Bytes rest_of(const Segment *segment, uint64_t address)
{
    const uint64_t offset = address - segment->region.start;
    return (Bytes){segment->bytes.data + offset, segment->bytes.size - offset};
}

const uint8_t *segments_bytes(const Segments *segments, uint64_t address, uint64_t size)
{
    const Segment *segment = segments_find(segments, address);
    return segment != NULL && rest_of(segment, address).size >= size
               ? rest_of(segment, address).data
               : NULL;
}

uint64_t segments_word(const Segments *segments, uint64_t address)
{
    const uint8_t *bytes = segments_bytes(segments, address, sizeof(uint64_t));
    uint64_t word = 0;
    if (bytes != NULL) {
        memcpy(&word, bytes, sizeof word);
    }
    return word;
}

bool segments_have_code(const Segments *segments, uint64_t address)
{
    const Segment *segment = segments_find(segments, address);
    return segment != NULL && segment->region.executable;
}

Bytes segments_name(const Segments *segments, uint64_t address)
{
    const Segment *segment = segments_find(segments, address);
    if (segment == NULL) {
        return bytes_of("");
    }
    const Bytes file = segment->region.file;
    const uint64_t offset =
        MIN(address - segment->region.start + segment->region.offset, file.size);
    if (segment->region.writable && offset == file.size) {
        return bytes_of("");
    }
    const Bytes rest = segment->region.writable ? (Bytes){file.data + offset, file.size - offset}
                                                : rest_of(segment, address);
    const uint8_t *end = memchr(rest.data, '\0', MIN(rest.size, (size_t)LONGEST_NAME));
    return (Bytes){rest.data, end != NULL ? (size_t)(end - rest.data) : 0};
}
