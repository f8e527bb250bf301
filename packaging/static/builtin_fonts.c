/* Serves the bundled fonts from inside the program. The linker sends the calls by which the
 * libraries open a font here, with --wrap, so no file system is needed. */
#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>
#include <string.h>

/* The linker defines these names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
extern const char _binary_Inter_Regular_otf_start[], _binary_Inter_Regular_otf_end[];
extern const char _binary_Inter_SemiBold_otf_start[], _binary_Inter_SemiBold_otf_end[];
FT_Error __real_FT_New_Face(FT_Library library, const char *path, FT_Long index, FT_Face *face);
FT_Error __wrap_FT_New_Face(FT_Library library, const char *path, FT_Long index, FT_Face *face);
hb_blob_t *__real_hb_blob_create_from_file(const char *path);
hb_blob_t *__wrap_hb_blob_create_from_file(const char *path);

int __real_access(const char *path, int mode);
int __wrap_access(const char *path, int mode);

typedef struct {
    const char *start, *end; /* NULL for any other font */
} Font;

/* The build gives /builtin as the place where the program is installed. */
static Font font_at(const char *path)
{
    if (strcmp(path, "/builtin/share/hp2chart/fonts/Inter-Regular.otf") == 0) {
        return (Font){_binary_Inter_Regular_otf_start, _binary_Inter_Regular_otf_end};
    }
    if (strcmp(path, "/builtin/share/hp2chart/fonts/Inter-SemiBold.otf") == 0) {
        return (Font){_binary_Inter_SemiBold_otf_start, _binary_Inter_SemiBold_otf_end};
    }
    return (Font){NULL, NULL};
}

FT_Error __wrap_FT_New_Face(FT_Library library, const char *path, FT_Long index, FT_Face *face)
{
    const Font font = font_at(path);
    return font.start != NULL ? FT_New_Memory_Face(library, (const FT_Byte *)font.start,
                                                   font.end - font.start, index, face)
                              : __real_FT_New_Face(library, path, index, face);
}

hb_blob_t *__wrap_hb_blob_create_from_file(const char *path)
{
    const Font font = font_at(path);
    return font.start != NULL ? hb_blob_create(font.start, (unsigned)(font.end - font.start),
                                               HB_MEMORY_MODE_READONLY, NULL, NULL)
                              : __real_hb_blob_create_from_file(path);
}

int __wrap_access(const char *path, int mode)
{
    return font_at(path).start != NULL ? 0 : __real_access(path, mode);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
