#include "cli/messages.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

Messages messages_new(bool quiet)
{
    return (Messages){g_string_new(NULL), quiet, EXIT_DONE};
}

void messages_flush(Messages *messages)
{
    (void)fputs(messages->text->str, stderr); /* there is nowhere to report that this failed */
    g_string_truncate(messages->text, 0);
}

ExitStatus messages_close(Messages *messages)
{
    messages_flush(messages);
    g_string_free(messages->text, TRUE);
    return messages->status;
}

static void say(Messages *messages, const char *file, const char *text)
{
    g_autofree char *plain =
        g_strconcat("hp2chart: ", text_or(file, ""), file != NULL ? ": " : "", text, NULL);
    g_autofree char *line = text_printable(plain);
    if (strstr(messages->text->str, line) == NULL) {
        g_string_append_printf(messages->text, "%s\n", line);
    }
}

void messages_warn(Messages *messages, const char *file, const char *text)
{
    if (!messages->quiet) {
        say(messages, file, text);
    }
}

ExitStatus worse_status(ExitStatus one, ExitStatus other)
{
    return one == EXIT_DONE || (one == EXIT_GATE && other != EXIT_DONE) ? other : one;
}

void messages_fail(Messages *messages, ExitStatus status, const char *file, const char *text)
{
    say(messages, file, text);
    messages->status = worse_status(messages->status, status);
}

bool messages_take_error(Messages *messages, const char *file, GError **error)
{
    messages_fail(messages, error_is(*error, ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILED, file,
                  (*error)->message);
    g_clear_error(error);
    return false;
}
