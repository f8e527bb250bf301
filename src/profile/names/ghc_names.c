#include "profile/names/ghc_names.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* Indexed by the runtime's number for each type. GHC adds new ones only at the end. */
static const char *const CLOSURE_TYPES[] = {
    /* clang-format off */
    "INVALID_OBJECT", "CONSTR", "CONSTR_1_0", "CONSTR_0_1", "CONSTR_2_0", "CONSTR_1_1",
    "CONSTR_0_2", "CONSTR_NOCAF", "FUN", "FUN_1_0", "FUN_0_1", "FUN_2_0", "FUN_1_1", "FUN_0_2",
    "FUN_STATIC", "THUNK", "THUNK_1_0", "THUNK_0_1", "THUNK_2_0", "THUNK_1_1", "THUNK_0_2",
    "THUNK_STATIC", "THUNK_SELECTOR", "BCO", "AP", "PAP", "AP_STACK", "IND", "IND_STATIC",
    "RET_BCO", "RET_SMALL", "RET_BIG", "RET_FUN", "UPDATE_FRAME", "CATCH_FRAME", "UNDERFLOW_FRAME",
    "STOP_FRAME", "BLOCKING_QUEUE", "BLACKHOLE", "MVAR_CLEAN", "MVAR_DIRTY", "TVAR", "ARR_WORDS",
    "MUT_ARR_PTRS_CLEAN", "MUT_ARR_PTRS_DIRTY", "MUT_ARR_PTRS_FROZEN_DIRTY",
    "MUT_ARR_PTRS_FROZEN_CLEAN", "MUT_VAR_CLEAN", "MUT_VAR_DIRTY", "WEAK", "PRIM", "MUT_PRIM",
    "TSO", "STACK", "TREC_CHUNK", "ATOMICALLY_FRAME", "CATCH_RETRY_FRAME", "CATCH_STM_FRAME",
    "WHITEHOLE", "SMALL_MUT_ARR_PTRS_CLEAN", "SMALL_MUT_ARR_PTRS_DIRTY",
    "SMALL_MUT_ARR_PTRS_FROZEN_DIRTY", "SMALL_MUT_ARR_PTRS_FROZEN_CLEAN", "COMPACT_NFDATA",
    "CONTINUATION", "ANN_FRAME", NULL,
    /* clang-format on */
};

/* A name gets the first entry that equals it, or that it begins with before an underscore. */
static const struct {
    const char *name, *meaning;
} MEANINGS[] = {
    {"ARR_WORDS", "byte arrays, often pinned: ByteString, Text"},
    {"PINNED", "pinned byte arrays, such as ByteString"},
    {"STACK", "thread stacks"},
    {"TSO", "thread objects"},
    {"THUNK_SELECTOR", "unevaluated field selections"},
    {"THUNK", "unevaluated expressions"},
    {"FUN", "function closures"},
    {"PAP", "partial applications"},
    {"AP_STACK", "interrupted computations"},
    {"AP", "unevaluated applications"},
    {"BLACKHOLE", "thunks being or just evaluated"},
    {"IND", "pointers left by evaluated thunks"},
    {"MUT_ARR_PTRS", "boxed arrays: Array, Vector"},
    {"SMALL_MUT_ARR_PTRS", "small boxed arrays, as in HashMap"},
    {"MUT_VAR", "IORef and STRef cells"},
    {"MVAR", "MVar cells"},
    {"TVAR", "TVar cells"},
    {"TREC_CHUNK", "STM transaction logs"},
    {"WEAK", "weak pointers and finalisers"},
    {"BCO", "interpreted code"},
    {"COMPACT_NFDATA", "compact regions"},
    {"SYSTEM", "the runtime's own objects"},
    {"MAIN", "outside any cost centre"},
    {"MANY", "more retainers than +RTS -R"},
    {"VOID", "never used"},
    {"LAG", "not yet used"},
    {"USE", "between first and last use"},
    {"INHERENT_USE", "arrays and the like: use not tracked"},
    {"DRAG", "kept after its last use"},
    {":", "list cells"},
    {"I#", "boxed Int"},
    {"C#", "boxed Char"},
    {"D#", "boxed Double"},
    {"W#", "boxed Word"},
    {"(,)", "pairs"},
    {"(,,)", "triples"},
    {"*", "type not known"},
};

