/* The key: a swatch, a name and some figures for each band, in as many columns as it takes. */
#pragma once

#include "chart/model/canvas.h"

enum { LEGEND_TAGS = 3 };

typedef struct {
    char *key;
    Paint paint;
    Stroke stroke;                      /* if it has a width, the swatch is a line */
    char *label, *detail, *full_detail; /* printable */
    bool muted;
    Shown tags[LEGEND_TAGS]; /* one tag, in ever shorter wordings */
    Cells cells;
} LegendEntry;

typedef struct {
    GArray *entries;
    const char *const *headings; /* of the cells */
    size_t cell_count;           /* the last cells are dropped if room is short */
    bool in_a_line;              /* a few short entries, which always go under the figure */
    bool below;                  /* it goes under the figure, unless the look says otherwise */
} Legend;

/* The layout chosen for a legend's entries. */
typedef struct {
    size_t first, count; /* the entries that are shown */
    size_t columns, rows;
    double size, row_height;
    bool two_lines;
    Box box;
} LegendPlan;

Legend *legend_new(const char *const *headings, size_t cell_count);
void legend_free(Legend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Legend, legend_free)

/* The result is valid until the next entry is added. */
LegendEntry *legend_add(Legend *legend, const Band *name, Paint paint);
void legend_tag_growth(LegendEntry *entry, const Notation *notation, Growth growth);

/* Shortens each tag to its briefest form, and clears the detail where the label is unique. */
void legend_make_plain(Legend *legend);
