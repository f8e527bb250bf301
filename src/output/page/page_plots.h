/* The page's tabs, their figures and the author's choices, as JSON for output/page/data.js. */
#pragma once

#include "chart/model/palette.h"
#include "output/page/content.h"

/* Replaces content->plots with that JSON. */
void page_plots(PageContent *content, const Palette *palette, const Look *look);
