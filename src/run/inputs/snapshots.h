/* Builds a profile out of snapshots of a running process, as if the process had logged them. */
#pragma once

#include "heap/snapshot.h"
#include "profile/builder.h"

typedef struct Snapshots Snapshots;

/* With `with_holders`, the profile also has the tree of the fullest snapshot. */
Snapshots *snapshots_open(uint32_t pid, unsigned threads, bool with_holders, GError **error);
/* Frees `snapshots`. Fails, with the cause, if none was taken or a part of the run went unseen.
 * `launched` says that we started the process, and so know it to be Haskell. */
Profile *snapshots_finish(Snapshots *snapshots, bool launched, GError **error);

/* Takes one more snapshot. Returns false if no later try can succeed. */
bool snapshots_take(Snapshots *snapshots);
/* Returns the seconds to wait before the next snapshot, so that the process is stopped for at most
 * 5% of the time. */
double snapshots_rest(const Snapshots *snapshots);

/* The reader and the sizes describe a snapshot only if the last snapshots_take raised the count. */
HeapReader *snapshots_reader(const Snapshots *snapshots);
SnapshotSizes snapshots_sizes(const Snapshots *snapshots);
/* The seconds since the snapshots began, less those for which the process was stopped. */
double snapshots_seconds(const Snapshots *snapshots);

size_t snapshots_count(const Snapshots *snapshots);
bool snapshots_process_is_gone(const Snapshots *snapshots);
const char *snapshots_name(const Snapshots *snapshots);
Builder *snapshots_builder(const Snapshots *snapshots);
