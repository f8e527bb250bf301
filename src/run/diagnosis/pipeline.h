/* The pipeline of a diagnosis: gather evidence, reason about it, and report. */
#pragma once

#include "run/launch/launcher.h"

/* Diagnoses the plan's inputs, which are logs of one program. */
void diagnose_logs(const RunContext *run);

/* Diagnoses a program by running it. An error means that it could not be run; a program that fails
 * is reported as a message. */
bool diagnose_program(Launcher *launcher, GError **error);

/* Diagnoses the plan's process, which is already running. */
bool diagnose_process(const RunContext *run, GError **error);
