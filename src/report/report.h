/* A view as numbers and words. Each function appends a whole document to `out`. */
#pragma once

#include "analysis/view.h"

enum { JSON_SCHEMA = 1 };

/* The JSON member for each field of a band's name, or NULL if it has none. */
extern const char *const JSON_FIELD_NAMES[FIELD_COUNT];

void report_json(GString *out, const View *view);
void report_csv(GString *out, const View *view);

/* `title` is NULL for the view's own, and empty for none. */
void report_text(GString *out, const View *view, const char *title);
void report_markdown(GString *out, const View *view, const char *title);
