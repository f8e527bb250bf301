#include "run/messages.h"

static void free_message(void *pointer)
{
    Message *message = pointer;
    g_free(message->file);
    g_free(message->text);
    g_free(message);
}

GPtrArray *messages_new(void)
{
    return g_ptr_array_new_with_free_func(free_message);
}

void messages_add(GPtrArray *messages, Severity severity, const char *file, const char *text)
{
    for (guint i = 0; i < messages->len; i++) {
        const Message *said = messages->pdata[i];
        if (g_strcmp0(said->file, file) == 0 && g_str_equal(said->text, text)) {
            return;
        }
    }
    const Message message = {severity, g_strdup(file), g_strdup(text)};
    g_ptr_array_add(messages, g_memdup2(&message, sizeof message));
}

void messages_warn(GPtrArray *messages, const char *file, const Warning *warning)
{
    g_autofree char *text = warning_text(warning);
    messages_add(messages, SEVERITY_WARNING, file, text);
}

void messages_warn_of(GPtrArray *messages, WarningCode code, const char *const *details)
{
    messages_warn(messages, NULL, &(Warning){code, .details = (char **)details});
}

bool messages_take_error(GPtrArray *messages, const char *file, GError **error)
{
    messages_add(messages, SEVERITY_FAILURE, file, (*error)->message);
    g_clear_error(error);
    return false;
}

bool messages_hold_failure(const GPtrArray *messages)
{
    bool failed = false;
    for (guint i = 0; i < messages->len; i++) {
        failed |= ((const Message *)messages->pdata[i])->severity == SEVERITY_FAILURE;
    }
    return failed;
}

void messages_deliver(GPtrArray *messages, const Observer *observer)
{
    for (guint i = 0; i < messages->len; i++) {
        observer->message(observer->context, messages->pdata[i]);
    }
    g_ptr_array_set_size(messages, 0);
}
