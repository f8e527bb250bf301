#include "analysis/words/advice.h"

#include "profile/command.h"
#include "profile/rts.h"

#include <string.h>

enum { ARGUMENT_CHARACTERS = 110 };

static char *program_of(const Origin *origin)
{
    g_autofree char *program = text_for_shell(text_or(origin->program, "prog"));
    return g_strconcat("./", program, NULL);
}

/* The run's arguments; CONCEALED if they are long. A .hp file lists the flags last, even after
 * "--". */
static char *arguments_of(const Origin *origin)
{
    const char *command = text_or(origin_command(origin), "");
    const char *flags = origin->format == FORMAT_HP ? g_strrstr(command, " +RTS") : NULL;
    g_autofree char *call =
        g_strndup(command, flags != NULL ? (size_t)(flags - command) : strlen(command));
    g_autofree char *arguments = rts_program_arguments(call);
    return g_strdup(strlen(arguments) <= ARGUMENT_CHARACTERS ? arguments : CONCEALED);
}

char *snapshot_command(const Origin *origin)
{
    if (origin->format == FORMAT_PROCESS) {
        return g_strdup("hp2chart --diagnose --pid PID");
    }
    g_autofree char *program = program_of(origin);
    g_autofree char *arguments = arguments_of(origin);
    return g_strconcat("hp2chart --diagnose -- ", program, arguments[0] != '\0' ? " " : "",
                       arguments, NULL);
}

const char *next_run_purpose(const NextRun *run)
{
    static const char *const PURPOSES[] = {
        [PURPOSE_KIND] = "to see what kind of object it is",
        [PURPOSE_MAKER] = "to see who makes it",
        [PURPOSE_SITE] = "to see which line makes it",
        [PURPOSE_THREADS] = "to count threads and their stacks, and see whose they are",
        [PURPOSE_STATE] = "to see who makes the data that is in that state",
        [PURPOSE_HOLDER] = "to see who holds it",
        [PURPOSE_HELD] = "to see what it holds",
        [PURPOSE_NAME_IN_EVENTLOG] = "to see its name, which only an eventlog records",
        [PURPOSE_LOG_NAMES] = "to log the names of info tables too"};
    return PURPOSES[run->purpose];
}

/* The flags come first, since the runtime reads none after an argument "--". Under a filter on the
 * biography, only the .hp file has true times. */
char *next_run_command(const Origin *origin, const NextRun *run)
{
    static const char *const KEPT[] = {"-i", "-A", "-AL"};
    g_autofree char *program = program_of(origin);
    g_autofree char *arguments = arguments_of(origin);
    g_autofree char *option = run->option != NULL ? text_for_shell(run->option) : NULL;
    GString *text = g_string_new(program);
    text_join(text, " +RTS ", breakdown_names(run->breakdown)->flag);
    text_join(text, " ", option);
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++) {
        g_autofree char *kept = rts_number_option(origin->command, KEPT[i]);
        g_autofree char *quoted = kept != NULL ? text_for_shell(kept) : NULL;
        text_join(text, " ", quoted);
    }
    text_join(text, " ", run->purpose == PURPOSE_STATE ? "-L200" : "-l");
    text_join(text, " -RTS ", arguments);
    return g_string_free(text, FALSE);
}

/* The words for an end at which a snapshot would add something lead up to its command. */
static const char *const ENDS[] = {
    [END_NOT_REACHED] = "to see who makes it and who holds it, with no rebuild",
    [END_HOLDER_NAMED] = "that is who holds it; another run would show nothing more",
    [END_HOLDER_SYSTEM] = "a top-level constant or a thread's stack holds it, and no heap profile "
                          "says which; to find out",
    [END_MAKER_NAMED] =
        "that is who makes the data that this retainer holds; another run would show nothing more",
    [END_THREADS] =
        "SYSTEM grows by whole thread objects, so these are the stacks of threads that do not end, "
        "charged to the code that starts them; another run would show nothing more",
    [END_SYSTEM] = "SYSTEM stands for what the runtime makes itself, and this log does not show "
                   "what that is; to find out",
    [END_PINNED] = "pinned objects have no cost centre and no retainer on this GHC, and no "
                   "small object grows with them; to see who holds them",
    [END_UNNAMED] = "it is outside any cost centre: either the stack of a deep recursion, or "
                    "made by code that was built without -fprof-auto; to see which"};

static char *snapshot_text(const Origin *origin, const Advice *advice, const Series *band)
{
    g_autofree char *command = snapshot_command(origin);
    const bool lacks_line = origin->breakdown == BREAKDOWN_INFO_TABLE && band != NULL &&
                            band->name.field[FIELD_MODULE] != NULL &&
                            band->name.field[FIELD_FILE] == NULL;
    return g_strdup_printf("%s, run %s",
                           lacks_line ? "GHC recorded no line for it, but a snapshot shows who "
                                        "holds it; to take snapshots"
                                      : ENDS[advice->end],
                           command);
}

char *advice_text(const Answer *answer, const Series *band)
{
    const Origin *origin = &answer->origin;
    g_auto(Advice) advice = advice_for(answer, band);
    if (advice_is_snapshot(&advice, origin)) {
        return snapshot_text(origin, &advice, band);
    }
    if (advice.count == 0) {
        return g_strdup(ENDS[advice.end]);
    }
    GString *text = g_string_new(NULL);
    if (advice.proxy != NULL) {
        g_autofree char *title = band_brief_title(&advice.proxy->name);
        g_string_printf(text,
                        "pinned objects have no cost centre and no retainer, so investigate %s "
                        "instead, which grows with them: ",
                        title);
    }
    const NextRun *run = &advice.runs[0];
    g_autofree char *command = next_run_command(origin, run);
    const bool unsure = run->purpose == PURPOSE_THREADS && rts_has(origin, 9, 2) == NOT_KNOWN;
    g_string_append_printf(text, "%s%s%s, run %s", next_run_purpose(run),
                           unsure ? " (before GHC 9.2, add -xt)" : "",
                           run->purpose == PURPOSE_STATE ? ", in the .hp file" : "", command);
    return g_string_free(text, FALSE);
}
