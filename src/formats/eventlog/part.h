/* The parts of an eventlog. Each is a run of whole blocks, since an event means nothing without its
 * block's capability and times. */
#pragma once

#include "formats/eventlog/reader.h"
#include "formats/parts/parts.h"

/* As parts_new. The sieve must outlast them. */
Parts *eventlog_parts_new(const Source *source, const Sieve *sieve);

/* Gives the batch to the reader's decoder, and moves the reader past what was taken. The reader
 * must just have entered the block with which the batch begins. */
void eventlog_merge(Reader *reader, Batch *batch, const Builder *builder);
