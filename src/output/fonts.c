#include "output/fonts.h"

#include "base/text.h"

#include <fontconfig/fontconfig.h>
#include <glib/gstdio.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

/* Older versions of this header need fontconfig.h to come first. */
#include <fontconfig/fcfreetype.h>

static const char *const FONT_FILES[] = {"Inter-Regular.otf", "Inter-SemiBold.otf"};

/* Text is shaped unhinted at one size and scaled, so that it measures the same in every format
 * and at every size, and so that pango loads just two fonts. */
static const double SHAPING_SIZE = GLYPH_SIZE;

enum { MAX_REMEMBERED = 4096 };

typedef enum { REACH_BUNDLED, REACH_SYSTEM, REACH_COUNT } Reach;

struct Fonts {
    char *directory;
    char *family, *file; /* the user's choice; either may be NULL */
    GMutex lock;
    FcConfig *configs[REACH_COUNT];
};

struct Typesetter {
    Fonts *fonts;
    PangoContext *contexts[REACH_COUNT];
    GHashTable *layouts[FACE_COUNT]; /* by text */
    GHashTable *outlines;            /* by font, and then by glyph */
};

bool fonts_are_in(const char *directory)
{
    g_autofree char *path = g_build_filename(directory, FONT_FILES[0], NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool add_bundled(FcConfig *config, const char *directory)
{
    bool added = true;
    for (size_t i = 0; i < G_N_ELEMENTS(FONT_FILES); i++) {
        g_autofree char *path = g_build_filename(directory, FONT_FILES[i], NULL);
        added = added && FcConfigAppFontAddFile(config, (const FcChar8 *)path);
    }
    return added;
}

Fonts *fonts_open(const char *directory, GError **error)
{
    g_autoptr(Fonts) fonts = g_new0(Fonts, 1);
    fonts->directory = g_strdup(directory);
    g_mutex_init(&fonts->lock);
    FcConfig *config = fonts->configs[REACH_BUNDLED] = FcConfigCreate();
    /* Pango would otherwise load the system's whole configuration for the default. */
    if (config == NULL || !add_bundled(config, directory) || !FcConfigSetCurrent(config)) {
        error_set(error, ERROR_OUTPUT, "cannot load the fonts in %s; install hp2chart again",
                  directory);
        return NULL;
    }
    return g_steal_pointer(&fonts);
}

void fonts_free(Fonts *fonts)
{
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        g_clear_pointer(&fonts->configs[reach], FcConfigDestroy);
    }
    g_mutex_clear(&fonts->lock);
    g_free(fonts->directory);
    g_free(fonts->family);
    g_free(fonts->file);
    g_free(fonts);
}

static void remove_directory(const char *path)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    for (const char *name = NULL;
         directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_unlink(file);
    }
    g_rmdir(path);
}

/* Fontconfig complains on standard error if it has nowhere to write its cache, so it is lent a
 * directory as a last resort. */
static FcConfig *load_system_config(const char *directory)
{
    FcConfig *config = FcConfigCreate();
    FcConfigParseAndLoad(config, NULL, FcFalse);
    g_autofree char *spare = g_dir_make_tmp("hp2chart-XXXXXX", NULL);
    if (spare != NULL) {
        g_autofree char *rule =
            g_markup_printf_escaped("<fontconfig><cachedir>%s</cachedir></fontconfig>", spare);
        FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)rule, FcFalse);
    }
    FcConfigBuildFonts(config);
    add_bundled(config, directory);
    if (spare != NULL) {
        remove_directory(spare);
    }
    return config;
}

static FcConfig *config_for(Fonts *fonts, Reach reach)
{
    g_mutex_lock(&fonts->lock);
    if (fonts->configs[reach] == NULL) {
        fonts->configs[reach] = load_system_config(fonts->directory);
        if (fonts->file != NULL) {
            FcConfigAppFontAddFile(fonts->configs[reach], (const FcChar8 *)fonts->file);
        }
    }
    g_mutex_unlock(&fonts->lock);
    return fonts->configs[reach];
}

