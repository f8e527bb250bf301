#include "formats/hp/hp.h"

#include "formats/hp/hp_line.h"
#include "formats/hp/hp_part.h"
#include "profile/rts.h"

#include <inttypes.h>
#include <string.h>

enum { HEADER_LINES = 5 };

typedef enum { BETWEEN_SAMPLES, IN_SAMPLE, IN_SPOILT_SAMPLE } Place;

typedef struct {
    Source *source;
    Builder *builder;
    uint64_t line_number;
    bool unterminated; /* the last line read had no newline */

    Place place;
    Nanos time;
    Nanos stated_time; /* of this sample, as its line gives it */
    size_t bands_in_sample;
    uint64_t sample_line;
    uint64_t samples_seen;

    /* The times of empty samples, held back because a run's first and last are not censuses. */
    GArray *empty_times;
    Nanos latest_time;
    bool ran_backwards;
    uint64_t empty_samples; /* of this run, after its opening one */
    bool forked;            /* more than one process closed a run, if time ran backwards */
    bool opened_by_ghc;     /* it began with GHC's empty sample, so a closing one is due */
    bool ends_repeat_times;
    Nanos shift; /* places a second run after the first */

    GString *job;         /* while its closing quote is awaited */
    GString *label_start; /* -hd and -hy labels can hold a newline */
    bool labels_span_lines;
    uint64_t faults, first_fault_line;
    bool on_one_line;
} Reader;

Recognition hp_recognise(Bytes start)
{
    static const char *const KEYWORDS[] = {"JOB", "DATE", "SAMPLE_UNIT", "VALUE_UNIT",
                                           "BEGIN_SAMPLE"};
    if (bytes_begin(start, "\xEF\xBB\xBF")) {
        return RECOGNISED_SO_FAR;
    }
    start = line_without_mark(start);
    while (start.size > 0 && start.data[0] == '\n') {
        start = line_after(start, 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++) {
        Bytes rest = {0};
        if (bytes_begin(start, KEYWORDS[i]) ||
            (line_take_keyword(start, KEYWORDS[i], &rest) && rest.size == 0)) {
            return RECOGNISED_SO_FAR;
        }
        if (rest.size > 0) {
            return rest.data[0] == '"' || g_ascii_isdigit(rest.data[0]) ? RECOGNISED
                                                                        : NOT_RECOGNISED;
        }
    }
    return NOT_RECOGNISED;
}

/* The length of the line's first statement. hp2ps takes any white space between statements, so a
 * placeholder profile may have them all on its first line. */
static size_t first_statement_length(Bytes line)
{
    static const char *const KEYWORDS[] = {" DATE \"", " SAMPLE_UNIT \"", " VALUE_UNIT \"",
                                           " BEGIN_SAMPLE ", " END_SAMPLE "};
    size_t length = line.size;
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++) {
        const uint8_t *at = memmem(line.data, line.size, KEYWORDS[i], strlen(KEYWORDS[i]));
        if (at != NULL) {
            length = MIN(length, (size_t)(at - line.data));
        }
    }
    return length;
}

/* Sets *line, which is valid until the next call. False at the end of input, or on a refusal. */
static bool next_line(Reader *reader, Bytes *line)
{
    Bytes window = source_peek(reader->source, 1);
    const uint8_t *newline = memchr(window.data, '\n', window.size);
    for (size_t seen = 0;
         newline == NULL && seen < window.size && window.size <= LIMIT_LINE_BYTES;) {
        seen = window.size;
        window = source_peek(reader->source, seen + 1);
        newline = memchr(window.data + seen, '\n', window.size - seen);
    }
    const size_t size = newline != NULL ? (size_t)(newline - window.data) : window.size;
    if (window.size == 0) {
        return false;
    }
    const Bytes whole = {window.data, size};
    reader->line_number++;
    if (reader->line_number <= HEADER_LINES && bytes_contain(whole, "\rBEGIN_SAMPLE")) {
        builder_refuse(reader->builder,
                       "its lines end in a bare carriage return; convert it: tr '\\r' '\\n'");
        return false;
    }
    if (size > LIMIT_LINE_BYTES) {
        builder_refuse(reader->builder,
                       "line %" PRIu64 " is longer than the limit of %d KiB; is this a .hp file?",
                       reader->line_number, LIMIT_LINE_BYTES / 1024);
        return false;
    }
    reader->on_one_line |= reader->line_number == 1 && bytes_contain(whole, "\" BEGIN_SAMPLE ") &&
                           bytes_contain(whole, "\" VALUE_UNIT \"");
    const size_t length = reader->on_one_line ? first_statement_length(whole) : size;
    reader->unterminated = newline == NULL && !reader->on_one_line;
    source_skip(reader->source, length + (newline != NULL || length < size ? 1 : 0));
    *line = line_trim_end((Bytes){window.data, length});
    return true;
}

