/* Names the bands that a log identifies by a string, whose meaning depends on the breakdown. */
#pragma once

#include "profile/names/definitions.h"

/* Sets every field but the key. `logged` must outlive the band. */
Band label_name(GStringChunk *pool, const char *logged, Breakdown breakdown,
                Definitions *definitions);

/* GHC numbers retainer sets anew at each census, so only their names tell them apart. This gives
 * all the bands of one set the same key. `length` is that to which GHC cut their labels. */
void label_key_retainers(GStringChunk *pool, Band *const *bands, size_t count, size_t length);

/* Gives each set the place of a retainer in it, if the log defines one of that name: for choice,
 * one of the program's own. */
void label_locate_retainers(GStringChunk *pool, Band *const *bands, size_t count,
                            const Definitions *definitions);

/* For a log that does not state its breakdown: the one that these labels betray, if any. */
Breakdown label_guess_breakdown(const char *const *labels, size_t count);

/* The life of a heap object in order, ending in NULL. */
extern const char *const BIOGRAPHY_STAGES[];
