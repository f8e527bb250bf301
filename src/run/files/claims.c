#include "run/files/claims.h"

#include "run/inputs/names.h"

#include <string.h>

void protect_all(Guard *guard, const GPtrArray *paths, const char *role)
{
    for (guint i = 0; i < paths->len; i++) {
        guard_protect(guard, paths->pdata[i], role);
    }
}

/* Protects the program, its input, and files that its arguments name: FILE, --x=FILE or -xFILE. */
static void protect_command(Guard *guard, char **command)
{
    static const char ROLE[] = "named in the program's command";
    g_autofree char *program = g_find_program_in_path(command[0]);
    guard_protect(guard, program, "the program");
    guard_protect(guard, "-", "the program's input");
    for (char **word = command + 1; *word != NULL; word++) {
        const char *equals = strchr(*word, '=');
        guard_protect(guard, *word, ROLE);
        guard_protect(guard, equals != NULL ? equals + 1 : NULL, ROLE);
        if ((*word)[0] == '-' && g_ascii_isalpha((*word)[1])) {
            guard_protect(guard, *word + strlen("-i"), ROLE);
        }
    }
}

/* Protects a file that is read and then changed; false if it is in use or cannot be written. A NULL
 * `path` is ignored. */
static bool claim(const Plan *plan, Guard *guard, const char *path, const char *role,
                  GPtrArray *messages)
{
    GError *error = NULL;
    if (path != NULL && (!guard_allows(guard, path, &error) ||
                         (plan_launches(plan) && !files_check_writable(path, &error)))) {
        return messages_take_error(messages, path, &error);
    }
    guard_protect(guard, path, role);
    return true;
}

/* Returns the target's path, or NULL if it is named after inputs that are yet to be read. */
static char *path_of(const Plan *plan, const Target *target)
{
    if (target->path != NULL || !plan_launches(plan)) {
        return g_strdup(target->path);
    }
    g_autofree char *program = g_path_get_basename(plan->launch.command[0]);
    return names_for_output(&plan->outputs, target, program, NULL);
}

static bool claim_targets(const Plan *plan, const GArray *targets, const Guard *guard,
                          Guard *outputs, GPtrArray *messages)
{
    GError *error = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        g_autofree char *path = path_of(plan, target);
        if (path == NULL || target->stream || !g_hash_table_add(seen, g_strdup(path))) {
            continue;
        }
        if (!destination_is_free(guard, path, &error) || !guard_allows(outputs, path, &error) ||
            (plan_launches(plan) && !files_check_writable(path, &error))) {
            return messages_take_error(messages, path, &error);
        }
        guard_protect(outputs, path, "another output");
    }
    return true;
}

/* The --keep folder is made now as well as --out-dir, since an output may be meant for it. */
static bool make_folders(const Plan *plan, GPtrArray *messages)
{
    const char *const folders[] = {plan->outputs.out_dir, plan->launch.keep};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        GError *error = NULL;
        if (folders[i] != NULL && !files_make_directory(folders[i], &error)) {
            return messages_take_error(messages, folders[i], &error);
        }
    }
    return true;
}

bool claim_files(const Plan *plan, Guard *guard, GPtrArray *messages)
{
    protect_all(guard, plan->inputs.paths, "an input");
    if (plan_launches(plan)) {
        protect_command(guard, plan->launch.command);
    }
    if ((plan_launches(plan) && !make_folders(plan, messages)) ||
        !claim(plan, guard, plan->judging.history_file, "the history", messages)) {
        return false;
    }
    protect_all(guard, plan->judging.baselines, "an input, the baseline");
    g_autoptr(Guard) outputs = guard_new();
    return claim(plan, guard, plan->pictures.colours_file, "an input, the colours file",
                 messages) &&
           claim_targets(plan, plan->outputs.targets, guard, outputs, messages) &&
           claim_targets(plan, plan->outputs.overviews, guard, outputs, messages);
}
