#include "run/files/renderer.h"

#include <stdlib.h>

struct Renderer {
    const RunContext *run;
    Fonts *fonts;
    Typesetter **typesetters; /* by worker, made when first needed */
};

/* Looks near the executable first, so that a build tree and a moved installation both work. */
static char *find_fonts(const char *invoked_as)
{
    static const char *const NEARBY[] = {"../share/hp2chart/fonts", "fonts"};
    g_autofree char *link = g_find_program_in_path(invoked_as);
    g_autofree char *executable = realpath(text_or(link, ""), NULL);
    g_autofree char *home = g_path_get_dirname(text_or(executable, ""));
    for (size_t i = 0; executable != NULL && i < G_N_ELEMENTS(NEARBY); i++) {
        g_autofree char *directory = g_build_filename(home, NEARBY[i], NULL);
        if (fonts_are_in(directory)) {
            return g_steal_pointer(&directory);
        }
    }
    return g_strdup(FONT_DIRECTORY);
}

Renderer *renderer_new(const RunContext *run, GPtrArray *messages)
{
    GError *error = NULL;
    g_autofree char *directory = find_fonts(run->plan->pictures.invoked_as);
    Fonts *fonts = fonts_open(directory, &error);
    if (fonts == NULL) {
        messages_take_error(messages, NULL, &error);
        return NULL;
    }
    if (run->plan->pictures.font != NULL && !fonts_prefer(fonts, run->plan->pictures.font)) {
        messages_warn_of(messages, WARNING_NO_FONT, DETAILS(run->plan->pictures.font));
    }
    Renderer *renderer = g_new(Renderer, 1);
    *renderer = (Renderer){run, fonts, g_new0(Typesetter *, run->plan->jobs)};
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    for (unsigned i = 0; i < renderer->run->plan->jobs; i++) {
        g_clear_pointer(&renderer->typesetters[i], typesetter_free);
    }
    fonts_free(renderer->fonts);
    g_free(renderer->typesetters);
    g_free(renderer);
}

static Typesetter *typesetter_for(Renderer *renderer, unsigned worker)
{
    if (renderer->typesetters[worker] == NULL) {
        renderer->typesetters[worker] = typesetter_new(renderer->fonts);
    }
    return renderer->typesetters[worker];
}

Measurer renderer_measurer(Renderer *renderer, unsigned worker)
{
    return typesetter_measurer(typesetter_for(renderer, worker));
}

/* The first text of the document that cannot be drawn whole; NULL if there is none. */
static const char *text_without_glyph(Typesetter *typesetter, const Document *document)
{
    for (guint page = 0; page < document->scenes->len; page++) {
        const GArray *items = ((const Scene *)document->scenes->pdata[page])->items;
        for (guint i = 0; i < items->len; i++) {
            const Item *item = &g_array_index(items, Item, i);
            if (item->kind == ITEM_TEXT &&
                typesetter_lacks(typesetter, item->text, item->style.face)) {
                return item->text;
            }
        }
    }
    return NULL;
}

static void warn_of_losses(Typesetter *typesetter, const Document *document, const char *path,
                           GPtrArray *messages)
{
    const char *lacking = text_without_glyph(typesetter, document);
    if (lacking != NULL) {
        messages_warn(messages, path,
                      &(Warning){WARNING_NO_GLYPH, .details = (char **)DETAILS(lacking)});
    }
    size_t omitted = 0;
    for (guint page = 0; page < document->scenes->len; page++) {
        omitted += ((const Scene *)document->scenes->pdata[page])->omitted;
    }
    if (omitted > 0) {
        const Shown count = show_count(omitted);
        messages_warn(messages, path,
                      &(Warning){WARNING_PANELS_OMITTED, .details = (char **)DETAILS(count.text)});
    }
}

void renderer_write(Renderer *renderer, unsigned worker, Document *document,
                    const PageContent *page, const OutputFormat *format, const char *path,
                    GPtrArray *messages)
{
    const Plan *plan = renderer->run->plan;
    const Rendering rendering = {typesetter_for(renderer, worker), plan->pictures.scale,
                                 plan->pictures.sideways, plan->pictures.svg_text, page};
    if (plan->pictures.unix_time >= 0) {
        document->unix_time = plan->pictures.unix_time;
    }
    if (page == NULL) { /* a browser has fonts of its own, and the page has every chart */
        warn_of_losses(rendering.typesetter, document, path, messages);
    }
    GError *error = NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (format->write_document(bytes, document, &rendering, &error)) {
        write_output(renderer->run, path, bytes, format, messages);
    } else {
        messages_take_error(messages, path, &error);
    }
}
