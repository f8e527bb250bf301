/* Reasons about the evidence that was gathered, and writes the diagnosis to the plan's outputs. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/files/destinations.h"
#include "run/inputs/input.h"

/* Messages call the diagnosis `name`, and its output files are named after `base`. */
void report_diagnosis(const RunContext *run, const Inquiry *inquiry, const char *name,
                      const char *base);

/* Keeps what a page will need of `input`, which is the log that was added to the inquiry last. */
void report_keep_for_page(const RunContext *run, Inquiry *inquiry, const Input *input);
