#include "cli/console.h"

#include "base/text.h"
#include "base/units.h"

#include <stdio.h>
#include <unistd.h>

/* A failed write to standard error is ignored, as there is nowhere to report it. */
void console_say(const char *file, const char *text)
{
    g_autofree char *plain = g_strconcat(text_or(file, ""), file != NULL ? ": " : "", text, NULL);
    g_autofree char *printable = text_printable(plain);
    g_autoptr(GString) line = g_string_new("hp2chart: ");
    text_disarm_commands(g_string_append(line, printable), "\\[");
    (void)fprintf(stderr, "%s\n", line->str);
}

static void print_message(void *context, const Message *message)
{
    Console *console = context;
    if (!console->quiet || message->severity > SEVERITY_WARNING) {
        (void)fputs(console->line_open ? "\r\033[K" : "", stderr);
        console->line_open = false;
        console_say(message->file, message->text);
    }
    console->worst = MAX(console->worst, message->severity);
}

static void print_progress(void *context, const Progress *progress)
{
    Console *console = context;
    console->line_open = progress != NULL;
    g_autoptr(GString) line = g_string_new("\r\033[K");
    if (progress != NULL && progress->status != NULL) {
        g_autofree char *printable = text_printable(progress->status);
        /* The status is kept short, because a line that wraps cannot be erased. */
        g_autofree char *status = text_abridge(printable, 68);
        g_string_append_printf(line, "hp2chart: %s", status);
    } else if (progress != NULL) {
        g_string_append_printf(line, "hp2chart: %s", progress->verb);
        if (progress->task_count > 1) {
            g_string_append_printf(line, " %zu of %zu", progress->task + 1, progress->task_count);
        }
        if (progress->bytes_done > 0) {
            g_string_append_printf(line, ", %s", show_bytes((double)progress->bytes_done).text);
        }
        if (progress->bytes_done > 0 && progress->bytes_in_all > 0) {
            g_string_append_printf(line, " of %s", show_bytes((double)progress->bytes_in_all).text);
        }
    }
    (void)fputs(line->str, stderr);
}

Observer console_observer(Console *console)
{
    const bool watched = !console->quiet && isatty(STDERR_FILENO) && g_getenv("CI") == NULL &&
                         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Observer){console, print_message, watched ? print_progress : NULL, NULL};
}

ExitStatus console_status(const Console *console)
{
    static const ExitStatus STATUSES[] = {[SEVERITY_PROGRESS] = EXIT_DONE,
                                          [SEVERITY_WARNING] = EXIT_DONE,
                                          [SEVERITY_GATE] = EXIT_GATE,
                                          [SEVERITY_FAILURE] = EXIT_FAILED};
    return STATUSES[console->worst];
}
