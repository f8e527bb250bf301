#include "chart/palette.h"

#include "base/lines.h"

#include <math.h>
#include <string.h>

/* Mid-toned, so that they serve on white and on black. Light and dark alternate. */
static const Colour CHOSEN[] = {0x3A6BD0, 0xF2B134, 0xE8604C, 0x62C6B2, 0x8E5BD2,
                                0xF49AC1, 0x34924F, 0x92C5F5, 0x9C6643, 0xB9D45A,
                                0xA8357B, 0xF9CBA0, 0x1C7C8C, 0xC9B6F2, 0xB23A28,
                                0xAEE5C2, 0x7C7F24, 0xF4E476, 0x5A6F94, 0xEE8A2E};

/* The charts whose bands are always the same have colours that say what they mean. */
static const struct {
    const char *key;
    Colour colour;
} FIXED[] = {
    {"heap", 0x8E5BD2},      {"blocks", 0xF2B134},     {"live", 0x3A6BD0},
    {"remaining", 0x92C5F5}, {"overflowed", 0xE8604C}, {"dud", 0xC9B6F2},
    {"gc", 0x9C6643},        {"fizzled", 0xF2B134},    {"converted", 0x1C7C8C},
};

static const double NEIGHBOUR_DISTANCE = 0.11;
enum { NEIGHBOUR_TRIES = 40, COLOUR_DIGITS = 7 };

typedef struct {
    Colour colour;
    guint slot;   /* decides the pattern, and the grey */
    double shade; /* negative unless it was set */
} Swatch;

struct Palette {
    GHashTable *swatches; /* by printable key */
    GString *text;        /* NULL unless a file was loaded */
    size_t loaded_length;
};

/* The colours that the bands of one chart have so far. */
typedef struct {
    GHashTable *used;
    guint first_free;
} Company;

Palette *palette_new(void)
{
    Palette *palette = g_new0(Palette, 1);
    palette->swatches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return palette;
}

void palette_free(Palette *palette)
{
    g_hash_table_unref(palette->swatches);
    if (palette->text != NULL) {
        g_string_free(palette->text, TRUE);
    }
    g_free(palette);
}

