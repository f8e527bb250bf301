#include "run/launch/user_flags.h"

#include "base/text.h"
#include "profile/command.h"
#include "profile/rts.h"

#include <string.h>

static void add_words(GPtrArray *flags, const char *text, const char *prefix)
{
    g_auto(GStrv) words = g_strsplit_set(text_or(text, ""), " \t\n", -1);
    for (char **word = words; *word != NULL; word++) {
        if (g_str_has_prefix(*word, prefix)) {
            g_ptr_array_add(flags, g_strdup(*word));
        }
    }
}

static GPtrArray *flags_of(const Program *program, const char *built_in_prefix, char **command)
{
    GPtrArray *flags = g_ptr_array_new_with_free_func(g_free);
    add_words(flags, program->built_in, built_in_prefix);
    add_words(flags, g_getenv("GHCRTS"), "-");
    CommandReader reader = READING_ARGUMENTS;
    for (char **word = command + 1; *word != NULL; word++) {
        if (command_read_word(&reader, *word) == WORD_FLAG) {
            g_ptr_array_add(flags, g_strdup(*word));
        }
    }
    return flags;
}

UserFlags user_flags_of(const Program *program, char **command)
{
    return (UserFlags){flags_of(program, "-", command), flags_of(program, "-h", command)};
}

void user_flags_clear(UserFlags *flags)
{
    g_ptr_array_unref(flags->all);
    g_ptr_array_unref(flags->binding);
}

/* A bare -H clashes even if it is built in, because no later option undoes it. */
bool user_flags_allow(const UserFlags *flags, const char *const *prefixes, const char *ours,
                      GError **error)
{
    for (; *prefixes != NULL; prefixes++) {
        const char *flag = rts_last_option(flags->binding, *prefixes);
        if (flag == NULL && g_str_equal(*prefixes, "-H") &&
            g_ptr_array_find_with_equal_func(flags->all, "-H", g_str_equal, NULL)) {
            flag = "-H";
        }
        if (flag != NULL) {
            return error_set(error, ERROR_INPUT,
                             "its +RTS %s clashes with what %s sets; take it out of the arguments, "
                             "GHCRTS or -with-rtsopts",
                             flag, ours);
        }
    }
    return true;
}

uint32_t user_flags_capabilities(const UserFlags *flags)
{
    uint64_t count = 1;
    for (guint i = 0; i < flags->all->len; i++) {
        const char *flag = flags->all->pdata[i];
        if (g_str_equal(flag, "-N")) {
            count = g_get_num_processors();
        } else if (g_str_has_prefix(flag, "-N")) {
            count = g_ascii_strtoull(flag + strlen("-N"), NULL, 10);
        } else if (g_str_has_prefix(flag, "-maxN")) {
            const uint64_t most = g_ascii_strtoull(flag + strlen("-maxN"), NULL, 10);
            count = MIN(most, g_get_num_processors());
        }
    }
    return (uint32_t)CLAMP(count, 1, UINT16_MAX);
}

/* Whether to drop a flag of the user's, which would come after ours and so override it. */
static bool is_replaced(const char *flag, const GPtrArray *ours)
{
    const bool asks_for_statistics = strspn(flag + 1, "sSt") > 0;
    const bool limits_heap = flag[1] == 'M' && g_ascii_isdigit(flag[2]);
    return (asks_for_statistics && rts_last_option(ours, "-t") != NULL) ||
           (limits_heap && rts_last_option(ours, "-M") != NULL);
}

void user_arguments_add(GPtrArray *argv, char **command, const GPtrArray *ours)
{
    CommandReader reader = READING_ARGUMENTS;
    for (char **word = command + 1; *word != NULL; word++) {
        if (command_read_word(&reader, *word) != WORD_FLAG || !is_replaced(*word, ours)) {
            g_ptr_array_add(argv, g_strdup(*word));
        }
    }
}
