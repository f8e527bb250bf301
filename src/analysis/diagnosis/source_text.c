#include "analysis/diagnosis/source_text.h"

#include "base/text.h"

#include <string.h>

typedef enum { PART_CODE, PART_TYPE, PART_OTHER } Part;

typedef struct {
    const char *text, *binding;
    Part part;
    bool declares;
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
static const char RECORD_UPDATE[] = "\\{\\s*[\\p{Ll}_][\\w']*\\s*=";

typedef struct {
    GRegex *binding, *type, *no_code;
} Heads;

/* Reads the first line of a top-level definition. */
static TextLine read_head(const Heads *heads, const char *text, GStringChunk *pool)
{
    TextLine line = {.part = PART_CODE};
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
    g_autoptr(GRegex) no_code =
        g_regex_new("^((type|import|module|foreign)\\s|[\\w', ]+(::|$))", 0, 0, NULL);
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

Plainness source_text_plainness(const SourceText *source, guint line)
{
    enum { MOST_LINES = 4 };
    const char *binding = source_text_binding(source, line);
    const char *type = NULL;
    guint lines = 0;
    for (guint at = 1; binding != NULL && at <= source->lines->len; at++) {
        const TextLine each = line_at(source, at);
        if (g_strcmp0(each.binding, binding) == 0 && each.text[0] != '\0' &&
            !g_str_has_prefix(each.text, "--")) {
            lines += each.part == PART_CODE;
            type = each.part == PART_OTHER && type == NULL ? strstr(each.text, "::") : type;
        }
    }
    if (type == NULL || lines > MOST_LINES ||
        !g_regex_match_simple("-> *" SCALAR " *$", type, 0, 0)) {
        return PLAIN_NOT;
    }
    return g_regex_match_simple("^::( *" SCALAR " *(->|$))+$|-> *Bool *$", type, 0, 0)
               ? PLAIN_ALTOGETHER
               : PLAIN_RESULT;
}

static bool line_has(TextLine line, Part part, const GRegex *pattern)
{
    return line.part == part && !g_str_has_prefix(line.text, "--") &&
           g_regex_match(pattern, line.text, 0, NULL);
}

guint source_text_maker(const SourceText *source, const char *constructor, guint line)
{
    g_autofree char *escaped = g_regex_escape_string(constructor, -1);
    g_autofree char *word = g_strdup_printf("(?<![\\w'.])%s(?![\\w'.])", escaped);
    g_autoptr(GRegex) mention = g_regex_new(word, 0, 0, NULL);
    g_autoptr(GRegex) update = g_regex_new(RECORD_UPDATE, 0, 0, NULL);
    const char *claimed = source_text_binding(source, line);
    guint maker = 0;
    bool defined = false, alone = true;
    for (guint at = 1; mention != NULL && claimed != NULL && at <= source->lines->len; at++) {
        const TextLine each = line_at(source, at);
        const bool mentions = line_has(each, PART_CODE, mention);
        const bool updates = line_has(each, PART_CODE, update);
        defined |= line_has(each, PART_TYPE, mention);
        if ((mentions || updates) && g_strcmp0(each.binding, claimed) == 0) {
            return line;
        }
        maker = mentions && maker == 0 ? at : maker;
        alone &= !(mentions || updates) ||
                 (maker != 0 && g_strcmp0(each.binding, source_text_binding(source, maker)) == 0);
    }
    if (!defined) {
        return line;
    }
    return alone ? maker : 0;
}