static char *name_of(const Band *band)
{
    char *name = g_strstrip(text_printable(band_key(band)));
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

/* Past the chosen ones, a low-discrepancy walk through the same range of tones. */
static Colour colour_in_slot(guint slot)
{
    if (slot < G_N_ELEMENTS(CHOSEN)) {
        return CHOSEN[slot];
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

static bool load_line(Palette *palette, const char *line)
{
    if (line[0] == '\0' || (line[0] == '#' && (line[1] == '\0' || g_ascii_isspace(line[1])))) {
        return true;
    }
    if (line[0] != '#' || strspn(line + 1, "0123456789abcdefABCDEF") != COLOUR_DIGITS - 1 ||
        !g_ascii_isspace(line[COLOUR_DIGITS])) {
        return false;
    }
    const Colour colour = (Colour)g_ascii_strtoull(line + 1, NULL, 16);
    guint slot = 0;
    while (slot < G_N_ELEMENTS(CHOSEN) && CHOSEN[slot] != colour) {
        slot++;
    }
    slot += slot == G_N_ELEMENTS(CHOSEN) ? g_hash_table_size(palette->swatches) : 0;
    add_swatch(palette, g_strchug(g_strdup(line + COLOUR_DIGITS)), colour, slot);
    return true;
}

bool palette_load(Palette *palette, Bytes text, GError **error)
{
    g_auto(GStrv) lines = lines_split(text);
    for (size_t i = 0; lines[i] != NULL; i++) {
        if (!load_line(palette, lines[i])) {
            return error_set(error, ERROR_INPUT,
                             "line %zu is not a colour and a band's key; write it like \"#3a6bd0 "
                             "Main.main\", or begin a comment with \"# \"",
                             i + 1);
        }
    }
    palette->text =
        text.size > 0
            ? g_string_new_len((const char *)text.data, (gssize)text.size)
            : g_string_new("# hp2chart colours: a colour and a band's key on each line.\n");
    palette->loaded_length = palette->text->len;
    return true;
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
    GString *text = palette->text;
    if (text != NULL) {
        const char *newline = g_strstr_len(text->str, 4096, "\r\n") != NULL ? "\r\n" : "\n";
        g_string_append_printf(text, "%s#%06x %s%s",
                               text->str[text->len - 1] != '\n' ? newline : "", colour, name,
                               newline);
    }
    add_swatch(palette, name, colour, slot);
}

static bool has_own_colours(const View *view)
{
    return view->kind == CHART_MEMORY || view->kind == CHART_SPARKS;
}

static bool is_taken(const GPtrArray *companies, Colour colour)
{
    for (guint i = 0; i < companies->len; i++) {
        if (g_hash_table_contains(((Company *)companies->pdata[i])->used,
                                  GUINT_TO_POINTER(colour))) {
            return true;
        }
    }
    return false;
}

static void take(const GPtrArray *companies, Colour colour)
{
    for (guint i = 0; i < companies->len; i++) {
        Company *company = companies->pdata[i];
        g_hash_table_add(company->used, GUINT_TO_POINTER(colour));
        while (g_hash_table_contains(company->used,
                                     GUINT_TO_POINTER(colour_in_slot(company->first_free)))) {
            company->first_free++;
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

static guint choose_slot(const Palette *palette, const GPtrArray *companies, const GArray *bands,
                         guint index)
{
    guint slot = 0;
    for (guint i = 0; i < companies->len; i++) {
        slot = MAX(slot, ((Company *)companies->pdata[i])->first_free);
    }
    slot = bands->len > 200 ? MAX(slot, index) : slot; /* leave the skipped ones behind */
    for (int tries = 0;; slot++) {
        const Colour colour = colour_in_slot(slot);
        if (!is_taken(companies, colour) &&
            (tries++ >= NEIGHBOUR_TRIES || suits_neighbours(palette, bands, index, colour))) {
            return slot;
        }
    }
}

typedef struct {
    Palette *palette;
    GHashTable *companies_of; /* by key: the charts that show the band */
    GPtrArray *eras;          /* of const char *: their keys */
} Assignment;

static void free_company(void *company)
{
    g_hash_table_unref(((Company *)company)->used);
    g_free(company);
}

static Company *add_company(GPtrArray *all)
{
    Company *company = g_new0(Company, 1);
    company->used = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(all, company);
    return company;
}

static void enrol(Assignment *assignment, const View *view, Company *company)
{
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        void *key = (void *)band_key(&band->name);
        GPtrArray *companies = g_hash_table_lookup(assignment->companies_of, key);
        if (companies == NULL) {
            companies = g_ptr_array_new();
            g_hash_table_insert(assignment->companies_of, key, companies);
            if (view->origin.breakdown == BREAKDOWN_ERA && !series_is_remainder(band)) {
                g_ptr_array_add(assignment->eras, key);
            }
        }
        if (companies->len == 0 || companies->pdata[companies->len - 1] != company) {
            g_ptr_array_add(companies, company);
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
        const Band era = view_plain_name(eras->pdata[i], NULL, NULL);
        const GPtrArray *companies = g_hash_table_lookup(assignment->companies_of, eras->pdata[i]);
        const double age = (double)i / MAX(eras->len - 1, 1U);
        Colour colour = colour_from_lch(0.40 + 0.50 * age, 0.11 + 0.04 * age, 0.80 - 0.52 * age);
        if (swatch_of(assignment->palette, &era) == NULL) {
            while (is_taken(companies, colour)) {
                colour = (colour + 1) & 0xFFFFFF;
            }
            record(assignment->palette, &era, colour, i);
            take(companies, colour);
        }
    }
}

static void assign_bands(Assignment *assignment, const View *view)
{
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        if (!series_is_remainder(band) && swatch_of(assignment->palette, &band->name) == NULL) {
            const GPtrArray *companies =
                g_hash_table_lookup(assignment->companies_of, band_key(&band->name));
            const guint slot = choose_slot(assignment->palette, companies, view->bands, i);
            record(assignment->palette, &band->name, colour_in_slot(slot), slot);
            take(companies, colour_in_slot(slot));
        }
    }
}

static void take_loaded_colour(void *name, void *swatch, void *companies)
{
    (void)name;
    take(companies, ((const Swatch *)swatch)->colour);
}

void palette_assign(Palette *palette, const View *const *views, size_t count)
{
    g_autoptr(GPtrArray) companies = g_ptr_array_new_with_free_func(free_company);
    g_autoptr(GPtrArray) eras = g_ptr_array_new();
    g_autoptr(GHashTable) companies_of =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Assignment assignment = {palette, companies_of, eras};
    Company *everyone = palette->text != NULL ? add_company(companies) : NULL;
    g_hash_table_foreach(palette->swatches, take_loaded_colour, companies);
    for (size_t i = 0; i < count; i++) {
        Company *company = everyone != NULL ? everyone : add_company(companies);
        for (const View *side = views[i]; side != NULL && !has_own_colours(side);
             side = side->baseline) {
            enrol(&assignment, side, company);
        }
    }
    assign_eras(&assignment);
    for (size_t i = 0; i < count; i++) {
        for (const View *side = views[i]; side != NULL && !has_own_colours(side);
             side = side->baseline) {
            assign_bands(&assignment, side);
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

static bool find_swatch(const Palette *palette, const View *view, const Band *band, Swatch *found)
{
    for (guint i = 0; has_own_colours(view) && i < G_N_ELEMENTS(FIXED); i++) {
        if (strcmp(FIXED[i].key, band_key(band)) == 0) {
            *found = (Swatch){FIXED[i].colour, i, -1};
            return true;
        }
    }
    const Swatch *swatch = swatch_of(palette, band);
    if (swatch != NULL) {
        *found = *swatch;
    }
    return swatch != NULL;
}

/* Five greys against eight patterns: no pair repeats within forty bands. */
Paint palette_paint(const Palette *palette, const Look *look, const View *view, const Band *band)
{
    static const double GREYS[] = {0.36, 0.80, 0.52, 0.88, 0.66};
    Swatch swatch;
    if (!find_swatch(palette, view, band, &swatch)) {
        return (Paint){look_theme(look)->remainder, PATTERN_NONE};
    }
    const bool patterned = look->pattern || look->theme == THEME_PRINT;
    Paint paint = {swatch.colour,
                   patterned ? (Pattern)(swatch.slot % PATTERN_COUNT) : PATTERN_NONE};
    if (look->theme == THEME_PRINT) {
        const guint round = (guint)(swatch.slot / G_N_ELEMENTS(GREYS) % 19);
        const double grey = GREYS[swatch.slot % G_N_ELEMENTS(GREYS)] - round / 255.0;
        paint.colour = colour_grey(swatch.shade >= 0 ? swatch.shade : grey);
    }
    return paint;
}
