#include "process/executable.h"

#include <glib/gstdio.h>
#include <string.h>

bool executable_is_haskell(Bytes file)
{
    return bytes_contain(file, "RTS way") || bytes_contain(file, "libHSrts");
}

/* GHC signs each object file with a string such as "GHC 9.10.3", which outlasts stripping. */
static void read_version(Bytes file, Executable *executable)
{
    static const char LEAD[] = "\0GHC ";
    enum { LONGEST_VERSION = 8 };
    const uint8_t *end = file.data + file.size;
    for (const uint8_t *at = file.data;
         executable->major == 0 && (at = memmem(at, (size_t)(end - at), LEAD, sizeof LEAD - 1));) {
        at += sizeof LEAD - 1;
        g_autofree char *version =
            g_strndup((const char *)at, (size_t)MIN(end - at, LONGEST_VERSION));
        char *dot = NULL;
        const uint64_t major = g_ascii_strtoull(version, &dot, 10);
        if (*dot == '.') {
            executable->major = (unsigned)major;
            executable->minor = (unsigned)g_ascii_strtoull(dot + 1, NULL, 10);
        }
    }
}

Executable executable_read(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    GStatBuf status;
    if (file == NULL || g_stat(path, &status) != 0) {
        return (Executable){.haskell = false};
    }
    const Bytes bytes = {(const uint8_t *)g_mapped_file_get_contents(file),
                         g_mapped_file_get_length(file)};
    Executable executable = {executable_is_haskell(bytes), .modified = status.st_mtime};
    if (executable.haskell) {
        read_version(bytes, &executable);
    }
    return executable;
}

BuildTool executable_build_tool(const char *name)
{
    static const char *const DRIVERS[] = {"cabal", "stack", "ghcup", NULL};
    static const char *const COMPILERS[] = {"ghc",        "ghci",    "ghc-pkg", "runghc",
                                            "runhaskell", "haddock", "hsc2hs",  NULL};
    static const char *const HELPERS[] = {"setup", "Setup", "alex",  "happy",     "c2hs",
                                          "cpphs", "hpc",   "hpack", "ghc-iserv", NULL};
    /* Tools are installed with versions, as in "ghc-9.10.3" and "haddock-ghc-9.10.3". */
    g_autoptr(GRegex) version = g_regex_new("(-ghc)?-[0-9.]+$", G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(version, name, -1, 0, "", 0, NULL);
    if (g_strv_contains(DRIVERS, stem)) {
        return TOOL_DRIVER;
    }
    if (g_strv_contains(COMPILERS, stem) || g_str_has_prefix(name, "Cabal-simple_")) {
        return TOOL_COMPILER;
    }
    return g_strv_contains(HELPERS, stem) ? TOOL_HELPER : TOOL_NONE;
}
