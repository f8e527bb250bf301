#include "chart/markers.h"

#include "chart/fit.h"

enum { MAX_ROWS = 3, MAX_FULL_LINES = 24 };

static const double GAP = 4; /* between a line and its label */

/* A label, which flies from its line like a flag. Row 0 is nearest to the frame. */
typedef struct {
    guint marker;
    double pole;
    double left, right;
    size_t row;
    char *text;
} Flag;

static void clear_flag(void *flag)
{
    g_free(((Flag *)flag)->text);
}

static TextStyle label_style(const Page *page, bool message)
{
    return (TextStyle){page->text_size - 1, FACE_REGULAR,
                       message ? page->theme->muted : page->theme->ink};
}

static double row_height(const Page *page)
{
    return LINE_HEIGHT * label_style(page, false).size + 1.5;
}

static bool covers(const Flag *flag, double x)
{
    return x > flag->left - GAP / 2 && x < flag->right + GAP / 2;
}

/* No two labels meet, and no pole passes through a label on its way down. */
static bool clashes(const Flag *one, const Flag *other)
{
    if (one->row == other->row && one->left < other->right + 2 * GAP &&
        other->left < one->right + 2 * GAP) {
        return true;
    }
    return (one->row >= other->row && covers(other, one->pole)) ||
           (other->row >= one->row && covers(one, other->pole));
}

static bool place(GArray *flags, Flag *flag, double width, const Frame *frame, size_t rows)
{
    for (size_t attempt = 0; attempt < 2 * rows; attempt++) {
        const bool leftward = attempt >= rows;
        flag->row = leftward ? attempt - rows : attempt;
        flag->left = leftward ? flag->pole - GAP - width : flag->pole + GAP;
        flag->right = flag->left + width;
        bool free = flag->left >= frame->box.x && flag->right <= box_right(frame->box);
        for (guint i = 0; free && i < flags->len; i++) {
            free = !clashes(flag, &g_array_index(flags, Flag, i));
        }
        if (free) {
            g_array_append_vals(flags, flag, 1);
            return true;
        }
    }
    return false;
}

static bool in_frame(const Frame *frame, const ViewMarker *marker)
{
    return marker->time >= frame->x.low && marker->time <= frame->x.high;
}

/* Working from the right, each label finds the lowest row that its neighbours leave. Markers go
 * before messages, and a crowd gets a single row, which reads better than a thicket. */
static GArray *place_flags(const Page *page, const View *view, const Frame *frame, double room)
{
    GArray *flags = g_array_new(FALSE, FALSE, sizeof(Flag));
    g_array_set_clear_func(flags, clear_flag);
    const size_t rows = (size_t)fmin(MAX_ROWS, (room + 0.01) / row_height(page));
    for (int message = 0; message < 2 && rows > 0; message++) {
        guint count = 0;
        for (guint i = 0; i < view->markers->len; i++) {
            count += g_array_index(view->markers, ViewMarker, i).message == message;
        }
        const TextStyle style = label_style(page, message);
        for (guint i = view->markers->len; i-- > 0;) {
            const ViewMarker *marker = &g_array_index(view->markers, ViewMarker, i);
            if (marker->message != message || !in_frame(frame, marker)) {
                continue;
            }
            Flag flag = {.marker = i, .pole = frame_x(frame, marker->time)};
            flag.text =
                fit_text(page->scene, marker->label, style, fmin(160, frame->box.width / 3));
            const double width = scene_text_width(page->scene, flag.text, style);
            if (!place(flags, &flag, width, frame, count > MAX_FULL_LINES / 2 ? 1 : rows)) {
                g_free(flag.text);
            }
        }
    }
    return flags;
}

double markers_height(const Page *page, const View *view, const Frame *frame, double room)
{
    g_autoptr(GArray) flags = place_flags(page, view, frame, room);
    size_t rows = 0;
    for (guint i = 0; i < flags->len; i++) {
        rows = MAX(rows, g_array_index(flags, Flag, i).row + 1);
    }
    return (double)rows * row_height(page);
}

void markers_draw(const Page *page, const View *view, const Frame *frame, double height)
{
    g_autoptr(GArray) flags = place_flags(page, view, frame, height);
    g_autofree double *reach = g_new0(double, view->markers->len);
    for (guint i = 0; i < flags->len; i++) {
        const Flag *flag = &g_array_index(flags, Flag, i);
        const bool message = g_array_index(view->markers, ViewMarker, flag->marker).message;
        reach[flag->marker] = (double)(flag->row + 1) * row_height(page);
        scene_text(page->scene, flag->left, frame->box.y - reach[flag->marker], flag->text,
                   label_style(page, message));
    }
    /* In a crowd, those without a label shrink to ticks along the top. */
    for (guint i = 0; i < view->markers->len; i++) {
        const ViewMarker *marker = &g_array_index(view->markers, ViewMarker, i);
        const bool full = reach[i] > 0 || view->markers->len <= MAX_FULL_LINES;
        const Box line = {frame_x(frame, marker->time), frame->box.y - reach[i] + 1, 0,
                          full ? frame->box.height + reach[i] - 1 : 5};
        if (in_frame(frame, marker)) {
            scene_rule(page->scene, line,
                       (Stroke){page->theme->ink, 1, full ? DASH_SHORT : DASH_NONE,
                                marker->message || !full ? 0.7 : 0.5});
        }
    }
}
