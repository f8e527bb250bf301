/* What the layout of a Haskell source file tells without parsing it: which top-level definition
 * each line belongs to. Lines count from 1. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SourceText SourceText;

/* `text` must be valid UTF-8. */
SourceText *source_text_new(const char *text);
void source_text_free(SourceText *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceText, source_text_free)

/* The name in the file's header, or "Main". */
const char *source_text_module(const SourceText *source);

/* The line without the space around it; NULL if there is no such line. */
const char *source_text_line(const SourceText *source, guint line);

/* The name that the line's definition begins with. NULL in an instance, in an operator, and in
 * anything else that is no plain binding. */
const char *source_text_binding(const SourceText *source, guint line);

/* The lines of that binding, with its signature; NULL if there is none. The caller frees it. */
char *source_text_definition(const SourceText *source, guint line);

/* Whether the line begins a type or an instance. Code that GHC derives has such a line, wherever it
 * is inlined. */
bool source_text_declares(const SourceText *source, guint line);

/* Small helpers, such as a hash or a predicate, are inlined everywhere, and GHC then gives their
 * names to the code around them. Their signatures show that they cannot be what is meant. */
typedef enum {
    PLAIN_NOT,
    PLAIN_RESULT,     /* it gives a number, and so makes no data that lasts */
    PLAIN_ALTOGETHER, /* it takes only numbers too, or is a predicate, and so holds none either */
} Plainness;
/* `definition` is as source_text_definition gives it. */
Plainness definition_plainness(const char *definition);
/* Whether `word`, which may be NULL, stands in the definition as a word of its own. */
bool definition_mentions(const char *definition, const char *word);

/* Checks GHC's claim that `constructor` is applied at `line`, which after inlining may be a line
 * that is only used nearby. Returns `line` unless the file defines the constructor, and the line's
 * definition cannot make it. Then it returns a line of the only definition that can, or else 0. */
guint source_text_maker(const SourceText *source, const char *constructor, guint line);
/* A line of the only definition that sets the record field; else 0. */
guint source_text_setter(const SourceText *source, const char *field);

/* Checks the claim that a crowd of threads waits at `line`. If that calls a definition that forks,
 * or is in main, their code was only inlined there. This then returns the line that forks, or 0. */
guint source_text_forker(const SourceText *source, guint line);
