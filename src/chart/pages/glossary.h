/* The terms that a report uses, for a reader who does not know GHC's. */
#pragma once

#include "chart/model/canvas.h"

double glossary_height(const Page *page);

/* Draws the glossary on `page` if that is not NULL and has room, and otherwise on new pages. */
void glossary_add(const Layout *layout, const Page *page);
