#include "kinds/holders/outline.h"

#include <string.h>

enum { LONGEST_CHAIN = 64 }; /* bytes of text after which a chain gets its last link */

typedef struct {
    const Holders *holders;
    uint64_t least;
    GArray *lines;
} Outliner;

char *holder_in_words(const Holder *row)
{
    GString *text = g_string_new(row->title);
    if (row->made_in != NULL) {
        g_string_append_printf(text, ", made in %s", row->made_in);
    }
    if (row->location != NULL) {
        g_autofree char *place = holder_place(row->location);
        g_string_append_printf(text, " (%s)", place);
    } else if (row->module != NULL && row->kind != HOLDER_CONSTRUCTOR &&
               strstr(row->title, row->module) == NULL) {
        g_string_append_printf(text, " (%s)", row->module);
    }
    return g_string_free(text, FALSE);
}

static bool is_data(const Holder *row)
{
    return row->kind == HOLDER_CONSTRUCTOR || row->kind == HOLDER_VARIABLE ||
           row->kind == HOLDER_ARRAY || row->kind == HOLDER_BYTES;
}

/* True if `row` needs no line: it only groups its children, or `parent`'s title names it. */
static bool is_implied(const Holder *row, const Holder *parent)
{
    return row->kind == HOLDER_SHARED ||
           (g_strcmp0(parent->element, row->label) == 0 && row->count >= parent->elements / 2);
}

static void list_children(const Outliner *outliner, const Holder *row, GPtrArray *children)
{
    const Holders *holders = outliner->holders;
    const size_t number = (size_t)(row - holder_at(holders, 0)),
                 end = holders_after(holders, number);
    for (size_t i = number + 1; i < end; i = holders_after(holders, i)) {
        const Holder *child = holder_at(holders, i);
        if (child->inherited >= outliner->least && is_implied(child, row)) {
            list_children(outliner, child, children);
        } else if (child->inherited >= outliner->least) {
            g_ptr_array_add(children, &g_array_index(holders->rows, Holder, i));
        }
    }
}

static int compare_sizes(const void *left, const void *right)
{
    return ORDER((*(const Holder *const *)right)->inherited,
                 (*(const Holder *const *)left)->inherited);
}

static GPtrArray *children_of(const Outliner *outliner, const Holder *row)
{
    GPtrArray *children = g_ptr_array_new();
    list_children(outliner, row, children);
    g_ptr_array_sort(children, compare_sizes);
    return children;
}

/* Returns the child to add to the line's chain, or NULL. It is an only child that is data, under
 * data, and has nearly all the chain's bytes. */
static const Holder *next_link(const Outliner *outliner, const OutlineLine *line)
{
    g_autoptr(GPtrArray) children = children_of(outliner, line->last);
    const Holder *only = children->len == 1 ? children->pdata[0] : NULL;
    const bool links = only != NULL && is_data(line->last) && line->last->container == NULL &&
                       is_data(only) && only->via == NULL &&
                       only->inherited >= line->first->inherited - line->first->inherited / 8;
    return links ? only : NULL;
}

static void add_lines(Outliner *outliner, const Holder *parent, uint32_t indent);

static void add_line(Outliner *outliner, const Holder *row, uint32_t indent)
{
    OutlineLine line = {row, row, indent, NULL};
    GString *text = g_string_new(NULL);
    for (const Holder *next;
         text->len < LONGEST_CHAIN && (next = next_link(outliner, &line)) != NULL;
         line.last = next) {
        g_string_append_printf(text, "%s → ", line.last->title);
    }
    g_autofree char *last = holder_in_words(line.last);
    g_string_append(text, last);
    if (row->via != NULL) {
        g_string_append_printf(text, " · shared by %s and others", row->via);
    }
    line.text = g_string_free(text, FALSE);
    g_array_append_val(outliner->lines, line);
    add_lines(outliner, line.last, indent + 1);
}

static void add_lines(Outliner *outliner, const Holder *parent, uint32_t indent)
{
    g_autoptr(GPtrArray) children = children_of(outliner, parent);
    for (guint i = 0; i < children->len; i++) {
        add_line(outliner, children->pdata[i], indent);
    }
}

static void clear_line(void *line)
{
    g_free(((OutlineLine *)line)->text);
}

GArray *outline_of(const Holders *holders, size_t most, uint64_t least)
{
    Outliner outliner = {holders, MAX(least, 1U), g_array_new(FALSE, FALSE, sizeof(OutlineLine))};
    g_array_set_clear_func(outliner.lines, clear_line);
    for (;; outliner.least += outliner.least / 8 + 1) {
        g_array_set_size(outliner.lines, 0);
        add_lines(&outliner, holder_at(holders, 0), 0);
        if (outliner.lines->len <= most) {
            return outliner.lines;
        }
    }
}
