#include "analysis/diagnosis/source_text.h"

#include "base/text.h"

#include <string.h>

typedef enum { PART_CODE, PART_TYPE, PART_OTHER } Part;

typedef struct {
    const char *text, *binding;
    Part part;
    bool is_head, declares;
} TextLine;

struct SourceText {
    GArray *lines; /* of TextLine */
    GStringChunk *pool;
    const char *module;
};

static const char BINDING[] =
    "^(?!(?:instance|class|data|newtype|type|import|module|deriving|foreign|pattern)\\s)"
    "[\\p{Ll}_][\\w']*+(?!\\s*(?:`|(?![=|]\\s|::|[!~@]\\S)[-!#$%&*+./<=>?\\\\^|~:]+\\s))";
#define SCALAR "(Bool|Char|Double|Float|Integer|(Int|Word)\\d*)"

typedef struct {
    GRegex *binding, *type, *no_code;
} Heads;

/* Reads the first line of a top-level definition. */
static TextLine read_head(const Heads *heads, const char *text, GStringChunk *pool)
{
    TextLine line = {.part = PART_CODE, .is_head = true};
    if (g_regex_match(heads->type, text, 0, NULL)) {
        line.part = PART_TYPE;
    } else if (g_regex_match(heads->no_code, text, 0, NULL)) {
        line.part = PART_OTHER;
    }
    line.declares = line.part == PART_TYPE || g_str_has_prefix(text, "instance ") ||
                    g_str_has_prefix(text, "deriving ");
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(heads->binding, text, 0, &match)) {
        line.binding = text_take(pool, g_match_info_fetch(match, 0));
    }
    return line;
}

SourceText *source_text_new(const char *text)
{
    g_autoptr(GRegex) binding = g_regex_new(BINDING, 0, 0, NULL);
    g_autoptr(GRegex) type = g_regex_new("^(data|newtype)\\s", 0, 0, NULL);
    g_autoptr(GRegex) no_code = g_regex_new(
        "^((type|import|module|foreign)\\s|[\\w']+(, *[\\w']+)*\\s*(::|$))", 0, 0, NULL);
    g_autoptr(GRegex) header = g_regex_new("^module\\s+([\\w.']+)", G_REGEX_MULTILINE, 0, NULL);
    SourceText source = {g_array_new(FALSE, FALSE, sizeof(TextLine)), g_string_chunk_new(4096),
                         "Main"};
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(header, text, 0, &match)) {
        source.module = text_take(source.pool, g_match_info_fetch(match, 1));
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    TextLine line = {.part = PART_OTHER};
    for (char **each = lines; *each != NULL; each++) {
        if (strchr(" \t\r#{-", **each) == NULL) {
            line = read_head(&(Heads){binding, type, no_code}, *each, source.pool);
        } else {
            line.is_head = false;
            line.declares = line.part == PART_TYPE;
        }
        line.text = g_string_chunk_insert(source.pool, g_strstrip(*each));
        g_array_append_val(source.lines, line);
    }
    return g_memdup2(&source, sizeof source);
}

void source_text_free(SourceText *source)
{
    g_array_unref(source->lines);
    g_string_chunk_free(source->pool);
    g_free(source);
}

const char *source_text_module(const SourceText *source)
{
    return source->module;
}

static TextLine line_at(const SourceText *source, guint line)
{
    return line > 0 && line <= source->lines->len ? g_array_index(source->lines, TextLine, line - 1)
                                                  : (TextLine){.part = PART_OTHER};
}

const char *source_text_line(const SourceText *source, guint line)
{
    return line_at(source, line).text;
}

const char *source_text_binding(const SourceText *source, guint line)
{
    return line_at(source, line).binding;
}

bool source_text_declares(const SourceText *source, guint line)
{
    return line_at(source, line).declares;
}

char *source_text_definition(const SourceText *source, guint line)
{
    const char *binding = source_text_binding(source, line);
    GString *text = g_string_new(NULL);
    for (guint at = 1; binding != NULL && at <= source->lines->len; at++) {
        const TextLine each = line_at(source, at);
        if (g_strcmp0(each.binding, binding) == 0 && each.text[0] != '\0' &&
            !g_str_has_prefix(each.text, "--")) {
            text_join(text, "\n", each.text);
        }
    }
    return g_string_free(text, text->len == 0);
}

Plainness definition_plainness(const char *definition)
{
#define SHORT_BODY " *(\\n.*){1,4}\\z"
    if (definition == NULL ||
        !g_regex_match_simple("^.*::.*-> *" SCALAR SHORT_BODY, definition, 0, 0)) {
        return PLAIN_NOT;
    }
    return g_regex_match_simple("^.*(::( *" SCALAR " *(->)?)+|-> *Bool *)\\n", definition, 0, 0)
               ? PLAIN_ALTOGETHER
               : PLAIN_RESULT;
}

