/* The mappings and the memory of another process, which are only ever read. */
#pragma once

#include "base/process_view.h"

typedef struct AddressSpace AddressSpace;

/* Large reads are shared among `threads`. */
AddressSpace *address_space_new(uint32_t pid, unsigned threads);
void address_space_free(AddressSpace *space);

/* ProcessView's `regions` and `read`. A read that fails sets errno. */
const GArray *address_space_regions(AddressSpace *space);
bool address_space_read(const AddressSpace *space, const Transfer *transfers, size_t count);
