#include "profile/rts.h"

#include <string.h>

enum { DEFAULT_LABEL_LENGTH = 25 };

/* Of char *: the words between +RTS and -RTS, or else all the others. */
static GPtrArray *words_of(const char *command, bool for_runtime)
{
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = g_strsplit(text_or(command, ""), " ", -1);
    bool inside = false;
    for (char **word = words; *word != NULL; word++) {
        if (g_str_equal(*word, "+RTS") || g_str_equal(*word, "-RTS")) {
            inside = **word == '+';
        } else if (inside == for_runtime) {
            g_ptr_array_add(kept, g_strdup(*word));
        }
    }
    return kept;
}

GPtrArray *rts_options(const char *command)
{
    return words_of(command, true);
}

const char *rts_last_option(const GPtrArray *options, const char *prefix)
{
    for (guint i = options->len; i-- > 0;) {
        if (g_str_has_prefix(options->pdata[i], prefix)) {
            return options->pdata[i];
        }
    }
    return NULL;
}

char *rts_option(const char *command, const char *prefix)
{
    g_autoptr(GPtrArray) options = rts_options(command);
    return g_strdup(rts_last_option(options, prefix));
}

Breakdown rts_breakdown(const char *command)
{
    g_autoptr(GPtrArray) words = words_of(command, true);
    for (guint i = 0; i < words->len; i++) {
        const char *word = g_str_equal(words->pdata[i], "-hC") ? "-hc" : words->pdata[i];
        for (Breakdown kind = BREAKDOWN_COST_CENTRE; kind < BREAKDOWN_COUNT; kind++) {
            if (g_str_equal(word, breakdown_names(kind)->flag)) {
                return kind;
            }
        }
    }
    return BREAKDOWN_UNKNOWN;
}

char *rts_filters(const char *command)
{
    g_autoptr(GPtrArray) words = words_of(command, true);
    GString *filters = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (g_str_has_prefix(word, "-h") && strlen(word) > strlen("-hc")) {
            text_join(filters, " ", word);
        }
    }
    return g_string_free(filters, FALSE);
}

size_t rts_label_length(const char *command)
{
    g_autofree char *option = rts_option(command, "-L");
    const uint64_t length = option != NULL ? g_ascii_strtoull(option + strlen("-L"), NULL, 10) : 0;
    return length > 0 ? (size_t)length : DEFAULT_LABEL_LENGTH;
}

char *rts_program_call(const char *command)
{
    g_autoptr(GPtrArray) words = words_of(command, false);
    GString *call = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = text_for_shell(words->pdata[i]);
        text_join(call, " ", text_present(words->pdata[i]) ? word : NULL);
    }
    return g_string_free(call, FALSE);
}

Known rts_has(const Origin *origin, unsigned major, unsigned minor)
{
    if (origin->ghc == NULL) {
        return origin->before_9_2 && (major > 9 || (major == 9 && minor >= 2)) ? KNOWN_FALSE
                                                                               : NOT_KNOWN;
    }
    char *rest = NULL;
    const uint64_t first = g_ascii_strtoull(origin->ghc, &rest, 10);
    const uint64_t second = g_ascii_strtoull(rest + (*rest == '.'), NULL, 10);
    return first > major || (first == major && second >= minor) ? KNOWN_TRUE : KNOWN_FALSE;
}

bool rts_census_counts_stacks(const Origin *origin)
{
    g_autofree char *asked = rts_option(origin->command, "-xt");
    return origin->breakdown != BREAKDOWN_RETAINER &&
           (asked != NULL || rts_has(origin, 9, 2) == KNOWN_TRUE ||
            (origin->breakdown == BREAKDOWN_CLOSURE_TYPE && !origin->profiling_build));
}

/* The flag stops an older runtime from starting, and corrupts the log of one without threads. */
bool rts_can_flush(const Origin *origin)
{
    return origin->threaded && !origin->before_9_2;
}

uint64_t rts_pace(const Origin *origin)
{
    g_autofree char *area = rts_option(origin->command, "-A");
    uint64_t bytes = origin->pace;
    if (area != NULL) {
        parse_size(area + strlen("-A"), &bytes);
    }
    return origin->paced ? bytes : 0;
}

void rts_add_census_flags(const Origin *origin, Breakdown breakdown, GPtrArray *flags)
{
    g_ptr_array_add(flags, g_strdup(breakdown_names(breakdown)->flag));
    if (origin->profiling_build && origin->before_9_2 && breakdown != BREAKDOWN_RETAINER &&
        breakdown != BREAKDOWN_BIOGRAPHY) {
        g_ptr_array_add(flags, g_strdup("-xt"));
    }
    if (breakdown == BREAKDOWN_COST_CENTRE || breakdown == BREAKDOWN_RETAINER) {
        g_ptr_array_add(flags, g_strdup("-L200"));
    }
}

char *rts_log_option(const char *command)
{
    return rts_option(command, "-l");
}

/* A minus turns off the letter after it, and 'a' stands for all. */
bool rts_log_class_is_off(const char *command, char letter)
{
    g_autofree char *option = rts_log_option(command);
    bool off = false;
    for (const char *at = option != NULL ? option + strlen("-l") : ""; *at != '\0'; at++) {
        off = *at == letter || *at == 'a' ? at[-1] == '-' : off;
    }
    return off;
}

char *rts_flush_advice(const Origin *origin, const char *first)
{
    return g_strconcat(first,
                       rts_can_flush(origin)
                           ? ", or run with +RTS --eventlog-flush-interval=1"
                           : ", or stop the program with SIGINT, which leaves a whole log",
                       NULL);
}

char *rts_why_not_logged(const Origin *origin, char letter)
{
    g_autofree char *option = rts_log_option(origin->command);
    if (origin->format == FORMAT_HP) {
        return g_strdup(
            option != NULL
                ? "a .hp file has only censuses; give the eventlog that this run's +RTS -l wrote"
                : "a .hp file has only censuses; give the eventlog of a run "
                  "with +RTS -l (before GHC 9.4, link with -eventlog)");
    }
    if (rts_log_class_is_off(origin->command, letter)) {
        const bool alone = strlen(option) == strlen("-l-s") && option[3] == letter;
        return g_strdup_printf("its %s turned those events off; run with +RTS %s%.*s", option,
                               alone ? "-l" : option, !alone, &letter);
    }
    if (origin->state == STATE_UNFINISHED) {
        return rts_flush_advice(origin,
                                "it is cut short before any were flushed; let the program finish");
    }
    return NULL;
}
