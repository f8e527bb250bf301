#include "output/svg_path.h"

#include "base/text.h"
#include "output/geometry.h"

#include <math.h>

enum { MANY_POINTS = 150 };

void svg_number(GString *out, double value, int decimals)
{
    static const uint64_t POWERS[] = {1, 10, 100, 1000, 10000};
    const uint64_t scaled = (uint64_t)llround(fabs(value) * (double)POWERS[decimals]);
    if (value < 0 && scaled > 0) {
        g_string_append_c(out, '-');
    }
    text_append_count(out, scaled / POWERS[decimals]);
    uint64_t fraction = scaled % POWERS[decimals];
    if (fraction > 0) {
        g_string_append_c(out, '.');
    }
    for (int place = decimals; place-- > 0 && fraction > 0; fraction %= POWERS[place]) {
        g_string_append_c(out, (char)('0' + fraction / POWERS[place]));
    }
}

void svg_attribute(GString *out, const char *name, double value)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    svg_number(out, value, 2);
    g_string_append_c(out, '"');
}

void svg_point(GString *out, char command, Point point, int decimals)
{
    svg_number(g_string_append_c(out, command), point.x, decimals);
    svg_number(g_string_append_c(out, ' '), point.y, decimals);
}

/* A path of many points is a series, for which a tenth of a px is precise enough. */
void svg_points(GString *out, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        svg_point(out, i == 0 ? 'M' : ' ', g_array_index(points, Point, i),
                  points->len > MANY_POINTS ? 1 : 2);
    }
}

void svg_segments(GString *out, const GArray *segments)
{
    for (guint i = 0; i < segments->len; i++) {
        svg_point(out, 'M', g_array_index(segments, Segment, i).from, 2);
        svg_point(out, 'l', g_array_index(segments, Segment, i).step, 2);
    }
}

void svg_outline(GString *out, const cairo_path_t *outline)
{
    static const char COMMANDS[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                    [CAIRO_PATH_LINE_TO] = 'L',
                                    [CAIRO_PATH_CURVE_TO] = 'C',
                                    [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    for (int at = 0; at < outline->num_data; at += outline->data[at].header.length) {
        const cairo_path_data_t *step = &outline->data[at];
        const int next = at + step->header.length;
        if (step->header.type == CAIRO_PATH_CLOSE_PATH) {
            g_string_append_c(out, 'Z');
        } else if (step->header.type == CAIRO_PATH_MOVE_TO &&
                   (next == outline->num_data ||
                    outline->data[next].header.type == CAIRO_PATH_MOVE_TO)) {
            continue; /* cairo moves back to the start after each contour */
        }
        for (int i = 1; i < step->header.length; i++) {
            svg_point(out, (char)(i == 1 ? COMMANDS[step->header.type] : ' '),
                      (Point){step[i].point.x, step[i].point.y}, 1);
        }
    }
}
