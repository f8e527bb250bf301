/* The symbols and the source lines of an executable or a library. Addresses are the file's own. */
#pragma once

#include "base/process_view.h"
#include "heap/names/code_name.h"

typedef struct ObjectFile ObjectFile;

/* Borrows `contents`. If they are not an ELF file, every look-up gives an empty name. */
ObjectFile *object_file_open(Bytes contents);
void object_file_close(ObjectFile *file);

/* An array of Region: the parts of the file as they would be loaded, in order of address. */
GArray *object_file_regions(Bytes contents);

/* Turns an offset in the file into an address. */
uint64_t object_file_address(const ObjectFile *file, uint64_t offset);

/* The name of the symbol that covers `address`, or else of the next one, with `near` set: local
 * functions, thunks and constants have no symbol, and GHC puts them just before the code that uses
 * them. */
CodeName object_file_symbol(const ObjectFile *file, GStringChunk *pool, uint64_t address);
/* The binder and source line at `address`, from the DWARF of a build with -g; else empty. */
CodeName object_file_line(const ObjectFile *file, GStringChunk *pool, uint64_t address);
