#include "analysis/diagnosis/culprits.h"

/* The share of a log's rise that a binding needs to be named as its maker, or as its holder. A
 * maker needs less, since several bindings may each make a part of one value. */
static const double MAKES_MUCH = 1.0 / 3;
static const double HOLDS_MOST = 0.5;
/* The share that a maker of thunks needs if no log tells it from the maker of their contents. */
static const double MAKES_NEARLY_ALL = 0.75;

typedef const Binding *(*BindingOf)(const Rise *rise);

static const Binding *charged_binding(const Rise *rise)
{
    return &rise->binding;
}

static const Binding *constant_binding(const Rise *rise)
{
    return &rise->constant;
}

static const Binding *thunk_binding(const Rise *rise)
{
    static const Binding NONE = {0};
    return rise->sort == SORT_OF_THUNK ? &rise->binding : &NONE;
}

static bool same_binding(const Binding *left, const Binding *right)
{
    return left->name != NULL && g_strcmp0(left->name, right->name) == 0 &&
           g_strcmp0(left->module, right->module) == 0;
}

static double share_of(const Observation *log, const Binding *binding, BindingOf binding_of)
{
    double share = 0;
    for (guint i = 0; log != NULL && i < log->rises->len; i++) {
        share += same_binding(binding, binding_of(rise_at(log, i))) ? rise_at(log, i)->share : 0;
    }
    return share;
}

/* The binding with the largest share of the rise, located by its largest band. The result has
 * GROUND_NONE if no share reaches `least`. */
static Culprit foremost(const Observation *log, BindingOf binding_of, Ground ground, double least)
{
    Culprit best = {0};
    for (guint i = 0; log != NULL && i < log->rises->len; i++) {
        const Binding *binding = binding_of(rise_at(log, i));
        const double share = share_of(log, binding, binding_of);
        if (share > best.share && share >= least) {
            best = (Culprit){ground, *binding, share, log};
        }
    }
    return best;
}

/* The share of the rise outside SYSTEM. What the runtime charges to itself has no maker. */
static double named_share(const Observation *log)
{
    double share = 0;
    for (guint i = 0; log != NULL && i < log->rises->len; i++) {
        share +=
            g_str_equal(band_label(&rise_at(log, i)->band), "SYSTEM") ? 0 : rise_at(log, i)->share;
    }
    return share;
}

static Culprit maker_in(const Observation *log, Ground ground)
{
    return foremost(log, charged_binding, ground, MAX(MAKES_MUCH * named_share(log), 0.1));
}

static bool rises_too(const Views *views, ObjectSort sort)
{
    const Observation *types = views->of[VIEW_TYPES];
    return types != NULL && observed_sort(types, sort).bytes >= 1024;
}

static Culprit retainer_of(const Views *views)
{
    return foremost(views->of[VIEW_RETAINERS], charged_binding, GROUND_RETAINS, HOLDS_MOST);
}

/* Whether the retainer's own allocations rise too, so that it keeps making thunks or variables. */
static bool keeps_making(const Views *views, const Culprit *retainer)
{
    return share_of(views->of[VIEW_MAKERS], &retainer->binding, charged_binding) > 0;
}

/* Names the culprits of a thunk leak. The largest maker may only make what the thunks hold, so the
 * retainer is preferred: thunks are retainers, named after the binding that made them. */
static void name_for_thunks(Finding *finding, const Views *views)
{
    const Observation *sites = views->of[VIEW_SITES];
    const Culprit maker = maker_in(views->of[VIEW_MAKERS], GROUND_MAKES);
    const bool mostly_thunks = observed_sort(finding->seen, SORT_OF_THUNK).share >= HOLDS_MOST;
    finding->held_by = retainer_of(views);
    if (keeps_making(views, &finding->held_by)) {
        finding->made_by = finding->held_by;
        finding->made_by.ground = GROUND_MAKES_THUNKS;
        const Culprit contents = maker_in(views->of[VIEW_MAKERS], GROUND_MAKES_CONTENTS);
        finding->contents =
            same_binding(&contents.binding, &finding->made_by.binding) ? (Culprit){0} : contents;
    } else if (mostly_thunks && maker.ground != GROUND_NONE &&
               maker.share >= MAKES_NEARLY_ALL * named_share(maker.seen)) {
        finding->made_by = maker;
    } else if (sites != NULL) {
        finding->made_by = foremost(sites, thunk_binding, GROUND_MAKES,
                                    MAKES_MUCH * observed_sort(sites, SORT_OF_THUNK).share);
    }
}

