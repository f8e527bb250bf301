#include "chart/scene/look.h"

#include <stddef.h>

const char *const THEME_NAMES[] = {"light", "dark", "print", "auto", NULL};
const char *const STYLE_NAMES[] = {"area", "percent", "lines", "stream", NULL};
const char *const LEGEND_NAMES[] = {"right", "bottom", "none", "direct", NULL};

static const Theme THEMES[THEME_AUTO] = {
    [THEME_LIGHT] = {.background = {0xFFFFFF, INK_BACKGROUND},
                     .text = {0x1B1F24, INK_TEXT},
                     .muted = {0x636C77, INK_MUTED},
                     .grid = {0xE6E8EC, INK_GRID},
                     .axis = {0x8A929C, INK_AXIS},
                     .alert = {0xC9252D, INK_ALERT},
                     .caution = {0x9A5B00, INK_CAUTION},
                     .remainder = {0xC5CAD1, INK_REMAINDER},
                     .panel = {0xEEF0F3, INK_PANEL}},
    [THEME_DARK] = {.background = {0x14171C, INK_BACKGROUND},
                    .text = {0xECEFF3, INK_TEXT},
                    .muted = {0x9AA3AF, INK_MUTED},
                    .grid = {0x2A2F37, INK_GRID},
                    .axis = {0x6B7480, INK_AXIS},
                    .alert = {0xFF7F76, INK_ALERT},
                    .caution = {0xE8B04B, INK_CAUTION},
                    .remainder = {0x535A65, INK_REMAINDER},
                    .panel = {0x252A32, INK_PANEL}},
    [THEME_PRINT] = {.background = {0xFFFFFF, INK_BACKGROUND},
                     .text = {0x000000, INK_TEXT},
                     .muted = {0x505050, INK_MUTED},
                     .grid = {0xDDDDDD, INK_GRID},
                     .axis = {0x606060, INK_AXIS},
                     .alert = {0x000000, INK_ALERT},
                     .caution = {0x000000, INK_CAUTION},
                     .remainder = {0xEDEDED, INK_REMAINDER},
                     .panel = {0xF0F0F0, INK_PANEL}},
};

Look look_default(void)
{
    return (Look){.width = 960, .height = 540, .legend = LEGEND_AUTO};
}

const Theme *look_theme(const Look *look)
{
    return &THEMES[look->theme == THEME_AUTO ? THEME_LIGHT : look->theme];
}

Ink theme_ink(const Theme *theme, InkRole role)
{
    const Ink by_role[INK_ROLE_COUNT] = {
        theme->text, theme->background, theme->text,    theme->muted,     theme->grid,
        theme->axis, theme->alert,      theme->caution, theme->remainder, theme->panel};
    return by_role[role];
}
