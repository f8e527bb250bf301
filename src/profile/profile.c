#include "profile/profile.h"

#include "profile/command.h"

Profile *profile_new(InputFormat format)
{
    Profile *profile = g_new0(Profile, 1);
    profile->origin.format = format;
    profile->warnings = warnings_new();
    profile->censuses = samples_new();
    profile->bands = g_array_new(FALSE, TRUE, sizeof(Band));
    profile->markers = g_array_new(FALSE, FALSE, sizeof(Marker));
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        profile->ticks[tick] = samples_new();
    }
    profile->ticky_counters = g_array_new(FALSE, TRUE, sizeof(TickyCounter));
    profile->sparks = g_array_new(FALSE, FALSE, sizeof(SparkStep));
    profile->text = g_string_chunk_new(16384);
    profile->marker_text = g_string_chunk_new(1024);
    profile->late_collections = g_array_new(FALSE, FALSE, sizeof(LateCollection));
    profile->owned = g_ptr_array_new_with_free_func(g_free);
    return profile;
}

static void replace_samples(Samples **samples, Samples *original)
{
    samples_free(*samples);
    *samples = samples_copy(original);
}

Profile *profile_copy(Profile *profile)
{
    Profile *copy = profile_new(profile->origin.format);
    copy->origin = profile->origin;
    copy->forgotten = profile->forgotten;
    copy->end = profile->end;
    copy->being_written = true;
    copy->holders = profile->holders != NULL ? holders_copy(profile->holders) : NULL;
    copy->holders_time = profile->holders_time;
    copy->process = profile->process;
    copy->threads = threads_copy(&profile->threads);
    for (size_t i = 0; i < MOST_GENERATIONS; i++) {
        copy->pauses[i] = pauses_copy(&profile->pauses[i]);
    }
    copy->waits = pauses_copy(&profile->waits);
    g_array_append_vals(copy->late_collections, profile->late_collections->data,
                        profile->late_collections->len);
    copy->copied = trace_copy(&profile->copied);
    copy->spark_quantum = profile->spark_quantum;
    copy->heap_profile_started =
        profile->heap_profile_started || profile->origin.format == FORMAT_HP;
    copy->census_times_false = profile->census_times_false;
    copy->census_times_jitter = profile->census_times_jitter;
    copy->ticky_defined = profile->ticky_defined;
    warnings_copy(copy->warnings, profile->warnings, NULL);
    replace_samples(&copy->censuses, profile->censuses);
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        replace_samples(&copy->ticks[tick], profile->ticks[tick]);
    }
    g_array_append_vals(copy->markers, profile->markers->data, profile->markers->len);
    g_array_append_vals(copy->sparks, profile->sparks->data, profile->sparks->len);
    copy->collections = trace_copy(&profile->collections);
    copy->gc_done = trace_copy(&profile->gc_done);
    copy->allocations = trace_copy(&profile->allocations);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        copy->gauges[gauge] = trace_copy(&profile->gauges[gauge]);
    }
    return copy;
}

void profile_free(Profile *profile)
{
    g_ptr_array_unref(profile->warnings);
    holders_free(profile->holders);
    samples_free(profile->censuses);
    g_array_unref(profile->bands);
    g_array_unref(profile->markers);
    trace_clear(&profile->collections);
    trace_clear(&profile->gc_done);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        trace_clear(&profile->gauges[gauge]);
    }
    trace_clear(&profile->allocations);
    trace_clear(&profile->mapped);
    trace_clear(&profile->copied);
    pauses_clear(&profile->waits);
    g_array_unref(profile->late_collections);
    threads_clear(&profile->threads);
    for (size_t i = 0; i < MOST_GENERATIONS; i++) {
        pauses_clear(&profile->pauses[i]);
    }
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        samples_free(profile->ticks[tick]);
    }
    g_array_unref(profile->ticky_counters);
    g_array_unref(profile->sparks);
    g_string_chunk_free(profile->text);
    g_string_chunk_free(profile->marker_text);
    g_ptr_array_unref(profile->owned);
    g_free(profile);
}

const char *input_format_name(InputFormat format)
{
    static const char *const NAMES[INPUT_FORMAT_COUNT] = {
        [FORMAT_EVENTLOG] = "eventlog", [FORMAT_HP] = "hp", [FORMAT_PROCESS] = "process"};
    return NAMES[format];
}

Origin origin_keep(GStringChunk *pool, Origin origin)
{
    const char **const texts[] = {&origin.program,   &origin.command,       &origin.ghc,
                                  &origin.date,      &origin.rts_filter,    &origin.value_unit,
                                  &origin.time_unit, &origin.other_runtime, &origin.whole_command};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = text_keep(pool, *texts[i]);
    }
    return origin;
}

void origin_set_command(Origin *origin, GStringChunk *pool, const char *const *words)
{
    g_autofree char *whole = g_strjoinv(" ", (char **)words);
    g_autofree char *concealed = command_concealed(words, origin->format == FORMAT_HP);
    origin->program = text_keep_bytes(pool, bytes_of(text_or(words[0], "")));
    origin->command = text_keep_bytes(pool, bytes_of(concealed));
    origin->whole_command = text_keep_bytes(pool, bytes_of(whole));
}

const char *origin_command(const Origin *origin)
{
    return origin->shows_arguments ? origin->whole_command : origin->command;
}

void origin_set_launch(Origin *origin, LaunchFacts launch)
{
    origin->launch = launch;
    if (launch.pace > 0) {
        origin->paced = true;
        origin->pace = launch.pace;
    }
}

const char *const FINISH_NAMES[FINISH_COUNT + 1] = {
    "unknown", "finished", "time-limit", "interrupted", "failed", "disk-full", NULL};

const GaugeNames GAUGE_NAMES[GAUGE_COUNT] = {
    [GAUGE_LIVE] = {"live", "live bytes", "reachable at the last major GC"},
    [GAUGE_BLOCKS] = {"blocks", "blocks in use", "live data, garbage and the nursery"},
    [GAUGE_HEAP] = {"heap", "heap size", "held from the operating system"},
    [GAUGE_RESIDENT] = {"resident", "resident", "in RAM, less mapped files"},
};