/* True if a retainer is named and can be trusted. It cannot if it is main, which makes most
 * variables, or if closures and thunks both rise: closures never show as retainers. */
static bool retainer_settles(const Views *views)
{
    const Culprit retainer = retainer_of(views);
    return retainer.ground != GROUND_NONE && !g_str_equal(retainer.binding.name, "main") &&
           !(rises_too(views, SORT_OF_FUNCTION) && rises_too(views, SORT_OF_THUNK));
}

/* The top-level constant that holds the rise, if any. It is looked for only if SYSTEM retains most
 * of the rise, as it does for what a constant or a stack holds. */
static Culprit holding_constant(const Views *views)
{
    const Observation *retainers = views->of[VIEW_RETAINERS];
    const bool by_runtime =
        retainers != NULL && named_share(retainers) < HOLDS_MOST && retainers->rises->len > 0;
    return foremost(by_runtime ? views->of[VIEW_MAKERS] : NULL, constant_binding, GROUND_CONSTANT,
                    HOLDS_MOST);
}

static Culprit holder_of_data(const Views *views)
{
    const Culprit retainer = retainer_of(views);
    const Culprit constant = holding_constant(views);
    const Culprit filler =
        foremost(views->of[VIEW_CONTAINERS], charged_binding, GROUND_FILLS_CONTAINER, HOLDS_MOST);
    if (retainer_settles(views)) {
        return retainer;
    }
    if (constant.ground != GROUND_NONE || filler.ground != GROUND_NONE) {
        return constant.ground != GROUND_NONE ? constant : filler;
    }
    return g_strcmp0(retainer.binding.name, "main") == 0 ? retainer : (Culprit){0};
}

/* A small thunk can hold a large value, as a lazy field does. */
static bool is_held_by_thunks(const Views *views)
{
    const Culprit retainer = retainer_of(views);
    return rises_too(views, SORT_OF_THUNK) && !rises_too(views, SORT_OF_VARIABLE) &&
           !rises_too(views, SORT_OF_FUNCTION) && keeps_making(views, &retainer);
}

void culprits_name(Finding *finding, const Views *views)
{
    const Observation *makers = views->of[VIEW_MAKERS];
    const Observation *any_makers = makers != NULL ? makers : views->of[VIEW_SITES];
    if (finding->kind == LEAK_DATA && is_held_by_thunks(views)) {
        finding->kind = LEAK_THUNKS;
    }
    switch (finding->kind) {
    case LEAK_THUNKS:
        name_for_thunks(finding, views);
        break;
    case LEAK_UNKNOWN:
    case LEAK_DATA:
        finding->made_by = maker_in(any_makers, GROUND_MAKES);
        finding->held_by = holder_of_data(views);
        break;
    case LEAK_PINNED:
        finding->made_by = maker_in(views->of[VIEW_BUFFERS], GROUND_MAKES_BUFFERS);
        finding->held_by = holder_of_data(views);
        break;
    case LEAK_THREADS:
        finding->made_by = maker_in(makers, GROUND_STARTS_THREADS);
        break;
    case LEAK_STACK: /* its frames have no cost centre, but handlers and continuations in them do */
        finding->made_by =
            maker_in(rises_too(views, SORT_OF_FUNCTION) ? makers : NULL, GROUND_MAKES_HANDLERS);
        break;
    case LEAK_FOREIGN:
    case LEAK_HEAP_SIZE:
        break;
    }
}

ViewSet culprits_wanted(const Finding *finding, const Views *views)
{
    const LeakKind kind = finding->kind;
    const bool of_data = kind == LEAK_UNKNOWN || kind == LEAK_DATA;
    const bool in_container = rises_too(views, SORT_OF_CONTAINER);
    ViewSet wanted = 0;
    if (of_data || kind == LEAK_THUNKS || kind == LEAK_THREADS ||
        (kind == LEAK_STACK && rises_too(views, SORT_OF_FUNCTION))) {
        wanted |= view_bit(VIEW_MAKERS);
    }
    if (kind == LEAK_PINNED) {
        wanted |= view_bit(VIEW_BUFFERS);
    }
    if (of_data || kind == LEAK_THUNKS || (kind == LEAK_PINNED && !in_container)) {
        wanted |= view_bit(VIEW_RETAINERS);
    }
    if ((of_data || kind == LEAK_PINNED) && in_container && !retainer_settles(views) &&
        finding->held_by.ground != GROUND_CONSTANT) {
        wanted |= view_bit(VIEW_CONTAINERS);
    }
    return wanted;
}
