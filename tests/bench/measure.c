/* Runs a command several times, with its output discarded, and prints the median of the elapsed
 * seconds and the most resident kilobytes. */
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run_once(char **command, double *seconds, long *kilobytes)
{
    const gint64 start = g_get_monotonic_time();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
        return false;
    }
    *seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
#ifdef __APPLE__
    usage.ru_maxrss /= 1024; /* it counts bytes */
#endif
    *kilobytes = MAX(*kilobytes, usage.ru_maxrss);
    return status == 0;
}

static int compare_seconds(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

int main(int argc, char **argv)
{
    guint64 runs = 0;
    if (argc < 3 || !g_ascii_string_to_unsigned(argv[1], 10, 1, 1000, &runs, NULL)) {
        g_printerr("usage: measure RUNS COMMAND...\n");
        return 2;
    }
    g_autofree double *seconds = g_new(double, runs);
    long kilobytes = 0;
    for (size_t i = 0; i < runs; i++) {
        if (!run_once(argv + 2, &seconds[i], &kilobytes)) {
            g_printerr("measure: %s failed\n", argv[2]);
            return 1;
        }
    }
    qsort(seconds, runs, sizeof *seconds, compare_seconds);
    printf("%.4f %ld\n", seconds[runs / 2], kilobytes);
    return 0;
}
