#include "process/family.h"

#include "base/text.h"
#include "process/system.h"

enum { STRANGER = 1, MEMBER };

struct Family {
    uint32_t root;
    GHashTable *known; /* from the id of each process at the last look to STRANGER or MEMBER */
    GArray *members;
};

Family *family_new(uint32_t root)
{
    const Family family = {root, g_hash_table_new(NULL, NULL),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return g_memdup2(&family, sizeof family);
}

void family_free(Family *family)
{
    g_hash_table_unref(family->known);
    g_array_unref(family->members);
    g_free(family);
}

/* A process whose parent has ended is still known by its process group. */
static int standing_of(const Family *family, uint32_t id)
{
    ProcessEntry process = {.parent = id};
    while (process.parent != family->root && process.group != family->root) {
        const int known =
            GPOINTER_TO_INT(g_hash_table_lookup(family->known, GUINT_TO_POINTER(process.parent)));
        if (known != 0) {
            return known;
        }
        if (!system_process(process.parent, &process)) {
            return STRANGER;
        }
    }
    return MEMBER;
}

const GArray *family_members(Family *family)
{
    GHashTable *present = g_hash_table_new(NULL, NULL);
    g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
    g_array_set_size(family->members, 0);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (!text_is_digits(name)) {
            continue;
        }
        const uint32_t id = (uint32_t)g_ascii_strtoull(name, NULL, 10);
        const int standing = standing_of(family, id);
        g_hash_table_insert(present, GUINT_TO_POINTER(id), GINT_TO_POINTER(standing));
        if (standing == MEMBER) {
            g_array_append_val(family->members, id);
        }
    }
    g_hash_table_unref(family->known);
    family->known = present;
    return family->members;
}