const char *ghc_closure_type(const char *number)
{
    guint64 index = 0;
    const bool known =
        g_ascii_string_to_unsigned(number, 10, 0, G_N_ELEMENTS(CLOSURE_TYPES) - 2, &index, NULL);
    return known ? CLOSURE_TYPES[index] : number;
}

bool ghc_is_closure_type(const char *name)
{
    return g_ascii_isupper(name[0]) && g_strv_contains(CLOSURE_TYPES, name);
}

const char *ghc_explain(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MEANINGS); i++) {
        if (name[0] == MEANINGS[i].name[0] && g_str_has_prefix(name, MEANINGS[i].name)) {
            const char next = name[strlen(MEANINGS[i].name)];
            if (next == '\0' || next == '_') {
                return MEANINGS[i].meaning;
            }
        }
    }
    return NULL;
}

size_t ghc_module_length(const char *name)
{
    size_t length = 0;
    for (const char *at = name; g_unichar_isupper(g_utf8_get_char(at)); at++) {
        while (g_unichar_isalnum(g_utf8_get_char(at)) || *at == '_' || *at == '\'') {
            at = g_utf8_next_char(at);
        }
        if (at[0] != '.' || at[1] == '\0') {
            break;
        }
        length = (size_t)(at - name);
    }
    return length;
}

/* A unit id is the package name, then "-VERSION" and perhaps a hash. */
static size_t package_name_length(const char *unit, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const size_t version = unit[i] == '-' ? strspn(unit + i + 1, "0123456789.") : 0;
        if (version > 0 && (i + 1 + version == length || unit[i + 1 + version] == '-')) {
            return i;
        }
    }
    return length;
}

void ghc_split_name(GStringChunk *pool, const char *name, Band *band)
{
    const char *colon = strchr(name, ':');
    if (colon != NULL && colon > name && ghc_module_length(colon + 1) > 0) {
        const size_t length = package_name_length(name, (size_t)(colon - name));
        band->field[FIELD_PACKAGE] = g_string_chunk_insert_len(pool, name, (gssize)length);
        name = colon + 1;
    }
    const size_t length = ghc_module_length(name);
    if (length > 0) {
        band->field[FIELD_MODULE] = g_string_chunk_insert_len(pool, name, (gssize)length);
        name += length + 1;
    }
    band->field[FIELD_LABEL] = text_keep(pool, name);
}

const char *ghc_drop_unique(GStringChunk *pool, const char *name)
{
    const char *suffix = strrchr(name, '_');
    if (suffix == NULL || suffix == name || suffix[1] == '\0' || !strchr("srcu", suffix[1])) {
        return name;
    }
    /* A unique is a tag letter and a base-62 number; a word such as "_state" is not one. */
    bool wordlike = !g_str_has_prefix(name, "sat_");
    size_t length = 0;
    for (const char *at = suffix + 2; g_ascii_isalnum(*at); at++, length++) {
        wordlike = wordlike && g_ascii_islower(*at);
    }
    const bool unique = !wordlike && length >= 2 && length <= 6 && suffix[2 + length] == '\0';
    return unique ? g_string_chunk_insert_len(pool, name, suffix - name) : name;
}

