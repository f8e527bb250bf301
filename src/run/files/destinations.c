#include "run/files/destinations.h"

bool write_output(const RunContext *run, const char *path, const GString *bytes, bool binary,
                  GPtrArray *messages)
{
    GError *error = NULL;
    const char *directory = run->plan->out_dir;
    if (directory != NULL && !files_make_directory(directory, &error)) {
        return messages_take_error(messages, directory, &error);
    }
    return (guard_allows(run->guard, path, &error) && files_write(path, bytes, binary, &error)) ||
           messages_take_error(messages, g_str_equal(path, "-") ? "standard output" : path, &error);
}
