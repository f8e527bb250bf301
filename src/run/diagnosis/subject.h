/* One Haskell process of which a diagnosis takes snapshots. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/files/destinations.h"

typedef struct Subject Subject;

/* `started` says that it is the plan's program or descends from it, and so may be kept waiting. */
Subject *subject_open(const RunContext *run, uint32_t pid, bool started, GError **error);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

/* Takes a snapshot if one is due. Returns false once no more can be taken. */
bool subject_look(Subject *subject);

/* The name of its file. */
const char *subject_name(const Subject *subject);

/* Ends the watch, and adds what it saw to `inquiry`. Fails if its heap could not be read. */
bool subject_report(Subject *subject, LaunchFacts facts, Inquiry *inquiry, GError **error);
