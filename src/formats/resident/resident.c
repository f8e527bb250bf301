#include "formats/resident/resident.h"

#include "base/limits.h"
#include "base/lines.h"

#include <math.h>
#include <string.h>

enum { FORMAT_VERSION = 1, COLUMNS = 4 };
static const char MAGIC[] = "hp2chart-resident ";
/* The system gives the start of a process to a hundredth of a second. */
static const double START_ERROR = 0.03;
/* Unless the file says how the run ended, its samples count as whole if they stop within this share
 * of the run, or this many seconds, of its end. */
static const double LAST_GAP_SHARE = 0.1;
static const double LAST_GAP_SECONDS = 0.1;

typedef struct {
    double seconds, anonymous, mapped, hp_seconds;
} Sample;

typedef struct {
    double version, pid, started;
    GArray *samples;
    size_t bad_line; /* the number of the first bad line, or 0 */
    double closes;   /* 1 if the header promises a last line that says how the run ended */
    bool closed;
    bool torn; /* its last line has no end */
    LaunchFacts launch;
} Samplings;

bool resident_recognise(Bytes start)
{
    return bytes_start_with(bytes_without_byte_order_mark(start), MAGIC);
}

void resident_append_header(GString *out, ResidentHeader header)
{
    g_string_append_printf(
        out,
        "%s%d\npid %u\nstarted %s\ncloses 1\n# seconds anonymous mapped [time in the .hp file]\n",
        MAGIC, FORMAT_VERSION, header.pid, show_decimal((double)header.started / 1e6, 6).text);
}

