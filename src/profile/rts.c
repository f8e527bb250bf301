#include "profile/rts.h"

#include "profile/command.h"

#include <string.h>

enum { DEFAULT_LABEL_LENGTH = 25, KIB = 1024, MIB = 1024 * KIB, BLOCK = 4 * KIB };
/* From this size of -A on, the runtime pools the capabilities' nurseries and deals them out in
 * chunks. No option turns that off. */
enum { LEAST_POOLED_AREA = 16 * MIB, NURSERY_CHUNK = 4 * MIB };

static const double DEFAULT_IDLE_DELAY = 0.3;

GPtrArray *rts_options(const char *command)
{
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = g_strsplit(text_or(command, ""), " ", -1);
    CommandReader reader = READING_ARGUMENTS;
    for (char **word = words; *word != NULL; word++) {
        if (command_read_word(&reader, *word) == WORD_FLAG) {
            g_ptr_array_add(kept, g_strdup(*word));
        }
    }
    return kept;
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

char *rts_number_option(const char *command, const char *prefix)
{
    g_autoptr(GPtrArray) options = rts_options(command);
    for (guint i = options->len; i-- > 0;) {
        const char *option = options->pdata[i];
        if (g_str_has_prefix(option, prefix) &&
            strspn(option + strlen(prefix), "0123456789.") > 0) {
            return g_strdup(option);
        }
    }
    return NULL;
}

Breakdown rts_breakdown(const char *command)
{
    g_autoptr(GPtrArray) words = rts_options(command);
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
    g_autoptr(GPtrArray) words = rts_options(command);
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

/* --RTS is kept, since the words after it may look like the runtime's. */
char *rts_program_arguments(const char *command)
{
    g_auto(GStrv) words = g_strsplit(text_or(command, ""), " ", -1);
    GString *arguments = g_string_new(NULL);
    CommandReader reader = READING_ARGUMENTS;
    for (size_t i = 1; words[0] != NULL && words[i] != NULL; i++) {
        const bool kept =
            command_read_word(&reader, words[i]) == WORD_ARGUMENT || g_str_equal(words[i], "--RTS");
        if (kept && g_str_equal(words[i], CONCEALED)) {
            text_join(arguments, " ",
                      g_str_has_suffix(arguments->str, CONCEALED) ? NULL : CONCEALED);
        } else if (kept && text_present(words[i])) {
            g_autofree char *quoted = text_for_shell(words[i]);
            text_join(arguments, " ", quoted);
        }
    }
    return g_string_free(arguments, FALSE);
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

bool rts_is_profiled(const Origin *origin)
{
    return origin->profiling_build ||
           (origin->breakdown >= BREAKDOWN_COST_CENTRE && origin->breakdown <= BREAKDOWN_BIOGRAPHY);
}

bool rts_census_counts_stacks(const Origin *origin)
{
    g_autofree char *asked = rts_option(origin->command, "-xt");
    return origin->breakdown != BREAKDOWN_RETAINER &&
           (asked != NULL || rts_has(origin, 9, 2) == KNOWN_TRUE ||
            (origin->breakdown == BREAKDOWN_CLOSURE_TYPE && !origin->profiling_build));
}

bool rts_asks_for_nonmoving(const char *command)
{
    g_autoptr(GPtrArray) options = rts_options(command);
    bool asks = false;
    for (guint i = 0; i < options->len; i++) {
        const char *option = options->pdata[i];
        asks |= g_str_equal(option, "--nonmoving-gc") || g_str_equal(option, "-xn");
        asks &= !g_str_equal(option, "--copying-gc");
    }
    return asks;
}

/* Only the threaded runtime collects when idle. */
double rts_idle_delay(const Origin *origin)
{
    g_autofree char *option = rts_number_option(origin->command, "-I");
    if (!origin->threaded) {
        return 0;
    }
    return option != NULL ? g_ascii_strtod(option + strlen("-I"), NULL) : DEFAULT_IDLE_DELAY;
}

/* --eventlog-flush-interval stops a runtime before GHC 9.2 from starting, and corrupts the log of a
 * non-threaded one. */
bool rts_can_flush(const Origin *origin)
{
    return origin->threaded && !origin->before_9_2;
}

uint64_t rts_size_option(const GPtrArray *options, const char *prefix)
{
    uint64_t bytes = 0;
    for (guint i = 0; i < options->len; i++) {
        if (g_str_has_prefix(options->pdata[i], prefix)) {
            parse_size((const char *)options->pdata[i] + strlen(prefix), &bytes);
        }
    }
    return bytes;
}

/* With a pooled nursery, a busy thread uses every chunk but the one that each other capability
 * holds. */
uint64_t rts_pace(const Origin *origin, const ProcessFacts *process)
{
    if (!origin->paced) {
        return 0;
    }
    g_autoptr(GPtrArray) options = rts_options(origin->command);
    const uint64_t area =
        process->allocation_area > 0 ? process->allocation_area : rts_size_option(options, "-A");
    const bool pooled =
        area >= LEAST_POOLED_AREA || rts_size_option(options, "-n") == NURSERY_CHUNK;
    if (!pooled || area < NURSERY_CHUNK || process->capabilities < 2) {
        return area;
    }
    const uint64_t chunks = area * process->capabilities / NURSERY_CHUNK;
    return (chunks - (process->capabilities - 1)) * NURSERY_CHUNK;
}

static void add_size_flag(GPtrArray *flags, const char *name, uint64_t bytes)
{
    const bool whole = bytes % MIB == 0;
    g_ptr_array_add(flags, g_strdup_printf("%s%" G_GUINT64_FORMAT "%c", name,
                                           bytes / (whole ? MIB : KIB), whole ? 'm' : 'k'));
}

/* -AL sets the allowance for large objects, which otherwise is -A times the capabilities. */
void rts_add_pace_flags(uint64_t pace, uint32_t capabilities, GPtrArray *flags)
{
    g_ptr_array_add(flags, g_strdup("-i0"));
    if (capabilities > 1 && pace >= LEAST_POOLED_AREA) {
        const uint64_t pool = pace + (capabilities - 1) * (uint64_t)NURSERY_CHUNK;
        add_size_flag(flags, "-A", (pool / BLOCK + capabilities - 1) / capabilities * BLOCK);
        add_size_flag(flags, "-n", NURSERY_CHUNK);
    } else {
        add_size_flag(flags, "-A", pace);
    }
    if (capabilities > 1) {
        add_size_flag(flags, "-AL", pace);
    }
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
    if (breakdown == BREAKDOWN_ERA) {
        g_ptr_array_add(flags, g_strdup("--automatic-era-increment"));
    }
}

/* In a -l option, a minus turns off the class letter after it, and 'a' stands for all classes. */
bool rts_log_class_is_off(const char *command, char letter)
{
    g_autofree char *option = rts_option(command, "-l");
    bool off = false;
    for (const char *at = option != NULL ? option + strlen("-l") : ""; *at != '\0'; at++) {
        if (*at == letter || *at == 'a') {
            off = at[-1] == '-';
        }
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
    g_autofree char *option = rts_option(origin->command, "-l");
    if (origin->format == FORMAT_PROCESS) {
        return g_strdup("snapshots show only the heap; give the eventlog of a run with +RTS -l");
    }
    if (origin->format == FORMAT_HP) {
        return g_strdup(
            option != NULL
                ? "a .hp file has only censuses; give the eventlog that this run's +RTS -l wrote"
                : "a .hp file has only censuses; give the eventlog of a run "
                  "with +RTS -l (before GHC 9.4, link with -eventlog)");
    }
    if (rts_log_class_is_off(origin->command, letter)) {
        const bool alone = strlen(option) == strlen("-l-s") && option[3] == letter;
        return g_strdup_printf("the run's +RTS %s turned those events off; run with +RTS %s%.*s",
                               option, alone ? "-l" : option, !alone, &letter);
    }
    if (origin->state == STATE_UNFINISHED) {
        return rts_flush_advice(
            origin,
            "it is cut short before any of those events were flushed; let the program finish");
    }
    return NULL;
}
