#include "log_writer.h"

#include <string.h>

static const EventType CURRENT[] = {
    {1, 4},          {2, 10},  {8, 6},          {9, 0},          {10, 0},         {18, 14},
    {19, VARIABLE},  {22, 0},  {29, VARIABLE},  {30, VARIABLE},  {31, VARIABLE},  {34, 56},
    {35, 0},         {36, 0},  {37, 0},         {38, 0},         {39, 2},         {40, 0},
    {41, 0},         {43, 16}, {49, 12},        {50, 12},        {51, 12},        {53, 58},
    {58, VARIABLE},  {91, 12}, {160, VARIABLE}, {161, VARIABLE}, {162, 8},        {163, VARIABLE},
    {164, VARIABLE}, {165, 8}, {166, 16},       {167, VARIABLE}, {169, VARIABLE}, {210, VARIABLE},
    {211, 32},       {212, 0}, {44, VARIABLE},  {0, 4},          {0, 0},
};

static void patch(Log *log, size_t at, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        log->bytes->str[at + i] = (char)(value >> (8 * (bytes - 1 - i)));
    }
}

void log_number(Log *log, uint64_t value, size_t bytes)
{
    g_string_set_size(log->bytes, log->bytes->len + bytes);
    patch(log, log->bytes->len - bytes, value, bytes);
}

void log_string(Log *log, const char *text)
{
    g_string_append_len(log->bytes, text, (gssize)strlen(text) + 1);
}

static void list_types(Log *log, const EventType *types, int without)
{
    for (; types != NULL && (types->id != 0 || types->size != 0); types++) {
        if (types->id == without) {
            continue;
        }
        log_string(log, "etb");
        log_number(log, types->id, 2);
        log_number(log, types->size, 2);
        log_number(log, 5, 4);
        g_string_append(log->bytes, "event");
        log_number(log, 0, 4);
        log_string(log, "ete");
        log->sizes[types->id % G_N_ELEMENTS(log->sizes)] = types->size;
    }
}

Log *log_new(int without, const EventType *extra)
{
    Log *log = g_new0(Log, 1);
    log->bytes = g_string_new("hdrbhetb");
    list_types(log, CURRENT, without);
    list_types(log, extra, -1);
    g_string_append(log->bytes, "hetehdredatb");
    return log;
}

void log_free(Log *log)
{
    g_string_free(log->bytes, TRUE);
    g_free(log);
}

static uint16_t size_of(const Log *log, size_t event_start)
{
    return log->sizes[(uint8_t)log->bytes->str[event_start + 1]];
}

void log_open(Log *log, uint16_t id, uint64_t time)
{
    log->event_start = log->bytes->len;
    log->latest = MAX(log->latest, time);
    log_number(log, id, 2);
    log_number(log, time, 8);
    if (size_of(log, log->event_start) == VARIABLE) {
        log_number(log, 0, 2);
    }
}

void log_close(Log *log)
{
    const size_t start = log->event_start;
    const uint16_t size = size_of(log, start);
    if (size == VARIABLE) {
        patch(log, start + 10, log->bytes->len - start - 12, 2);
    }
    while (size != VARIABLE && log->bytes->len < start + 10 + size) {
        g_string_append_c(log->bytes, '\0');
    }
}

void log_plain(Log *log, uint16_t id, uint64_t time)
{
    log_open(log, id, time);
    log_close(log);
}

void log_close_block(Log *log)
{
    if (log->block_start > 0) {
        patch(log, log->block_start - 14, log->bytes->len - (log->block_start - 24), 4);
        patch(log, log->block_start - 10, log->latest + 1, 8);
    }
    log->block_start = 0;
}

void log_block(Log *log, uint16_t capability, uint64_t time)
{
    log_close_block(log);
    log_plain(log, 18, time);
    log->block_start = log->bytes->len;
    patch(log, log->block_start - 2, capability, 2);
}

void log_finish(Log *log)
{
    log_close_block(log);
    log_number(log, 0xFFFF, 2);
}

void log_text(Log *log, uint16_t id, uint64_t time, const char *text)
{
    log_open(log, id, time);
    if (id != 19 && id != 58) {
        log_number(log, 0, 4); /* the capset */
    }
    g_string_append(log->bytes, text);
    log_close(log);
}

void log_heap_size(Log *log, uint16_t id, uint64_t time, uint64_t bytes)
{
    log_open(log, id, time);
    log_number(log, 0, 4);
    log_number(log, bytes, 8);
    log_close(log);
}

void log_profile_begin(Log *log, uint64_t time, uint32_t breakdown)
{
    log_open(log, 160, time);
    log_number(log, 0, 1);
    log_number(log, 100 * MS, 8);
    log_number(log, breakdown, 4);
    log_number(log, 0, 7); /* no filters */
    log_close(log);
}

void log_cost_centre(Log *log, uint64_t time, uint32_t id, const char *label, bool caf)
{
    log_open(log, 161, time);
    log_number(log, id, 4);
    log_string(log, label);
    log_string(log, "Main");
    g_string_append_printf(log->bytes, "app/Main.hs:%u:1-9", id);
    log_number(log, 0, 1);
    log_number(log, caf ? 'c' : 0, 1);
    log_close(log);
}

void log_band(Log *log, uint64_t time, const char *label, uint64_t bytes)
{
    log_open(log, 164, time);
    log_number(log, 0, 1);
    log_number(log, bytes, 8);
    log_string(log, label);
    log_close(log);
}

void log_stack(Log *log, uint64_t time, const uint32_t *ids, uint8_t depth, uint64_t bytes)
{
    log_open(log, 163, time);
    log_number(log, 0, 1);
    log_number(log, bytes, 8);
    log_number(log, depth, 1);
    for (size_t i = 0; i < depth; i++) {
        log_number(log, ids[i], 4);
    }
    log_close(log);
}

void log_info_table(Log *log, uint64_t time, uint64_t address, const char *const texts[6],
                    int excess)
{
    log_open(log, 169, time);
    log_number(log, address, 8);
    for (size_t i = 0; i < 6; i++) {
        log_string(log, texts[i]);
    }
    patch(log, log->event_start + 10, log->bytes->len - log->event_start - 12 + (size_t)excess, 2);
}

void log_census(Log *log, uint64_t time, const char *label, uint64_t bytes)
{
    log_plain(log, 162, time);
    log_band(log, time, label, bytes);
    log_plain(log, 165, time);
}
