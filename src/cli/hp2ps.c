#include "cli/hp2ps.h"

#include "chart/chart.h"

static char *aux_path(const Job *job)
{
    return g_strconcat(job->base, ".aux", NULL);
}

/* As in the .hp file, which is what hp2ps goes by. */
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

bool hp2ps_read_aux(Job *job, Query *query)
{
    GError *error = NULL;
    g_autofree char *path = aux_path(job);
    g_autoptr(GString) text = files_read(path, &error);
    job->aux = text != NULL ? aux_file_parse(bytes_in(text), &error) : NULL;
    if (job->aux == NULL) {
        return messages_take_error(&job->messages, path, &error);
    }
    query->earlier_place = earlier_place;
    query->earlier_context = job->aux;
    return true;
}

void hp2ps_apply_shades(const Job *job, Palette *palette)
{
    const View *view = job->sketches->len > 0 ? job->sketches->pdata[0] : NULL;
    for (guint i = 0; job->aux != NULL && view != NULL && i < view->bands->len; i++) {
        const Band *band = &series_at(view->bands, i)->name;
        const double *shade = look_up(job->aux->shades, band);
        if (shade != NULL) {
            palette_set_shade(palette, band, *shade);
        }
    }
}

void hp2ps_write_aux(const Run *run, Job *job, const Look *look)
{
    const View *view = job->sketches->pdata[0];
    const guint count = view->bands->len;
    Look grey = *look;
    grey.theme = THEME_PRINT;
    g_autofree AuxBand *bands = g_new(AuxBand, count);
    for (guint i = 0; i < count; i++) {
        const Band *band = &series_at(view->bands, count - 1 - i)->name;
        const Paint paint = palette_paint(run->palette, &grey, view, band);
        bands[i] = (AuxBand){aux_name(band), colour_channel(paint.colour, 0)};
    }
    const Extent extent = chart_extent(look, view);
    g_autoptr(GString) text = aux_file_write(extent.x, extent.y, bands, count);
    g_autofree char *path = aux_path(job);
    run_write(run, &job->messages, path, OUTPUT_TEXT, text);
}
