#include "output/markup.h"

#include <string.h>

/* True if an emoji code, @mention, e-mail address or #reference could be found at `at`. Renderers
 * look for these after parsing, so a backslash cannot escape them; an empty HTML comment does. */
static bool is_found_after_parsing(const char *at)
{
    const size_t name = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_+-");
    if (*at == ':' && name > 0 && at[name + 1] == ':') {
        return strspn(at + 1, "0123456789") < name || g_str_has_prefix(at, ":100:") ||
               g_str_has_prefix(at, ":1234:");
    }
    return (*at == '@' && g_ascii_isalnum(at[1])) || (*at == '#' && g_ascii_isdigit(at[1]));
}

/* Appends printable text, escaped if it is Markdown. That covers CommonMark's characters, and $ @ #
 * and ~ for GitHub and GitLab; < > and & become entities. */
static void append_escaped(const Markup *markup, const char *text)
{
    g_autofree char *printable = text_printable(text);
    for (const char *at = printable; *at != '\0'; at++) {
        if (markup->markdown && strchr("<>&", *at) != NULL) {
            g_autofree char *entity = g_markup_escape_text(at, 1);
            g_string_append(markup->out, entity);
            continue;
        }
        const bool in_word =
            *at == '_' && at > printable && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        const bool special = (strchr("\\`*_[]|~$@#", *at) != NULL && !in_word) ||
                             g_str_has_prefix(at, "://") ||
                             (at - printable >= 3 && g_ascii_strncasecmp(at - 3, "www.", 4) == 0) ||
                             (at == printable && strchr("+-", *at) != NULL && at[1] == ' ');
        if (markup->markdown && special) {
            g_string_append_c(markup->out, '\\');
        }
        g_string_append_c(markup->out, *at);
        if (markup->markdown && is_found_after_parsing(at)) {
            g_string_append(markup->out, "<!-- -->");
        }
    }
}

static void begin_block(const Markup *markup)
{
    g_string_append(markup->out, markup->out->len > 0 ? "\n" : "");
}

void markup_heading(const Markup *markup, const char *text)
{
    begin_block(markup);
    g_string_append(markup->out, markup->markdown ? "### " : "");
    append_escaped(markup, text);
    g_string_append_c(markup->out, '\n');
}

void markup_paragraph(const Markup *markup, const char *lead, const char *text)
{
    if (!text_present(text)) {
        return;
    }
    begin_block(markup);
    if (lead != NULL) {
        g_string_append_printf(markup->out, markup->markdown ? "**%s:** " : "%s: ", lead);
    }
    append_escaped(markup, text);
    g_string_append_c(markup->out, '\n');
}

enum { LEAD_WIDTH = 16, LINE_WIDTH = 88 };

static void append_wrapped(const Markup *markup, const char *lead, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_string_append_printf(markup->out, "  %-*s", LEAD_WIDTH - 3, lead);
    glong column = LEAD_WIDTH;
    for (char **word = words; *word != NULL; word++) {
        const glong length = g_utf8_strlen(*word, -1);
        if (column > LEAD_WIDTH && column + length > LINE_WIDTH) {
            g_string_append_printf(markup->out, "\n%*s", LEAD_WIDTH - 1, "");
            column = LEAD_WIDTH;
        }
        g_string_append_c(markup->out, ' ');
        append_escaped(markup, *word);
        column += length + 1;
    }
}

void markup_list(const Markup *markup, const Paragraphs *paragraphs)
{
    for (guint i = 0; i < paragraphs->len; i++) {
        const Paragraph *item = paragraph_at(paragraphs, i);
        const bool same_lead = i > 0 && g_str_equal(item->lead, item[-1].lead);
        if (i == 0) {
            begin_block(markup);
        }
        if (markup->markdown) {
            g_string_append_printf(markup->out, "- **%s:** ", item->lead);
            append_escaped(markup, item->text);
        } else {
            append_wrapped(markup, same_lead ? "" : item->lead, item->text);
        }
        g_string_append_c(markup->out, '\n');
    }
}

static size_t terminal_width(const char *text)
{
    size_t width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1U + (g_unichar_iswide(character) != 0);
    }
    return width;
}

/* Returns 0 for a column that is empty below its heading. */
static size_t column_width(const Table *table, size_t column)
{
    size_t width = 0;
    for (size_t i = table->alignment->len + column; i < table->cells->len;
         i += table->alignment->len) {
        width = MAX(width, terminal_width(table->cells->pdata[i]));
    }
    return width > 0 ? MAX(width, terminal_width(table->cells->pdata[column])) : 0;
}

static void append_row(const Markup *markup, const Table *table, const size_t *widths, size_t row)
{
    GString *out = markup->out;
    for (size_t column = 0; column < table->alignment->len; column++) {
        const char *cell = table->cells->pdata[row * table->alignment->len + column];
        if (widths[column] > 0 && markup->markdown) {
            g_string_append(out, "| ");
            append_escaped(markup, cell);
            g_string_append_c(out, ' ');
        } else if (widths[column] > 0) {
            const int padding = (int)(widths[column] - terminal_width(cell));
            const int before = table->alignment->str[column] == 'r' ? padding : 0;
            g_string_append_printf(out, "  %*s%s%*s", before, "", cell, padding - before, "");
        }
    }
    while (!markup->markdown && out->len > 0 && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append(out, markup->markdown ? "|\n" : "\n");
}

static void append_rule(const Markup *markup, const Table *table, const size_t *widths)
{
    for (size_t column = 0; column < table->alignment->len; column++) {
        if (widths[column] > 0) {
            g_string_append(markup->out,
                            table->alignment->str[column] == 'r' ? "| ---: " : "| --- ");
        }
    }
    g_string_append(markup->out, "|\n");
}

void markup_table(const Markup *markup, const Table *table)
{
    g_autofree size_t *widths = g_new(size_t, table->alignment->len);
    for (size_t column = 0; column < table->alignment->len; column++) {
        widths[column] = column_width(table, column);
    }
    const size_t rows = table->cells->len / table->alignment->len;
    for (size_t row = 0; rows > 1 && row < rows; row++) {
        if (row == 0) {
            begin_block(markup);
        }
        append_row(markup, table, widths, row);
        if (row == 0 && markup->markdown) {
            append_rule(markup, table, widths);
        }
    }
}
