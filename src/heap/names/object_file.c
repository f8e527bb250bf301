#include "heap/names/object_file.h"

#ifdef __linux__

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

typedef struct {
    uint64_t address, size;
    const char *name;
} Symbol;

/* The stretch of code that one Haskell module's debugging information covers. */
typedef struct {
    uint64_t start, end;
    Dwarf_Die die;
} Unit;

struct ObjectFile {
    Elf *elf;
    Dwarf *dwarf;
    GArray *symbols; /* by address */
    GArray *units;
};

static int compare_symbols(const void *left, const void *right)
{
    return ORDER(((const Symbol *)left)->address, ((const Symbol *)right)->address);
}

static void add_symbols(ObjectFile *file, Elf_Scn *section, size_t names)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym entry;
    for (int i = 0; data != NULL && gelf_getsym(data, i, &entry) != NULL; i++) {
        const Symbol symbol = {entry.st_value, entry.st_size,
                               elf_strptr(file->elf, names, entry.st_name)};
        if (symbol.address != 0 && text_present(symbol.name)) {
            g_array_append_val(file->symbols, symbol);
        }
    }
}

static void list_symbols(ObjectFile *file)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section)) != NULL;) {
        if (gelf_getshdr(section, &header) != NULL &&
            (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM)) {
            add_symbols(file, section, header.sh_link);
        }
    }
    g_array_sort(file->symbols, compare_symbols);
}

static void list_units(ObjectFile *file)
{
    Unit unit = {0};
    for (Dwarf_CU *each = NULL;
         dwarf_get_units(file->dwarf, each, &each, NULL, NULL, &unit.die, NULL) == 0;) {
        if (dwarf_srclang(&unit.die) == DW_LANG_Haskell &&
            dwarf_lowpc(&unit.die, &unit.start) == 0 && dwarf_highpc(&unit.die, &unit.end) == 0) {
            g_array_append_val(file->units, unit);
        }
    }
}

/* libelf writes to the headers of compressed sections, which Region's `file` allows. */
static Elf *open_elf(Bytes contents)
{
    elf_version(EV_CURRENT);
    return elf_memory(GSIZE_TO_POINTER(GPOINTER_TO_SIZE(contents.data)), contents.size);
}

GArray *object_file_regions(Bytes contents)
{
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    Elf *elf = open_elf(contents);
    GElf_Phdr part;
    for (int i = 0; gelf_getphdr(elf, i, &part) != NULL; i++) {
        const Region region = {part.p_vaddr,
                               part.p_vaddr + part.p_filesz,
                               "",
                               part.p_offset,
                               contents,
                               .of_program = true,
                               .readable = true,
                               .writable = (part.p_flags & PF_W) != 0,
                               .executable = (part.p_flags & PF_X) != 0};
        if (part.p_type == PT_LOAD && part.p_offset < contents.size) {
            g_array_append_val(regions, region);
        }
    }
    elf_end(elf);
    return regions;
}

ObjectFile *object_file_open(Bytes contents)
{
    ObjectFile *file = g_new0(ObjectFile, 1);
    file->symbols = g_array_new(FALSE, FALSE, sizeof(Symbol));
    file->units = g_array_new(FALSE, FALSE, sizeof(Unit));
    file->elf = open_elf(contents);
    if (file->elf != NULL) {
        list_symbols(file);
        file->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    }
    if (file->dwarf != NULL) {
        list_units(file);
    }
    return file;
}

void object_file_close(ObjectFile *file)
{
    dwarf_end(file->dwarf);
    elf_end(file->elf);
    g_array_unref(file->symbols);
    g_array_unref(file->units);
    g_free(file);
}

uint64_t object_file_address(const ObjectFile *file, uint64_t offset)
{
    GElf_Phdr part;
    for (int i = 0; gelf_getphdr(file->elf, i, &part) != NULL; i++) {
        if (part.p_type == PT_LOAD && offset - part.p_offset < part.p_filesz) {
            return part.p_vaddr + (offset - part.p_offset);
        }
    }
    return 0;
}

