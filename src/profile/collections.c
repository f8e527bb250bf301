#include "profile/collections.h"

#include "base/limits.h"

enum { MOST_GROUPS = 1 << 17 };

static void join(PauseGroup *group, const PauseGroup *next)
{
    if (next->longest > group->longest) {
        group->time = next->time;
    }
    group->longest = MAX(group->longest, next->longest);
    group->total = MIN(group->total + next->total, LIMIT_TOTAL);
    group->copied = MIN(group->copied + next->copied, LIMIT_TOTAL);
    group->count += next->count;
}

static void halve(GArray *groups)
{
    PauseGroup *all = (PauseGroup *)(void *)groups->data;
    for (size_t i = 0; i < groups->len; i++) {
        if (i % 2 == 0) {
            all[i / 2] = all[i];
        } else {
            join(&all[i / 2], &all[i]);
        }
    }
    g_array_set_size(groups, (groups->len + 1) / 2);
}

static PauseGroup *last_group(const Pauses *pauses)
{
    return &g_array_index(pauses->groups, PauseGroup, pauses->groups->len - 1);
}

void pauses_add(Pauses *pauses, Nanos start, Nanos length, uint64_t copied)
{
    const PauseGroup pause = {start, length, length, length, MIN(copied, LIMIT_TOTAL), 1};
    if (pauses->groups == NULL) {
        pauses->groups = g_array_new(FALSE, FALSE, sizeof(PauseGroup));
    }
    const guint count = pauses->groups->len;
    if (count > 0 && last_group(pauses)->count < UINT64_C(1) << pauses->doublings) {
        join(last_group(pauses), &pause);
        return;
    }
    if (count == MOST_GROUPS) {
        halve(pauses->groups);
        pauses->doublings++;
    }
    g_array_append_val(pauses->groups, pause);
}

GArray *pauses_within(const Pauses *pauses, size_t most)
{
    GArray *groups = pauses->groups != NULL ? g_array_copy(pauses->groups)
                                            : g_array_new(FALSE, FALSE, sizeof(PauseGroup));
    while (groups->len > most) {
        halve(groups);
    }
    return groups;
}

Pauses pauses_copy(const Pauses *pauses)
{
    return (Pauses){pauses->groups != NULL ? g_array_copy(pauses->groups) : NULL,
                    pauses->doublings};
}

void pauses_clear(Pauses *pauses)
{
    g_clear_pointer(&pauses->groups, g_array_unref);
}
