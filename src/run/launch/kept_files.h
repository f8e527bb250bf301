/* The files that runs of a program leave, in the folder that keeps them. The only file that is ever
 * deleted there is one that we wrote, and that has not been changed since. */
#pragma once

#include "base/error.h"

typedef struct KeptFiles KeptFiles;

/* Locks `folder` for the files of `owner`. If another process holds that lock, uses a numbered
 * subfolder instead, so that neither reads the other's logs. */
KeptFiles *kept_files_claim(const char *folder, const char *owner, GError **error);
void kept_files_free(KeptFiles *kept);

const char *kept_files_folder(const KeptFiles *kept);

/* Moves the files of the run `name` into the subfolder "previous". */
bool kept_files_set_aside(KeptFiles *kept, const char *name, GError **error);
/* Records that we wrote the files of the run `name`, as they are now. */
void kept_files_note(KeptFiles *kept, const char *name);
