#include "run/files/destinations.h"

bool write_output(const RunContext *run, const char *path, GString *bytes,
                  const OutputFormat *format, GPtrArray *messages)
{
    GError *error = NULL;
    const char *directory = run->plan->out_dir;
    if (directory != NULL && !files_make_directory(directory, &error)) {
        return messages_take_error(messages, directory, &error);
    }
    if (format != NULL && format->bracket != NULL &&
        (g_str_equal(path, "-") || g_str_has_prefix(path, "/dev/std"))) {
        text_disarm_commands(bytes, format->bracket);
    }
    return (guard_allows(run->guard, path, &error) &&
            files_write(path, bytes, format != NULL && format->binary, &error)) ||
           messages_take_error(messages, g_str_equal(path, "-") ? "standard output" : path, &error);
}
