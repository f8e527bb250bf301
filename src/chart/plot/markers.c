#include "chart/plot/markers.h"

#include "chart/scene/text_fit.h"

#include <math.h>

enum { MAX_ROWS = 3, MAX_FULL_LINES = 24 };

static const double GAP = 4; /* between a line and its label */

/* A label beside the top of its line. Row 0 is nearest to the frame. */
typedef struct {
    guint marker;
    double line;
    double left, right;
    size_t row;
    char *text;
} Label;

static void clear_label(void *label)
{
    g_free(((Label *)label)->text);
}

static TextStyle label_style(const Page *page, bool message)
{
    return (TextStyle){page->text_size - 1, FACE_REGULAR,
                       message ? page->theme->muted : page->theme->text};
}

static double row_height(const Page *page)
{
    return LINE_HEIGHT * label_style(page, false).size + 1.5;
}

static bool covers(const Label *label, double x)
{
    return x > label->left - GAP / 2 && x < label->right + GAP / 2;
}

/* True if the two labels overlap, or the line of one would pass through the other. */
static bool clashes(const Label *one, const Label *other)
{
    if (one->row == other->row && one->left < other->right + 2 * GAP &&
        other->left < one->right + 2 * GAP) {
        return true;
    }
    return (one->row >= other->row && covers(other, one->line)) ||
           (other->row >= one->row && covers(one, other->line));
}

static bool place(const Page *page, GArray *labels, Label *label, double width, const Frame *frame,
                  size_t rows)
{
    for (size_t attempt = 0; attempt < 2 * rows; attempt++) {
        const bool leftward = page->compact ? attempt % 2 == 1 : attempt >= rows;
        label->row = page->compact ? attempt / 2 : attempt - (leftward ? rows : 0);
        label->left = leftward ? label->line - GAP - width : label->line + GAP;
        label->right = label->left + width;
        bool free = label->left >= frame->box.x && label->right <= box_right(frame->box);
        for (guint i = 0; free && i < labels->len; i++) {
            free = !clashes(label, &g_array_index(labels, Label, i));
        }
        if (free) {
            g_array_append_vals(labels, label, 1);
            return true;
        }
    }
    return false;
}

static bool in_frame(const Frame *frame, const TimedMarker *marker)
{
    return marker->time >= frame->x.low && marker->time <= frame->x.high;
}

typedef enum { TURN_NOTES, TURN_MARKERS, TURN_MESSAGES, TURN_COUNT } Turn;

static Turn turn_of(const TimedMarker *marker)
{
    if (marker->noted) {
        return TURN_NOTES;
    }
    return marker->message ? TURN_MESSAGES : TURN_MARKERS;
}

/* Returns the Labels that fit, each in the lowest free row. Where there are many markers only one
 * row is used, which reads better. */
static GArray *place_in_order(const Page *page, const Sketch *sketch, const Frame *frame,
                              size_t rows, bool from_left)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(Label));
    g_array_set_clear_func(labels, clear_label);
    const guint all = sketch->markers->len;
    for (Turn turn = 0; turn < TURN_COUNT && rows > 0; turn++) {
        guint count = 0;
        for (guint i = 0; i < all; i++) {
            count += turn_of(&g_array_index(sketch->markers, TimedMarker, i)) == turn;
        }
        const TextStyle style = label_style(page, turn == TURN_MESSAGES);
        const double widest =
            turn == TURN_NOTES ? frame->box.width / 2 - GAP : fmin(160, frame->box.width / 3);
        for (guint i = 0; i < all; i++) {
            Label label = {.marker = from_left ? i : all - 1 - i};
            const TimedMarker *marker = &g_array_index(sketch->markers, TimedMarker, label.marker);
            if (turn_of(marker) != turn || !in_frame(frame, marker)) {
                continue;
            }
            label.line = frame_x(frame, marker->time);
            label.text = fit_text(page->scene, marker->label, style, widest);
            if (!place(page, labels, &label, scene_text_width(page->scene, label.text, style),
                       frame, count > MAX_FULL_LINES / 2 ? 1 : rows)) {
                g_free(label.text);
            }
        }
    }
    return labels;
}

/* Places labels from the right, which usually fits them all, and otherwise tries from the left. */
static GArray *place_labels(const Page *page, const Sketch *sketch, const Frame *frame, double room)
{
    const size_t rows = (size_t)fmin(MAX_ROWS, (room + 0.01) / row_height(page));
    g_autoptr(GArray) labels = place_in_order(page, sketch, frame, rows, false);
    const bool few_left =
        labels->len < sketch->markers->len && sketch->markers->len <= MAX_FULL_LINES / 2;
    g_autoptr(GArray) others = few_left ? place_in_order(page, sketch, frame, rows, true) : NULL;
    return others != NULL && others->len > labels->len ? g_steal_pointer(&others)
                                                       : g_steal_pointer(&labels);
}

double markers_height(const Page *page, const Sketch *sketch, const Frame *frame, double room)
{
    g_autoptr(GArray) labels = place_labels(page, sketch, frame, room);
    size_t rows = 0;
    for (guint i = 0; i < labels->len; i++) {
        rows = MAX(rows, g_array_index(labels, Label, i).row + 1);
    }
    return (double)rows * row_height(page);
}

void markers_draw(const Page *page, const Sketch *sketch, const Frame *frame, double height)
{
    g_autoptr(GArray) labels = place_labels(page, sketch, frame, height);
    g_autofree double *reach = g_new0(double, sketch->markers->len);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        const bool message = g_array_index(sketch->markers, TimedMarker, label->marker).message;
        reach[label->marker] = (double)(label->row + 1) * row_height(page);
        scene_text(page->scene, label->left, frame->box.y - reach[label->marker], label->text,
                   label_style(page, message));
    }
    /* With more than MAX_FULL_LINES markers, unlabelled ones become ticks along the top. */
    for (guint i = 0; i < sketch->markers->len; i++) {
        const TimedMarker *marker = &g_array_index(sketch->markers, TimedMarker, i);
        const bool full = reach[i] > 0 || sketch->markers->len <= MAX_FULL_LINES;
        const Box line = {frame_x(frame, marker->time), frame->box.y - reach[i] + 1, 0,
                          full ? frame->box.height + reach[i] - 1 : 5};
        if (in_frame(frame, marker) && full && page->layout->look->for_paper) {
            /* A light line goes under the dashes, which alone would be lost on the darkest band. */
            scene_rule(page->scene, (Box){line.x, frame->box.y, 0, frame->box.height},
                       (Stroke){page->theme->background, 0.7, DASH_NONE, 0});
            scene_rule(page->scene, line, (Stroke){page->theme->muted, 0.7, DASH_SHORT, 0});
        } else if (in_frame(frame, marker)) {
            scene_rule(page->scene, line,
                       (Stroke){page->theme->text, 1, full ? DASH_SHORT : DASH_NONE,
                                marker->message || !full ? 0.7 : 0.5});
        }
    }
}
