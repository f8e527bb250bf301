#include "profile/threads.h"

#include <string.h>

/* Beyond MOST_LABELS, all new labels are merged into the last one. */
enum { MOST_LABELS = 1000, LABEL_CHARACTERS = 200 };

/* Replaces each number by "#": a run of digits, or a hexadecimal word that has a digit. */
static char *without_numbers(const char *label)
{
    GString *text = g_string_new(NULL);
    for (const char *at = label; *at != '\0';) {
        const size_t hex =
            at == label || !g_ascii_isalnum(at[-1]) ? strspn(at, "0123456789abcdef") : 0;
        const bool word = hex > 0 && !g_ascii_isalnum(at[hex]) && strcspn(at, "0123456789") < hex;
        const size_t number = word ? hex : strspn(at, "0123456789");
        g_string_append_c(text, number > 0 ? '#' : *at);
        at += MAX(number, 1U);
    }
    return g_string_free(text, FALSE);
}

void threads_label(ThreadLog *log, uint32_t id, Bytes label)
{
    if (log->labels == NULL) {
        log->labels = g_ptr_array_new_with_free_func(g_free);
        log->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    }
    g_autofree char *valid = g_utf8_make_valid((const char *)label.data,
                                               (gssize)MIN(label.size, (size_t)LABEL_CHARACTERS));
    g_autofree char *merged = without_numbers(valid);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(log->numbers, merged));
    if (number == 0 && log->labels->len < MOST_LABELS) {
        char *kept = g_strdup(log->labels->len + 1 < MOST_LABELS ? merged : "(further labels)");
        g_ptr_array_add(log->labels, kept);
        g_hash_table_insert(log->numbers, kept, GUINT_TO_POINTER(log->labels->len));
    }
    trace_add(&log->labelled, id, (number > 0 ? number : log->labels->len) - 1);
}

GArray *threads_bands(const ThreadLog *log)
{
    GArray *bands = g_array_new(FALSE, FALSE, sizeof(Band));
    const Band unlabelled = band_named("(no label)", "(no label)", "name them with labelThread");
    g_array_append_val(bands, unlabelled);
    for (guint i = 0; log->labels != NULL && i < log->labels->len; i++) {
        const char *label = text_or(log->labels->pdata[i], "(empty label)");
        const Band band = band_named(label, label, NULL);
        g_array_append_val(bands, band);
    }
    return bands;
}

GHashTable *threads_by_label(const ThreadLog *log)
{
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    for (TraceCursor step = trace_start(&log->labelled); trace_next(&step);) {
        g_hash_table_insert(numbers, GUINT_TO_POINTER(step.reading.time),
                            GUINT_TO_POINTER(step.reading.value + 1));
    }
    return numbers;
}

ThreadLog threads_copy(const ThreadLog *log)
{
    ThreadLog copy = {trace_copy(&log->created), trace_copy(&log->finished),
                      trace_copy(&log->labelled), g_ptr_array_new_with_free_func(g_free), NULL};
    for (guint i = 0; log->labels != NULL && i < log->labels->len; i++) {
        g_ptr_array_add(copy.labels, g_strdup(log->labels->pdata[i]));
    }
    return copy;
}

void threads_clear(ThreadLog *log)
{
    trace_clear(&log->created);
    trace_clear(&log->finished);
    trace_clear(&log->labelled);
    g_clear_pointer(&log->numbers, g_hash_table_unref);
    g_clear_pointer(&log->labels, g_ptr_array_unref);
}
