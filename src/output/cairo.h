/* The pictures that cairo paints. */
#pragma once

#include "output/writer.h"

WriteDocument write_pdf, write_png, write_eps, write_postscript;
