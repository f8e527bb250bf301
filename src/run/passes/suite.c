#include "run/passes/suite.h"

#include "base/limits.h"
#include "output/overview.h"
#include "run/files/source_paths.h"
#include "run/inputs/recognise.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { NAMED_MISSING = 10, SNIFF_BYTES = 8192 };

Suite suite_of(const Gates *gates, const GPtrArray *results, const Baselines *baselines,
               GPtrArray *messages)
{
    const Suite suite = {g_ptr_array_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)overview_row_free)};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++) {
        InputResult *result = results->pdata[i];
        g_ptr_array_add(suite.rows, result->row);
        g_ptr_array_add(names, (void *)result->name);
        g_ptr_array_add(names, result->base);
        g_ptr_array_add(names, result->stem);
    }
    g_autoptr(GPtrArray) missing =
        baselines != NULL ? baselines_missing(baselines, names) : g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < missing->len; i++) {
        OverviewRow *row = overview_row_new(missing->pdata[i], NULL, missing_verdict(gates));
        if (row->verdict == RUN_ERROR) {
            row->error =
                "missing: the baseline has it, but it did not run, which --strict forbids; if it "
                "is gone for good, give --accept or take it out of the baseline";
            messages_add(messages, severity_of_verdict(row->verdict), row->name, row->error);
        }
        g_ptr_array_add(suite.missing, row);
        g_ptr_array_add(suite.rows, row);
        text_join(list, ", ", i < NAMED_MISSING ? missing->pdata[i] : NULL);
    }
    if (missing->len > 0 && missing_verdict(gates) == RUN_MISSING) {
        text_join(list, " and ",
                  missing->len > NAMED_MISSING ? shown("%u more", missing->len - NAMED_MISSING).text
                                               : NULL);
        messages_warn_of(messages, WARNING_BENCHMARK_MISSING, DETAILS(list->str));
    }
    overview_sort(suite.rows);
    return suite;
}

void suite_clear(Suite *suite)
{
    g_ptr_array_unref(suite->rows);
    g_ptr_array_unref(suite->missing);
}

/* Writes an overview, or GitHub annotations if `format` is NULL. Annotations are meant as commands
 * to the runner, and escape their own text. */
static void write_rows(const RunContext *run, const OutputFormat *format, const Suite *suite,
                       const char *path, GPtrArray *messages)
{
    g_autoptr(GString) out = g_string_new(NULL);
    (format != NULL ? format->write_overview
                    : write_github_annotations)(out, suite->rows, run->plan->pictures.look.title);
    write_output(run, path, out, format, messages);
}

/* For each band that a gate blames, sets the path that its source file has in the checkout. */
static void locate_guilty(const char *checkout, const Suite *suite)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < suite->rows->len; i++) {
        const OverviewRow *row = suite->rows->pdata[i];
        for (guint at = 0; at < row->gates->len; at++) {
            Band *guilty = &g_array_index(row->gates, Verdict, at).guilty;
            g_autofree char *file = band_place(guilty);
            char *line = file != NULL ? strrchr(file, ':') : NULL;
            if (line == NULL) {
                continue;
            }
            *line++ = '\0';
            if (!g_hash_table_contains(found, file)) {
                g_hash_table_insert(found, g_strdup(file), source_path_in(checkout, file));
            }
            guilty->field[FIELD_OWN_PLACE] = text_keep_printf(
                row->text, "%s:%s", (const char *)g_hash_table_lookup(found, file), line);
        }
    }
}

void suite_write(const RunContext *run, const Suite *suite, GPtrArray *messages)
{
    for (guint i = 0; i < run->plan->outputs.overviews->len; i++) {
        const Target *target = target_at(run->plan->outputs.overviews, i);
        if (target->format->write_overview != NULL && run_writes(run, target)) {
            write_rows(run, target->format, suite, target->path, messages);
        }
    }
    if (run->plan->outputs.annotate && run->stage == STAGE_FINAL) {
        locate_guilty(run->plan->outputs.checkout, suite);
        write_rows(run, NULL, suite, "-", messages);
    }
}

/* The file is not decompressed here, since lines cannot be appended to a compressed history. */
bool check_history(const JudgingPlan *judging, GPtrArray *messages)
{
    const int descriptor =
        judging->history_file != NULL ? open(judging->history_file, O_RDONLY | O_NONBLOCK) : -1;
    if (descriptor < 0) {
        return true;
    }
    uint8_t start[SNIFF_BYTES];
    const ssize_t size = pread(descriptor, start, sizeof start, 0);
    close(descriptor);
    if (size > 1 && recognise_bytes((Bytes){start, (size_t)size}) != FILE_HISTORY) {
        messages_add(messages, SEVERITY_FAILURE, judging->history_file,
                     "it is not an uncompressed history file, so nothing was added to it; give "
                     "--history a file of its own");
        return false;
    }
    return true;
}

void add_to_history(const JudgingPlan *judging, const GPtrArray *results, GPtrArray *messages)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < results->len; i++) {
        g_string_append(lines, ((const InputResult *)results->pdata[i])->history_line->str);
    }
    GError *error = NULL;
    if (lines->len > 0 &&
        !files_append_lines(judging->history_file, lines, LIMIT_SIDE_FILE_BYTES, &error)) {
        messages_take_error(messages, judging->history_file, &error);
    }
}
