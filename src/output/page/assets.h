/* The files that the build puts inside the program. Each ends in a zero. */
#pragma once

extern const unsigned char PAGE_SCRIPT[], PAGE_STYLE[], D3_SCRIPT[], D3_LICENCE[];
