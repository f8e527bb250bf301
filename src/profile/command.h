/* A Haskell program's command line. The runtime takes the words between +RTS and -RTS, up to any
 * "--" or "--RTS", and the program gets the rest. The program's may hold secrets. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What stands for the program's arguments in an output. */
#define CONCEALED "…"

typedef enum { WORD_ARGUMENT, WORD_FLAG, WORD_DELIMITER } WordRole;

/* Says who gets the next word. A command line starts in READING_ARGUMENTS. */
typedef enum { READING_ARGUMENTS, READING_FLAGS, READING_ONLY_ARGUMENTS } CommandReader;

/* The role of the next word after the program's name. */
WordRole command_read_word(CommandReader *reader, const char *word);

/* `words` begin with the program's name and end in NULL. The result has that name and the runtime's
 * flags, with CONCEALED for each run of arguments. `flags_last` is for a .hp file's JOB, where
 * only the words after the last +RTS are the runtime's. */
char *command_concealed(const char *const *words, bool flags_last);