static GRegex *word_pattern(const char *word)
{
    g_autofree char *escaped = g_regex_escape_string(word, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w'])%s(?![\\w'.])", escaped);
    return g_regex_new(pattern, 0, 0, NULL);
}

bool definition_mentions(const char *definition, const char *word)
{
    g_autoptr(GRegex) pattern = word != NULL ? word_pattern(word) : NULL;
    return pattern != NULL && g_regex_match(pattern, definition, 0, NULL);
}

static bool line_has(TextLine line, Part part, const GRegex *pattern)
{
    return line.part == part && (part != PART_CODE || !line.declares) &&
           !g_str_has_prefix(line.text, "--") && g_regex_match(pattern, line.text, 0, NULL);
}

/* `line`, if its definition matches `sure` or `possible`. Else a line of the only definition that
 * does, if that matches `sure`; else 0. `possible` may be NULL. */
static guint only_match(const SourceText *source, guint line, const GRegex *sure,
                        const GRegex *possible)
{
    const char *claimed = source_text_binding(source, line);
    guint first = 0, found = 0;
    bool alone = true;
    for (guint at = 1; at <= source->lines->len; at++) {
        const TextLine each = line_at(source, at);
        const bool is_sure = line_has(each, PART_CODE, sure);
        if (!is_sure && (possible == NULL || !line_has(each, PART_CODE, possible))) {
            continue;
        }
        if (line_at(source, line).part == PART_CODE && g_strcmp0(each.binding, claimed) == 0) {
            return line;
        }
        first = first == 0 ? at : first;
        found = found == 0 && is_sure ? at : found;
        alone &= g_strcmp0(each.binding, source_text_binding(source, first)) == 0;
    }
    return alone ? found : 0;
}

/* The names of the fields of the type that has the constructor, as "a|b|"; NULL if the file does
 * not define it. */
static char *fields_beside(const SourceText *source, const char *constructor)
{
    g_autofree char *escaped = g_regex_escape_string(constructor, -1);
    g_autofree char *defines = g_strdup_printf("(^|\\s)[=|] *%s(?![\\w'.])", escaped);
    g_autoptr(GRegex) definition = g_regex_new(defines, 0, 0, NULL);
    g_autoptr(GRegex) field = g_regex_new("[\\p{Ll}_][\\w']*(?= *(::|,))", 0, 0, NULL);
    guint at = 1;
    while (definition != NULL && at <= source->lines->len &&
           !line_has(line_at(source, at), PART_TYPE, definition)) {
        at++;
    }
    if (definition == NULL || at > source->lines->len) {
        return NULL;
    }
    GString *fields = g_string_new(NULL);
    do {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(field, line_at(source, at).text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 0);
            g_string_append_printf(fields, "%s|", name);
        }
        at++;
    } while (line_at(source, at).part == PART_TYPE && !line_at(source, at).is_head);
    return g_string_free(fields, FALSE);
}

/* Matches where a record is given a value for one of `fields`, each of which ends in a bar. */
static GRegex *assignment_pattern(const char *fields)
{
    g_autofree char *pattern = g_strdup_printf("[{,] *(%s(*FAIL)) *=[^=]", fields);
    return g_regex_new(pattern, 0, 0, NULL);
}

guint source_text_maker(const SourceText *source, const char *constructor, guint line)
{
    g_autofree char *fields = fields_beside(source, constructor);
    if (fields == NULL) {
        return line;
    }
    /* It is applied, and no pattern, if it follows an arrow or an equals sign, or precedes none. */
    g_autofree char *escaped = g_regex_escape_string(constructor, -1);
    g_autofree char *applied =
        g_strdup_printf("(=|->|<-).*\\b%s\\b|\\b%s\\b(?![^{]*( =|->|<-))", escaped, escaped);
    g_autoptr(GRegex) mention = g_regex_new(applied, 0, 0, NULL);
    g_autoptr(GRegex) update = assignment_pattern(fields);
    return only_match(source, line, mention, update);
}

guint source_text_setter(const SourceText *source, const char *field)
{
    g_autofree char *escaped = g_regex_escape_string(field, -1);
    g_autofree char *fields = g_strconcat(escaped, "|", NULL);
    g_autoptr(GRegex) update = assignment_pattern(fields);
    return update != NULL ? only_match(source, 0, update, NULL) : 0;
}

guint source_text_forker(const SourceText *source, guint line)
{
    g_autoptr(GRegex) forks = g_regex_new("\\b(fork[A-Z]\\w*|async|withAsync)\\b", 0, 0, NULL);
    const guint only = only_match(source, line, forks, NULL);
    for (guint at = 1; only != line && at <= source->lines->len; at++) {
        const TextLine each = line_at(source, at);
        if (line_has(each, PART_CODE, forks) &&
            definition_mentions(source_text_line(source, line), each.binding)) {
            return at;
        }
    }
    return g_strcmp0(source_text_binding(source, line), "main") == 0 ? only : line;
}
