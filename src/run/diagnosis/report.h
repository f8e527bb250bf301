/* Reasons about the evidence that was gathered, and writes the diagnosis to the plan's outputs. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/files/destinations.h"

/* Messages call it `name`, and its outputs are named after `base`. */
void report_diagnosis(const RunContext *run, const Inquiry *inquiry, const char *name,
                      const char *base);
