/* What an option is. Its row in option_table.c parses it, says where it applies, and documents it:
 * --help, the manual page, docs/options.md and the completions all come from there. */
#pragma once

#include "cli/settings.h"
#include "cli/values.h"

typedef struct Option Option;

/* One use of an option. */
typedef struct {
    const Option *option;
    Settings *settings;
    Value value; /* its text is empty if the option takes none */
    void *field; /* the member of Settings that the option sets */
} Use;

typedef enum { COMPLETE_NOTHING, COMPLETE_FILE, COMPLETE_DIRECTORY, COMPLETE_LIST } Completion;

struct Option {
    const char *name;  /* NULL for hp2ps's flags, whose values are attached and optional */
    const char *value; /* what it takes; NULL if nothing */
    const char *help;  /* one line */
    const char *more;  /* further sentences for the manual, with `code` and [links](page.md) */
    char letter;
    bool repeatable;
    bool lasting;     /* the HTML page repeats it in every command that it shows */
    bool not_in_page; /* the HTML page cannot honour it, and a warning says so */
    bool common;      /* the short help lists it */
    bool first;       /* it is applied before the others, so that they override it */
    Scopes scope;     /* 0 if it applies to every kind of chart */
    Completion completion;

    const char *const *names;             /* the allowed values, ending in NULL */
    const char *(*name_at)(size_t index); /* instead of `names`; NULL past the last value */
    double least, most;                   /* of a number */

    bool (*apply)(Use use);
    size_t offset;  /* of its member in Settings */
    size_t marks;   /* offset of a bool that is set when the option is given; 0 for none */
    unsigned fixed; /* what set_fixed stores */
};

typedef struct {
    const char *title;
    const Option *options; /* ending in a row without help */
    bool main_task;        /* the short help has its title */
} OptionSection;

/* The last section has no title. */
extern const OptionSection OPTION_SECTIONS[];

/* Returns the options of all sections, as const Option *. */
GPtrArray *options_all(void);
/* "--size", or "-m". */
char *option_name(const Option *option);
/* "-o, --output FILE" */
char *option_usage(const Option *option);
/* Returns the values that the option allows, which is an empty list if any will do. */
GStrv option_choices(const Option *option);

/* These macros set a row's `apply` and its member of Settings, and check the member's type. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them */
#define INTO(function, Type, member)                                                               \
    .apply = (function), .offset = _Generic(((Settings *)0)->member, Type                          \
                                            : offsetof(Settings, member))
#define MARKS(member) .marks = _Generic(((Settings *)0)->member, bool : offsetof(Settings, member))
/* NOLINTEND(bugprone-macro-parentheses) */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FLAG(member) INTO(set_flag, bool, member)
#define FIXED(member, value) INTO(set_fixed, unsigned, member), .fixed = (value)
#define SIZE(member) INTO(set_size, uint64_t, member)
#define TEXT(member) INTO(set_text, const char *, member)
#define PATH(member) INTO(set_path, const char *, member)
#define CHOICE(member, list) INTO(set_choice, unsigned, member), .names = (list)
#define COUNT(member, low, high) INTO(set_count, unsigned, member), .least = (low), .most = (high)
#define NUMBER(member, low, high) INTO(set_number, double, member), .least = (low), .most = (high)
#define PERCENT(member, high) INTO(set_percent, double, member), .most = (high)
#define DURATION(member) INTO(set_duration, double, member)
#define TEXTS(member) INTO(add_text, GPtrArray *, member), .repeatable = true
#define PATTERN(member) INTO(set_pattern, GRegex *, member)
#define PATTERNS(member) INTO(add_pattern, GPtrArray *, member), .repeatable = true

bool set_flag(Use use);
bool set_fixed(Use use);
bool set_size(Use use);
bool add_text(Use use); /* rejects an empty value */
bool set_text(Use use);
bool set_path(Use use); /* like set_text, but not empty */
bool set_choice(Use use);
bool set_count(Use use);
bool set_number(Use use);
bool set_percent(Use use);
bool set_duration(Use use);
bool set_pattern(Use use);
bool add_pattern(Use use);
/* Sets *index to the position of the value among the option's choices. */
bool use_choice(Use use, unsigned *index);
/* Reads a comma-separated list of choices, and sets the bit for the position of each. */
bool use_choices(Use use, unsigned *bits);
