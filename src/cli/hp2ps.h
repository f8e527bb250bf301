/* The .aux file that hp2ps keeps beside its output, in the current directory. */
#pragma once

#include "cli/run.h"

/* For -p: reads the job's file, and has `query` follow its order. */
bool hp2ps_read_aux(Job *job, Query *query);

void hp2ps_apply_shades(const Job *job, Palette *palette);
void hp2ps_write_aux(const Run *run, Job *job, const Look *look);
