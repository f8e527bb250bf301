#include "cli/console.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/signals.h"
#include "run/run.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static ExitStatus chart_inputs(const Settings *settings)
{
    Console console = {.quiet = settings->quiet};
    Observer observer = console_observer(&console);
    observer.interrupted = signals_watch(plan_winds_up(&settings->plan));
    run_plan(&settings->plan, &observer);
    return console_status(&console);
}

static ExitStatus describe_program(Action action)
{
    if (action != ACTION_VERSION) {
        g_autofree char *help = help_text(action == ACTION_HELP_ALL);
        (void)fputs(help, stdout);
    } else {
        printf("hp2chart %s\n", PACKAGE_VERSION);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : EXIT_FAILED;
}

/* Exits on GLib's fatal errors (no memory, or no thread), where GLib would dump core. */
static void stop_for_lack_of_resources(const char *domain G_GNUC_UNUSED,
                                       GLogLevelFlags level G_GNUC_UNUSED, const char *message,
                                       void *context G_GNUC_UNUSED)
{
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

    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = options_parse(argc, argv, &error);
    if (settings == NULL) {
        console_say(NULL, error->message);
        return EXIT_USAGE;
    }
    return (int)(settings->action == ACTION_RUN ? chart_inputs(settings)
                                                : describe_program(settings->action));
}