static void fault(Reader *reader)
{
    if (reader->place == IN_SPOILT_SAMPLE) {
        return;
    }
    if (reader->faults++ == 0) {
        reader->first_fault_line = reader->line_number;
    }
    builder_discard_census(reader->builder);
    reader->place = IN_SPOILT_SAMPLE;
}

/* Commits the first `count` waiting empty samples and drops the rest. Drops all if time ran
 * backwards, since each is then the opening or closing sample of some process. */
static void commit_empty_samples(Reader *reader, guint count)
{
    for (guint i = 0; i < count && !reader->ran_backwards; i++) {
        const Nanos time = g_array_index(reader->empty_times, Nanos, i);
        builder_commit_census(reader->builder, time, time);
    }
    g_array_set_size(reader->empty_times, 0);
}

static void read_band(Reader *reader, Bytes label, uint64_t value)
{
    if (reader->bands_in_sample++ == 0) {
        commit_empty_samples(reader, reader->empty_times->len);
    }
    if (reader->label_start->len > 0) {
        g_string_append_len(reader->label_start, (const char *)label.data, (gssize)label.size);
        label = bytes_in(reader->label_start);
    }
    if (!builder_add_band(reader->builder, IDENTITY_LABEL, label, value)) {
        builder_refuse(reader->builder,
                       "the census at line %" PRIu64 " is larger than the limit of 1 EiB; the "
                       "file is corrupt",
                       reader->line_number);
    }
    g_string_truncate(reader->label_start, 0);
}

static void take_time(Reader *reader, Nanos time)
{
    if (time < reader->latest_time && reader->latest_time - time <= HP_CLOCK_JITTER) {
        builder_profile(reader->builder)->census_times_jitter = true;
        time = reader->latest_time;
    }
    reader->ran_backwards |= time < reader->latest_time;
    reader->latest_time = reader->time = time;
}

static void begin_sample(Reader *reader, Bytes time)
{
    if (reader->place == IN_SAMPLE) {
        fault(reader);
    }
    reader->place = IN_SAMPLE;
    reader->bands_in_sample = 0;
    reader->sample_line = reader->line_number;
    g_string_truncate(reader->label_start, 0);
    if (line_parse_time(time, &reader->time)) {
        reader->opened_by_ghc |= reader->samples_seen == 0 && (bytes_start_with(time, "0.000000") ||
                                                               bytes_start_with(time, "0,000000"));
        reader->stated_time = reader->time;
        take_time(reader, reader->time + reader->shift);
    } else if (!reader->unterminated) {
        fault(reader);
    }
}

/* True if this END_SAMPLE's time differs from its BEGIN_SAMPLE's, so that lines were lost. It
 * applies only if GHC wrote the file, or an earlier sample repeated its time as GHC's do. */
static bool is_another_samples_end(Reader *reader, Bytes text)
{
    Nanos time = 0;
    const bool same = line_parse_time(text, &time) && time == reader->stated_time;
    reader->ends_repeat_times |= reader->opened_by_ghc || (same && reader->bands_in_sample > 0);
    return reader->ends_repeat_times && !same && !reader->unterminated;
}

static void end_sample(Reader *reader, Bytes time)
{
    reader->opened_by_ghc &= reader->samples_seen > 0 || reader->bands_in_sample == 0;
    if (reader->place != IN_SAMPLE || reader->label_start->len > 0 ||
        is_another_samples_end(reader, time)) {
        fault(reader);
    } else if (reader->bands_in_sample > 0) {
        builder_commit_census(reader->builder, reader->time, reader->time);
    } else if (reader->empty_times->len > LIMIT_CENSUSES) {
        commit_empty_samples(reader, reader->empty_times->len);
    } else if (reader->samples_seen > 0) {
        g_array_append_val(reader->empty_times, reader->time);
        reader->forked |= ++reader->empty_samples > 1;
        g_autofree char *filters = rts_filters(builder_profile(reader->builder)->origin.command);
        if (reader->opened_by_ghc && filters[0] == '\0') {
            source_note(reader->source, LIVE_OVER); /* only a filter leaves a true census empty */
        }
    }
    reader->samples_seen++;
    reader->place = BETWEEN_SAMPLES;
}

