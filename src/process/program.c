#include "process/program.h"

#include "base/files.h"
#include "base/text.h"
#include "process/child.h"
#include "process/executable.h"
#include "process/system.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { REPLY_BYTES = 16384 };
static const double SECONDS_TO_ANSWER = 5;
/* Refuses build tools: most are Haskell programs, and would be profiled in place of the user's. */
static bool refuse_build_tool(const char *name, GError **error)
{
    static const char *const TOOLS[][2] = {
        {"cabal", "build it, and pass \"$(cabal list-bin NAME)\""},
        {"stack", "build it, and pass \"$(stack exec -- which NAME)\", or for a profiled build "
                  "\"$(stack exec --profile -- which NAME)\""},
        {"runghc", "compile it with ghc -O -rtsopts, and pass the executable"},
        {"runhaskell", "compile it with ghc -O -rtsopts, and pass the executable"},
        {"ghci", "compile it with ghc -O -rtsopts, and pass the executable"}};
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        if (g_str_equal(name, TOOLS[i][0])) {
            return error_set(error, ERROR_INPUT,
                             "this is a tool that starts your program, not the program itself; %s",
                             TOOLS[i][1]);
        }
    }
    return true;
}

/* How a program can be asked what it is without the risk that its main runs. One that was linked
 * with -rtsopts=ignore would take the question for its own arguments. */
typedef enum {
    ASK_PLAINLY,  /* its file says that the runtime takes the question */
    ASK_CONFINED, /* the file does not say, as when it is stripped */
    ASK_AS_GIVEN, /* confinement is unavailable too: it gets its own arguments, and GHCRTS asks */
} Asking;

/* Fails unless `path` is a GHC executable. GHC leaves a note in the file of how it was linked. That
 * tells whether the program ignores runtime flags (program->closed), and how its runtime can be
 * asked for --info without running main (*asking). A stripped file has no note, and so gets a
 * cautious way of asking. Also sets program->has_info_tables. */
static bool look_inside(const char *path, Program *program, Asking *asking, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (file == NULL) {
        return error_set(error, ERROR_INPUT, "cannot read it; check its permissions");
    }
    const Bytes bytes = {(const uint8_t *)g_mapped_file_get_contents(file),
                         g_mapped_file_get_length(file)};
    if (bytes_start_with(bytes, "#!")) {
        return error_set(error, ERROR_INPUT,
                         "it is a script; pass the Haskell executable that it starts");
    }
    if (!executable_is_haskell(bytes)) {
        return error_set(error, ERROR_INPUT,
                         "it was not built by GHC; pass the Haskell executable itself, with "
                         "nothing before it");
    }
    program->has_info_tables = bytes_contain(bytes, "_ipe_buf");
    *asking = system_can_confine() ? ASK_CONFINED : ASK_AS_GIVEN;
    if (bytes_contain(bytes, ",RtsOptsAll,False,")) {
        *asking = ASK_PLAINLY;
    }
    program->closed = bytes_contain(bytes, ",RtsOptsIgnore");
    return true;
}

/* Runs the program with --info and returns all its output. -A tests that it has -rtsopts. */
static char *put_question(char **command, Program *program, Asking asking, Brood *brood,
                          GError **error)
{
    const int output = files_open_nameless(error);
    if (output < 0) {
        return NULL;
    }
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    char *question[] = {command[0], (char *)"+RTS", (char *)"-A1m", (char *)"--info", NULL};
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GHCRTS");
    if (asking == ASK_AS_GIVEN) {
        environment = g_environ_setenv(environment, "GHCRTS", "-A1m --info", TRUE);
    }
    Child *child = child_start(&(ChildPlan){brood, asking == ASK_AS_GIVEN ? command : question,
                                            environment, nothing, output, output, SECONDS_TO_ANSWER,
                                            .confined = asking == ASK_CONFINED},
                               error);
    char reply[REPLY_BYTES] = "";
    const bool answered = child != NULL;
    program->closed = answered && child_finish(child).signal == SIGSYS;
    G_GNUC_UNUSED const ssize_t size = pread(output, reply, sizeof reply - 1, 0);
    close(nothing);
    close(output);
    return answered ? g_strdup(reply) : NULL;
}

