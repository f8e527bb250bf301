#include "formats/hp/hp_line.h"

#include "base/limits.h"

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

Bytes line_trim_end(Bytes text)
{
    while (text.size > 0 && is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

Bytes line_after(Bytes text, size_t count)
{
    while (count < text.size && is_blank(text.data[count])) {
        count++;
    }
    return (Bytes){text.data + count, text.size - count};
}

Bytes line_without_mark(Bytes text)
{
    return line_after(bytes_without_byte_order_mark(text), 0);
}

bool line_take_keyword(Bytes line, const char *keyword, Bytes *rest)
{
    const size_t length = strlen(keyword);
    if (!bytes_start_with(line, keyword) || (line.size > length && !is_blank(line.data[length]))) {
        return false;
    }
    *rest = line_after(line, length);
    return true;
}

bool line_parse_time(Bytes text, Nanos *time)
{
    char digits[64] = "";
    if (text.size >= sizeof digits) {
        return false;
    }
    memcpy(digits, text.data, text.size);
    double seconds = 0;
    const char *rest = parse_number(g_strdelimit(digits, ",", '.'), &seconds);
    if (rest == NULL || *rest != '\0' || seconds * NANOS_PER_SECOND > (double)LIMIT_TIME) {
        return false;
    }
    *time = (Nanos)(seconds * NANOS_PER_SECOND + 0.5);
    return true;
}

bool line_split_band(Bytes line, Bytes *label, uint64_t *value)
{
    size_t start = line.size;
    while (start > 0 && (uint8_t)(line.data[start - 1] - '0') < 10) {
        start--;
    }
    if (start == line.size || start == 0 || !is_blank(line.data[start - 1])) {
        return false;
    }
    *value = 0;
    for (size_t i = start; i < line.size; i++) {
        *value = *value > LIMIT_TOTAL ? UINT64_MAX : *value * 10 + (uint8_t)(line.data[i] - '0');
    }
    *label = (Bytes){line.data, start - 1};
    if (line.data[start - 1] != '\t') {
        *label = line_after(line_trim_end(*label), 0);
    }
    return true;
}

/* GHC doubles a quote inside the string, but older ones escape nothing at all. */
GString *line_unquoted(Bytes text)
{
    const size_t open = text.size > 0 && text.data[0] == '"' ? 1 : 0;
    const size_t close = text.size > open && text.data[text.size - 1] == '"' ? 1 : 0;
    GString *plain =
        g_string_new_len((const char *)text.data + open, (gssize)(text.size - open - close));
    g_string_replace(plain, "\"\"", "\"", 0);
    return plain;
}
