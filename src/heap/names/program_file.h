/* What a program's file says of its info tables, without the program running. The addresses are
 * those of a run only if the program is not position-independent, which is GHC's default. */
#pragma once

#include "profile/names/definitions.h"

typedef struct ProgramFile ProgramFile;

/* NULL if the file cannot be read. */
ProgramFile *program_file_open(const char *path, bool profiled);
void program_file_close(ProgramFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramFile, program_file_close)

/* Whether it holds the map that -finfo-table-map builds in, which stripping leaves. */
bool program_file_has_info_map(const ProgramFile *file);

/* Describes the info table that begins at `start` by its constructor or its symbol. False if there
 * is no table, or it has no name. The strings belong to `pool`. */
bool program_file_describe(ProgramFile *file, uint64_t start, GStringChunk *pool,
                           Provenance *table);
