#include "run/writing.h"

bool write_output(const RunContext *run, const char *path, const GString *bytes, bool binary,
                  GPtrArray *messages)
{
    if (run->plan->out_dir != NULL) {
        g_mkdir_with_parents(run->plan->out_dir, 0777); /* if this fails, so does the write */
    }
    GError *error = NULL;
    return files_write(path, bytes, binary, run->guard, &error) ||
           messages_take_error(messages, g_str_equal(path, "-") ? "standard output" : path, &error);
}
