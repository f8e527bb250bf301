#include "chart/model/panels.h"

/* The file's name, with its folder if the other file has the same name. */
static char *name_beside(const char *file, const char *other)
{
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *other_name = g_path_get_basename(other);
    g_autofree char *directory = g_path_get_dirname(file);
    g_autofree char *folder = g_path_get_basename(directory);
    return g_str_equal(name, other_name) ? g_build_filename(folder, name, NULL)
                                         : g_steal_pointer(&name);
}

static void clear_panel(void *panel)
{
    g_free(((Panel *)panel)->name);
    g_free(((Panel *)panel)->detail);
}

/* Returns "2 growing: A, B", or NULL if no band grows. The count is first, as names may be cut. */
static char *growing_in(const Sketch *sketch)
{
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    for (guint i = 0; i < sketch->bands->len; i++) {
        const Series *band = series_at(sketch->bands, i);
        if (is_growing(sketch_growth(sketch, band)) && !band_is_remainder(&band->name)) {
            text_join(names, ", ", band_title(&band->name));
            count++;
        }
    }
    if (count > 1) {
        return g_strdup_printf("%u growing: %s", count, names->str);
    }
    return count > 0 ? g_strconcat("growing: ", names->str, NULL) : NULL;
}

/* Takes over `detail`. */
static void add_panel(Figure *figure, const Sketch *sketch, const char *name, char *detail)
{
    Panel panel = {sketch, g_strdup(name), NULL};
    panel.detail = detail;
    g_array_append_val(figure->panels, panel);
    g_ptr_array_insert(figure->sketches, sketch == figure->subject ? 0 : -1, (void *)sketch);
}

Figure *figure_new(const Sketch *subject, const Sketch *baseline)
{
    Figure *figure = g_new0(Figure, 1);
    figure->subject = subject;
    figure->caption = subject->caption;
    figure->panels = g_array_new(FALSE, FALSE, sizeof(Panel));
    figure->sketches = g_ptr_array_new();
    g_array_set_clear_func(figure->panels, clear_panel);
    if (baseline != NULL) {
        add_panel(figure, baseline, text_or(baseline->name, "Baseline"),
                  baseline->name == NULL ? name_beside(baseline->file, subject->file) : NULL);
        add_panel(figure, subject, text_or(subject->name, "This run"),
                  subject->name == NULL ? name_beside(subject->file, baseline->file) : NULL);
    } else {
        add_panel(figure, subject, NULL, NULL);
    }
    return figure;
}

Figure *figure_add_to_grid(Figure *grid, const Sketch *sketch, const char *name)
{
    if (grid == NULL) {
        grid = figure_new(sketch, NULL);
        grid->is_grid = true;
        grid->caption =
            (Caption){.title = sketch->subject, .description = sketch->caption.description};
        g_array_set_size(grid->panels, 0);
        g_ptr_array_set_size(grid->sketches, 0);
    }
    if (!g_str_equal(sketch->subject, grid->subject->subject)) {
        grid->caption.title = "Profiles of different kinds";
    }
    if (sketch->clock.kind != grid->subject->clock.kind) {
        grid->caption.notes = "The panels are on different clocks";
    }
    GString *detail = g_string_new(sketch->marks_peak ? NULL : sketch->caption.headline);
    g_autofree char *growing = growing_in(sketch);
    text_join(detail, " · ", growing);
    text_join(detail, " · ", sketch->caption.notes);
    add_panel(grid, sketch, name, g_string_free(detail, FALSE));
    return grid;
}

void figure_free(Figure *figure)
{
    g_array_unref(figure->panels);
    g_ptr_array_unref(figure->sketches);
    g_clear_pointer(&figure->own_sketch, sketch_free);
    g_free(figure);
}
