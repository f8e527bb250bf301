/* Answers as a program built by GHC does, so that the launcher can be tested without GHC.
 *
 * STAND_IN_GHC and STAND_IN_WAY say how it was built; the way "closed" lacks -rtsopts. It copies
 * the files STAND_IN_LOG and STAND_IN_HP to where the runtime would write its logs, the first only
 * on a clean exit or an interrupt. Its first argument says what it does meanwhile. */
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *eventlog, *stem, *statistics;
    bool censuses, asked;
    GPtrArray *arguments;
} Command;

/* GHC leaves such a note in an executable that it links with -rtsopts. */
__attribute__((used)) static const char LINK_NOTE[] = "Nothing,RtsOptsAll,False,[]";

static const char *setting(const char *name, const char *otherwise)
{
    return g_getenv(name) != NULL ? g_getenv(name) : otherwise;
}

static void take_option(Command *command, const char *word)
{
    if (g_str_has_prefix(word, "-ol")) {
        command->eventlog = word + strlen("-ol");
    }
    if (g_str_has_prefix(word, "-po")) {
        command->stem = word + strlen("-po");
    }
    if (g_str_has_prefix(word, "-t")) {
        command->statistics = word + strlen("-t");
    }
    command->censuses |= g_str_has_prefix(word, "-h");
    command->asked |= g_str_equal(word, "--info");
}

static Command parse(char **argv)
{
    Command command = {.stem = "stand-in", .arguments = g_ptr_array_new()};
    bool inside = false;
    for (char **word = argv + 1; *word != NULL; word++) {
        if (g_str_equal(*word, "+RTS") || g_str_equal(*word, "-RTS")) {
            inside = **word == '+';
        } else if (inside) {
            take_option(&command, *word);
        } else {
            g_ptr_array_add(command.arguments, *word);
        }
    }
    return command;
}

/* In place, as the runtime does: the name may be a link. */
static void write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = path != NULL ? fopen(path, "w") : NULL;
    if (file != NULL) {
        (void)fwrite(bytes, 1, size, file);
        (void)fclose(file);
    }
}

static void copy_log(const char *variable, const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_file_get_contents(setting(variable, ""), &bytes, &size, NULL);
    write_file(path, bytes != NULL ? bytes : "", size);
}

static void show_signals(void)
{
    sigset_t blocked;
    struct sigaction on_pipe;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    sigaction(SIGPIPE, NULL, &on_pipe);
    printf("blocked %d, ignored %d\n",
           sigismember(&blocked, SIGINT) + sigismember(&blocked, SIGTERM),
           on_pipe.sa_handler == SIG_IGN);
}

/* It says "ready" in a file, with its id, once an interrupt can no longer be missed. */
static void await_interrupt(bool obeys)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGINT);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    g_autofree char *id = g_strdup_printf("%ld\n", (long)getpid());
    write_file("ready", id, strlen(id));
    for (int number = 0; sigwait(&wanted, &number) != 0 || !obeys;) {
    }
}

static void leave_a_daemon(void)
{
    const pid_t id = fork();
    if (id == 0) {
        sleep(60);
        _exit(0);
    }
    printf("%ld\n", (long)id);
}

static int act(const GPtrArray *arguments)
{
    const char *action = arguments->len > 0 ? arguments->pdata[0] : "";
    for (guint i = 1; g_str_equal(action, "echo") && i < arguments->len; i++) {
        printf("[%s]\n", (const char *)arguments->pdata[i]);
    }
    for (int byte = 0; g_str_equal(action, "cat") && (byte = getchar()) != EOF;) {
        putchar(byte);
    }
    if (g_str_equal(action, "signals")) {
        show_signals();
    } else if (g_str_equal(action, "wait") || g_str_equal(action, "persist")) {
        await_interrupt(g_str_equal(action, "wait"));
    } else if (g_str_equal(action, "daemon")) {
        leave_a_daemon();
    } else if (g_str_equal(action, "crash")) {
        (void)raise(SIGKILL);
    }
    return g_str_equal(action, "overflow") ? 251 : 0;
}

static int describe(void)
{
    const char *way = setting("STAND_IN_WAY", "rts_v");
    if (g_str_equal(way, "closed")) {
        (void)fputs("stand-in: Most RTS options are disabled.\n", stderr);
        return 1;
    }
    printf(" [(\"GHC version\", \"%s\")\n ,(\"RTS way\", \"%s\")\n ]\n",
           setting("STAND_IN_GHC", "9.10.3"), way);
    return 0;
}

int main(int argc, char **argv)
{
    static const char STATISTICS[] = " [(\"bytes allocated\", \"300000000\")\n ]\n";
    (void)argc;
    const Command command = parse(argv);
    g_autoptr(GPtrArray) arguments = command.arguments;
    if (command.asked) {
        return describe();
    }
    g_autofree char *hp = g_strconcat(command.stem, ".hp", NULL);
    copy_log("STAND_IN_HP", command.censuses ? hp : NULL);
    write_file(command.eventlog, "", 0);
    const int status = act(arguments);
    copy_log("STAND_IN_LOG", command.eventlog);
    write_file(command.statistics, STATISTICS, strlen(STATISTICS));
    return status;
}
