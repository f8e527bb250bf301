/* The censuses that a page holds, and their values. */
#pragma once

#include "profile/profile.h"

/* Of size_t, in order: all rows, or as many as a browser is quick with. Those with the highest and
 * lowest totals stay, and those at which the tallest bands peak. */
GArray *page_rows(const Profile *profile);

/* For each band, each row's difference from the one before, as a variable-length number. */
void page_append_values(GString *out, const Profile *profile, const GArray *rows);
