#include "analysis/leak/line.h"

#include <math.h>

/* The fewest independent points: even a smooth bend has a start, an end and two halves. */
static const double FEWEST_POINTS = 4;

Line line_through(const double *curve, size_t from, size_t to)
{
    const double count = (double)(to - from);
    const double centre = (double)(from + to - 1) / 2;
    const double spread = count * (count * count - 1) / 12;
    double mean = 0;
    Line line = {0};
    for (size_t i = from; i < to; i++) {
        mean += (curve[i] - curve[from]) / count;
        line.slope += ((double)i - centre) * (curve[i] - curve[from]) / spread;
    }
    double squares = 1e-9; /* so that a perfect line divides by something */
    double products = 0;
    double before = 0;
    for (size_t i = from; i < to; i++) {
        const double off = curve[i] - curve[from] - mean - line.slope * ((double)i - centre);
        squares += off * off;
        products += off * before;
        before = off;
    }
    const double likeness = fmax(0, products / squares);
    const double independent = fmax(count * (1 - likeness) / (1 + likeness), FEWEST_POINTS);
    line.clarity = line.slope / sqrt(squares / (count - 2) / spread) * sqrt(independent / count);
    return line;
}
