#include "heap/names/code_name.h"

#include <string.h>

/* GHC spells each character that a symbol cannot have as z or Z and a letter. These are pairs of
 * that letter and the character. */
static const char AFTER_SMALL_Z[] = "zza&b|c^d$e=g>h#i.l<m-n!p+q'r\\s/t*u_v%";
static const char AFTER_CAPITAL_Z[] = "ZZL(R)M[N]C:";

/* Appends the character that `escape`, at a z or Z, encodes. Returns how many characters after the
 * z it consumed. */
static size_t decode_escape(GString *out, const char *escape)
{
    char *end = NULL;
    const uint64_t code = g_ascii_strtoull(escape + 1, &end, 16);
    if (g_ascii_isdigit(escape[1]) && *end == 'U' && code <= UINT32_MAX &&
        g_unichar_isgraph((gunichar)code)) {
        g_string_append_unichar(out, (gunichar)code);
        return (size_t)(end - escape);
    }
    for (const char *pair = *escape == 'z' ? AFTER_SMALL_Z : AFTER_CAPITAL_Z; *pair != '\0';
         pair += 2) {
        if (*pair == escape[1]) {
            g_string_append_c(out, pair[1]);
            return 1;
        }
    }
    g_string_append_c(out, *escape);
    return 0;
}

static const char *decode(GStringChunk *pool, const char *encoded)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = encoded; *at != '\0'; at++) {
        if (g_ascii_tolower(*at) == 'z') {
            at += decode_escape(out, at);
        } else {
            g_string_append_c(out, *at);
        }
    }
    return text_keep_bytes(pool, bytes_in(out));
}

static bool is_made_up(const char *binder)
{
    static const char *const STEMS[] = {"sat", "lvl", "ds", "wild", "eta", "ipv", "ww",
                                        "w",   "$j",  "x",  "z",    "c",   NULL};
    return g_strv_contains(STEMS, binder);
}

const char *binder_tidy(GStringChunk *pool, const char *binder)
{
    /* Workers, specialisations, methods of instances and pattern synonyms have these prefixes. */
    while (binder[0] == '$' && binder[1] != '\0' && strchr("wscbm", binder[1]) != NULL) {
        binder += 2;
    }
    size_t length = strlen(binder);
    const char *part = strstr(binder, "_$");
    if (part != NULL) {
        length = (size_t)(part - binder);
    }
    while (length > 0 && g_ascii_isdigit(binder[length - 1])) {
        length--;
    }
    const char *tidy = text_keep_bytes(pool, (Bytes){(const uint8_t *)binder, length});
    return length == 0 || is_made_up(tidy) ? NULL : tidy;
}

CodeName code_name_of_symbol(GStringChunk *pool, const char *symbol)
{
    /* [package_]Module_binder[_unique]_info, or _closure */
    g_auto(GStrv) parts = g_strsplit(symbol, "_", 6);
    const guint count = g_strv_length(parts);
    if (count < 3 ||
        !(g_str_equal(parts[count - 1], "info") || g_str_equal(parts[count - 1], "closure"))) {
        return (CodeName){0};
    }
    const bool has_package = !g_ascii_isupper(parts[0][0]) || strstr(parts[0], "zm") != NULL;
    const char *module = parts[has_package];
    if (count < 3U + has_package || !g_ascii_isupper(module[0]) || g_str_equal(parts[0], "stg")) {
        return (CodeName){0};
    }
    return (CodeName){binder_tidy(pool, decode(pool, parts[has_package + 1])), decode(pool, module),
                      .source = NAMING_SYMBOLS};
}
