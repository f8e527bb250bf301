#include "profile/builder.h"

#include "base/limits.h"
#include "profile/names/naming.h"
#include "profile/rts.h"
#include "profile/sparks.h"
#include "profile/ticky.h"

#include <stdarg.h>
#include <string.h>

struct Builder {
    Profile *profile;
    Identities *identities;
    uint32_t checked_identities;
    GHashTable *garbled_bands; /* those whose label holds a NUL; NULL while there is none */
    Definitions *definitions;
    TickyLog *ticky;
    GArray *sampled_sparks;
    Nanos sampled_quantum;
    size_t text_bytes;
    bool several_runs, in_true_order, distrust_slow_censuses;
    GError *refusal;
};

Builder *builder_new(InputFormat format)
{
    Builder *builder = g_new0(Builder, 1);
    builder->profile = profile_new(format);
    builder->identities = identities_new();
    builder->definitions = definitions_new(builder->profile);
    builder->ticky = ticky_log_new(builder->profile);
    builder->sampled_sparks = g_array_new(FALSE, FALSE, sizeof(SparkStep));
    return builder;
}

Profile *builder_profile(Builder *builder)
{
    return builder->profile;
}

void builder_refuse(Builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (builder->refusal == NULL) {
        builder->refusal = g_error_new_valist(error_domain(), ERROR_INPUT, format, arguments);
    }
    va_end(arguments);
}

bool builder_refused(const Builder *builder)
{
    return builder->refusal != NULL;
}

static bool within(Builder *builder, size_t count, size_t limit, const char *what,
                   const char *remedy)
{
    if (count > limit) {
        builder_refuse(builder, "it has more than the limit of %s %s; %s", show_count(limit).text,
                       what, remedy);
    }
    return count <= limit;
}

static bool names_fit(Builder *builder, size_t bytes)
{
    return within(builder, bytes, LIMIT_NAME_BYTES, "bytes of names",
                  "profile a smaller part of the program");
}

static bool room_for_text(Builder *builder, size_t bytes)
{
    return names_fit(builder, builder->text_bytes += bytes);
}

/* Checks the limits after a definition with `bytes` of text has been added. */
static void count_definition(Builder *builder, size_t bytes)
{
    room_for_text(builder, bytes);
    within(builder, definitions_count(builder->definitions), LIMIT_DEFINITIONS, "definitions",
           "build fewer modules with profiling information");
}

void builder_warn(Builder *builder, WarningCode code, uint64_t place, const char *const *details)
{
    Profile *profile = builder->profile;
    warnings_add(profile->warnings, code, NULL, place, details);
    const Warning *worst = warnings_worst(profile->warnings);
    profile->origin.state = worst != NULL ? warning_state(worst) : STATE_COMPLETE;
}

