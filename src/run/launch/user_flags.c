#include "run/launch/user_flags.h"

#include "base/text.h"
#include "profile/rts.h"

#include <string.h>

typedef enum { FOR_PROGRAM, FOR_RUNTIME, ALL_FOR_PROGRAM } Reader;

/* Whether a word is an option of the runtime, given who read the last. */
static bool is_for_runtime(const char *word, Reader *reader)
{
    if (*reader == ALL_FOR_PROGRAM || g_str_equal(word, "--RTS") || g_str_equal(word, "--")) {
        *reader = ALL_FOR_PROGRAM;
    } else if (g_str_equal(word, "+RTS") || g_str_equal(word, "-RTS")) {
        *reader = word[0] == '+' ? FOR_RUNTIME : FOR_PROGRAM;
        return false;
    }
    return *reader == FOR_RUNTIME;
}

static void add_words(GPtrArray *flags, const char *text, const char *prefix)
{
    g_auto(GStrv) words = g_strsplit_set(text_or(text, ""), " \t\n", -1);
    for (char **word = words; *word != NULL; word++) {
        if (g_str_has_prefix(*word, prefix)) {
            g_ptr_array_add(flags, g_strdup(*word));
        }
    }
}

GPtrArray *user_flags_of(const Program *program, char **command)
{
    GPtrArray *flags = g_ptr_array_new_with_free_func(g_free);
    add_words(flags, program->built_in, "-h");
    add_words(flags, g_getenv("GHCRTS"), "-");
    Reader reader = FOR_PROGRAM;
    for (char **word = command + 1; *word != NULL; word++) {
        if (is_for_runtime(*word, &reader)) {
            g_ptr_array_add(flags, g_strdup(*word));
        }
    }
    return flags;
}

bool user_flags_allow(const GPtrArray *flags, const char *const *prefixes, const char *ours,
                      GError **error)
{
    for (; *prefixes != NULL; prefixes++) {
        const char *flag = rts_last_option(flags, *prefixes);
        if (flag != NULL) {
            return error_set(error, ERROR_INPUT,
                             "its +RTS %s clashes with what %s sets; take it out of the arguments, "
                             "GHCRTS or -with-rtsopts",
                             flag, ours);
        }
    }
    return true;
}

void user_arguments_add(GPtrArray *argv, char **command, bool statistics)
{
    Reader reader = FOR_PROGRAM;
    for (char **word = command + 1; *word != NULL; word++) {
        const bool asks_for_them =
            is_for_runtime(*word, &reader) && (*word)[0] == '-' && strspn(*word + 1, "sSt") > 0;
        if (statistics || !asks_for_them) {
            g_ptr_array_add(argv, g_strdup(*word));
        }
    }
}
