#include "profile/ticky.h"

#include "base/limits.h"
#include "profile/names/ghc_names.h"
#include "profile/names/naming.h"
#include "profile/store/identities.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    uint64_t id, info_table;
    const char *name, *kinds; /* NULL until defined */
    uint16_t arity;
    size_t last_group; /* counted from 1 */
    uint64_t last[TICK_COUNT];
} Counter;

struct TickyLog {
    Profile *profile;
    Identities *ids;
    GArray *counters;
    size_t group; /* how many have begun */
    Nanos group_time;
    uint64_t sums[TICK_COUNT];
};

TickyLog *ticky_log_new(Profile *profile)
{
    TickyLog *log = g_new0(TickyLog, 1);
    log->profile = profile;
    log->ids = identities_new();
    log->counters = g_array_new(FALSE, TRUE, sizeof(Counter));
    return log;
}

void ticky_log_free(TickyLog *log)
{
    identities_free(log->ids);
    g_array_unref(log->counters);
    g_free(log);
}

size_t ticky_log_counter_count(const TickyLog *log)
{
    return log->counters->len;
}

static uint32_t column_of(TickyLog *log, uint64_t id)
{
    const uint32_t column =
        identities_number(log->ids, IDENTITY_LABEL, (Bytes){(const uint8_t *)&id, sizeof id});
    if (column == log->counters->len) {
        const Counter counter = {.id = id};
        g_array_append_val(log->counters, counter);
    }
    return column;
}

/* Returns the string that describes the kinds of a function's arguments. GHC builds from April 2022
 * log a JSON object instead, which has that string in its "args" field. */
static const char *plain_kinds(GStringChunk *pool, const char *kinds)
{
    static const char ARGUMENTS[] = "\"args\":";
    if (kinds[0] != '{') {
        return kinds;
    }
    const char *member = strstr(kinds, ARGUMENTS);
    const char *quote = member != NULL ? strchr(member + strlen(ARGUMENTS), '"') : NULL;
    return quote != NULL
               ? g_string_chunk_insert_len(pool, quote + 1, (gssize)strcspn(quote + 1, "\""))
               : "";
}

void ticky_log_define(TickyLog *log, uint64_t id, uint16_t arity, Bytes kinds, Bytes name,
                      uint64_t info_table)
{
    GStringChunk *pool = log->profile->text;
    const uint32_t column = column_of(log, id);
    Counter *counter = &g_array_index(log->counters, Counter, column);
    counter->arity = arity;
    counter->kinds = plain_kinds(pool, text_keep_bytes(pool, kinds));
    counter->name = text_keep_bytes(pool, name);
    counter->info_table = info_table;
    log->profile->ticky_defined = true;
}

void ticky_log_close(TickyLog *log)
{
    for (Tick tick = 0; log->group > 0 && tick < TICK_COUNT; tick++) {
        samples_commit_row(log->profile->ticks[tick], log->group_time, log->group_time);
    }
}

void ticky_log_begin_group(TickyLog *log, Nanos time)
{
    ticky_log_close(log);
    log->group++;
    log->group_time = time;
}

bool ticky_log_add(TickyLog *log, Nanos time, uint64_t id, const uint64_t ticks[TICK_COUNT],
                   bool cumulative)
{
    const uint32_t column = column_of(log, id);
    Counter *counter = &g_array_index(log->counters, Counter, column);
    if (log->group == 0 || (cumulative && counter->last_group == log->group)) {
        ticky_log_begin_group(log, time);
    }
    counter->last_group = log->group;
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        const uint64_t added =
            ticks[tick] - (cumulative ? MIN(ticks[tick], counter->last[tick]) : 0);
        if (added > LIMIT_TOTAL - log->sums[tick]) {
            return false;
        }
        log->sums[tick] += added;
        counter->last[tick] = MAX(counter->last[tick], ticks[tick]);
        if (added > 0) {
            samples_add(log->profile->ticks[tick], column, added);
        }
    }
    return true;
}

static const char *kind_of(const char *name)
{
    if (strstr(name, "(thk") != NULL) {
        return "thunk";
    }
    if (strstr(name, "(con") != NULL) {
        return "constructor";
    }
    return strstr(name, "(LNE") != NULL ? "join point" : "function";
}

/* Names read "go{v s1bK} (Main) (fun)" or "Main.main1{v r1zC} (fun)", perhaps with " in s2WW". */
static void split_counter_name(GStringChunk *pool, const char *name, Band *band)
{
    g_autofree char *binder = g_strndup(name, strcspn(name, "{ "));
    ghc_split_name(pool, binder + (g_str_has_prefix(binder, ":Main.") ? 1 : 0), band);
    const char *module = strstr(name, " (");
    if (band->field[FIELD_MODULE] == NULL && module != NULL) {
        const char *colon = memchr(module, ':', strcspn(module, ")"));
        module = colon != NULL ? colon + 1 : module + 2;
        if (g_unichar_isupper(g_utf8_get_char(module))) {
            band->field[FIELD_MODULE] =
                g_string_chunk_insert_len(pool, module, (gssize)strcspn(module, ")"));
        }
    }
}

static Band name_counter(GStringChunk *pool, const Counter *counter, Definitions *definitions)
{
    Band band = {0};
    if (!text_present(counter->name)) {
        band.field[FIELD_FAMILY] = band.field[FIELD_LABEL] =
            text_keep_printf(pool, "counter 0x%" PRIx64, counter->id);
        band.field[FIELD_DETAIL] = "not named in the log";
        return band;
    }
    split_counter_name(pool, counter->name, &band);
    const char *module = band.field[FIELD_MODULE];
    const char *binding = ghc_drop_unique(pool, text_or(band_label(&band), counter->name));
    const char *place = module;
    band.field[FIELD_LABEL] = text_or(band_label(&band), binding);
    Provenance table;
    if (definitions_info_table(definitions, counter->info_table, &table)) {
        place = text_or(ghc_set_location(pool, table.location, &band), module);
        band.field[FIELD_TYPE] = text_or(table.type, NULL);
        if (text_present(table.label) && strcmp(table.label, binding) != 0) {
            band.field[FIELD_LABEL] = text_keep_printf(pool, "%s in %s", binding, table.label);
        }
    }
    g_autoptr(GString) detail = g_string_new(kind_of(counter->name));
    text_join(detail, " · ", place);
    band.field[FIELD_FAMILY] =
        module != NULL ? text_keep_printf(pool, "%s.%s", module, binding) : binding;
    band.field[FIELD_DETAIL] = text_keep(pool, detail->str);
    band.field[FIELD_CLOSURE_TYPE] = kind_of(counter->name);
    band.field[FIELD_LOGGED] = band.field[FIELD_FULL_DETAIL] = counter->name;
    return band;
}

void ticky_log_name(const TickyLog *log, Profile *profile, Definitions *definitions)
{
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        samples_finish(profile->ticks[tick]);
    }
    const guint count = log->counters->len;
    g_array_set_size(profile->ticky_counters, count);
    g_autofree Band **bands = g_new(Band *, count);
    for (guint i = 0; i < count; i++) {
        const Counter *counter = &g_array_index(log->counters, Counter, i);
        TickyCounter *named = &g_array_index(profile->ticky_counters, TickyCounter, i);
        *named = (TickyCounter){name_counter(profile->text, counter, definitions),
                                counter->name != NULL, counter->arity, counter->kinds};
        bands[i] = &named->band;
    }
    naming_assign_keys(profile->text, bands, count, profile->ticks[TICK_ALLOCATED]);
}
