#include "cli/options.h"

#include "cli/combinations.h"
#include "cli/option.h"
#include "run/inputs/names.h"

#include <getopt.h>
#include <string.h>

/* An option's id for getopt_long is its letter, or else FIRST_LONG_ID plus its table index. */
enum { FIRST_LONG_ID = 256 };

typedef struct {
    const Option *option;
    const char *text;
} Given;

static int id_of(const GPtrArray *options, guint index)
{
    const char letter = ((const Option *)options->pdata[index])->letter;
    return letter != '\0' ? letter : FIRST_LONG_ID + (int)index;
}

static const Option *find_option(const GPtrArray *options, int id)
{
    for (guint i = 0; i < options->len; i++) {
        if (id_of(options, i) == id) {
            return options->pdata[i];
        }
    }
    return NULL;
}

static bool apply(Settings *settings, const Option *option, const char *text, GError **error)
{
    g_autofree char *name = option_name(option);
    const ScopedOption scoped = {shown("%s", name), option->scope, option->not_in_page};
    g_array_append_val(settings->plan.charts.scoped_options, scoped);
    if (option->lasting) {
        const bool attached = option->name == NULL; /* as hp2ps's values are */
        const PageOption lasting = {
            g_strconcat(name, attached ? text : NULL, NULL),
            !attached && option->value != NULL ? g_utf8_make_valid(text, -1) : NULL, option->scope};
        g_array_append_val(settings->plan.pictures.lasting_options, lasting);
    }
    if (option->marks != 0) {
        G_STRUCT_MEMBER(bool, settings, option->marks) = true;
    }
    return option->apply == NULL ||
           option->apply((Use){option,
                               settings,
                               {name, text_or(text, ""), error},
                               G_STRUCT_MEMBER_P(settings, option->offset)});
}

/* Sets the error for an option that getopt_long rejected. Returns true only for -? (help). */
static bool explain(Settings *settings, const Option *option, const char *word, GError **error)
{
    if (optopt == '?') {
        settings->action = ACTION_HELP;
        return true;
    }
    if (option != NULL) {
        return option->value != NULL
                   ? error_set(error, ERROR_USAGE, "%s needs a value; give %s", word, option->value)
                   : error_set(error, ERROR_USAGE, "%s: --%s takes no value", word, option->name);
    }
    return optopt != 0
               ? error_set(error, ERROR_USAGE, "unknown option -%c; see hp2chart --help-all",
                           optopt)
               : error_set(error, ERROR_USAGE, "unknown option %.*s; see hp2chart --help-all",
                           (int)strcspn(word, "="), word);
}

static void describe_for_getopt(const GPtrArray *options, GString *letters, GArray *words)
{
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        if (option->letter != '\0') {
            g_string_append_c(letters, option->letter);
            if (option->value != NULL) {
                g_string_append(letters, option->name != NULL ? ":" : "::");
            }
        }
        const struct option word = {option->name,
                                    option->value != NULL ? required_argument : no_argument, NULL,
                                    id_of(options, i)};
        if (option->name != NULL) {
            g_array_append_val(words, word);
        }
    }
}

Settings *options_parse(int argc, char **argv, GError **error)
{
    g_autoptr(Settings) settings = settings_new(argc > 0 ? argv[0] : "");
    g_autoptr(GString) letters = g_string_new(":");
    g_autoptr(GArray) words = g_array_new(TRUE, TRUE, sizeof(struct option));
    g_autoptr(GPtrArray) options = options_all();
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(Given));
    describe_for_getopt(options, letters, words);
    const struct option *long_options = &g_array_index(words, struct option, 0);
    for (int id = 0; (id = getopt_long(argc, argv, letters->str, long_options, NULL)) != -1;) {
        const bool understood = id != '?' && id != ':';
        if (understood) {
            g_array_append_vals(given, &(Given){find_option(options, id), optarg}, 1);
        } else if (!explain(settings, find_option(options, optopt), argv[optind - 1], error)) {
            return NULL;
        }
    }
    for (guint i = 0; i < 2 * given->len; i++) {
        const Given *next = &g_array_index(given, Given, i < given->len ? i : i - given->len);
        if (next->option->first == (i < given->len) &&
            !apply(settings, next->option, next->text, error)) {
            return NULL;
        }
    }
    settings->plan.launch.command = argv + optind;
    for (int i = optind; i < (plan_launches(&settings->plan) ? MIN(optind + 1, argc) : argc); i++) {
        g_ptr_array_add(settings->plan.inputs.paths, plan_launches(&settings->plan)
                                                         ? g_strdup(argv[i])
                                                         : names_find_input(argv[i]));
    }
    if (settings->action == ACTION_RUN && !settings_complete(settings, error)) {
        return NULL;
    }
    return g_steal_pointer(&settings);
}
