/* Writes a self-contained HTML file. Rendering.page must be set. */
#pragma once

#include "output/writer.h"

WriteDocument write_html;
