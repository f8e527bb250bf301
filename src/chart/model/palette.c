#include "chart/model/palette.h"

#include "profile/names/ghc_names.h"

#include "analysis/bands/rank.h"
#include "analysis/query/patterns.h"
#include "chart/model/colours_file.h"

#include <math.h>
#include <string.h>

/* Mid-toned, so that they serve on white and on black. Light and dark alternate. */
static const Colour CHOSEN[] = {0x3A6BD0, 0xF2B134, 0xE8604C, 0x62C6B2, 0x8E5BD2,
                                0xF49AC1, 0x34924F, 0x92C5F5, 0x9C6643, 0xB9D45A,
                                0xA8357B, 0xF9CBA0, 0x1C7C8C, 0xC9B6F2, 0xB23A28,
                                0xAEE5C2, 0x7C7F24, 0xF4E476, 0x5A6F94, 0xEE8A2E};

/* These colours differ in lightness from each other and from the remainder's colour. */
static const Colour FOR_PAPER[] = {0x173A6B, 0xF0A830, 0xB0392E, 0x3E9E9A};

static const double NEIGHBOUR_DISTANCE = 0.11;
enum { NEIGHBOUR_TRIES = 40, WALK_SLOTS = 20000, MANY_BANDS = 200 };

typedef struct {
    Colour colour;
    guint slot;   /* decides the pattern, and the grey */
    double shade; /* negative unless it was set */
} Swatch;

struct Palette {
    GHashTable *swatches; /* by printable key */
    GString *text;        /* NULL unless a file was loaded */
    size_t loaded_length;
    guint furthest_slot; /* the last slot that a chart of many bands took */
    GHashTable *ruled;   /* by printable key: the colours that the user gave */
};

/* The colours that the bands of one chart have so far. */
typedef struct {
    GHashTable *used;
    guint first_free;
} ColourSet;

Palette *palette_new(void)
{
    Palette *palette = g_new0(Palette, 1);
    palette->swatches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    palette->ruled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return palette;
}

void palette_free(Palette *palette)
{
    g_hash_table_unref(palette->swatches);
    g_hash_table_unref(palette->ruled);
    if (palette->text != NULL) {
        g_string_free(palette->text, TRUE);
    }
    g_free(palette);
}

static char *name_of(const Band *band)
{
    g_autofree char *key = ghc_portable_key(band_key(band));
    char *name = g_strstrip(text_printable(key));
    if (name[0] != '\0') {
        return name;
    }
    g_free(name);
    return g_strdup("(blank)");
}

static Swatch *swatch_of(const Palette *palette, const Band *band)
{
    g_autofree char *name = name_of(band);
    return g_hash_table_lookup(palette->swatches, name);
}

/* After CHOSEN, the slots take a low-discrepancy walk through the same range of tones. */
Colour colour_in_slot(guint slot)
{
    if (slot < G_N_ELEMENTS(CHOSEN)) {
        return CHOSEN[slot];
    }
    if (slot >= WALK_SLOTS) {
        return (slot * 0x9E3779B1U) & 0xFFFFFF; /* an odd factor repeats no colour */
    }
    const double lightness = (slot % 2 == 0 ? 0.48 : 0.72) + 0.16 * fmod(slot * 0.5497, 1);
    return colour_from_lch(lightness, 0.07 + 0.07 * fmod(slot * 0.6710, 1),
                           fmod(slot * 0.618034, 1));
}

static void add_swatch(Palette *palette, char *name, Colour colour, guint slot)
{
    const Swatch swatch = {colour, slot, -1};
    g_hash_table_insert(palette->swatches, name, g_memdup2(&swatch, sizeof swatch));
}

static void take_from_file(void *context, const char *key, Colour colour)
{
    Palette *palette = context;
    guint slot = 0;
    while (slot < G_N_ELEMENTS(CHOSEN) && CHOSEN[slot] != colour) {
        slot++;
    }
    if (slot == G_N_ELEMENTS(CHOSEN)) {
        slot += g_hash_table_size(palette->swatches);
    }
    add_swatch(palette, g_strchug(ghc_portable_key(key)), colour, slot);
}

bool palette_load(Palette *palette, Bytes text, GError **error)
{
    palette->text = colours_file_parse(text, take_from_file, palette, error);
    palette->loaded_length = palette->text != NULL ? palette->text->len : 0;
    return palette->text != NULL;
}

GString *palette_updated_text(const Palette *palette)
{
    const GString *text = palette->text;
    return text != NULL && text->len > palette->loaded_length
               ? g_string_new_len(text->str, (gssize)text->len)
               : NULL;
}

static void record(Palette *palette, const Band *band, Colour colour, guint slot)
{
    char *name = name_of(band);
    if (palette->text != NULL) {
        colours_file_append(palette->text, name, colour);
    }
    add_swatch(palette, name, colour, slot);
}

static bool is_taken(const GPtrArray *sets, Colour colour)
{
    for (guint i = 0; i < sets->len; i++) {
        if (g_hash_table_contains(((ColourSet *)sets->pdata[i])->used, GUINT_TO_POINTER(colour))) {
            return true;
        }
    }
    return false;
}

