/* hp2ps's .aux file: the ranges, order and shades of an earlier chart. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    double x_range, y_range; /* 0 if not given */
    GHashTable *order;       /* name to position as a pointer; 1 is the bottom */
    GHashTable *shades;      /* name to double *: a grey level, 0 being black */
} AuxFile;

typedef struct {
    const char *name;
    double shade;
} AuxBand;

AuxFile *aux_file_parse(Bytes text, GError **error);
void aux_file_free(AuxFile *aux);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AuxFile, aux_file_free)

/* A band's name as it stands in the file, where it must be one word. */
char *aux_file_name(const char *name);

/* `bands` run from the bottom of the chart to the top. */
GString *aux_file_write(double x_range, double y_range, const AuxBand *bands, size_t count);
