/* The terms that a report uses, for a reader who does not know GHC's. */
#pragma once

#include "chart/model/canvas.h"

double glossary_height(const Page *page);

/* Goes on `page` if that is there and has room, and otherwise on new ones. */
void glossary_add(const Layout *layout, const Page *page);
