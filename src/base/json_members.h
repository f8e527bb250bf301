/* Reads members of a JSON object. One that is missing, or of another type, gives NULL, 0 or the
 * first choice. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

const char *member_text(const json_t *object, const char *member);
bool member_is(const json_t *object, const char *member, const char *text);
/* The index of `name` among `names`, which end in NULL; 0 if it is not there. */
unsigned choice_named(const char *name, const char *const *names);
unsigned member_choice(const json_t *object, const char *member, const char *const *names);
double member_amount(const json_t *object, const char *member); /* from 0 to LIMIT_TOTAL */
uint64_t member_count(const json_t *object, const char *member);