static void finish_job(Reader *reader)
{
    g_autoptr(GString) job = line_unquoted(bytes_in(reader->job));
    builder_set_command(reader->builder, bytes_of(job->str), ' ');
    const Breakdown breakdown = rts_breakdown(builder_profile(reader->builder)->origin.command);
    reader->labels_span_lines = breakdown == BREAKDOWN_DESCRIPTION || breakdown == BREAKDOWN_TYPE;
    g_string_truncate(reader->job, 0);
}

/* Commits the waiting empty samples, except the last, which only closes the run. */
static void commit_all_but_closing_sample(Reader *reader)
{
    const guint waiting = reader->empty_times->len;
    commit_empty_samples(reader, waiting > 0 ? waiting - 1 : 0);
}

static void end_run(Reader *reader)
{
    const bool barely_begun = reader->samples_seen <= 1 &&
                              samples_row_count(builder_profile(reader->builder)->censuses) == 0;
    if (reader->ran_backwards && !reader->forked) {
        builder_keep_order(reader->builder);
    }
    if ((reader->opened_by_ghc || barely_begun) && !reader->on_one_line &&
        reader->empty_times->len == 0 && reader->place == BETWEEN_SAMPLES) {
        builder_warn(reader->builder, WARNING_HP_NOT_CLOSED, reader->line_number, NULL);
    }
    commit_all_but_closing_sample(reader);
}

static void begin_run(Reader *reader)
{
    if (reader->samples_seen > 0 && reader->latest_time < LIMIT_TIME) {
        commit_all_but_closing_sample(reader);
        reader->samples_seen = reader->empty_samples = 0;
        reader->shift = reader->latest_time = builder_next_run(reader->builder);
    }
}

/* The name of the unit; NULL if it is the `usual` one, or an abbreviation of that. */
static const char *unusual_unit(GStringChunk *pool, Bytes quoted, const char *usual)
{
    g_autoptr(GString) unit = line_unquoted(quoted);
    g_strstrip(unit->str);
    return g_ascii_strncasecmp(unit->str, usual, strlen(unit->str)) == 0
               ? NULL
               : text_keep_bytes(pool, bytes_of(unit->str));
}

/* Reads a header line; false if `line` is not one. An argument can hold a newline, so other lines
 * after JOB continue the job's text. */
static bool read_header_line(Reader *reader, Bytes line)
{
    Profile *profile = builder_profile(reader->builder);
    Bytes rest;
    if (line_take_keyword(line, "JOB", &rest)) {
        begin_run(reader);
        g_string_append_len(g_string_truncate(reader->job, 0), (const char *)rest.data,
                            (gssize)rest.size);
    } else if (line_take_keyword(line, "DATE", &rest)) {
        g_autoptr(GString) date = line_unquoted(rest);
        if (profile->origin.date == NULL) {
            profile->origin.date = text_keep_bytes(profile->text, bytes_of(date->str));
        }
    } else if (line_take_keyword(line, "SAMPLE_UNIT", &rest)) {
        profile->origin.time_unit = unusual_unit(profile->text, rest, "seconds");
    } else if (line_take_keyword(line, "VALUE_UNIT", &rest)) {
        profile->origin.value_unit = unusual_unit(profile->text, rest, "bytes");
    } else {
        if (reader->job->len == 0 || reader->job->len > LIMIT_LINE_BYTES) {
            return false;
        }
        g_string_append_len(g_string_append_c(reader->job, '\n'), (const char *)line.data,
                            (gssize)line.size);
    }
    return true;
}

static void read_statement(Reader *reader, Bytes whole_line)
{
    const Bytes line = line_without_mark(whole_line);
    Bytes rest;
    Nanos time = 0;
    if (line_take_keyword(line, "BEGIN_SAMPLE", &rest)) {
        if (reader->job->len > 0) {
            finish_job(reader);
        }
        begin_sample(reader, rest);
    } else if (line_take_keyword(line, "END_SAMPLE", &rest)) {
        end_sample(reader, rest);
    } else if (line_take_keyword(line, "MARK", &rest) && line_parse_time(rest, &time)) {
        builder_add_marker(reader->builder, time + reader->shift, bytes_of("mark"), false);
    } else if (reader->place != IN_SAMPLE && read_header_line(reader, line)) {
        return;
    } else if (reader->unterminated) {
        if (reader->place != IN_SAMPLE) {
            reader->sample_line = reader->line_number;
        }
        reader->place = IN_SAMPLE; /* cut inside this line */
    } else if (reader->place == IN_SAMPLE && reader->labels_span_lines &&
               reader->label_start->len < LIMIT_LABEL_BYTES) {
        g_string_append_len(reader->label_start, (const char *)whole_line.data,
                            (gssize)whole_line.size);
        g_string_append_c(reader->label_start, '\n');
    } else {
        fault(reader);
    }
}

