/* Names from a program's file, which is made by hand here: one segment with one info table. */
#include "checks.h"
#include "heap/names/program_file.h"

#include <glib/gstdio.h>

#ifdef __linux__

#include <elf.h>

enum { BASE = 0x400000, CONSTR_2_0 = 4 };

/* A constructor's table lies just before its code, and refers to its name from there. */
typedef struct {
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    char name[40];
    int32_t name_offset, padding;
    uint32_t pointers, others, type, tag;
    uint64_t code;
} TinyProgram;

static char *write_program(void)
{
    const TinyProgram program = {
        .header = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                   .e_type = ET_EXEC,
                   .e_version = EV_CURRENT,
                   .e_phoff = offsetof(TinyProgram, segment),
                   .e_ehsize = sizeof(Elf64_Ehdr),
                   .e_phentsize = sizeof(Elf64_Phdr),
                   .e_phnum = 1},
        .segment = {.p_type = PT_LOAD,
                    .p_flags = PF_R | PF_X,
                    .p_vaddr = BASE,
                    .p_filesz = sizeof program},
        .name = "containers-0.7:Data.Map.Internal.Bin",
        .name_offset = (int32_t)offsetof(TinyProgram, name) - (int32_t)offsetof(TinyProgram, code),
        .type = CONSTR_2_0};
    char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    assert_true(g_file_set_contents(path, (const char *)&program, sizeof program, NULL));
    return path;
}

TEST(a_constructor_is_named_from_the_file)
{
    g_autofree char *path = write_program();
    g_autoptr(ProgramFile) file = program_file_open(path, false);
    g_unlink(path);
    g_autoptr(GStringChunk) pool = g_string_chunk_new(64);
    Provenance table;
    assert_true(program_file_describe(file, BASE + offsetof(TinyProgram, pointers), pool, &table));
    assert_string_equal(table.name, "Bin_con_info");
    assert_string_equal(table.module, "Data.Map.Internal");
    assert_false(program_file_describe(file, 2 * (uint64_t)BASE, pool, &table));
    assert_false(program_file_has_info_map(file));
}

#else

TEST(a_constructor_is_named_from_the_file)
{
    skip();
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_constructor_is_named_from_the_file)};
    return cmocka_run_group_tests_name("program file", tests, NULL, NULL);
}
