#include "heap/names/program_file.h"

#include "heap/layout/info_table.h"
#include "heap/names/info_map.h"
#include "heap/names/names.h"
#include "heap/names/object_file.h"
#include "profile/names/ghc_names.h"

struct ProgramFile {
    char *contents;
    Segments *segments;
    Names *names;
    unsigned header;
};

ProgramFile *program_file_open(const char *path, bool profiled)
{
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &contents, &size, NULL)) {
        return NULL;
    }
    g_autoptr(GArray) regions = object_file_regions((Bytes){(const uint8_t *)contents, size});
    ProgramFile *file = g_new(ProgramFile, 1);
    *file = (ProgramFile){g_steal_pointer(&contents), segments_of_file(regions), NULL,
                          profiled ? PROFILED_HEADER : PLAIN_HEADER};
    file->names = names_new(NULL, file->segments);
    return file;
}

void program_file_close(ProgramFile *file)
{
    names_free(file->names);
    segments_free(file->segments);
    g_free(file->contents);
    g_free(file);
}

bool program_file_has_info_map(const ProgramFile *file)
{
    g_autoptr(GArray) map = info_map_read(file->segments);
    return map->len > 0;
}

static bool describe_constructor(const ProgramFile *file, uint64_t address, GStringChunk *pool,
                                 Provenance *table)
{
    const char *name =
        text_keep_bytes(pool, info_constructor(file->segments, address, file->header));
    Band parts = band_named(name, name, NULL);
    ghc_split_name(pool, name, &parts);
    table->name = text_keep_printf(pool, "%s_con_info", band_label(&parts));
    table->module = text_or(parts.field[FIELD_MODULE], "");
    return text_present(name);
}

bool program_file_describe(ProgramFile *file, uint64_t start, GStringChunk *pool, Provenance *table)
{
    const uint64_t address = info_of_table(start, file->header);
    const ClosureType type = info_type(file->segments, address);
    *table = (Provenance){"", text_keep_printf(pool, "%u", (unsigned)type), "", "", "", ""};
    if (is_constructor(type)) {
        return describe_constructor(file, address, pool, table);
    }
    if (is_thunk(type) || is_function(type)) {
        const CodeName code = names_of_code(file->names, address, 0);
        table->label = text_keep(pool, text_or(code.binder, ""));
        table->module = text_keep(pool, text_or(code.module, ""));
        table->location = text_keep(pool, text_or(code.location, ""));
        return code.module != NULL;
    }
    return type != CLOSURE_INVALID;
}
