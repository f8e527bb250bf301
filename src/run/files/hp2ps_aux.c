#include "run/files/hp2ps_aux.h"

#include "chart/pages/figure.h"
#include "input/source.h"

static char *aux_path(const InputResult *result)
{
    return g_strconcat(result->base, ".aux", NULL);
}

/* Returns the band's name as the .hp file has it, which is the name that hp2ps uses. */
static const char *aux_name(const Band *band)
{
    return text_or(band->field[FIELD_LOGGED], band_key(band));
}

static void *look_up(GHashTable *table, const Band *band)
{
    g_autofree char *name = aux_file_name(aux_name(band));
    return g_hash_table_lookup(table, name);
}

static unsigned earlier_place(const void *aux, const Band *band)
{
    return GPOINTER_TO_UINT(look_up(((const AuxFile *)aux)->order, band));
}

bool hp2ps_read_aux(InputResult *result, Query *query)
{
    GError *error = NULL;
    g_autofree char *path = aux_path(result);
    g_autoptr(GString) text = source_read_file(path, &error);
    result->aux = text != NULL ? aux_file_parse(bytes_in(text), &error) : NULL;
    if (result->aux == NULL) {
        return messages_take_error(result->messages, path, &error);
    }
    query->earlier_place = earlier_place;
    query->earlier_context = result->aux;
    return true;
}

void hp2ps_apply_shades(const InputResult *result, Palette *palette)
{
    const Sketch *sketch = result->drawings->len > 0 ? result_drawing(result, 0)->sketch : NULL;
    for (guint i = 0; result->aux != NULL && sketch != NULL && i < sketch->bands->len; i++) {
        const Band *band = &series_at(sketch->bands, i)->name;
        const double *shade = look_up(result->aux->shades, band);
        if (shade != NULL) {
            palette_set_shade(palette, band, *shade);
        }
    }
}

void hp2ps_write_aux(const RunContext *run, InputResult *result, const Palette *palette)
{
    const Sketch *sketch = result_drawing(result, 0)->sketch;
    const guint count = sketch->bands->len;
    Look grey = run->plan->pictures.look;
    grey.theme = THEME_PRINT;
    g_autofree AuxBand *bands = g_new(AuxBand, count);
    for (guint i = 0; i < count; i++) {
        const Band *band = &series_at(sketch->bands, count - 1 - i)->name;
        const Paint paint = palette_paint(palette, &grey, sketch, band);
        bands[i] = (AuxBand){aux_name(band), colour_channel(paint.ink.colour, 0)};
    }
    const Extent extent =
        figure_extent(&run->plan->pictures.look, result_drawing(result, 0)->figure);
    g_autoptr(GString) text = aux_file_write(extent.x, extent.y, bands, count);
    g_autofree char *path = aux_path(result);
    write_output(run, path, text, NULL, result->messages);
}
