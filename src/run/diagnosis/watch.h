/* Gathers evidence by taking snapshots, of the plan's command or of a process that already runs. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/launch/launcher.h"

/* Runs the command once, just as it was given, and watches each Haskell program that it starts. The
 * result is about the most alarming of them. It has no sightings, and says why, if no heap could be
 * read. NULL only if the command could not be run. */
Inquiry *watch_command(const Launcher *launcher, GError **error);

/* Watches the plan's process until it ends, or the time limit or an interrupt comes. */
Inquiry *watch_process(const RunContext *run, GError **error);
