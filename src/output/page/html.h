/* One HTML file that loads nothing. It needs the page content of its rendering. */
#pragma once

#include "output/writer.h"

WriteDocument write_html;
