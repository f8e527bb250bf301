#include "chart/scene/text_fit.h"

#include "base/text.h"

#include <string.h>

enum { MAX_CHARACTERS = 16000, MAX_MEASURED = 600, WORD_LOOK_BACK = 10, MIN_HEAD = 3 };

static const char ELLIPSIS[] = "…";

char *fit_printable(const char *text)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    return text_abridge(printable, MAX_CHARACTERS);
}

static char *prefix_of(const char *text, glong characters, const char *ending)
{
    const char *end = g_utf8_offset_to_pointer(text, characters);
    return g_strdup_printf("%.*s%s", (int)(end - text), text, ending);
}

static double prefix_width(const Scene *scene, const char *text, glong characters,
                           const char *ending, TextStyle style)
{
    g_autofree char *prefix = prefix_of(text, characters, ending);
    return scene_text_width(scene, prefix, style);
}

/* Returns how many characters of `text` fit in `room`, allowing for an ellipsis if not all do. The
 * search interpolates, because shaping text is costly. */
static glong characters_that_fit(const Scene *scene, const char *text, TextStyle style, double room)
{
    const glong length = g_utf8_strlen(text, -1);
    glong high = MIN(length, (glong)MAX_MEASURED);
    double high_width = prefix_width(scene, text, high, "", style);
    if (high == length && high_width <= room) {
        return length;
    }
    glong low = 0;
    double low_width = 0;
    while (high - low > 1 && room > 0) {
        const double share =
            high_width > MAX(low_width, room) ? (room - low_width) / (high_width - low_width) : 0.5;
        const glong guess = CLAMP(low + (glong)(share * (double)(high - low)), low + 1, high - 1);
        const double width = prefix_width(scene, text, guess, ELLIPSIS, style);
        *(width <= room ? &low : &high) = guess;
        *(width <= room ? &low_width : &high_width) = width;
    }
    return low;
}

/* Returns the first `characters` of `text`. A cut text drops final separators and gets "…". */
static char *shorten(const char *text, glong characters)
{
    if (characters == g_utf8_strlen(text, -1)) {
        return g_strdup(text);
    }
    for (; characters > 0; characters--) {
        const gunichar last = g_utf8_get_char(g_utf8_offset_to_pointer(text, characters - 1));
        if (g_utf8_strchr(" ·‹,.…", -1, last) == NULL) {
            break;
        }
    }
    return prefix_of(text, characters, characters > 0 ? ELLIPSIS : "");
}

static char *fit_printed(const Scene *scene, const char *text, TextStyle style, double room)
{
    return shorten(text, characters_that_fit(scene, text, style, room));
}

char *fit_text(const Scene *scene, const char *text, TextStyle style, double room)
{
    g_autofree char *printable = fit_printable(text);
    return fit_printed(scene, printable, style, room);
}

/* Returns where `text` first differs from the rival that is most like it. */
static const char *last_parting(const char *text, const GPtrArray *rivals)
{
    size_t longest = 0;
    for (guint i = 0; i < rivals->len; i++) {
        const char *rival = rivals->pdata[i];
        size_t shared = 0;
        while (text[shared] != '\0' && text[shared] == rival[shared]) {
            shared++;
        }
        if (text[shared] != rival[shared]) {
            longest = MAX(longest, shared);
        }
    }
    while (longest > 0 && (text[longest] & 0xC0) == 0x80) {
        longest--;
    }
    return text + longest;
}

char *fit_apart(const Scene *scene, const char *text, const GPtrArray *rivals, TextStyle style,
                double room)
{
    const glong kept = characters_that_fit(scene, text, style, room);
    const char *end = g_utf8_offset_to_pointer(text, kept);
    const char *parting = last_parting(text, rivals);
    if (*end == '\0' || parting < end) {
        return shorten(text, kept);
    }
    const char *tail = parting;
    for (glong back = 0; tail > text && back < MIN((glong)WORD_LOOK_BACK, kept / 3); back++) {
        if (*tail != '\0' && strchr(" ./", tail[-1]) != NULL) {
            break;
        }
        tail = g_utf8_prev_char(tail);
    }
    g_autofree char *short_tail = fit_printed(scene, tail, style, 0.6 * room);
    g_autofree char *head = g_strndup(text, (gsize)(tail - text));
    const double head_room = room - scene_text_width(scene, short_tail, style) - 1.2 * style.size;
    const glong head_length = characters_that_fit(scene, head, style, head_room);
    g_autofree char *start = prefix_of(head, head_length >= MIN_HEAD ? head_length : 0, ELLIPSIS);
    g_autofree char *both = g_strconcat(start, short_tail, NULL);
    return fit_printed(scene, both, style, room);
}

/* The last space up to `end` that does not part a number from its unit; or else `end`. */
static const char *break_before(const char *start, const char *end)
{
    for (const char *at = end; at > start; at--) {
        if (*at == ' ' && !(g_ascii_isdigit(at[-1]) && g_ascii_isalpha(at[1]))) {
            return at;
        }
    }
    return end;
}

GPtrArray *fit_lines(const Scene *scene, const char *text, TextStyle style, double room,
                     size_t max_lines)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *printable = fit_printable(text);
    for (const char *rest = printable; *rest != '\0'; rest += strspn(rest, " ")) {
        const glong kept = characters_that_fit(scene, rest, style, room);
        const char *end = g_utf8_offset_to_pointer(rest, kept);
        if (*end == '\0' || kept == 0 || lines->len + 1 >= max_lines) {
            g_ptr_array_add(lines, shorten(rest, kept));
            break;
        }
        end = break_before(rest, end);
        const bool ends_in_dot = end - rest > 3 && g_str_has_prefix(end - 3, " ·");
        g_ptr_array_add(lines, g_strndup(rest, (gsize)(end - rest - (ends_in_dot ? 3 : 0))));
        rest = end + (g_str_has_prefix(end, " · ") ? strlen(" ·") : 0);
    }
    return lines;
}

double fit_draw(Scene *scene, Box room, const char *text, TextStyle style)
{
    g_autofree char *fitted = fit_text(scene, text, style, room.width);
    return scene_text(scene, room.x, room.y, fitted, style);
}
