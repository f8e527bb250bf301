#include "kinds/icicle.h"

#include "chart/scene/text_fit.h"

#include <math.h>

enum { LISTED_NODES = 9, LISTED_ON_PAPER = 4, ROWS_ON_PAPER = 24, TWO_LINE_ROWS_ON_PAPER = 10 };

static const double MIN_ROW = 17;
static const double TWO_LINE_ROW = 32;
static const double MAX_ROW = 160;
static const double SEAM = 1.5;
static const double PADDING = 9; /* on both sides of a label together */
static const double FACTS_GAP = 8;

/* One box: a node, or a chain of them in which each passes all its bytes to the next. */
typedef struct {
    const TreeNode *first, *last;
    size_t row;
    uint64_t offset; /* the bytes to its left */
} Cell;

typedef struct {
    GArray *cells;
    size_t rows;
} Icicle;

static int compare_own(const void *left, const void *right)
{
    return ORDER(((const TreeNode *)right)->own, ((const TreeNode *)left)->own);
}

GArray *tree_owners(const GArray *nodes)
{
    GArray *owners = g_array_new(FALSE, FALSE, sizeof(TreeNode));
    for (guint i = 0; i < nodes->len; i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        g_array_append_vals(owners, node, node->own > 0);
    }
    g_array_sort(owners, compare_own);
    return owners;
}

static Icicle arrange(const GArray *nodes, bool join_chains)
{
    Icicle icicle = {g_array_new(FALSE, FALSE, sizeof(Cell)), 0};
    Cell parents[UINT8_MAX + 2] = {{0}}; /* by depth: the row and offset for the next child */
    for (guint i = 0; i < nodes->len; i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        Cell cell = {node, node, parents[node->depth].row, parents[node->depth].offset};
        parents[node->depth].offset += node->inherited;
        while (join_chains && i + 1 < nodes->len && cell.last[1].depth > cell.last->depth &&
               cell.last[1].inherited == node->inherited) {
            cell.last++;
            i++;
        }
        parents[cell.last->depth + 1] = (Cell){NULL, NULL, cell.row + 1, cell.offset};
        icicle.rows = MAX(icicle.rows, cell.row + 1);
        g_array_append_val(icicle.cells, cell);
    }
    return icicle;
}

static char *name_cell(const Cell *cell)
{
    const char *caf =
        cell->last->caf && !g_str_has_suffix(band_title(&cell->last->name), "CAF") ? " (CAF)" : "";
    const ptrdiff_t callers = cell->last - cell->first;
    if (callers == 0) {
        return g_strconcat(band_title(&cell->last->name), caf, NULL);
    }
    return callers == 1
               ? g_strdup_printf("%s%s, from %s", band_title(&cell->last->name), caf,
                                 band_title(&cell->first->name))
               : g_strdup_printf("%s%s, from %s through %td more", band_title(&cell->last->name),
                                 caf, band_title(&cell->first->name), callers - 1);
}

/* Draws as many facts about the node as fit whole. */
static void draw_facts(const Page *page, const Sketch *sketch, const Cell *cell, Box line,
                       TextStyle facts)
{
    const Band *band = &cell->last->name;
    const Shown bytes = show_value(&sketch->notation, (double)cell->last->inherited);
    g_autofree char *own =
        g_strconcat("own ", show_value(&sketch->notation, (double)cell->last->own).text, NULL);
    const bool owns_part =
        cell->last->own > cell->last->inherited / 100 && cell->last->own < cell->last->inherited;
    g_autofree char *place =
        band->field[FIELD_FILE] != NULL ? g_path_get_basename(band->field[FIELD_LOCATION]) : NULL;
    const char *const parts[] = {bytes.text, owns_part ? own : NULL, band->field[FIELD_MODULE],
                                 place};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const size_t length = text->len;
        g_autofree char *part = fit_text(page->scene, parts[i], facts, 2 * page->scene->width);
        text_join(text, " · ", part);
        if (scene_text_width(page->scene, text->str, facts) > line.width) {
            g_string_truncate(text, length);
            break;
        }
    }
    scene_text(page->scene, line.x, line.y, text->str, facts);
}

static bool has_two_lines(const Page *page, Box box)
{
    return box.height >= LINE_HEIGHT * (page->text_size - 1 + page->small_size) + 2;
}

