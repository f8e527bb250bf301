/* What is known of one band, and the ways in which GHC divides a heap into bands. */
#pragma once

#include "base/text.h"

/* The values are those of the eventlog. */
typedef enum {
    BREAKDOWN_UNKNOWN,
    BREAKDOWN_COST_CENTRE,
    BREAKDOWN_MODULE,
    BREAKDOWN_DESCRIPTION,
    BREAKDOWN_TYPE,
    BREAKDOWN_RETAINER,
    BREAKDOWN_BIOGRAPHY,
    BREAKDOWN_CLOSURE_TYPE,
    BREAKDOWN_INFO_TABLE,
    BREAKDOWN_ERA,
    BREAKDOWN_COUNT,
} Breakdown;

typedef struct {
    const char *name;  /* in JSON */
    const char *words; /* in a title */
    const char *flag;
} BreakdownNames;

const BreakdownNames *breakdown_names(Breakdown breakdown);

typedef enum {
    FIELD_KEY,         /* unique in an answer, and the same after a rebuild */
    FIELD_FAMILY,      /* the key without the "#2" that tells bands of one name apart */
    FIELD_LABEL,       /* the useful part of the name */
    FIELD_TITLE,       /* the label in plainer words, where it needs them */
    FIELD_DETAIL,      /* short context, shown in grey */
    FIELD_FULL_DETAIL, /* context that tells bands with one label apart */
    FIELD_LOGGED,      /* the name as the log has it */
    FIELD_COST_CENTRE, /* the innermost, with its module where that is known */
    FIELD_MODULE,
    FIELD_PACKAGE,
    FIELD_TYPE,
    FIELD_CLOSURE_TYPE,
    FIELD_LOCATION,
    FIELD_FILE,
    FIELD_OWN_CALLER, /* for a library's cost centre: its innermost caller in own code */
    FIELD_OWN_PLACE,  /* the file and line of that caller */
    FIELD_OLD_KEY,    /* what a band that the user renamed had before */
    FIELD_OLD_LABEL,
    FIELD_COUNT,
} Field;

typedef struct {
    const char *label, *module, *location;
    bool caf;
    bool own; /* it seems to be the program's, rather than a library's */
} CostCentre;

/* Valid UTF-8, borrowed. The key, family and label are always there; the rest may be NULL. */
typedef struct {
    const char *field[FIELD_COUNT];
    const CostCentre *const *stack; /* innermost first, without MAIN; NULL if not from a stack */
    uint32_t depth;
    bool cut;          /* GHC left off the end of the label itself */
    bool has_namesake; /* a band of another module has its title */
} Band;

/* The key of the band into which small ones are folded. */
#define REMAINDER_KEY "OTHER"

static inline const char *band_key(const Band *band)
{
    return band->field[FIELD_KEY];
}

static inline const char *band_label(const Band *band)
{
    return band->field[FIELD_LABEL];
}

/* The key and the label that the log gave it, whatever the user has renamed it to. */
static inline const char *band_own_key(const Band *band)
{
    return text_or(band->field[FIELD_OLD_KEY], band_key(band));
}

static inline const char *band_own_label(const Band *band)
{
    return text_or(band->field[FIELD_OLD_LABEL], band_label(band));
}

static inline bool band_is_renamed(const Band *band)
{
    return band->field[FIELD_OLD_LABEL] != NULL;
}

/* The label for running text and legends, where a lone colon would pass for punctuation. */
static inline const char *band_title(const Band *band)
{
    return text_or(band->field[FIELD_TITLE],
                   g_str_equal(band_label(band), ":") ? "(:)" : band_label(band));
}

/* The title, abridged, and with its module if another band shares it. The caller frees it. */
char *band_brief_title(const Band *band);

/* A copy of the fields, owned by `pool`, without the stack. */
Band band_keep(GStringChunk *pool, const Band *band);

/* A band that has only a key, a label and a detail. It borrows the strings. */
Band band_named(const char *key, const char *label, const char *detail);

static inline bool band_is_remainder(const Band *band)
{
    return g_str_equal(band_key(band), REMAINDER_KEY);
}

/* The line of its source file at which the band begins; 0 if that is not known. */
uint64_t band_line(const Band *band);
/* The file and line of the band's caller in own code, or else of the band: "src/Ledger.hs:29". NULL
 * if the log gives neither. The caller frees it. */
char *band_place(const Band *band);
