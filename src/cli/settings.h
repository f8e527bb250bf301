/* What the command line says: a plan, and what is needed to complete it. */
#pragma once

#include "run/plan.h"

typedef enum { ACTION_RUN, ACTION_HELP, ACTION_HELP_ALL, ACTION_VERSION } Action;

typedef struct {
    Plan plan;
    Action action;
    bool quiet, legend_chosen;
    bool as_hp2ps; /* the program was invoked as "hp2ps" */

    GPtrArray *output_paths; /* as given with -o */
    GPtrArray *overview_paths;
    const char *x_max;  /* as given: what it means depends on the clock */
    GPtrArray *formats; /* of OutputFormat, as given with --format */

    bool encapsulated, upright; /* hp2ps's -e and -g */
    bool two_line_title;        /* hp2ps's -b, which overrides -s */
} Settings;

Settings *settings_new(const char *invoked_as);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
