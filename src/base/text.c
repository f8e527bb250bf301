#include "base/text.h"

#include <stdarg.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_start_with(Bytes bytes, const char *prefix)
{
    const size_t size = strlen(prefix);
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

bool bytes_contain(Bytes bytes, const char *text)
{
    return bytes.size > 0 && memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

bool bytes_begin(Bytes bytes, const char *text)
{
    return bytes.size <= strlen(text) && memcmp(bytes.data, text, bytes.size) == 0;
}

Bytes bytes_without_byte_order_mark(Bytes text)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    const size_t size = strlen(MARK);
    return bytes_start_with(text, MARK) ? (Bytes){text.data + size, text.size - size} : text;
}

size_t bytes_directory_length(Bytes path)
{
    size_t length = path.size;
    while (length > 0 && path.data[length - 1] != '/' && path.data[length - 1] != '\\') {
        length--;
    }
    return length;
}

const char *text_keep_bytes(GStringChunk *pool, Bytes bytes)
{
    g_autofree char *valid =
        g_utf8_make_valid(bytes.size > 0 ? (const char *)bytes.data : "", (gssize)bytes.size);
    return g_string_chunk_insert(pool, valid);
}

const char *text_keep(GStringChunk *pool, const char *text)
{
    return text != NULL ? g_string_chunk_insert(pool, text) : NULL;
}

const char *text_keep_printf(GStringChunk *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(pool, text);
}

const char *text_take(GStringChunk *pool, char *text)
{
    const char *kept = text_keep(pool, text);
    g_free(text);
    return kept;
}

/* True if text_printable should escape the character. Zero-width joiners and non-joiners are
 * exempt, since scripts and emoji need them. */
static bool is_hidden(gunichar character)
{
    const GUnicodeType type = g_unichar_type(character);
    const bool joiner = character == 0x200C || character == 0x200D;
    return type == G_UNICODE_CONTROL || (type == G_UNICODE_FORMAT && !joiner) ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR ||
           character == 0xFFFE || character == 0xFFFF;
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '\n' || character == '\t') {
            g_string_append(shown, character == '\n' ? "\\n" : "\\t");
        } else if (is_hidden(character)) {
            g_string_append_printf(shown, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
        } else {
            g_string_append_unichar(shown, character);
        }
    }
    return g_string_free(shown, FALSE);
}

char *text_abridge(const char *text, size_t characters)
{
    if ((size_t)g_utf8_strlen(text, -1) <= characters) {
        return g_strdup(text);
    }
    const char *end = g_utf8_offset_to_pointer(text, (glong)characters - 1);
    return g_strdup_printf("%.*s…", (int)(end - text), text);
}

char *text_for_shell(const char *text)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || (*at != '\0' && strchr("%+,-./:=@_", *at) != NULL)) {
        at++;
    }
    return *at == '\0' && at > text ? g_strdup(text) : g_shell_quote(text);
}

void text_join(GString *text, const char *separator, const char *part)
{
    if (text_present(part)) {
        g_string_append(text, text->len > 0 ? separator : "");
        g_string_append(text, part);
    }
}

void text_join_printf(GString *text, const char *separator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, text->len > 0 ? separator : "");
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

int text_compare_natural(const char *left, const char *right)
{
    left = text_or(left, "");
    right = text_or(right, "");
    while (*left != '\0' || *right != '\0') {
        size_t length = 1;
        if (g_ascii_isdigit(*left) && g_ascii_isdigit(*right)) {
            length = strspn(left, DIGITS);
            const size_t right_length = strspn(right, DIGITS);
            if (length != right_length) {
                return ORDER(length, right_length);
            }
        }
        const int order = memcmp(left, right, length);
        if (order != 0) {
            return order;
        }
        left += length;
        right += length;
    }
    return 0;
}

bool text_is_digits(const char *text)
{
    return text[0] != '\0' && text[strspn(text, DIGITS)] == '\0';
}

void text_append_count(GString *out, uint64_t value)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    g_string_append_len(out, digits + start, (gssize)(sizeof digits - start));
}

void text_disarm_commands(GString *text, const char *bracket)
{
    if (strstr(text->str, "##") == NULL && strstr(text->str, "::") == NULL) {
        return;
    }
    g_autoptr(GString) safe = g_string_sized_new(text->len);
    bool line_begins = true;
    for (const char *at = text->str; at < text->str + text->len; at++) {
        const size_t before = (size_t)(at - text->str);
        if (*at == '[' && ((before >= 2 && memcmp(at - 2, "##", 2) == 0) ||
                           (before >= 5 && g_ascii_strncasecmp(at - 5, "##vso", 5) == 0))) {
            g_string_append(safe, bracket);
        } else {
            g_string_append_c(
                g_string_append(safe, line_begins && at[0] == ':' && at[1] == ':' ? "\\" : ""),
                *at);
        }
        /* A CI runner trims any leading space, so non-ASCII bytes count as space too. */
        line_begins =
            *at == '\n' || (line_begins && (g_ascii_isspace(*at) || (uint8_t)*at >= 0x80));
    }
    g_string_append_len(g_string_truncate(text, 0), safe->str, (gssize)safe->len);
}
