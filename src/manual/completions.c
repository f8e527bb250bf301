#include "manual/manual.h"

#define GENERATED "# Written by `make docs` from the option table.\n"

static char *choices_of(const Option *option)
{
    g_auto(GStrv) choices = option_choices(option);
    return g_strjoinv(" ", choices);
}

void completion_bash(GString *out)
{
    g_string_append(out, "# bash completion for hp2chart\n" GENERATED "# shellcheck shell=bash\n\n"
                         "_hp2chart() {\n"
                         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD "
                         "- 1]} choices prefix=\n"
                         "    # bash makes three words of an option, an equals sign and a value.\n"
                         "    if [[ $word == = ]]; then\n"
                         "        word=\n"
                         "    elif [[ $before == = ]]; then\n"
                         "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                         "    fi\n"
                         "    case $before in\n");
    g_autoptr(GPtrArray) options = options_all();
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *choices = choices_of(option);
        if (text_present(choices)) {
            g_string_append_printf(out, "    --%s) choices='%s' ;;\n", option->name, choices);
        }
        if (option->name != NULL) {
            text_join_printf(names, i % 7 == 0 ? "\n            " : " ", "--%s", option->name);
        }
    }
    g_string_append_printf(
        out,
        "    *)\n"
        "        [[ $word == -* ]] || return 0\n"
        "        choices='%s'\n"
        "        ;;\n"
        "    esac\n"
        "    [[ $word == *,* ]] && prefix=${word%%,*},\n"
        "    IFS=$'\\n' read -d '' -ra COMPREPLY \\\n"
        "        < <(compgen -P \"$prefix\" -W \"$choices\" -- \"${word##*,}\") || true\n"
        "}\n"
        "complete -o default -F _hp2chart hp2chart\n",
        names->str);
}

static char *zsh_action(const Option *option)
{
    g_autofree char *choices = choices_of(option);
    switch (option->completion) {
    case COMPLETE_FILE:
        return g_strdup("_files");
    case COMPLETE_DIRECTORY:
        return g_strdup("_files -/");
    case COMPLETE_LIST:
        return g_strconcat("_sequence compadd - ", choices, NULL);
    case COMPLETE_NOTHING:
        break;
    }
    return text_present(choices) ? g_strconcat("(", choices, ")", NULL) : g_strdup("");
}

/* `joint` is zsh's marker for where the option's value goes: "=" after an equals sign or a space,
 * "+" attached to the name or after a space, and "-" attached only. */
static void append_zsh(GString *out, const Option *option, const char *name, const char *joint)
{
    g_autoptr(GString) line = g_string_new(option->repeatable ? "*" : "");
    g_string_append_printf(line, "%s%s[%s]", name, option->value != NULL ? joint : "",
                           option->help);
    if (option->value != NULL) {
        g_autofree char *action = zsh_action(option);
        g_string_append_printf(line, "%s%s:%s", option->name != NULL ? ":" : "::", option->value,
                               action);
    }
    g_autofree char *quoted = g_shell_quote(line->str);
    g_string_append_printf(out, "  %s \\\n", quoted);
}

void completion_zsh(GString *out)
{
    g_string_append(out, "#compdef hp2chart\n" GENERATED "\n_arguments -S \\\n");
    g_autoptr(GPtrArray) options = options_all();
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *name = option_name(option);
        append_zsh(out, option, name, option->name != NULL ? "=" : "-");
        if (option->name != NULL && option->letter != '\0') {
            append_zsh(out, option, (const char[]){'-', option->letter, '\0'}, "+");
        }
    }
    g_string_append(out, "  '*:log:_files'\n");
}

void completion_fish(GString *out)
{
    g_string_append(out, "# fish completion for hp2chart\n" GENERATED "\n");
    g_autoptr(GPtrArray) options = options_all();
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *choices = choices_of(option);
        g_autofree char *help = g_shell_quote(option->help);
        const bool path =
            option->completion == COMPLETE_FILE || option->completion == COMPLETE_DIRECTORY;
        g_string_append(out, "complete -c hp2chart");
        if (option->letter != '\0') {
            g_string_append_printf(out, " -s %c", option->letter);
        }
        if (option->name != NULL) {
            g_string_append_printf(out, " -l %s", option->name);
            text_join(out, " ", option->value == NULL ? NULL : path ? "-r" : "-x");
        }
        if (text_present(choices)) {
            g_string_append_printf(out, " -a '%s'", choices);
        }
        g_string_append_printf(out, " -d %s\n", help);
    }
}
