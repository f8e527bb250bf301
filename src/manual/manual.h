/* Writes what is derived from the option table. This is a tool of the build, and is not installed.
 */
#pragma once

#include "cli/option.h"

/* The options of one section. */
void manual_markdown(GString *out, const OptionSection *section);
void manual_roff(GString *out, const OptionSection *section);

/* Whole files. */
void completion_bash(GString *out);
void completion_zsh(GString *out);
void completion_fish(GString *out);
