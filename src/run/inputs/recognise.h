/* Tells what a file is, by its content. No other code decides that. */
#pragma once

#include "input/source.h"
#include "profile/builder.h"

typedef enum {
    FILE_FOREIGN,
    FILE_EVENTLOG,
    FILE_HP,
    FILE_JSON,
    FILE_HISTORY,
    FILE_RESIDENT,
    FILE_FORMAT_COUNT,
} FileFormat;

static inline bool file_format_is_log(FileFormat format)
{
    return format == FILE_EVENTLOG || format == FILE_HP;
}

/* The reader for a file that is a log. */
static inline InputFormat log_format(FileFormat format)
{
    return format == FILE_HP ? FORMAT_HP : FORMAT_EVENTLOG;
}

/* Tells the format from the first bytes of a file. */
FileFormat recognise_bytes(Bytes start);
/* Peeks at no more bytes than it needs, and consumes none. */
FileFormat recognise_source(Source *source);
/* Returns FILE_FOREIGN unless `path` is a regular file that can be read. */
FileFormat recognise_file(const char *path);

/* Reads a log, or returns NULL with an error that says what the source is instead. `in_use` is as
 * for read_profile. */
Profile *read_log(Source *source, LogParts wanted, Builder **in_use, GError **error);
