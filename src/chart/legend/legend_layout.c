#include "chart/legend/legend_layout.h"

#include "chart/legend/legend_flow.h"
#include "chart/legend/legend_rows.h"
#include "chart/scene/text_fit.h"

#include <math.h>

static bool has_details(const Legend *legend)
{
    for (guint i = 0; i < legend->entries->len; i++) {
        if (g_array_index(legend->entries, LegendEntry, i).detail[0] != '\0') {
            return true;
        }
    }
    return false;
}

/* The ways to set a row, from the roomiest to the tightest. Heights are in text sizes. */
typedef struct {
    double size;
    bool two_lines;
    double least_height, best_height;
} Setting;

enum { SETTINGS = 5 };

static Setting setting_at(const Page *page, size_t index)
{
    const Setting settings[SETTINGS] = {{page->text_size, true, 2.5, 2.85},
                                        {fmin(page->text_size, 11.5), true, 2.33, 2.5},
                                        {page->text_size, false, 1.45, 1.8},
                                        {11, false, 1.3, 1.5},
                                        {10, false, 1.24, 1.4}};
    return settings[index];
}

/* Returns a plan for as many entries from `first` on as fit in `columns` columns of `height`. */
static LegendPlan try_setting(const Page *page, const Legend *legend, Setting setting,
                              size_t columns, double height, size_t first)
{
    const size_t wanted = legend->entries->len - first;
    const double room = height - legend_heading_height(page);
    const size_t most_rows = (size_t)fmax(1, room / (setting.least_height * setting.size));
    const size_t rows = MIN(most_rows, (wanted + columns - 1) / columns);
    LegendPlan plan = {.first = first,
                       .count = MIN(wanted, rows * columns),
                       .columns = columns,
                       .rows = rows,
                       .size = setting.size,
                       .two_lines = setting.two_lines};
    plan.row_height = fmax(setting.least_height * setting.size,
                           fmin(setting.best_height * setting.size, room / (double)rows));
    plan.box.height = legend_heading_height(page) + (double)rows * plan.row_height;
    return plan;
}

static bool is_table(const Legend *legend)
{
    return legend->cell_count > 2;
}

static LegendPlan plan_right(const Page *page, const Legend *legend)
{
    const Box body = page->body;
    const double most_width = (is_table(legend) ? 0.56 : 0.52) * body.width;
    const size_t most_columns = is_table(legend) ? 1 : (size_t)fmax(1, most_width / 190);
    LegendPlan plan = {0};
    for (size_t columns = 1; columns <= most_columns && plan.count < legend->entries->len;
         columns++) {
        const size_t roomiest = columns == 1 && has_details(legend) ? 0 : 2;
        for (size_t i = roomiest; i < SETTINGS && plan.count < legend->entries->len; i++) {
            plan = try_setting(page, legend, setting_at(page, i), columns, body.height, 0);
        }
    }
    const double columns = (double)plan.columns;
    const double natural =
        columns * (legend_natural_width(page, legend, &plan) + legend_column_gap(page));
    const double share = legend->cell_count > 1 ? 0.42 : body.width < 600 ? 0.38 : 0.34;
    plan.box.width = fmin(natural - legend_column_gap(page),
                          plan.columns > 1 || is_table(legend) ? most_width : share * body.width);
    return plan;
}

/* Plans a bottom legend within `share` of the height, in columns at least `narrowest` wide. */
static LegendPlan plan_bottom_within(const Page *page, const Legend *legend, double share,
                                     double narrowest)
{
    const Box body = page->body;
    const double height = share * body.height;
    const size_t fewest =
        is_table(legend) ? 1 : (size_t)fmax(1, body.width / (page->compact ? 185 : 280));
    const size_t most = is_table(legend) ? 1 : (size_t)fmax(1, body.width / narrowest);
    const bool roomy =
        has_details(legend) && !is_table(legend) && (!page->compact || body.height > body.width);
    LegendPlan plan = {0};
    for (size_t columns = fewest; columns <= most && plan.count < legend->entries->len; columns++) {
        for (size_t i = roomy ? 0 : 2; i < SETTINGS && plan.count < legend->entries->len; i++) {
            Setting setting = setting_at(page, i);
            setting.best_height = setting.least_height + (page->compact ? 0 : 0.1);
            plan = try_setting(page, legend, setting, columns, height, 0);
        }
    }
    plan.box.width = body.width;
    return plan;
}

/* Plans a bottom legend. If not all entries fit, retries with more height and narrower columns. */
static LegendPlan plan_bottom(const Page *page, const Legend *legend)
{
    const LegendPlan plan = plan_bottom_within(page, legend, 0.36, 165);
    return plan.count == legend->entries->len ? plan : plan_bottom_within(page, legend, 0.44, 120);
}

static void draw_overflow(const Page *page, const Legend *legend, LegendPlan *plan)
{
    if (plan->count == legend->entries->len) {
        return;
    }
    plan->count--;
    const double column_width = (plan->box.width + legend_column_gap(page)) / (double)plan->columns;
    const double left = (double)(plan->columns - 1) * column_width;
    const Box last_row = {plan->box.x + left, box_bottom(plan->box) - plan->row_height,
                          plan->box.width - left, plan->row_height};
    g_autofree char *text = g_strdup_printf("and %s more, not listed",
                                            show_count(legend->entries->len - plan->count).text);
    fit_draw(page->scene, last_row, text,
             (TextStyle){plan->size, FACE_REGULAR, page->theme->muted});
}

void legend_place(Page *page, const Legend *legend)
{
    const Look *look = page->layout->look;
    LegendPlace place = look->legend;
    if (place == LEGEND_AUTO || place == LEGEND_DIRECT) {
        const bool wide =
            page->scene->width >= 620 && page->scene->width >= 1.15 * page->scene->height;
        place = wide && !legend->below ? LEGEND_RIGHT : LEGEND_BOTTOM;
    }
    if (place == LEGEND_NONE || look->key_pages || legend->entries->len == 0) {
        return;
    }
    const bool flows =
        place == LEGEND_BOTTOM && (look->plain || (page->compact && legend->cell_count <= 1));
    if ((flows || legend->in_a_line) && legend_flow(page, legend)) {
        return;
    }
    LegendPlan plan = place == LEGEND_RIGHT ? plan_right(page, legend) : plan_bottom(page, legend);
    if (place == LEGEND_RIGHT) {
        const Box strip = box_cut_right(&page->body, plan.box.width);
        plan.box = (Box){strip.x, strip.y, strip.width, plan.box.height};
        box_cut_right(&page->body, page->compact ? 12 : 24);
    } else {
        const Box strip = box_cut_bottom(&page->body, plan.box.height);
        plan.box = (Box){strip.x, strip.y, plan.box.width, strip.height};
        box_cut_bottom(&page->body, page->compact ? 2 : 4);
    }
    draw_overflow(page, legend, &plan);
    legend_draw_rows(page, legend, &plan);
}

size_t legend_fill_page(Page *page, const Legend *legend, size_t first)
{
    const size_t columns = is_table(legend) ? 1 : (size_t)fmax(1, page->body.width / 380);
    LegendPlan plan = try_setting(page, legend, setting_at(page, has_details(legend) ? 0 : 2),
                                  columns, page->body.height, first);
    plan.box = page->body;
    legend_draw_rows(page, legend, &plan);
    return first + plan.count;
}
