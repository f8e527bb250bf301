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

static void halve(Pauses *pauses)
{
    PauseGroup *all = &g_array_index(pauses->groups, PauseGroup, 0);
    for (size_t i = 0; i < MOST_GROUPS / 2; i++) {
        all[i] = all[2 * i];
        join(&all[i], &all[2 * i + 1]);
    }
    g_array_set_size(pauses->groups, MOST_GROUPS / 2);
    pauses->doublings++;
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
    if (count > 0 && last_group(pauses)->count < 1U << pauses->doublings) {
        join(last_group(pauses), &pause);
        return;
    }
    if (count == MOST_GROUPS) {
        halve(pauses);
    }
    g_array_append_val(pauses->groups, pause);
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
