#include "cli/option.h"

GPtrArray *options_all(void)
{
    GPtrArray *all = g_ptr_array_new();
    for (const OptionSection *section = OPTION_SECTIONS; section->title != NULL; section++) {
        for (const Option *option = section->options; option->help != NULL; option++) {
            g_ptr_array_add(all, (void *)option);
        }
    }
    return all;
}

char *option_name(const Option *option)
{
    return option->name != NULL ? g_strconcat("--", option->name, NULL)
                                : g_strdup_printf("-%c", option->letter);
}

char *option_usage(const Option *option)
{
    GString *usage = g_string_new(NULL);
    if (option->letter != '\0') {
        g_string_printf(usage, "-%c", option->letter);
    }
    if (option->name != NULL) {
        text_join_printf(usage, ", ", "--%s", option->name);
    }
    text_join(usage, option->name != NULL ? " " : "", option->value);
    return g_string_free(usage, FALSE);
}

GStrv option_choices(const Option *option)
{
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    for (size_t i = 0; option->names != NULL && option->names[i] != NULL; i++) {
        g_strv_builder_add(choices, option->names[i]);
    }
    for (size_t i = 0; option->name_at != NULL && option->name_at(i) != NULL; i++) {
        g_strv_builder_add(choices, option->name_at(i));
    }
    return g_strv_builder_end(choices);
}

bool use_choice(Use use, unsigned *index)
{
    g_auto(GStrv) choices = option_choices(use.option);
    for (unsigned i = 0; choices[i] != NULL; i++) {
        if (g_str_equal(choices[i], use.value.text)) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", choices);
    g_autofree char *allowed = g_strconcat("one of ", list, NULL);
    return value_reject(use.value, allowed);
}

bool use_choices(Use use, unsigned *bits)
{
    g_auto(GStrv) parts = g_strsplit(text_or(use.value.text, ","), ",", -1);
    *bits = 0;
    for (char **part = parts; *part != NULL; part++) {
        unsigned index = 0;
        use.value.text = g_strstrip(*part);
        if (!use_choice(use, &index)) {
            return false;
        }
        *bits |= 1U << index;
    }
    return true;
}

bool set_flag(Use use)
{
    *(bool *)use.field = true;
    return true;
}

bool set_fixed(Use use)
{
    *(unsigned *)use.field = use.option->fixed;
    return true;
}

bool set_size(Use use)
{
    uint64_t *bytes = use.field;
    return (parse_size(use.value.text, bytes) && *bytes >= (uint64_t)use.option->least) ||
           value_reject(use.value, "a size such as 200M, 1.5GiB or 65536");
}

bool set_text(Use use)
{
    *(const char **)use.field = use.value.text;
    return true;
}

bool set_path(Use use)
{
    return use.value.text[0] != '\0' ? set_text(use) : value_reject(use.value, "a name");
}

bool add_text(Use use)
{
    GPtrArray **texts = use.field;
    if (*texts == NULL) {
        *texts = g_ptr_array_new();
    }
    g_ptr_array_add(*texts, (void *)use.value.text);
    return use.value.text[0] != '\0' || value_reject(use.value, "a name");
}

bool set_choice(Use use)
{
    return use_choice(use, use.field);
}

bool set_count(Use use)
{
    const unsigned least = (unsigned)use.option->least;
    const unsigned most = (unsigned)use.option->most;
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(use.value.text, 10, least, most, &number, NULL)) {
        g_autofree char *allowed = g_strdup_printf("a whole number from %u to %u", least, most);
        return value_reject(use.value, allowed);
    }
    *(unsigned *)use.field = (unsigned)number;
    return true;
}

bool set_number(Use use)
{
    const Option *option = use.option;
    double *number = use.field;
    const char *rest = parse_number(use.value.text, number);
    g_autofree char *allowed =
        g_strdup_printf("a number from %g to %g", option->least, option->most);
    return (rest != NULL && *rest == '\0' && *number >= option->least && *number <= option->most) ||
           value_reject(use.value, allowed);
}

bool set_percent(Use use)
{
    const double most = use.option->most;
    double *percent = use.field;
    g_autofree char *allowed = g_strdup_printf("a percentage from 0 to %.0f, such as 10%%", most);
    return (parse_percent(use.value.text, percent) && *percent <= most) ||
           value_reject(use.value, allowed);
}

bool set_pattern(Use use)
{
    return value_pattern(use.value, use.field);
}

bool add_pattern(Use use)
{
    GPtrArray **patterns = use.field;
    GRegex *pattern = NULL;
    if (!value_pattern(use.value, &pattern)) {
        return false;
    }
    if (*patterns == NULL) {
        *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    }
    g_ptr_array_add(*patterns, pattern);
    return true;
}

bool set_duration(Use use)
{
    double *seconds = use.field;
    return (parse_seconds(use.value.text, seconds) && *seconds >= 1e-6) ||
           value_reject(use.value, "a time above zero, such as 2.5, 200ms or 10min");
}
