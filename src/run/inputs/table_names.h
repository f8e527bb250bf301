/* An -hi log has no names for code that was built without -finfo-table-map, as most libraries are.
 * The file of a program that we started has their constructors and symbols. */
#pragma once

#include "process/program.h"
#include "profile/profile.h"

/* Names what it can of the profile's unnamed bands. The profile must be of a run of `program`. */
void name_tables_from_program(Profile *profile, const Program *program);
