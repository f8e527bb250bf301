#include "formats/read.h"

#include "formats/eventlog/eventlog.h"
#include "formats/hp/hp.h"

#include <string.h>

enum { SNIFF_BYTES = 4096 };

static bool refuse_foreign(Bytes start, GError **error)
{
    static const struct {
        const char *magic, *advice;
    } KNOWN[] = {
        {"\xFF\xFE", "it was saved as UTF-16, as PowerShell's > does; use the file that GHC wrote"},
        {"\xFE\xFF", "it was saved as UTF-16; use the file that GHC wrote"},
        {"\xFD"
         "7zXZ",
         "it is compressed with xz; pipe it in: xzcat FILE | hp2chart -"},
        {"BZh", "it is compressed with bzip2; pipe it in: bzcat FILE | hp2chart -"},
        {"PK\x03\x04", "it is a zip archive; unpack the eventlog or .hp file first"},
        {"\x1F\x8B", "it is compressed twice; decompress it once first"},
        {"\x28\xB5\x2F\xFD", "it is compressed twice; decompress it once first"},
        {"\x7F"
         "ELF",
         "it is a program, not its log; run it with +RTS -hT -l and give the .eventlog"},
        {"version https://git-lfs", "it is a Git LFS pointer; run git lfs pull"},
        {"{", "it is JSON, not a log; give an eventlog or a .hp file"},
    };
    if (start.size == 0) {
        return error_set(error, ERROR_INPUT,
                         "it is empty; run the program with +RTS -hT -l, to its end");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        if (bytes_start_with(start, KNOWN[i].magic)) {
            return error_set(error, ERROR_INPUT, "%s", KNOWN[i].advice);
        }
    }
    if (g_strstr_len((const char *)start.data, (gssize)start.size, "Allocation Profiling Report")) {
        return error_set(error, ERROR_INPUT,
                         "it is GHC's time profile (+RTS -p), which profiteur draws; for a heap "
                         "profile, run with +RTS -hc -l and give the .eventlog");
    }
    return error_set(error, ERROR_INPUT,
                     "it is neither a GHC eventlog nor a .hp file; make one with +RTS -hT -l");
}

static void refuse(Source *source, Recognition best, GError **error)
{
    Bytes start = source_peek(source, 1);
    start.size = MIN(start.size, (size_t)SNIFF_BYTES);
    const char *reason = NULL;
    if (source_health(source, &reason) != STREAM_SOUND) {
        error_set(error, ERROR_INPUT, "cannot read it: %s; give a whole eventlog or .hp file",
                  reason);
    } else if (best == RECOGNISED_SO_FAR && start.size > 0 && !g_ascii_isspace(start.data[0])) {
        error_set(
            error, ERROR_INPUT,
            "it is cut short in its first word; copy it again, or let the program run longer");
    } else {
        refuse_foreign(start, error);
    }
}

/* A fault in the stream is the cause of whatever the reader then made of it. */
static void report_stream_health(const Source *source, Builder *builder)
{
    const char *reason = NULL;
    switch (source_health(source, &reason)) {
    case STREAM_SOUND:
        break;
    case STREAM_CUT:
        builder_warn(builder, WARNING_COMPRESSED_CUT, 0, DETAILS(reason));
        break;
    case STREAM_CORRUPT:
        builder_warn(builder, WARNING_COMPRESSED_CORRUPT, 0, DETAILS(reason));
        break;
    case STREAM_FAILED:
        builder_refuse(builder, "cannot read it: %s; give a readable eventlog or .hp file", reason);
        break;
    }
}

Profile *read_profile_openly(Source *source, LogParts wanted, Builder **in_use, GError **error)
{
    Bytes start = {0};
    Recognition best = RECOGNISED_SO_FAR;
    while (best == RECOGNISED_SO_FAR && start.size < SNIFF_BYTES &&
           source_peek_more(source, &start)) {
        best = MAX(eventlog_recognise(start), hp_recognise(start));
    }
    if (best != RECOGNISED) {
        refuse(source, best, error);
        return NULL;
    }
    const bool eventlog = eventlog_recognise(start) == RECOGNISED;
    Builder *builder = builder_new(eventlog ? FORMAT_EVENTLOG : FORMAT_HP);
    *in_use = builder;
    if (eventlog) {
        eventlog_read(source, wanted, builder);
    } else {
        hp_read(source, builder);
    }
    *in_use = NULL;
    report_stream_health(source, builder);
    return builder_finish(builder, error);
}

Profile *read_profile(Source *source, LogParts wanted, GError **error)
{
    Builder *builder = NULL;
    return read_profile_openly(source, wanted, &builder, error);
}
