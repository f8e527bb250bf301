/* repeat FILE BYTES: writes a real log to standard output again and again, each time later, until
 * there are so many bytes. */
#include "formats/eventlog/framing.h"
#include "input/source.h"

#include <stdio.h>
#include <string.h>

static void shift_time(uint8_t *at, Nanos shift)
{
    const uint64_t time = GUINT64_TO_BE(load_u64(at) + shift);
    memcpy(at, &time, sizeof time);
}

/* Returns the latest time, once they are shifted. */
static Nanos shift_events(const EventTable *table, uint8_t *at, const uint8_t *end, Nanos shift)
{
    enum { BLOCK_END_AT = EVENT_HEAD_BYTES + 4 };
    Nanos latest = 0;
    for (Event event;
         framing_parse_event(table, (Bytes){at, (size_t)(end - at)}, &event) == PARSE_DONE;
         at += event.size) {
        shift_time(at + 2, shift);
        if (event.id == EVENT_BLOCK_MARKER) {
            shift_time(at + BLOCK_END_AT, shift);
        }
        latest = MAX(latest, event.time + shift);
    }
    return latest;
}

/* The last block may count the end marker, so a whole stream is repeated, header and all. */
static void repeat_eventlog(GString *log, uint64_t wanted)
{
    EventTable table = {0};
    size_t header = 0;
    framing_parse_header(bytes_in(log), &table, &header);
    uint8_t *const start = (uint8_t *)log->str;
    const Nanos length = shift_events(&table, start + header, start + log->len, 0) + 1000000;
    for (uint64_t written = 0; written < wanted && fwrite(start, 1, log->len, stdout) == log->len;
         written += log->len) {
        shift_events(&table, start + header, start + log->len, length);
    }
    g_free(table.sizes);
}

/* Empty samples are left out. */
static void repeat_hp(const GString *log, uint64_t wanted)
{
    g_auto(GStrv) samples = g_strsplit(log->str, "BEGIN_SAMPLE ", -1);
    uint64_t written = (uint64_t)printf("%s", samples[0]);
    for (unsigned census = 1, i = 1; written < wanted && samples[1] != NULL;
         i = samples[i + 1] != NULL ? i + 1 : 1) {
        const char *bands = samples[i] + strcspn(samples[i], "\n") + 1;
        const char *end = strstr(bands, "END_SAMPLE");
        if (end != NULL && end > bands) {
            written += (uint64_t)printf("BEGIN_SAMPLE %.1f\n%.*sEND_SAMPLE %.1f\n", census / 10.0,
                                        (int)(end - bands), bands, census / 10.0);
            census++;
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GString) log = argc == 3 ? source_read_file(argv[1], NULL) : NULL;
    if (log == NULL) {
        g_printerr("usage: repeat FILE BYTES\n");
        return 2;
    }
    const uint64_t wanted = g_ascii_strtoull(argv[2], NULL, 10);
    if (framing_at_header(bytes_in(log))) {
        repeat_eventlog(log, wanted);
    } else {
        repeat_hp(log, wanted);
    }
    return fflush(stdout) != 0;
}