/* The fast path: adds lines in bulk, for as long as they are bands of the usual form. */
static void read_usual_bands(Reader *reader)
{
    for (size_t added = 1; added > 0 && !builder_refused(reader->builder);) {
        BandLines lines;
        band_lines_parse(source_peek(reader->source, 0), builder_identities(reader->builder),
                         &lines);
        added = builder_add_bands(reader->builder, &lines.run);
        reader->line_number += added;
        source_skip(reader->source, (size_t)(lines.starts[added] - lines.starts[0]));
    }
}

/* Returns true if the line was a band. */
static bool read_line(Reader *reader, Bytes line)
{
    Bytes label;
    uint64_t value = 0;
    if (memchr(line.data, 0, line.size) != NULL) {
        fault(reader); /* a hole that the file system filled with zeros */
    } else if (reader->place == IN_SAMPLE && line_split_band(line, &label, &value)) {
        read_band(reader, label, value);
        return true;
    } else if (line_without_mark(line).size > 0) {
        read_statement(reader, line);
    }
    return false;
}

static bool take_piece(Reader *reader, Batch *batch, const Piece *piece)
{
    if (reader->place != IN_SAMPLE || reader->label_start->len > 0) {
        return false;
    }
    if (reader->bands_in_sample == 0) {
        commit_empty_samples(reader, reader->empty_times->len);
    }
    const bool taken = batch_deliver(batch, piece, reader->builder);
    reader->bands_in_sample += taken ? piece->count : 0;
    reader->line_number += taken ? piece->count : 0;
    return taken;
}

/* Goes through what another thread has made of the lines that come next, if any has. Returns false
 * if that took the reader no further. */
static bool merge_part(Reader *reader, Parts *parts)
{
    const uint64_t start = source_offset(reader->source);
    const bool may_merge = parts != NULL && reader->place != IN_SAMPLE &&
                           reader->line_number >= HEADER_LINES && !reader->on_one_line;
    Batch *batch = may_merge ? parts_take(parts, start) : NULL;
    if (batch == NULL) {
        return false;
    }
    Item item;
    while (batch_next(batch, &item) && !builder_refused(reader->builder)) {
        if (item.piece == NULL) {
            reader->line_number++;
            read_line(reader, item.record);
        } else if (!take_piece(reader, batch, item.piece)) {
            break;
        }
    }
    source_seek(reader->source, item.offset);
    return item.offset > start;
}

static void report_faults(const Reader *reader)
{
    if (reader->faults > 0) {
        builder_warn(reader->builder, WARNING_HP_BAD_LINE, reader->first_fault_line,
                     DETAILS(show_counted(reader->faults, "such place", "such places").text));
    }
    if (reader->place == IN_SAMPLE) {
        builder_warn(reader->builder, WARNING_HP_CUT, reader->line_number,
                     DETAILS(shown("%" PRIu64, reader->sample_line).text));
    }
}

void hp_read(Source *source, Builder *builder)
{
    g_autoptr(GArray) empty_times = g_array_new(FALSE, FALSE, sizeof(Nanos));
    g_autoptr(GString) job = g_string_new(NULL);
    g_autoptr(GString) label_start = g_string_new(NULL);
    Reader reader = {.source = source,
                     .builder = builder,
                     .empty_times = empty_times,
                     .job = job,
                     .label_start = label_start};
    g_autoptr(Parts) parts = hp_parts_new(source);
    for (Bytes line; !builder_refused(builder);) {
        if (merge_part(&reader, parts)) {
            continue;
        }
        if (!next_line(&reader, &line)) {
            break;
        }
        if (read_line(&reader, line)) {
            read_usual_bands(&reader);
        }
    }
    builder_discard_census(builder);
    end_run(&reader);
    report_faults(&reader);
    builder_profile(builder)->heap_profile_started = true;
    builder_profile(builder)->end = MAX(builder_profile(builder)->end, reader.latest_time);
}
