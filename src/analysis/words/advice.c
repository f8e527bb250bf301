#include "analysis/words/advice.h"

#include "profile/rts.h"

#include <string.h>

enum { CALL_CHARACTERS = 120 };

/* The run's command without runtime options; only "./PROGRAM" if that is unknown or long. */
static char *call_of(const Origin *origin)
{
    g_autofree char *call = rts_program_call(origin_command(origin));
    g_autofree char *program = text_for_shell(text_or(origin->program, "prog"));
    return g_strconcat("./", text_present(call) && strlen(call) <= CALL_CHARACTERS ? call : program,
                       NULL);
}

const char *next_run_purpose(const NextRun *run)
{
    static const char *const PURPOSES[] = {
        [PURPOSE_KIND] = "to see what kind of object it is",
        [PURPOSE_MAKER] = "to see who makes it",
        [PURPOSE_SITE] = "to see which line makes it",
        [PURPOSE_THREADS] = "to see whose threads and stacks they are",
        [PURPOSE_STATE] = "to see who makes what is in that state",
        [PURPOSE_HOLDER] = "to see who holds it",
        [PURPOSE_HELD] = "to see what it holds",
        [PURPOSE_NAME_IN_EVENTLOG] = "to name it, which only an eventlog does",
        [PURPOSE_LOG_NAMES] = "to log the names of info tables too"};
    return PURPOSES[run->purpose];
}

/* Under a filter on the biography, only the .hp file has true times. */
char *next_run_command(const Origin *origin, const NextRun *run)
{
    static const char *const KEPT[] = {"-i", "-A"};
    g_autofree char *call = call_of(origin);
    g_autofree char *option = run->option != NULL ? text_for_shell(run->option) : NULL;
    GString *text = g_string_new(call);
    text_join(text, " +RTS ", breakdown_names(run->breakdown)->flag);
    text_join(text, " ", option);
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++) {
        g_autofree char *kept = rts_option(origin->command, KEPT[i]);
        g_autofree char *quoted = kept != NULL ? text_for_shell(kept) : NULL;
        text_join(text, " ", quoted);
    }
    text_join(text, " ", run->purpose == PURPOSE_STATE ? "-L200" : "-l");
    return g_string_free(text, FALSE);
}

static const char *building_for(const Origin *origin, const NextRun *run)
{
    const bool profiled = origin->profiling_build || (origin->breakdown >= BREAKDOWN_COST_CENTRE &&
                                                      origin->breakdown <= BREAKDOWN_BIOGRAPHY);
    if (run->build == BUILD_INFO_TABLES) {
        return "build with -finfo-table-map -fdistinct-constructor-tables and ";
    }
    return profiled ? "" : "build with -prof -fprof-auto and ";
}

static const char *const ENDS[] = {
    [END_HOLDER_NAMED] = "that is who holds it, and no other run would add to this",
    [END_HOLDER_SYSTEM] =
        "a top-level constant or a thread's stack holds it, and no other run would say which: "
        "look for a constant that refers to it, or for a loop that carries it",
    [END_MAKER_NAMED] =
        "that is who makes what this retainer holds, and no other run would add to this",
    [END_THREADS] =
        "thread objects (SYSTEM) grow too, so these are the stacks of threads that do not end, "
        "charged to the code that starts them; no other run would add to this",
    [END_PINNED] = "pinned objects have no cost centre and no retainer on this GHC, and no "
                   "small object grows with them; from GHC 9.2, -hc names their maker",
    [END_UNNAMED] = "it is outside any cost centre: either the stack of a deep recursion, or "
                    "made by code that was built without -fprof-auto"};

char *advice_text(const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    g_auto(Advice) advice = advice_for(answer, band);
    if (advice.count == 0) {
        return g_strdup(ENDS[advice.end]);
    }
    GString *text = g_string_new(NULL);
    if (advice.proxy != NULL) {
        g_autofree char *title = band_brief_title(&advice.proxy->name);
        g_string_printf(text,
                        "pinned objects have no cost centre and no retainer, so follow %s, which "
                        "grows with them: ",
                        title);
    }
    const NextRun *run = &advice.runs[0];
    g_autofree char *command = next_run_command(origin, run);
    const bool unsure = run->purpose == PURPOSE_THREADS && rts_has(origin, 9, 2) == NOT_KNOWN;
    g_string_append_printf(text, "%s%s%s, %srun %s", next_run_purpose(run),
                           unsure ? " (before GHC 9.2, add -xt)" : "",
                           run->purpose == PURPOSE_STATE ? ", in the .hp file" : "",
                           building_for(origin, run), command);
    return g_string_free(text, FALSE);
}
