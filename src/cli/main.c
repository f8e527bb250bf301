#include "cli/option_table.h"
#include "cli/options.h"
#include "cli/run.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static ExitStatus chart_inputs(const Settings *settings)
{
    Run *run = run_new(settings);
    if (run_prepare(run)) {
        run_read_inputs(run);
        run_harmonise(run);
        run_draw_pictures(run);
    }
    return run_close(run);
}

static ExitStatus describe_program(Action action)
{
    if (action == ACTION_HELP) {
        print_help(stdout);
    } else {
        printf("hp2chart %s\n", PACKAGE_VERSION);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : EXIT_FAILED;
}

/* GLib's fatal errors are failures to get memory or a thread, on which it would dump core. */
static void stop_for_lack_of_resources(const char *domain, GLogLevelFlags level,
                                       const char *message, void *context)
{
    (void)domain, (void)level, (void)context;
    (void)fprintf(stderr,
                  "hp2chart: out of memory (%s); raise the limit, or lower --bands or --jobs\n",
                  message);
    _exit(EXIT_FAILED);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file-size limit then fails the write, which is reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      stop_for_lack_of_resources, NULL);

    GError *error = NULL;
    g_autoptr(Settings) settings = options_parse(argc, argv, &error);
    if (settings == NULL) {
        Messages messages = messages_new(false);
        messages_take_error(&messages, NULL, &error);
        return (int)messages_close(&messages);
    }
    return (int)(settings->action == ACTION_RUN ? chart_inputs(settings)
                                                : describe_program(settings->action));
}
