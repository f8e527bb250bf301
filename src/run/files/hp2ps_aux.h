/* The .aux file that hp2ps keeps beside its output, in the current directory. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* For -p: makes `query` order bands as the input's .aux file does. False if that cannot be read. */
bool hp2ps_read_aux(InputResult *result, Query *query);

void hp2ps_apply_shades(const InputResult *result, Palette *palette);
void hp2ps_write_aux(const RunContext *run, InputResult *result, const Palette *palette);