void builder_set_command(Builder *builder, Bytes command, char separator)
{
    Profile *profile = builder->profile;
    if (profile->origin.command != NULL) {
        return;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (size_t start = 0, end = 0; start < command.size; start = ++end) {
        while (end < command.size && command.data[end] != (uint8_t)separator) {
            end++;
        }
        if (start == 0) {
            start = bytes_directory_length((Bytes){command.data, end});
        }
        g_ptr_array_add(words, g_strndup((const char *)command.data + start, end - start));
    }
    g_ptr_array_add(words, NULL);
    origin_set_command(&profile->origin, profile->text, (const char *const *)words->pdata);
    profile->origin.nonmoving |= rts_asks_for_nonmoving(profile->origin.command);
}

__attribute__((noinline)) static void check_new_band(Builder *builder, IdentityKind kind,
                                                     Bytes identity)
{
    if (kind == IDENTITY_LABEL && memchr(identity.data, 0, identity.size) != NULL) {
        if (builder->garbled_bands == NULL) {
            builder->garbled_bands = g_hash_table_new(NULL, NULL);
        }
        g_hash_table_add(builder->garbled_bands, GUINT_TO_POINTER(builder->checked_identities));
    }
    within(builder, ++builder->checked_identities, LIMIT_BANDS, "bands",
           "use a coarser breakdown, such as -hm");
    within(builder, identity.size, LIMIT_LABEL_BYTES, "bytes in a band's name", "lower +RTS -L");
    room_for_text(builder, identity.size);
}

uint32_t builder_number_band(Builder *builder, IdentityKind kind, Bytes identity)
{
    const uint32_t band = identities_number(builder->identities, kind, identity);
    if (band == builder->checked_identities) {
        check_new_band(builder, kind, identity);
    }
    return band;
}

bool builder_add_band(Builder *builder, IdentityKind kind, Bytes identity, uint64_t bytes)
{
    const uint32_t band = builder_number_band(builder, kind, identity);
    const bool garbled = builder->garbled_bands != NULL &&
                         g_hash_table_contains(builder->garbled_bands, GUINT_TO_POINTER(band));
    return !garbled && samples_add(builder->profile->censuses, band, bytes);
}

const Identities *builder_identities(const Builder *builder)
{
    return builder->identities;
}

size_t builder_add_bands(Builder *builder, const BandRun *run)
{
    Samples *censuses = builder->profile->censuses;
    if (builder->garbled_bands != NULL || !samples_has_room(censuses, run->total)) {
        return 0;
    }
    const size_t known = run->count - run_ends_unknown(run);
    samples_add_all(censuses, run->entries, known,
                    run->total - (known < run->count ? run->entries[known].value : 0));
    return known + (known < run->count &&
                    builder_add_band(builder, run->kind, run->unknown, run->entries[known].value));
}

void builder_commit_census(Builder *builder, Nanos time, Nanos written)
{
    Profile *profile = builder->profile;
    samples_commit_row(profile->censuses, time, written);
    profile->end = MAX(profile->end, time);
    within(builder, samples_row_count(profile->censuses), LIMIT_CENSUSES, "censuses",
           "take fewer, with a longer +RTS -i");
}

void builder_discard_census(Builder *builder)
{
    samples_discard_row(builder->profile->censuses);
}

Nanos builder_next_run(Builder *builder)
{
    if (!builder->several_runs) {
        builder_warn(builder, WARNING_SEVERAL_RUNS, 0, NULL);
    }
    builder->several_runs = true;
    return builder->profile->end;
}

void builder_keep_order(Builder *builder)
{
    builder->in_true_order = true;
}

void builder_distrust_slow_censuses(Builder *builder)
{
    builder->distrust_slow_censuses = true;
}

void builder_add_marker(Builder *builder, Nanos time, Bytes label, bool message)
{
    GArray *markers = builder->profile->markers;
    if ((builder->profile->forgotten.until > 0 || room_for_text(builder, label.size)) &&
        within(builder, markers->len + 1, LIMIT_MARKERS, "markers", "give --no-markers")) {
        const Marker marker = {time, text_keep_bytes(builder->profile->marker_text, label),
                               message};
        g_array_append_val(markers, marker);
    }
}

bool builder_define_cost_centre(Builder *builder, uint32_t id, const Bytes texts[3], bool caf)
{
    const bool added = definitions_add_cost_centre(builder->definitions, id, texts, caf);
    count_definition(builder, texts[0].size + texts[1].size + texts[2].size);
    return added;
}

void builder_define_info_table(Builder *builder, uint64_t address, Bytes six_strings)
{

    builder->profile->origin.names_info_tables = true;
    definitions_add_info_table(builder->definitions, address, six_strings);
    count_definition(builder, six_strings.size);
}

static void check_ticky(Builder *builder)
{
    within(builder, ticky_log_counter_count(builder->ticky), LIMIT_BANDS, "ticky counters",
           "build fewer modules with -ticky");
    within(builder, samples_row_count(builder->profile->ticks[0]), LIMIT_CENSUSES, "ticky samples",
           "take fewer, with a longer +RTS -i");
}

void builder_define_ticky(Builder *builder, uint64_t id, uint16_t arity, Bytes kinds, Bytes name,
                          uint64_t info_table)
{
    room_for_text(builder, kinds.size + name.size);
    ticky_log_define(builder->ticky, id, arity, kinds, name, info_table);
    check_ticky(builder);
}

void builder_begin_ticks(Builder *builder, Nanos time)
{
    ticky_log_begin_group(builder->ticky, time);
    check_ticky(builder);
}

void builder_add_ticks(Builder *builder, Nanos time, uint64_t id, const uint64_t ticks[TICK_COUNT],
                       bool cumulative)
{
    if (!ticky_log_add(builder->ticky, time, id, ticks, cumulative)) {
        builder_refuse(builder, "its ticky counters pass the limit of 2^60; the log is corrupt");
    }
    check_ticky(builder);
}

void builder_add_spark(Builder *builder, Nanos time, uint16_t capability, SparkKind kind)
{
    sparks_add(builder->profile->sparks, &builder->profile->spark_quantum,
               (SparkStep){time, 1, capability, kind});
}

void builder_add_sampled_sparks(Builder *builder, SparkStep step)
{
    sparks_add(builder->sampled_sparks, &builder->sampled_quantum, step);
}

static void drop_slow_censuses(Samples *censuses)
{
    const Nanos least = 200 * UINT64_C(1000); /* no census follows another sooner than this */
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(Nanos));
    for (size_t i = 0; i < samples_row_count(censuses); i++) {
        const Nanos length = samples_rows(censuses)[i].written - samples_rows(censuses)[i].time;
        g_array_append_val(lengths, length);
    }
    if (lengths->len > 1) {
        g_array_sort(lengths, compare_by_time);
        samples_drop_slower(censuses,
                            least + 20 * g_array_index(lengths, Nanos, (lengths->len - 1) / 2));
    }
}

