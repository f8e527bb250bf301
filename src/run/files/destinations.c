#include "run/files/destinations.h"

#include "run/inputs/recognise.h"

bool destination_is_free(const Guard *guard, const char *path, GError **error)
{
    static const char *const PRECIOUS[FILE_FORMAT_COUNT] = {[FILE_EVENTLOG] = "an eventlog",
                                                            [FILE_HP] = "a heap profile",
                                                            [FILE_HISTORY] = "a history",
                                                            [FILE_RESIDENT] =
                                                                "a file of resident sizes"};
    if (!guard_allows(guard, path, error)) {
        return false;
    }
    const char *what = PRECIOUS[recognise_file(path)];
    return what == NULL ||
           error_set(error, ERROR_OUTPUT,
                     "it is %s, and is not overwritten; give the output another name", what);
}

bool write_output(const RunContext *run, const char *path, GString *bytes,
                  const OutputFormat *format, GPtrArray *messages)
{
    GError *error = NULL;
    const char *directory = run->plan->outputs.out_dir;
    if (directory != NULL && !files_make_directory(directory, &error)) {
        return messages_take_error(messages, directory, &error);
    }
    if (format != NULL && format->bracket != NULL &&
        (files_is_standard_output(path) || g_str_has_prefix(path, "/dev/"))) {
        text_disarm_commands(bytes, format->bracket);
    }
    return (destination_is_free(run->guard, path, &error) &&
            files_write(path, bytes, format != NULL && format->binary, &error)) ||
           messages_take_error(messages, g_str_equal(path, "-") ? "standard output" : path, &error);
}
