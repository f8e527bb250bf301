#include "chart/legend/direct_labels.h"

#include "chart/legend/legend_flow.h"
#include "chart/scene/text_fit.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 160 };
static const double LEADER = 14;
static const double PADDING = 2;
/* As shares of the frame's size. A longer leader crosses too much, or looks like a data line. */
static const double LONGEST_LEADER = 0.2;
static const double TALLEST_LEADER = 0.45;

/* The highest and the lowest point of an edge in each column of the frame, as the page's y. */
typedef struct {
    double high[COLUMNS], low[COLUMNS];
} Edge;

typedef struct {
    const LegendEntry *entry;
    char *text;
    Edge top;
    const Edge *bottom; /* NULL for a line */
    Point anchor;
    bool inside;
    double y; /* in the margin */
} Label;

typedef struct {
    const Page *page;
    const Frame *frame;
    TextStyle style;
    Edge floor, skyline;
    GArray *leaders; /* of Box: the vertical leaders drawn so far */
    const Label *labels;
    size_t count;
} Labelling;

static double column_x(const Frame *frame, double column)
{
    return frame->box.x + frame->box.width * column / COLUMNS;
}

static size_t column_of(const Frame *frame, double x)
{
    return (size_t)CLAMP(COLUMNS * (x - frame->box.x) / frame->box.width, 0, COLUMNS - 1);
}

/* Returns the Edge of `points`, up to where they turn left. Empty columns get the frame's floor. */
static Edge edge_of(const Frame *frame, const GArray *points)
{
    Edge edge;
    for (size_t i = 0; i < COLUMNS; i++) {
        edge.high[i] = box_bottom(frame->box);
        edge.low[i] = -1;
    }
    for (guint i = 1; points != NULL && i < points->len; i++) {
        const Point from = g_array_index(points, Point, i - 1);
        const Point to = g_array_index(points, Point, i);
        if (to.x < from.x) {
            break;
        }
        for (size_t at = column_of(frame, from.x);
             to.x > from.x && from.x <= box_right(frame->box) && at <= column_of(frame, to.x);
             at++) {
            for (size_t side = 0; side < 2; side++) {
                const double share =
                    (column_x(frame, (double)(at + side)) - from.x) / (to.x - from.x);
                const double y = CLAMP(from.y + CLAMP(share, 0, 1) * (to.y - from.y), frame->box.y,
                                       box_bottom(frame->box));
                edge.high[at] = fmin(edge.high[at], y);
                edge.low[at] = fmax(edge.low[at], y);
            }
        }
    }
    for (size_t i = 0; i < COLUMNS; i++) {
        if (edge.low[i] < 0) {
            edge.low[i] = box_bottom(frame->box);
        }
    }
    return edge;
}

static bool crosses_rule(const Scene *scene, Box box)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        if (item->kind == ITEM_RULE && item->box.width == 0 &&
            boxes_meet(box, (Box){item->box.x - 2, item->box.y, 4, item->box.height})) {
            return true;
        }
    }
    return false;
}

static void draw_inside(const Labelling *work, const Label *label, Box box)
{
    const Paint paint = label->entry->paint;
    TextStyle style = work->style;
    if (paint.ink.role == INK_DATA) {
        style.ink = data_ink(colour_ink_on(paint.ink.colour));
    }
    if (paint.pattern != PATTERN_NONE) {
        scene_tile(work->page->scene,
                   (Box){box.x - PADDING, box.y, box.width + 2 * PADDING, box.height},
                   (Paint){paint.ink, PATTERN_NONE});
    }
    scene_text(work->page->scene, box.x, box.y, label->text, style);
}

/* Draws the label inside its band, where there is most room. Returns false if it does not fit. */
static bool place_inside(const Labelling *work, const Label *label, Box box)
{
    const size_t span = (size_t)ceil((box.width + 2 * PADDING) * COLUMNS / work->frame->box.width);
    double most = box.height;
    Box best = {0};
    for (size_t from = 0; from + span <= COLUMNS; from++) {
        double top = 0;
        double bottom = (double)INFINITY;
        for (size_t i = from; i < from + span; i++) {
            top = fmax(top, label->top.low[i]);
            bottom = fmin(bottom, label->bottom->high[i]);
        }
        const double room =
            (bottom - top) * (1 - 0.1 * fabs((double)(2 * from + span) / COLUMNS - 1));
        box.x = column_x(work->frame, (double)from + (double)span / 2) - box.width / 2;
        box.y = (top + bottom - box.height) / 2;
        if (room > most && !crosses_rule(work->page->scene, box) &&
            scene_is_free(work->page->scene, box)) {
            most = room;
            best = box;
        }
    }
    if (best.width > 0) {
        draw_inside(work, label, best);
    }
    return best.width > 0;
}

