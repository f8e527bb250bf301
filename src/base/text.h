/* Text that comes from a log, and the small amount of English around it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Bytes that belong to someone else and need not end in NUL. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

Bytes bytes_of(const char *text);
bool bytes_start_with(Bytes bytes, const char *prefix);
bool bytes_contain(Bytes bytes, const char *text);
/* Whether `bytes` are a prefix of `text`, or all of it. */
bool bytes_begin(Bytes bytes, const char *text);
Bytes bytes_without_byte_order_mark(Bytes text);

/* The length of `path` through its last slash or backslash (a log may be from Windows); 0 if it has
 * neither. */
size_t bytes_directory_length(Bytes path);

/* `bytes` as valid UTF-8, owned by `pool`. */
const char *text_keep_bytes(GStringChunk *pool, Bytes bytes);

/* A copy owned by `pool`. NULL stays NULL. */
const char *text_keep(GStringChunk *pool, const char *text);
const char *text_keep_printf(GStringChunk *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Copies `text`, which is from g_malloc, into `pool`, and frees the original. */
const char *text_take(GStringChunk *pool, char *text);

/* A one-line copy in which control and direction characters are spelled out, as in "\x1b". */
char *text_printable(const char *text);

/* The lengths to which a name is cut in a sentence, and in a table of runs. */
enum { NAME_CHARACTERS = 80, RUN_NAME_CHARACTERS = 60 };

/* A copy cut to `characters`, ending in an ellipsis if anything was dropped. */
char *text_abridge(const char *text, size_t characters);

/* CI runners obey "##[" or "##vso[" anywhere in a job's output, and "::" at the start of a line.
 * This writes each such bracket as `bracket`, and puts a backslash before such colons. */
void text_disarm_commands(GString *text, const char *bracket);

/* A copy that a shell takes as one word, quoted only if it must be. */
char *text_for_shell(const char *text);

/* Appends `part`, after `separator` unless `text` is empty. An empty or NULL part is skipped. */
void text_join(GString *text, const char *separator, const char *part);
void text_join_printf(GString *text, const char *separator, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Appends decimal digits; the inner loop of every large report. */
void text_append_count(GString *out, uint64_t value);

/* Like strcmp, but runs of digits compare as numbers. NULL sorts as "". */
int text_compare_natural(const char *left, const char *right);

bool text_is_digits(const char *text);

static inline bool text_present(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static inline const char *text_or(const char *text, const char *otherwise)
{
    return text_present(text) ? text : otherwise;
}

static inline const char *plural(uint64_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

/* -1, 0 or 1, for comparison functions. */
#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

static inline Bytes bytes_in(const GString *string)
{
    return (Bytes){(const uint8_t *)string->str, string->len};
}
