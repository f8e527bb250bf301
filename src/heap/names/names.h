/* Gives code the best name that its build has: from the info-table map, a cost centre, the
 * debugging information or a symbol, in that order. */
#pragma once

#include "heap/copy/segments.h"
#include "heap/names/code_name.h"

/* It lasts over many snapshots of one process, and owns the strings that it returns. */
typedef struct Names Names;

Names *names_new(const ProcessView *view, const Segments *segments);
void names_free(Names *names);

/* `stack` is the cost-centre stack of an object in a profiled build; else 0. */
CodeName names_of_code(Names *names, uint64_t info, uint64_t stack);
/* Where a constructor was applied. Its own code and symbol only tell where it was defined. */
CodeName names_of_maker(Names *names, uint64_t info, uint64_t stack);
/* The top-level constant at `address`, whose thunk had the code `info`. */
CodeName names_of_constant(Names *names, uint64_t address, uint64_t info);
/* The offset of an address in its file, which is the same in every run. */
uint64_t names_offset(const Names *names, uint64_t address);