/* Returns the least thickness of a band, or height of a line, at which it counts as visible. */
static double visible_height(const Labelling *work, const Label *label)
{
    const Edge *bottom = label->bottom != NULL ? label->bottom : &work->floor;
    double thickest = 0;
    for (size_t i = 0; i < COLUMNS; i++) {
        thickest = fmax(thickest, bottom->low[i] - label->top.low[i]);
    }
    return fmin(6, 0.5 * thickest);
}

/* Whether a band is so thin that a leader's dot would hide it, and seem to be on its neighbour. */
static bool is_hairline(const Labelling *work, const Label *label)
{
    return label->bottom != NULL && visible_height(work, label) < 1;
}

/* Whether the shape is at least `enough` thick in this column, and not steep there. */
static bool is_visible(const Labelling *work, const Label *label, size_t column, double enough)
{
    const Edge *bottom = label->bottom != NULL ? label->bottom : &work->floor;
    return bottom->low[column] - label->top.low[column] >= enough &&
           label->top.low[column] - label->top.high[column] < 5;
}

static Point point_on(const Labelling *work, const Label *label, size_t column)
{
    const Edge *bottom = label->bottom != NULL ? label->bottom : &label->top;
    return (Point){column_x(work->frame, (double)column + 0.5),
                   (label->top.high[column] + label->top.low[column] + bottom->high[column] +
                    bottom->low[column]) /
                       4};
}

static Point last_visible(const Labelling *work, const Label *label)
{
    const double enough = visible_height(work, label);
    size_t last = COLUMNS - 1;
    while (last > 0 && !is_visible(work, label, last, enough)) {
        last--;
    }
    return point_on(work, label, last);
}

/* Returns the label's text style. A line's label takes the line's colour, mixed with the text's. */
static TextStyle style_for(const Labelling *work, const Label *label)
{
    TextStyle style = work->style;
    const Ink line = label->entry->stroke.ink;
    if (label->bottom == NULL && line.role == INK_DATA &&
        work->page->layout->look->theme != THEME_AUTO) {
        style.ink = data_ink(colour_mix(line.colour, style.ink.colour, 0.3));
    }
    return style;
}

static void draw_leader(const Labelling *work, Point anchor, Point end)
{
    const Stroke stroke = {work->page->theme->text, 0.6, DASH_NONE, 0};
    GArray *points = points_new();
    points_add(points, anchor.x, anchor.y);
    points_add(points, end.x, end.y);
    scene_line(work->page->scene, points, stroke);
    scene_ring(work->page->scene, anchor, 1, stroke.ink, stroke);
}

/* Finds room for `box` over all shapes, near `anchor`. The result has no width if there is none. */
static Box room_above(const Labelling *work, Point anchor, Box box)
{
    const Frame *frame = work->frame;
    const Scene *scene = work->page->scene;
    for (int attempt = 0; attempt < 9; attempt++) {
        const int lift = attempt / 3;
        box.x = anchor.x + (const double[]){-box.width / 2, -4, 4 - box.width}[attempt % 3];
        double top = box_bottom(frame->box);
        for (size_t i = column_of(frame, box.x); i <= column_of(frame, box_right(box)); i++) {
            top = fmin(top, work->skyline.high[i]);
        }
        box.y = top - 4 - (1 + lift) * box.height;
        const Box leader = {anchor.x - 1, box_bottom(box), 2, anchor.y - box_bottom(box)};
        bool free = leader.height <= TALLEST_LEADER * frame->box.height && box.y >= frame->box.y &&
                    box.x >= frame->box.x && box_right(box) <= box_right(frame->box) &&
                    !crosses_rule(scene, box) &&
                    scene_is_free(scene, (Box){box.x - 10, box.y, box.width + 20, box.height}) &&
                    scene_is_free(scene, leader);
        for (guint i = 0; i < work->leaders->len; i++) {
            free &= !boxes_meet(box, g_array_index(work->leaders, Box, i));
        }
        if (free) {
            return box;
        }
    }
    return (Box){0};
}

