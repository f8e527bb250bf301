/* One function for each kind of page. Each adds its pages to the studio's document. */
#pragma once

#include "chart/page.h"

void layout_series(const Studio *studio, const View *view);
void layout_comparison(const Studio *studio, const View *view);
void layout_icicle(const Studio *studio, const View *view);

/* The first page of a report on these views, which are of one log. */
void layout_facts(const Studio *studio, const View *const *views, size_t count);

/* The last pages of a report: the table of a heap view. */
void layout_band_table(const Studio *studio, const View *view);
