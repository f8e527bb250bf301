/* SVG that is fit to be pasted into a web page. It scales with its container, and its ids derive
 * from its content, so several charts can share one page. */
#pragma once

#include "output/writer.h"

WriteDocument write_svg;