/* Draws the label above the shapes, with the shortest vertical leader. False if it cannot fit. */
static bool place_above(const Labelling *work, const Label *label, Box box)
{
    const double enough = visible_height(work, label);
    Point best_anchor = {0, (double)INFINITY};
    Box best = {0};
    for (size_t column = 1; column < COLUMNS; column += 3) {
        const Point anchor = point_on(work, label, column);
        const Box room =
            is_visible(work, label, column, enough) ? room_above(work, anchor, box) : (Box){0};
        if (room.width > 0 && anchor.y - room.y < best_anchor.y - best.y) {
            best = room;
            best_anchor = anchor;
        }
    }
    if (best.width > 0) {
        draw_leader(work, best_anchor, (Point){best_anchor.x, box_bottom(best)});
        g_array_append_vals(
            work->leaders,
            &(Box){best_anchor.x - 2, box_bottom(best), 4, best_anchor.y - box_bottom(best)}, 1);
        scene_text(work->page->scene, best.x, best.y, label->text, style_for(work, label));
    }
    return best.width > 0;
}

static bool meets_a_line(const Labelling *work, Box box)
{
    for (const Label *other = work->labels; other < work->labels + work->count; other++) {
        for (size_t i = column_of(work->frame, box.x - 2);
             i <= column_of(work->frame, box_right(box) + 2); i++) {
            if (other->top.high[i] < box_bottom(box) + 1 && other->top.low[i] > box.y - 1) {
                return true;
            }
        }
    }
    return false;
}

/* The gap from the middle of `box` to the nearest line other than the label's own. */
static double gap_to_others(const Labelling *work, const Label *label, Box box)
{
    const size_t column = column_of(work->frame, box.x + box.width / 2);
    double gap = (double)INFINITY;
    for (const Label *other = work->labels; other < work->labels + work->count; other++) {
        if (other != label) {
            gap = fmin(gap, fmin(fabs(other->top.high[column] - box_bottom(box)),
                                 fabs(other->top.low[column] - box.y)));
        }
    }
    return gap;
}

/* Draws the label just over or under its line, where the line is level and far from other lines.
 * Returns false if there is no such place. */
static bool place_along(const Labelling *work, const Label *label, Box box)
{
    const Frame *frame = work->frame;
    const size_t span = (size_t)ceil(box.width * COLUMNS / frame->box.width);
    Box best = {0};
    double most = box.height / 2;
    for (size_t attempt = 0; attempt / 2 + span < COLUMNS; attempt++) {
        const size_t from = attempt / 2;
        double high = (double)INFINITY;
        double low = 0;
        for (size_t i = from; i <= from + span; i++) {
            high = fmin(high, label->top.high[i]);
            low = fmax(low, label->top.low[i]);
        }
        box.x = column_x(frame, (double)from);
        box.y = attempt % 2 == 0 ? high - 2 - box.height : low + 2;
        const double clearance =
            fmin(gap_to_others(work, label, box), 4 * box.height) - (low - high);
        if (low - high <= 2 * box.height && clearance >= most && low < box_bottom(frame->box) - 1 &&
            box.y >= frame->box.y && box_bottom(box) < box_bottom(frame->box) &&
            !meets_a_line(work, box) && !crosses_rule(work->page->scene, box) &&
            scene_is_free(work->page->scene, box)) {
            most = clearance;
            best = box;
        }
    }
    if (best.width > 0) {
        scene_text(work->page->scene, best.x, best.y, label->text, style_for(work, label));
    }
    return best.width > 0;
}

static bool is_far_from_margin(const Labelling *work, const Label *label)
{
    return label->anchor.x < box_right(work->frame->box) - LONGEST_LEADER * work->frame->box.width;
}

/* Draws the label outside its shape but within the plot, and returns whether it did. On a page that
 * is not compact, a label near the right margin is left to place_beside. */
static bool place_near(const Labelling *work, const Label *label, Box box)
{
    if (!work->page->compact && !is_far_from_margin(work, label)) {
        return false;
    }
    return label->bottom == NULL ? place_along(work, label, box) : place_above(work, label, box);
}

static int compare_anchors(const void *left, const void *right)
{
    return ORDER((*(const Label *const *)left)->anchor.y, (*(const Label *const *)right)->anchor.y);
}

/* Draws labels in the margin, each as near its anchor's height as possible. Returns the margin
 * width needed, or infinity if there are too many labels or an anchor is too far away. */