static char *family_in_file(const char *path)
{
    int count = 0;
    FcChar8 *name = NULL;
    FcPattern *font = FcFreeTypeQuery((const FcChar8 *)path, 0, NULL, &count);
    char *family = font != NULL && FcPatternGetString(font, FC_FAMILY, 0, &name) == FcResultMatch
                       ? g_strdup((const char *)name)
                       : NULL;
    g_clear_pointer(&font, FcPatternDestroy);
    return family;
}

/* Returns the installed family called `wanted`, or NULL. Fontconfig matches any name with some
 * font, so a substitute is accepted only for a generic name such as "serif". */
static char *installed_family(FcConfig *config, const char *wanted)
{
    static const char *const GENERIC[] = {"serif", "sans", "sans-serif", "monospace", NULL};
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, wanted, NULL);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *font = FcFontMatch(config, pattern, &result);
    char *family = NULL;
    FcChar8 *name = NULL;
    for (int i = 0; font != NULL && family == NULL &&
                    FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch;
         i++) {
        const bool meant =
            g_ascii_strcasecmp((const char *)name, wanted) == 0 || g_strv_contains(GENERIC, wanted);
        family = meant ? g_strdup((const char *)name) : NULL;
    }
    g_clear_pointer(&font, FcPatternDestroy);
    FcPatternDestroy(pattern);
    return family;
}

bool fonts_prefer(Fonts *fonts, const char *name)
{
    if (!g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        fonts->family = installed_family(config_for(fonts, REACH_SYSTEM), name);
    } else if ((fonts->family = family_in_file(name)) != NULL) {
        fonts->file = g_strdup(name);
        FcConfigAppFontAddFile(fonts->configs[REACH_BUNDLED], (const FcChar8 *)name);
    }
    return fonts->family != NULL;
}

const char *typesetter_family(const Typesetter *typesetter)
{
    return text_or(typesetter->fonts->family, "Inter");
}

static PangoContext *new_context(FcConfig *config)
{
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);

    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

Typesetter *typesetter_new(Fonts *fonts)
{
    Typesetter *typesetter = g_new0(Typesetter, 1);
    typesetter->fonts = fonts;
    typesetter->outlines =
        g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)g_hash_table_unref);
    for (Face face = 0; face < FACE_COUNT; face++) {
        typesetter->layouts[face] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    }
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    g_hash_table_unref(typesetter->outlines);
    for (Face face = 0; face < FACE_COUNT; face++) {
        g_hash_table_unref(typesetter->layouts[face]);
    }
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        g_clear_pointer(&typesetter->contexts[reach], g_object_unref);
    }
    g_free(typesetter);
}

