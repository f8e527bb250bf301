/* Gives code the best name that its build has: from the info-table map, a cost centre, the
 * debugging information or a symbol, in that order. */
#pragma once

#include "heap/copy/segments.h"
#include "heap/names/code_name.h"

/* A Names lasts over many snapshots of one process, and owns the strings in each CodeName. */
typedef struct Names Names;

Names *names_new(const ProcessView *view, const Segments *segments);
void names_free(Names *names);

/* Names the code at `info`. `stack` is the object's cost-centre stack in a profiled build; else
 * 0. */
CodeName names_of_code(Names *names, uint64_t info, uint64_t stack);
/* Names the code that allocated an object, from the info-table map or `stack`. Symbols are not
 * used, since they tell only where a constructor was defined. */
CodeName names_of_maker(Names *names, uint64_t info, uint64_t stack);
/* The top-level constant at `address`, whose thunk had the code `info`. */
CodeName names_of_constant(Names *names, uint64_t address, uint64_t info);
/* The offset of an address in its file, which is the same in every run. */
uint64_t names_offset(const Names *names, uint64_t address);
