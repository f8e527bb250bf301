#include "profile/command.h"

#include "base/text.h"

WordRole command_read_word(CommandReader *reader, const char *word)
{
    if (*reader == READING_ONLY_ARGUMENTS) {
        return WORD_ARGUMENT;
    }
    if (g_str_equal(word, "--") || g_str_equal(word, "--RTS")) {
        *reader = READING_ONLY_ARGUMENTS;
        return g_str_equal(word, "--") ? WORD_ARGUMENT : WORD_DELIMITER;
    }
    if (g_str_equal(word, "+RTS") || g_str_equal(word, "-RTS")) {
        *reader = word[0] == '+' ? READING_FLAGS : READING_ARGUMENTS;
        return WORD_DELIMITER;
    }
    return *reader == READING_FLAGS && word[0] == '-' ? WORD_FLAG : WORD_ARGUMENT;
}

char *command_concealed(const char *const *words, bool flags_last)
{
    size_t first_read = 1; /* the words before it are all arguments, whatever they look like */
    for (size_t i = 0; flags_last && words[i] != NULL; i++) {
        if (g_str_equal(words[i], "+RTS")) {
            first_read = i;
        }
    }

    GString *text = g_string_new(words[0]);
    CommandReader reader = READING_ARGUMENTS;
    bool after_argument = false;
    for (size_t i = 1; words[0] != NULL && words[i] != NULL; i++) {
        if (words[i][0] == '\0') {
            continue;
        }
        const bool argument =
            i < first_read || command_read_word(&reader, words[i]) == WORD_ARGUMENT;
        if (!argument || !after_argument) {
            g_string_append_printf(text, " %s", argument ? CONCEALED : words[i]);
        }
        after_argument = argument;
    }
    return g_string_free(text, FALSE);
}
