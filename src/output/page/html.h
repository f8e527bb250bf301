/* One HTML file that loads nothing. It needs the page content of its rendering. */
#pragma once

#include "output/format.h"

WriteDocument write_html;