void resident_append_sample(GString *out, double seconds, uint64_t anonymous, uint64_t mapped,
                            double hp_seconds)
{
    g_string_append_printf(out, "%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                           show_decimal(seconds, 6).text, anonymous, mapped);
    g_string_append_printf(out, "%s%s\n", isnan(hp_seconds) ? "" : " ",
                           isnan(hp_seconds) ? "" : show_decimal(hp_seconds, 6).text);
}

void resident_append_ending(GString *out, LaunchFacts launch)
{
    if (launch.finish != FINISH_UNKNOWN) {
        g_string_append_printf(
            out,
            "time-limit %s\npace %" G_GUINT64_FORMAT "\nplain-resident %" G_GUINT64_FORMAT "\n",
            show_decimal(launch.time_limit, 6).text, launch.pace, launch.plain_resident);
    }
    g_string_append_printf(out, "ending %s\n", FINISH_NAMES[launch.finish]);
}

static bool parse_sample(char *line, Sample *sample)
{
    double numbers[COLUMNS] = {0, 0, 0, (double)NAN};
    const char *rest = g_strdelimit(g_strdelimit(line, ",", '.'), "\t", ' ');
    size_t count = 0;
    while (rest != NULL && *rest != '\0' && count < COLUMNS) {
        rest = parse_number(rest, &numbers[count++]);
    }
    *sample = (Sample){numbers[0], numbers[1], numbers[2], numbers[3]};
    return rest != NULL && count + 1 >= COLUMNS &&
           fmax(numbers[0], numbers[3]) * NANOS_PER_SECOND < (double)LIMIT_TIME &&
           fmax(numbers[1], numbers[2]) <= (double)LIMIT_TOTAL;
}

static void parse_ending(const char *word, Samplings *all)
{
    for (Finish finish = 0; finish < FINISH_COUNT; finish++) {
        if (g_str_equal(word, FINISH_NAMES[finish])) {
            all->launch.finish = finish;
            all->closed = true;
        }
    }
}

/* An unterminated last line was cut, and is left out. Unknown keywords are skipped. */
static Samplings parse(Bytes text)
{
    Samplings all = {.samples = g_array_new(FALSE, FALSE, sizeof(Sample))};
    double pace = 0;
    double plain_resident = 0;
    const struct {
        const char *word;
        double *value;
    } fields[] = {{MAGIC, &all.version},
                  {"pid ", &all.pid},
                  {"started ", &all.started},
                  {"closes ", &all.closes},
                  {"pace ", &pace},
                  {"plain-resident ", &plain_resident},
                  {"time-limit ", &all.launch.time_limit}};
    g_auto(GStrv) lines = lines_split(text);
    size_t i = 0;
    for (; lines[i] != NULL && lines[i + 1] != NULL; i++) {
        for (size_t at = 0; at < G_N_ELEMENTS(fields); at++) {
            if (g_str_has_prefix(lines[i], fields[at].word)) {
                parse_number(g_strdelimit(lines[i], ",", '.') + strlen(fields[at].word),
                             fields[at].value);
            }
        }
        Sample sample;
        if (g_str_has_prefix(lines[i], "ending ")) {
            parse_ending(lines[i] + strlen("ending "), &all);
        } else if (g_ascii_isdigit(lines[i][0]) && parse_sample(lines[i], &sample)) {
            g_array_append_val(all.samples, sample);
            all.closed = false;
        } else if (g_ascii_isdigit(lines[i][0]) && all.bad_line == 0) {
            all.bad_line = i + 1;
        }
    }
    all.torn = lines[i] != NULL && g_ascii_isdigit(lines[i][0]);
    all.launch.pace = (uint64_t)fmin(pace, (double)LIMIT_TOTAL);
    all.launch.plain_resident = (uint64_t)fmin(plain_resident, (double)LIMIT_TOTAL);
    return all;
}

bool resident_is_of(Bytes text, ResidentHeader header)
{
    const Samplings all = parse(text);
    g_array_unref(all.samples);
    return all.version == FORMAT_VERSION && all.pid == header.pid &&
           fabs(all.started - (double)header.started / 1e6) < START_ERROR &&
           text.data[text.size - 1] == '\n';
}

/* A .hp file has no start time or process id, so the samples are matched by its census times. */
static bool fits_hp(const Profile *profile, const GArray *samples)
{
    const Sample *last = &g_array_index(samples, Sample, samples->len - 1);
    const double closing = last->hp_seconds; /* that may be the empty sample at exit */
    while (last > &g_array_index(samples, Sample, 0) && last->hp_seconds == closing) {
        last--;
    }
    const Row *rows = samples_rows(profile->censuses);
    bool found =
        last->hp_seconds == 0 ||
        (profile->being_written && last->hp_seconds * NANOS_PER_SECOND > (double)profile->end);
    const double slack = profile->census_times_jitter ? HP_CLOCK_JITTER : 1000;
    for (size_t i = 0; i < samples_row_count(profile->censuses); i++) {
        found |= fabs((double)rows[i].time - last->hp_seconds * NANOS_PER_SECOND) <= slack;
    }
    return found;
}

/* True if the samples are of the profile's run: its eventlog began while the process ran, or
 * fits_hp holds. Also true if the log has no start time, which before GHC 9.2 is logged only at
 * exit. */
static bool belongs(const Profile *profile, const Samplings *all)
{
    const Sample *last = &g_array_index(all->samples, Sample, all->samples->len - 1);
    const double began = (double)profile->process.started / NANOS_PER_SECOND - all->started;
    if (profile->origin.format == FORMAT_HP) {
        return fits_hp(profile, all->samples);
    }
    if (profile->process.started == 0) {
        return true;
    }
    const double slack = profile->process.id == all->pid ? 1 : 0;
    return began >= -START_ERROR - slack && began <= last->seconds + slack &&
           (profile->process.id == 0 || slack > 0 || last->seconds > 1);
}

static void add_samples(Profile *profile, const Samplings *all)
{
    const double began = profile->process.started != 0
                             ? (double)profile->process.started / NANOS_PER_SECOND - all->started
                             : 0;
    for (guint i = 0; i < all->samples->len; i++) {
        const Sample *sample = &g_array_index(all->samples, Sample, i);
        const double seconds =
            profile_has_hp_clock(profile) ? sample->hp_seconds : sample->seconds - began;
        if (seconds >= 0) {
            const Nanos time = (Nanos)llround(seconds * NANOS_PER_SECOND);
            trace_add(&profile->gauges[GAUGE_RESIDENT], time, (uint64_t)sample->anonymous);
            trace_add(&profile->mapped, time, (uint64_t)sample->mapped);
            profile->end = MAX(profile->end, time);
        }
    }
}

/* Whether the samples cover the whole run. `end` is the time of the log's last census. */
static bool reach_the_end(const Profile *profile, const Samplings *all, Nanos end)
{
    if (profile->being_written || all->launch.finish != FINISH_UNKNOWN) {
        return true;
    }
    const double gap = (double)end - (double)profile->gauges[GAUGE_RESIDENT].last.time;
    return !all->torn && (all->closed || all->closes == 0) && all->samples->len > 0 &&
           gap <= fmax(LAST_GAP_SHARE * (double)end, LAST_GAP_SECONDS * NANOS_PER_SECOND);
}

void resident_attach(Profile *profile, Bytes text, const char *name)
{
    const Samplings all = parse(text);
    g_autoptr(GArray) samples = all.samples;
    const char *fault = NULL;
    if (all.version != FORMAT_VERSION) {
        fault = all.version > FORMAT_VERSION ? "it was written by a later version; upgrade hp2chart"
                                             : "it is not a file of resident sizes";
        profile->resident_cut = true;
    } else if (samples->len > 0 && !belongs(profile, &all)) {
        fault = "it comes from another run of the program; remove it";
    }
    if (fault != NULL) {
        warnings_add(profile->warnings, WARNING_RESIDENT_UNUSED, NULL, 0, DETAILS(name, fault));
        return;
    }
    const size_t censuses = samples_row_count(profile->censuses);
    const Nanos end =
        censuses > 0 ? samples_rows(profile->censuses)[censuses - 1].time : profile->end;
    add_samples(profile, &all);
    origin_set_launch(&profile->origin, all.launch);
    if (all.bad_line > 0) {
        warnings_add(profile->warnings, WARNING_RESIDENT_BAD_LINE, NULL, all.bad_line,
                     DETAILS(name));
        profile->resident_cut = true;
    } else if (!reach_the_end(profile, &all, end)) {
        warnings_add(profile->warnings, WARNING_RESIDENT_CUT, NULL, 0, DETAILS(name));
        profile->resident_cut = true;
    }
}