static guint first_symbol_after(const GArray *symbols, uint64_t address)
{
    guint low = 0;
    for (guint high = symbols->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(symbols, Symbol, middle).address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

CodeName object_file_symbol(const ObjectFile *file, GStringChunk *pool, uint64_t address)
{
    enum { FARTHEST_NEIGHBOUR = 1 << 16 };
    const guint next = first_symbol_after(file->symbols, address);
    if (next > 0) {
        const Symbol *before = &g_array_index(file->symbols, Symbol, next - 1);
        if (address - before->address < MAX(before->size, 1U)) {
            return code_name_of_symbol(pool, before->name);
        }
    }
    const Symbol *after =
        next < file->symbols->len ? &g_array_index(file->symbols, Symbol, next) : NULL;
    if (after == NULL || after->address - address > FARTHEST_NEIGHBOUR) {
        return (CodeName){0};
    }
    CodeName name = code_name_of_symbol(pool, after->name);
    name.near = true;
    return name;
}

/* The binder that a DWARF procedure is named after. NULL if it has only a code generator's label,
 * such as c1a2, which its linkage name then contains too. */
static const char *binder_of_procedure(GStringChunk *pool, Dwarf_Die *procedure)
{
    Dwarf_Attribute attribute;
    const char *name = dwarf_diename(procedure);
    const char *label =
        dwarf_formstring(dwarf_attr(procedure, DW_AT_MIPS_linkage_name, &attribute));
    if (name == NULL || (label != NULL && strstr(label, name) != NULL && name[0] == 'c' &&
                         strpbrk(name, "0123456789") != NULL)) {
        return NULL;
    }
    return binder_tidy(pool, name);
}

static const char *binder_at(GStringChunk *pool, Dwarf_Die *unit, uint64_t address)
{
    Dwarf_Die procedure;
    for (int end = dwarf_child(unit, &procedure); end == 0;
         end = dwarf_siblingof(&procedure, &procedure)) {
        if (dwarf_haspc(&procedure, address) == 1) {
            return binder_of_procedure(pool, &procedure);
        }
    }
    return NULL;
}

CodeName object_file_line(const ObjectFile *file, GStringChunk *pool, uint64_t address)
{
    for (guint i = 0; i < file->units->len; i++) {
        Unit *unit = &g_array_index(file->units, Unit, i);
        Dwarf_Line *line = address >= unit->start && address < unit->end
                               ? dwarf_getsrc_die(&unit->die, address)
                               : NULL;
        const char *path = dwarf_linesrc(line, NULL, NULL);
        int number = 0;
        if (path != NULL && dwarf_lineno(line, &number) == 0) {
            /* The unit's name is the path as the compiler was given it, without the builder's
             * folder. */
            const char *given = text_or(dwarf_diename(&unit->die), path);
            g_autofree char *base = g_path_get_basename(path);
            g_autofree char *place =
                g_strdup_printf("%s:%d", g_str_has_suffix(path, given) ? given : base, number);
            return (CodeName){binder_at(pool, &unit->die, address),
                              .location = text_keep_bytes(pool, bytes_of(place)),
                              .source = NAMING_LINES};
        }
    }
    return (CodeName){0};
}

#else /* Not Linux: no process can be read, and elfutils is unavailable. */

GArray *object_file_regions(Bytes contents G_GNUC_UNUSED)
{
    return g_array_new(FALSE, FALSE, sizeof(Region));
}

ObjectFile *object_file_open(Bytes contents G_GNUC_UNUSED)
{
    return NULL;
}

void object_file_close(ObjectFile *file G_GNUC_UNUSED)
{
}

uint64_t object_file_address(const ObjectFile *file G_GNUC_UNUSED, uint64_t offset)
{
    return offset;
}

CodeName object_file_symbol(const ObjectFile *file G_GNUC_UNUSED, GStringChunk *pool G_GNUC_UNUSED,
                            uint64_t address G_GNUC_UNUSED)
{
    return (CodeName){0};
}

CodeName object_file_line(const ObjectFile *file G_GNUC_UNUSED, GStringChunk *pool G_GNUC_UNUSED,
                          uint64_t address G_GNUC_UNUSED)
{
    return (CodeName){0};
}

#endif