static void take(const GPtrArray *sets, Colour colour)
{
    for (guint i = 0; i < sets->len; i++) {
        ColourSet *set = sets->pdata[i];
        g_hash_table_add(set->used, GUINT_TO_POINTER(colour));
        while (
            g_hash_table_contains(set->used, GUINT_TO_POINTER(colour_in_slot(set->first_free)))) {
            set->first_free++;
        }
    }
}

static bool suits_neighbours(const Palette *palette, const GArray *bands, guint index,
                             Colour colour)
{
    for (guint i = index > 0 ? index - 1 : 0; i <= index + 1 && i < bands->len; i++) {
        const Swatch *neighbour = swatch_of(palette, &series_at(bands, i)->name);
        if (neighbour != NULL && colour_distance(neighbour->colour, colour) < NEIGHBOUR_DISTANCE) {
            return false;
        }
    }
    return true;
}

static guint choose_slot(const Palette *palette, const GPtrArray *sets, const GArray *bands,
                         guint index)
{
    guint slot = 0;
    for (guint i = 0; i < sets->len; i++) {
        slot = MAX(slot, ((ColourSet *)sets->pdata[i])->first_free);
    }
    if (bands->len > MANY_BANDS) { /* for speed, do not retry skipped slots */
        slot = MAX(slot, palette->furthest_slot);
    }
    for (int tries = 0;; slot++) {
        const Colour colour = colour_in_slot(slot);
        if (!is_taken(sets, colour) &&
            (tries++ >= NEIGHBOUR_TRIES || suits_neighbours(palette, bands, index, colour))) {
            return slot;
        }
    }
}

typedef struct {
    Palette *palette;
    GHashTable *sets_of; /* by key: a ColourSet for each chart with the band */
    GPtrArray *eras;     /* of const char *: the keys of the era bands */
} Assignment;

static void free_set(void *set)
{
    g_hash_table_unref(((ColourSet *)set)->used);
    g_free(set);
}

static ColourSet *add_set(GPtrArray *all)
{
    ColourSet *set = g_new0(ColourSet, 1);
    set->used = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(all, set);
    return set;
}

static void enrol(Assignment *assignment, const Sketch *sketch, ColourSet *set)
{
    for (guint i = 0; sketch->fixed_colours == NULL && i < sketch->bands->len; i++) {
        const Series *band = series_at(sketch->bands, i);
        void *key = (void *)band_key(&band->name);
        GPtrArray *sets = g_hash_table_lookup(assignment->sets_of, key);
        if (sets == NULL) {
            sets = g_ptr_array_new();
            g_hash_table_insert(assignment->sets_of, key, sets);
            if (sketch->sequential && !band_is_remainder(&band->name)) {
                g_ptr_array_add(assignment->eras, key);
            }
        }
        if (sets->len == 0 || sets->pdata[sets->len - 1] != set) {
            g_ptr_array_add(sets, set);
        }
    }
}

static int compare_keys(const void *left, const void *right)
{
    return text_compare_natural(*(const char *const *)left, *(const char *const *)right);
}

/* Eras run from dark blue, the oldest, to yellow. */
static void assign_eras(Assignment *assignment)
{
    GPtrArray *eras = assignment->eras;
    g_ptr_array_sort(eras, compare_keys);
    for (guint i = 0; i < eras->len; i++) {
        const Band era = band_named(eras->pdata[i], NULL, NULL);
        const GPtrArray *sets = g_hash_table_lookup(assignment->sets_of, eras->pdata[i]);
        const double age = (double)i / MAX(eras->len - 1, 1U);
        Colour colour = colour_from_lch(0.40 + 0.50 * age, 0.11 + 0.04 * age, 0.80 - 0.52 * age);
        if (swatch_of(assignment->palette, &era) == NULL) {
            while (is_taken(sets, colour)) {
                colour = (colour + 1 + (eras->len > MANY_BANDS ? i : 0)) & 0xFFFFFF;
            }
            record(assignment->palette, &era, colour, i);
            take(sets, colour);
        }
    }
}

static int compare_claims(const void *left, const void *right, void *context)
{
    const Sketch *sketch = context;
    return rank_compare_claims(series_at(sketch->bands, *(const guint *)left),
                               series_at(sketch->bands, *(const guint *)right), sketch->peak);
}

/* Returns the band indices in rank order, so that a figure with fewer bands keeps their colours. */
static GArray *order_of_assignment(const Sketch *sketch)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; sketch->fixed_colours == NULL && i < sketch->bands->len; i++) {
        g_array_append_val(order, i);
    }
    if (sketch->extents == NULL) {
        g_array_sort_with_data(order, compare_claims, (void *)sketch);
    }
    return order;
}

