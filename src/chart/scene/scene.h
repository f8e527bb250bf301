/* One page as plain geometry, in painting order. The origin is the top left corner. A scene has
 * its own units, `zoom` px each, so that one layout serves from a column to a slide. */
#pragma once

#include "chart/scene/colour.h"

#include <glib.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Box;

typedef enum {
    PATTERN_NONE,
    PATTERN_RISING,
    PATTERN_DOTS,
    PATTERN_FALLING,
    PATTERN_VERTICAL,
    PATTERN_CROSS,
    PATTERN_HORIZONTAL,
    PATTERN_GRID,
    PATTERN_COUNT,
} Pattern;

typedef struct {
    Ink ink;
    Pattern pattern;
} Paint;

typedef enum { DASH_NONE, DASH_LONG, DASH_DOTS, DASH_MIXED, DASH_SHORT, DASH_COUNT } Dash;

typedef struct {
    Ink ink;
    double width;
    Dash dash;
    double transparency;
} Stroke;

typedef enum { FACE_REGULAR, FACE_BOLD, FACE_FIGURES, FACE_COUNT } Face;

typedef struct {
    double size;
    Face face;
    Ink ink;
} TextStyle;

/* In multiples of the text size: a line's height, and the depth of its baseline below its top. */
#define LINE_HEIGHT 1.2
#define BASELINE 0.96

/* Measures text: `width` returns the width of `text` at size 1. */
typedef struct {
    double (*width)(void *context, const char *text, Face face);
    void *context;
} Measurer;

typedef enum {
    ITEM_AREA, /* points, paint */
    ITEM_LINE, /* points, stroke */
    ITEM_RULE, /* box of no width or no height, stroke; set on whole pixels */
    ITEM_TILE, /* box, paint: a rectangle with rounded corners */
    ITEM_RING, /* box, paint, stroke */
    ITEM_TEXT, /* box, text, style */
    ITEM_CLIP, /* box: bounds what follows, up to ITEM_UNCLIP */
    ITEM_UNCLIP,
} ItemKind;

typedef struct {
    ItemKind kind;
    const char *band; /* the key of the band that it shows or names, or NULL */
    Box box;
    GArray *points;
    Paint paint;
    Stroke stroke;
    char *text; /* printable, on one line */
    TextStyle style;
    bool turned; /* the text reads upward */
} Item;

typedef struct {
    double width, height, zoom;
    Ink background;
    bool transparent;
    char *bookmark; /* may be NULL */
    size_t omitted; /* small charts for which it had no room */
    GArray *items;
    Measurer measurer;
    const char *band;    /* of the items that are added next */
    GHashTable *tips;    /* by band key: its tooltip */
    bool follows_reader; /* drawn light, but turns dark with the reader's system in SVG */
    GStringChunk *text;
} Scene;

Scene *scene_new(double width, double height, double zoom, Measurer measurer);
void scene_free(Scene *scene);

/* The items that follow belong to the band with this key; NULL for none. */
void scene_set_band(Scene *scene, const char *key);

void scene_set_tip(Scene *scene, const char *key, const char *tip);

GArray *points_new(void);
void points_add(GArray *points, double x, double y);

/* `points` is not empty. */
Box points_bounds(const GArray *points);

/* These two take over `points`. A line of a single point is drawn as a dot. */
void scene_area(Scene *scene, GArray *points, Paint paint);
void scene_line(Scene *scene, GArray *points, Stroke stroke);

void scene_rule(Scene *scene, Box line, Stroke stroke);
void scene_tile(Scene *scene, Box box, Paint paint);
void scene_ring(Scene *scene, Point centre, double radius, Ink fill, Stroke stroke);
void scene_clip(Scene *scene, Box box);
void scene_unclip(Scene *scene);

/* Text given to these must be printable. scene_text takes the top left corner, and returns the
 * width. */
double scene_text_width(const Scene *scene, const char *text, TextStyle style);
double scene_text(Scene *scene, double x, double y, const char *text, TextStyle style);
double scene_text_right(Scene *scene, double right, double y, const char *text, TextStyle style);

/* Reads upward, with the middle of its top edge at `at`. */
void scene_text_turned(Scene *scene, Point at, const char *text, TextStyle style);

/* Whether `box` is on the page, and clear of all text so far. */
bool scene_is_free(const Scene *scene, Box box);

static inline double box_right(Box box)
{
    return box.x + box.width;
}

static inline double box_bottom(Box box)
{
    return box.y + box.height;
}

bool boxes_meet(Box one, Box other);
/* Returns the intersection of the two boxes. */
Box box_overlap(Box one, Box other);

/* Each takes a strip off one side of *box, and returns it. */
Box box_cut_top(Box *box, double height);
Box box_cut_bottom(Box *box, double height);
Box box_cut_left(Box *box, double width);
Box box_cut_right(Box *box, double width);
