#include "chart/look.h"

#include <stddef.h>

const char *const THEME_NAMES[] = {"light", "dark", "print", NULL};
const char *const STYLE_NAMES[] = {"area", "percent", "lines", "stream", NULL};
const char *const LEGEND_NAMES[] = {"right", "bottom", "none", NULL};

static const Theme THEMES[THEME_COUNT] = {
    [THEME_LIGHT] = {.background = 0xFFFFFF,
                     .ink = 0x1B1F24,
                     .muted = 0x636C77,
                     .grid = 0xE6E8EC,
                     .axis = 0x8A929C,
                     .alert = 0xC9252D,
                     .caution = 0x9A5B00,
                     .remainder = 0xC5CAD1,
                     .panel = 0xEEF0F3},
    [THEME_DARK] = {.background = 0x14171C,
                    .ink = 0xECEFF3,
                    .muted = 0x9AA3AF,
                    .grid = 0x2A2F37,
                    .axis = 0x6B7480,
                    .alert = 0xFF7F76,
                    .caution = 0xE8B04B,
                    .remainder = 0x535A65,
                    .panel = 0x252A32},
    [THEME_PRINT] = {.background = 0xFFFFFF,
                     .ink = 0x000000,
                     .muted = 0x505050,
                     .grid = 0xDDDDDD,
                     .axis = 0x606060,
                     .alert = 0x000000,
                     .caution = 0x000000,
                     .remainder = 0xEDEDED,
                     .panel = 0xF0F0F0},
};

Look look_default(void)
{
    return (Look){.width = 960, .height = 540, .legend = LEGEND_AUTO};
}

const Theme *look_theme(const Look *look)
{
    return &THEMES[look->theme];
}
