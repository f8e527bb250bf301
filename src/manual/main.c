/* write-manual FILE: prints what FILE should hold. A completion file is written whole. In a page,
 * only the lines between "options: SECTION" and "end of options" are. */
#include "manual/manual.h"

#include <stdio.h>
#include <string.h>

static void append_section(GString *out, const char *marker, bool markdown)
{
    for (const OptionSection *section = OPTION_SECTIONS; section->title != NULL; section++) {
        if (strstr(marker, section->title) != NULL) {
            (markdown ? manual_markdown : manual_roff)(out, section);
        }
    }
}

static bool rewrite_page(GString *out, const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return false;
    }
    const bool markdown = g_str_has_suffix(path, ".md");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    bool generated = false;
    for (char **line = lines; *line != NULL; line++) {
        generated &= strstr(*line, "end of options") == NULL;
        if (!generated) {
            g_string_append_printf(out, "%s\n", *line);
        }
        if (g_str_has_prefix(*line, markdown ? "<!-- options: " : ".\\\" options: ")) {
            append_section(out, *line, markdown);
            generated = true;
        }
    }
    return !generated;
}

int main(int argc, char **argv)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *path = argc == 2 ? argv[1] : "";
    if (g_str_has_suffix(path, ".bash")) {
        completion_bash(out);
    } else if (g_str_has_suffix(path, ".fish")) {
        completion_fish(out);
    } else if (g_str_has_suffix(path, "_hp2chart")) {
        completion_zsh(out);
    } else if (!rewrite_page(out, path)) {
        (void)fprintf(stderr, "write-manual: cannot read '%s', or a list in it has no end\n", path);
        return 1;
    }
    return fputs(out->str, stdout) < 0 || fflush(stdout) != 0;
}