/* Sorts the censuses by time, or numbers them in file order if their times are useless. */
static void order_censuses(Builder *builder)
{
    Profile *profile = builder->profile;
    const size_t count = samples_row_count(profile->censuses);
    const Row *rows = samples_rows(profile->censuses);
    size_t alike = 1;
    while (alike < count && rows[alike].time == rows[0].time) {
        alike++;
    }
    if (count > 1 && (alike == count || builder->in_true_order)) {
        builder_warn(builder, alike == count ? WARNING_ONE_TIME : WARNING_TIME_BACKWARDS_COUNTED, 0,
                     NULL);
        samples_count_rows(profile->censuses);
        profile->census_times_false = true;
    }
    profile->censuses_reordered = samples_finish(profile->censuses);
    if (profile->censuses_reordered) {
        builder_warn(builder, WARNING_TIME_BACKWARDS, 0, NULL);
    }
    if (builder->distrust_slow_censuses) {
        drop_slow_censuses(profile->censuses);
    }
}

/* Adds the command line's filters to the log's. An eventlog never lists -hT, -hi or -he ones. */
static void find_filters(Profile *profile)
{
    g_autofree char *asked = rts_filters(profile->origin.command);
    g_auto(GStrv) filters = g_strsplit(asked, " ", -1);
    g_autoptr(GString) all = g_string_new(profile->origin.rts_filter);
    for (char **filter = filters; *filter != NULL; filter++) {
        const bool listed =
            profile->origin.rts_filter != NULL && strchr("Tie", (*filter)[2]) == NULL;
        text_join(all, " ", listed ? NULL : *filter);
    }
    profile->origin.rts_filter = text_keep(profile->text, text_or(all->str, NULL));
}

static void finish_timelines(Builder *builder)
{
    Profile *profile = builder->profile;
    order_censuses(builder);
    g_array_sort(profile->markers, compare_by_time);
    profile->sparks_exact = profile->sparks->len > 0;
    if (!profile->sparks_exact) {
        g_array_unref(profile->sparks);
        profile->sparks = g_array_ref(builder->sampled_sparks);
        profile->spark_quantum = builder->sampled_quantum;
    }
    g_array_sort(profile->sparks, compare_by_time);
}

/* A stream that begins in mid-run lacks what the runtime logged at its start. */
static void warn_of_missing_names(Builder *builder)
{
    const Profile *profile = builder->profile;
    const size_t missing = definitions_missing(builder->definitions);
    if (missing > 0) {
        builder_warn(builder, WARNING_NAMES_MISSING, 0,
                     DETAILS(show_counted(missing, "cost centre", "cost centres").text));
    } else if (!profile->heap_profile_started &&
               profile->origin.breakdown == BREAKDOWN_INFO_TABLE &&
               !profile->origin.names_info_tables) {
        builder_warn(builder, WARNING_NAMES_MISSING, 0, DETAILS("the info tables"));
    }
}

static void complete(Builder *builder)
{
    find_filters(builder->profile);
    builder->profile->origin.pace = rts_pace(&builder->profile->origin, &builder->profile->process);
    finish_timelines(builder);
    ticky_log_name(builder->ticky, builder->profile, builder->definitions);
    /* A stack's name spells out its frames, and so can be far longer than what was read. */
    names_fit(builder,
              naming_name_bands(builder->profile, builder->identities, builder->definitions));
    warn_of_missing_names(builder);
}

Profile *builder_snapshot(Builder *builder)
{
    Builder copy = *builder;
    copy.profile = profile_copy(builder->profile);
    copy.sampled_sparks = g_array_copy(builder->sampled_sparks);
    copy.refusal = NULL;
    definitions_serve(builder->definitions, copy.profile);
    complete(&copy);
    definitions_serve(builder->definitions, builder->profile);
    g_array_unref(copy.sampled_sparks);
    if (builder_refused(&copy)) {
        g_error_free(copy.refusal);
        g_clear_pointer(&copy.profile, profile_free);
    }
    return copy.profile;
}

Profile *builder_finish(Builder *builder, GError **error)
{
    Profile *profile = builder->profile;
    if (!builder_refused(builder)) {
        ticky_log_close(builder->ticky);
        complete(builder);
    }
    if (builder_refused(builder)) {
        g_propagate_error(error, builder->refusal);
        g_clear_pointer(&profile, profile_free);
    }
    g_clear_pointer(&builder->garbled_bands, g_hash_table_unref);
    identities_free(builder->identities);
    definitions_free(builder->definitions);
    ticky_log_free(builder->ticky);
    g_array_unref(builder->sampled_sparks);
    g_free(builder);
    return profile;
}