/* Contextual forms are off: they would turn the "->" of a type into an arrow. */
static PangoLayout *shape(Typesetter *typesetter, Reach reach, const char *text, Face face)
{
    if (typesetter->contexts[reach] == NULL) {
        typesetter->contexts[reach] = new_context(config_for(typesetter->fonts, reach));
    }
    PangoLayout *layout = pango_layout_new(typesetter->contexts[reach]);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, typesetter_family(typesetter));
    pango_font_description_set_weight(font, face == FACE_BOLD ? PANGO_WEIGHT_SEMIBOLD
                                                              : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, SHAPING_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes,
                           pango_attr_font_features_new(face == FACE_FIGURES ? "calt=0,liga=0,tnum"
                                                                             : "calt=0,liga=0"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static PangoLayoutLine *line_for(Typesetter *typesetter, const char *text, Face face)
{
    GHashTable *layouts = typesetter->layouts[face];
    PangoLayout *layout = g_hash_table_lookup(layouts, text);
    if (layout == NULL) {
        const bool installed = typesetter->fonts->family != NULL && typesetter->fonts->file == NULL;
        layout = shape(typesetter, installed ? REACH_SYSTEM : REACH_BUNDLED, text, face);
        if (pango_layout_get_unknown_glyphs_count(layout) > 0) {
            g_object_unref(layout);
            layout = shape(typesetter, REACH_SYSTEM, text, face);
        }
        if (g_hash_table_size(layouts) >= MAX_REMEMBERED) {
            g_hash_table_remove_all(layouts);
        }
        g_hash_table_insert(layouts, g_strdup(text), layout);
    }
    return pango_layout_get_line_readonly(layout, 0);
}

bool typesetter_lacks(Typesetter *typesetter, const char *text, Face face)
{
    return !g_str_is_ascii(text) &&
           pango_layout_get_unknown_glyphs_count(line_for(typesetter, text, face)->layout) > 0;
}

static double measure(void *typesetter, const char *text, Face face)
{
    double width = 0;
    for (const GSList *run = line_for(typesetter, text, face)->runs; run != NULL; run = run->next) {
        width += pango_glyph_string_get_width(((PangoGlyphItem *)run->data)->glyphs);
    }
    return width / (SHAPING_SIZE * PANGO_SCALE);
}

Measurer typesetter_measurer(Typesetter *typesetter)
{
    return (Measurer){measure, typesetter};
}

void typesetter_show(Typesetter *typesetter, cairo_t *cairo, Point origin, const char *text,
                     TextStyle style)
{
    cairo_save(cairo);
    cairo_translate(cairo, origin.x, origin.y);
    cairo_scale(cairo, style.size / SHAPING_SIZE, style.size / SHAPING_SIZE);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_show_layout_line(cairo, line_for(typesetter, text, style.face));
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

/* Returns a glyph's outline. The surface is unbounded, since cairo omits glyphs out of bounds. */
static cairo_path_t *trace_glyph(PangoFont *font, PangoGlyphInfo glyph)
{
    glyph.geometry.x_offset = glyph.geometry.y_offset = 0;
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *cairo = cairo_create(surface);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_glyph_string_path(cairo, font,
                                  &(PangoGlyphString){.num_glyphs = 1, .glyphs = &glyph});
    cairo_path_t *outline = cairo_copy_path(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return outline;
}

static const cairo_path_t *outline_of(Typesetter *typesetter, PangoFont *font, PangoGlyphInfo glyph)
{
    GHashTable *outlines = g_hash_table_lookup(typesetter->outlines, font);
    if (outlines == NULL) {
        outlines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_path_destroy);
        g_hash_table_insert(typesetter->outlines, g_object_ref(font), outlines);
    }
    cairo_path_t *outline = g_hash_table_lookup(outlines, GUINT_TO_POINTER(glyph.glyph));
    if (outline == NULL) {
        outline = trace_glyph(font, glyph);
        g_hash_table_insert(outlines, GUINT_TO_POINTER(glyph.glyph), outline);
    }
    return outline;
}

GArray *typesetter_glyphs(Typesetter *typesetter, const char *text, Face face)
{
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    double x = 0;
    for (const GSList *run = line_for(typesetter, text, face)->runs; run != NULL; run = run->next) {
        const PangoGlyphItem *item = run->data;
        PangoFont *font = item->item->analysis.font;
        for (int i = 0; font != NULL && i < item->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo info = item->glyphs->glyphs[i];
            const Glyph glyph = {outline_of(typesetter, font, info),
                                 {(x + info.geometry.x_offset) / PANGO_SCALE,
                                  (double)info.geometry.y_offset / PANGO_SCALE}};
            if (glyph.outline->num_data > 2) { /* a blank glyph has only a move */
                g_array_append_val(glyphs, glyph);
            }
            x += info.geometry.width;
        }
    }
    return glyphs;
}

bool parse_colour_name(const char *text, Colour *colour)
{
    PangoColor parsed = {0};
    const bool known = pango_color_parse(&parsed, text);
    *colour = (Colour)(parsed.red >> 8) << 16 | (Colour)(parsed.green >> 8) << 8 |
              (Colour)(parsed.blue >> 8);
    return known;
}