static double size_width(const Page *page, const Sketch *sketch, const Cell *cell)
{
    return scene_text_width(page->scene,
                            show_value(&sketch->notation, (double)cell->last->inherited).text,
                            (TextStyle){page->small_size, FACE_REGULAR, page->theme->text});
}

/* The width of box in which the cell's whole name and its size fit. */
static double width_needed(const Page *page, const Sketch *sketch, const Cell *cell, Box box)
{
    g_autofree char *label = name_cell(cell);
    const double name = scene_text_width(
        page->scene, label, (TextStyle){page->text_size - 1, FACE_REGULAR, page->theme->text});
    const double size = size_width(page, sketch, cell);
    return PADDING + (has_two_lines(page, box) ? fmax(name, size) : name + FACTS_GAP + size);
}

/* On one line, the name gives way to the size as long as a part of it is left. */
static void label_cell(const Page *page, const Sketch *sketch, const Cell *cell, Box box,
                       Colour ground)
{
    const Colour ink = colour_ink_on(ground);
    const TextStyle name = {page->text_size - 1, FACE_REGULAR, data_ink(ink)};
    const TextStyle facts = {page->small_size, FACE_REGULAR,
                             data_ink(colour_mix(ink, ground, 0.2))};
    const double name_height = LINE_HEIGHT * name.size;
    const bool two_lines = has_two_lines(page, box);
    if (box.width < 30 || box.height < name_height) {
        return;
    }
    Box line = {box.x + 5,
                box.y + (box.height - name_height - (two_lines ? LINE_HEIGHT * facts.size : 0)) / 2,
                box.width - PADDING, name_height};
    Box name_line = line;
    const double kept = size_width(page, sketch, cell) + FACTS_GAP + 0.01;
    if (!two_lines && line.width - kept >= 5 * name.size) {
        name_line.width -= kept;
    }
    g_autofree char *label = name_cell(cell);
    const double width = fit_draw(page->scene, name_line, label, name);
    if (two_lines) {
        line.y += name_height + 0.01;
    } else {
        box_cut_left(&line, width + FACTS_GAP);
        line.y += BASELINE * (name.size - facts.size);
    }
    draw_facts(page, sketch, cell, line, facts);
}

/* The bytes from the end of the cell at `index` to the next cell of its row, or to the edge. */
static uint64_t gap_after(const Icicle *icicle, guint index, uint64_t total)
{
    const Cell *cell = &g_array_index(icicle->cells, Cell, index);
    uint64_t next = total;
    for (guint i = index + 1; next == total && i < icicle->cells->len; i++) {
        if (g_array_index(icicle->cells, Cell, i).row == cell->row) {
            next = g_array_index(icicle->cells, Cell, i).offset;
        }
    }
    return next - MIN(next, cell->offset + cell->first->inherited);
}

static Ink ground_of(const Page *page, const Sketch *sketch, const TreeNode *node)
{
    const Paint paint = page_paint(page, sketch, &node->name);
    return node->own > 0 ? paint.ink : page->theme->panel;
}

/* Returns the box of row `row`. If there are too many rows to label, the upper ones get MIN_ROW
 * each, and the rest share the remaining height. */
static Box row_box(Box body, size_t row, size_t rows)
{
    const bool crowded = (double)rows * MIN_ROW > body.height;
    const size_t tall_rows = crowded ? (size_t)(0.55 * body.height / MIN_ROW) : rows;
    const double tall = crowded ? MIN_ROW : fmin(MAX_ROW, body.height / (double)rows);
    if (row < tall_rows) {
        return (Box){body.x, body.y + (double)row * tall, body.width, tall - SEAM};
    }
    box_cut_top(&body, (double)tall_rows * tall);
    const double thin = body.height / (double)(rows - tall_rows);
    return (Box){body.x, body.y + (double)(row - tall_rows) * thin, body.width,
                 thin > 3 * SEAM ? thin - SEAM : thin + 0.3};
}

