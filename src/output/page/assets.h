/* The files that the build embeds. Each ends in a zero byte, which its size does not count. */
#pragma once

#include <stddef.h>

extern const unsigned char PAGE_SCRIPT[], PAGE_STYLE[], D3_SCRIPT[], D3_LICENCE[], LEAK_RULE[];
extern const unsigned char REGULAR_FONT[], BOLD_FONT[];
extern const size_t LEAK_RULE_SIZE, REGULAR_FONT_SIZE, BOLD_FONT_SIZE;
