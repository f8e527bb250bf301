#include "cli/help.h"

#include "cli/option.h"

#include <string.h>

enum { HELP_COLUMN = 28, HELP_WIDTH = 80 };

static void append_option(GString *text, const Option *option, bool with_choices)
{
    g_autofree char *usage = option_usage(option);
    g_string_append_printf(text, "  %-*s%s", HELP_COLUMN - 2, usage, option->help);
    g_auto(GStrv) choices = option_choices(option);
    size_t column = HELP_WIDTH;
    for (char **choice = choices; with_choices && *choice != NULL; choice++) {
        if (column + strlen(*choice) + 2 > HELP_WIDTH) {
            g_string_append_printf(text, "\n%*s", HELP_COLUMN + 1, "");
            column = HELP_COLUMN + 1;
        }
        g_string_append_printf(text, " %s%s", *choice, choice[1] != NULL ? "," : "");
        column += strlen(*choice) + 2;
    }
    g_string_append_c(text, '\n');
}

char *help_text(bool all)
{
    GString *text =
        g_string_new("Usage: hp2chart [OPTION]... FILE...   (a GHC eventlog or .hp file)\n"
                     "  or:  hp2chart --pid PID [OPTION]...\n"
                     "  or:  hp2chart --run|--diagnose [OPTION]... -- PROGRAM [ARGUMENT]...\n");
    for (const OptionSection *section = OPTION_SECTIONS; section->title != NULL; section++) {
        if (all || section->main_task) {
            g_string_append_printf(text, "%s%s:\n", all ? "\n" : "", section->title);
        }
        for (const Option *option = section->options; option->help != NULL; option++) {
            if (all || option->common) {
                append_option(text, option, all || option->name_at != NULL);
            }
        }
    }
    g_string_append(text,
                    all ? "\nExit status: 0 done, 1 an input, an output or the program failed,\n"
                          "2 wrong usage, 3 a gate failed.\n"
                        : "--help-all prints every option, and `man hp2chart` explains them.\n");
    return g_string_free(text, FALSE);
}