static double place_beside(const Labelling *work, GPtrArray *labels, double margin)
{
    const Box box = work->frame->box;
    const double line = 1.25 * work->style.size;
    if (labels->len * line > box.height) {
        return (double)INFINITY;
    }
    g_ptr_array_sort(labels, compare_anchors);
    double limit = box.y;
    for (guint i = 0; i < labels->len; i++) {
        Label *label = labels->pdata[i];
        if (is_far_from_margin(work, label)) {
            return (double)INFINITY;
        }
        label->y = fmax(limit, label->anchor.y - line / 2);
        limit = label->y + line;
    }
    limit = box_bottom(box) + 4;
    double needed = 0;
    for (guint i = labels->len; i-- > 0;) {
        Label *label = labels->pdata[i];
        limit = label->y = fmin(label->y, limit - line);
        needed = fmax(needed,
                      LEADER + scene_text_width(work->page->scene, label->text, work->style) + 1);
        scene_set_band(work->page->scene, label->entry->key);
        draw_leader(work, label->anchor, (Point){box_right(box) + LEADER - 3, label->y + line / 2});
        fit_draw(work->page->scene, (Box){box_right(box) + LEADER, label->y, margin - LEADER, line},
                 label->text, style_for(work, label));
    }
    return needed;
}

/* Fills in a label for each entry that has a shape here, and returns how many there are. */
static size_t find_shapes(Labelling *work, const Legend *legend, guint first_item, Label *labels)
{
    const GArray *items = work->page->scene->items;
    size_t count = 0;
    Label *above = NULL;
    for (guint at = first_item; at < items->len; at++) {
        const Item *item = &g_array_index(items, Item, at);
        for (guint i = 0; item->band != NULL && item->points != NULL && i < legend->entries->len &&
                          count < legend->entries->len;
             i++) {
            const LegendEntry *entry = &g_array_index(legend->entries, LegendEntry, i);
            if (strcmp(entry->key, item->band) != 0 ||
                (item->kind == ITEM_LINE) != (entry->stroke.width > 0)) {
                continue;
            }
            g_autofree char *name = legend_distinct_name(legend, i);
            const char *tag = entry->tags[0].text;
            Label *label = &labels[count++];
            *label = (Label){
                entry, tag[0] != '\0' ? g_strdup_printf("%s (%s)", name, tag) : g_strdup(name),
                edge_of(work->frame, item->points), .bottom = NULL};
            if (item->kind == ITEM_AREA) {
                label->bottom = &work->floor;
                if (above != NULL) {
                    above->bottom = &label->top;
                }
                above = label;
            }
            for (size_t column = 0; column < COLUMNS; column++) {
                work->skyline.high[column] =
                    fmin(work->skyline.high[column], label->top.high[column]);
            }
        }
    }
    return count;
}

double direct_label(const Page *page, const Legend *legend, const Frame *frame, guint first_item,
                    double margin)
{
    g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(Box));
    Labelling work = {page,
                      frame,
                      {page->text_size - (page->compact ? 1 : 0), FACE_REGULAR, page->theme->text},
                      edge_of(frame, NULL),
                      edge_of(frame, NULL),
                      .leaders = leaders};
    g_autofree Label *labels = g_new(Label, legend->entries->len);
    const size_t count = find_shapes(&work, legend, first_item, labels);
    work.labels = labels;
    work.count = count;
    g_autoptr(GPtrArray) beside = g_ptr_array_new();
    bool possible = count > 0;
    for (size_t turn = 0; turn < 2 * count; turn++) { /* round 1 places the inside labels */
        Label *label = &labels[turn < count ? turn : turn - count];
        const Box box = {0, 0, scene_text_width(page->scene, label->text, work.style),
                         LINE_HEIGHT * work.style.size};
        scene_set_band(page->scene, label->entry->key);
        if (turn < count) {
            label->inside = label->bottom != NULL && place_inside(&work, label, box);
        } else if (is_hairline(&work, label)) {
            possible &= g_str_equal(label->entry->key, REMAINDER_KEY); /* needs no label */
        } else if (!label->inside) {
            label->anchor = last_visible(&work, label);
            if (!place_near(&work, label, box)) {
                g_ptr_array_add(beside, label);
            }
        }
    }
    const double needed = possible ? place_beside(&work, beside, margin) : (double)INFINITY;
    scene_set_band(page->scene, NULL);
    for (size_t i = 0; i < count; i++) {
        g_free(labels[i].text);
    }
    return needed;
}
