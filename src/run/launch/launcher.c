#include "run/launch/launcher.h"

#include "heap/names/program_file.h"
#include "profile/rts.h"

/* Stripping removes the symbol by which the map is known, but not the map. */
static bool has_stripped_info_map(const Program *program)
{
    g_autoptr(ProgramFile) file =
        program->closed ? NULL : program_file_open(program->path, program->profiled);
    return file != NULL && program_file_has_info_map(file);
}

Launcher *launcher_open(const RunContext *run, GError **error)
{
    char **command = run->plan->launch.command;
    Brood *brood = brood_new();
    Program *program = run->plan->launch.diagnose ? program_ask_any(command, brood, error)
                                                  : program_ask(command, brood, error);
    if (program == NULL) {
        brood_free(brood);
        return NULL;
    }
    program->has_info_tables = program->has_info_tables || has_stripped_info_map(program);
    g_autoptr(Launcher) launcher = g_new(Launcher, 1);
    *launcher = (Launcher){run,
                           brood,
                           program,
                           {.ghc = program->ghc,
                            .profiling_build = program->profiled,
                            .threaded = program->threaded,
                            .names_info_tables = program->has_info_tables},
                           user_flags_of(program, command),
                           kept_input_new(),
                           NULL};
    launcher->origin.before_9_2 = rts_has(&launcher->origin, 9, 2) == KNOWN_FALSE;
    return user_flags_allow(&launcher->flags, (const char *const[]){"-ol", "-po", NULL}, "--keep",
                            error)
               ? g_steal_pointer(&launcher)
               : NULL;
}

bool launcher_claim_folder(Launcher *launcher, const char *owner, GError **error)
{
    g_autofree char *own = g_strconcat(launcher->program->name, ".heap", NULL);
    const char *folder = text_or(launcher->run->plan->launch.keep, own);
    launcher->files = kept_files_claim(folder, owner, error);
    if (launcher->files != NULL && !g_str_equal(kept_files_folder(launcher->files), folder)) {
        launcher_say(launcher, SEVERITY_WARNING, "another run is using %s, so the logs go to %s",
                     folder, kept_files_folder(launcher->files));
    }
    return launcher->files != NULL;
}

void launcher_free(Launcher *launcher)
{
    g_clear_pointer(&launcher->files, kept_files_free);
    kept_input_free(launcher->input);
    user_flags_clear(&launcher->flags);
    program_free(launcher->program);
    brood_free(launcher->brood);
    g_free(launcher);
}

void launcher_say(const Launcher *launcher, Severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Observer *observer = launcher->run->observer;
    observer->message(observer->context, &(Message){severity, launcher->program->name, text});
}

bool launcher_has_eventlog(const Launcher *launcher)
{
    return launcher->program->eventlog_way || rts_has(&launcher->origin, 9, 4) == KNOWN_TRUE;
}

char *launcher_stem(const Launcher *launcher, const char *name)
{
    return g_build_filename(kept_files_folder(launcher->files), name, NULL);
}
