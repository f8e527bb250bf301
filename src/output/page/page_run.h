/* Encodes what a page needs of one log to put its own questions to it. run.js reads the result. */
#pragma once

#include "output/page/page_source.h"

/* What does not fit is thinned, and the result then says that its figures are estimates. */
GBytes *page_run(const PageSource *source);
