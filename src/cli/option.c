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
    return value_choice(use.value, (const char *const *)choices, index);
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
    return value_size(use.value, 0, use.field);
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
    return value_count(use.value, (unsigned)use.option->least, (unsigned)use.option->most,
                       use.field);
}

bool set_number(Use use)
{
    return value_number(use.value, use.option->least, use.option->most, use.field);
}

bool set_percent(Use use)
{
    return value_percent(use.value, use.option->most, use.field);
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
    return value_duration(use.value, use.field);
}