char *program_reply_value(const char *reply, const char *key)
{
    g_autofree char *opening = g_strdup_printf("(\"%s\", \"", key);
    const char *found = strstr(reply, opening);
    const char *value = found != NULL ? found + strlen(opening) : NULL;
    return value != NULL ? g_strndup(value, strcspn(value, "\"\n")) : NULL;
}

static bool read_reply(const char *reply, Program *program, GError **error)
{
    g_autofree char *way = program_reply_value(reply, "RTS way");
    program->ghc = program_reply_value(reply, "GHC version");
    program->built_in = program_reply_value(reply, "Flag -with-rtsopts");
    if (program->closed || strstr(reply, "RTS options are disabled") != NULL) {
        program->closed = true;
        return true;
    }
    if (way == NULL || program->ghc == NULL) {
        g_autofree char *line = g_utf8_make_valid(reply, (gssize)strcspn(reply, "\n"));
        g_autofree char *start = text_abridge(line, 120);
        return error_set(error, ERROR_INPUT,
                         "it did not answer +RTS --info (it said \"%s\"); check that it runs, and "
                         "that it is not stripped",
                         start);
    }
    g_auto(GStrv) parts = g_strsplit(way, "_", -1);
    const char *const *tags = (const char *const *)parts;
    program->profiled = g_strv_contains(tags, "p");
    program->threaded = g_strv_contains(tags, "thr");
    program->eventlog_way =
        program->profiled || g_strv_contains(tags, "l") || g_strv_contains(tags, "debug");
    return true;
}

static char *find_program(const char *command, GError **error)
{
    /* Newer GLibs would search the PATH even for "./name", which exec does not. */
    const bool is_relative = strchr(command, '/') != NULL && !g_path_is_absolute(command);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute = is_relative ? g_build_filename(here, command, NULL) : NULL;
    char *path = g_find_program_in_path(is_relative ? absolute : command);
    if (path == NULL) {
        error_set(error, ERROR_INPUT, "%s",
                  !g_file_test(command, G_FILE_TEST_EXISTS)
                      ? "there is no such program; check the name"
                  : g_file_test(command, G_FILE_TEST_IS_EXECUTABLE) && strchr(command, '/') == NULL
                      ? "it is not on the PATH; put ./ before its name"
                      : "it is not an executable; pass the compiled program");
    }
    return path;
}

Program *program_ask(char **words, Brood *brood, GError **error)
{
    g_autoptr(Program) program = g_new0(Program, 1);
    program->name = g_path_get_basename(words[0]);
    g_autofree char *path =
        refuse_build_tool(program->name, error) ? find_program(words[0], error) : NULL;
    if (path == NULL) {
        return NULL;
    }
    program->path = g_strdup(path);
    Asking asking = ASK_CONFINED;
    if (!look_inside(path, program, &asking, error)) {
        return NULL;
    }
    g_autofree char *reply =
        program->closed ? g_strdup("") : put_question(words, program, asking, brood, error);
    return reply != NULL && read_reply(reply, program, error) ? g_steal_pointer(&program) : NULL;
}

Program *program_ask_any(char **words, Brood *brood, GError **error)
{
    g_autofree char *name = g_path_get_basename(words[0]);
    g_autofree char *path = find_program(words[0], error);
    if (path == NULL) {
        return NULL;
    }
    const BuildTool tool = executable_build_tool(name);
    if (tool != TOOL_DRIVER && tool != TOOL_COMPILER && executable_read(path).haskell) {
        return program_ask(words, brood, error);
    }
    return g_memdup2(&(Program){g_steal_pointer(&name), .closed = true, .wrapper = true},
                     sizeof(Program));
}

bool program_check_open(const Program *program, GError **error)
{
    return !program->closed ||
           error_set(error, ERROR_INPUT,
                     "it does not accept the +RTS options for heap profiling; add `ghc-options: "
                     "-rtsopts` to the executable in the cabal file (before GHC 9.4, `-rtsopts "
                     "-eventlog`), in place of any other -rtsopts, and build it again");
}

void program_free(Program *program)
{
    g_free(program->name);
    g_free(program->path);
    g_free(program->ghc);
    g_free(program->built_in);
    g_free(program);
}