static void draw_cells(const Page *page, const Sketch *sketch, const Icicle *icicle, Box room)
{
    const double scale = (room.width + SEAM) / (double)sketch->peak;
    for (guint i = 0; i < icicle->cells->len; i++) {
        const Cell *cell = &g_array_index(icicle->cells, Cell, i);
        const double width = scale * (double)cell->first->inherited;
        Box box = row_box(room, cell->row, icicle->rows);
        box.x += scale * (double)cell->offset;
        box.width = fmax(width - SEAM, width / 2);
        /* The colour deepens with the share of the node's bytes that none of its children has, and
         * is full from a quarter. */
        const double own = (double)cell->last->own / (double)MAX(cell->last->inherited, 1U);
        const Colour ground =
            colour_mix(box.height < 3 * SEAM || box.width < 3 * SEAM ? page->theme->remainder.colour
                                                                     : page->theme->panel.colour,
                       ground_of(page, sketch, cell->last).colour, own >= 0.25 ? 1 : 4 * own);
        scene_set_band(page->scene, band_key(&cell->last->name));
        scene_tile(page->scene, box, (Paint){data_ink(ground), PATTERN_NONE});
        /* A box that is too narrow is labelled beside itself, if there is room. */
        const double needed = width_needed(page, sketch, cell, box) + 0.1;
        if (box.width < needed && box.width >= 2 * SEAM &&
            scale * (double)gap_after(icicle, i, sketch->peak) >= needed + 2 * PADDING) {
            label_cell(page, sketch, cell, (Box){box_right(box), box.y, needed, box.height},
                       page->theme->background.colour);
        } else {
            label_cell(page, sketch, cell, box, ground);
        }
    }
    scene_set_band(page->scene, NULL);
}

static Legend *legend_of_owners(const Page *page, const Sketch *sketch)
{
    static const char *const HEADINGS[] = {"own", "inherited"};
    Legend *legend = legend_new(HEADINGS, G_N_ELEMENTS(HEADINGS));
    legend->below = true;
    g_autoptr(GArray) nodes = tree_owners(sketch->shapes);
    const guint most = page->layout->look->for_paper ? LISTED_ON_PAPER : LISTED_NODES;
    for (guint i = 0; i < MIN(nodes->len, most); i++) {
        const TreeNode *node = &g_array_index(nodes, TreeNode, i);
        const bool is_told_by_colour =
            ground_of(page, sketch, node).colour != page->theme->remainder.colour;
        if (i == 0 || (node->own >= sketch->peak / 1000 &&
                       (is_told_by_colour || !page->layout->look->plain))) {
            LegendEntry *entry = legend_add(legend, &node->name,
                                            (Paint){ground_of(page, sketch, node), PATTERN_NONE});
            entry->cells.at[0] = show_value(&sketch->notation, (double)node->own);
            entry->cells.at[1] = show_value(&sketch->notation, (double)node->inherited);
            g_strlcpy(entry->tags[0].text, node->caf ? "CAF" : "", sizeof(Shown));
        }
    }
    return legend;
}

static Legend *legend_of_bands(const Page *page, const Sketch *sketch)
{
    Legend *legend = legend_new(sketch->headings, sketch->cell_count);
    legend->below = true;
    for (guint i = 0; i < sketch->bands->len; i++) {
        const Band *band = &series_at(sketch->bands, i)->name;
        legend_add(legend, band, page_paint(page, sketch, band))->cells = sketch->cells[i];
    }
    return legend;
}

static void draw_icicle(const Page *page, const Sketch *sketch, Box room)
{
    box_cut_bottom(&room, 4);
    Icicle icicle = arrange(sketch->shapes, false);
    if ((double)icicle.rows * MIN_ROW > room.height) {
        g_array_unref(icicle.cells);
        icicle = arrange(sketch->shapes, true);
    }
    draw_cells(page, sketch, &icicle, room);
    g_array_unref(icicle.cells);
}

/* On paper, the figure grows until its rows are tall enough to be named. */
static double height_on_paper(const Sketch *sketch, const Look *look)
{
    const Icicle icicle = arrange(sketch->shapes, true);
    g_array_unref(icicle.cells);
    const double row = icicle.rows <= TWO_LINE_ROWS_ON_PAPER ? TWO_LINE_ROW : MIN_ROW + 3;
    return look->for_paper ? 80 + row * (double)CLAMP(icicle.rows, 6U, ROWS_ON_PAPER) : 0;
}

const PanelDrawing ICICLE = {legend_of_owners, draw_icicle, height_on_paper};
const PanelDrawing ICICLE_OF_BANDS = {legend_of_bands, draw_icicle, height_on_paper};
