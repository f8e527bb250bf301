#include "heap/image/image.h"

static void clear_running(void *running)
{
    g_array_unref(((Running *)running)->guesses);
}

Image *image_new(uint64_t heap)
{
    Image *image = g_new0(Image, 1);
    image->heap = heap;
    image->regions = g_array_new(FALSE, FALSE, sizeof(Region));
    image->segments = segments_new();
    image->roots = (Roots){
        g_array_new(FALSE, FALSE, sizeof(uint64_t)), g_array_new(FALSE, FALSE, sizeof(uint64_t)),
        g_array_new(FALSE, FALSE, sizeof(uint64_t)), g_array_new(FALSE, FALSE, sizeof(Running))};
    g_array_set_clear_func(image->roots.running, clear_running);
    return image;
}

void image_free(Image *image)
{
    g_array_unref(image->roots.threads);
    g_array_unref(image->roots.weak_lists);
    g_array_unref(image->roots.stable);
    g_array_unref(image->roots.running);
    g_array_unref(image->regions);
    segments_free(image->segments);
    blocks_clear(&image->blocks);
    g_free(image);
}

void image_clear_roots(Image *image)
{
    g_array_set_size(image->roots.threads, 0);
    g_array_set_size(image->roots.weak_lists, 0);
    g_array_set_size(image->roots.stable, 0);
    g_array_set_size(image->roots.running, 0);
}

const uint64_t *image_object(const Image *image, uint64_t pointer, ClosureType type)
{
    const uint64_t *object = blocks_at(&image->blocks, pointer);
    return object != NULL && info_type(image->segments, *object) == type ? object : NULL;
}

static int compare_with_region(const void *key, const void *element)
{
    const uint64_t address = *(const uint64_t *)key;
    const Region *region = element;
    return address < region->start ? -1 : address >= region->end;
}

const Region *image_region(const Image *image, uint64_t address)
{
    const GArray *regions = image->regions;
    return bsearch(&address, regions->data, regions->len, sizeof(Region), compare_with_region);
}
