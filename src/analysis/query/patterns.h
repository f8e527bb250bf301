/* Patterns that pick bands: to filter them, or to give them the author's names and colours. */
#pragma once

#include "profile/band.h"

/* True if `pattern` matches any field of the band but its details, or a caller or its file. */
bool pattern_matches(const GRegex *pattern, const Band *band);
/* Whether `pattern` matches the file of a location such as "src/Main.hs:12:1". */
bool pattern_matches_file(const GRegex *pattern, const char *location);

typedef struct {
    GRegex *pattern;
    const char *text;  /* after the equals sign */
    uint32_t colour;   /* in a rule for colours, the colour that the text names */
    _Atomic bool used; /* it has matched a band of some input */
} BandRule;

void rule_free(BandRule *rule);

/* Whether the rule would pick the band if it stood alone. */
bool rule_matches(const BandRule *rule, const Band *band);

/* For each band, the first of `rules` that picks it, or NULL. A rule picks the bands whose own name
 * it matches; if there is none, it is matched as a filter is. `rules` may be NULL. */
const BandRule **rules_pick(const GPtrArray *rules, const Band *const *bands, size_t count);

/* Gives a band the rule's text for its whole name. It keeps its key and its place in the source. */
void rule_relabel(const BandRule *rule, Band *band);
