#include "run/inputs/resident_file.h"

#include "formats/hp/hp_line.h"
#include "formats/resident/resident.h"
#include "input/source.h"
#include "process/sampler.h"
#include "run/inputs/names.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { TAIL_BYTES = 64 };

struct Recorder {
    Sampler *sampler;
    int file;
    char *hp_file;
    _Atomic double hp_seconds;
    uint64_t peak;
};

static char *resident_path_for(const char *log)
{
    g_autofree char *stem = names_stem(log);
    return g_strdup_printf("%.*s%s%s", (int)bytes_directory_length(bytes_of(log)), log, stem,
                           RESIDENT_ENDING);
}

/* Sets recorder->hp_seconds from the .hp file's last END_SAMPLE line. The runtime writes each
 * census whole, so the file nearly always ends in one. */
static void note_newest_census(Recorder *recorder)
{
    const int file = open(recorder->hp_file, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    char tail[TAIL_BYTES + 1] = "";
    const off_t size = lseek(file, 0, SEEK_END);
    const ssize_t count = pread(file, tail, TAIL_BYTES, MAX(size - TAIL_BYTES, 0));
    close(file);
    const char *line = count > 0 && tail[count - 1] == '\n' ? g_strrstr(tail, "END_SAMPLE ") : NULL;
    Nanos time = 0;
    if (line != NULL &&
        line_parse_time(line_trim_end((Bytes){(const uint8_t *)line + strlen("END_SAMPLE "),
                                              strcspn(line, "\n") - strlen("END_SAMPLE ")}),
                        &time)) {
        recorder->hp_seconds = (double)time / NANOS_PER_SECOND;
    }
}

/* Write errors are ignored: losing samples to a full disk is no reason to stop the program. */
static void append(const Recorder *recorder, const GString *text)
{
    G_GNUC_UNUSED const ssize_t written = write(recorder->file, text->str, text->len);
}

static void record(void *context, ResidentSample sample)
{
    Recorder *recorder = context;
    if (recorder->hp_file != NULL) {
        note_newest_census(recorder);
    }
    recorder->peak = MAX(recorder->peak, sample.anonymous);
    g_autoptr(GString) line = g_string_new(NULL);
    resident_append_sample(line, sample.seconds, sample.anonymous, sample.mapped,
                           recorder->hp_seconds);
    append(recorder, line);
}

static int open_samples(const char *path, ResidentHeader header, bool *fresh, GError **error)
{
    g_autoptr(GString) old =
        g_file_test(path, G_FILE_TEST_EXISTS) ? source_read_file(path, NULL) : g_string_new(NULL);
    if (old == NULL || (old->len > 0 && !resident_recognise(bytes_in(old)))) {
        error_set(error, ERROR_OUTPUT,
                  "%s is not a file of resident sizes, and is not replaced; move it", path);
        return -1;
    }
    *fresh = !resident_is_of(bytes_in(old), header);
    const int file =
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (*fresh ? O_TRUNC : 0), 0666);
    if (file < 0) {
        error_set(error, ERROR_OUTPUT, "cannot write %s: %s; the samples are kept beside the log",
                  path, g_strerror(errno));
    }
    return file;
}

Recorder *recorder_start(uint32_t pid, const char *log, const char *hp_file, GError **error)
{
    g_autoptr(Sampler) sampler = sampler_open(pid, error);
    if (sampler == NULL) {
        return NULL;
    }
    const ResidentHeader header = {pid, sampler_started(sampler)};
    g_autofree char *path = resident_path_for(log);
    bool fresh = true;
    const int file = open_samples(path, header, &fresh, error);
    if (file < 0) {
        return NULL;
    }
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){g_steal_pointer(&sampler), file, g_strdup(hp_file),
                           .hp_seconds = hp_file != NULL ? 0 : (double)NAN};
    g_autoptr(GString) text = g_string_new(NULL);
    if (fresh) {
        resident_append_header(text, header);
    }
    append(recorder, text);
    sampler_start(recorder->sampler, record, recorder);
    return recorder;
}

bool recorder_process_ended(const Recorder *recorder)
{
    return sampler_ended(recorder->sampler);
}

double recorder_census_time(const Recorder *recorder)
{
    return recorder->hp_seconds;
}

uint64_t recorder_finish(Recorder *recorder, LaunchFacts launch)
{
    sampler_free(recorder->sampler);
    const uint64_t peak = recorder->peak;
    g_autoptr(GString) ending = g_string_new(NULL);
    resident_append_ending(ending, launch);
    append(recorder, ending);
    close(recorder->file);
    g_free(recorder->hp_file);
    g_free(recorder);
    return peak;
}

void resident_load(Profile *profile, const char *log)
{
    g_autofree char *path = resident_path_for(log);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = !g_str_equal(log, "-") && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? source_read_file(path, &error)
                                  : NULL;
    if (text != NULL) {
        resident_attach(profile, bytes_in(text), path);
    } else if (error != NULL) {
        profile->resident_cut = true;
        warnings_add(profile->warnings, WARNING_RESIDENT_UNUSED, NULL, 0,
                     DETAILS(path, error->message));
    }
}
