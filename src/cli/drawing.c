/* The last pass: from sketches to picture files. */
#include "chart/chart.h"
#include "cli/crew.h"
#include "cli/hp2ps.h"
#include "cli/names.h"
#include "cli/run.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Run *run;
    Fonts *fonts;
    Typesetter **typesetters; /* by worker, made when first needed */
} Workshop;

/* Beside the executable comes first, so that a build tree and a moved installation both work. */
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

static Typesetter *typesetter_for(Workshop *workshop, unsigned worker)
{
    if (workshop->typesetters[worker] == NULL) {
        workshop->typesetters[worker] = typesetter_new(workshop->fonts);
    }
    return workshop->typesetters[worker];
}

static Look look_for(const Run *run, const Job *job, const View *sketch)
{
    Look look = run->settings->look;
    look.least = run->shared[sketch->kind];
    if (job->aux != NULL) {
        look.least =
            (Extent){fmax(look.least.x, job->aux->x_range), fmax(look.least.y, job->aux->y_range)};
    }
    return look;
}

/* Adds the sketch at `index`; but with --chart all, a format with pages gets the whole report. */
static void add_pages(const Run *run, const Job *job, guint index, OutputFormat format,
                      Studio studio)
{
    Look look = look_for(run, job, job->sketches->pdata[index]);
    look.key_pages &= output_has_pages(format);
    studio.look = &look;
    if (run->settings->all_charts && output_has_pages(format)) {
        chart_add_report(&studio, (const View *const *)job->sketches->pdata, job->sketches->len);
    } else {
        chart_add(&studio, job->sketches->pdata[index]);
    }
}

static bool publish(const Run *run, Messages *messages, Document *document, const char *path,
                    OutputFormat format, Typesetter *typesetter)
{
    const Settings *settings = run->settings;
    gint64 epoch = 0;
    if (g_ascii_string_to_signed(text_or(g_getenv("SOURCE_DATE_EPOCH"), ""), 10, 0, G_MAXINT64,
                                 &epoch, NULL)) {
        document->unix_time = epoch;
    }
    const Rendering rendering = {(PictureFormat)format, settings->scale,
                                 settings->as_hp2ps && !settings->upright};
    GError *error = NULL;
    g_autoptr(GString) bytes = render_document(document, rendering, typesetter, &error);
    return bytes != NULL ? run_write(run, messages, path, format, bytes)
                         : messages_take_error(messages, path, &error);
}

static void draw_target(const Run *run, Job *job, const Target *target, Typesetter *typesetter)
{
    const Settings *settings = run->settings;
    const bool file_each = settings->all_charts && !output_has_pages(target->format);
    for (guint i = 0; i < (file_each ? job->sketches->len : 1); i++) {
        const View *sketch = job->sketches->pdata[i];
        g_autoptr(Document) document = document_new();
        add_pages(run, job, i, target->format,
                  (Studio){document, NULL, run->palette, typesetter_measurer(typesetter)});
        g_autofree char *path = names_for_output(settings, target, job->base,
                                                 file_each ? CHART_NAMES[sketch->kind] : NULL);
        publish(run, &job->messages, document, path, target->format, typesetter);
    }
}

static void draw_input(void *context, size_t task, unsigned worker)
{
    Workshop *workshop = context;
    const Run *run = workshop->run;
    const Settings *settings = run->settings;
    Job *job = &run->jobs[task];
    if (job->sketches->len == 0) {
        return;
    }
    for (guint i = 0; i < settings->targets->len; i++) {
        const Target *target = &g_array_index(settings->targets, Target, i);
        if (output_is_picture(target->format) && !target_gathers(settings, target)) {
            draw_target(run, job, target, typesetter_for(workshop, worker));
        }
    }
    if (settings->as_hp2ps && !g_str_equal(job->input, "-") &&
        job->messages.status != EXIT_FAILED) {
        const Look look = look_for(run, job, job->sketches->pdata[0]);
        hp2ps_write_aux(run, job, &look);
    }
}

static void report_input(void *workshop, size_t task)
{
    messages_flush(&((Workshop *)workshop)->run->jobs[task].messages);
}

/* Each input's first page is bookmarked with its name. */
static void draw_gathered(Run *run, const Target *target, Typesetter *typesetter)
{
    g_autoptr(Document) document = document_new();
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        const guint first_page = document->scenes->len;
        if (job->sketches->len == 0) {
            continue;
        }
        add_pages(run, job, 0, target->format,
                  (Studio){document, NULL, run->palette, typesetter_measurer(typesetter)});
        Scene *first = document->scenes->pdata[first_page];
        if (run->job_count > 1) {
            g_free(first->bookmark);
            first->bookmark = text_printable(job->input);
        }
    }
    if (document->scenes->len > 0) {
        publish(run, &run->messages, document, target->path, target->format, typesetter);
    }
}

void run_draw_pictures(Run *run)
{
    const Settings *settings = run->settings;
    if (!settings_want_pictures(settings)) {
        return;
    }
    GError *error = NULL;
    g_autofree char *directory = find_fonts(settings->invoked_as);
    g_autoptr(Fonts) fonts = fonts_open(directory, &error);
    if (fonts == NULL) {
        messages_take_error(&run->messages, NULL, &error);
        return;
    }
    g_autofree Typesetter **typesetters = g_new0(Typesetter *, settings->jobs);
    Workshop workshop = {run, fonts, typesetters};
    crew_run(&(Crew){.verb = settings->quiet ? NULL : "drawing",
                     .task_count = run->job_count,
                     .threads = settings->jobs,
                     .context = &workshop,
                     .work = draw_input,
                     .finished = report_input});
    for (guint i = 0; i < settings->targets->len; i++) {
        const Target *target = &g_array_index(settings->targets, Target, i);
        if (output_is_picture(target->format) && target_gathers(settings, target)) {
            draw_gathered(run, target, typesetter_for(&workshop, 0));
        }
    }
    for (unsigned i = 0; i < settings->jobs; i++) {
        g_clear_pointer(&typesetters[i], typesetter_free);
    }
}
