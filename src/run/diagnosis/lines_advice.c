#include "run/diagnosis/lines_advice.h"

#include "profile/command.h"

/* The info-table maps of older compilers are not read. */
static const char *flags_for(const Executable *executable)
{
    const bool old = executable->major > 0 && executable->major * 100 + executable->minor < 906;
    return old ? "-g" : "-finfo-table-map -fdistinct-constructor-tables";
}

static void add_word(GString *text, const char *word, bool shown)
{
    g_autofree char *quoted = text_for_shell(word);
    if (shown) {
        text_join(text, " ", quoted);
    } else if (!g_str_has_suffix(text->str, CONCEALED)) {
        text_join(text, " ", CONCEALED);
    }
}

/* The build goes to a folder of its own, since GHC does not recompile for these flags alone. The
 * word after the tool's verb is the target, which is no secret. */
static void add_command(GString *text, char **command, const char *flags, bool show_arguments)
{
    const bool cabal = g_str_has_suffix(command[0], "cabal");
    add_word(text, command[0], true);
    add_word(text, command[1], true);
    g_string_append_printf(text, " %s --ghc-options='%s'",
                           cabal ? "--builddir=dist-lines" : "--work-dir=.stack-lines", flags);
    for (char **word = command + 2; *word != NULL; word++) {
        add_word(text, *word,
                 show_arguments || g_str_equal(*word, "--") ||
                     (word == command + 2 && (*word)[0] != '-'));
    }
}

static bool builds_and_runs(char **command)
{
    static const char *const VERBS[] = {"run",     "test",     "bench", "v2-run",
                                        "v2-test", "v2-bench", NULL};
    g_autofree char *tool = g_path_get_basename(command[0]);
    return (g_str_equal(tool, "cabal") || g_str_equal(tool, "stack")) && command[1] != NULL &&
           g_strv_contains(VERBS, command[1]);
}

char *lines_advice(const Plan *plan, const Executable *executable)
{
    char **command = plan->launch.command;
    if (plan->watch.pid != 0 || !builds_and_runs(command)) {
        return g_strdup_printf("rebuild the program from scratch with %s, and do not strip it",
                               flags_for(executable));
    }
    GString *text = g_string_new("run hp2chart --diagnose");
    if (plan->launch.load != NULL) {
        add_word(text, "--load", true);
        add_word(text, plan->launch.load, plan->inputs.show_arguments);
    }
    add_word(text, "--", true);
    add_command(text, command, flags_for(executable), plan->inputs.show_arguments);
    return g_string_free(text, FALSE);
}
