#include "base/json_scan.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static bool take(JsonScanner *scanner, char wanted)
{
    while (scanner->at < scanner->end && g_ascii_isspace(*scanner->at)) {
        scanner->at++;
    }
    const bool found = scanner->at < scanner->end && *scanner->at == (uint8_t)wanted;
    scanner->at += found;
    return found;
}

/* From just inside a string to just past it; NULL if it does not close. */
static const uint8_t *past_string(const uint8_t *at, const uint8_t *end)
{
    for (; at < end && *at != '"'; at++) {
        at += *at == '\\' && at + 1 < end;
    }
    return at < end ? at + 1 : NULL;
}

/* The comma or the bracket that follows a value; NULL if there is none. */
static const uint8_t *past_value(const uint8_t *at, const uint8_t *end)
{
    for (size_t depth = 0; at != NULL && at < end;) {
        if (depth == 0 && (*at == ',' || *at == '}' || *at == ']')) {
            return at;
        }
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? past_string(at + 1, end) : at + 1;
    }
    return NULL;
}

JsonScanner json_scan(Bytes object)
{
    JsonScanner scanner = {object.data, object.data + object.size, false};
    scanner.at = take(&scanner, '{') ? scanner.at : scanner.end;
    return scanner;
}

bool json_scan_member(JsonScanner *scanner, Bytes *name, Bytes *value)
{
    if (take(scanner, '}')) {
        scanner->closed = !take(scanner, '\0') && scanner->at == scanner->end;
        return false;
    }
    const uint8_t *after = take(scanner, '"') ? past_string(scanner->at, scanner->end) : NULL;
    if (after == NULL) {
        return false;
    }
    *name = (Bytes){scanner->at, (size_t)(after - 1 - scanner->at)};
    scanner->at = after;
    after =
        take(scanner, ':') && !take(scanner, ',') ? past_value(scanner->at, scanner->end) : NULL;
    if (after == NULL) {
        return false;
    }
    *value = (Bytes){scanner->at, (size_t)(after - scanner->at)};
    scanner->at = after + (*after == ',');
    return true;
}

char *json_scanned_string(Bytes value)
{
    const char *text = (const char *)value.data;
    if (value.size >= 2 && text[0] == '"' && text[value.size - 1] == '"' &&
        memchr(text, '\\', value.size) == NULL) {
        return g_utf8_make_valid(text + 1, (gssize)value.size - 2);
    }
    json_t *parsed = value.size > 0 ? json_loadb(text, value.size, JSON_DECODE_ANY, NULL) : NULL;
    char *string = g_strdup(json_string_value(parsed));
    json_decref(parsed);
    return string;
}

double json_scanned_number(Bytes value)
{
    char digits[40] = "";
    if (value.size == 0 || value.size >= sizeof digits || !g_ascii_isdigit(value.data[0])) {
        return (double)NAN;
    }
    memcpy(digits, value.data, value.size);
    return g_ascii_strtod(digits, NULL);
}