static void assign_bands(Assignment *assignment, const Sketch *sketch)
{
    g_autoptr(GArray) order = order_of_assignment(sketch);
    for (guint turn = 0; turn < order->len; turn++) {
        const guint i = g_array_index(order, guint, turn);
        const Series *band = series_at(sketch->bands, i);
        if (!band_is_remainder(&band->name) &&
            swatch_of(assignment->palette, &band->name) == NULL) {
            const GPtrArray *sets = g_hash_table_lookup(assignment->sets_of, band_key(&band->name));
            const guint slot = choose_slot(assignment->palette, sets, sketch->bands, i);
            record(assignment->palette, &band->name, colour_in_slot(slot), slot);
            take(sets, colour_in_slot(slot));
            assignment->palette->furthest_slot = sketch->bands->len > MANY_BANDS ? slot : 0;
        }
    }
}

static void take_loaded_colour(void *name G_GNUC_UNUSED, void *swatch, void *sets)
{
    take(sets, ((const Swatch *)swatch)->colour);
}

void palette_assign(Palette *palette, const GPtrArray *figures)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(free_set);
    g_autoptr(GPtrArray) eras = g_ptr_array_new();
    g_autoptr(GHashTable) sets_of =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Assignment assignment = {palette, sets_of, eras};
    ColourSet *everyone = palette->text != NULL ? add_set(sets) : NULL;
    g_hash_table_foreach(palette->swatches, take_loaded_colour, sets);
    for (guint i = 0; i < figures->len; i++) {
        const GPtrArray *sketches = ((const Figure *)figures->pdata[i])->sketches;
        ColourSet *set = everyone != NULL ? everyone : add_set(sets);
        for (guint at = 0; at < sketches->len; at++) {
            enrol(&assignment, sketches->pdata[at], set);
        }
    }
    assign_eras(&assignment);
    for (guint i = 0; i < figures->len; i++) {
        const GPtrArray *sketches = ((const Figure *)figures->pdata[i])->sketches;
        for (guint at = 0; at < sketches->len; at++) {
            assign_bands(&assignment, sketches->pdata[at]);
        }
    }
}

void palette_apply_rules(Palette *palette, const GPtrArray *rules, const GPtrArray *figures)
{
    g_autoptr(GPtrArray) bands = g_ptr_array_new();
    for (guint i = 0; rules != NULL && i < figures->len; i++) {
        const GPtrArray *sketches = ((const Figure *)figures->pdata[i])->sketches;
        for (guint at = 0; at < sketches->len; at++) {
            const GArray *series = ((const Sketch *)sketches->pdata[at])->bands;
            for (guint band = 0; band < series->len; band++) {
                g_ptr_array_add(bands, &series_at(series, band)->name);
            }
        }
    }
    g_autofree const BandRule **picked =
        rules_pick(rules, (const Band *const *)bands->pdata, bands->len);
    for (guint i = 0; i < bands->len; i++) {
        if (picked[i] != NULL) {
            g_hash_table_insert(palette->ruled, name_of(bands->pdata[i]), (void *)picked[i]);
        }
    }
}

void palette_set_shade(Palette *palette, const Band *band, double shade)
{
    Swatch *swatch = swatch_of(palette, band);
    if (swatch != NULL) {
        swatch->shade = shade;
    }
}

static bool find_swatch(const Palette *palette, const Sketch *sketch, const Band *band,
                        Swatch *found)
{
    for (const FixedColour *fixed = sketch->fixed_colours; fixed != NULL && fixed->key != NULL;
         fixed++) {
        if (strcmp(fixed->key, band_key(band)) == 0) {
            *found = (Swatch){fixed->colour, fixed->slot, -1};
            return true;
        }
    }
    const Swatch *swatch = swatch_of(palette, band);
    if (swatch != NULL) {
        *found = *swatch;
    }
    return swatch != NULL;
}

/* The print theme cycles five greys against eight patterns, so no pair repeats in forty bands. */
Paint palette_paint(const Palette *palette, const Look *look, const Sketch *sketch,
                    const Band *band)
{
    static const double GREYS[] = {0.36, 0.80, 0.52, 0.88, 0.66};
    Swatch swatch;
    g_autofree char *name = name_of(band);
    const BandRule *rule = g_hash_table_lookup(palette->ruled, name);
    if (!find_swatch(palette, sketch, band, &swatch)) {
        return (Paint){rule != NULL ? data_ink(rule->colour) : look_theme(look)->remainder,
                       PATTERN_NONE};
    }
    const bool for_paper = look->for_paper && palette->text == NULL && !sketch->sequential;
    if (for_paper && swatch.slot < G_N_ELEMENTS(FOR_PAPER)) {
        swatch.colour = FOR_PAPER[swatch.slot];
    }
    const bool patterned = look->pattern || look->theme == THEME_PRINT ||
                           (for_paper && swatch.slot >= G_N_ELEMENTS(FOR_PAPER));
    Paint paint = {data_ink(swatch.colour),
                   patterned ? (Pattern)(swatch.slot % PATTERN_COUNT) : PATTERN_NONE};
    if (look->theme == THEME_PRINT) {
        const guint round = (guint)(swatch.slot / G_N_ELEMENTS(GREYS) % 19);
        const double grey = GREYS[swatch.slot % G_N_ELEMENTS(GREYS)] - round / 255.0;
        paint.ink.colour = colour_grey(swatch.shade >= 0 ? swatch.shade : grey);
    }
    if (rule != NULL) {
        paint.ink.colour = rule->colour;
    }
    return paint;
}
