/* What --help prints. */
#pragma once

char *help_text(void);
