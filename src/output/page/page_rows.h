/* The censuses that a page holds, and their values. */
#pragma once

#include "profile/profile.h"

/* Returns the rows to keep, as ascending size_t: all, or as many as a browser handles quickly.
 * Those with the highest and lowest totals stay, and those at which the tallest bands peak. */
GArray *page_rows(const Profile *profile);

/* Appends each band's values at `rows`, as varint differences with the sign in the lowest bit. */
void page_append_values(GString *out, const Profile *profile, const GArray *rows);
