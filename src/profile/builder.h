/* Collects what a reader finds, in file order, and turns it into a Profile.
 *
 * Passing a limit is remembered rather than returned: a reader polls builder_refused now and then,
 * and builder_finish reports it. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"
#include "profile/store/band_run.h"

typedef struct Builder Builder;

Builder *builder_new(InputFormat format);

/* Frees the builder and returns its profile; NULL, with an error, if the input was refused. */
Profile *builder_finish(Builder *builder, GError **error);

/* The profile of the whole censuses so far; NULL if that is past a limit. It borrows from the
 * builder, and lasts only until that is next changed. */
Profile *builder_snapshot(Builder *builder);

/* The profile being built, so that a reader can set its origin, flags and traces directly. */
Profile *builder_profile(Builder *builder);

void builder_refuse(Builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool builder_refused(const Builder *builder);

/* Adds a warning, and marks the profile unfinished or damaged if the warning implies that. */
void builder_warn(Builder *builder, WarningCode code, uint64_t place, const char *const *details);

/* Sets the origin's command, unless it has one, from words joined by `separator`. The program's
 * directory is dropped, as it says more about the machine than about the run. */
void builder_set_command(Builder *builder, Bytes command, char separator);

/* Bands gather in an open census until it is committed or discarded. builder_add_band returns
 * false if the census would exceed LIMIT_TOTAL, or if the label holds a NUL, which only damage
 * puts there. */
bool builder_add_band(Builder *builder, IdentityKind kind, Bytes identity, uint64_t bytes);

/* The band's number in the profile's table of censuses. */
uint32_t builder_number_band(Builder *builder, IdentityKind kind, Bytes identity);

/* What the bands of a run are looked up in, for builder_add_bands. */
const Identities *builder_identities(const Builder *builder);

/* Returns how many were added: the rest must be tried with builder_add_band. */
size_t builder_add_bands(Builder *builder, const BandRun *run);

void builder_commit_census(Builder *builder, Nanos time, Nanos written);
void builder_discard_census(Builder *builder);

/* Call this where a second run begins in the log. It warns, and returns that run's time offset. */
Nanos builder_next_run(Builder *builder);

/* Keeps the censuses in file order, for a log in which only their times are wrong. */
void builder_keep_order(Builder *builder);

/* Drops any census that took far longer to write than the rest. Call it if the log lost bytes at an
 * unknown place, which may have joined the start of one census to the end of another. */
void builder_distrust_slow_censuses(Builder *builder);

void builder_add_marker(Builder *builder, Nanos time, Bytes label, bool message);

/* Definitions may come before or after their uses. builder_define_cost_centre returns false if
 * the id already stands for another cost centre. */
bool builder_define_cost_centre(Builder *builder, uint32_t id, const Bytes texts[3], bool caf);
void builder_define_info_table(Builder *builder, uint64_t address, Bytes six_strings);
void builder_define_ticky(Builder *builder, uint64_t id, uint16_t arity, Bytes kinds, Bytes name,
                          uint64_t info_table);

/* Ticky samples gather in a group until the next one begins. If they are `cumulative`, nothing
 * marks a group, so one ends when a counter repeats. */
void builder_begin_ticks(Builder *builder, Nanos time);
void builder_add_ticks(Builder *builder, Nanos time, uint64_t id, const uint64_t ticks[TICK_COUNT],
                       bool cumulative);

void builder_add_spark(Builder *builder, Nanos time, uint16_t capability, SparkKind kind);

/* Records a rise in a sampled spark counter. Used only if builder_add_spark is never called. */
void builder_add_sampled_sparks(Builder *builder, SparkStep step);
