/* A build tool, not installed, that writes the files which derive from the option table. */
#pragma once

#include "cli/option.h"

/* Each appends the options of one section. */
void manual_markdown(GString *out, const OptionSection *section);
void manual_roff(GString *out, const OptionSection *section);

/* Each appends a whole completion script. */
void completion_bash(GString *out);
void completion_zsh(GString *out);
void completion_fish(GString *out);
