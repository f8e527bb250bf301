/* Names the bands that a log identifies by a string, whose meaning depends on the breakdown. */
#pragma once

#include "profile/names/definitions.h"

/* Sets every field but the key. `logged` must outlive the band. */
Band label_name(GStringChunk *pool, const char *logged, Breakdown breakdown,
                Definitions *definitions);

/* Names an -hi band after its info table. It keeps the strings of `table`. */
void label_name_from_table(GStringChunk *pool, Band *band, const Provenance *table);

/* GHC numbers retainer sets anew at each census, so only their names tell them apart. This gives
 * all the bands of one set the same key. `length` is that to which GHC cut their labels. */
void label_key_retainers(GStringChunk *pool, Band *const *bands, size_t count, size_t length);

/* Gives each retainer set the source location of one of its retainers that the log defines,
 * preferring one in the program's own code. */
void label_locate_retainers(GStringChunk *pool, Band *const *bands, size_t count,
                            const Definitions *definitions);

/* Guesses the breakdown from the shapes of the labels, for a log that does not state it. */
Breakdown label_guess_breakdown(const char *const *labels, size_t count);

/* The bands of a biography, in the order of an object's life, ending in NULL. */
extern const char *const BIOGRAPHY_STAGES[];