ObjectKind ghc_object_kind(const Band *band)
{
    static const struct {
        const char *prefix;
        ObjectKind kind;
    } KINDS[] = {{"THUNK", OBJECT_THUNK},
                 {"AP", OBJECT_THUNK},
                 {"STACK", OBJECT_STACK},
                 {"TSO", OBJECT_THREAD},
                 {"ARR_WORDS", OBJECT_BYTES}};
    const char *name = text_or(band->field[FIELD_CLOSURE_TYPE], band_label(band));
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (g_str_has_prefix(name, KINDS[i].prefix) && ghc_is_closure_type(name)) {
            return KINDS[i].kind;
        }
    }
    return g_str_equal(name, "PINNED") ? OBJECT_BYTES : OBJECT_OTHER;
}

unsigned ghc_byte_string_bytes(const Band *band)
{
    if (!g_str_has_prefix(text_or(band->field[FIELD_MODULE], ""), "Data.ByteString.Internal")) {
        return 0;
    }
    return (g_str_equal(band_label(band), "PS") ? 40U : 0) +
           (g_str_equal(band_label(band), "BS") ? 32U : 0);
}

char *ghc_portable_key(const char *key)
{
    static const char *const MOVES[][2] = {
        {"GHC.Internal.Data.", "Data."},
        {"GHC.Internal.Control.", "Control."},
        {"GHC.Internal.Foreign.", "Foreign."},
        {"GHC.Internal.System.", "System."},
        {"GHC.Internal.Text.", "Text."},
        {"GHC.Internal.Bignum.", "GHC.Num."},
        {"GHC.Internal.", "GHC."},
        {"GHC.Tuple.Prim.", "GHC.Tuple."},
        {"Data.ByteString.Internal.Type.", "Data.ByteString.Internal."}};
    GString *portable = g_string_new(key);
    const bool moved = strstr(key, "GHC.") != NULL || strstr(key, ".Type.") != NULL;
    for (size_t i = 0; moved && i < G_N_ELEMENTS(MOVES); i++) {
        g_string_replace(portable, MOVES[i][0], MOVES[i][1], 0);
    }
    return g_string_free(portable, FALSE);
}

size_t ghc_file_length(const char *location)
{
    const char *span = location;
    while ((span = strchr(span, ':')) != NULL && !g_ascii_isdigit(span[1]) && span[1] != '(') {
        span++;
    }
    return span != NULL ? (size_t)(span - location) : 0;
}

const char *ghc_set_location(GStringChunk *pool, const char *location, Band *band)
{
    const char *span = location + ghc_file_length(location);
    if (span == location) {
        return NULL;
    }
    const char *file = g_string_chunk_insert_len(pool, location, span - location);
    band->field[FIELD_LOCATION] = location;
    band->field[FIELD_FILE] = file;
    const char *base = file + bytes_directory_length(bytes_of(file));
    const char *line = span + (span[1] == '(' ? 2 : 1);
    return text_keep_printf(pool, "%s:%.*s", base, (int)strspn(line, DIGITS), line);
}

const char *ghc_skip_id(const char *label)
{
    const size_t digits = label[0] == '(' ? strspn(label + 1, DIGITS) : 0;
    return digits > 0 && label[digits + 1] == ')' ? label + digits + 2 : label;
}

static void join_title(GString *title, const char *label)
{
    g_auto(GStrv) parts = g_strsplit(label, ".", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        text_join(name, ".", strcmp(*part, "\\") != 0 ? *part : NULL);
    }
    text_join_printf(title, ", ", "%s%s", g_str_has_suffix(label, ".\\") ? "lambda in " : "",
                     name->str);
}

void ghc_title_lambda(GStringChunk *pool, Band *band)
{
    const char *label = band_label(band);
    if (label == NULL || strstr(label, ".\\") == NULL) {
        return;
    }
    g_auto(GStrv) retainers = g_strsplit(label, ", ", -1); /* or one cost centre */
    g_autoptr(GString) title = g_string_new(NULL);
    for (char **retainer = retainers; *retainer != NULL; retainer++) {
        join_title(title, *retainer);
    }
    if (label[0] != '.' && strchr(title->str, '\\') == NULL) { /* otherwise it is an operator */
        band->field[FIELD_TITLE] = text_keep(pool, title->str);
    }
}
