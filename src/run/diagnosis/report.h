/* Reasons about the evidence that was gathered, and writes the diagnosis to the plan's outputs. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/files/destinations.h"

/* Messages call the diagnosis `name`, and its output files are named after `base`. */
void report_diagnosis(const RunContext *run, const Inquiry *inquiry, const char *name,
                      const char *base);
