#include "manual/manual.h"

/* Names the kinds that an option applies to, or the others if those are fewer. */
static void append_scope(GString *text, Scopes scope)
{
    g_autoptr(GString) with = g_string_new(NULL);
    g_autoptr(GString) without = g_string_new(NULL);
    int balance = 0;
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        const bool applies = ((*kind)->accepts & scope) == scope;
        text_join_printf(applies ? with : without, ", ", "`%s`", (*kind)->name);
        balance += applies ? 1 : -1;
    }
    if (without->len > 0) {
        text_join_printf(text, " ", balance > 0 ? "Not for %s." : "Only for %s.",
                         balance > 0 ? without->str : with->str);
    }
}

/* All that there is to say of an option, in Markdown. */
static GString *describe(const Option *option)
{
    GString *text = g_string_new(option->help);
    text->str[0] = g_ascii_toupper(text->str[0]);
    g_auto(GStrv) choices = option_choices(option);
    for (char **choice = choices; *choice != NULL; choice++) {
        text_join_printf(text, choice == choices ? ": " : ", ", "`%s`", *choice);
    }
    g_string_append_c(text, '.');
    text_join(text, " ", option->more);
    text_join(text, " ", option->repeatable ? "Repeatable." : NULL);
    return text;
}

void manual_markdown(GString *out, const OptionSection *section)
{
    g_string_append(out, "| Option | Meaning |\n|---|---|\n");
    for (const Option *option = section->options; option->help != NULL; option++) {
        g_autofree char *usage = option_usage(option);
        g_autoptr(GString) text = describe(option);
        g_string_append_printf(out, "| `%s` | %s |\n", usage, text->str);
    }
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void append_roff(GString *out, const char *markdown)
{
    g_autofree char *slashes = replaced(markdown, "\\\\", "\\\\e");
    g_autofree char *links =
        replaced(slashes, "\\[[^]]*\\]\\(([a-z0-9]+\\.md)[^)]*\\)", "docs/\\1");
    g_autofree char *dashes = replaced(links, "-", "\\\\-");
    g_autofree char *quotes = replaced(dashes, "'", "\\\\(aq");
    g_autofree char *code = replaced(quotes, "`([^`]*)`", "\\\\fB\\1\\\\fP");
    g_string_append_printf(out, "%s\n", code);
}

void manual_roff(GString *out, const OptionSection *section)
{
    g_string_append_printf(out, ".SS %s\n", section->title);
    for (const Option *option = section->options; option->help != NULL; option++) {
        g_autofree char *usage = option_usage(option);
        g_autofree char *bold = g_strconcat("`", usage, "`", NULL);
        g_autoptr(GString) text = describe(option);
        append_scope(text, option->scope);
        append_roff(g_string_append(out, ".TP\n"), bold);
        append_roff(out, text->str);
    }
}
