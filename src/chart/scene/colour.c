#include "chart/scene/colour.h"

#include <glib.h>
#include <math.h>

typedef struct {
    double at[3];
} Vector;

typedef double Matrix[3][3];

static const Matrix CONES_OF_RGB = {
    {0.41222, 0.53633, 0.05145}, {0.21190, 0.68070, 0.10740}, {0.08830, 0.28172, 0.62998}};
static const Matrix LAB_OF_CONES = {
    {0.21045, 0.79362, -0.00407}, {1.97800, -2.42859, 0.45059}, {0.02590, 0.78277, -0.80868}};
static const Matrix CONES_OF_LAB = {
    {1, 0.39634, 0.21580}, {1, -0.10556, -0.06385}, {1, -0.08948, -1.29149}};
static const Matrix RGB_OF_CONES = {
    {4.07674, -3.30771, 0.23097}, {-1.26844, 2.60976, -0.34132}, {-0.00420, -0.70342, 1.70761}};

/* Normal sight, then protanopia, deuteranopia and tritanopia after Machado and others (2009). */
static const Matrix SIGHTS[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
    {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
    {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
};

static Vector apply(const Matrix matrix, Vector vector)
{
    Vector result = {{0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result.at[row] += matrix[row][column] * vector.at[column];
        }
    }
    return result;
}

static Colour pack(Vector channels)
{
    Colour colour = 0;
    for (int i = 0; i < 3; i++) {
        colour = colour << 8 | (Colour)lround(255 * fmin(fmax(channels.at[i], 0), 1));
    }
    return colour;
}

static Vector linear_of(Colour colour)
{
    Vector light;
    for (int i = 0; i < 3; i++) {
        const double value = colour_channel(colour, i);
        light.at[i] = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    }
    return light;
}

static Vector lab_of(Vector light)
{
    Vector cones = apply(CONES_OF_RGB, light);
    for (int i = 0; i < 3; i++) {
        cones.at[i] = cbrt(fmax(cones.at[i], 0));
    }
    return apply(LAB_OF_CONES, cones);
}

Colour colour_grey(double level)
{
    return pack((Vector){{level, level, level}});
}

Colour colour_mix(Colour from, Colour to, double share)
{
    Vector mixed;
    for (int i = 0; i < 3; i++) {
        mixed.at[i] = (1 - share) * colour_channel(from, i) + share * colour_channel(to, i);
    }
    return pack(mixed);
}

Colour colour_from_lch(double lightness, double chroma, double hue)
{
    const double angle = 2 * G_PI * hue;
    Vector cones =
        apply(CONES_OF_LAB, (Vector){{lightness, chroma * cos(angle), chroma * sin(angle)}});
    for (int i = 0; i < 3; i++) {
        cones.at[i] = pow(cones.at[i], 3);
    }
    Vector light = apply(RGB_OF_CONES, cones);
    for (int i = 0; i < 3; i++) {
        const double value = light.at[i];
        light.at[i] = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    }
    return pack(light);
}

Colour colour_ink_on(Colour ground)
{
    return lab_of(linear_of(ground)).at[0] > 0.63 ? 0x141414 : 0xFFFFFF;
}

double colour_distance(Colour left, Colour right)
{
    const Vector lights[] = {linear_of(left), linear_of(right)};
    double least = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(SIGHTS); i++) {
        const Vector one = lab_of(apply(SIGHTS[i], lights[0]));
        const Vector other = lab_of(apply(SIGHTS[i], lights[1]));
        least = fmin(least, hypot(hypot(one.at[0] - other.at[0], one.at[1] - other.at[1]),
                                  one.at[2] - other.at[2]));
    }
    return least;
}

const char *ink_role_name(InkRole role)
{
    static const char *const NAMES[INK_ROLE_COUNT] = {"data",      "background", "text",  "muted",
                                                      "grid",      "axis",       "alert", "caution",
                                                      "remainder", "panel"};
    return NAMES[role];
}
