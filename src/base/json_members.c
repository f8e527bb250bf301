#include "base/json_members.h"

#include "base/limits.h"

const char *member_text(const json_t *object, const char *member)
{
    return json_string_value(json_object_get(object, member));
}

bool member_is(const json_t *object, const char *member, const char *text)
{
    return g_strcmp0(member_text(object, member), text) == 0;
}

unsigned choice_named(const char *name, const char *const *names)
{
    for (unsigned i = 0; names[i] != NULL; i++) {
        if (g_strcmp0(name, names[i]) == 0) {
            return i;
        }
    }
    return 0;
}

unsigned member_choice(const json_t *object, const char *member, const char *const *names)
{
    return choice_named(member_text(object, member), names);
}

double member_amount(const json_t *object, const char *member)
{
    const double amount = json_number_value(json_object_get(object, member));
    return CLAMP(amount, 0, (double)LIMIT_TOTAL);
}

uint64_t member_count(const json_t *object, const char *member)
{
    return (uint64_t)member_amount(object, member);
}
