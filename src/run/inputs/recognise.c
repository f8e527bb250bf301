#include "run/inputs/recognise.h"

#include "analysis/history/history.h"
#include "formats/eventlog/eventlog.h"
#include "formats/hp/hp.h"
#include "formats/read.h"
#include "formats/resident/resident.h"
#include "kinds/stored.h"

enum { SNIFF_BYTES = 4096 };

static bool may_yet_be_a_log(Bytes start)
{
    return MAX(eventlog_recognise(start), hp_recognise(start)) == RECOGNISED_SO_FAR;
}

FileFormat recognise_bytes(Bytes start)
{
    if (eventlog_recognise(start) == RECOGNISED) {
        return FILE_EVENTLOG;
    }
    if (hp_recognise(start) == RECOGNISED) {
        return FILE_HP;
    }
    if (resident_recognise(start)) {
        return FILE_RESIDENT;
    }
    if (history_recognise(start)) {
        return FILE_HISTORY;
    }
    return stored_recognise(start) ? FILE_JSON : FILE_FOREIGN;
}

FileFormat recognise_source(Source *source)
{
    Bytes start = {0};
    bool more = source_peek_more(source, &start);
    while (more && start.size < SNIFF_BYTES && may_yet_be_a_log(start)) {
        more = source_peek_more(source, &start);
    }
    return start.size > 0 ? recognise_bytes(start) : FILE_FOREIGN;
}

FileFormat recognise_file(const char *path)
{
    g_autoptr(Source) source = !g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                   ? source_open(path, NULL, NULL)
                                   : NULL;
    return source != NULL ? recognise_source(source) : FILE_FOREIGN;
}

static const char *describe_foreign(Bytes start)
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
        return "it is empty; run the program with +RTS -hT -l, to its end";
    }
    if (may_yet_be_a_log(start) && !g_ascii_isspace(start.data[0])) {
        return "it is cut short after only a few bytes; copy it again, or let the program run "
               "longer";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        if (bytes_start_with(start, KNOWN[i].magic)) {
            return KNOWN[i].advice;
        }
    }
    if (g_strstr_len((const char *)start.data, (gssize)start.size, "Allocation Profiling Report")) {
        return "it is GHC's time profile (+RTS -p), which profiteur draws; for a heap profile, run "
               "with +RTS -hc -l and give the .eventlog";
    }
    return "it is neither a GHC eventlog nor a .hp file; make one with +RTS -hT -l";
}

Profile *read_log(Source *source, LogParts wanted, Builder **in_use, GError **error)
{
    const FileFormat format = recognise_source(source);
    if (file_format_is_log(format)) {
        return read_profile(source, log_format(format), wanted, in_use, error);
    }
    Bytes start = source_peek(source, 1);
    start.size = MIN(start.size, (size_t)SNIFF_BYTES);
    const char *reason = NULL;
    if (source_health(source, &reason) != STREAM_SOUND) {
        error_set(error, ERROR_INPUT, "cannot read it: %s; give a whole eventlog or .hp file",
                  reason);
    } else {
        error_set(error, ERROR_INPUT, "%s", describe_foreign(start));
    }
    return NULL;
}
