#include "formats/hp/hp_part.h"

#include "formats/hp/hp_line.h"

#include <string.h>

static Extent find(const void *context G_GNUC_UNUSED, const Source *source, uint64_t start,
                   uint64_t size)
{
    static const char BEGINNING[] = "\nBEGIN_SAMPLE ";
    enum { SEARCH_BYTES = 16384 };
    uint8_t bytes[SEARCH_BYTES + sizeof BEGINNING];
    const uint64_t file_end = source_plain_size(source);
    for (uint64_t at = start + size; at < file_end; at += SEARCH_BYTES) {
        const size_t count = source_read_at(source, at, bytes, sizeof bytes);
        const uint8_t *found = memmem(bytes, count, BEGINNING, strlen(BEGINNING));
        if (found != NULL) {
            return (Extent){start, at + (uint64_t)(found - bytes) + 1};
        }
    }
    return (Extent){start, MAX(file_end, start)};
}

static bool collect_usual_bands(Source *source, Batch *batch)
{
    BandLines lines;
    band_lines_parse(source_peek(source, 0), batch_identities(batch), &lines);
    const bool added = batch_add_bands(batch, source_offset(source), &lines.run);
    source_skip(source, added ? (size_t)(lines.starts[lines.run.count] - lines.starts[0]) : 0);
    return added;
}

static bool collect_band(Batch *batch, uint64_t offset, Bytes label, uint64_t value)
{
    BandRun run;
    run.kind = IDENTITY_LABEL;
    run.count = 1;
    run.total = value;
    run.unknown = label;
    run.entries[0] =
        (Entry){identities_find(batch_identities(batch), IDENTITY_LABEL, label), value};
    return batch_add_bands(batch, offset, &run);
}

/* False for a line that is too long, has no end or holds a NUL. */
static bool collect_line(Source *source, Batch *batch, bool *in_sample)
{
    enum { LONGEST_LINE = 16384 };
    const Bytes window = source_peek(source, LONGEST_LINE);
    const uint8_t *newline = memchr(window.data, '\n', MIN(window.size, (size_t)LONGEST_LINE));
    if (newline == NULL || memchr(window.data, 0, (size_t)(newline - window.data)) != NULL) {
        return false;
    }
    const Bytes line = line_trim_end((Bytes){window.data, (size_t)(newline - window.data)});
    Bytes label;
    uint64_t value = 0;
    if (*in_sample && line_split_band(line, &label, &value)) {
        if (!collect_band(batch, source_offset(source), label, value)) {
            return false;
        }
    } else {
        Bytes time;
        const bool ends =
            line_take_keyword(line, "END_SAMPLE", &time) && !line_split_band(line, &label, &value);
        batch_add_record(batch, source_offset(source), line,
                         ends ? RECORD_ENDS_CENSUS : RECORD_OTHER);
        *in_sample = *in_sample && !ends;
        if (line_take_keyword(line, "BEGIN_SAMPLE", &time)) {
            batch_begin_census(batch);
            *in_sample = true;
        }
    }
    source_skip(source, (size_t)(newline - window.data) + 1);
    return true;
}

static void decode(const void *context G_GNUC_UNUSED, Source *source, uint64_t end, Batch *batch)
{
    bool in_sample = false;
    while (source_offset(source) < end && !batch_is_full(batch) &&
           ((in_sample && collect_usual_bands(source, batch)) ||
            collect_line(source, batch, &in_sample))) {
    }
}

Parts *hp_parts_new(const Source *source)
{
    return parts_new(source, (PartFormat){find, decode, NULL});
}
