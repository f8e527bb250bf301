#include "analysis/words/advice.h"

#include "profile/rts.h"

#include <string.h>

enum { CALL_CHARACTERS = 120 };

/* The run's own command, unless that is unknown or long. */
static char *call_of(const Origin *origin)
{
    g_autofree char *call = rts_program_call(origin->command);
    g_autofree char *program = text_for_shell(text_or(origin->program, "prog"));
    return g_strconcat("./", text_present(call) && strlen(call) <= CALL_CHARACTERS ? call : program,
                       NULL);
}

char *advice_text(const Answer *answer, const Series *band)
{
    static const char *const PURPOSES[] = {
        [PURPOSE_HOLDER] = "to see who holds it, ",
        [PURPOSE_HELD] = "to see what it holds, ",
        [PURPOSE_NAME] = "to name it, ",
        [PURPOSE_NAME_IN_EVENTLOG] = "only an eventlog names info tables, so ",
        [PURPOSE_LOG_NAMES] = " left out the names of info tables, so "};
    static const char *const BUILDS[] = {
        "", "build with -prof -fprof-auto and ", "build with -finfo-table-map and ",
        "build with -finfo-table-map -fdistinct-constructor-tables and "};
    g_auto(NextRun) run = next_run_for(answer, band);
    g_autofree char *call = call_of(&answer->origin);
    g_autofree char *option =
        run.purpose == PURPOSE_LOG_NAMES ? rts_log_option(answer->origin.command) : NULL;
    g_autofree char *filter = run.filter != NULL ? text_for_shell(run.filter) : NULL;
    GString *text = g_string_new(option);
    g_string_append_printf(text, "%s%s%s %s +RTS %s", PURPOSES[run.purpose], BUILDS[run.build],
                           run.purpose == PURPOSE_NAME_IN_EVENTLOG ? "give that of" : "run", call,
                           breakdown_names(run.breakdown)->flag);
    text_join(text, " ", filter);
    text_join(text, " ", text_or(run.log_option, "-l"));
    return g_string_free(text, FALSE);
}
