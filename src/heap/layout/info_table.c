#include "heap/layout/info_table.h"

#include <string.h>

/* How far before the code each field lies. */
enum { REFERENCES = 4, TYPE = 8, OTHERS = 12, LAYOUT = 16, PROFILED_NAME = 24, PROFILED_TYPE = 32 };
/* Offsets back from the start of the common fields, whose size is common_size(). */
enum { CONSTRUCTOR_NAME = 8, ARGUMENT_PATTERN = 8, ARGUMENT_BITMAP = 16 };
enum { PATTERN_SMALL, PATTERN_LARGE, PATTERN_BYTE_CODE, FIRST_FIXED_PATTERN };
enum { SIZE_BITS = 6 };

static uint32_t half_word(const Segments *segments, uint64_t address)
{
    const uint8_t *bytes = segments_bytes(segments, address, sizeof(uint32_t));
    uint32_t value = 0;
    if (bytes != NULL) {
        memcpy(&value, bytes, sizeof value);
    }
    return value;
}

/* The address that a table's `field` refers to, which is stored as an offset from `info`; 0 for
 * none. */
static uint64_t referred_to(const Segments *segments, uint64_t info, uint64_t field)
{
    const int32_t offset = (int32_t)half_word(segments, info - field);
    return offset != 0 ? info + (uint64_t)(int64_t)offset : 0;
}

static uint64_t common_size(unsigned header)
{
    return header == PROFILED_HEADER ? PROFILED_TYPE : LAYOUT;
}

uint64_t info_of_table(uint64_t start, unsigned header)
{
    return start + common_size(header);
}

ClosureType info_type(const Segments *segments, uint64_t info)
{
    const uint32_t type = half_word(segments, info - TYPE);
    const bool plausible = info % sizeof(uint64_t) == 0 && type < CLOSURE_TYPE_COUNT &&
                           segments_have_code(segments, info - LAYOUT);
    return plausible ? (ClosureType)type : CLOSURE_INVALID;
}

static Bitmap small_bitmap(uint64_t word)
{
    return (Bitmap){word % (1U << SIZE_BITS), word >> SIZE_BITS, NULL};
}

static bool read_large_bitmap(const Segments *segments, uint64_t address, Bitmap *bitmap)
{
    const uint64_t words = segments_word(segments, address);
    *bitmap = (Bitmap){
        words, 0,
        segments_bytes(segments, address + sizeof(uint64_t), words / 8 + (words % 8 != 0))};
    return bitmap->long_bits != NULL;
}

/* The commonest patterns of arguments have numbers. Here p is a pointer, and n any other word. */
static bool fixed_pattern(uint32_t number, Bitmap *bitmap)
{
    static const char *const PATTERNS[] = {
        "",    "n",   "p",   "n",    "n",     "n",      "nn",      "nnnn",    "nnnnnnnn",
        "nn",  "np",  "pn",  "pp",   "nnn",   "nnp",    "npn",     "npp",     "pnn",
        "pnp", "ppn", "ppp", "pppp", "ppppp", "pppppp", "ppppppp", "pppppppp"};
    if (number >= G_N_ELEMENTS(PATTERNS)) {
        return false;
    }
    *bitmap = (Bitmap){strlen(PATTERNS[number]), 0, NULL};
    for (uint64_t i = 0; i < bitmap->words; i++) {
        bitmap->bits |= (uint64_t)(PATTERNS[number][i] == 'n') << i;
    }
    return true;
}

static bool read_arguments(const Segments *segments, uint64_t info, unsigned header, Bitmap *bitmap)
{
    const uint32_t pattern = half_word(segments, info - common_size(header) - ARGUMENT_PATTERN);
    const uint64_t field = common_size(header) + ARGUMENT_BITMAP;
    if (pattern == PATTERN_SMALL) {
        *bitmap = small_bitmap(segments_word(segments, info - field));
        return true;
    }
    if (pattern == PATTERN_LARGE) {
        return read_large_bitmap(segments, referred_to(segments, info, field), bitmap);
    }
    return pattern == PATTERN_BYTE_CODE || fixed_pattern(pattern - FIRST_FIXED_PATTERN, bitmap);
}

InfoTable info_table_read(const Segments *segments, uint64_t info, unsigned header)
{
    InfoTable table = {.type = info_type(segments, info)};
    bool sound = true;
    if (table.type == CLOSURE_RET_BIG) {
        sound = read_large_bitmap(segments, referred_to(segments, info, LAYOUT), &table.bitmap);
    } else if (is_frame(table.type)) {
        table.bitmap = small_bitmap(segments_word(segments, info - LAYOUT));
    } else {
        table.pointers = half_word(segments, info - LAYOUT);
        table.others = half_word(segments, info - OTHERS);
        sound = !is_function(table.type) || read_arguments(segments, info, header, &table.bitmap);
    }
    if (is_function(table.type) || is_thunk(table.type) || is_frame(table.type)) {
        table.references = referred_to(segments, info, REFERENCES);
    }
    return sound ? table : (InfoTable){.type = CLOSURE_INVALID};
}

Bytes info_constructor(const Segments *segments, uint64_t info, unsigned header)
{
    return segments_name(segments,
                         referred_to(segments, info, common_size(header) + CONSTRUCTOR_NAME));
}

Bytes info_profiled_type(const Segments *segments, uint64_t info)
{
    return segments_name(segments, referred_to(segments, info, PROFILED_TYPE));
}

Bytes info_profiled_name(const Segments *segments, uint64_t info)
{
    return segments_name(segments, referred_to(segments, info, PROFILED_NAME));
}
